package io.dtmigrate.targets;

import io.dtmigrate.ast.Src;
import io.dtmigrate.support.Loops;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What in a query bears on how an engine refreshes the dynamic table that holds it.
 *
 * @param facts in the order of their places
 * @param refreshMode the option REFRESH_MODE; no place if it is not given
 */
public record RefreshFacts(List<Fact> facts, Src refreshMode) {
    /** The name is that of the table, function or operator, and is empty where the kind says it all. */
    public record Fact(Kind kind, String name, Src at) {}

    /** The constructs that the engines' manuals speak of. Functions go by their names on the target. */
    public enum Kind {
        /** A view that is not written out. */
        VIEW,
        /** A table in a catalog outside Snowflake. */
        OUTSIDE_TABLE,
        /** A table that the project does not create. */
        UNDECLARED_TABLE,
        /** {@code CURRENT_TIMESTAMP() AS loaded_at}, with nothing computed from it. */
        CLOCK_COLUMN,
        /** Any other use of the clock, as in {@code WHERE day > CURRENT_DATE - 7}. */
        MOVING_CLOCK,
        RANDOM,
        USER_FUNCTION,
        /** A built-in function with no OVER. */
        FUNCTION,
        WINDOW_FUNCTION,
        UNPARTITIONED_WINDOW,
        LIMIT,
        /** {@code LEFT JOIN b ON a.day < b.day} */
        OUTER_JOIN_ON_INEQUALITY,
        /** A GROUP BY key that is a timestamp or a float. */
        FINE_GROUP_KEY,
        /** An expression over an aggregate, such as {@code SUM(a) / 2}. */
        COMPUTED_AGGREGATE,
        /** UNION without ALL, INTERSECT, EXCEPT, ROLLUP, a lateral join, recursion and the like. */
        OTHER_OPERATOR,
        /** A subquery inside an expression, other than that of IN. */
        SUBQUERY,
        IN_SUBQUERY
    }

    public List<Fact> of(Kind kind) {
        return Loops.filter(facts, fact -> fact.kind == kind);
    }

    public @Nullable Fact first(Kind kind) {
        List<Fact> found = of(kind);
        return found.isEmpty() ? null : found.get(0);
    }

    /** The verdict of the first fact that makes the refresh full, or else of the first that leaves it in doubt. */
    public RefreshVerdict judge(Function<Fact, RefreshVerdict> rule) {
        RefreshVerdict verdict = RefreshVerdict.INCREMENTAL;
        for (Fact fact : facts) {
            verdict = verdict.or(rule.apply(fact));
        }
        return verdict;
    }
}
