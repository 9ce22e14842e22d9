package io.dtmigrate.settings;

import io.dtmigrate.source.Location;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How lags become timers.
 *
 * @param unreadLag the lag of DOWNSTREAM tables that nothing schedules
 * @param unreadFollowsUpstream whether those tables take the interval of their slowest input instead
 * @param pinnedIntervals by table name of one to three parts, as SQL spells it
 * @param refreshDurations how long a refresh is expected to take, by table name likewise
 * @param places where {@code dtmigrate.yml} has each of those names
 */
public record ScheduleSettings(
        Mode mode,
        @Nullable Duration unreadLag,
        boolean unreadFollowsUpstream,
        Map<String, Duration> pinnedIntervals,
        Map<String, Duration> refreshDurations,
        Map<String, Location> places) {
    /** The values of {@code --schedule}. */
    public enum Mode {
        MIRROR,
        PRESERVE_LAG,
        EXTERNAL;

        /** As the user spells it. */
        public String key() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public ScheduleSettings with(Mode other) {
        return new ScheduleSettings(other, unreadLag, unreadFollowsUpstream, pinnedIntervals, refreshDurations, places);
    }
}
