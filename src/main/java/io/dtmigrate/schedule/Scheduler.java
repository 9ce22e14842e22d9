package io.dtmigrate.schedule;

import io.dtmigrate.settings.ScheduleSettings;
import io.dtmigrate.settings.ScheduleSettings.Mode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Turns Snowflake lags into refresh intervals, in time linear in the size of the graph. */
public final class Scheduler {
    private Scheduler() {}

    /** An interval that the timers lack is shortened, so no table gets staler by it. */
    public static Schedule plan(List<PipelineTable> upstreamFirst, ScheduleSettings settings, Timers timers) {
        RefreshGraph pipeline = new RefreshGraph(upstreamFirst, settings);
        long[] intervals = Intervals.choose(pipeline, settings);
        boolean external = settings.mode() == Mode.EXTERNAL;
        if (!external) {
            Arrays.setAll(
                    intervals,
                    table -> intervals[table] == Seconds.NONE ? Seconds.NONE : timers.within(intervals[table]));
        }
        Staleness staleness = new Staleness(pipeline, intervals, external);
        ScheduleFindings findings = new ScheduleFindings(pipeline, settings, intervals, staleness);
        return new Schedule(
                IntStream.range(0, pipeline.size())
                        .mapToObj(table -> new Timing(
                                Seconds.toDuration(intervals[table]),
                                !external && intervals[table] != Seconds.NONE,
                                Seconds.toDuration(staleness.worst(table)),
                                staleness.pathPastLag(table)))
                        .toList(),
                IntStream.range(0, pipeline.size()).mapToObj(findings::about).toList(),
                findings.aboutProject(timers),
                table -> settings.unreadFollowsUpstream() && pipeline.isUnread(table),
                external ? jobs(intervals) : List.of());
    }

    static List<RefreshJob> jobs(long[] periods) {
        Map<Long, List<Integer>> byPeriod = new TreeMap<>();
        for (int table = 0; table < periods.length; table++) {
            if (periods[table] != Seconds.NONE) {
                byPeriod.computeIfAbsent(periods[table], period -> new ArrayList<>())
                        .add(table);
            }
        }
        return byPeriod.entrySet().stream()
                .map(job -> new RefreshJob(Duration.ofSeconds(job.getKey()), List.copyOf(job.getValue())))
                .toList();
    }
}
