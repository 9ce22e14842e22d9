package io.dtmigrate.jdbc.compare;

import io.dtmigrate.jdbc.Engine;
import java.util.List;
import java.util.stream.Collectors;

/** Expressions that each engine spells in its own way, and that give the same result on all. */
final class CommonSql {
    private static final int LONGEST_JSON = 10_000;

    private CommonSql() {}

    /** A value as text; NULL for NULL. An exact number is its digits at this scale, without the point. */
    static String text(Engine engine, Family family, String value, int scale) {
        return switch (family) {
            case TEXT -> value;
            case BOOLEAN -> "CASE WHEN %s THEN 'true' WHEN NOT %s THEN 'false' END".formatted(value, value);
            case EXACT -> string(engine, scale == 0 ? value : unscaled(engine, value, scale));
            case DATE -> formatted(engine, value, "YYYY-MM-DD", "%Y-%m-%d", "yyyy-MM-dd");
            case TIME ->
                formatted(
                        engine,
                        engine == Engine.DUCKDB ? "DATE '2000-01-01' + " + value : value,
                        "HH24:MI:SS.FF6",
                        "%H:%M:%S.%f",
                        "HH:mm:ss.SSSSSS");
            case WALL_CLOCK ->
                formatted(
                        engine,
                        value,
                        "YYYY-MM-DD HH24:MI:SS.FF6",
                        "%Y-%m-%d %H:%M:%S.%f",
                        "yyyy-MM-dd HH:mm:ss.SSSSSS");
            case INSTANT -> string(engine, microseconds(engine, value));
            case BINARY -> (engine == Engine.SNOWFLAKE ? "HEX_ENCODE(" : "HEX(") + value + ")";
            case FLOAT, JSON, OTHER -> throw new IllegalArgumentException(family + " has no common text");
        };
    }

    /** The start of a value's JSON text, whose spelling differs by engine. */
    static String json(Engine engine, String value) {
        String text =
                engine == Engine.DUCKDB ? string(engine, "CAST(" + value + " AS JSON)") : "TO_JSON(" + value + ")";
        return "CASE WHEN %s IS NOT NULL THEN SUBSTR(%s, 1, %s) END".formatted(value, text, LONGEST_JSON);
    }

    private static String microseconds(Engine engine, String instant) {
        return switch (engine) {
                    case SNOWFLAKE -> "DATE_PART(EPOCH_MICROSECOND, ";
                    case DUCKDB -> "EPOCH_US(";
                    case SINGDATA -> "TO_UNIX_TIMESTAMP_US(";
                    case SPARK -> "UNIX_MICROS(";
                }
                + instant + ")";
    }

    /** One text for several. Each is digested first, so that no value can pass for a separator or for NULL. */
    static String joined(List<String> texts) {
        return texts.stream()
                .map(text -> "COALESCE(MD5(" + text + "), '-'), ")
                .collect(Collectors.joining("", "CONCAT(", "'.')"));
    }

    /** The sum of 60 bits of each text's digest, which no order of rows changes. */
    static String checksum(Engine engine, String text) {
        String digits = "SUBSTR(MD5(" + text + "), 1, 15)";
        return switch (engine) {
            case SNOWFLAKE -> "SUM(TO_NUMBER(" + digits + ", 'XXXXXXXXXXXXXXX'))";
            case DUCKDB -> "SUM(CAST('0x' || " + digits + " AS BIGINT))";
            case SINGDATA, SPARK -> "SUM(CAST(CONV(" + digits + ", 16, 10) AS DECIMAL(38, 0)))";
        };
    }

    /** Engines print fractions differently, as 0.5, .5 or 5E-1, and whole numbers alike. */
    private static String unscaled(Engine engine, String value, int scale) {
        String decimal = "CAST(" + value + " AS DECIMAL(38, " + scale + "))";
        String digits = "CAST(REPLACE(%s, '.', '') AS DECIMAL(38, 0))".formatted(string(engine, decimal));
        if (engine == Engine.SNOWFLAKE || engine == Engine.DUCKDB) {
            return digits;
        }
        // Here a small number may print with an exponent, and a product holds only 32 whole digits.
        return "CASE WHEN ABS(%s) < %s THEN CAST(%s * %s AS DECIMAL(38, 0)) ELSE %s END"
                .formatted(value, powerOfTen(Math.max(0, 32 - scale)), decimal, powerOfTen(scale), digits);
    }

    private static String powerOfTen(int exponent) {
        return "CAST('1" + "0".repeat(exponent) + "' AS DECIMAL(38, 0))";
    }

    private static String string(Engine engine, String value) {
        return "CAST(" + value
                + (engine == Engine.SNOWFLAKE || engine == Engine.DUCKDB ? " AS VARCHAR)" : " AS STRING)");
    }

    private static String formatted(Engine engine, String value, String snowflake, String duckdb, String java) {
        return switch (engine) {
            case SNOWFLAKE -> "TO_VARCHAR(" + value + ", '" + snowflake + "')";
            case DUCKDB -> "STRFTIME(" + value + ", '" + duckdb + "')";
            case SINGDATA, SPARK -> "DATE_FORMAT(" + value + ", '" + java + "')";
        };
    }
}
