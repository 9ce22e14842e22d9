package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.analysis.DatePart;
import io.dtmigrate.analysis.IntervalPart;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.rewrite.Lowering;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column of a recursive CTE that moves by a constant in each round: {@code n + 1}, or {@code DATEADD(day, 7, d)}.
 *
 * @param amount negative if it falls, and zero if it stays
 * @param unit null for a number
 */
record Counter(String column, long amount, @Nullable DatePart unit) {
    /** What an expression does to a column of the previous round; null if it is anything else. */
    static @Nullable Counter of(Expr expr, Relation previous, Lowering cx) {
        Expr value = cx.analysis().resolved(expr);
        if (value instanceof Expr.Column column) {
            return cx.analysis().relation(column) == previous
                    ? new Counter(column.name().key(), 0, null)
                    : null;
        } else if (value instanceof Expr.Cast cast
                && cx.type(cast).is(Type.Kind.DATE)
                && cx.type(cast.value()).is(Type.Kind.DATE)) {
            return of(cast.value(), previous, cx);
        } else if (value instanceof Call call
                && call.is("DATEADD")
                && call.arguments().size() == 3) {
            DatePart unit = DatePart.of(call.arguments().get(0));
            return unit == null
                    ? null
                    : moved(
                            call.arguments().get(2),
                            cx.wholeConstant(call.arguments().get(1)),
                            unit,
                            previous,
                            cx);
        } else if (value instanceof Expr.Binary sum
                && (sum.operator() == Operator.PLUS || sum.operator() == Operator.MINUS)) {
            long sign = sum.operator() == Operator.PLUS ? 1 : -1;
            List<IntervalPart> parts =
                    sum.right() instanceof Expr.Interval interval ? IntervalPart.parse(interval.text()) : List.of();
            if (parts.size() == 1) {
                return moved(
                        sum.left(), sign * parts.get(0).amount(), parts.get(0).unit(), previous, cx);
            }
            Long amount = cx.wholeConstant(sum.right());
            DatePart unit = cx.type(sum.left()).is(Type.Kind.DATE) ? DatePart.DAY : null;
            return amount == null ? null : moved(sum.left(), sign * amount, unit, previous, cx);
        }
        return null;
    }

    /** Only where many small steps land on the same value as one large one, which rules out floats. */
    private static @Nullable Counter moved(
            Expr from, @Nullable Long amount, @Nullable DatePart unit, Relation previous, Lowering cx) {
        Counter before = of(from, previous, cx);
        Type type = cx.type(from);
        boolean addsUp = unit == null
                ? type.isExact()
                : unit.compareTo(DatePart.MICROSECOND) <= 0
                        && (type.isTimestamp() || type.isUnknown() || (!unit.isTimeOfDay() && type.is(Type.Kind.DATE)));
        return before != null && before.amount == 0 && amount != null && addsUp
                ? new Counter(before.column, amount, unit)
                : null;
    }

    /** The column's value so many rounds later. */
    Expr after(Expr start, Expr rounds) {
        Expr distance = amount == 1 ? rounds : Expr.Binary.of(rounds, Operator.TIMES, Expr.Literal.of(amount));
        return unit == null
                ? Expr.Binary.of(start, Operator.PLUS, distance)
                : Call.of("DATEADD", Expr.Literal.of(unit.name()), distance, start);
    }

    /** At least the number of steps from the start to the limit. */
    Expr stepsUpTo(Expr start, Expr limit) {
        Expr distance = unit == null
                ? Call.of("CEIL", Expr.Binary.of(limit, Operator.MINUS, start))
                : Call.of("DATEDIFF", Expr.Literal.of(unit.name()), start, limit);
        return amount == 1
                ? distance
                : Call.of("CEIL", Expr.Binary.of(distance, Operator.DIVIDE, Expr.Literal.of(amount)));
    }

    /** A month after January 31 is February 28, and the month after that is March 28. */
    boolean canLoseDays() {
        return unit != null && unit.compareTo(DatePart.MONTH) <= 0;
    }
}
