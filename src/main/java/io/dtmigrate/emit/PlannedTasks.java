package io.dtmigrate.emit;

import io.dtmigrate.link.Named;
import io.dtmigrate.link.TaskState;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.targets.ScheduledTask;
import io.dtmigrate.translate.TaskJob;
import io.dtmigrate.translate.TranslatedObject;
import io.dtmigrate.translate.TranslatedProject;
import io.dtmigrate.translate.objects.Tasks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Lists the translated tasks for the plan: predecessors first, and finalizers last. */
final class PlannedTasks {
    private PlannedTasks() {}

    static List<ScheduledTask> of(TranslatedProject project) {
        Map<Named, TaskState> all = project.context().linked().tasks();
        Settings settings = project.context().settings();
        List<ScheduledTask> tasks = new ArrayList<>();
        Set<String> live = new HashSet<>();
        for (TaskState task : all.values()) {
            TranslatedObject object = project.object(task.version());
            TaskJob job = object.job();
            if (job == null || object.created().isFailure()) {
                continue;
            }
            List<String> after = task.after().stream()
                    .map(before ->
                            Objects.requireNonNull(all.get(before.creation())).jobName())
                    .toList();
            if (task.runs() && object.isDeployable() && live.containsAll(after)) {
                live.add(task.jobName());
            }
            boolean finalizer = task.options().containsKey("FINALIZE");
            tasks.add(new ScheduledTask(
                    task.version().title(),
                    task.jobName(),
                    task.version().creation().location(),
                    job.statements(),
                    job.newFiles(),
                    Tasks.schedule(task, all),
                    all.getOrDefault(task.root(), task).jobName(),
                    finalizer ? List.of() : after,
                    finalizer,
                    live.contains(task.jobName()),
                    !task.runs() || live.contains(task.jobName())
                            ? List.of()
                            : object.isDeployable() ? List.of("the tasks before it") : object.blockedBy(),
                    settings.vclusters()
                            .getOrDefault(task.text("WAREHOUSE").toUpperCase(Locale.ROOT), settings.vcluster()),
                    SqlFile.warnings(project.creation(task.version()), false)));
        }
        tasks.sort(Comparator.comparing(ScheduledTask::finalizer));
        return tasks;
    }
}
