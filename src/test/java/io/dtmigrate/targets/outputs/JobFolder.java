package io.dtmigrate.targets.outputs;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.api.OutputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** An output folder on disk, whose scripts run with stand-ins for the programs that they call. */
record JobFolder(Path root) {
    record Result(int code, String printed) {}

    static JobFolder of(Path root, Projects project) throws IOException {
        Files.createDirectories(root.resolve("bin"));
        Files.createDirectories(root.resolve("studio"));
        for (OutputFile file : project.result().files()) {
            Files.createDirectories(root.resolve(file.path()).getParent());
            Files.writeString(root.resolve(file.path()), file.content());
        }
        return new JobFolder(root);
    }

    JobFolder with(String program, String script) throws IOException {
        Path file = Files.writeString(root.resolve("bin").resolve(program), "#!/bin/sh\n" + script + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return this;
    }

    JobFolder withStudio() throws IOException {
        try (InputStream script = JobFolder.class.getResourceAsStream("cz-cli")) {
            return with("cz-cli", new String(script.readAllBytes(), StandardCharsets.UTF_8));
        }
    }

    Result run(String command) throws IOException, InterruptedException {
        ProcessBuilder shell =
                new ProcessBuilder("sh", "-c", command).directory(root.toFile()).redirectErrorStream(true);
        shell.environment().put("PATH", root.resolve("bin") + ":" + System.getenv("PATH"));
        shell.environment().put("SCRIPTS", root.resolve("schedule").toString());
        shell.environment().put("STUDIO", root.resolve("studio").toString());
        Process process = shell.start();
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Result(process.waitFor(), printed);
    }

    /** What a command prints. It must succeed. */
    String output(String command) throws IOException, InterruptedException {
        Result result = run(command);
        assertThat(result.code()).as(result.printed()).isZero();
        return result.printed();
    }

    /** The first line of the crontab that is a job, as its five fields and its command. */
    String[] cronJob() throws IOException {
        return Files.readAllLines(root.resolve("schedule/crontab")).stream()
                .filter(line -> line.matches("[*\\d].*"))
                .findFirst()
                .orElseThrow()
                .replace("\\%", "%")
                .split(" ", 6);
    }
}
