package io.dtmigrate.targets.outputs;

import io.dtmigrate.schedule.Cron;
import io.dtmigrate.schedule.RefreshJob;
import io.dtmigrate.settings.Durations;
import io.dtmigrate.targets.DeployPlan;
import io.dtmigrate.targets.OutputKind;
import io.dtmigrate.targets.Target;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A refresh script for each period in {@code schedule/}, and the crontab that runs them.
 *
 * @param command a shell command that runs a script on the target, and takes its path as the last argument
 */
public record Crontab(String command) implements OutputKind {
    public static final String FOLDER = "schedule/";
    public static final String FILE = FOLDER + "crontab";

    private static final String HEADER = """
                # Copy this folder to the machine that runs the refreshes, and set SCRIPTS to its path there.
                # flock skips a run while the previous run of the same script still holds its lock.
                SCRIPTS=/opt/dtmigrate/schedule
                PATH=/usr/local/bin:/usr/bin:/bin

                """;

    @Override
    public Map<String, String> write(DeployPlan plan, Target target) {
        Map<String, String> files = new LinkedHashMap<>();
        for (RefreshJob job : plan.jobs()) {
            files.put(FOLDER + name(job) + ".sql", script(job, plan));
        }
        files.putAll(new TaskScripts("", command).files(plan));
        String lines = plan.jobs().stream().map(job -> line(job, ".sql")).collect(Collectors.joining())
                + TaskCronLines.of(plan);
        if (!lines.isEmpty()) {
            files.put(FILE, HEADER + lines);
        }
        return files;
    }

    /** A job's file name with no extension, such as {@code every_5_minutes}. */
    public static String name(RefreshJob job) {
        return "every_" + Durations.describe(job.period()).replace(' ', '_');
    }

    /** The line of a crontab that gives a job's script to the command. */
    public String line(RefreshJob job, String extension) {
        String path = "\"$SCRIPTS/" + name(job);
        // In a crontab, a bare percent sign ends the command.
        return Cron.unix(job.period()) + " flock -n " + path + ".lock\" " + command.replace("%", "\\%") + " " + path
                + extension + "\"\n";
    }

    private static String script(RefreshJob job, DeployPlan plan) {
        return RefreshScript.of(
                "Run every " + Durations.describe(job.period()) + ", in this order, and never two runs at once.",
                job.tables().stream().map(plan.dynamicTables()::get).toList());
    }
}
