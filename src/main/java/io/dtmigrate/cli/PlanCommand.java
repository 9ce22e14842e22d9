package io.dtmigrate.cli;

import io.dtmigrate.api.Diagnostic;
import io.dtmigrate.api.DynamicTable;
import io.dtmigrate.api.Severity;
import io.dtmigrate.api.Translation;
import io.dtmigrate.compiler.Compiler;
import io.dtmigrate.report.JsonReport;
import io.dtmigrate.report.MermaidGraph;
import io.dtmigrate.report.PlanReport;
import io.dtmigrate.report.TextReport;
import io.dtmigrate.schedule.Timing;
import io.dtmigrate.settings.Option;
import io.dtmigrate.settings.ScheduleSettings.Mode;
import io.dtmigrate.settings.Settings;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** {@code dtmigrate plan}. */
final class PlanCommand extends Command {
    private static final String SCHEDULE_CODES = "DT2";

    private final ProjectArguments project = new ProjectArguments(Option.EMIT);
    private final OptionSpec format = Arguments.format("text", "json", "mermaid");

    PlanCommand() {
        super("plan", "Show when each table refreshes and how stale it can be.");
    }

    @Override
    public void declare(CommandSpec spec) {
        spec.addOption(format);
        project.declare(spec);
    }

    @Override
    public int run(Terminal terminal) {
        String chosen = Arguments.chosen(format);
        Settings settings = project.flags().settingsFor(project.paths());
        List<Path> inputs = project.inputs(terminal);
        Translation translation = project.translate(inputs, terminal);
        terminal.print(
                switch (chosen) {
                    case "json" -> JsonReport.render(translation);
                    case "mermaid" -> MermaidGraph.render(translation);
                    default ->
                        text(
                                translation.dynamicTables(),
                                settings.schedule().mode(),
                                Progress.during(
                                        terminal, "Comparing schedules", () -> Compiler.timings(inputs, settings)));
                });
        List<Diagnostic> shown = translation.diagnostics().stream()
                .filter(PlanCommand::bearsOnThePlan)
                .toList();
        project.printDiagnostics(terminal, shown, translation.statements());
        terminal.say(TextReport.tally(shown));
        return shown.stream().anyMatch(d -> d.severity() == Severity.ERROR) ? NEEDS_ATTENTION : DONE;
    }

    /** Warnings about schedules, and all errors: a statement with an error may be missing from the plan. */
    private static boolean bearsOnThePlan(Diagnostic diagnostic) {
        return diagnostic.severity() == Severity.ERROR
                || (diagnostic.severity() == Severity.WARNING
                        && diagnostic.code().startsWith(SCHEDULE_CODES));
    }

    private static String text(List<DynamicTable> tables, Mode asked, Map<Mode, List<Timing>> timings) {
        Map<String, List<DynamicTable>> byMode = new LinkedHashMap<>();
        timings.forEach((mode, each) -> byMode.put(
                mode.key(),
                IntStream.range(0, tables.size())
                        .mapToObj(at -> retimed(tables.get(at), each.get(at), tables))
                        .toList()));
        return PlanReport.render(tables, asked.key(), byMode);
    }

    private static DynamicTable retimed(DynamicTable table, Timing timing, List<DynamicTable> all) {
        return new DynamicTable(
                table.name(),
                table.targetName(),
                table.status(),
                table.lagSeconds(),
                table.downstream(),
                timing.interval() == null ? null : timing.interval().toSeconds(),
                timing.worstStaleness() == null ? null : timing.worstStaleness().toSeconds(),
                table.reads(),
                table.blockedBy(),
                timing.stalestPath().stream().map(step -> all.get(step).name()).toList(),
                table.clockColumns(),
                table.refresh());
    }
}
