package io.dtmigrate.targets.databricks;

import io.dtmigrate.ast.Expr.Literal;
import io.dtmigrate.ast.Form;
import io.dtmigrate.settings.Durations;
import io.dtmigrate.targets.Ddl;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.targets.Forms;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The schedule clause of a materialized view. */
final class DatabricksSchedule {
    private static final int MOST_WATCHED_TABLES = 10;
    private static final int MOST_HOURS = 72;
    private static final int MOST_DAYS = 31;
    private static final int MOST_WEEKS = 8;

    private static final Pattern EVERY =
            Pattern.compile("\\b(?:SCHEDULE (?:REFRESH )?EVERY|AT MOST EVERY INTERVAL) '?(\\d{1,4})'? ([A-Z]+)");
    private static final Pattern MINUTE_STEPS =
            Pattern.compile("\\bSCHEDULE (?:REFRESH )?CRON '\\d+ [0*]/(\\d{1,2}) \\* [*?] \\* [*?]");

    private DatabricksSchedule() {}

    /** The interval in a hand-written definition, as {@link Ddl#timerOf} describes it. */
    static @Nullable Duration read(String words) {
        Matcher every = EVERY.matcher(words);
        Matcher steps = MINUTE_STEPS.matcher(words);
        if (every.find()) {
            return every.group(2).startsWith("WEEK")
                    ? Duration.ofDays(7L * Integer.parseInt(every.group(1)))
                    : Durations.parse(every.group(1) + " " + every.group(2)).orElse(null);
        }
        if (steps.find()) {
            return Duration.ofMinutes(Integer.parseInt(steps.group(1)));
        }
        return words.contains("MATERIALIZED VIEW") && !words.matches("(?s).*\\b(SCHEDULE|TRIGGER ON)\\b.*")
                ? Duration.ZERO
                : null;
    }

    static @Nullable Form of(Definition definition) {
        Duration interval = definition.refresh().interval();
        if (interval == null) {
            return null;
        }
        if (isTriggered(definition)) {
            return Form.of(
                    "TRIGGER ON UPDATE AT MOST EVERY INTERVAL $1",
                    Amount.exactly(interval).form());
        }
        return interval.toHours() == 0
                ? Form.of("SCHEDULE CRON $1", Literal.of(cron(interval)))
                : Form.of("SCHEDULE EVERY $1", every(interval).form());
    }

    /** The same as the {@code schedule} setting of dbt-databricks. It is empty for a table with no timer. */
    static Map<String, Object> forDbt(Definition definition) {
        Duration interval = definition.refresh().interval();
        if (interval == null) {
            return Map.of();
        }
        if (isTriggered(definition)) {
            return new TreeMap<>(Map.of(
                    "on_update", true, "at_most_every", Amount.exactly(interval).text()));
        }
        return interval.toHours() == 0
                ? Map.of("cron", cron(interval))
                : Map.of("every", every(interval).text());
    }

    /** A trigger promises no lag, so it is only for a table that has none and follows its inputs. */
    private static boolean isTriggered(Definition definition) {
        int followed = definition.refresh().followedTables();
        // A trigger waits for a table to change, so it would never fire for rows that only the clock changes.
        return followed > 0
                && followed <= MOST_WATCHED_TABLES
                && !definition.origin().readsClock();
    }

    /** The step starts again with each hour, which can shorten a gap and never lengthens one. */
    private static String cron(Duration interval) {
        return "0 0/" + interval.toMinutes() + " * * * ?";
    }

    private static Amount every(Duration interval) {
        if (interval.toHours() <= MOST_HOURS && interval.toHoursPart() != 0) {
            return new Amount(interval.toHours(), "HOUR");
        }
        long weeks = Math.min(interval.toDays() / 7, MOST_WEEKS);
        long days = Math.min(interval.toDays(), MOST_DAYS);
        return weeks * 7 >= days ? new Amount(weeks, "WEEK") : new Amount(days, "DAY");
    }

    private record Amount(long count, String unit) {
        static Amount exactly(Duration interval) {
            return new Amount(Forms.count(interval), Forms.unit(interval));
        }

        Form form() {
            return Form.of("$1 $2", count, units());
        }

        String text() {
            return count + " " + units();
        }

        private String units() {
            return count == 1 ? unit : unit + "S";
        }
    }

    /** A schedule counts minutes below an hour, and then up to 72 hours, 31 days or 8 weeks. */
    static long longestWithin(long seconds) {
        Duration wanted = Duration.ofSeconds(seconds);
        long days = Math.max(Math.min(wanted.toDays(), MOST_DAYS), 7 * Math.min(wanted.toDays() / 7, MOST_WEEKS));
        long hours = Math.max(Math.min(wanted.toHours(), MOST_HOURS), 24 * days);
        return hours == 0 ? seconds : Duration.ofHours(hours).toSeconds();
    }
}
