package io.dtmigrate.translate.objects;

import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.diag.NeighbourCode;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.link.Linked;
import io.dtmigrate.link.LinkedProject;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.TaskState;
import io.dtmigrate.parse.NameParser;
import io.dtmigrate.translate.StatementContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A task's WHEN. A script of SQL cannot skip itself, so the test is left out where that is harmless, and reported elsewhere. */
final class TaskConditions {
    private static final Set<String> PLAIN_CALLS = Set.of(
            "COALESCE",
            "CURRENT_DATE",
            "CURRENT_TIMESTAMP",
            "IFF",
            "LOWER",
            "NULLIF",
            "NVL",
            "PARSE_JSON",
            "TRIM",
            "UPPER");

    private TaskConditions() {}

    static void report(StatementContext context, TaskState task) {
        Expr when = task.when();
        if (when == null) {
            return;
        }
        List<ObjectId> streams = tested(task, context.project.linked());
        if (!onlyTestsStreams(when, Set.of(Operator.OR, Operator.AND))) {
            context.manual(
                    "a job cannot test this WHEN, and would run also when it is false",
                    "Put the condition into the body's WHERE. " + Tasks.byHand(context));
        } else if (!task.leads()
                && onlyTestsStreams(when, Set.of(Operator.OR))
                && task.steps().stream().allMatch(step -> idles(step, streams, context.project.linked()))) {
            context.report(
                    StatementCode.REMARK, "the WHEN test is left out: with nothing new, the job changes no rows", "");
        } else {
            context.report(
                    NeighbourCode.JOB_DIFFERS,
                    "the WHEN test is left out, so the job" + (task.leads() ? " and those after it run" : " runs")
                            + " also when the stream is empty",
                    "Check that such a run changes no rows.");
        }
    }

    /** The streams that a task's WHEN names. */
    static List<ObjectId> tested(TaskState task, LinkedProject project) {
        List<ObjectId> streams = new ArrayList<>();
        for (Expr.Literal text :
                task.when() == null ? List.<Expr.Literal>of() : Trees.find(task.when(), Expr.Literal.class)) {
            ObjectName name = NameParser.parse(text.value(), Src.NONE);
            if (name != null) {
                streams.add(project.resolver()
                        .complete(task.version()
                                .creation()
                                .session()
                                .beside(task.version().id())
                                .object(name)));
            }
        }
        return streams;
    }

    private static boolean onlyTestsStreams(Expr condition, Set<Operator> joins) {
        Expr bare = Trees.bare(condition);
        return bare instanceof Expr.Chain chain
                ? joins.contains(chain.operator())
                        && chain.operands().stream().allMatch(operand -> onlyTestsStreams(operand, joins))
                : bare instanceof Call call && call.name().key().equals("SYSTEM$STREAM_HAS_DATA");
    }

    /** Whether a statement surely changes nothing while these streams are empty. */
    private static boolean idles(Linked step, List<ObjectId> streams, LinkedProject project) {
        if (step.verdict().isFailure()) {
            return false;
        }
        Statement statement = step.named().scanned().tree().statement();
        if (statement instanceof Statement.CopyInto) {
            return !step.named().isOn("FORCE")
                    && streams.stream()
                            .flatMap(stream -> project.index().all(ObjectType.STREAM, stream).stream())
                            .anyMatch(stream -> Streams.stage(stream, project.index()) != null
                                    && step.uses().contains(Streams.stage(stream, project.index())));
        }
        Node source = statement instanceof Statement.Merge merge
                ? merge.source()
                : statement instanceof Statement.Insert insert && !insert.overwrite() ? insert.query() : null;
        return statement instanceof Statement.Transaction || (source != null && isEmpty(source, step, streams));
    }

    private static boolean isEmpty(Node source, Linked step, List<ObjectId> streams) {
        if (source instanceof Relation.Table table) {
            return step.reads().stream()
                    .anyMatch(read -> read.written().key().equals(table.name().key()) && streams.contains(read.name()));
        } else if (source instanceof Relation.Derived derived) {
            return isEmpty(derived.query(), step, streams);
        }
        // An aggregate gives a row for no rows.
        return source instanceof Query query
                && query.with() == null
                && query.body() instanceof Select select
                && select.from() != null
                && select.from().joins().isEmpty()
                && select.groupBy() == null
                && select.having() == null
                && select.items().stream()
                        .flatMap(item -> Trees.find(item, Call.class).stream())
                        .allMatch(call -> PLAIN_CALLS.contains(call.name().key()))
                && isEmpty(select.from().first(), step, streams);
    }
}
