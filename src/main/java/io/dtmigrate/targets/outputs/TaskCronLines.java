package io.dtmigrate.targets.outputs;

import io.dtmigrate.schedule.CronTimes;
import io.dtmigrate.schedule.TaskSchedule;
import io.dtmigrate.targets.DeployPlan;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** The lines of a crontab that start the {@link TaskScripts}, one for each graph of tasks. */
public final class TaskCronLines {
    private TaskCronLines() {}

    public static String of(DeployPlan plan) {
        StringBuilder lines = new StringBuilder();
        TaskScripts.graphs(plan).forEach((root, tasks) -> {
            TaskSchedule schedule = Objects.requireNonNull(tasks.get(0).schedule());
            String path = "\"$SCRIPTS/" + root;
            // In a crontab, a bare percent sign ends the command.
            lines.append("# " + root + " runs " + schedule.words() + ".\n")
                    .append(timing(schedule).replace("%", "\\%"))
                    .append(" flock -n " + path + ".lock\" sh " + path + ".sh\"\n");
        });
        return lines.toString();
    }

    /** Five fields, and a test of the clock for what they cannot say. Debian's cron has no zones, so CRON_TZ will not do. */
    private static String timing(TaskSchedule schedule) {
        Duration period = schedule.period();
        if (period != null) {
            return TaskSchedule.isEven(period)
                    ? schedule.cron()
                    : "* * * * * [ $(($(date +%s) / 60 % " + period.toMinutes() + ")) -eq 0 ] &&";
        }
        CronTimes times = schedule.times();
        if (!schedule.followsZone()) {
            return minutes(times.minutes().stream().mapToInt(minute -> minute)) + " * * * *";
        }
        // Any two zones are a whole number of quarter hours apart.
        IntStream candidates = IntStream.range(0, 60)
                .filter(minute -> times.minutes().stream().anyMatch(due -> due % 15 == minute % 15));
        String date = "TZ=" + schedule.zone() + " date";
        String last = times.lastDays() == 0
                ? ""
                : " [ \"$(" + date + " -d '12:00 " + times.lastDays() + " days' +%d)\" -le " + times.lastDays()
                        + " ] &&";
        return minutes(candidates) + " * * * * " + date + " '+%M %H %m %d %w' | grep -Eqx '" + times.datePattern()
                + "' &&" + last;
    }

    private static String minutes(IntStream minutes) {
        List<String> listed = minutes.mapToObj(String::valueOf).toList();
        return listed.size() == 60 ? "*" : String.join(",", listed);
    }
}
