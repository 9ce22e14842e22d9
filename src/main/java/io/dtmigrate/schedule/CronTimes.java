package io.dtmigrate.schedule;

import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The times that one of Snowflake's cron expressions names. If it restricts both days and weekdays, either will do.
 *
 * @param weekdays from 0, which is Sunday
 * @param lastDays 1 for {@code L}, the month's last day; 7 for {@code 5L}, its last Friday; and else 0
 */
public record CronTimes(
        List<Integer> minutes,
        List<Integer> hours,
        List<Integer> days,
        List<Integer> months,
        List<Integer> weekdays,
        int lastDays) {
    private static final List<String> MONTHS =
            List.of("", "JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC");
    private static final List<String> WEEKDAYS = List.of("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT");
    private static final Pattern RANGE = Pattern.compile("(?:[*?]|(\\w{1,3})(?:-(\\w{1,3}))?)(?:/([1-9]\\d?))?");
    private static final Set<Integer> STUDIO_MINUTE_STEPS = Set.of(1, 2, 3, 5, 10, 15, 20, 30);
    private static final int STUDIO_LONGEST_HOUR_STEP = 12;

    /** Null if these are not five fields that it can read. */
    static @Nullable CronTimes parse(String cron) {
        String[] fields = cron.toUpperCase(Locale.ROOT).split(" ", -1);
        if (fields.length != 5) {
            return null;
        }
        boolean lastDay = fields[2].equals("L") && fields[4].matches("[*?]");
        boolean lastWeek = fields[4].matches("(\\d|[A-Z]{3})L") && fields[2].matches("[*?]");
        List<Integer> days = values(lastDay ? "*" : fields[2], 1, 31, List.of());
        List<Integer> weekdays = values(lastWeek ? fields[4].replaceFirst("L$", "") : fields[4], 0, 6, WEEKDAYS);
        // Unlike a star, 1-31 or SUN-SAT names days, and each of them will do whatever the other field says.
        boolean daily = !days.isEmpty()
                && !weekdays.isEmpty()
                && ((days.size() == 31 && !lastDay && !fields[2].matches("[*?].*"))
                        || (weekdays.size() == 7 && !fields[4].matches("[*?].*")));
        CronTimes times = new CronTimes(
                values(fields[0], 0, 59, List.of()),
                values(fields[1], 0, 23, List.of()),
                daily ? values("*", 1, 31, List.of()) : days,
                values(fields[3], 1, 12, MONTHS),
                daily ? values("*", 0, 6, WEEKDAYS) : weekdays,
                lastDay ? 1 : lastWeek ? 7 : 0);
        return List.of(times.minutes, times.hours, times.days, times.months, times.weekdays)
                        .contains(List.of())
                ? null
                : times;
    }

    /** Empty if the field cannot be read. */
    private static List<Integer> values(String field, int least, int most, List<String> names) {
        NavigableSet<Integer> values = new TreeSet<>();
        for (String part : field.split(",", -1)) {
            Matcher range = RANGE.matcher(part);
            if (!range.matches()) {
                return List.of();
            }
            int first = range.group(1) == null ? least : number(range.group(1), names);
            boolean isOpen = range.group(1) == null || range.group(3) != null;
            int last = range.group(2) != null ? number(range.group(2), names) : isOpen ? most : first;
            if (first < least || last > most || first > last) {
                return List.of();
            }
            int step = range.group(3) == null ? 1 : Integer.parseInt(range.group(3));
            IntStream.iterate(first, value -> value <= last, value -> value + step)
                    .forEach(values::add);
        }
        return List.copyOf(values);
    }

    private static int number(String text, List<String> names) {
        return text.matches("\\d+") ? Integer.parseInt(text) : names.indexOf(text);
    }

    /** Whether it names the same minutes in every hour of the year. */
    boolean isHourly() {
        return hours.size() == 24 && days.size() == 31 && months.size() == 12 && weekdays.size() == 7 && lastDays == 0;
    }

    /** A regular expression for what {@code date '+%M %H %m %d %w'} prints at these times, whatever the last days. */
    public String datePattern() {
        String day = choice(days, 31, "%02d");
        String weekday = choice(weekdays, 7, "%d");
        return String.join(
                " ",
                choice(minutes, 60, "%02d"),
                choice(hours, 24, "%02d"),
                choice(months, 12, "%02d"),
                days.size() < 31 && weekdays.size() < 7 ? "(" + day + " .|.. " + weekday + ")" : day + " " + weekday);
    }

    private static String choice(List<Integer> values, int all, String format) {
        List<String> texts = values.stream()
                .map(value -> String.format(Locale.ROOT, format, value))
                .toList();
        return values.size() == all
                ? ".".repeat(texts.get(0).length())
                : values.size() == 1 ? texts.get(0) : "(" + String.join("|", texts) + ")";
    }

    /** Quartz's seven fields, in a form that cz-cli keeps as it is; null if it has none. */
    @Nullable
    String quartz() {
        int minuteStep = step(minutes);
        int hourStep = step(hours);
        boolean fillsHours = STUDIO_MINUTE_STEPS.contains(minuteStep) && minutes.size() == 60 / minuteStep;
        boolean fitsTime = minutes.size() == 1
                ? hourStep >= 0 && hourStep <= STUDIO_LONGEST_HOUR_STEP
                : fillsHours && (hourStep == 0 || hourStep == 1);
        if (!fitsTime || lastDays > 0 || months.size() < 12 || (days.size() < 31 && weekdays.size() < 7)) {
            return null;
        }
        String start = minutes.get(0) == 0 ? "*" : minutes.get(0).toString();
        String minute = minuteStep == 0 ? minutes.get(0).toString() : minuteStep == 1 ? "*" : start + "/" + minuteStep;
        String span = hours.get(0) + "-" + hours.get(hours.size() - 1) + (hourStep > 1 ? "/" + hourStep : "");
        String hour = hourStep == 0 ? hours.get(0).toString() : hours.size() == 24 ? "*" : span;
        String day =
                days.size() == 31 ? "*" : days.stream().map(String::valueOf).collect(Collectors.joining(","));
        String date = weekdays.size() == 7
                ? day + " * ?"
                : "? * " + weekdays.stream().map(WEEKDAYS::get).collect(Collectors.joining(","));
        return "0 " + minute + " " + hour + " " + date + " *";
    }

    /** The even distance between values: 0 for a lone value, and -1 if the distances differ. */
    private static int step(List<Integer> values) {
        int step = values.size() == 1 ? 0 : values.get(1) - values.get(0);
        return IntStream.range(1, values.size()).allMatch(at -> values.get(at) - values.get(at - 1) == step)
                ? step
                : -1;
    }
}
