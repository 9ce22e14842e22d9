package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.analysis.Binding;
import io.dtmigrate.analysis.OutputColumns;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.OrderBy;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.PrintedSizes;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Lists the expressions of one SELECT, with when each is computed, and sorts them into sets of equal ones. */
final class ValueUses {
    /** The step of all that is computed after WHERE. */
    static final int LAST_STEP = Integer.MAX_VALUE;

    /**
     * When an expression is computed.
     *
     * @param step the index of its condition among those that AND joins in WHERE, or {@link #LAST_STEP}
     * @param guard see {@link Branches.Operand}
     * @param outerCopies how often the translation repeats the aggregate around it
     */
    record Moment(int step, @Nullable UnaryOperator<Expr> guard, double outerCopies, boolean inKey) {
        Moment under(@Nullable UnaryOperator<Expr> inner) {
            UnaryOperator<Expr> outer = guard;
            if (inner == Branches.ALWAYS || outer == null) {
                return this;
            }
            return new Moment(
                    step, inner == null ? null : value -> outer.apply(inner.apply(value)), outerCopies, inKey);
        }
    }

    record Use(Expr node, Moment moment) {}

    private static final Moment LAST = new Moment(LAST_STEP, Branches.ALWAYS, 1, false);
    private static final Moment KEY = new Moment(LAST_STEP, Branches.ALWAYS, 1, true);

    private final Lowering cx;
    private final PrintedSizes sizes;
    private final List<Expr> keys;
    private final List<Use> ofRows = new ArrayList<>();
    private final List<Use> ofGroups = new ArrayList<>();
    private final Map<Node, Integer> hashes = new IdentityHashMap<>();
    private final Set<Node> followed = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Node> followedUnderGuard = Collections.newSetFromMap(new IdentityHashMap<>());

    /** Whether every use of a GROUP BY key was found, so that the keys can change. */
    private boolean tracesKeys;

    ValueUses(Select select, @Nullable OrderBy order, PrintedSizes sizes, Lowering cx) {
        this.cx = cx;
        this.sizes = sizes;
        keys = Groupings.keys(select);
        tracesKeys = !OutputColumns.hasTotals(select);
        List<Expr> conditions = conditions(select);
        for (int i = 0; i < conditions.size(); i++) {
            visitRows(conditions.get(i), new Moment(i, Branches.ALWAYS, 1, false));
        }
        for (Node clause : ComputedFirst.clauses(select.withWhere(null), order)) {
            if (clause instanceof Select.GroupBy) {
                visitRows(clause, KEY);
            } else if (cx.analysis().has(select, Analysis.Fact.GROUPS)) {
                visitGroups(clause);
            } else {
                visitRows(clause, LAST);
            }
        }
    }

    /** The conditions that AND joins in WHERE. */
    static List<Expr> conditions(Select select) {
        return select.where() == null
                ? List.of()
                : QueryParts.conjuncts(select.where().condition());
    }

    /** The sets of equal expressions that are computed for each input row. */
    List<List<Use>> ofRows() {
        return Loops.filter(equalSets(ofRows), set -> tracesKeys || !Loops.any(set, use -> use.moment.inKey));
    }

    /** The same for each group. */
    List<List<Use>> ofGroups() {
        return equalSets(ofGroups);
    }

    private void visitRows(Node node, Moment outer) {
        if (node instanceof Query || node instanceof Expr.Lambda) {
            return;
        }
        if (node instanceof Expr.Column column) {
            boolean always = outer.guard == Branches.ALWAYS;
            // An alias in WHERE has its expression computed there.
            if (outer.step != LAST_STEP
                    && cx.binding(column) instanceof Binding.OfAlias alias
                    && (always ? followed : followedUnderGuard).add(alias.item())) {
                visitRows(alias.item().value(), always ? outer : outer.under(null));
            }
            return;
        }
        Moment moment = node instanceof Call call && call.over() != null ? LAST : outer;
        if (isComputed(node)) {
            ofRows.add(new Use((Expr) node, moment));
        }
        Branches.operands(node).forEach(operand -> visitRows(operand.node(), moment.under(operand.guard())));
    }

    private void visitGroups(Node node) {
        if (node instanceof Expr value
                && keys.stream().anyMatch(key -> hash(key) == hash(value) && ExprEquality.of(key, value, cx))) {
            visitRows(node, KEY);
        } else if (node instanceof Call call && cx.analysis().isGroupAggregate(call)) {
            ofGroups.add(new Use(call, LAST));
            Moment inside = new Moment(
                    LAST_STEP,
                    Branches.ALWAYS,
                    Math.max(1, sizes.copies(call)),
                    call.name().key().startsWith("GROUPING"));
            Trees.children(call).forEach(operand -> visitRows(operand, inside));
        } else if (node instanceof Query || node instanceof Expr.Lambda) {
            tracesKeys = false;
        } else if (node instanceof Expr.Column column) {
            tracesKeys &= !(cx.binding(column) instanceof Binding.OfColumn);
        } else {
            if (isComputed(node)) {
                ofGroups.add(new Use((Expr) node, LAST));
            }
            Trees.children(node).forEach(this::visitGroups);
        }
    }

    static boolean isComputed(Node node) {
        return node instanceof Call
                || node instanceof Expr.Cast
                || node instanceof Expr.Case
                || node instanceof Expr.Binary
                || node instanceof Expr.Unary
                || node instanceof Expr.Chain
                || node instanceof Expr.Test
                || node instanceof Expr.Path;
    }

    private List<List<Use>> equalSets(List<Use> uses) {
        Map<Integer, List<List<Use>>> byHash = new LinkedHashMap<>();
        for (Use use : uses) {
            List<List<Use>> sets = byHash.computeIfAbsent(hash(use.node), key -> new ArrayList<>());
            sets.stream()
                    .filter(set -> ExprEquality.of(set.get(0).node, use.node, cx))
                    .findFirst()
                    .ifPresentOrElse(set -> set.add(use), () -> sets.add(new ArrayList<>(List.of(use))));
        }
        return byHash.values().stream().flatMap(List::stream).toList();
    }

    /** The same for expressions that {@link ExprEquality} finds equal. */
    private int hash(Node written) {
        Node node = written instanceof Expr expr ? cx.analysis().resolved(expr) : written;
        Integer known = hashes.get(node);
        if (known == null) {
            String label = node instanceof Expr.Column column
                    ? column.name().key()
                    : node instanceof Expr.Literal literal
                            ? literal.value()
                            : node instanceof Call call
                                    ? call.name().key()
                                    : node.getClass().getName();
            int hash = label.hashCode();
            for (Node child : Trees.children(node)) {
                hash = 31 * Integer.rotateLeft(hash, 7) + hash(child);
            }
            known = hash;
            hashes.put(node, known);
        }
        return known;
    }
}
