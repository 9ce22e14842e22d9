package io.dtmigrate.rewrite.text;

import io.dtmigrate.analysis.Collation;
import io.dtmigrate.analysis.CommonType;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.rewrite.Collations;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.clauses.ExprEquality;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Makes Snowflake's implicit casts explicit where targets differ: {@code date_column = text_column} gains
 * {@code ::DATE}.
 */
final class ImplicitCasts {
    private static final Pattern DECIMAL = Pattern.compile("-?\\d{1,18}(\\.\\d{1,18})?");
    private static final Pattern SMALL_INTEGER = Pattern.compile("\\d{1,9}");
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    private static final Pattern TIMESTAMP =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\d( \\d\\d:\\d\\d:\\d\\d(\\.\\d{1,6})?)?");
    private static final Pattern TIME = Pattern.compile("\\d\\d:\\d\\d:\\d\\d");

    /** The type in which a VARIANT is compared with a NUMBER column. As FLOATs, long ids could falsely match. */
    private static final Type EXACT_FROM_VARIANT = Type.number(Type.MAX_PRECISION, 12);

    /** With at most two arguments, these return the first one's value from some row, and so have its type. */
    private static final Set<String> PICK_A_ROW =
            Set.of("LAG", "LEAD", "FIRST_VALUE", "LAST_VALUE", "NTH_VALUE", "MIN", "MAX", "ANY_VALUE");

    private ImplicitCasts() {}

    /** Values that are compared with one another. The same list if none needs a conversion. */
    static List<Expr> compared(List<Expr> operands, Lowering cx) {
        List<Expr> values = inCommonType(operands, cx);
        Collation collation = cx.analysis().collation(operands);
        boolean asText = !collation.isBinary()
                && values.stream()
                        .map(cx::type)
                        .allMatch(type -> type.is(Kind.TEXT) || type.is(Kind.NULL) || type.isUnknown());
        return asText ? map(values, value -> Collations.key(value, collation, cx)) : values;
    }

    private static List<Expr> inCommonType(List<Expr> operands, Lowering cx) {
        if (areAlike(operands, cx) && !cx.type(operands.get(0)).isUnknown()) {
            return operands;
        }
        List<Expr> values = withNumbersForText(operands, cx);
        Type common = commonType(values, cx);
        if (common.isUnknown()) {
            if (mayNeedConversion(values, cx)) {
                cx.assumeType("this comparison");
            }
            return values;
        }
        // Targets take the type from the first two operands, and convert later string constants to it.
        boolean typed = cx.type(values.get(0)).is(common.kind())
                || cx.type(values.get(1)).is(common.kind());
        return map(values, value -> comparesAlike(value, common, typed, cx) ? value : cx.convert(value, common));
    }

    /** The branches of a CASE or a COALESCE. The same list if none needs a conversion. */
    static List<Expr> branches(List<Expr> results, Lowering cx) {
        Type common = CommonType.of(cx.analysis().types(results));
        if (common.isUnknown() && mayNeedConversion(results, cx) && !areOneColumn(results, cx)) {
            cx.assumeType("this choice between values");
        }
        return map(results, result -> cx.convert(result, common));
    }

    static Expr condition(Expr value, Lowering cx) {
        return cx.convert(value, Type.BOOLEAN);
    }

    /** The list itself if the function changes nothing. */
    static List<Expr> map(List<Expr> values, UnaryOperator<Expr> function) {
        List<Expr> results = values;
        for (int i = 0; i < values.size(); i++) {
            Expr result = function.apply(values.get(i));
            if (result != values.get(i)) {
                results = results == values ? new ArrayList<>(values) : results;
                results.set(i, result);
            }
        }
        return results;
    }

    private static boolean areAlike(List<Expr> operands, Lowering cx) {
        Kind kind = cx.type(operands.get(0)).kind();
        for (int i = 1; i < operands.size(); i++) {
            if (!cx.type(operands.get(i)).is(kind) || kind == Kind.NUMBER || kind == Kind.ARRAY) {
                return false;
            }
        }
        return true;
    }

    /** Turns {@code '1.234567'} beside a number into a numeric constant. Other text would convert to NUMBER(18, 5). */
    private static List<Expr> withNumbersForText(List<Expr> operands, Lowering cx) {
        if (!Loops.any(operands, operand -> cx.type(operand).isNumeric())) {
            return operands;
        }
        Type first = cx.type(operands.get(0));
        boolean integers = first.is(Kind.INTEGER)
                && first.precision() == Type.BIGINT_DIGITS
                && operands.stream().skip(1).allMatch(operand -> fits(operand, SMALL_INTEGER));
        return integers
                ? operands
                : map(operands, operand -> {
                    Expr.Literal text = cx.literal(operand);
                    return text != null && fits(text, DECIMAL)
                            ? new Expr.Literal(operand.src(), Expr.Literal.Kind.NUMBER, text.value())
                            : operand;
                });
    }

    private static Type commonType(List<Expr> values, Lowering cx) {
        boolean exactColumn = Loops.any(values, value -> cx.type(value).isExact() && cx.literal(value) == null);
        List<Type> types = new ArrayList<>(cx.analysis().types(values));
        types.replaceAll(type -> exactColumn && type.is(Kind.VARIANT) ? EXACT_FROM_VARIANT : type);
        boolean integers =
                types.get(0).is(Kind.INTEGER) && values.stream().skip(1).allMatch(value -> fits(value, SMALL_INTEGER));
        return integers ? types.get(0) : CommonType.of(types);
    }

    private static boolean comparesAlike(Expr value, Type common, boolean typed, Lowering cx) {
        Type own = cx.type(value);
        boolean zoned =
                common.isTimestamp() && (!common.is(Kind.NTZ) || cx.settings().zonedTimestamps());
        boolean widens = common.isTimestamp() && (own.is(Kind.DATE) || own.isTimestamp());
        if (widens
                && (own.is(Kind.LTZ)
                        || own.is(Kind.TZ)
                        || (own.is(Kind.NTZ) && cx.settings().zonedTimestamps()))) {
            return true;
        }
        Pattern plain = switch (common.kind()) {
            case INTEGER -> SMALL_INTEGER;
            case DATE -> DATE;
            case TIME -> TIME;
            case NTZ, LTZ, TZ -> TIMESTAMP;
            default -> null;
        };
        boolean alike = widens || (typed && plain != null && fits(value, plain));
        if (alike && zoned && cx.settings().timezone() == null) {
            cx.dependencies().useZone(cx.place());
        }
        return alike && (!zoned || cx.settings().timezone() == null);
    }

    private static boolean mayNeedConversion(List<Expr> values, Lowering cx) {
        return values.stream().filter(value -> !isPlainConstant(value, cx)).count() > 1;
    }

    /**
     * Whether all values come from one column, as in {@code COALESCE(x, LAG(x) OVER w)}, and so share its unknown type.
     */
    private static boolean areOneColumn(List<Expr> values, Lowering cx) {
        Expr first = ofAnyRow(values.get(0), cx);
        return values.stream()
                .allMatch(value -> cx.type(value).is(Kind.NULL) || ExprEquality.of(first, ofAnyRow(value, cx), cx));
    }

    private static Expr ofAnyRow(Expr value, Lowering cx) {
        return cx.analysis().resolved(value) instanceof Call call
                        && PICK_A_ROW.contains(call.name().key())
                        && !call.arguments().isEmpty()
                        && call.arguments().size() <= 2
                ? call.arguments().get(0)
                : value;
    }

    private static boolean isPlainConstant(Expr value, Lowering cx) {
        Expr.Literal constant = cx.literal(value);
        if (constant == null || constant.kind() != Expr.Literal.Kind.STRING) {
            return cx.type(value).is(Kind.NULL);
        }
        return constant.value().isEmpty()
                || !Character.isDigit(constant.value().charAt(0))
                || fits(constant, TIMESTAMP)
                || fits(constant, SMALL_INTEGER);
    }

    private static boolean fits(Expr value, Pattern shape) {
        return value instanceof Expr.Literal text
                && text.kind() == Expr.Literal.Kind.STRING
                && shape.matcher(text.value()).matches();
    }
}
