package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Feature;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.Reshape;
import io.dtmigrate.support.Loops;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Adds {@code CROSS JOIN (SELECT 1 AS one_) AS one_row} where a select list has a correlated subquery and its rows may
 * come from a UNION ALL. Spark's optimizer fails with "key not found" when it moves such a list into the branches, and
 * it moves none through a cross join. An outer join is no barrier, since Spark removes one whose columns go unused.
 */
final class SubqueriesOverUnions implements Reshape<Select> {
    private static final Ident COLUMN = Ident.of("one_");

    @Override
    public boolean applies(Select select, Lowering cx) {
        From from = select.from();
        return cx.supports(Feature.SUBQUERY_FAILS_OVER_UNION)
                && from != null
                && from.joins().stream()
                        .allMatch(join -> join.kind() == From.Kind.LEFT || join.kind() == From.Kind.RIGHT)
                && Trees.children(select).stream()
                        .anyMatch(clause -> clause != from && clause != select.where() && isCorrelated(clause, cx))
                && cx.analysis().sources(select).stream().anyMatch(source -> mayBeUnion(source.relation(), cx));
    }

    @Override
    public Node apply(Select original, Select select, Lowering cx) {
        Ident name = QueryParts.freshName("one_row", QueryParts.sourceNames(original, cx));
        Select one = Select.of(List.of(Select.Item.of(Expr.Literal.of(1), COLUMN)), null);
        From.Join join = From.Join.of(From.Kind.CROSS, Relation.Derived.of(Query.of(one), name), null);
        From from = Objects.requireNonNull(select.from());
        return select.withItems(QueryParts.hiding(select.items(), name, List.of(COLUMN)))
                .withFrom(new From(
                        from.src(),
                        from.first(),
                        Stream.concat(from.joins().stream(), Stream.of(join)).toList()));
    }

    private static boolean mayBeUnion(Relation relation, Lowering cx) {
        if (relation instanceof Relation.Table table && !cx.analysis().isCommonTable(table)) {
            return cx.environment().isViewOfUnion(table.name());
        }
        return !cx.analysis().blocks(Query.SetOperation.class).isEmpty()
                || Loops.any(
                        cx.analysis().blocks(Select.class),
                        select -> select.from() != null
                                && select.from().first() instanceof Relation.Table table
                                && cx.environment().isViewOfUnion(table.name()));
    }

    private static boolean isCorrelated(Node node, Lowering cx) {
        return node instanceof Expr.Subquery subquery
                ? !Correlation.standsAlone(Relation.Derived.of(subquery.query(), COLUMN), cx)
                : Trees.children(node).stream().anyMatch(child -> isCorrelated(child, cx));
    }
}
