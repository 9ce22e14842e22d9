package io.dtmigrate.settings;

import io.dtmigrate.source.Texts;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes lags such as {@code 5 minutes}. */
public final class Durations {
    private static final Pattern LAG = Pattern.compile("\\s*(\\d{1,9})\\s*([a-z]+)\\s*");

    private Durations() {}

    public static Optional<Duration> parse(String text) {
        Matcher lag = LAG.matcher(text.replace('\u00a0', ' ').toLowerCase(Locale.ROOT));
        if (!lag.matches()) {
            return Optional.empty();
        }
        long count = Long.parseLong(lag.group(1));
        return switch (lag.group(2)) {
            case "s", "sec", "secs", "second", "seconds" -> Optional.of(Duration.ofSeconds(count));
            case "m", "min", "mins", "minute", "minutes" -> Optional.of(Duration.ofMinutes(count));
            case "h", "hr", "hrs", "hour", "hours" -> Optional.of(Duration.ofHours(count));
            case "d", "day", "days" -> Optional.of(Duration.ofDays(count));
            default -> Optional.empty();
        };
    }

    /** The duration in the largest unit that divides it: {@code 1 hour}, {@code 90 minutes}. */
    public static String describe(Duration duration) {
        long seconds = duration.toSeconds();
        if (seconds % 60 != 0 || seconds == 0) {
            return Texts.count(seconds, "second");
        }
        if (seconds % 3600 != 0) {
            return Texts.count(seconds / 60, "minute");
        }
        return seconds % 86_400 != 0 ? Texts.count(seconds / 3600, "hour") : Texts.count(seconds / 86_400, "day");
    }
}
