package io.dtmigrate.report;

import io.dtmigrate.api.DynamicTable;
import io.dtmigrate.api.Refresh;
import io.dtmigrate.source.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** What {@code dtmigrate plan} prints. */
public final class PlanReport {
    private PlanReport() {}

    /**
     * The tables, the path behind each broken lag, and the modes side by side.
     *
     * @param tables upstream first, as scheduled under {@code mode}
     * @param byMode the same tables under each value of {@code --schedule}
     */
    public static String render(List<DynamicTable> tables, String mode, Map<String, List<DynamicTable>> byMode) {
        if (tables.isEmpty()) {
            return "The project defines no dynamic table.\n";
        }
        return timetable(tables) + refreshReasons(tables) + brokenLags(tables) + "\n" + comparison(mode, byMode);
    }

    private static String timetable(List<DynamicTable> tables) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("Table", "Lag", "Interval", "Worst staleness", "Refreshes a day", "Refresh", ""));
        for (DynamicTable table : tables) {
            rows.add(List.of(
                    table.name(),
                    Times.lag(table),
                    Times.of(table.intervalSeconds()),
                    Times.of(table.worstStalenessSeconds()),
                    refreshesADay(List.of(table)),
                    Words.of(table.refresh().mode()),
                    remarks(table)));
        }
        return columns(rows);
    }

    private static String remarks(DynamicTable table) {
        StringJoiner remarks = new StringJoiner(", ");
        if (isLate(table)) {
            remarks.add("past its lag");
        }
        if (Readiness.isFailure(table.status())) {
            remarks.add(Words.of(table.status()));
        } else if (!table.blockedBy().isEmpty()) {
            remarks.add("blocked");
        }
        return remarks.toString();
    }

    private static String refreshReasons(List<DynamicTable> tables) {
        Map<Refresh, List<String>> byReason = new LinkedHashMap<>();
        tables.stream()
                .filter(table -> table.refresh().mode() != Refresh.Mode.INCREMENTAL)
                .forEach(table -> byReason.computeIfAbsent(table.refresh(), reason -> new ArrayList<>())
                        .add(table.name()));
        StringJoiner text =
                new StringJoiner("", "\nWhy a refresh is not incremental, or may not be:\n", "").setEmptyValue("");
        byReason.forEach((refresh, names) ->
                text.add("  " + TerminalText.oneLine(Texts.firstFew(names) + ": " + refresh.reason()) + "\n"));
        return text.toString();
    }

    private static String brokenLags(List<DynamicTable> tables) {
        Map<String, String> steps = new HashMap<>();
        tables.forEach(table -> steps.put(table.name(), table.name() + " (" + Times.of(table.intervalSeconds()) + ")"));
        StringJoiner text = new StringJoiner("", "\nThe path behind each broken lag, with its intervals:\n", "");
        text.setEmptyValue("");
        for (DynamicTable table : tables) {
            if (isLate(table)) {
                List<String> path = table.stalestPath().stream()
                        .map(name -> steps.getOrDefault(name, name))
                        .toList();
                text.add("  " + overrun(table) + ": " + TerminalText.oneLine(String.join(" -> ", path)) + "\n");
            }
        }
        return text.toString();
    }

    private static String comparison(String chosen, Map<String, List<DynamicTable>> byMode) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("--schedule", "Refreshes a day", "Broken lags", "Furthest past its lag"));
        byMode.forEach((mode, tables) -> {
            List<DynamicTable> late = tables.stream().filter(PlanReport::isLate).toList();
            String furthest = late.stream()
                    .max(Comparator.comparingDouble(PlanReport::timesItsLag))
                    .map(table -> table.name() + ", " + overrun(table))
                    .orElse("-");
            rows.add(List.of(
                    mode.equals(chosen) ? mode + " (above)" : mode,
                    refreshesADay(tables),
                    Integer.toString(late.size()),
                    furthest));
        });
        return columns(rows);
    }

    private static boolean isLate(DynamicTable table) {
        return !table.stalestPath().isEmpty();
    }

    private static String overrun(DynamicTable table) {
        String lag = table.lagSeconds() == null ? "--unread-lag" : Times.of(table.lagSeconds());
        return Times.of(table.worstStalenessSeconds()) + " against " + lag;
    }

    private static double timesItsLag(DynamicTable table) {
        Long lag = table.lagSeconds();
        Long staleness = table.worstStalenessSeconds();
        return lag == null || staleness == null ? 1 : (double) staleness / (double) lag;
    }

    private static String refreshesADay(List<DynamicTable> tables) {
        double total = 0;
        for (DynamicTable table : tables) {
            Long interval = table.intervalSeconds();
            total += interval == null ? 0 : (double) Times.DAY / (double) interval;
        }
        return String.format(Locale.ROOT, total < 10 && total != Math.rint(total) ? "%.2f" : "%,.0f", total);
    }

    /** The first and last columns are text. Those between are figures, and stand to the right. */
    private static String columns(List<List<String>> rows) {
        return TextTable.of(rows, column -> column > 0 && column < rows.get(0).size() - 1);
    }
}
