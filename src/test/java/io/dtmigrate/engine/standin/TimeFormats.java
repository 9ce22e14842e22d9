package io.dtmigrate.engine.standin;

import io.dtmigrate.engine.UnclearException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Dates and times as text. From the page datetime_patterns. A parse gives null for text that does not fit. */
final class TimeFormats {
    /** The page data-types-timestamp-ntz lists these forms, an hour with no minutes among them. */
    private static final Pattern DEFAULT = Pattern.compile("(\\d{4})-(\\d\\d?)-(\\d\\d?)"
            + "(?:[ T](\\d\\d?)(?::(\\d\\d?)(?::(\\d\\d?)(?:\\.(\\d{1,9}))?)?)?(Z|[+-]\\d\\d(?::?\\d\\d)?)?)?");

    private static final Pattern PART = Pattern.compile("(?:'[^']*')+|([A-Za-z])\\1*|.", Pattern.DOTALL);
    private static final String LETTERS = "GyDMdQahKkHmsSVzOXxZE";

    private TimeFormats() {}

    /** A LocalDateTime, or an OffsetDateTime if the text has an offset. */
    static Temporal parseDefault(String text) {
        Matcher parts = DEFAULT.matcher(text.strip());
        if (!parts.matches()) {
            if (parts.lookingAt()) {
                throw new UnclearException("how the end of '" + text + "' is read as a date or a time");
            }
            return null;
        }
        String fraction = parts.group(7) == null ? "" : parts.group(7);
        int micros = Integer.parseInt((fraction + "000000").substring(0, 6));
        try {
            LocalDateTime time = LocalDate.of(number(parts, 1), number(parts, 2), number(parts, 3))
                    .atTime(number(parts, 4), number(parts, 5), number(parts, 6), micros * 1000);
            return parts.group(8) == null
                    ? time
                    : time.atZone(ZoneId.of(parts.group(8))).toOffsetDateTime();
        } catch (DateTimeException noSuchDay) {
            return null;
        }
    }

    static Temporal parse(String text, String pattern) {
        if (parts(pattern).contains("yy")) {
            throw new UnclearException("the century of a two-digit year");
        }
        Temporal strict = parse(text, formatter(pattern, new DateTimeFormatterBuilder(), true));
        DateTimeFormatterBuilder lenient =
                new DateTimeFormatterBuilder().parseCaseInsensitive().parseLenient();
        if (strict == null && parse(text, formatter(pattern, lenient, true)) != null) {
            throw new UnclearException("whether '" + text + "' fits " + pattern + " despite its case or its widths");
        }
        return strict;
    }

    static String format(ZonedDateTime time, String pattern) {
        return formatter(pattern, new DateTimeFormatterBuilder(), false).format(time);
    }

    private static Temporal parse(String text, DateTimeFormatter formatter) {
        try {
            TemporalAccessor parsed = formatter.parse(text);
            LocalDate date = parsed.query(TemporalQueries.localDate());
            LocalTime clock = parsed.query(TemporalQueries.localTime());
            if (date == null) {
                date = LocalDate.of(
                        field(parsed, ChronoField.YEAR, 1970),
                        field(parsed, ChronoField.MONTH_OF_YEAR, 1),
                        field(parsed, ChronoField.DAY_OF_MONTH, 1));
            }
            if (clock == null) {
                clock = LocalTime.of(
                        field(parsed, ChronoField.HOUR_OF_DAY, field(parsed, ChronoField.HOUR_OF_AMPM, 0)),
                        field(parsed, ChronoField.MINUTE_OF_HOUR, 0),
                        field(parsed, ChronoField.SECOND_OF_MINUTE, 0));
            }
            LocalDateTime time = date.atTime(clock).truncatedTo(ChronoUnit.MICROS);
            ZoneId zone = parsed.query(TemporalQueries.zone());
            return zone == null ? time : time.atZone(zone).toOffsetDateTime();
        } catch (DateTimeException misfit) {
            return null;
        }
    }

    private static DateTimeFormatter formatter(String pattern, DateTimeFormatterBuilder builder, boolean parsing) {
        for (String part : parts(pattern)) {
            char first = part.charAt(0);
            if (first == 'S' && parsing) {
                builder.appendFraction(ChronoField.NANO_OF_SECOND, 1, part.length(), false);
            } else if (first == 'y') {
                builder.appendPattern(part.replace('y', 'u'));
            } else if (first == '\'' || LETTERS.indexOf(first) >= 0) {
                builder.appendPattern(part);
            } else if (part.matches("[A-Za-z]+|[\\[\\]{}#]")) {
                throw new UnclearException("the meaning of " + part + " in the pattern " + pattern);
            } else {
                builder.appendLiteral(part);
            }
        }
        return builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
    }

    private static List<String> parts(String pattern) {
        return PART.matcher(pattern).results().map(MatchResult::group).toList();
    }

    private static int field(TemporalAccessor parsed, ChronoField field, int otherwise) {
        return parsed.isSupported(field) ? parsed.get(field) : otherwise;
    }

    private static int number(Matcher parts, int group) {
        return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
    }
}
