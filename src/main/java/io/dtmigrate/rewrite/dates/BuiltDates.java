package io.dtmigrate.rewrite.dates;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Lowering;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads text whose format shows in the expression that builds it, so that none has to be detected.
 * {@code TO_DATE(y || '-' || m || '-01')} becomes {@code MAKE_DATE(y, m, 1)}.
 */
final class BuiltDates {
    /** In a shape, 9 stands for a digit and ? for text that is not known. */
    private static final String UNKNOWN = "?";

    private static final String DAY = "9999-99-99";
    private static final Pattern ISO = Pattern.compile(DAY + "([ T]99:99(:99([.]9{1,6})?)?)?");
    private static final Pattern FIXED_WIDTH = Pattern.compile("(?i)(?!.*MMM)(YYYY|MM|DD|HH24|MI|SS|[-: ])++");
    private static final Pattern AT_DASH = Pattern.compile("(?<=-)|(?=-)");

    private BuiltDates() {}

    /** A date or a TIMESTAMP_NTZ with the value of the text; null if its format does not show. */
    static @Nullable Expr clock(Expr text, Kind to, Lowering cx) {
        String shape = shape(text, cx);
        if (!ISO.matcher(shape).matches()) {
            return fromParts(pieces(text, cx), cx);
        }
        Kind read = to == Kind.DATE && shape.equals(DAY) ? to : Kind.NTZ;
        return cx.typed(DateExprs.plainCast(text, read, cx), Type.of(read));
    }

    /** Whether it is a whole number, or the text of one. */
    static boolean isWholeNumber(Expr text, Lowering cx) {
        Type type = cx.type(beforeCast(text, cx));
        return type.isExact() && type.scale() == 0;
    }

    /** The {@code x} of {@code x::TEXT} or {@code TO_VARCHAR(x)}; any other expression itself. */
    private static Expr beforeCast(Expr text, Lowering cx) {
        Expr bare = Trees.bare(text);
        if (bare instanceof Expr.Cast cast
                && cast.style() != Expr.Cast.Style.TRY_CAST
                && cx.type(cast).is(Kind.TEXT)) {
            return beforeCast(cast.value(), cx);
        }
        List<Expr> arguments = arguments(bare, cx, "TO_CHAR", "TO_VARCHAR");
        return arguments.size() == 1 ? beforeCast(arguments.get(0), cx) : bare;
    }

    /** The arguments of a call of one of these functions; none for any other expression. */
    private static List<Expr> arguments(Expr value, Lowering cx, String... functions) {
        return value instanceof Call call && List.of(functions).contains(TimeZones.builtIn(call, cx))
                ? call.arguments()
                : List.of();
    }

    /** The values that are joined to make the text. */
    private static List<Expr> pieces(Expr text, Lowering cx) {
        Expr bare = beforeCast(text, cx);
        List<Expr> joined = bare instanceof Expr.Chain chain && chain.operator() == Operator.CONCAT
                ? chain.operands()
                : arguments(bare, cx, "CONCAT");
        return joined.isEmpty()
                ? List.of(bare)
                : joined.stream().flatMap(piece -> pieces(piece, cx).stream()).toList();
    }

    private static String shape(Expr text, Lowering cx) {
        return pieces(text, cx).stream().map(piece -> shapeOfPiece(piece, cx)).collect(Collectors.joining());
    }

    private static String shapeOfPiece(Expr piece, Lowering cx) {
        String constant = DateExprs.textConstant(piece, cx);
        if (constant != null) {
            return constant.replaceAll("[0-9]", "9");
        }
        List<Expr> printed = arguments(piece, cx, "TO_CHAR", "TO_VARCHAR");
        if (printed.size() == 2) {
            Type from = cx.type(printed.get(0));
            String format = Objects.requireNonNullElse(DateExprs.textConstant(printed.get(1), cx), "");
            return (from.is(Kind.DATE) || from.isTimestamp())
                            && FIXED_WIDTH.matcher(format).matches()
                    ? format.replace("24", "").replaceAll("[A-Za-z]", "9")
                    : UNKNOWN;
        }
        List<Expr> cut = arguments(piece, cx, "LEFT");
        Long length = cut.size() == 2 ? cx.wholeConstant(cut.get(1)) : null;
        if (length != null) {
            String whole = shape(cut.get(0), cx);
            return length >= 0 && length <= whole.length() && !whole.contains(UNKNOWN)
                    ? whole.substring(0, length.intValue())
                    : UNKNOWN;
        }
        return switch (cx.type(piece).kind()) {
            case DATE -> DAY;
            case TIME -> "99:99:99";
            case NTZ -> DAY + " 99:99:99.999";
            default -> UNKNOWN;
        };
    }

    /** Of the formats that Snowflake detects, only {@code YYYY-MM-DD} ends in two numbers that each follow a dash. */
    private static @Nullable Expr fromParts(List<Expr> pieces, Lowering cx) {
        List<Expr> parts = new ArrayList<>();
        for (Expr piece : pieces) {
            String constant = DateExprs.textConstant(piece, cx);
            parts.addAll(
                    constant == null
                            ? List.of(piece)
                            : AT_DASH.splitAsStream(constant)
                                    .map(DateExprs::text)
                                    .toList());
        }
        boolean fits = parts.size() == 5
                && "-".equals(DateExprs.textConstant(parts.get(1), cx))
                && "-".equals(DateExprs.textConstant(parts.get(3), cx))
                && (isNumber(parts.get(0), cx) || cx.type(parts.get(0)).is(Kind.TEXT))
                && isNumber(parts.get(2), cx)
                && isNumber(parts.get(4), cx);
        return fits
                ? DateExprs.step(
                        "_MAKE_DATE", number(parts.get(0), cx), number(parts.get(2), cx), number(parts.get(4), cx))
                : null;
    }

    /** Text of two characters is too short for a month's name, or for a day with a time. */
    private static boolean isNumber(Expr part, Lowering cx) {
        String constant = DateExprs.textConstant(part, cx);
        if (constant != null) {
            return constant.matches("[0-9]{1,4}");
        }
        List<Expr> cut = arguments(part, cx, "SUBSTR", "SUBSTRING", "LPAD");
        List<Expr> end = arguments(part, cx, "LEFT", "RIGHT");
        Expr length = cut.size() == 3 ? cut.get(((Call) part).is("LPAD") ? 1 : 2) : end.size() == 2 ? end.get(1) : null;
        return isWholeNumber(part, cx)
                || cx.type(part).isUnknown()
                || (length != null && Objects.equals(cx.wholeConstant(length), 2L));
    }

    private static Expr number(Expr part, Lowering cx) {
        String constant = DateExprs.textConstant(part, cx);
        if (constant != null && constant.matches("[0-9]{1,4}")) {
            return DateExprs.number(Long.parseLong(constant));
        } else if (cx.type(part).isUnknown()) {
            cx.assumeType("this date from joined text");
        }
        return cx.type(part).is(Kind.INTEGER) ? part : DateExprs.asInt(part, cx);
    }
}
