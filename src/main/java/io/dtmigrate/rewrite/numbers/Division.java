package io.dtmigrate.rewrite.numbers;

import static io.dtmigrate.rewrite.numbers.NumberExprs.NARROW_DECIMAL_DIGITS;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.table.Implementations;
import io.dtmigrate.rewrite.table.Invocation;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * Divides exact numbers to Snowflake's scale, rounding once. {@code _DIVIDE_DOWN} cuts the quotient instead.
 *
 * <p>Spark and Singdata give a quotient as many decimal places as 38 digits leave room for. So the dividend's declared
 * type decides how many there are.
 */
final class Division {
    /** With this many places to spare, rounding twice changes fewer than one quotient in ten million. */
    private static final int ENOUGH_SPARE_PLACES = 7;

    private static final int LARGEST_SCALE_TO_MULTIPLY = 9;

    private Division() {}

    static void register(Implementations java) {
        java.rule("DivideScaledDividend", Division::scaledDividend);
        java.rule("DivideWithSparePlaces", Division::withSparePlaces);
        java.rule("DivideWithoutRest", Division::withoutRest);
        java.rule("DivideToScale", Division::toScale);
        java.rule("DivideWholeNumbers", call -> wholeNumbers(call, 1));
        java.rule("DivideDown", Division::down);
        java.rule("DivideWholeNumbersDown", call -> wholeNumbers(call, 0));
    }

    /** The same as {@link #withSparePlaces}, as people write it: {@code a * 1.000000 / b}. */
    private static @Nullable Expr scaledDividend(Invocation call) {
        Type a = call.type("a");
        Type b = call.type("b");
        int places = call.result().scale() - a.scale();
        // A BIGINT counts as 20 digits, and the product takes two more.
        int wholeDigits = (a.is(Kind.INTEGER) ? Type.BIGINT_DIGITS + 1 : a.wholeDigits()) + 2;
        int spare = Type.MAX_PRECISION - wholeDigits - call.result().scale() - b.scale();
        if (places == 0 || spare < Math.min(b.precision(), ENOUGH_SPARE_PLACES)) {
            return null;
        }
        Expr one = NumberExprs.number(BigDecimal.ONE.setScale(places, RoundingMode.UNNECESSARY));
        return call.cx().targetCast(Form.of("$1 * $2 / $3", call.lowered("a"), one, call.lowered("b")), call.result());
    }

    /** Divides with extra decimal places and then rounds, which is right whether the target rounds or truncates. */
    private static @Nullable Expr withSparePlaces(Invocation call) {
        int spare = Type.MAX_PRECISION
                - dividendType(call).precision()
                - call.type("b").scale();
        boolean enough = spare >= Math.min(call.type("b").precision(), ENOUGH_SPARE_PLACES);
        return enough ? call.cx().targetCast(quotient(call, dividendType(call)), call.result()) : null;
    }

    /** Computes {@code (a - a % (b * 0.0000001)) / b}, which divides exactly, so only the final cast rounds. */
    private static @Nullable Expr withoutRest(Invocation call) {
        Lowering cx = call.cx();
        int places = call.result().scale() + 1;
        Type divisor = narrowed(call.type("b"), call.type("b").scale());
        Type dividend = narrowed(call.type("a"), divisor.scale() + places);
        // The product and the difference each take digits for a carry.
        if (Math.max(divisor.precision() + places + 2, dividend.precision() + 1) > Type.MAX_PRECISION) {
            return null;
        }
        Expr a = cx.targetCast(call.lowered("a"), dividend);
        Expr b = cx.targetCast(call.lowered("b"), divisor);
        return cx.targetCast(
                Form.of("($1 - $1 % ($2 * $3)) / $2", a, b, NumberExprs.powerOfTen(-places)), call.result());
    }

    private static Type narrowed(Type type, int scale) {
        return Type.number(Math.min(type.wholeDigits(), Type.BIGINT_DIGITS) + scale, scale);
    }

    private static Type dividendType(Invocation call) {
        return narrowed(call.type("a"), call.result().scale());
    }

    private static Expr quotient(Invocation call, Type dividend) {
        Lowering cx = call.cx();
        Expr a = call.get("a");
        return Form.of("$1 / $2", NumberExprs.inPlaceOf(a, cx.targetCast(cx.lower(a), dividend)), call.lowered("b"));
    }

    /** Casts the dividend so wide that the quotient gets exactly Snowflake's scale, and is rounded once. */
    private static Expr toScale(Invocation call) {
        Type dividend = Type.number(
                Type.MAX_PRECISION - call.type("b").scale(), call.result().scale());
        return call.cx().targetCast(quotient(call, dividend), call.result());
    }

    private static Expr down(Invocation call) {
        Lowering cx = call.cx();
        int places = Type.MAX_PRECISION - Type.BIGINT_DIGITS;
        Expr quotient = cx.typed(quotient(call, dividendType(call)), Type.number(Type.MAX_PRECISION, places));
        Call cut = Call.of("_TRUNCATE", quotient, Expr.Literal.of(call.result().scale()));
        return cx.<Expr>lower(cx.analysis().typed(cut, call.result()));
    }

    /** For a target whose {@code /} is floating point: scales both sides to integers, and divides with {@code //}. */
    private static Expr wholeNumbers(Invocation call, int extraPlaces) {
        Lowering cx = call.cx();
        Type a = call.type("a");
        Type b = call.type("b");
        int places = call.result().scale() + extraPlaces;
        Expr divisor = b.is(Kind.INTEGER) ? call.lowered("b") : unscaled(call.get("b"), cx);
        return Form.of(
                "CAST($1 * $2 // $3 * $4 AS $5)",
                unscaled(call.get("a"), cx),
                NumberExprs.powerOfTen(places + b.scale() - a.scale()),
                divisor,
                NumberExprs.powerOfTen(-places),
                cx.typeName(call.result()));
    }

    private static Expr unscaled(Expr number, Lowering cx) {
        Type type = cx.type(number);
        Expr value = cx.lower(number);
        if (type.scale() == 0) {
            return Form.of("CAST($1 AS HUGEINT)", value);
        }
        Expr wide = cx.targetCast(value, Type.number(Type.MAX_PRECISION, type.scale()));
        if (type.scale() > LARGEST_SCALE_TO_MULTIPLY) {
            return Form.of("CAST(REPLACE(CAST($1 AS VARCHAR), '.', '') AS HUGEINT)", wide);
        }
        boolean hasRoom = type.precision() + type.scale() <= NARROW_DECIMAL_DIGITS;
        return Form.of("CAST($1 * $2 AS HUGEINT)", hasRoom ? value : wide, NumberExprs.powerOfTen(type.scale()));
    }
}
