package io.dtmigrate.cli;

import io.dtmigrate.api.Diagnostic;
import io.dtmigrate.api.DtMigrate;
import io.dtmigrate.api.Severity;
import io.dtmigrate.report.JsonReport;
import io.dtmigrate.report.TextReport;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code dtmigrate validate}. */
final class ValidateCommand extends Command {
    private final PositionalParamSpec paths =
            Arguments.positionals("PATH", "A folder, a file, or - for standard input.");

    private final OptionSpec format = Arguments.format("text", "json");

    ValidateCommand() {
        super("validate", "Check Singdata SQL, also when written by hand.");
    }

    @Override
    public void declare(CommandSpec spec) {
        spec.addOption(format);
        spec.addPositional(paths);
    }

    @Override
    public int run(Terminal terminal) {
        List<String> named = Arguments.values(paths);
        List<Path> inputs = StandardInput.among(named, terminal);
        int piped = named.indexOf(StandardInput.NAME);
        String pipedFile = piped < 0 ? "" : inputs.get(piped).toString();
        List<Diagnostic> diagnostics =
                Progress.during(terminal, "Validating", () -> DtMigrate.validate(inputs)).stream()
                        .map(found -> found.file().equals(pipedFile) ? piped(found) : found)
                        .toList();
        TextReport report = new TextReport(terminal.colour(), Path::of);
        if (Arguments.chosen(format).equals("json")) {
            terminal.print(JsonReport.render(diagnostics));
        }
        terminal.err().print(report.diagnostics(diagnostics));
        terminal.say(TextReport.tally(diagnostics));
        if (diagnostics.stream().anyMatch(diagnostic -> diagnostic.severity() == Severity.ERROR)) {
            return NEEDS_ATTENTION;
        }
        terminal.say("No errors, by a grammar written from Singdata's manual.\n");
        return DONE;
    }

    private static Diagnostic piped(Diagnostic d) {
        return new Diagnostic(
                d.code(),
                d.severity(),
                StandardInput.FILE,
                d.line(),
                d.column(),
                d.length(),
                d.message(),
                d.hint(),
                d.sourceLine());
    }
}
