package io.dtmigrate.jdbc.compare;

import io.dtmigrate.targets.LiveDialect;
import io.dtmigrate.targets.LiveDialect.Conversion;
import io.dtmigrate.targets.TypeFamily;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Collectors;

/** Expressions that each engine spells in its own way, and that give the same result on all. */
final class CommonSql {
    private static final int LONGEST_JSON = 10_000;

    private CommonSql() {}

    /** A value as text; NULL for NULL. An exact number is its digits at this scale, without the point. */
    static String text(LiveDialect dialect, TypeFamily family, String value, int scale) {
        return switch (family) {
            case TEXT -> value;
            case BOOLEAN -> "CASE WHEN %s THEN 'true' WHEN NOT %s THEN 'false' END".formatted(value, value);
            case EXACT -> convert(dialect, Conversion.TEXT, scale == 0 ? value : unscaled(dialect, value, scale));
            case DATE -> convert(dialect, Conversion.DATE_TEXT, value);
            case TIME -> convert(dialect, Conversion.TIME_TEXT, value);
            case WALL_CLOCK -> convert(dialect, Conversion.WALL_CLOCK_TEXT, value);
            case INSTANT -> convert(dialect, Conversion.TEXT, convert(dialect, Conversion.EPOCH_MICROSECONDS, value));
            case BINARY -> convert(dialect, Conversion.HEX_TEXT, value);
            case FLOAT, JSON, OTHER -> throw new IllegalArgumentException(family + " has no common text");
        };
    }

    /** The instant that its {@link #text} stands for. */
    static Instant instant(String microseconds) {
        return Instant.EPOCH.plus(Long.parseLong(microseconds), ChronoUnit.MICROS);
    }

    /** The start of a value's JSON text, whose spelling differs by engine. */
    static String json(LiveDialect dialect, String value) {
        String text = convert(dialect, Conversion.JSON_TEXT, value);
        return "CASE WHEN %s IS NOT NULL THEN SUBSTR(%s, 1, %s) END".formatted(value, text, LONGEST_JSON);
    }

    /** Concatenates texts. Each is hashed first, so that no value can be mistaken for a separator or for NULL. */
    static String joined(List<String> texts) {
        return texts.stream()
                .map(text -> "COALESCE(MD5(" + text + "), '-'), ")
                .collect(Collectors.joining("", "CONCAT(", "'.')"));
    }

    /** The sum of 60 bits of each text's digest, which no order of rows changes. */
    static String checksum(LiveDialect dialect, String text) {
        return "SUM(" + convert(dialect, Conversion.HEX_NUMBER, "SUBSTR(MD5(" + text + "), 1, 15)") + ")";
    }

    /** 1.25 at scale 2 is 125. Engines print whole numbers alike, but a fraction as 0.5, .5 or 5E-1. */
    private static String unscaled(LiveDialect dialect, String value, int scale) {
        String decimal = "CAST(" + value + " AS DECIMAL(38, " + scale + "))";
        String digits =
                "CAST(REPLACE(%s, '.', '') AS DECIMAL(38, 0))".formatted(convert(dialect, Conversion.TEXT, decimal));
        if (!dialect.printsExponents()) {
            return digits;
        }
        // Small numbers are multiplied, since they may print as 5E-7. Large ones would overflow a product's 32 whole
        // digits.
        return "CASE WHEN ABS(%s) < %s THEN CAST(%s * %s AS DECIMAL(38, 0)) ELSE %s END"
                .formatted(value, powerOfTen(Math.max(0, 32 - scale)), decimal, powerOfTen(scale), digits);
    }

    private static String powerOfTen(int exponent) {
        return "CAST('1" + "0".repeat(exponent) + "' AS DECIMAL(38, 0))";
    }

    private static String convert(LiveDialect dialect, Conversion conversion, String value) {
        return dialect.template(conversion).replace("$x", value);
    }
}
