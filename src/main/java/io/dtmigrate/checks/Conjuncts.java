package io.dtmigrate.checks;

import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Select;
import io.dtmigrate.rewrite.clauses.QueryParts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the conditions of a WHERE, a HAVING or an ON that may narrow a check. Two conditions with plain forms must not
 * each excuse the other's rows, so one of them narrows only the checks of those after it.
 */
final class Conjuncts {
    private final AuthorQuery query;
    private final List<Node> anchors;

    /** Takes the place of every plain form of the query. */
    Conjuncts(AuthorQuery query, List<Node> anchors) {
        this.query = query;
        this.anchors = anchors;
    }

    /** Those that may narrow the check of one expression. */
    List<Expr> narrowing(Select.@Nullable Filter filter, Node anchor) {
        List<Expr> kept = new ArrayList<>();
        boolean reached = false;
        for (Expr conjunct : conjuncts(filter)) {
            reached |= query.contents(conjunct).contains(anchor);
            if (!reached || isExact(conjunct)) {
                kept.add(conjunct);
            }
        }
        return kept;
    }

    /** Those with no plain form. */
    Stream<Expr> exact(Select.@Nullable Filter filter) {
        return conjuncts(filter).stream().filter(this::isExact);
    }

    private boolean isExact(Expr conjunct) {
        return anchors.stream().noneMatch(query.contents(conjunct)::contains);
    }

    private static List<Expr> conjuncts(Select.@Nullable Filter filter) {
        return filter == null ? List.of() : QueryParts.conjuncts(filter.condition());
    }
}
