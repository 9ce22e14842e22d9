package io.dtmigrate.checks;

import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows that an expression inside a FROM clause meets. A join's result would not do: a row that breaks an assumption
 * may be missing from it for that very reason.
 */
final class JoinedRows {
    private final AuthorQuery query;
    private final Conjuncts conjuncts;
    private final From from;
    private final From.@Nullable Join join;
    private final Relation relation;

    /** The relations before this one; {@link Src#NONE} for the first. */
    private final Src left;

    /** Takes a child of the FROM clause: its first relation, or a join. */
    JoinedRows(AuthorQuery query, Conjuncts conjuncts, From from, Node child) {
        this.query = query;
        this.conjuncts = conjuncts;
        this.from = from;
        join = child instanceof From.Join joined ? joined : null;
        relation = join == null ? from.first() : join.relation();
        int index = Guards.position(from.joins(), child);
        Node last = index > 0 ? from.joins().get(index - 1) : from.first();
        left = join == null ? Src.NONE : from.first().src().to(last.src());
    }

    /** For the argument of a table function, or an outer column in a lateral subquery. */
    Clauses before(Condition condition) {
        if (condition.parts().stream().anyMatch(part -> query.reachesOutside(part, left))) {
            throw outside();
        }
        return left.exists() ? rows(true, false, List.of()) : new Clauses(query);
    }

    /** For a column of the relation itself. */
    Clauses ofRelation() {
        return rows(isLateral(), true, List.of());
    }

    /** For the join's condition: the rows of the side that the expression reads, or else pairs of both. */
    Clauses inCondition(Condition condition, Node anchor) {
        Select.Filter on = join == null ? null : join.on();
        List<Expr> narrowing =
                on != null && query.contents(on).contains(anchor) ? conjuncts.narrowing(on, anchor) : List.of();
        List<Src> read =
                condition.parts().stream().flatMap(query::relationsRead).toList();
        if (read.contains(Src.NONE)) {
            throw new NoCheckException("it is not known which side of the join has its column");
        } else if (!read.stream().allMatch(span -> AuthorQuery.covers(left.to(relation.src()), span))) {
            throw outside();
        }
        boolean readsRight = read.stream().anyMatch(span -> !AuthorQuery.covers(left, span));
        boolean readsLeft = read.stream().anyMatch(span -> AuthorQuery.covers(left, span));
        return rows(!readsRight || readsLeft || isLateral(), readsRight, narrowing);
    }

    private Clauses rows(boolean withLeft, boolean withRight, List<Expr> ofJoin) {
        Src span = (withLeft ? left : relation.src()).to(withRight ? relation.src() : left);
        List<Node> nodes = new ArrayList<>();
        List<String> texts = new ArrayList<>();
        if (withLeft) {
            nodes.add(from.first());
            from.joins().stream()
                    .filter(earlier -> AuthorQuery.covers(left, earlier.src()))
                    .forEach(nodes::add);
            texts.add(query.text(left, from));
        }
        if (withRight) {
            nodes.add(relation);
            texts.add(query.text(relation));
        }
        if (!span.exists() || nodes.stream().anyMatch(node -> query.reachesOutside(node, span))) {
            throw outside();
        }
        List<Expr> where = Stream.concat(ofJoin.stream(), ofWhere(withRight))
                .filter(test -> query.relationsRead(test).allMatch(read -> AuthorQuery.covers(span, read)))
                .toList();
        return new Clauses(query).from(String.join(", ", texts), nodes).filter("WHERE", where);
    }

    /** The SELECT's own conditions, unless an outer join could put NULLs in place of these rows. */
    private Stream<Expr> ofWhere(boolean withRight) {
        boolean optional = join != null && (join.kind() == From.Kind.LEFT || join.kind() == From.Kind.ASOF);
        return query.parent(from) instanceof Select select
                        && !(withRight && optional)
                        && from.joins().stream().noneMatch(From.Join::keepsRight)
                ? conjuncts.exact(select.where())
                : Stream.empty();
    }

    private boolean isLateral() {
        return left.exists() && query.reachesOutside(relation, relation.src());
    }

    static NoCheckException outside() {
        return new NoCheckException("its rows depend on those of an outer query");
    }
}
