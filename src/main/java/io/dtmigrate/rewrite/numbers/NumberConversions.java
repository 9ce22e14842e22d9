package io.dtmigrate.rewrite.numbers;

import io.dtmigrate.analysis.ArithmeticTypes;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.ast.TypeName;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.table.BoundArguments;
import io.dtmigrate.rewrite.table.Implementations;
import io.dtmigrate.rewrite.table.Invocation;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The forms of TO_NUMBER, TO_DOUBLE and their TRY_ variants that need Java. */
final class NumberConversions {
    /** The significant digits that a float always keeps. */
    static final int FLOAT_DIGITS = 15;

    private static final int SPARE_PLACES = 6;
    private static final Pattern PLAIN_INTEGER = Pattern.compile("-?\\d+");
    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");
    private static final Pattern IN_A_NUMBER = Pattern.compile("[-.0-9]");

    private NumberConversions() {}

    static void register(Implementations java) {
        java.result("ToNumber", NumberConversions::result);
        java.result(
                "ToFloat",
                call -> Type.FLOAT.orNull(
                        call.type("x").nullable() || call.type("x").isJson()));
        java.rule("AsText", call -> call.cx().lower(call.cx().convert(call.get("x"), Type.TEXT)));
        java.rule("NumberWithOptions", NumberConversions::withOptions);
        java.rule("NumberConstant", NumberConversions::constant);
        java.rule("FloatConstant", NumberConversions::floatConstant);
        java.rule("FloatToNumber", NumberConversions::fromFloat);
        java.rule("FloatToManyPlaces", NumberConversions::toManyPlaces);
        java.rule("JsonToNumber", NumberConversions::fromJson);
        java.rule("WholeFromJson", NumberConversions::wholeFromJson);
        java.rule(
                "DecimalFromJson",
                call -> fromJsonDouble(Call.of("_UNQUOTED_DOUBLE", call.get("x")), call.result(), call.cx()));
        java.rule("CastDecimalText", NumberConversions::fromDecimalText);
        java.rule("DecimalThroughFloat", NumberConversions::throughFloat);
    }

    private static boolean hasFormat(BoundArguments call) {
        return call.count() > 1 && call.type(1).is(Kind.TEXT);
    }

    private static boolean tries(Call call) {
        return call.name().key().startsWith("TRY_");
    }

    private static Type result(BoundArguments call) {
        List<Expr> arguments = call.call().arguments();
        List<Integer> sizes = new ArrayList<>();
        for (Expr size : arguments.subList(hasFormat(call) ? 2 : 1, arguments.size())) {
            BigDecimal value = NumberExprs.constant(size, call.analysis());
            if (value == null || value.signum() < 0 || value.compareTo(BigDecimal.valueOf(Type.MAX_PRECISION)) > 0) {
                return Type.UNKNOWN;
            }
            sizes.add(value.intValue());
        }
        Type from = call.type(0);
        Type to = call.analysis().declared(new TypeName(Src.NONE, "NUMBER", sizes, List.of()));
        return to.orNull(from.nullable() || from.isJson() || tries(call.call()));
    }

    /** A call with a format, a precision or a scale. */
    private static @Nullable Expr withOptions(Invocation call) {
        Lowering cx = call.cx();
        Expr x = call.get("x");
        if (call.result().isUnknown()) {
            return null;
        }
        Expr.Literal models =
                hasFormat(call.arguments()) ? cx.literal(call.all().get(1)) : Expr.Literal.of("AUTO");
        if (models == null) {
            return cx.refuse("a number format that is not a constant");
        }
        if (models.value().equalsIgnoreCase("AUTO") || cx.type(x).isNumeric()) {
            return converted(x, tries(call.call()), call);
        }
        List<Node> branches = new ArrayList<>();
        Expr text = cx.convert(x, Type.TEXT);
        for (String model : models.value().split("\\|", -1)) {
            NumberFormat format = NumberFormat.parse(model);
            if (format == null || !isReadable(format)) {
                return cx.refuse("this number format");
            }
            Expr matches = cx.call("_REGEX_FINDS", text, Expr.Literal.of(format.inputPattern()));
            branches.add(Form.of("WHEN $1 THEN $2", matches, read(text, format, call)));
        }
        cx.note("text that does not fit the number format gives NULL");
        return Form.of("CASE $1 END", Form.sequence(Form.Gap.SPACE, branches));
    }

    private static Expr converted(Expr x, boolean tries, Invocation call) {
        String name = (tries ? "TRY_" : "") + (call.result().is(Kind.FLOAT) ? "TO_DOUBLE" : "TO_NUMBER");
        return call.cx().<Expr>lower(call.cx().analysis().typed(Call.of(name, x), call.result()));
    }

    private static boolean isReadable(NumberFormat format) {
        String literals = format.prefix() + format.suffix();
        if (format.notation().isHex()) {
            return literals.isEmpty() && !format.dollar() && format.sign() == NumberFormat.Sign.UNSTATED;
        }
        return !format.percent() && !IN_A_NUMBER.matcher(literals).find();
    }

    /** The value of text that is known to fit the format. */
    private static Expr read(Expr text, NumberFormat format, Invocation call) {
        Lowering cx = call.cx();
        Expr plain;
        if (format.notation().isHex()) {
            plain = cx.call("_HEX_TO_DECIMAL", Call.of("_REMOVE_ALL", text, Expr.Literal.of("\\s")));
        } else if (format.sign().isLast()) {
            plain = Form.of(
                    "CONCAT(CASE WHEN $1 LIKE '%-%' THEN '-' ELSE '' END, $2)",
                    cx.lower(text), cx.call("_REMOVE_ALL", text, Expr.Literal.of("[^.0-9]")));
        } else {
            plain = cx.call("_REMOVE_ALL", text, Expr.Literal.of("[^-.0-9]"));
        }
        Type to = call.result();
        Type first = to.is(Kind.INTEGER) ? Type.number(Type.MAX_PRECISION, 0) : to;
        Expr value = Form.of("$1($2 AS $3)", tries(call.call()) ? "TRY_CAST" : "CAST", plain, cx.typeName(first));
        return to.is(Kind.INTEGER) ? cx.targetCast(value, to) : value;
    }

    /** A constant string. {@code '12'} is cast as it is, and {@code ' 1e3'} is first rewritten to {@code '1000'}. */
    private static @Nullable Expr constant(Invocation call) {
        String text = Objects.requireNonNull(call.constant("x"));
        BigDecimal value = ArithmeticTypes.constant(text.strip());
        Type to = call.result();
        if (value == null || !text.chars().allMatch(c -> c < Byte.MAX_VALUE)) {
            return null;
        }
        boolean plain = (to.is(Kind.INTEGER) ? PLAIN_INTEGER : PLAIN_NUMBER)
                .matcher(text)
                .matches();
        String digits = value.setScale(to.scale(), RoundingMode.HALF_UP).toPlainString();
        return castConstant(plain ? call.lowered("x") : Expr.Literal.of(digits), call);
    }

    private static @Nullable Expr floatConstant(Invocation call) {
        String text = Objects.requireNonNull(call.constant("x"));
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "nan" -> castConstant(Expr.Literal.of("NaN"), call);
            case "inf", "+inf", "infinity", "+infinity" -> castConstant(Expr.Literal.of("Infinity"), call);
            case "-inf", "-infinity" -> castConstant(Expr.Literal.of("-Infinity"), call);
            default -> PLAIN_NUMBER.matcher(text).matches() ? castConstant(call.lowered("x"), call) : null;
        };
    }

    private static Expr castConstant(Expr text, Invocation call) {
        return new Expr.Cast(Src.NONE, text, call.cx().typeName(call.result()), style(call));
    }

    private static Expr.Cast.Style style(Invocation call) {
        return tries(call.call()) ? Expr.Cast.Style.TRY_CAST : Expr.Cast.Style.CAST;
    }

    private static @Nullable Expr toManyPlaces(Invocation call) {
        if (call.result().scale() + 1 < FLOAT_DIGITS) {
            return null;
        }
        Lowering cx = call.cx();
        cx.warn(
                "digits of a float past the 15th can differ in a decimal",
                "Cast it to fewer decimal places in the source.");
        return cx.targetCast(call.lowered("x"), call.result());
    }

    /** Scales, rounds to a whole float, and scales back. A direct cast truncates on some targets, or rounds twice. */
    private static Expr fromFloat(Invocation call) {
        Lowering cx = call.cx();
        Type to = call.result();
        Expr longer = toManyPlaces(call);
        if (longer != null) {
            return longer;
        }
        boolean fits = to.scale() <= ArithmeticTypes.SAFE_SCALE || to.precision() + to.scale() < Type.MAX_PRECISION;
        if (!fits && Type.BIGINT_DIGITS + 2 * to.scale() >= Type.MAX_PRECISION) {
            return withSparePlaces(call.lowered("x"), to, cx);
        }
        return Form.of(
                "CAST(CAST(ROUND($1 * $2) AS $3) * $4 AS $5)",
                cx.lower(beforeRounding(call.get("x"), to.scale(), cx)),
                NumberExprs.powerOfTen(to.scale()),
                cx.typeName(Type.number(fits ? to.precision() : Type.BIGINT_DIGITS + to.scale(), 0)),
                NumberExprs.powerOfTen(-to.scale()),
                cx.typeName(to));
    }

    /** The {@code f} of {@code ROUND(f, 2)::NUMBER(10, 2)}, whose cast rounds in the same way. */
    private static Expr beforeRounding(Expr floating, int places, Lowering cx) {
        return Trees.bare(floating) instanceof Call round
                        && round.is("ROUND")
                        && round.arguments().size() == 2
                        && cx.environment().userFunction(round) == null
                        && cx.type(round.arguments().get(0)).is(Kind.FLOAT)
                        && Objects.equals(cx.wholeConstant(round.arguments().get(1)), (long) places)
                ? round.arguments().get(0)
                : floating;
    }

    /** For a target whose JSON numbers are integers and doubles. Long integers and quoted numbers keep their digits. */
    private static Expr fromJson(Invocation call) {
        Lowering cx = call.cx();
        Expr value = call.get("x");
        Type to = call.result();
        if (to.is(Kind.NUMBER) && to.precision() <= FLOAT_DIGITS) {
            return fromJsonDouble(Call.of("_FINITE_DOUBLE", value), to, cx);
        }
        return Form.of(
                "IF($1, $2, $3)",
                cx.call("_LACKS_DIGITS", value),
                fromJsonDouble(Call.of("_UNQUOTED_DOUBLE", value), to, cx),
                cx.lower(cx.cast(Call.of("_JSON_TO_TEXT", value), to)));
    }

    private static Expr wholeFromJson(Invocation call) {
        return call.result().is(Kind.INTEGER)
                ? call.cx().call("_UNQUOTED_BIGINT", call.get("x"))
                : call.cx().targetCast(call.lowered("x"), call.result());
    }

    /** Text with no plus sign and no exponent. It can have a fraction, which only the cast to a decimal rounds. */
    private static Expr fromDecimalText(Invocation call) {
        Lowering cx = call.cx();
        Type to = call.result();
        Type decimal = to.is(Kind.INTEGER) ? Type.number(Type.MAX_PRECISION, 0) : to;
        Expr value = new Expr.Cast(Src.NONE, call.lowered("x"), cx.typeName(decimal), style(call));
        return to.is(Kind.INTEGER) ? cx.targetCast(value, to) : value;
    }

    /** Snowflake holds such a number as a decimal, so it rounds the digits as written, and 1.005 goes up. */
    private static Expr fromJsonDouble(Expr value, Type to, Lowering cx) {
        return to.scale() == 0 || spareScale(to) == to.scale()
                ? cx.lower(cx.cast(value, to))
                : withSparePlaces(cx.lower(value), to, cx);
    }

    private static int spareScale(Type to) {
        return Math.max(to.scale(), Math.min(to.scale() + SPARE_PLACES, Type.MAX_PRECISION - Type.BIGINT_DIGITS));
    }

    /** A cast from DOUBLE can truncate, so this casts to extra places first, and a second cast rounds. */
    private static Expr withSparePlaces(Expr floating, Type to, Lowering cx) {
        TypeName spare = cx.typeName(Type.number(Type.MAX_PRECISION, spareScale(to)));
        return cx.targetCast(Form.of("$1::$2", floating, spare), to);
    }

    /** Text with a plus sign or an exponent is read as a float. */
    private static Expr throughFloat(Invocation call) {
        Lowering cx = call.cx();
        Expr text = cx.call("_AS_TEXT", call.get("x"));
        String cast = tries(call.call()) ? "TRY_CAST" : "CAST";
        Expr floating = Form.of("$1($2 AS DOUBLE)", cast, text);
        return Form.of(
                "CASE WHEN $1 RLIKE '[+eE]' THEN $2 ELSE $3($1 AS $4) END",
                text,
                withSparePlaces(floating, call.result(), cx),
                cast,
                cx.typeName(call.result()));
    }
}
