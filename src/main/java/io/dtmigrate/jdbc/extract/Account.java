package io.dtmigrate.jdbc.extract;

import io.dtmigrate.jdbc.Database;
import io.dtmigrate.jdbc.DottedName;
import io.dtmigrate.jdbc.SnowflakeLive;
import io.dtmigrate.targets.Refusal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What a Snowflake account says of its objects. Each list is asked for once. */
final class Account {
    /** A row of a {@code SHOW}, read by name because the set of columns keeps changing. */
    record Row(Map<String, String> values) {
        /** Empty for NULL, and for a column that this account does not have. */
        String get(String column) {
            return values.getOrDefault(column, "");
        }
    }

    /** The arguments of {@code GET_DDL}. */
    record Request(String type, String name) {}

    /** The most rows that a {@code SHOW} gives. */
    private static final int PAGE = 10_000;

    private final Database snowflake;
    private final Map<String, SortedMap<String, Row>> listings = new HashMap<>();
    private final Map<DottedName, List<Row>> functions = new HashMap<>();

    Account(Database snowflake) {
        this.snowflake = snowflake;
    }

    List<DottedName> schemas(DottedName database) throws Refusal {
        return listing("SHOW SCHEMAS IN DATABASE " + database.sql()).keySet().stream()
                .filter(schema -> !schema.equals("INFORMATION_SCHEMA"))
                .map(database::child)
                .toList();
    }

    /** By name. */
    SortedMap<String, Row> dynamicTables(DottedName schema) throws Refusal {
        return listing("SHOW DYNAMIC TABLES IN SCHEMA " + schema.sql());
    }

    /** Tables of all kinds and views, by name. */
    SortedMap<String, Row> objects(DottedName schema) throws Refusal {
        return listing("SHOW OBJECTS IN SCHEMA " + schema.sql());
    }

    /** A request for each overload of a user's function; none if there is no such function in sight. */
    List<Request> overloads(DottedName function) {
        return functions.computeIfAbsent(function.parent(), this::functionsIn).stream()
                .filter(row -> row.get("name").equals(function.last()))
                .map(row -> argumentTypes(row.get("name"), row.get("arguments")))
                .sorted()
                .map(types -> new Request("FUNCTION", function.sql() + types))
                .toList();
    }

    /** The definitions in the order asked for, by one query. If any is refused, all are. */
    List<String> definitions(List<Request> requests) throws Refusal {
        String calls = requests.stream()
                .map(request -> "GET_DDL('%s', %s, TRUE)".formatted(request.type(), literal(request.name())))
                .collect(Collectors.joining(", "));
        return snowflake.rows("SELECT " + calls).get(0);
    }

    Optional<String> timezone() {
        try {
            return snowflake.query("SHOW PARAMETERS LIKE 'TIMEZONE' IN ACCOUNT", Account::row).stream()
                    .map(row -> row.get("value"))
                    .findFirst();
        } catch (Refusal e) {
            return Optional.empty();
        }
    }

    private List<Row> functionsIn(DottedName schema) {
        try {
            return snowflake.query("SHOW USER FUNCTIONS IN SCHEMA " + schema.sql(), Account::row);
        } catch (Refusal e) {
            return List.of();
        }
    }

    /** From {@code F(NUMBER, DEFAULT VARCHAR) RETURN X} or {@code F(NUMBER [, VARCHAR]) RETURN X} to the types alone. */
    private static String argumentTypes(String name, String signature) {
        String rest = signature.substring(Math.max(0, signature.indexOf('(', name.length())));
        return rest.replaceFirst("(?s)\\) RETURN .*", ")").replaceAll("DEFAULT | ?\\[|]", "");
    }

    /** Reads every page of a SHOW. Rows are kept by name, so a page may repeat the last row of the one before. */
    private SortedMap<String, Row> listing(String show) throws Refusal {
        SortedMap<String, Row> rows = listings.get(show);
        if (rows == null) {
            rows = new TreeMap<>();
            String cursor = "";
            boolean more = true;
            while (more) {
                List<Row> page = snowflake.query(show + " LIMIT " + PAGE + cursor, Account::row);
                int known = rows.size();
                for (Row row : page) {
                    rows.put(row.get("name"), row);
                    cursor = " FROM " + literal(row.get("name"));
                }
                more = page.size() == PAGE && rows.size() > known;
            }
            listings.put(show, rows);
        }
        return rows;
    }

    private static Row row(ResultSet results) throws SQLException {
        Map<String, String> values = new HashMap<>();
        for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
            String name = results.getMetaData().getColumnLabel(column).toLowerCase(Locale.ROOT);
            // This column repeats each definition, as first written.
            if (!name.equals("text")) {
                values.put(name, Objects.toString(results.getString(column), ""));
            }
        }
        return new Row(values);
    }

    private static String literal(String text) {
        return SnowflakeLive.DIALECT.literal(text);
    }
}
