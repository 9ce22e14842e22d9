package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.analysis.FromSource;
import io.dtmigrate.analysis.OutputColumns;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.OrderBy;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Feature;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.SelectPass;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts a subquery that reads a GROUP BY key inside an aggregate, as Spark demands. In {@code SELECT k, (SELECT p FROM u
 * WHERE u.k = t.k) FROM t GROUP BY k} it has one value in each group, so {@code MAX((SELECT ...))} is the same.
 */
final class GroupedSubqueries implements SelectPass {
    @Override
    public boolean applies(Select select, @Nullable OrderBy order, Lowering cx) {
        if (select.groupBy() == null
                || !cx.analysis().hasSubquery()
                || OutputColumns.hasTotals(select)
                || cx.supports(Feature.CORRELATED_AFTER_GROUPING)) {
            return false;
        }
        Query query = Query.of(select);
        return apply(select, query, cx) != query;
    }

    @Override
    public Query apply(Select original, Query query, Lowering cx) {
        Select select = (Select) query.body();
        List<Expr> keys =
                Groupings.keys(select).stream().map(cx.analysis()::resolved).toList();
        List<FromSource> sources = cx.analysis().sources(original);
        Select changed = Trees.map(
                select,
                clause -> clause instanceof From || clause == select.where() || clause == select.groupBy()
                        ? clause
                        : aggregated(clause, keys, sources, cx));
        return changed == select ? query : query.withBody(changed);
    }

    private static Node aggregated(Node node, List<Expr> keys, List<FromSource> sources, Lowering cx) {
        if (node instanceof Query
                || (node instanceof Call call && cx.analysis().isGroupAggregate(call))
                || (node instanceof Expr value
                        && keys.stream().anyMatch(key -> key == value || ExprEquality.of(key, value, cx)))) {
            return node;
        } else if (node instanceof Expr.In in && in.set() instanceof Expr.Subquery) {
            return node;
        } else if (node instanceof Expr.Subquery subquery
                && subquery.prefix() == null
                && readsAny(subquery, sources, cx)) {
            return Call.of(cx.analysis().type(subquery).isJson() ? "ANY_VALUE" : "MAX", subquery);
        }
        return Trees.map(node, child -> aggregated(child, keys, sources, cx));
    }

    private static boolean readsAny(Node node, List<FromSource> sources, Lowering cx) {
        if (node instanceof Expr.Column column) {
            Relation relation = cx.analysis().relation(column);
            return relation != null && QueryParts.indexOf(sources, relation) >= 0;
        }
        return Trees.children(node).stream().anyMatch(child -> readsAny(child, sources, cx));
    }
}
