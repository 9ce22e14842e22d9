package io.dtmigrate.jdbc.compare;

import io.dtmigrate.jdbc.Database;
import io.dtmigrate.targets.LiveDialect;
import io.dtmigrate.targets.Refusal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One table in one database. Rows fall into buckets by the first digits of their key's digest.
 *
 * @param table its name in that database's SQL
 */
record Side(Database database, String table) {
    static final int MOST_FETCHED = 1000;

    /**
     * The figures of some rows.
     *
     * @param checksum over whole rows, so it sees values that have traded places
     */
    record Profile(long rows, String checksum, List<Map<ColumnPair.Figure, @Nullable String>> columns) {}

    /** The figures of the whole table, by one query. */
    Profile profile(List<ColumnPair> columns) throws Refusal {
        return profile(select(figures(columns), "").get(0).iterator(), columns);
    }

    /** The figures of each of the 256 smaller buckets within these. */
    Map<String, Profile> profiles(List<ColumnPair> columns, List<ColumnPair> key, List<String> buckets) throws Refusal {
        String bucket = bucket(key, buckets.get(0).length() + 2);
        List<String> items = new ArrayList<>(List.of(bucket));
        items.addAll(figures(columns));
        Map<String, Profile> profiles = new TreeMap<>();
        for (List<@Nullable String> row : select(items, within(key, buckets) + " GROUP BY " + bucket)) {
            Iterator<@Nullable String> values = row.iterator();
            profiles.put(String.valueOf(values.next()), profile(values, columns));
        }
        return profiles;
    }

    /** The values of the rows in these buckets. */
    List<List<@Nullable String>> rows(List<ColumnPair> columns, List<ColumnPair> key, List<String> buckets)
            throws Refusal {
        return select(values(columns), within(key, buckets));
    }

    /** Like {@link #rows}, with the key's hash first. It fetches one row past the limit, to show when there are more. */
    List<List<@Nullable String>> sample(List<ColumnPair> columns, List<ColumnPair> key, List<String> buckets)
            throws Refusal {
        List<String> items = new ArrayList<>(List.of(digest(key)));
        items.addAll(values(columns));
        return select(items, within(key, buckets) + " LIMIT " + (MOST_FETCHED + 1));
    }

    private List<String> figures(List<ColumnPair> columns) {
        LiveDialect dialect = database.dialect();
        List<ColumnPair> exact =
                columns.stream().filter(column -> column.family().hasText()).toList();
        List<String> figures = new ArrayList<>();
        figures.add("COUNT(*)");
        figures.add(exact.isEmpty() ? "0" : CommonSql.checksum(dialect, CommonSql.joined(values(exact))));
        columns.forEach(column -> figures.addAll(column.figures(dialect).values()));
        return figures;
    }

    private Profile profile(Iterator<@Nullable String> values, List<ColumnPair> columns) {
        long rows = Long.parseLong(String.valueOf(values.next()));
        String checksum = Objects.toString(values.next(), "");
        List<Map<ColumnPair.Figure, @Nullable String>> figures = new ArrayList<>();
        for (ColumnPair column : columns) {
            Map<ColumnPair.Figure, @Nullable String> own = new EnumMap<>(ColumnPair.Figure.class);
            column.figures(database.dialect()).keySet().forEach(figure -> own.put(figure, values.next()));
            figures.add(own);
        }
        return new Profile(rows, checksum, figures);
    }

    private List<String> values(List<ColumnPair> columns) {
        return columns.stream().map(column -> column.value(database.dialect())).toList();
    }

    private String bucket(List<ColumnPair> key, int digits) {
        return "SUBSTR(" + digest(key) + ", 1, " + digits + ")";
    }

    private String digest(List<ColumnPair> key) {
        return "MD5(" + CommonSql.joined(values(key)) + ")";
    }

    private String within(List<ColumnPair> key, List<String> buckets) {
        int digits = buckets.get(0).length();
        return digits == 0 ? "" : " WHERE " + bucket(key, digits) + " IN ('" + String.join("', '", buckets) + "')";
    }

    private List<List<@Nullable String>> select(List<String> items, String clauses) throws Refusal {
        return database.rowsWithNulls("SELECT " + String.join(", ", items) + " FROM " + table + clauses);
    }
}
