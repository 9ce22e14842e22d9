package io.dtmigrate.jdbc.compare;

import io.dtmigrate.source.Texts;
import io.dtmigrate.targets.LiveDialect;
import io.dtmigrate.targets.TypeFamily;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All rows of a small table, with each value as text that means the same on every engine.
 *
 * @param families those in which the values were read
 */
public record TableRows(List<String> names, List<TypeFamily> families, List<List<@Nullable String>> rows) {
    private static final double TOLERANCE = 1e-9;
    /** The search for a row with no partner can read all the others, so it ends after this many. */
    private static final int MOST_UNMATCHED = 100;

    private static final int LONGEST_SHOWN = 80;

    /** The query that reads a table's values as text. */
    public static String query(LiveDialect dialect, String table, List<String> names, List<TypeFamily> families) {
        StringJoiner items = new StringJoiner(", ", "SELECT ", " FROM " + table);
        for (int at = 0; at < names.size(); at++) {
            String column = dialect.quote(names.get(at));
            String text = switch (families.get(at)) {
                case JSON ->
                    "CASE WHEN $x IS NOT NULL THEN " + dialect.template(LiveDialect.Conversion.JSON_TEXT) + " END";
                case FLOAT -> "$x";
                case EXACT, OTHER -> dialect.template(LiveDialect.Conversion.TEXT);
                default -> CommonSql.text(dialect, families.get(at), "$x", 0);
            };
            items.add(text.replace("$x", column) + " AS c" + at);
        }
        return items.toString();
    }

    /**
     * How another engine's rows differ from these, in any order. Columns are matched by position.
     *
     * @param leftOut the positions of the columns that do not count
     * @param sides what to call this engine and the other
     */
    public Optional<String> difference(TableRows other, Set<Integer> leftOut, List<String> sides) {
        if (names.size() != other.names.size()) {
            return Optional.of(both(Texts.count(names.size(), "column"), other.names.size(), sides));
        } else if (rows.size() != other.rows.size()) {
            return Optional.of(both(Texts.count(rows.size(), "row"), other.rows.size(), sides));
        }
        List<Integer> columns = IntStream.range(0, names.size())
                .filter(at -> !leftOut.contains(at))
                .boxed()
                .toList();
        Unmatched left = unmatched(other, columns, MOST_UNMATCHED);
        if (left.ours.isEmpty()) {
            return Optional.empty();
        }
        JsonTexts documents = new JsonTexts();
        List<@Nullable String> row = left.ours.get(0);
        Function<List<@Nullable String>, List<Integer>> differing = candidate -> columns.stream()
                .filter(at -> !same(other, at, row.get(at), candidate.get(at), documents))
                .toList();
        List<@Nullable String> nearest = Collections.min(
                left.theirs,
                Comparator.comparingInt(candidate -> differing.apply(candidate).size()));
        int at = differing.apply(nearest).get(0);
        return Optional.of((left.ours.size() == MOST_UNMATCHED ? "at least " : "") + left.ours.size() + " of "
                + Texts.count(rows.size(), "row") + ", as where " + names.get(at) + " is "
                + both(shown(at, row.get(at)), other.shown(at, nearest.get(at)), sides));
    }

    /** The positions of the columns that hold other values there, each taken alone. */
    public Set<Integer> differingColumns(TableRows other) {
        return IntStream.range(0, Math.min(names.size(), other.names.size()))
                .filter(at -> rows.size() != other.rows.size()
                        || !unmatched(other, List.of(at), 1).ours.isEmpty())
                .boxed()
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private record Unmatched(List<List<@Nullable String>> ours, List<List<@Nullable String>> theirs) {}

    /** Rows are grouped by the columns that must be equal, and paired within a group by the others. */
    private Unmatched unmatched(TableRows other, List<Integer> columns, int most) {
        List<Integer> loose = columns.stream().filter(at -> isLoose(other, at)).toList();
        Function<List<@Nullable String>, List<@Nullable String>> key = row -> columns.stream()
                .filter(at -> !isLoose(other, at))
                .map(at -> canonical(other, at, row.get(at)))
                .toList();
        Map<List<@Nullable String>, Deque<List<@Nullable String>>> groups = new LinkedHashMap<>();
        sorted(other.rows, loose)
                .forEach(row -> groups.computeIfAbsent(key.apply(row), k -> new ArrayDeque<>())
                        .add(row));
        JsonTexts documents = new JsonTexts();
        List<List<@Nullable String>> ours = new ArrayList<>();
        for (List<@Nullable String> row : sorted(rows, loose)) {
            Deque<List<@Nullable String>> group = groups.getOrDefault(key.apply(row), new ArrayDeque<>());
            group.stream()
                    .filter(each ->
                            loose.stream().allMatch(at -> same(other, at, row.get(at), each.get(at), documents)))
                    .findFirst()
                    .ifPresentOrElse(group::remove, () -> ours.add(row));
            if (ours.size() == most) {
                break;
            }
        }
        return new Unmatched(
                ours, groups.values().stream().flatMap(Deque::stream).toList());
    }

    /** Sorted alike, a row's partner is nearly always the first that is left. */
    private static List<List<@Nullable String>> sorted(List<List<@Nullable String>> rows, List<Integer> by) {
        if (by.isEmpty()) {
            return rows;
        }
        return rows.stream()
                .map(row ->
                        Map.entry(by.stream().map(at -> sortKey(row.get(at))).collect(Collectors.joining("\0")), row))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }

    private boolean isLoose(TableRows other, int at) {
        return areBoth(other, at, TypeFamily.JSON, TypeFamily.JSON)
                || (areBoth(other, at, TypeFamily.EXACT, TypeFamily.FLOAT)
                        && !areBoth(other, at, TypeFamily.EXACT, TypeFamily.EXACT));
    }

    private boolean areBoth(TableRows other, int at, TypeFamily one, TypeFamily another) {
        return Stream.of(families.get(at), other.families.get(at))
                .allMatch(family -> family == one || family == another);
    }

    private boolean same(TableRows other, int at, @Nullable String a, @Nullable String b, JsonTexts documents) {
        if (a == null || b == null || !isLoose(other, at)) {
            return Objects.equals(canonical(other, at, a), canonical(other, at, b));
        } else if (families.get(at) == TypeFamily.JSON) {
            return documents.same(a, b);
        }
        double x = ColumnPair.number(a);
        double y = ColumnPair.number(b);
        // A difference of nearly equal floats is noise around zero, so the tolerance has a floor.
        return Double.compare(x, y) == 0
                || (Double.isFinite(x) && Math.abs(x - y) <= TOLERANCE * Math.max(0.001, Math.abs(x)));
    }

    /** 1.50 is 1.5. A target with no TIME type holds text, which may have fewer decimals. */
    private @Nullable String canonical(TableRows other, int at, @Nullable String value) {
        if (value != null && areBoth(other, at, TypeFamily.EXACT, TypeFamily.EXACT)) {
            return new BigDecimal(value).stripTrailingZeros().toPlainString();
        }
        return value != null && families.get(at) == TypeFamily.TIME && value.contains(".")
                ? value.replaceFirst("\\.?0*$", "")
                : value;
    }

    private static String sortKey(@Nullable String value) {
        return value == null
                ? ""
                : value.substring(0, Math.min(value.length(), 200)).replaceFirst("\\.0*$", "");
    }

    private String shown(int at, @Nullable String value) {
        if (value == null) {
            return "NULL";
        }
        return switch (families.get(at)) {
            case TEXT -> "'" + Texts.shortened(value, LONGEST_SHOWN) + "'";
            case INSTANT -> CommonSql.instant(value).toString();
            default -> Texts.shortened(value, LONGEST_SHOWN);
        };
    }

    private static String both(Object ours, Object theirs, List<String> sides) {
        return ours + " on " + sides.get(0) + " and " + theirs + " on " + sides.get(1);
    }
}
