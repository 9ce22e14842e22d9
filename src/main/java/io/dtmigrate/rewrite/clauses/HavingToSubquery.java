package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.analysis.Binding;
import io.dtmigrate.analysis.OutputColumns;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.OrderBy;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Feature;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.SelectPass;
import io.dtmigrate.support.Loops;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Moves HAVING and ORDER BY to an outer SELECT, when they hold an expression that Spark resolves only in a select list.
 * An example is {@code SELECT COUNT(*) FROM t GROUP BY a + 1 HAVING a + 1 > 0}: the subquery then also selects
 * {@code a + 1}.
 */
final class HavingToSubquery implements SelectPass {
    @Override
    public boolean applies(Select select, @Nullable OrderBy order, Lowering cx) {
        return select.groupBy() != null
                && !cx.supports(Feature.LATE_EXPRESSIONS)
                && (movesHaving(select, cx) || (order != null && isUnresolved(order, select, true, cx)));
    }

    /** HAVING filters before window functions run, so it can move outward only if the SELECT has none. */
    private static boolean movesHaving(Select select, Lowering cx) {
        return select.having() != null
                && isUnresolved(select.having(), select, false, cx)
                && !cx.analysis().holdsWindow(select);
    }

    @Override
    public Query apply(Select original, Query query, Lowering cx) {
        cx.note("HAVING or ORDER BY holds an expression that is safe only in a select list, so a subquery computes it");
        if (!movesHaving(original, cx)) {
            return OuterFilter.of(original, query, null, "having", cx);
        }
        Select select = (Select) query.body();
        return OuterFilter.of(original, query.withBody(select.withHaving(null)), select.having(), "having", cx);
    }

    private static boolean isUnresolved(Node node, Select select, boolean sorts, Lowering cx) {
        if (node instanceof Expr.Column column) {
            return cx.binding(column) instanceof Binding.OfColumn of
                    && Loops.any(cx.sources(select), source -> of.source() == null || of.source() == source)
                    && !isKey(column, select, cx);
        }
        boolean totals = OutputColumns.hasTotals(select);
        if (node instanceof Call call && cx.analysis().isGroupAggregate(call)) {
            if (call.name().key().startsWith("GROUPING")) {
                return !Loops.all(call.arguments(), key -> cx.analysis().resolved(key) instanceof Expr.Column);
            }
            return sorts
                    && (totals || select.having() != null || cx.analysis().holdsWindow(select))
                    && !isSelected(call, select, cx);
        }
        if (node instanceof Query || (node instanceof Expr && !totals && isSelected(node, select, cx))) {
            return false;
        }
        return Loops.any(Trees.children(node), child -> isUnresolved(child, select, sorts, cx));
    }

    private static boolean isSelected(Node node, Select select, Lowering cx) {
        return Loops.any(select.items(), item -> ExprEquality.of(item.value(), node, cx));
    }

    private static boolean isKey(Expr.Column column, Select select, Lowering cx) {
        return isSelected(column, select, cx) || isAmong(column, Objects.requireNonNull(select.groupBy()), cx);
    }

    private static boolean isAmong(Expr.Column column, Node keys, Lowering cx) {
        return Trees.children(keys).stream()
                .anyMatch(key -> Groupings.isList(key) ? isAmong(column, key, cx) : ExprEquality.of(key, column, cx));
    }
}
