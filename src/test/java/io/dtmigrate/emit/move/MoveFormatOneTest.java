package io.dtmigrate.emit.move;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dtmigrate.Projects;
import io.dtmigrate.jdbc.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Loads the files of format 1, which a user may have unloaded before an upgrade. */
@Tag("engine")
class MoveFormatOneTest {
    private static final Path STORED = Path.of("src/test/resources/released/move-1");

    @TempDir
    private Path temp;

    /** DuckDB would take such a folder for a partition, and give its value to the column of that name. */
    private Path bucket() {
        return temp.resolve("name=farm");
    }

    @Test
    void itsFilesLoadAndThoseOfALaterFormatChangeNothing() throws IOException {
        Projects project = Projects.translate(
                Files.readString(STORED.resolve("farm.sql")),
                "target",
                "duckdb",
                "emit",
                "move",
                "move-tables",
                "cows",
                "move-location",
                bucket().toString());
        String rows = Files.readString(STORED.resolve("files.sql"));
        DuckDb lake = new DuckDb(temp.resolve("lake.duckdb"));
        lake.run(project.file("deploy.sql"));

        unload(lake, rows);
        lake.run(project.file("move/load.sql"));
        unload(
                lake,
                rows.replace("'1' AS dtmigrate_format", "'2' AS dtmigrate_format")
                        .replace("Rosa", "Bella"));

        assertThatThrownBy(() -> lake.run(project.file("move/load.sql")))
                .hasMessageContaining("farm.raw.cows: another release of dtmigrate wrote the unload");
        assertThat(lake.run("""
                SELECT CONCAT_WS('|', id, kilos, ratio, name, milked, chip, born, wakes, seen,
                  sold AT TIME ZONE 'UTC', notes -> '$.calves[1]') FROM raw.cows"""))
                .containsExactly("7|612.50|0.25|Rosa|true|A\\xFF|2020-02-29|05:30:00.5|2026-01-05 10:00:00.000001"
                        + "|2026-01-05 23:00:00|2");
    }

    private void unload(DuckDb lake, String rows) throws IOException {
        Path folder = Files.createDirectories(bucket().resolve("dtmigrate/full/farm.raw.cows"));
        lake.run("COPY (" + rows + ") TO '" + folder.resolve("data.parquet") + "'");
    }
}
