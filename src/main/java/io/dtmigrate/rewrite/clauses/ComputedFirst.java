package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.OrderBy;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Feature;
import io.dtmigrate.rewrite.LambdaLimits;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.SelectPass;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Moves two kinds of expression into a subquery, with {@link RowValues}. It finds them in a trial lowering.
 *
 * <ul>
 *   <li>A random call that the target would compute twice, as in {@code CASE UNIFORM(1, 3, RANDOM()) WHEN ...}, or
 *       would reject in an aggregate.
 *   <li>A subquery in a function whose translation has a lambda, as in {@code INITCAP((SELECT ...))}.
 * </ul>
 *
 * <p>What cannot move draws a warning when it is printed.
 */
final class ComputedFirst implements SelectPass {
    /** A lowered tree can share nodes, and so be too large to walk. The printer then refuses it anyway. */
    private static final int MOST_NODES = 1_000_000;

    /** Runs first, and splits a grouped SELECT that has such an expression outside its aggregates. */
    static final class AfterGrouping implements SelectPass {
        @Override
        public boolean applies(Select select, @Nullable OrderBy order, Lowering cx) {
            if (!cx.analysis().has(select, Analysis.Fact.GROUPS)) {
                return false;
            }
            Needs needs = Needs.of(select, order, cx);
            return !needs.isEmpty()
                    && needs.find(clauses(select, order), cx).size()
                            > needs.find(beforeGrouping(select, cx), cx).size();
        }

        @Override
        public Query apply(Select original, Query query, Lowering cx) {
            return Objects.requireNonNullElse(GroupValues.split(original, query, cx), query);
        }
    }

    @Override
    public boolean applies(Select select, @Nullable OrderBy order, Lowering cx) {
        return !movable(select, select, order, cx).isEmpty();
    }

    @Override
    public Query apply(Select original, Query query, Lowering cx) {
        List<Expr> values = movable(original, (Select) query.body(), query.order(), cx);
        Query result = values.isEmpty() ? null : RowValues.compute(original, query, values, "value", cx);
        if (result != null) {
            cx.note("a subquery computes a value first, which " + cx.title()
                    + " would otherwise draw twice, or reject where it stands");
        }
        return result == null ? query : result;
    }

    private static List<Expr> movable(Select original, Select select, @Nullable OrderBy order, Lowering cx) {
        Needs needs = Needs.of(original, order, cx);
        if (needs.isEmpty()) {
            return List.of();
        }
        return needs.find(
                cx.analysis().has(original, Analysis.Fact.GROUPS) ? beforeGrouping(select, cx) : clauses(select, order),
                cx);
    }

    /** All but FROM. */
    static List<Node> clauses(Select select, @Nullable OrderBy order) {
        List<Node> clauses = new ArrayList<>(Trees.children(select.withFrom(null)));
        if (order != null) {
            clauses.add(order);
        }
        return clauses;
    }

    /** The parts of a grouped SELECT that are computed for each input row: WHERE, the keys and the aggregates. */
    private static List<Node> beforeGrouping(Select select, Lowering cx) {
        List<Node> parts = new ArrayList<>(Stream.ofNullable(select.where()).toList());
        Groupings.keys(select).forEach(key -> parts.add(cx.analysis().resolved(key)));
        Trees.find(select.withFrom(null), Call.class).stream()
                .filter(cx.analysis()::isGroupAggregate)
                .forEach(parts::add);
        return parts;
    }

    /** The places of the random calls that must move, and whether a subquery ends up beside a lambda. */
    private record Needs(Set<Src> random, boolean subqueries) {
        static Needs of(Select select, @Nullable OrderBy order, Lowering cx) {
            boolean hasSubqueries = cx.analysis().has(select, Analysis.Fact.SUBQUERY_ARGUMENT);
            if (!hasSubqueries && !cx.analysis().has(select, Analysis.Fact.RANDOM)) {
                return new Needs(Set.of(), false);
            }
            Lowering trial = cx.trial();
            Deque<Node> pending = new ArrayDeque<>();
            clauses(select, order).forEach(clause -> pending.add(trial.lower(clause)));
            boolean rejected = false;
            for (int seen = 0; !pending.isEmpty() && seen < MOST_NODES; seen++) {
                Node node = pending.removeLast();
                trial.dependencies().observe(node);
                rejected |= hasSubqueries && LambdaLimits.rejectedSubquery(node, cx) != null;
                pending.addAll(Trees.children(node));
            }
            Set<Src> random = new HashSet<>(trial.dependencies().repeatedCalls());
            if (!cx.supports(Feature.RANDOM_ANYWHERE)) {
                clauses(select, order).stream()
                        .flatMap(clause -> Trees.find(clause, Call.class).stream())
                        .filter(cx.analysis()::isGroupAggregate)
                        .flatMap(aggregate -> Trees.find(aggregate, Call.class).stream())
                        .filter(cx.analysis()::isRandom)
                        .forEach(call -> random.add(call.src()));
            }
            return new Needs(random, rejected);
        }

        boolean isEmpty() {
            return random.isEmpty() && !subqueries;
        }

        List<Expr> find(List<Node> roots, Lowering cx) {
            List<Expr> found = new ArrayList<>();
            roots.forEach(root -> collect(root, root instanceof Select.Item, found, cx));
            return found;
        }

        /** A subquery moves only from the select list or from a call, so that {@code WHERE x IN (...)} stays a join. */
        private void collect(Node node, boolean isValue, List<Expr> found, Lowering cx) {
            boolean isRandom = node instanceof Call call
                    && random.contains(call.src())
                    && cx.analysis().isRandom(call);
            if (isRandom || (subqueries && isValue && runsSubquery(node))) {
                if (!cx.analysis().readsOtherRows((Expr) node) && found.stream().noneMatch(other -> other == node)) {
                    found.add((Expr) node);
                }
            } else if (!(node instanceof Query)) {
                Trees.children(node)
                        .forEach(child -> collect(
                                child, isValue || node instanceof Call || node instanceof Expr.Cast, found, cx));
            }
        }

        private static boolean runsSubquery(Node node) {
            return node instanceof Expr.Subquery
                    || (node instanceof Expr.In in && in.set() instanceof Expr.Subquery)
                    || (node instanceof Expr.Binary test
                            && test.right() instanceof Expr.Subquery set
                            && set.prefix() != null);
        }
    }
}
