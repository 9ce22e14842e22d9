package io.dtmigrate.checks;

import io.dtmigrate.analysis.Binding;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Narrows a condition to the rows on which its expression decides the result. For {@code IFF(kind = 'day', s::DATE,
 * NULL)}, only a row of that kind can break the assumption. A guard that is left out only makes the check stricter.
 */
final class Guards {
    private static final Set<String> FIRST_NOT_NULL = Set.of("COALESCE", "NVL", "IFNULL");

    private final AuthorQuery query;
    private final Src scope;

    /** A guard may read the relations in this span alone. */
    Guards(AuthorQuery query, Src scope) {
        this.query = query;
        this.scope = scope;
    }

    /** The condition for a node, given that for one of its children. */
    Condition around(Node parent, Node child, Condition inner) {
        List<Expr> tests = new ArrayList<>();
        String sql = inner.sql();
        if (parent instanceof Expr.Case choice && child != choice.subject()) {
            sql = inCase(choice, child, inner, tests);
        } else if (parent instanceof Call call && call.is("IFF") && position(call.arguments(), child) > 0) {
            tests.add(call.arguments().get(0));
            String outcomes = position(call.arguments(), child) == 1 ? " THEN " : " THEN FALSE ELSE ";
            sql = "CASE WHEN " + query.text(tests.get(0)) + outcomes + sql + " END";
        } else if (parent instanceof Call call
                && FIRST_NOT_NULL.contains(call.name().key())) {
            sql = unlessEarlier(call.arguments(), child, "%s IS NOT NULL", sql, tests);
        } else if (parent instanceof Expr.Chain chain && chain.operator() == Operator.OR) {
            sql = unlessEarlier(chain.operands(), child, "%s", sql, tests);
        } else if (parent instanceof Expr.Chain chain && chain.operator() == Operator.AND && !isFilter(chain)) {
            sql = unlessEarlier(chain.operands(), child, "NOT %s", sql, tests);
        }
        return !tests.isEmpty() && tests.stream().allMatch(test -> fits(test, inner))
                ? inner.within(sql, tests, query)
                : inner;
    }

    /** For {@code TRANSFORM(a, x -> x::DATE)}, whether any element of {@code a} breaks it. */
    Condition overElements(Call call, Expr.Lambda lambda, Condition inner) {
        boolean readsParameter = inner.parts().stream()
                .flatMap(part -> query.contents(part).stream())
                .anyMatch(node -> query.binding(node) instanceof Binding.OfParameter of && of.lambda() == lambda);
        if (!readsParameter) {
            return inner;
        } else if (!call.is("TRANSFORM") && !call.is("FILTER")) {
            throw new NoCheckException(
                    "it stands in the lambda of " + call.name().key());
        }
        Expr array = call.arguments().get(0);
        String head =
                query.text(new Src(lambda.src().first(), lambda.body().src().first() - 1), lambda);
        String sql = "ARRAY_SIZE(FILTER(" + query.text(array) + ", " + head + " " + inner.sql() + ")) > 0";
        return inner.within(sql, List.of(array), query);
    }

    private String inCase(Expr.Case choice, Node child, Condition inner, List<Expr> tests) {
        StringBuilder sql = new StringBuilder("CASE");
        if (choice.subject() != null) {
            tests.add(choice.subject());
            sql.append(' ').append(query.text(choice.subject()));
        }
        for (Expr.When when : choice.whens()) {
            if (when.condition() == child && when == choice.whens().get(0)) {
                tests.clear();
                return inner.sql();
            } else if (when.condition() == child) {
                break;
            }
            tests.add(when.condition());
            sql.append(" WHEN ").append(query.text(when.condition()));
            if (when.result() == child) {
                return sql + " THEN " + inner.sql() + " END";
            }
            sql.append(" THEN FALSE");
        }
        return sql + " ELSE " + inner.sql() + " END";
    }

    private String unlessEarlier(List<Expr> operands, Node child, String decides, String sql, List<Expr> tests) {
        StringBuilder text = new StringBuilder("CASE");
        for (Expr earlier : operands.subList(0, Math.max(0, position(operands, child)))) {
            tests.add(earlier);
            text.append(" WHEN ")
                    .append(decides.replace("%s", query.operand(earlier)))
                    .append(" THEN FALSE");
        }
        return text + " ELSE " + sql + " END";
    }

    /** An aggregate cannot guard a test of single rows. */
    private boolean fits(Expr guard, Condition inner) {
        return !query.reachesOutside(guard, scope)
                && (inner.readsOtherRows() || !(query.holdsAggregate(guard) || query.analysis.holdsWindow(guard)));
    }

    /** Whether its operands are those of a WHERE or the like, which {@link TestedRows} applies. */
    private boolean isFilter(Expr.Chain chain) {
        Node outer = query.parent(chain);
        while (outer instanceof Expr.Paren || (outer instanceof Expr.Chain and && and.operator() == Operator.AND)) {
            outer = query.parent(outer);
        }
        return outer instanceof Select.Filter;
    }

    static int position(List<? extends Node> nodes, Node node) {
        for (int at = 0; at < nodes.size(); at++) {
            if (nodes.get(at) == node) {
                return at;
            }
        }
        return -1;
    }
}
