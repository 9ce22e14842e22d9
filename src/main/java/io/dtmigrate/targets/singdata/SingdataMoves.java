package io.dtmigrate.targets.singdata;

import io.dtmigrate.targets.MoveDialect;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Loads on Singdata, which queries the files of a volume. */
final class SingdataMoves implements MoveDialect {
    @Override
    public boolean readsVolume() {
        return true;
    }

    @Override
    public String files(String root, String folder) {
        String volume = Stream.of(root.split("\\.", -1))
                .map(SingdataQueries.DIALECT::name)
                .collect(Collectors.joining("."));
        return "VOLUME " + volume + " USING PARQUET SUBDIRECTORY " + SingdataQueries.DIALECT.string(folder);
    }

    @Override
    public String client() {
        return Singdata.CLIENT;
    }

    /** There is no BY NAME. */
    @Override
    public List<String> overwrite(String table, String columns, String query) {
        return List.of(("INSERT OVERWRITE TABLE " + table + " " + columns).strip() + "\n" + query);
    }

    @Override
    public boolean failsToNull() {
        return true;
    }
}
