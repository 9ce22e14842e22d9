package io.dtmigrate.translate.objects;

import io.dtmigrate.ast.AlterAction;
import io.dtmigrate.ast.HeadModifier;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.diag.NeighbourCode;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.link.Linked;
import io.dtmigrate.link.Named;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.link.TaskState;
import io.dtmigrate.parse.Fragment;
import io.dtmigrate.print.Comments;
import io.dtmigrate.targets.RelationKind;
import io.dtmigrate.translate.Draft;
import io.dtmigrate.translate.StatementContext;
import io.dtmigrate.translate.TaskJob;
import io.dtmigrate.translate.Translated;
import io.dtmigrate.translate.TranslatedObject;
import io.dtmigrate.translate.Upstream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Translates the statements of a task's body, each as if it stood at the end of the project. */
final class TaskBodies {
    private final StatementContext task;
    private final List<Linked> steps;
    private final Consumer<StatementContext> translator;
    private final Map<ObjectVersion, TranslatedObject> made = new HashMap<>();
    private final List<String> statements = new ArrayList<>();
    private final List<String> cleanUp = new ArrayList<>();

    /** The one load that runs file by file, and how many statements come before it. */
    private @Nullable TaskJob load;

    private int beforeLoad;

    private TaskBodies(StatementContext task, List<Linked> steps, Consumer<StatementContext> translator) {
        this.task = task;
        this.steps = steps;
        this.translator = translator;
    }

    /** What it finds is reported for the task. */
    static TaskJob translate(StatementContext task, List<Linked> steps, Consumer<StatementContext> translator) {
        TaskBodies body = new TaskBodies(task, steps, translator);
        body.checkStreams();
        boolean keepsTransactions = task.ddl().objects().hasTransactions() && body.transactionsOnlyWrite();
        for (int at = 0; at < steps.size(); at++) {
            Named step = steps.get(at).named();
            if (keepsTransactions && step.controlsTransaction()) {
                body.add(at, List.of(step.opensTransaction() ? "BEGIN TRANSACTION;" : "COMMIT;"));
            } else {
                body.step(at);
            }
        }
        body.statements.addAll(body.cleanUp);
        return body.job();
    }

    private TaskJob job() {
        if (load == null) {
            // A client refuses a script with no statement in it.
            return new TaskJob(statements.isEmpty() ? List.of("SELECT 1;") : statements, null, List.of());
        }
        List<String> listing = new ArrayList<>(statements.subList(0, beforeLoad));
        listing.add(Objects.requireNonNull(load.newFiles()));
        return new TaskJob(
                load.statements(), String.join("\n", listing), statements.subList(beforeLoad, statements.size()));
    }

    private void step(int at) {
        Linked step = steps.get(at);
        Named named = step.named();
        if (step.verdict().isFailure()) {
            step.verdict().findings().forEach(task.reporter::add);
            return;
        } else if (!canRepeat(named)) {
            refuse(
                    named,
                    named.head().verb() == Verb.CALL
                            ? "a CALL in a task has a translation only if the procedure is plain SQL statements, with no parameters"
                            : named.head().words() + " in a task has no translation",
                    "");
            return;
        }
        Upstream upstream = new Upstream(step, need -> made.getOrDefault(need, task.upstream.find(need)));
        StatementContext context = new StatementContext(step, named.scanned().tree(), upstream, task.project);
        if (context.statement instanceof Statement.CopyInto copy) {
            Loads.copy(context, copy, runner(at));
        } else {
            translator.accept(context);
        }
        Translated result = Draft.of(context).validate(task.project);
        result.findings().forEach(task.reporter::add);
        result.objects().forEach(object -> made.put(object.version(), object));
        task.waitFor(result.blockedBy());
        if (result.zoneUse() != null) {
            task.cx.dependencies().useZone(new Src(0, 0));
        }
        if (named.head().has(HeadModifier.TEMPORARY)) {
            dropAround(named);
        }
        if (context.job() != null && load != null) {
            refuse(named, "a job can load files one by one only once", "Give each COPY a task of its own.");
        } else if (context.job() != null) {
            load = context.job();
            beforeLoad = statements.size();
        }
        add(at, context.statements());
    }

    /** TRUNCATE and CREATE OR REPLACE make Snowflake forget which files a table has loaded. */
    private Loads.Runner runner(int at) {
        if (task.head().type() == ObjectType.PIPE) {
            return Loads.Runner.PIPE;
        }
        ObjectId table = steps.get(at).reads().get(0).name();
        Map<Named, TaskState> tasks = task.project.linked().tasks();
        Named root = Objects.requireNonNull(tasks.get(task.named)).root();
        for (TaskState other : tasks.values()) {
            boolean empties = (other.runs() || other.version().creation() == task.named)
                    && other.steps().stream()
                            .map(Linked::named)
                            .anyMatch(step -> table.equals(step.name())
                                    && (step.head().verb() == Verb.TRUNCATE
                                            || (step.creates() && !step.head().has(HeadModifier.IF_NOT_EXISTS))));
            if (empties && other.root() == root) {
                return Loads.Runner.RELOADING_TASK;
            } else if (empties) {
                task.reporter.add(NeighbourCode.LOAD_DIFFERS.at(
                        steps.get(at).named().location(),
                        "Snowflake loads every file again after "
                                + other.version().title() + " empties the table, and this job does not",
                        "Put both tasks in one graph, or have PURGE delete the files."));
            }
        }
        return Loads.Runner.TASK;
    }

    /** Adds a step's statements, with the comments that stand before it. */
    private void add(int at, List<String> texts) {
        Fragment own = steps.get(at).named().scanned().fragment();
        Fragment before = at == 0 ? null : steps.get(at - 1).named().scanned().fragment();
        StringBuilder gap = new StringBuilder();
        if (before != null && before.file() == own.file() && before.after() < own.start()) {
            int start = before.after();
            int end = own.start();
            Fragment between = new Fragment(own.file(), start, end, /* after= */ end, own.head());
            // The tokens run on into the statement, unless another statement, such as a CALL, stands in the gap.
            if (between.tokens().start(0) >= own.start()) {
                Comments.respell(own.file().text(), between.start(), between.end(), gap);
            }
        }
        String comments = gap.toString().isBlank() ? "" : gap.toString().strip() + "\n";
        for (int i = 0; i < texts.size(); i++) {
            statements.add((i == 0 ? comments : "") + texts.get(i));
        }
    }

    /** Whether it is a kind of statement that leaves the project's definitions as they are. */
    private static boolean canRepeat(Named step) {
        return switch (step.head().verb()) {
            case SELECT, INSERT, UPDATE, DELETE, MERGE, TRUNCATE, COPY, GRANT, REVOKE -> true;
            case CREATE, DROP ->
                step.head().type() == ObjectType.TABLE && !step.head().has(HeadModifier.OR_ALTER);
            case ALTER -> step.action() instanceof AlterAction.Refresh;
            default -> step.controlsTransaction();
        };
    }

    /** A temporary table becomes an ordinary one, which the next run must not find. */
    private void dropAround(Named creation) {
        ObjectId name = Objects.requireNonNull(creation.name());
        if (task.project.linked().relations().containsKey(name)) {
            refuse(creation, "this temporary table hides a table of the same name", "Give it a name of its own.");
        }
        String drop = task.project
                .target()
                .script(task.ddl().drop(RelationKind.TABLE, task.naming().of(name), true));
        statements.add(drop);
        cleanUp.add(drop);
    }

    /** Whether each transaction holds plain writes alone, and is committed. On Snowflake, DDL would end it. */
    private boolean transactionsOnlyWrite() {
        boolean open = false;
        for (Linked step : steps) {
            Verb verb = step.named().head().verb();
            if (open ? verb == Verb.COMMIT : step.named().opensTransaction()) {
                open = !open;
            } else if (step.named().controlsTransaction()
                    || (open && !verb.writesRows() && verb != Verb.TRUNCATE && verb != Verb.SELECT)) {
                return false;
            }
        }
        return !open;
    }

    /** In one of Snowflake's transactions every statement sees the same changes. Without one, the first write uses them up. */
    private void checkStreams() {
        Set<ObjectId> consumed = null;
        for (Linked step : steps) {
            Named named = step.named();
            if (named.controlsTransaction()) {
                consumed = named.opensTransaction() ? new HashSet<>() : null;
            }
            List<ObjectId> streams = Streams.readBy(step, task.project.linked());
            if (consumed != null && streams.stream().anyMatch(consumed::contains)) {
                refuse(
                        named,
                        "an earlier write of this transaction uses up the stream's changes, so this would see none",
                        "Insert the stream's rows into a table first, and read that. Or give each statement its own stream.");
            } else if (consumed != null && named.head().verb().writesRows()) {
                consumed.addAll(streams);
            } else if (named.creates() && !streams.isEmpty()) {
                task.reporter.add(NeighbourCode.FORM_UNCONFIRMED.at(
                        named.location(),
                        "only a write is known to use up a stream's changes, so each run may see the same ones again",
                        "Create the table empty, and fill it with INSERT."));
            }
        }
    }

    private void refuse(Named step, String why, String hint) {
        task.reporter.add(
                StatementCode.NO_EQUIVALENT.at(step.location(), why, hint.isEmpty() ? Tasks.byHand(task) : hint));
    }
}
