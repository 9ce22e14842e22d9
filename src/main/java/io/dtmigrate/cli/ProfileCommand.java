package io.dtmigrate.cli;

import io.dtmigrate.api.Translation;
import io.dtmigrate.jdbc.Database;
import io.dtmigrate.profile.AccountData;
import io.dtmigrate.profile.AssumptionFinding;
import io.dtmigrate.profile.FileData;
import io.dtmigrate.profile.Profiler;
import io.dtmigrate.profile.ProjectData;
import io.dtmigrate.report.TerminalText;
import io.dtmigrate.report.TextReport;
import io.dtmigrate.settings.Option;
import io.dtmigrate.settings.ProfileFile;
import io.dtmigrate.source.FileText;
import io.dtmigrate.source.IoErrors;
import io.dtmigrate.source.UnusableException;
import io.dtmigrate.support.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** {@code dtmigrate profile}. */
final class ProfileCommand extends Command {
    private final ProjectArguments project = new ProjectArguments(
            Option.VCLUSTER, Option.SCHEDULE, Option.UNREAD_LAG, Option.TABLE_FORMAT, Option.ASSUME, Option.EMIT);
    private final SourceArguments source = new SourceArguments();
    private final OptionSpec data =
            Arguments.single("DIR", "In place of an account: CSV, Parquet or JSON files, as for rehearse.", "--data");
    private final OptionSpec sample =
            Arguments.single("N", "Test only the first N rows that reach each expression. Default: all.", "--sample");

    ProfileCommand() {
        super("profile", "Test the data for facts that allow plainer SQL, and record them for translate.");
    }

    @Override
    public void declare(CommandSpec spec) {
        source.declare(spec);
        spec.addOption(data).addOption(sample);
        project.declare(spec);
    }

    @Override
    public int run(Terminal terminal) {
        Optional<Path> folder = Arguments.value(data).map(Arguments::path);
        if (folder.isPresent() == source.isGiven()) {
            throw new UnusableException(
                    "say where the rows are, with one of --connection NAME, --source-url URL and --data DIR");
        }
        List<Path> inputs = project.inputs(terminal);
        Profiler profiler = new Profiler(inputs, project.flags(), sampleSize());
        Path file = destination();
        Profiler.Outcome outcome;
        if (folder.isPresent()) {
            outcome = profile(profiler, new FileData(inputs, folder.get()), terminal);
        } else {
            try (Database snowflake = source.snowflake(terminal.environment()).connect()) {
                outcome = profile(profiler, new AccountData(snowflake), terminal);
            }
        }
        write(file, ProfileFile.text(outcome.profile()));
        outcome.problems()
                .forEach(problem -> terminal.say("warning: " + TerminalText.oneLine(Secrets.hide(problem)) + "\n"));
        terminal.print(ProfileReport.findings(outcome.findings()));
        Translation translation = project.translate(inputs, terminal);
        terminal.say(ProfileReport.summary(outcome, file) + TextReport.assumed(translation));
        return outcome.problems().isEmpty() && outcome.findings().stream().noneMatch(AssumptionFinding::failed)
                ? DONE
                : NEEDS_ATTENTION;
    }

    private static Profiler.Outcome profile(Profiler profiler, ProjectData rows, Terminal terminal) {
        return Progress.during(terminal, "Profiling", () -> profiler.run(rows));
    }

    private long sampleSize() {
        Optional<String> text = Arguments.value(sample);
        if (text.isPresent() && !text.get().matches("[1-9]\\d{0,8}")) {
            throw new UnusableException(
                    "--sample must be a number of rows from 1 to 999999999, not '" + text.get() + "'");
        }
        return text.map(Long::parseLong).orElse(0L);
    }

    /** Checked first, since the queries can take long and cost money. */
    private Path destination() {
        Path file = project.flags()
                .profileFile(project.paths())
                .orElseThrow(() -> new UnusableException("no input is a folder that could hold " + ProfileFile.NAME
                        + ". Name a file with --profile-file, here and for translate."));
        Path folder = file.toAbsolutePath().resolveSibling(".");
        if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new UnusableException(
                    file + " is not in a folder that can be written. Name another file with --profile-file.");
        }
        try {
            String old = Files.exists(file) ? FileText.read(file).text() : "";
            if (!old.isBlank() && !(old.contains("\"format\"") && old.contains("\"sample\""))) {
                throw new UnusableException(file + " is not a profile, so it is not replaced. Remove it first.");
            }
        } catch (IOException e) {
            throw new UnusableException(file + " cannot be read: " + IoErrors.reason(e), e);
        }
        return file;
    }

    /** In one step, so that an interrupted run leaves the earlier profile whole. */
    private static void write(Path file, String text) {
        try {
            Path real = Files.exists(file) ? file.toRealPath() : file;
            Path draft = real.resolveSibling("." + real.getFileName() + ".new");
            try {
                Files.move(Files.writeString(draft, text), real, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw new UnusableException(file + " cannot be written: " + IoErrors.reason(e), e);
        }
    }
}
