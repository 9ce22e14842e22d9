package io.dtmigrate.input.modules;

import io.dtmigrate.input.values.TemplateFault;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Python's {@code strftime} and {@code strptime}, in English. */
final class DateFormats {
    private static final Pattern DIRECTIVE = Pattern.compile("%(-?)(.?)");

    private static final Map<String, String> PATTERNS = Map.ofEntries(
            Map.entry("Y", "uuuu"),
            Map.entry("y", "uu"),
            Map.entry("m", "MM"),
            Map.entry("d", "dd"),
            Map.entry("j", "DDD"),
            Map.entry("H", "HH"),
            Map.entry("I", "hh"),
            Map.entry("M", "mm"),
            Map.entry("S", "ss"),
            Map.entry("f", "SSSSSS"),
            Map.entry("p", "a"),
            Map.entry("b", "MMM"),
            Map.entry("B", "MMMM"),
            Map.entry("a", "EEE"),
            Map.entry("A", "EEEE"),
            Map.entry("F", "uuuu-MM-dd"),
            Map.entry("T", "HH:mm:ss"),
            Map.entry("%", "%"));

    /** The numbers that {@code strptime} reads, in one digit or two. */
    private static final Map<String, ChronoField> NUMBERS = Map.of(
            "m", ChronoField.MONTH_OF_YEAR,
            "d", ChronoField.DAY_OF_MONTH,
            "H", ChronoField.HOUR_OF_DAY,
            "M", ChronoField.MINUTE_OF_HOUR,
            "S", ChronoField.SECOND_OF_MINUTE);

    private DateFormats() {}

    static String write(PythonDate date, String format) {
        return DIRECTIVE.matcher(format).replaceAll(directive -> {
            String text = field(date, directive.group(2));
            return Matcher.quoteReplacement(directive.group(1).isEmpty() ? text : text.replaceFirst("^0+(?=\\d)", ""));
        });
    }

    private static String field(PythonDate date, String letter) {
        LocalDateTime local = date.local();
        PythonZone zone = date.zone();
        return switch (letter) {
            case "z" -> date.offsetText().replace(":", "");
            case "Z" -> zone == null ? "" : zone.abbreviation(date.instant());
            case "u" -> String.valueOf(local.getDayOfWeek().getValue());
            case "w" -> String.valueOf(local.getDayOfWeek().getValue() % 7);
            case "G" -> String.valueOf(local.get(IsoFields.WEEK_BASED_YEAR));
            case "V" -> String.format(Locale.ROOT, "%02d", local.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
            default -> DateTimeFormatter.ofPattern(pattern(letter), Locale.US).format(local);
        };
    }

    static PythonDate read(String text, String format) {
        DateTimeFormatterBuilder parser = new DateTimeFormatterBuilder().parseCaseInsensitive();
        Matcher directive = DIRECTIVE.matcher(format);
        int done = 0;
        for (; directive.find(); done = directive.end()) {
            parser.appendLiteral(format.substring(done, directive.start()));
            String letter = directive.group(2);
            ChronoField number = NUMBERS.get(letter);
            if (number != null) {
                // In 20260131, only the width tells the numbers apart.
                boolean packed = (done > 0 && done == directive.start()) || format.startsWith("%", directive.end());
                parser.appendValue(number, packed ? 2 : 1, 2, SignStyle.NOT_NEGATIVE);
            } else if (letter.equals("y")) {
                parser.appendValueReduced(ChronoField.YEAR, 2, 2, 1969);
            } else if (letter.equals("f")) {
                parser.appendFraction(ChronoField.NANO_OF_SECOND, 1, 6, false);
            } else if (letter.matches("[YbB%]")) {
                parser.appendPattern(pattern(letter));
            } else {
                throw Modules.unsupported(directive.group() + " in strptime");
            }
        }
        parser.appendLiteral(format.substring(done)).parseDefaulting(ChronoField.YEAR, 1900);
        NUMBERS.values()
                .forEach(field -> parser.parseDefaulting(field, field.range().getMinimum()));
        try {
            DateTimeFormatter strict = parser.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
            return PythonDate.naive(LocalDateTime.parse(text, strict), false);
        } catch (DateTimeException e) {
            throw new TemplateFault("a text is not a date of the format " + format);
        }
    }

    private static String pattern(String letter) {
        String pattern = PATTERNS.get(letter);
        if (pattern == null) {
            throw Modules.unsupported("%" + letter + " in the format of a date");
        }
        return pattern;
    }
}
