package io.dtmigrate.cli;

import io.dtmigrate.api.Diagnostic;
import io.dtmigrate.api.OutputFile;
import io.dtmigrate.api.Severity;
import io.dtmigrate.api.Translation;
import io.dtmigrate.output.OutputFolder;
import io.dtmigrate.report.JsonReport;
import io.dtmigrate.report.SarifReport;
import io.dtmigrate.report.TerminalText;
import io.dtmigrate.report.TextReport;
import io.dtmigrate.report.html.HtmlReport;
import io.dtmigrate.source.OwnFiles;
import io.dtmigrate.source.Texts;
import io.dtmigrate.source.UnusableException;
import io.dtmigrate.support.Secrets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** {@code dtmigrate translate}. */
final class TranslateCommand extends Command {
    private static final String HTML_REPORT = "report.html";
    private static final String UNREADABLE_FILE = "DT002";

    private final ProjectArguments project = new ProjectArguments();
    private final OptionSpec output =
            Arguments.single("DIR", "The folder to write. Without it, the SQL is printed.", "-o", "--output");
    private final OptionSpec check =
            Arguments.flag("--check", "Write nothing. Print how the SQL differs from DIR's, and fail if it does.");
    private final OptionSpec strict = Arguments.flag("--strict", "Fail on warnings too.");
    private final OptionSpec force =
            Arguments.flag("--force", "Replace files in DIR that were edited, or that dtmigrate did not write.");
    private final OptionSpec noHtml = Arguments.flag("--no-html", "Leave out report.html.");
    private final OptionSpec format = Arguments.format("text", "json", "sarif");

    TranslateCommand() {
        super("translate", "Translate a Snowflake project.");
    }

    @Override
    public void declare(CommandSpec spec) {
        List.of(output, check, strict, force, noHtml, format).forEach(spec::addOption);
        project.declare(spec);
    }

    @Override
    public int run(Terminal terminal) {
        String chosen = Arguments.chosen(format);
        Optional<Path> folder = Arguments.value(output).map(Arguments::path);
        if (Arguments.isSet(check) && folder.isEmpty()) {
            throw new UnusableException("--check needs -o DIR, the folder to compare with");
        }
        Translation translation = project.translate(project.inputs(terminal), terminal);
        String diff = "";
        String outcome = "";
        if (folder.isPresent() && Arguments.isSet(check)) {
            diff = new OutputFolder(folder.get(), project.paths())
                    .diff(scripts(translation), Set.of(OwnFiles.REPORT, HTML_REPORT));
            outcome = folder.get() + (diff.isEmpty() ? " is up to date.\n" : " differs from this translation.\n");
        } else if (folder.isPresent()) {
            int count = Progress.during(terminal, "Writing", () -> write(translation, folder.get()));
            outcome = "Wrote " + Texts.count(count, "file") + " to " + folder.get() + ".\n"
                    + (translation.files().stream().anyMatch(file -> file.path().startsWith("drafts/"))
                            ? "Drafts of overrides for the manual tables are in "
                                    + folder.get().resolve("drafts") + ".\n"
                            : "");
        }

        if (chosen.equals("text")) {
            terminal.print(TerminalText.safe(Secrets.hide(diff)));
            if (folder.isEmpty()) {
                printSql(translation, terminal);
            }
        } else {
            terminal.say(diff);
            terminal.print(
                    chosen.equals("json")
                            ? JsonReport.render(translation)
                            : SarifReport.render(translation.diagnostics(), Main.version(), project.locations()));
        }
        project.printDiagnostics(terminal, translation.diagnostics(), translation.statements());
        terminal.say(TextReport.summary(translation) + TextReport.tally(translation.diagnostics()) + outcome);
        return diff.isEmpty() && !needsAttention(translation) ? DONE : NEEDS_ATTENTION;
    }

    private int write(Translation translation, Path folder) {
        OutputFolder target = new OutputFolder(folder, project.paths());
        if (!Arguments.isSet(force) && target.holdsEarlierRun()) {
            requireWholeInput(translation, folder);
        }
        Map<String, String> files = scripts(translation);
        files.put(OwnFiles.REPORT, JsonReport.render(translation));
        if (!Arguments.isSet(noHtml)) {
            files.put(HTML_REPORT, HtmlReport.render(translation));
        }
        target.write(files, Arguments.isSet(force));
        return files.size();
    }

    /** Refuses to overwrite the output when an input file cannot be read, since that file's objects would vanish. */
    private static void requireWholeInput(Translation translation, Path folder) {
        for (Diagnostic diagnostic : translation.diagnostics()) {
            if (diagnostic.code().equals(UNREADABLE_FILE)) {
                throw new UnusableException(diagnostic.file() + ": " + diagnostic.message() + ". So " + folder
                        + " is left as it was. " + diagnostic.hint() + " --force writes the rest.");
            }
        }
    }

    private static Map<String, String> scripts(Translation translation) {
        Map<String, String> files = new LinkedHashMap<>();
        for (OutputFile file : translation.files()) {
            if (files.put(file.path(), file.content()) != null) {
                throw new UnusableException("two input files would both be written to " + file.path());
            }
        }
        return files;
    }

    private static void printSql(Translation translation, Terminal terminal) {
        String separator = "";
        for (OutputFile file : translation.files()) {
            if (file.path().startsWith("sql/") && !file.content().isEmpty()) {
                terminal.printSql(separator + file.content() + (file.content().endsWith("\n") ? "" : "\n"));
                separator = "\n";
            }
        }
    }

    private boolean needsAttention(Translation translation) {
        Severity least = Arguments.isSet(strict) ? Severity.WARNING : Severity.ERROR;
        return translation.diagnostics().stream().anyMatch(d -> d.severity().compareTo(least) <= 0);
    }
}
