package io.dtmigrate.cli;

import io.dtmigrate.jdbc.Database;
import io.dtmigrate.jdbc.Snowflake;
import io.dtmigrate.jdbc.Table;
import io.dtmigrate.jdbc.TranslatedFolder;
import io.dtmigrate.jdbc.compare.ColumnChoice;
import io.dtmigrate.jdbc.compare.CompareOptions;
import io.dtmigrate.jdbc.compare.Comparison;
import io.dtmigrate.jdbc.compare.Comparison.Result;
import io.dtmigrate.jdbc.compare.RowCondition;
import io.dtmigrate.report.TerminalText;
import io.dtmigrate.source.Texts;
import io.dtmigrate.source.UnusableException;
import io.dtmigrate.support.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** {@code dtmigrate compare}. */
final class CompareCommand extends Command {
    private static final String COLUMNS = "[TABLE=]COLUMNS";

    private final TargetArguments target = new TargetArguments();
    private final SourceArguments source = new SourceArguments();
    private final OptionSpec keys =
            Arguments.repeated(COLUMNS, "Columns that identify a row, to show a few rows that differ.", "--key");
    private final OptionSpec skips = Arguments.repeated(COLUMNS, "Columns whose values are not compared.", "--skip");
    private final OptionSpec where = Arguments.repeated(
            "[TABLE=]CONDITION", "Only the rows that pass a condition in Snowflake's SQL.", "--where");
    private final OptionSpec at =
            Arguments.single("INSTANT", "Both sides as they were then, such as 2026-01-05T10:00:00Z.", "--at");
    private final OptionSpec tolerance = Arguments.single(
            "FRACTION", "The relative difference allowed in numbers with a fraction, such as 1e-6.", "--tolerance");
    private final OptionSpec format = Arguments.format("text", "json");

    CompareCommand() {
        super("compare", "Check each table on the target against Snowflake.");
    }

    @Override
    public void declare(CommandSpec spec) {
        target.declare(spec);
        source.declare(spec);
        List.of(keys, skips, where, at, tolerance, format).forEach(spec::addOption);
    }

    @Override
    public int run(Terminal terminal) {
        boolean json = Arguments.chosen(format).equals("json");
        TranslatedFolder folder = target.folder();
        List<Table> tables = folder.tables(target.selectors());
        if (tables.isEmpty()) {
            throw new UnusableException(folder.path() + " has no table to compare");
        }
        CompareOptions options = options(folder);
        Snowflake snowflake = source.snowflake(terminal.environment());
        List<Result> results = new ArrayList<>();
        boolean wasCutOff = false;
        try (Database to = target.target(terminal.environment()).read(folder);
                Database from = snowflake.connect()) {
            Comparison comparison = new Comparison(from, to, folder, options);
            for (Table table : tables) {
                String step = "Table " + (results.size() + 1) + " of " + tables.size() + ", " + table.name();
                Result result = Progress.during(terminal, TerminalText.safe(step), () -> comparison.of(table));
                results.add(result);
                if (json) {
                    terminal.say(CompareReport.verdict(result));
                } else {
                    print(terminal, CompareReport.text(result));
                }
            }
            warnOfUnused(options, results, terminal);
        } catch (UnusableException lost) {
            if (results.isEmpty()) {
                throw lost;
            }
            wasCutOff = true;
            List<Table> left = tables.subList(results.size(), tables.size());
            left.forEach(table -> results.add(Comparison.unknown(table, String.valueOf(lost.getMessage()))));
            terminal.say("error: " + lost.getMessage() + "\nTo compare the " + Texts.count(left.size(), "table")
                    + " left, run again with " + selecting(left) + "\n");
        }
        List<Table> origins = Comparison.origins(results, folder);
        if (json) {
            terminal.print(CompareReport.json(results, origins));
        } else {
            print(terminal, CompareReport.summary(results, origins));
        }
        if (wasCutOff) {
            return UNUSABLE;
        }
        return results.stream().allMatch(result -> result.outcome() == Comparison.Outcome.EQUAL)
                ? DONE
                : NEEDS_ATTENTION;
    }

    private CompareOptions options(TranslatedFolder folder) {
        return new CompareOptions(
                choices(keys, folder),
                choices(skips, folder),
                Arguments.values(where).stream()
                        .map(value -> RowCondition.parse(value, folder.all()))
                        .toList(),
                Arguments.value(at)
                        .map(value -> CompareOptions.instant(value, folder))
                        .orElse(null),
                Arguments.value(tolerance).map(CompareOptions::fraction).orElse(null));
    }

    private static List<ColumnChoice> choices(OptionSpec option, TranslatedFolder folder) {
        return Arguments.values(option).stream()
                .map(value -> ColumnChoice.parse(option.longestName(), value, folder.all()))
                .toList();
    }

    private static void warnOfUnused(CompareOptions options, List<Result> results, Terminal terminal) {
        for (RowCondition condition : options.conditions()) {
            if (condition.table().isEmpty()
                    && results.stream().noneMatch(result -> result.conditions().contains(condition))) {
                terminal.say("warning: --where " + condition.sql() + " was not used: no table that was compared has "
                        + String.join(" and ", condition.names()) + ".\n");
            }
        }
    }

    /** A flag that a shell passes on as it is. */
    private static String selecting(List<Table> tables) {
        return tables.stream()
                .map(table -> table.name().matches("\\S+") ? table.name() : '"' + table.name() + '"')
                .map(name -> name.replace("'", "'\\''"))
                .collect(Collectors.joining(" ", "--select '", "'"));
    }

    private static void print(Terminal terminal, String text) {
        terminal.print(TerminalText.safe(Secrets.hide(text)));
    }
}
