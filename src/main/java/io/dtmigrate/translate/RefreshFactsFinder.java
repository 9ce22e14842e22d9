package io.dtmigrate.translate;

import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.ast.Window;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.Reference;
import io.dtmigrate.targets.Capability;
import io.dtmigrate.targets.RefreshFacts;
import io.dtmigrate.targets.RefreshFacts.Fact;
import io.dtmigrate.targets.RefreshFacts.Kind;
import io.dtmigrate.targets.RelationKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds what in a query bears on its refresh. Operators and calls come from the lowered query, so our own rewrites count. */
final class RefreshFactsFinder {
    private static final Set<String> PLAIN_CLOCK = Set.of("CAST", "CURRENT_DATE", "CURRENT_TIMESTAMP");

    private final StatementContext context;
    private final Analysis analysis;
    private final List<Fact> facts = new ArrayList<>();
    private final Set<String> functions = new HashSet<>();

    private final TargetCalls.Listener calls = this::addCall;

    private RefreshFactsFinder(StatementContext context) {
        this.context = context;
        analysis = context.cx.analysis();
    }

    static RefreshFacts find(StatementContext context, Query prepared, Node lowered) {
        RefreshFactsFinder finder = new RefreshFactsFinder(context);
        finder.findSources();
        if (context.project.target().has(Capability.INCREMENTAL_REFRESH)) {
            finder.findClocks(prepared, lowered);
            context.cx.dependencies().randomCalls().forEach(call -> finder.add(Kind.RANDOM, "", call));
            finder.analysis.blocks(Select.class).forEach(finder::visitTyped);
            Trees.walkLowered(lowered, finder::visitLowered);
        }
        finder.facts.sort(
                Comparator.<Fact>comparingInt(fact -> fact.at().first()).thenComparing(Fact::kind));
        Clause mode = context.named.option("REFRESH_MODE");
        return new RefreshFacts(finder.facts, mode == null ? Src.NONE : mode.src());
    }

    private void findSources() {
        Set<ObjectId> seen = new HashSet<>();
        for (Reference read : context.linked.reads()) {
            if (!seen.add(read.name())) {
                continue;
            }
            Src at = read.written().src();
            if (read.is(RelationKind.VIEW)
                    && context.upstream.shape(read.source()).inlinedQuery() == null) {
                add(Kind.VIEW, read.name().text(), at);
            } else if (read.outside()) {
                add(Kind.OUTSIDE_TABLE, read.name().text(), at);
            } else if (read.source() == null) {
                add(Kind.UNDECLARED_TABLE, read.name().text(), at);
            }
            if (RefreshReview.view(read, context).readsClock()) {
                add(Kind.MOVING_CLOCK, read.name().text(), at);
            }
        }
    }

    private void findClocks(Query prepared, Node lowered) {
        List<Src> calls = context.cx.dependencies().clockReads();
        if (calls.isEmpty()) {
            return;
        }
        ClockUses uses = new ClockUses(prepared, analysis);
        for (Src call : new LinkedHashSet<>(calls)) {
            Select.Item stamp = uses.stamp(call);
            add(stamp != null && staysPlain(stamp, lowered) ? Kind.CLOCK_COLUMN : Kind.MOVING_CLOCK, "", call);
        }
    }

    /** {@code SYSDATE()} does not: it becomes {@code CONVERT_TIMEZONE('UTC', CURRENT_TIMESTAMP())}. */
    private static boolean staysPlain(Select.Item stamp, Node lowered) {
        Set<String> called = new HashSet<>();
        Trees.walkLowered(lowered, node -> {
            if (node instanceof Select.Item item && item.src().equals(stamp.src())) {
                Trees.find(item, Node.class)
                        .forEach(part -> TargetCalls.find(part, (caller, name, over) -> called.add(name)));
            }
            return true;
        });
        return PLAIN_CLOCK.containsAll(called);
    }

    /** The facts that need types or bindings, which only the query before lowering has. */
    private void visitTyped(Select select) {
        if (select.groupBy() != null) {
            for (Expr key : select.groupBy().keys()) {
                Select.Item item = ClockUses.itemAt(key, select);
                Type type = analysis.type(item == null ? key : item.value());
                if (type.isTimestamp() || type.is(Type.Kind.FLOAT)) {
                    add(Kind.FINE_GROUP_KEY, "", key.src());
                }
            }
            select.items().stream()
                    .filter(item -> computesOverAggregate(item.value()))
                    .findFirst()
                    .ifPresent(item -> add(Kind.COMPUTED_AGGREGATE, "", item.src()));
        }
        for (From.Join join :
                select.from() == null ? List.<From.Join>of() : select.from().joins()) {
            boolean outer = join.kind() == From.Kind.LEFT || join.keepsRight();
            if (join.kind() == From.Kind.ASOF
                    || (outer && join.on() != null && hasInequality(join.on().condition()))) {
                add(Kind.OUTER_JOIN_ON_INEQUALITY, "", join.src());
            }
        }
    }

    /** An average becomes a quotient. */
    private boolean computesOverAggregate(Expr value) {
        return (Trees.bare(value) instanceof Call call && analysis.isGroupAggregate(call))
                ? call.is("AVG")
                : analysis.readsOtherRows(value);
    }

    /** A condition on one side's columns alone is only a filter. */
    private boolean hasInequality(Expr condition) {
        Expr bare = Trees.bare(condition);
        if (bare instanceof Expr.Chain chain && chain.operator() == Operator.AND) {
            return chain.operands().stream().anyMatch(this::hasInequality);
        }
        if (bare instanceof Expr.Binary test
                && (test.operator() == Operator.EQUAL || test.operator() == Operator.NOT_DISTINCT)) {
            return false;
        }
        Set<@Nullable Relation> sides = Collections.newSetFromMap(new IdentityHashMap<>());
        Trees.find(bare, Expr.Column.class).forEach(column -> sides.add(analysis.relation(column)));
        return sides.size() > 1;
    }

    private boolean visitLowered(Node node) {
        if (node instanceof Call call && call.name().parts().size() > 1) {
            add(Kind.USER_FUNCTION, call.name().last().key(), call.src());
        } else if (node instanceof Call || node instanceof Form) {
            TargetCalls.find(node, calls);
        } else if (node instanceof Window window && window.partition().isEmpty()) {
            add(Kind.UNPARTITIONED_WINDOW, "", node.src());
        } else if (node instanceof Query.Limit) {
            add(Kind.LIMIT, "", node.src());
        } else if (node instanceof Expr.In in && in.set() instanceof Expr.Subquery subquery) {
            add(Kind.IN_SUBQUERY, "", node.src());
            Trees.walkLowered(in.value(), this::visitLowered);
            Trees.walkLowered(subquery.query(), this::visitLowered);
            return false;
        } else if (node instanceof Expr.Subquery) {
            add(Kind.SUBQUERY, "", node.src());
        } else {
            String operator = otherOperator(node);
            if (operator != null) {
                add(Kind.OTHER_OPERATOR, operator, node.src());
            }
        }
        return true;
    }

    private void addCall(Node caller, String name, boolean overWindow) {
        if (overWindow || functions.add(name)) {
            add(overWindow ? Kind.WINDOW_FUNCTION : Kind.FUNCTION, name, caller.src());
        }
    }

    private static @Nullable String otherOperator(Node node) {
        if (node instanceof Query.SetOperation operation) {
            return operation.operators().stream()
                    .filter(operator -> !operator.all())
                    .map(Query.SetOperator::word)
                    .findFirst()
                    .orElse(null);
        } else if (node instanceof Select.Grouping grouping) {
            return grouping.words();
        } else if (node instanceof Query.With with && with.recursive()) {
            return "WITH RECURSIVE";
        } else if (node instanceof Relation.Pivot || node instanceof Relation.Unpivot) {
            return node instanceof Relation.Pivot ? "PIVOT" : "UNPIVOT";
        }
        boolean lateral = node instanceof From.Join join
                ? join.kind() == From.Kind.ATTACHED
                : node instanceof Relation.TableCall || (node instanceof Relation.Derived derived && derived.lateral());
        return lateral ? "a lateral join" : null;
    }

    private void add(Kind kind, String name, Src at) {
        facts.add(new Fact(kind, name, at));
    }
}
