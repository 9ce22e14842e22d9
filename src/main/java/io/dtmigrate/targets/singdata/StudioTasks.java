package io.dtmigrate.targets.singdata;

import io.dtmigrate.ast.Src;
import io.dtmigrate.diag.NeighbourCode;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.schedule.Cron;
import io.dtmigrate.schedule.RefreshJob;
import io.dtmigrate.schedule.TaskSchedule;
import io.dtmigrate.settings.Durations;
import io.dtmigrate.targets.DeployPlan;
import io.dtmigrate.targets.OutputKind;
import io.dtmigrate.targets.PlannedObject;
import io.dtmigrate.targets.ScheduledTask;
import io.dtmigrate.targets.Target;
import io.dtmigrate.targets.outputs.Crontab;
import io.dtmigrate.targets.outputs.TaskScripts;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A script that registers the jobs in {@code schedule/} as tasks of Singdata Studio. It is safe to run twice. */
final class StudioTasks implements OutputKind {
    private static final String USE_CRONTAB = "Run its graph from the crontab.";
    private static final String HEADER = """
                #!/bin/sh
                # Registers the jobs as Singdata Studio tasks, or updates them. Run each job from Studio or the crontab, never both.
                # Arguments go to cz-cli: sh studio-tasks.sh -p PROFILE
                # FOLDER is the Studio folder. Set PREFIX to keep apart the tasks of projects that share a workspace.
                set -eu
                cd "$(dirname "$0")"
                prefix=${PREFIX:-refresh}
                folder=${FOLDER:-dtmigrate}
                [ -n "${FOLDER:-}" ] || cz-cli "$@" task create-folder "$folder"

                # Creates $task unless it exists, and prints its id.
                create() {
                  answer=$(cz-cli "$@" task create "$task" --type SQL --folder "$folder" --format json) || true
                  id=$(printf '%s\\n' "$answer" | sed -n -e 's/.*"data":{"id":"*\\([0-9][0-9]*\\).*/\\1/p' \\
                    -e 's/.*DUPLICATE_TASK.*task_id=\\([0-9][0-9]*\\).*/\\1/p')
                  [ -n "$id" ] || { printf '%s\\n' "$answer" >&2; return 1; }
                  echo "$id"
                }
                """;

    /** The client's default is one retry, which would repeat the statements that had succeeded. */
    private static final String TASK = """

                    task="${prefix}_%1$s"
                    id_%1$s=$(create "$@")
                    cz-cli "$@" task save-content "$id_%1$s" --file %1$s.sql
                    cz-cli "$@" task save-cron "$id_%1$s" --cron '%2$s' --vc '%3$s'
                    cz-cli "$@" task save-config "$id_%1$s" --self-depends 1 --retry-count 0 --deps %4$s
                    cz-cli "$@" task deploy "$id_%1$s" --yes
                    """;

    @Override
    public Map<String, String> write(DeployPlan plan, Target target) {
        StringBuilder script = new StringBuilder();
        for (RefreshJob job : plan.jobs()) {
            String cluster = job.tables().stream()
                    .map(plan.dynamicTables()::get)
                    .map(PlannedObject::definition)
                    .filter(Objects::nonNull)
                    .map(definition -> definition.refresh().cluster())
                    .findFirst()
                    .orElse("default");
            script.append(task(Crontab.name(job), Cron.quartz(job.period()), cluster, List.of()));
        }
        TaskScripts.graphs(plan).values().forEach(graph -> script.append(graph(graph)));
        return script.isEmpty() ? Map.of() : Map.of(Crontab.FOLDER + "studio-tasks.sh", HEADER + script);
    }

    /** In Studio each task of a graph has the schedule, and waits for the same run of its predecessors. */
    private static String graph(List<ScheduledTask> tasks) {
        ScheduledTask root = tasks.get(0);
        TaskSchedule schedule = Objects.requireNonNull(root.schedule());
        String cron = schedule.quartz();
        if (cron == null || tasks.stream().anyMatch(task -> task.newFiles() != null)) {
            return "\necho 'Studio cannot run " + root.name() + ".sh. Run it from the crontab.' >&2\n";
        }
        StringBuilder script = new StringBuilder();

        tasks.forEach(task -> script.append(task(task.name(), cron, task.cluster(), task.awaited(tasks))));
        if (schedule.followsZone()) {
            script.append("echo 'Check in Studio that " + root.name() + " runs " + schedule.words() + ".' >&2\n");
        }
        return script.toString();
    }

    private static String task(String name, String cron, String cluster, List<String> after) {
        String dependencies = after.stream()
                .map(before -> "{\\\"taskId\\\":$id_%1$s,\\\"taskName\\\":\\\"${prefix}_%1$s\\\"}".formatted(before))
                .collect(Collectors.joining(",", "replace \\\n  --dep-tasks \"[", "]\""));
        return TASK.formatted(name, cron, cluster.replace("'", "'\\''"), after.isEmpty() ? "clear" : dependencies);
    }

    /** Reports where Studio would not run a job as the crontab does. Only a root has a schedule. */
    static void review(@Nullable TaskSchedule schedule, boolean finalizer, boolean listsFiles, Reporter reporter) {
        Duration period = schedule == null ? null : schedule.period();
        String difference = null;
        if (listsFiles) {
            difference = "a script runs this load once for each new file, so studio-tasks.sh leaves its graph out";
        } else if (finalizer) {
            difference = "in Studio this finalizer runs only if the other tasks succeed";
        } else if (schedule != null && schedule.quartz() == null) {
            difference = "cz-cli takes no schedule with these times, so studio-tasks.sh leaves this graph out";
        } else if (period != null && !TaskSchedule.shortened(period).equals(period)) {
            difference = "Studio has no such period, so there this runs every "
                    + Durations.describe(TaskSchedule.shortened(period));
        } else if (schedule != null && schedule.followsZone()) {
            difference =
                    "cz-cli cannot set a zone, so Studio takes these times in its own, and not in " + schedule.zone();
        }
        if (difference != null) {
            reporter.report(NeighbourCode.JOB_DIFFERS, Src.NONE, difference, USE_CRONTAB);
        }
    }
}
