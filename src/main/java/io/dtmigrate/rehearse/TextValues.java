package io.dtmigrate.rehearse;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.rewrite.dates.ParsedTime;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLDataException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Converts text to a column's type by Snowflake's rules, as {@code COPY INTO} does with its default formats. The result
 * is spelled so that DuckDB's cast can read it in only one way: {@code 31-Jan-2024} becomes {@code 2024-01-31}.
 */
final class TextValues {
    private static final Pattern NUMBER =
            Pattern.compile("[-+]?(\\d{1,400}(\\.\\d{0,400})?|\\.\\d{1,400})([eE][-+]?\\d{1,3})?");
    private static final Pattern NOT_FINITE = Pattern.compile("(?i)[-+]?inf(inity)?|nan");
    private static final Pattern HEX = Pattern.compile("(\\p{XDigit}{2})*+");
    private static final Pattern SMALL_NUMBER = Pattern.compile("-?[1-9]\\d{0,7}");
    private static final Pattern FOUR_DIGIT_YEAR = Pattern.compile("(^|[-/ ])\\d{4}");
    private static final Set<String> TRUE = Set.of("true", "t", "yes", "y", "on", "1");
    private static final Set<String> FALSE = Set.of("false", "f", "no", "n", "off", "0");

    private TextValues() {}

    /** Throws with the words that follow the value in a message, such as "is not a number". */
    static String convert(String text, Type type) throws SQLDataException {
        String value = text.strip();
        return switch (type.kind()) {
            case INTEGER, NUMBER -> fixedPoint(value, type);
            case FLOAT ->
                check(
                        NUMBER.matcher(value).matches()
                                || NOT_FINITE.matcher(value).matches(),
                        value,
                        "is not a number");
            case BOOLEAN -> truth(value.toLowerCase(Locale.ROOT));
            case BINARY ->
                check(HEX.matcher(value).matches(), value, "is not hexadecimal").replaceAll("..", "\\\\x$0");
            case DATE, TIME, NTZ, LTZ, TZ -> moment(value, type);
            case VARIANT, OBJECT, ARRAY, MAP, STRUCT, VECTOR -> json(value, type);
            case TEXT ->
                check(
                        type.precision() == 0 || text.codePointCount(0, text.length()) <= type.precision(),
                        text,
                        "is longer than VARCHAR(" + type.precision() + ")");
            case UNKNOWN, NULL, INTERVAL -> text;
        };
    }

    private static String fixedPoint(String value, Type type) throws SQLDataException {
        check(
                NUMBER.matcher(value).matches(),
                value,
                "is not a number. Write digits with a decimal point, and no other marks");
        BigDecimal number = new BigDecimal(value).setScale(type.scale(), RoundingMode.HALF_UP);
        return type.is(Type.Kind.INTEGER)
                ? check(
                        number.unscaledValue().bitLength() < Long.SIZE,
                        number.toPlainString(),
                        "does not fit 64 bits. Use --integers decimal")
                : check(
                        number.precision() <= type.precision(),
                        number.toPlainString(),
                        "is too large for " + type.describe());
    }

    private static String truth(String value) throws SQLDataException {
        return check(
                TRUE.contains(value) || FALSE.contains(value),
                String.valueOf(TRUE.contains(value)),
                "is not a BOOLEAN");
    }

    private static String moment(String value, Type type) throws SQLDataException {
        boolean timeOfDay = type.is(Type.Kind.TIME);
        ParsedTime parsed = ParsedTime.detect(value, timeOfDay);
        String example = timeOfDay ? "23:59:00" : type.is(Type.Kind.DATE) ? "2024-01-31" : "2024-01-31 23:59:00";
        if (parsed == null) {
            throw new SQLDataException(
                    "is not a " + type.describe() + " in a format that Snowflake detects. Write it as " + example);
        }
        // Snowflake would take these, but hardly as they are meant: 20240131 as a day in 1970, and 01-02-24 as one in
        // the year 1.
        if (!timeOfDay) {
            check(
                    !SMALL_NUMBER.matcher(value).matches(),
                    value,
                    "would be read as seconds since 1970. Write it as " + example);
            check(
                    parsed.counted() || FOUR_DIGIT_YEAR.matcher(value).find(),
                    value,
                    "has no year of four digits. Write it as " + example);
        }
        // TIMESTAMP(3) keeps milliseconds, and no type here keeps more than microseconds.
        int unit = 1000 * (int) Math.pow(10, type.droppedDigits());
        LocalDateTime clock = parsed.clock().minusNanos(parsed.clock().get(ChronoField.NANO_OF_SECOND) % unit);
        String time = DateTimeFormatter.ISO_LOCAL_TIME.format(clock);
        ZoneOffset offset = type.is(Type.Kind.NTZ) ? null : parsed.offset();
        return switch (type.kind()) {
            case DATE -> clock.toLocalDate().toString();
            case TIME -> time;
            default -> clock.toLocalDate() + " " + time + (offset == null ? "" : offset.getId());
        };
    }

    private static String json(String value, Type type) throws SQLDataException {
        String json = JsonRows.compact(value).orElseThrow(() -> new SQLDataException("is not valid JSON"));
        String opening = type.is(Type.Kind.OBJECT) ? "{" : type.is(Type.Kind.ARRAY) ? "[" : "";
        return check(json.startsWith(opening), json, "is not an " + type.describe());
    }

    private static String check(boolean fits, String result, String otherwise) throws SQLDataException {
        if (!fits) {
            throw new SQLDataException(otherwise);
        }
        return result;
    }
}
