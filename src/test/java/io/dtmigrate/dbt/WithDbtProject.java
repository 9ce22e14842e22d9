package io.dtmigrate.dbt;

import io.dtmigrate.Projects;
import io.dtmigrate.api.DtMigrate;
import io.dtmigrate.api.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** For tests that write a dbt project, and translate it with {@code --emit dbt}. */
abstract class WithDbtProject {
    @TempDir
    Path folder;

    Projects emit(String projectSettings, String... options) throws IOException {
        write("dbt_project.yml", "name: p\n" + projectSettings);
        Options.Builder builder =
                Options.builder().set("emit", "dbt").set("database", "db").set("schema", "s");
        for (int at = 0; at < options.length; at += 2) {
            builder.set(options[at], options[at + 1]);
        }
        return new Projects(DtMigrate.translate(List.of(folder), builder.build()));
    }

    void write(String path, String text) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        Files.writeString(folder.resolve(path), text);
    }
}
