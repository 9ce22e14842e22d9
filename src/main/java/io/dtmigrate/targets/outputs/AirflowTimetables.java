package io.dtmigrate.targets.outputs;

import io.dtmigrate.schedule.Cron;
import io.dtmigrate.schedule.CronTimes;
import io.dtmigrate.schedule.TaskSchedule;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/** Spells a schedule as one of Airflow's timetables. These start a run on time, and not after an interval of data. */
final class AirflowTimetables {
    private AirflowTimetables() {}

    static String of(Duration period) {
        return TaskSchedule.isEven(period)
                ? cron(Cron.unix(period), "UTC")
                : "DeltaTriggerTimetable(timedelta(minutes=" + period.toMinutes() + "))";
    }

    /** It lists the times that Snowflake's expression names, since Airflow reads steps and names in its own way. */
    static String of(TaskSchedule schedule) {
        Duration period = schedule.period();
        if (period != null) {
            return of(period);
        }
        CronTimes times = schedule.times();
        String fields = String.join(
                " ",
                field(times.minutes(), 60),
                field(times.hours(), 24),
                times.lastDays() == 1 ? "L" : field(times.days(), 31),
                field(times.months(), 12),
                (times.lastDays() == 7 ? "L" : "") + field(times.weekdays(), 7));
        return cron(fields, schedule.zone());
    }

    private static String cron(String fields, String zone) {
        return "CronTriggerTimetable(" + PythonText.literal(fields) + ", timezone=" + PythonText.literal(zone) + ")";
    }

    private static String field(List<Integer> values, int all) {
        return values.size() == all ? "*" : values.stream().map(String::valueOf).collect(Collectors.joining(","));
    }
}
