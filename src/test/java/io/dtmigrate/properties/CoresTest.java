package io.dtmigrate.properties;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.cli.Main;
import io.dtmigrate.engine.differential.GeneratedProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CoresTest {
    @TempDir
    Path folder;

    @Test
    void oneCoreAndManyGiveTheSameBytes() throws Exception {
        Path project = Files.createDirectory(folder.resolve("project"));
        String[] statements = new GeneratedProject(1, 150).sql().split("(?<=;\n)");
        for (int i = 0; i < statements.length; i++) {
            Files.writeString(project.resolve("table_" + i + ".sql"), statements[i]);
        }
        Files.writeString(project.resolve("queries.sql"), String.join(";\n", Samples.queries()));
        Map<Path, String> onOne = translate(1);
        Map<Path, String> onMany = translate(8);
        assertThat(onOne.keySet()).hasSizeGreaterThan(statements.length).isEqualTo(onMany.keySet());
        assertThat(onOne.keySet()).allMatch(file -> onOne.get(file).equals(onMany.get(file)));
    }

    /** Every file that a run writes, and what it prints. */
    private Map<Path, String> translate(int cores) throws IOException, InterruptedException {
        Path run = Files.createDirectory(folder.resolve("on" + cores));
        new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:ActiveProcessorCount=" + cores,
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "translate",
                        "../project",
                        "--no-html",
                        "-o",
                        "out")
                .directory(run.toFile())
                .redirectErrorStream(true)
                .redirectOutput(run.resolve("printed").toFile())
                .start()
                .waitFor();
        Map<Path, String> files = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(run)) {
            for (Path path : paths.filter(Files::isRegularFile).toList()) {
                files.put(run.relativize(path), Files.readString(path));
            }
        }
        return files;
    }
}
