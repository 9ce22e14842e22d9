package io.dtmigrate.emit;

import io.dtmigrate.link.Named;
import io.dtmigrate.link.TaskHistory;
import io.dtmigrate.link.TaskState;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.targets.ScheduledTask;
import io.dtmigrate.translate.TaskJob;
import io.dtmigrate.translate.Translated;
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

/** Lists the translated tasks for the plan: predecessors first, then finalizers, then the loads that a person runs. */
final class PlannedTasks {
    private PlannedTasks() {}

    static List<ScheduledTask> of(TranslatedProject project) {
        Map<Named, TaskState> all = project.context().linked().tasks();
        Settings settings = project.context().settings();
        List<ScheduledTask> tasks = new ArrayList<>();
        Set<String> live = new HashSet<>();
        for (TaskState task : all.values()) {
            TranslatedObject object = project.object(task.version());
            TaskJob job = project.creation(task.version()).job();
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
                    job.afterwards(),
                    Tasks.schedule(task, all),
                    all.getOrDefault(task.root(), task).jobName(),
                    finalizer ? List.of() : after,
                    finalizer,
                    live.contains(task.jobName()),
                    false,
                    !task.runs() || live.contains(task.jobName())
                            ? List.of()
                            : object.isDeployable() ? List.of("the tasks before it") : object.blockedBy(),
                    settings.vclusters()
                            .getOrDefault(task.text("WAREHOUSE").toUpperCase(Locale.ROOT), settings.vcluster()),
                    SqlFile.warnings(project.creation(task.version()), false)));
        }
        tasks.sort(Comparator.comparing(ScheduledTask::finalizer));
        for (Translated statement : project.statements()) {
            TaskJob job = statement.job();
            if (job != null && statement.linked().loads()) {
                tasks.add(load(statement, job, project));
            }
        }
        return tasks;
    }

    private static ScheduledTask load(Translated copy, TaskJob job, TranslatedProject project) {
        String name = TaskHistory.loadName(copy.linked(), project.context().linked());
        return new ScheduledTask(
                "COPY INTO " + copy.linked().reads().get(0).name().text(),
                name,
                copy.named().location(),
                job.statements(),
                job.newFiles(),
                job.afterwards(),
                null,
                name,
                List.of(),
                false,
                false,
                true,
                List.of(),
                project.context().settings().vcluster(),
                SqlFile.warnings(copy, false));
    }
}
