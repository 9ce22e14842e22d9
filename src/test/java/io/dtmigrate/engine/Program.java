package io.dtmigrate.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A program on the PATH, such as dbt or Airflow. */
public record Program(Path executable) {
    /** How a run ended, and all that it printed. */
    public record Exit(int code, String output) {}

    /** Finds it under any of its names. Skips the calling test, with a message, if it is not installed. */
    public static Program findOrSkip(String... names) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(folder -> Stream.of(names).map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst()
                .map(Program::new)
                .orElseGet(() -> {
                    String reason =
                            "Skipping a test: " + names[0] + " is not on the PATH. .ci/run shows how to install it.";
                    System.err.println(reason);
                    return abort(reason);
                });
    }

    /** Runs it in a scratch folder, which gets its log, and with usage statistics off. */
    public Exit run(Path scratch, Map<String, String> environment, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(executable.toString()));
        command.addAll(arguments);
        Path log = Files.createTempFile(scratch, "run", ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(scratch.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("DO_NOT_TRACK", "1");
        builder.environment().put("PYTHONUTF8", "1");
        builder.environment().putAll(environment);
        Process process = builder.start();
        try {
            assertThat(process.waitFor(15, TimeUnit.MINUTES))
                    .as("%s ends", command)
                    .isTrue();
            return new Exit(process.exitValue(), Files.readString(log));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException(e);
        } finally {
            process.destroyForcibly();
        }
    }
}
