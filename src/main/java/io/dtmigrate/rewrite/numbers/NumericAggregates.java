package io.dtmigrate.rewrite.numbers;

import io.dtmigrate.analysis.ArithmeticTypes;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.OrderBy;
import io.dtmigrate.ast.Window;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.table.BoundArguments;
import io.dtmigrate.rewrite.table.Implementations;
import io.dtmigrate.rewrite.table.Invocation;
import io.dtmigrate.settings.Assumption;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SUM, AVG, variances and percentiles, whose results have a scale of Snowflake's own when their input is exact. */
final class NumericAggregates {
    private static final int FEW_PLACES = 3;
    private static final int VARIANCE_PLACES = 6;
    private static final int SCALE_LIMIT = 12;
    private static final Type KURTOSIS = Type.number(Type.BIGINT_DIGITS + SCALE_LIMIT, SCALE_LIMIT);

    private NumericAggregates() {}

    static void register(Implementations java) {
        java.result("Sum", call -> sum(call.type("x")));
        java.result("Average", call -> average(call.type("x"), call.call().over()));
        java.result("Variance", call -> variance(call.type("x")));
        java.result("Kurtosis", call -> call.type("x").isExact() ? KURTOSIS : Type.FLOAT);
        java.result("Median", call -> interpolated(call.type("x")));
        java.result("Interpolated", call -> interpolated(ranked(call)));
        java.result("Ranked", call -> ranked(call).orNull(true));
        java.rule("Average", NumericAggregates::lowerAverage);
        java.rule("ExactDeviation", NumericAggregates::lowerDeviation);
        java.rule("ExactVariance", NumericAggregates::lowerVariance);
        java.rule("Median", call -> interpolate(call, call.get("x"), "_MEDIAN"));
        java.rule("Percentile", NumericAggregates::lowerPercentile);
    }

    private static Type sum(Type x) {
        if (x.isExact()) {
            return x.is(Kind.INTEGER) ? Type.BIGINT : Type.number(Type.MAX_PRECISION, x.scale());
        }
        return x.orNull(true);
    }

    private static Type average(Type x, @Nullable Window over) {
        if (!x.isExact()) {
            return x.orNull(true);
        }
        Type quotient = ArithmeticTypes.binary(Operator.DIVIDE, sum(x), Type.BIGINT);
        int scale = isCut(over) ? Math.min(x.scale() + FEW_PLACES, quotient.scale()) : quotient.scale();
        return Type.number(quotient.wholeDigits() + scale, scale);
    }

    /** Whether AVG truncates to three extra places. It does in every window but a running one by RANGE. */
    private static boolean isCut(@Nullable Window over) {
        if (over == null) {
            return false;
        }
        Window.Frame frame = over.frame();
        if (frame == null) {
            return over.order() == null;
        }
        Window.Bound end = frame.end();
        boolean fromStart =
                frame.start().side() == Window.Side.PRECEDING && frame.start().offset() == null;
        return !(frame.range() && fromStart && (end == null || end.side() == Window.Side.CURRENT));
    }

    private static Expr lowerAverage(Invocation call) {
        Arithmetic.warnIfWide(call.type("x"), call.cx());
        Call original = call.call();
        Lowering cx = call.cx();
        if (allowsFloat(call.get("x"), cx)) {
            return cx.targetCast(cx.lowerChildren(original.withArguments(call.all())), call.result());
        }
        Call quotient = Call.of(
                isCut(original.over()) ? "_DIVIDE_DOWN" : "_DIVIDE",
                NumberExprs.aggregate(original, "SUM", call.get("x")),
                NumberExprs.aggregate(original, "COUNT", call.get("x")));
        return cx.<Expr>lower(cx.analysis().typed(quotient, call.result()));
    }

    /** Under {@code last-digits} an average can be a float, which keeps the whole digits of values up to 1E15. */
    private static boolean allowsFloat(Expr x, Lowering cx) {
        return cx.assumes(Assumption.LAST_DIGITS, "ABS($1) >= 1E15", x);
    }

    private static Type variance(Type x) {
        if (!x.isExact()) {
            return x.orNull(true);
        }
        int scale = Math.max(x.scale(), Math.min(2 * x.scale() + VARIANCE_PLACES, SCALE_LIMIT));
        return Type.number(2 * x.wholeDigits() + 1 + scale, scale);
    }

    private static Expr lowerVariance(Invocation call) {
        Lowering cx = call.cx();
        Expr floating = cx.typed(call.lowered("x"), Type.FLOAT);
        Call variance = NumberExprs.aggregate(call.call(), call.name(), floating);
        boolean tolerated =
                isLongerThanFloat(call) && cx.assumes(Assumption.LAST_DIGITS, "ABS($1) >= 1E7", call.get("x"));
        return fromFloat(variance, tolerated, call);
    }

    /** The root of the rounded variance: {@code STDDEV_POP} of 6, 10 and 14 is the root of 10.666667. */
    private static Expr lowerDeviation(Invocation call) {
        Lowering cx = call.cx();
        Expr floating = cx.typed(call.lowered("x"), Type.FLOAT);
        if (allowsFloat(call.get("x"), cx)) {
            return cx.lower(call.call().withArguments(List.of(floating)));
        }
        cx.note("Snowflake rounds the variance of exact numbers to a fixed number of places before it takes the root");
        // A windowed variance ignores DISTINCT, and a deviation does not. Singdata is also known to take STDDEV with
        // OVER.
        Expr variance = call.call().over() != null
                ? Call.of("SQUARE", NumberExprs.aggregate(call.call(), call.name(), floating))
                : NumberExprs.aggregate(
                        call.call(), call.name().equals("STDDEV_POP") ? "VAR_POP" : "VAR_SAMP", floating);
        return Form.of(
                "SQRT(ROUND($1, $2))",
                cx.lower(variance),
                variance(call.type("x")).scale());
    }

    private static Type ranked(BoundArguments call) {
        OrderBy order = call.call().withinGroup();
        return order == null
                ? Type.UNKNOWN
                : call.analysis().type(order.keys().get(0).value());
    }

    private static Type interpolated(Type x) {
        return x.isExact()
                ? Type.number(x.precision() + FEW_PLACES, Math.min(x.scale() + FEW_PLACES, Type.MAX_PRECISION))
                : ArithmeticTypes.operand(x).orNull(true);
    }

    private static @Nullable Expr lowerPercentile(Invocation call) {
        OrderBy order = call.call().withinGroup();
        Expr.Literal written = call.cx().literal(call.get("share"));
        BigDecimal share = written == null ? null : ArithmeticTypes.constant(written.value());
        if (order == null || order.keys().size() != 1 || share == null) {
            return null;
        }
        OrderBy.Key key = order.keys().get(0);
        if (call.name().equals("PERCENTILE_DISC")) {
            Expr ascending = Expr.Literal.of(!key.descending());
            return call.cx()
                    .<Expr>lower(NumberExprs.aggregate(
                            call.call(), "_VALUE_AT_SHARE", key.value(), NumberExprs.number(share), ascending));
        }
        Expr fromBelow = NumberExprs.number(key.descending() ? BigDecimal.ONE.subtract(share) : share);
        return interpolate(call, key.value(), "_PERCENTILE", fromBelow);
    }

    private static Expr interpolate(Invocation call, Expr x, String step, Expr... options) {
        Lowering cx = call.cx();
        List<Expr> arguments = new ArrayList<>(List.of(x));
        arguments.addAll(List.of(options));
        Call floating = NumberExprs.aggregate(call.call(), step).withArguments(arguments);
        if (call.result().isUnknown()) {
            cx.assumeType(call.name());
        }
        return call.result().isExact()
                ? fromFloat(floating, isLongerThanFloat(call) && allowsFloat(x, cx), call)
                : cx.lower(floating);
    }

    private static boolean isLongerThanFloat(Invocation call) {
        return call.result().precision() > NumberConversions.FLOAT_DIGITS;
    }

    private static Expr fromFloat(Expr floating, boolean tolerated, Invocation call) {
        Lowering cx = call.cx();
        if (isLongerThanFloat(call) && !tolerated) {
            cx.warn(
                    cx.title() + " computes " + call.name() + " as a float, so digits past the 15th can differ",
                    "If those digits do not matter, pass --assume last-digits. Else cast the values to a narrower type in the source.");
        }
        return cx.lower(cx.cast(floating, call.result()));
    }
}
