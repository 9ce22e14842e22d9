package io.dtmigrate.rewrite.numbers;

import static io.dtmigrate.rewrite.numbers.NumberExprs.NARROW_DECIMAL_DIGITS;

import io.dtmigrate.analysis.ArithmeticTypes;
import io.dtmigrate.analysis.CommonType;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Feature;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.Rulebook;
import io.dtmigrate.rewrite.table.BoundArguments;
import io.dtmigrate.rewrite.table.Implementations;
import io.dtmigrate.settings.Assumption;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers signs and the five operators, so that a result neither overflows 32 bits nor loses decimal places. */
final class Arithmetic {
    private static final int INT_DIGITS = 10;
    private static final int LARGEST_SHIFT = 6;

    private Arithmetic() {}

    static void register(Rulebook rules, Implementations java) {
        rules.add(Expr.Unary.class, Arithmetic::sign);
        rules.add(Expr.Binary.class, (binary, cx) -> binary.operator().compares() ? null : binary(binary, cx));
        java.result("Remainder", call -> resultOf(Operator.MODULO, call));
        java.result(
                "Sign",
                call -> call.type("x").isExact()
                        ? Type.integer(1).orNull(call.type("x").nullable())
                        : call.type("x"));
        java.result(
                "Bits",
                call -> (call.type(0).is(Kind.BINARY) ? Type.of(Kind.BINARY) : Type.BIGINT)
                        .orNull(call.types().stream().anyMatch(type -> type.nullable() || type.isJson())));
        java.rule("WideInteger", call -> {
            Expr x = call.cx().lower(call.get("x"));
            return call.type("x").precision() > INT_DIGITS ? x : call.cx().targetCast(x, Type.BIGINT);
        });
        java.result("QuotientOrZero", call -> {
            Type quotient = resultOf(Operator.DIVIDE, call);
            return CommonType.of(quotient, Type.integer(1));
        });
    }

    private static Type resultOf(Operator operator, BoundArguments call) {
        List<Expr> operands = call.call().arguments();
        return call.analysis().type(Expr.Binary.of(operands.get(0), operator, operands.get(1)));
    }

    private static @Nullable Node sign(Expr.Unary unary, Lowering cx) {
        Type type = cx.type(unary.operand());
        if (unary.operator() == Operator.NOT || !(type.is(Kind.TEXT) || type.is(Kind.VARIANT))) {
            return null;
        }
        return new Expr.Unary(unary.src(), unary.operator(), cx.lower(cx.cast(unary.operand(), Type.FLOAT)));
    }

    private static @Nullable Node binary(Expr.Binary binary, Lowering cx) {
        Type result = cx.type(binary);
        Type left = cx.type(binary.left());
        Type right = cx.type(binary.right());
        if (result.isUnknown() && (left.isUnknown() || right.isUnknown())) {
            cx.assumeType(binary.operator() == Operator.DIVIDE ? "this division" : "this arithmetic");
            return null;
        }
        if (!isNumberLike(left) || !isNumberLike(right)) {
            return result.isUnknown()
                    ? cx.refuse("arithmetic on " + left.describe() + " and " + right.describe())
                    : null;
        }
        if (result.is(Kind.FLOAT)) {
            Expr divisor = cx.convert(binary.right(), Type.FLOAT);
            boolean divides = binary.operator() == Operator.DIVIDE || binary.operator() == Operator.MODULO;
            return rebuilt(
                    binary,
                    cx.lower(cx.convert(binary.left(), Type.FLOAT)),
                    divides && canBeZero(divisor, cx) ? cx.call("_DIVISOR", divisor) : cx.lower(divisor));
        }
        Operand a = Operand.of(binary.left(), right, cx);
        Operand b = Operand.of(binary.right(), left, cx);
        if (binary.operator() == Operator.DIVIDE) {
            warnIfWide(left, cx);
            return cx.<Expr>lower(cx.analysis().typed(Call.of("_DIVIDE", a.value, b.value), result));
        }
        return result.is(Kind.INTEGER) ? integers(binary, a, b, cx) : decimals(binary, a, b, cx);
    }

    /** Warns that a form holds only 19 whole digits, if {@code --integers decimal} says that values can have more. */
    static void warnIfWide(Type operand, Lowering cx) {
        if (cx.settings().decimalIntegers() && operand.wholeDigits() > Type.BIGINT_DIGITS + 1) {
            cx.warn(
                    "to keep its decimal places, this result has room for 19 digits before the point, and no more",
                    "If the values are that small, cast them to a type with 19 digits before the point in the source.");
        }
    }

    private static boolean isNumberLike(Type type) {
        return type.isUnknown()
                || type.is(Kind.NULL)
                || ArithmeticTypes.operand(type).isNumeric();
    }

    private static boolean canBeZero(Expr divisor, Lowering cx) {
        BigDecimal constant = NumberExprs.constant(divisor, cx.analysis());
        if (Trees.bare(divisor) instanceof Call call && call.is("NULLIF")) {
            BigDecimal excluded =
                    NumberExprs.constant(call.arguments().get(call.arguments().size() - 1), cx.analysis());
            return excluded == null || excluded.signum() != 0;
        }
        return constant == null || constant.signum() == 0;
    }

    /** An operand as an exact Snowflake number, with the type by which arithmetic counts its digits. */
    private record Operand(Expr value, Type type) {
        static Operand of(Expr written, Type other, Lowering cx) {
            Type own = cx.type(written);
            if (own.is(Kind.NULL)) {
                return new Operand(cx.cast(written, Type.integer(1)), Type.integer(1));
            }
            Type type = ArithmeticTypes.operand(written, other, cx.analysis());
            return new Operand(own.is(Kind.TEXT) ? cx.cast(written, type) : written, type);
        }

        Expr loweredAs(Type wanted, Lowering cx) {
            Expr lowered = cx.lower(value);
            return wanted.equals(type) ? lowered : cx.targetCast(lowered, wanted);
        }
    }

    private static Node integers(Expr.Binary binary, Operand a, Operand b, Lowering cx) {
        int digits = cx.type(binary).precision();
        int longer = Math.max(a.type.precision(), b.type.precision());
        // Two numbers of nine digits add up within 32 bits.
        boolean safe =
                digits < INT_DIGITS || (digits == INT_DIGITS && longer < digits && binary.operator() != Operator.TIMES);
        boolean widens = !safe && longer <= INT_DIGITS && binary.operator() != Operator.MODULO;
        boolean left = !(a.value instanceof Expr.Literal) || b.value instanceof Expr.Literal;
        return rebuilt(
                binary,
                a.loweredAs(widens && left ? Type.BIGINT : a.type, cx),
                b.loweredAs(widens && !left ? Type.BIGINT : b.type, cx));
    }

    private static Node decimals(Expr.Binary binary, Operand a, Operand b, Lowering cx) {
        Operator operator = binary.operator();
        Type result = cx.type(binary);
        Type left = ArithmeticTypes.narrowed(operator, a.type, b.type);
        Type right = ArithmeticTypes.narrowed(operator, b.type, a.type);
        boolean fits = ArithmeticTypes.fits(operator, left, right);
        if (!ArithmeticTypes.fits(operator, a.type, b.type)) {
            warnIfWide(a.type, cx);
            warnIfWide(b.type, cx);
        }
        boolean rounds = operator == Operator.TIMES && left.scale() + right.scale() > result.scale();
        if (cx.supports(Feature.FULL_SCALE)) {
            boolean narrow = Math.max(left.precision(), right.precision()) <= NARROW_DECIMAL_DIGITS;
            if (narrow && (rounds || result.precision() > NARROW_DECIMAL_DIGITS)) {
                left = Type.number(NARROW_DECIMAL_DIGITS + 1, left.scale());
            }
        } else if (!fits) {
            int shift = result.scale() - ArithmeticTypes.SAFE_SCALE;
            boolean shifts = operator == Operator.TIMES && shift <= LARGEST_SHIFT;
            if ((rounds || !shifts) && !cx.assumes(Assumption.LAST_DIGITS, "FALSE")) {
                cx.warn(
                        "this result needs over 38 digits on " + cx.title() + ", so its last decimal places can differ",
                        "If those places do not matter, pass --assume last-digits. Else cast the operands to narrower types in the source.");
            }
            if (shifts) {
                return shiftedProduct(a, b, shift, cx);
            }
        }
        Expr plain = rebuilt(binary, a.loweredAs(left, cx), b.loweredAs(right, cx));
        return fits && !rounds ? plain : cx.targetCast(plain, result);
    }

    /**
     * Computes {@code a * b} as {@code a * 10^n * b * 10^-n}, so that the target's limit of six places loses nothing.
     */
    private static Node shiftedProduct(Operand a, Operand b, int shift, Lowering cx) {
        cx.note(cx.title() + " would drop decimal places of this product, so it is scaled up and back");
        boolean leftIsFiner = a.type.scale() >= b.type.scale();
        int scale = ArithmeticTypes.SAFE_SCALE;
        return Form.of(
                leftIsFiner ? "CAST($1 * $3 * $2 AS $4) * $5" : "CAST($1 * ($2 * $3) AS $4) * $5",
                cx.lower(a.value),
                cx.lower(b.value),
                NumberExprs.powerOfTen(shift),
                cx.typeName(Type.number(Type.BIGINT_DIGITS + shift + scale, scale)),
                NumberExprs.powerOfTen(-shift));
    }

    private static Expr rebuilt(Expr.Binary original, Expr left, Expr right) {
        return new Expr.Binary(
                original.src(),
                NumberExprs.inPlaceOf(original.left(), left),
                original.operator(),
                NumberExprs.inPlaceOf(original.right(), right));
    }
}
