package io.dtmigrate.schedule;

import io.dtmigrate.diag.Finding;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * When every table of a pipeline refreshes. Indexes are those of the list that {@link Scheduler} was given.
 *
 * @param projectFindings the findings that change no table's status
 * @param followingInputs the tables that have no lag, and take their interval from their inputs
 * @param jobs under {@code external}, one job for each period, shortest first; otherwise none
 */
public record Schedule(
        List<Timing> timings,
        List<List<Finding>> tableFindings,
        List<Finding> projectFindings,
        IntPredicate followingInputs,
        List<RefreshJob> jobs) {
    public Timing timing(int index) {
        return timings.get(index);
    }

    public boolean followsInputs(int index) {
        return followingInputs.test(index);
    }

    public List<Finding> findings(int index) {
        return tableFindings.get(index);
    }

    /** The jobs, or where timers do the refreshing, jobs for the tables that a timer cannot keep right. */
    public List<RefreshJob> jobsWith(IntPredicate needsJob) {
        if (!jobs.isEmpty()) {
            return jobs;
        }
        long[] periods = new long[timings.size()];
        Arrays.setAll(periods, table -> {
            Duration interval = timing(table).interval();
            return interval != null && needsJob.test(table) ? Cron.periodWithin(interval.toSeconds()) : Seconds.NONE;
        });
        return Scheduler.jobs(periods);
    }
}
