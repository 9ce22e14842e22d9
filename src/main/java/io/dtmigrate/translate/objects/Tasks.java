package io.dtmigrate.translate.objects;

import io.dtmigrate.ast.AlterAction;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.diag.NeighbourCode;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.link.Named;
import io.dtmigrate.link.Naming;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.link.TaskHistory;
import io.dtmigrate.link.TaskState;
import io.dtmigrate.schedule.TaskSchedule;
import io.dtmigrate.settings.Durations;
import io.dtmigrate.translate.StatementContext;
import io.dtmigrate.translate.TaskJob;
import io.dtmigrate.translate.TranslatedObject;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tasks, which no target defines in SQL. The CREATE of each becomes a job, in the state that its ALTERs leave. */
public final class Tasks {
    private static final Set<String> KEPT = Set.of("SCHEDULE", "FINALIZE", "COMMENT", "WAREHOUSE");
    private static final String HARMLESS =
            "USER_TASK_(MANAGED|MINIMUM)\\w+|SERVERLESS_\\w+|TARGET_COMPLETION_INTERVAL|\\w+_LEVEL|QUERY_TAG|CONFIG|TAG"
                    + "|(ALLOW_)?OVERLAP\\w+|\\w+_TIMEOUT_\\w+|SUSPEND_TASK_AFTER_NUM_FAILURES";
    private static final Map<String, String> LOSSES = Map.of(
            "ERROR_INTEGRATION", "nobody is told of a failure",
            "SUCCESS_INTEGRATION", "nobody is told of a success",
            "TASK_AUTO_RETRY_ATTEMPTS", "a failed run is not tried again before the next",
            "EXECUTE AS USER", "the job runs as the scheduler's user");

    private Tasks() {}

    /** The CREATE of a task, or of a pipe that becomes a job. The translator is for the statements of its body. */
    public static void define(StatementContext context, Consumer<StatementContext> translator) {
        TaskState task = context.project.linked().tasks().get(context.named);
        if (task == null) {
            context.omit("this definition is not the one that holds at the end, so it needs no job");
            return;
        }
        if (task.steps().isEmpty()) {
            context.manual(
                    "a task has a translation only if its body is plain statements, with no variables, branches or loops",
                    byHand(context));
            return;
        }
        TaskJob job = TaskBodies.translate(context, task.steps(), translator);
        boolean isWhole = !context.reporter.hasErrors() && job.newFiles() == null;
        if (task.unread() != null) {
            context.manual("the change at " + task.unread().location() + " has no translation", byHand(context));
        }
        TaskConditions.report(context, task);
        if (context.head().type() == ObjectType.TASK) {
            task.options().values().forEach(setting -> option(context, setting));
        }
        if (task.runs()) {
            reportTiming(context, task, job);
        } else {
            reportOff(context, task);
        }
        if (isWhole && (!task.runs() || context.reporter.hasErrors())) {
            context.offerTemplate(String.join("\n", job.statements()));
        }
        context.schedule(job);
    }

    /** The schedule of a task's graph; null if it has none that can be read. What waits for an event looks each minute. */
    public static @Nullable TaskSchedule schedule(TaskState task, Map<Named, TaskState> all) {
        TaskState root = all.getOrDefault(task.root(), task);
        if (root.options().containsKey("SCHEDULE")) {
            return TaskSchedule.parse(root.text("SCHEDULE"));
        }
        return root.when() != null || root.root().head().type() == ObjectType.PIPE ? TaskSchedule.EVERY_MINUTE : null;
    }

    private static void reportTiming(StatementContext context, TaskState task, TaskJob job) {
        boolean isRoot = task.root() == context.named;
        TaskSchedule schedule = schedule(task, context.project.linked().tasks());
        String written = task.text("SCHEDULE");
        if (isRoot && schedule == null) {
            context.manual(
                    "the schedule '" + written + "' cannot be read",
                    "Write it as '15 MINUTES' or 'USING CRON 0 3 * * * UTC', and give any variable in it a value.");
        } else if (isRoot && !task.options().containsKey("SCHEDULE")) {
            context.report(
                    NeighbourCode.JOB_DIFFERS,
                    "no event starts the job, so it runs every minute",
                    "If that is too often, change its line in the crontab.");
        } else if (isRoot
                && Durations.parse(written)
                        .map(period -> period.toSecondsPart() != 0)
                        .orElse(false)) {
            context.report(NeighbourCode.JOB_DIFFERS, "a job's period is whole minutes, and one at least", "");
        }
        for (ObjectVersion predecessor : task.after()) {
            TranslatedObject before = context.upstream.find(predecessor);
            if (before != null && before.overridden()) {
                context.waitFor(List.of(predecessor.title()));
                context.report(
                        NeighbourCode.JOB_OFF,
                        "this runs after " + predecessor.title() + ", which is done by hand, so nothing starts its job",
                        "Have the scheduler of that task run schedule/" + task.jobName() + ".sql.");
            }
        }
        if (!context.reporter.hasErrors()) {
            context.ddl()
                    .objects()
                    .reviewJob(
                            isRoot ? schedule : null,
                            task.options().containsKey("FINALIZE"),
                            job.newFiles() != null,
                            context.reporter);
            context.report(NeighbourCode.JOB, "this is the job schedule/" + task.jobName() + ".sql", "");
        }
    }

    private static void reportOff(StatementContext context, TaskState task) {
        String name = Naming.plain(task.version().id().object());
        if (context.reporter.hasErrors()) {
            return;
        }
        switch (task.activity()) {
            case NEVER_RESUMED ->
                context.report(
                        NeighbourCode.JOB_OFF,
                        "a new task is suspended, and the project never resumes this one, so it gets no job",
                        "If it runs on Snowflake, add ALTER TASK " + name + " RESUME to the input.");
            case PREDECESSORS_OFF ->
                context.report(
                        NeighbourCode.JOB_OFF,
                        "the tasks before this one are off, or are not all in the project, so it gets no job",
                        "If it runs on Snowflake, add and resume those tasks, or take them out of its AFTER.");
            case DROPPED ->
                context.report(
                        NeighbourCode.JOB,
                        "a later statement drops this, or its schema or database, so it gets no job",
                        "If it runs on Snowflake, take that DROP out of the input.");
            case ON_DEMAND -> context.report(NeighbourCode.JOB, "this has no schedule, so it gets no job", "");
            case ROOT_OFF ->
                context.report(NeighbourCode.JOB, task.root().title() + " does not run, so this gets no job", "");
            default -> context.report(NeighbourCode.JOB, "this is off at the end, so it gets no job", "");
        }
    }

    private static void option(StatementContext context, TaskState.Setting setting) {
        String key = setting.clause().key();
        if (LOSSES.containsKey(key) && !setting.text().equals("0")) {
            context.report(
                    StatementCode.OPTION_LOST,
                    key + " is left out, so " + LOSSES.get(key),
                    "Set up the same in the scheduler.");
        } else if (key.matches(HARMLESS)) {
            context.report(StatementCode.OPTION_DROPPED, key + " is left out, and rows are the same", "");
        } else if (!KEPT.contains(key)
                && !SessionStatements.parameter(context, key, setting.text(), context.opening())) {
            context.report(StatementCode.OPTION_DROPPED, key + " is left out, as in ALTER SESSION", "");
        }
    }

    /** What to do about the task whose CREATE this is, if it has no translation. */
    static String byHand(StatementContext context) {
        Map<Named, TaskState> tasks = context.project.linked().tasks();
        TaskState task = tasks.get(context.named);
        return context.ddl()
                        .objects()
                        .taskHint(Naming.plain(context.name().object()), task == null ? null : schedule(task, tasks))
                + (task == null || task.after().isEmpty() ? "" : " Make it depend on the tasks that it runs after.");
    }

    /** Whether a statement changes a task or a pipe that has a job, and so needs nothing of its own. */
    public static boolean changesJob(StatementContext context) {
        TranslatedObject task = context.upstream.find(context.linked.previous());
        boolean folded = task != null
                && !task.overridden()
                && !task.created().isFailure()
                && (task.hasJob() || !task.created().isTranslated());
        if (folded) {
            context.omit("a job has only the state that the last of these statements leaves");
        }
        return folded;
    }

    /** {@code SELECT SYSTEM$TASK_DEPENDENTS_ENABLE('root')}. Returns whether it dealt with the statement. */
    public static boolean resumesGraph(StatementContext context) {
        ObjectId root = TaskHistory.enabledRoot(context.named, context.project.resolver());
        boolean known = root != null
                && !context.project.index().all(ObjectType.TASK, root).isEmpty();
        if (known) {
            context.omit("this resumes tasks, which decides whether they get jobs");
        }
        return known;
    }

    /** EXECUTE TASK, and an ALTER of a task that has no job. */
    public static void control(StatementContext context, ObjectName name) {
        String task = Naming.plain(context.session().object(name).object());
        String verb = context.named.action() instanceof AlterAction.SetSuspended set
                ? (set.suspended() ? "SUSPEND" : "RESUME")
                : context.head().verb().name();
        context.manual(
                context.targetTitle() + " has no tasks in SQL",
                verb.equals("EXECUTE")
                        ? "Run the task's statements once, or start its job from the scheduler."
                        : context.ddl().objects().taskControlHint(task, verb));
    }
}
