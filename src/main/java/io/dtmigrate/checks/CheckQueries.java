package io.dtmigrate.checks;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Puts tests together as Snowflake queries. Each condition is a column that is counted afterwards. In a WHERE, an
 * engine could try it on rows that the author's own conditions keep from it.
 */
public final class CheckQueries {
    private CheckQueries() {}

    /** The distinct conditions on each set of rows. */
    public static Map<RowSet, Set<String>> byRows(Collection<RowTest> tests) {
        Map<RowSet, Set<String>> conditions = new LinkedHashMap<>();
        tests.forEach(test -> conditions
                .computeIfAbsent(test.rows(), rows -> new LinkedHashSet<>())
                .add(test.condition()));
        return conditions;
    }

    /** Gives one number: how many rows fail any of the tests. */
    public static String breakingRows(Collection<RowTest> tests) {
        Map<RowSet, Set<String>> byRows = byRows(tests);
        String branches = byRows.entrySet().stream()
                .map(entry -> {
                    String select = entry.getKey().select(String.join("\n  OR ", entry.getValue()) + " AS dt_breaks");
                    return byRows.size() == 1 || entry.getKey().with().isEmpty()
                            ? select
                            : "SELECT dt_breaks FROM (\n" + select + "\n) AS part";
                })
                .collect(Collectors.joining("\nUNION ALL\n"));
        return "SELECT COUNT(CASE WHEN dt_breaks THEN 1 END) AS breaking_rows\nFROM (\n" + branches + "\n) AS checked";
    }

    /**
     * Gives the number of rows, and then for each condition how many of them meet it.
     *
     * @param sample the most rows to look at; 0 for all
     */
    public static String counts(RowSet rows, List<String> conditions, long sample) {
        String columns = IntStream.range(0, conditions.size())
                .mapToObj(at -> conditions.get(at) + " AS dt_breaks_" + (at + 1))
                .collect(Collectors.joining(",\n  "));
        String counts = IntStream.rangeClosed(1, conditions.size())
                .mapToObj(number -> ", COUNT(CASE WHEN dt_breaks_" + number + " THEN 1 END)")
                .collect(Collectors.joining());
        // An aggregate gives a row for an empty table too, and that row proves nothing.
        String seen = rows.grouped() ? "COUNT(CASE WHEN dt_rows > 0 THEN 1 END)" : "COUNT(*)";
        return "SELECT " + seen + counts + "\nFROM (\n"
                + rows.select((rows.grouped() ? "COUNT(*) AS dt_rows, " : "") + columns)
                + (sample > 0 ? "\nLIMIT " + sample : "") + "\n) AS checked";
    }
}
