package io.dtmigrate.schedule;

import io.dtmigrate.settings.Durations;
import io.dtmigrate.support.Zones;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * When a task runs: {@code '90 MINUTES'}, or {@code 'USING CRON 0 3 * * SUN Europe/Paris'}.
 *
 * @param period in whole minutes; null for a cron expression
 * @param cron five fields, as Snowflake reads them. For a period that cron cannot repeat evenly, those of a shorter one.
 * @param zone UTC for a period
 */
public record TaskSchedule(@Nullable Duration period, String cron, String zone) {
    public static final TaskSchedule EVERY_MINUTE = every(Duration.ofMinutes(1));

    private static final Instant RECENTLY = Instant.parse("2025-01-01T00:00:00Z");
    private static final Pattern CRON = Pattern.compile("(?i)USING CRON (.*) (\\S+)");

    /** Null if the text is no schedule. Seconds are rounded down, to one minute at least. */
    public static @Nullable TaskSchedule parse(String text) {
        Matcher written = CRON.matcher(text.strip().replaceAll("\\s+", " "));
        if (!written.matches()) {
            return Durations.parse(text)
                    .filter(period -> !period.isZero())
                    .map(period -> every(Duration.ofMinutes(Math.max(1, period.toMinutes()))))
                    .orElse(null);
        }
        return Zones.id(written.group(2))
                .filter(zone -> CronTimes.parse(written.group(1)) != null)
                .map(zone -> new TaskSchedule(null, written.group(1), zone))
                .orElse(null);
    }

    private static TaskSchedule every(Duration period) {
        return new TaskSchedule(period, Cron.unix(isEven(period) ? period : shortened(period)), "UTC");
    }

    /** Whether cron repeats a period evenly. */
    public static boolean isEven(Duration period) {
        return Seconds.HOUR % period.toSeconds() == 0 || shortened(period).equals(period);
    }

    /** The longest period within this one that every scheduler takes. */
    public static Duration shortened(Duration period) {
        return Duration.ofSeconds(Cron.periodWithin(period.toSeconds()));
    }

    public CronTimes times() {
        return Objects.requireNonNull(CronTimes.parse(cron));
    }

    /** Whether its times move with the zone of the scheduler's clock. */
    public boolean followsZone() {
        ZoneOffset offset = ZoneId.of(zone).getRules().getStandardOffset(RECENTLY);
        return period == null && !(times().isHourly() && offset.getTotalSeconds() % Seconds.HOUR == 0);
    }

    /** The fields for {@code cz-cli task save-cron}, with a period {@link #shortened}; null if it takes no such times. */
    public @Nullable String quartz() {
        return period == null ? times().quartz() : Cron.quartz(shortened(period));
    }

    /** {@code every 2 hours}, or {@code at 0 3 * * SUN in Europe/Paris}. */
    public String words() {
        return period == null ? "at " + cron + " in " + zone : "every " + Durations.describe(period);
    }
}
