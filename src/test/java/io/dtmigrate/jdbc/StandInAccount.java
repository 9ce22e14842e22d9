package io.dtmigrate.jdbc;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The SQL side of the stand-in for Snowflake. It answers {@code SHOW} and {@code GET_DDL} from the objects that a test
 * defines, and computes every other query from rows, on DuckDB with macros for the Snowflake functions that we call.
 */
public final class StandInAccount implements AutoCloseable {
    /** A result, with each column as Snowflake's protocol describes it. */
    record Answer(List<Map<String, Object>> columns, List<List<String>> rows) {}

    private record Entry(DottedName name, String type, String definition, Map<String, String> shown) {}

    private static final int MOST_SHOWN = 10_000;
    private static final String STRING = "'((?:[^'\\\\]|\\\\.)*)'";
    private static final Pattern GET_DDL = Pattern.compile("GET_DDL\\('(\\w+)', " + STRING + ", TRUE\\)");
    private static final String VALUE = "\"[^\"]*\"|'[^']*'|NULL|\\w+\\((?:[^()]|\\([^()]*\\))*\\)";
    private static final Pattern FORMATTED = Pattern.compile("TO_(\\w+)\\((" + VALUE + "), ('(?:YYYY|HH24)[^']*')\\)");
    private static final Pattern AT =
            Pattern.compile("((?:\"[^\"]*\"\\.?)+) AT\\(TIMESTAMP => TO_TIMESTAMP_LTZ\\((\\d+), 3\\)\\)");
    private static final Pattern REFRESH_HISTORY = Pattern.compile(
            "TABLE\\(\"SHOP\"\\.INFORMATION_SCHEMA\\.DYNAMIC_TABLE_REFRESH_HISTORY\\(NAME => ('[^']*')\\)\\)");
    private static final Pattern SHOW =
            Pattern.compile("SHOW ([A-Z ]+) IN (?:SCHEMA|DATABASE) (.+?)(?: LIMIT (\\d+)(?: FROM " + STRING + ")?)?");
    private static final List<String> SHOWN = List.of(
            "name", "kind", "target_lag", "warehouse", "scheduling_state", "retention_time", "arguments", "text");

    private final Connection engine = DuckDb.open("jdbc:duckdb:");
    private final SortedMap<String, Entry> entries = new TreeMap<>();
    private final Set<DottedName> denied = new HashSet<>();

    StandInAccount() {
        load("""
                CREATE MACRO TO_NUMBER(digits, format) AS CAST('0x' || digits AS BIGINT);
                CREATE MACRO HEX_ENCODE(bytes) AS HEX(bytes);
                CREATE MACRO TO_VARCHAR(number) AS CAST(number AS VARCHAR);
                CREATE MACRO CONVERT_TIMEZONE(zone, instant) AS TIMEZONE(zone, instant);
                CREATE TABLE refreshes (NAME VARCHAR, STATE VARCHAR, DATA_TIMESTAMP TIMESTAMPTZ);
                SET TimeZone = 'Europe/Oslo';
                ATTACH ':memory:' AS SHOP;
                """);
    }

    /** Runs DuckDB SQL, to make and change rows. */
    public synchronized void load(String sql) {
        try (Statement statement = engine.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /**
     * Makes an object known.
     *
     * @param type as {@code GET_DDL} names it
     * @param shown columns of its {@code SHOW} row, each followed by its value
     */
    public void define(String type, String name, String definition, String... shown) {
        DottedName parsed = DottedName.parse(name.replaceFirst("\\([A-Z, ]*\\)$", ""));
        Map<String, String> row = new HashMap<>(Map.of("name", parsed.last(), "text", "as first written"));
        row.put("kind", type.equals("VIEW") ? "VIEW" : "TABLE");
        for (int at = 0; at < shown.length; at += 2) {
            row.put(shown[at], shown[at + 1]);
        }
        String arguments = type.equals("FUNCTION") ? name.substring(name.indexOf('(')) : "";
        entries.put(parsed.sql() + arguments, new Entry(parsed, type, definition, row));
    }

    /** Lists the object, and refuses its definition. */
    public void deny(String name) {
        denied.add(DottedName.parse(name));
    }

    synchronized Answer answer(String sql) throws SQLException {
        if (sql.matches("SHOW PARAMETERS LIKE 'TIMEZONE' IN (ACCOUNT|SESSION)")) {
            return texts(List.of("key", "value"), List.of(List.of("TIMEZONE", "Europe/Oslo")));
        }
        Matcher show = SHOW.matcher(sql);
        if (show.matches()) {
            return show(show);
        }
        if (sql.startsWith("SELECT GET_DDL")) {
            List<String> definitions = new ArrayList<>();
            for (MatchResult call : GET_DDL.matcher(sql).results().toList()) {
                Entry entry = entries.get(unescaped(call.group(2)));
                if (entry == null
                        || denied.contains(entry.name())
                        || !entry.type().equals(call.group(1))) {
                    throw unseen(call.group(2));
                }
                definitions.add(entry.definition());
            }
            return texts(definitions.stream().map(any -> "DDL").toList(), List.of(definitions));
        }
        return computed(inDuckDb(sql));
    }

    /** Keeps every table as it is now, for time travel. Gives the instant that stands for now. */
    public synchronized Instant remember() throws SQLException {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        for (List<String> table : computed(
                        "SELECT schema_name, table_name FROM duckdb_tables() WHERE database_name = 'SHOP'")
                .rows()) {
            String name = new DottedName(List.of("SHOP", table.get(0), table.get(1))).sql();
            load("CREATE TABLE " + earlier(name, now.toEpochMilli() + "") + " AS FROM " + name);
        }
        return now;
    }

    /** Rewrites what no macro can stand for. */
    String inDuckDb(String sql) {
        String atOneTime = AT.matcher(FORMATTED.matcher(sql).replaceAll(StandInAccount::formatted))
                .replaceAll(at -> earlier(at.group(1), at.group(2)));
        return REFRESH_HISTORY
                .matcher(atOneTime)
                .replaceAll("(FROM refreshes WHERE NAME = $1)")
                .replace("DATE_PART(EPOCH_MICROSECOND, ", "EPOCH_US(")
                .replace(" AS VARIANT)", " AS JSON)")
                .replace(" AS NUMBER(", " AS DECIMAL(");
    }

    /** DuckDB wants the format as a literal. */
    private static String formatted(MatchResult call) {
        String format = call.group(3)
                .replace("YYYY", "%Y")
                .replace("MM", "%m")
                .replace("DD", "%d")
                .replace("HH24", "%H")
                .replace("MI", "%M")
                .replace("SS", "%S")
                .replace("FF6", "%f")
                .replace("TZH:TZM", "%z")
                .replace("\"", "");
        return call.group(1).equals("VARCHAR")
                ? "STRFTIME(" + (format.contains("%d") ? "" : "DATE '1970-01-01' + ") + "$2, " + format + ")"
                : "STRPTIME($2, " + format + ")";
    }

    private static String earlier(String table, String millis) {
        return '"' + table.replace("\"", "") + "@" + millis + '"';
    }

    @Override
    public void close() throws SQLException {
        engine.close();
    }

    private Answer show(Matcher show) throws SQLException {
        DottedName scope = DottedName.parse(show.group(2));
        List<Entry> inside = entries.values().stream()
                .filter(entry ->
                        entry.name().parts().subList(0, scope.parts().size()).equals(scope.parts()))
                .toList();
        if (inside.isEmpty()) {
            throw unseen(scope.toString());
        }
        Predicate<Entry> wanted = switch (show.group(1)) {
            case "DYNAMIC TABLES" -> entry -> entry.type().equals("DYNAMIC_TABLE");
            case "USER FUNCTIONS" -> entry -> entry.type().equals("FUNCTION");
            case "OBJECTS" -> entry -> !entry.type().equals("FUNCTION");
            default -> entry -> true;
        };
        String after = show.group(4) == null ? "" : unescaped(show.group(4));
        List<List<String>> rows = inside.stream()
                .filter(wanted)
                .map(entry -> show.group(1).equals("SCHEMAS")
                        ? Map.of("name", entry.name().parent().last())
                        : entry.shown())
                .distinct()
                .filter(row -> row.get("name").compareTo(after) > 0)
                .sorted((a, b) -> a.get("name").compareTo(b.get("name")))
                .limit(show.group(3) == null ? Long.MAX_VALUE : Long.parseLong(show.group(3)))
                .map(row -> SHOWN.stream().map(row::get).toList())
                .toList();
        if (rows.size() > MOST_SHOWN) {
            throw new SQLException("The result set size exceeded the max number of rows", "22000");
        }
        return texts(SHOWN, rows);
    }

    private Answer computed(String sql) throws SQLException {
        try (Statement statement = engine.createStatement();
                ResultSet results = statement.executeQuery(sql)) {
            ResultSetMetaData described = results.getMetaData();
            List<Map<String, Object>> columns = new ArrayList<>();
            for (int at = 1; at <= described.getColumnCount(); at++) {
                columns.add(column(
                        described.getColumnLabel(at), type(described.getColumnTypeName(at)), described.getScale(at)));
            }
            List<List<String>> rows = new ArrayList<>();
            while (results.next()) {
                List<String> row = new ArrayList<>();
                for (int at = 1; at <= columns.size(); at++) {
                    row.add(results.getString(at));
                }
                rows.add(row);
            }
            return new Answer(columns, rows);
        }
    }

    private static String type(String duckDb) {
        return switch (duckDb.replaceAll("\\(.*", "")) {
            case "INTEGER", "BIGINT", "HUGEINT", "DECIMAL" -> "fixed";
            case "DOUBLE" -> "real";
            case "VARCHAR" -> "text";
            case "BOOLEAN" -> "boolean";
            case "DATE" -> "date";
            case "TIME" -> "time";
            case "TIMESTAMP" -> "timestamp_ntz";
            case "TIMESTAMP WITH TIME ZONE" -> "timestamp_ltz";
            case "BLOB" -> "binary";
            case "JSON" -> "variant";
            default -> throw new IllegalArgumentException(duckDb);
        };
    }

    private static Answer texts(List<String> names, List<List<String>> rows) {
        return new Answer(names.stream().map(name -> column(name, "text", 0)).toList(), rows);
    }

    private static Map<String, Object> column(String name, String type, int scale) {
        return Map.of("name", name, "type", type, "nullable", true, "length", 1000, "precision", 38, "scale", scale);
    }

    private static String unescaped(String literal) {
        return literal.replaceAll("\\\\(.)", "$1");
    }

    private static SQLException unseen(String name) {
        return new SQLException("SQL compilation error:\n'" + name + "' does not exist or not authorized.", "02000");
    }
}
