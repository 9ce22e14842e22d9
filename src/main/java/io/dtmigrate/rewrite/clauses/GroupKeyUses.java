package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.analysis.OutputColumns;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.OrderBy;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.ast.TypeName;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.SelectPass;
import io.dtmigrate.support.Loops;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a computed GROUP BY key recognisable inside other expressions. Rules merge nested calls and paths, so under {@code
 * GROUP BY v:a} the item {@code v:a:b} would become one path, which no longer holds the key. The internal function {@code
 * _VALUE} marks the key: it prints as its argument, and no rule looks inside it.
 *
 * <p>It also turns {@code GROUPING(k)} under a plain GROUP BY into 0, since Spark rejects it there.
 */
final class GroupKeyUses implements SelectPass {
    @Override
    public boolean applies(Select select, @Nullable OrderBy order, Lowering cx) {
        if (select.groupBy() == null) {
            return false;
        }
        Query query = Query.of(select).withOrder(order);
        return apply(select, query, cx) != query;
    }

    @Override
    public Query apply(Select original, Query query, Lowering cx) {
        Select select = (Select) query.body();
        List<Expr> keys = Groupings.keys(select).stream()
                .map(cx.analysis()::resolved)
                .filter(key -> !(key instanceof Expr.Column || key instanceof Expr.Literal))
                .toList();
        Uses uses = new Uses(keys, OutputColumns.hasTotals(select), cx);
        Select marked = Trees.map(
                select,
                clause -> clause instanceof From || clause == select.where() || clause == select.groupBy()
                        ? clause
                        : uses.marked(clause, false));
        OrderBy order = query.order() == null ? null : (OrderBy) uses.marked(query.order(), false);
        return marked == select && order == query.order()
                ? query
                : query.withBody(marked).withOrder(order);
    }

    private record Uses(List<Expr> keys, boolean hasTotals, Lowering cx) {
        Node marked(Node node, boolean isOperand) {
            if (node instanceof Query || node instanceof Expr.Column) {
                return node;
            }
            if (node instanceof Call call && cx.analysis().isGroupAggregate(call)) {
                boolean isZero = !hasTotals && (call.is("GROUPING") || call.is("GROUPING_ID"));
                // A bare 0 would be a position in ORDER BY.
                return isZero
                        ? new Expr.Cast(call.src(), Expr.Literal.of(0), TypeName.of("BIGINT"), Expr.Cast.Style.CAST)
                        : call;
            }
            if (node instanceof Expr value && isKey(value)) {
                return isOperand ? Call.of(value.src(), "_VALUE", List.of(value)) : value;
            }
            if (node instanceof Expr.Path path) {
                List<Expr> steps = path.steps();
                for (int length = steps.size() - 1; length > 0; length--) {
                    Expr start = new Expr.Path(Src.NONE, path.base(), steps.subList(0, length));
                    if (isKey(start)) {
                        return new Expr.Path(path.src(), Call.of("_VALUE", start), steps.subList(length, steps.size()));
                    }
                }
            }
            return Trees.map(
                    node, child -> marked(child, node instanceof Expr.Paren ? isOperand : node instanceof Expr));
        }

        private boolean isKey(Expr value) {
            return Loops.any(keys, key -> ExprEquality.of(key, value, cx));
        }
    }
}
