package io.dtmigrate.cli;

import io.dtmigrate.compiler.Targets;
import io.dtmigrate.rehearse.Rehearsal;
import io.dtmigrate.rehearse.RehearsalResult;
import io.dtmigrate.report.TerminalText;
import io.dtmigrate.settings.Option;
import io.dtmigrate.settings.Settings;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** {@code dtmigrate rehearse}. */
final class RehearseCommand extends Command {
    private final ProjectArguments project = new ProjectArguments(Option.EMIT);
    private final OptionSpec data =
            Arguments.single("DIR", "CSV, Parquet or JSON files, each named after the table that it fills.", "--data");
    private final OptionSpec query = Arguments.single("SQL", "A Snowflake query to answer at the end.", "--query");
    private final OptionSpec keep = Arguments.single("FILE", "Save the DuckDB database in this new file.", "--keep");
    private final OptionSpec select = Arguments.select();
    private final RowArguments rows = new RowArguments();
    private final OptionSpec format = Arguments.format("text", "json", "csv");

    RehearseCommand() {
        super("rehearse", "Run a Snowflake project on embedded DuckDB, with no account.");
    }

    @Override
    public void declare(CommandSpec spec) {
        List.of(data, query, select, keep, format).forEach(spec::addOption);
        rows.declare(spec);
        project.declare(spec);
    }

    @Override
    public int run(Terminal terminal) {
        String chosen = Arguments.chosen(format);
        Settings settings = Targets.on("duckdb", project.flags().settingsFor(project.paths()));
        Rehearsal rehearsal = new Rehearsal(
                project.inputs(terminal),
                settings,
                Arguments.value(data).map(Arguments::path).orElse(null),
                Arguments.value(query).orElse(null),
                Arguments.value(keep).map(Arguments::path).orElse(null),
                Arguments.values(select),
                rows.options(project, terminal));
        RehearsalResult findings = Progress.during(terminal, "Rehearsing", rehearsal::run);
        findings.remarks().forEach(remark -> terminal.say(TerminalText.oneLine(remark) + "\n"));
        if (chosen.equals("csv") && findings.result() != null) {
            // The result takes the place of the tables, which would show these.
            RehearsalReport.faults(findings).forEach(fault -> terminal.say(TerminalText.oneLine(fault) + "\n"));
        }
        switch (chosen) {
            case "json" -> terminal.print(RehearsalReport.json(findings));
            case "csv" -> terminal.print(RehearsalReport.csv(findings));
            default -> terminal.print(RehearsalReport.text(findings));
        }
        terminal.say(RehearsalReport.summary(findings));
        return findings.failed() ? NEEDS_ATTENTION : DONE;
    }
}
