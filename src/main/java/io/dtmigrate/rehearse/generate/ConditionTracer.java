package io.dtmigrate.rehearse.generate;

import static io.dtmigrate.rehearse.generate.Criterion.Among.TRUE;
import static io.dtmigrate.rehearse.generate.Criterion.Nullness.NOT_NULL;
import static io.dtmigrate.rehearse.generate.Criterion.Nullness.NULL;

import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Traces comparisons, {@code AND}, {@code OR} and the like, to what makes each true and what makes it false. */
final class ConditionTracer {
    private final ExprTracer values;

    ConditionTracer(ExprTracer values) {
        this.values = values;
    }

    /** Null if the expression is no condition. */
    @Nullable
    Flow trace(Expr expr) {
        if (expr instanceof Expr.Binary binary) {
            return comparison(binary.left(), binary.operator(), binary.right());
        } else if (expr instanceof Expr.Unary not) {
            return negation(values.condition(not.operand()));
        } else if (expr instanceof Expr.Chain chain && chain.operator() != Operator.CONCAT) {
            return joined(
                    chain.operator(),
                    chain.operands().stream().map(values::condition).toList());
        } else if (expr instanceof Expr.Test test) {
            return test.negated() ? negation(positive(test)) : positive(test);
        }
        return null;
    }

    static Flow tested(Flow value, Criterion criterion) {
        return new Flow.Truth(value.passing(criterion), value.passing(criterion.negated()), List.of(value));
    }

    static Flow joined(Operator operator, List<Flow> operands) {
        List<Need> yes = operands.stream().map(each -> each.passing(TRUE)).toList();
        List<Need> no =
                operands.stream().map(each -> each.passing(TRUE.negated())).toList();
        return operator == Operator.AND
                ? new Flow.Truth(Need.all(yes), Need.any(no), operands)
                : new Flow.Truth(Need.any(yes), Need.all(no), operands);
    }

    private static Flow negation(Flow truth) {
        return tested(truth, TRUE.negated());
    }

    Flow equal(Expr left, Expr right) {
        if (Trees.bare(left) instanceof Expr.Row a && Trees.bare(right) instanceof Expr.Row b) {
            return joined(
                    Operator.AND,
                    IntStream.range(0, Math.min(a.items().size(), b.items().size()))
                            .mapToObj(at -> equal(a.items().get(at), b.items().get(at)))
                            .toList());
        }
        List<Flow> both = values.alike(List.of(left, right));
        return equal(both.get(0), both.get(1));
    }

    Flow equal(Flow left, Flow right) {
        Object fixed = right.constant();
        if (fixed != null) {
            return tested(left, Criterion.Among.of(fixed));
        } else if (left.constant() != null) {
            return equal(right, left);
        } else if (left.inputs.isEmpty() && !right.inputs.isEmpty()) {
            return equal(right, left);
        }
        values.queries.join(left, right);
        List<Object> listed = right.choices();
        Need yes = listed.isEmpty()
                ? Need.all(left.passing(NOT_NULL), right.passing(NOT_NULL))
                : left.passing(new Criterion.Among(listed));
        return new Flow.Truth(yes.ifPossible(), Need.NOTHING, List.of(left, right));
    }

    private Flow comparison(Expr left, Operator operator, Expr right) {
        if (operator == Operator.EQUAL || operator == Operator.NOT_DISTINCT) {
            return equal(left, right);
        }
        List<Flow> both = values.alike(List.of(left, right));
        if (operator == Operator.UNEQUAL || operator == Operator.DISTINCT) {
            return both.stream().anyMatch(flow -> flow.constant() != null)
                    ? negation(equal(left, right))
                    : tested(new Flow.Computed("<>", both, null), NOT_NULL);
        }
        boolean rises = operator == Operator.LESS || operator == Operator.AT_MOST;
        boolean orEqual = operator == Operator.AT_MOST || operator == Operator.AT_LEAST;
        Flow low = both.get(rises ? 0 : 1);
        Flow high = both.get(rises ? 1 : 0);
        return new Flow.Truth(Flow.ordered(low, high, orEqual), Flow.ordered(high, low, !orEqual), both);
    }

    private Flow positive(Expr.Test test) {
        Expr value = test.value();
        if (test instanceof Expr.Is is) {
            Need unmatched = is.word().equals("NULL") ? values.queries.unmatched(value) : null;
            if (unmatched != null) {
                Flow flow = values.flow(value);
                return new Flow.Truth(unmatched, flow.passing(NOT_NULL), List.of(flow));
            }
            return is.word().equals("NULL")
                    ? tested(values.flow(value), NULL)
                    : tested(
                            values.condition(value),
                            Criterion.Among.of(is.word().equals("TRUE")));
        } else if (test instanceof Expr.Between between) {
            return joined(
                    Operator.AND,
                    List.of(
                            comparison(value, Operator.AT_LEAST, between.low()),
                            comparison(value, Operator.AT_MOST, between.high())));
        } else if (test instanceof Expr.In in) {
            return in(in);
        }
        Expr.Like like = (Expr.Like) test;
        List<Flow> matches = items(like.pattern()).stream()
                .map(pattern ->
                        like(values.read(value, Meaning.TEXT), values.flow(pattern), text -> text, like.ignoresCase()))
                .toList();
        return joined("ALL".equals(like.quantifier()) ? Operator.AND : Operator.OR, matches);
    }

    /** A pattern that a column gives is met by the same text, as {@code a LIKE '%' || b || '%'} is by {@code a = b}. */
    Flow like(Flow value, Flow pattern, UnaryOperator<String> asLike, boolean ignoresCase) {
        if (pattern.constant() instanceof String text) {
            return tested(value, Criterion.Wildcards.of(asLike.apply(text), ignoresCase));
        }
        return equal(value, pattern.inputs.size() == 1 ? Flow.of(pattern.inputs.get(0)) : pattern);
    }

    private Flow in(Expr.In in) {
        if (in.set() instanceof Expr.Subquery subquery) {
            TracedRelation rows = values.queries.query(subquery.query());
            List<Expr> keys = items(in.value());
            List<Flow> tests = new ArrayList<>();
            for (int at = 0; at < Math.min(keys.size(), rows.flows().size()); at++) {
                tests.add(equal(values.flow(keys.get(at)), rows.flows().get(at)));
                if (in.negated()) {
                    // One NULL in the list would let no row pass.
                    rows.flows().get(at).require(NOT_NULL);
                }
            }
            return new Flow.Truth(
                    Need.all(joined(Operator.AND, tests).passing(TRUE), rows.need()),
                    rows.need().prevented(),
                    tests);
        }
        List<Expr> items = items(in.set());
        List<Object> fixed = items.stream()
                .map(item -> values.flow(item).constant())
                .filter(Objects::nonNull)
                .toList();
        if (fixed.isEmpty() || fixed.size() < items.size()) {
            return joined(
                    Operator.OR,
                    items.stream().map(item -> equal(in.value(), item)).toList());
        }
        return tested(values.alike(List.of(in.value(), items.get(0))).get(0), new Criterion.Among(fixed));
    }

    private static List<Expr> items(Expr list) {
        return Trees.bare(list) instanceof Expr.Row row ? row.items() : List.of(list);
    }
}
