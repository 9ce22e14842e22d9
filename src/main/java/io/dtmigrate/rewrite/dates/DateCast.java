package io.dtmigrate.rewrite.dates;

import static io.dtmigrate.rewrite.dates.DateExprs.step;
import static io.dtmigrate.rewrite.dates.DateExprs.text;

import io.dtmigrate.analysis.DatePart;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Feature;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.table.Invocation;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A cast or a TO_ function whose result is a date, a time or a timestamp.
 *
 * @param format the format of a text, or the scale of a number
 */
record DateCast(Expr value, @Nullable Expr format, Kind to, boolean tries) {
    static Expr lower(Invocation call) {
        List<Expr> arguments = call.call().arguments();
        return of(call.call(), arguments, call.result().kind()).lower(call.cx());
    }

    /** Recognises {@code x::TIMESTAMP} and {@code TO_TIMESTAMP(x)}; null for any other expression. */
    static @Nullable DateCast behind(Expr expr, Lowering cx) {
        Expr bare = cx.analysis().resolved(expr);
        Kind kind = cx.type(bare).kind();
        if (bare instanceof Expr.Cast cast && cx.type(cast).isTimestamp() && !FractionalSeconds.cuts(cast)) {
            return new DateCast(cast.value(), null, kind, cast.style() == Expr.Cast.Style.TRY_CAST);
        }
        return bare instanceof Call call
                        && cx.type(call).isTimestamp()
                        && TimeZones.builtIn(call, cx).contains("TO_TIMESTAMP")
                ? of(call, call.arguments(), kind)
                : null;
    }

    private static DateCast of(Call call, List<Expr> arguments, Kind to) {
        Expr format = arguments.size() > 1 ? arguments.get(1) : null;
        boolean detects =
                format instanceof Expr.Literal literal && literal.value().equalsIgnoreCase("AUTO");
        return new DateCast(
                arguments.get(0), detects ? null : format, to, call.name().key().startsWith("TRY_"));
    }

    /** The same input converted to another type. It is lowered and typed, so it can be an argument of other rules. */
    Expr as(Kind other, Lowering cx) {
        return cx.typed(new DateCast(value, format, other, tries).lower(cx), Type.of(other));
    }

    boolean readsText(Lowering cx) {
        Type from = cx.type(value);
        boolean scaled = format != null && cx.type(format).isNumeric();
        boolean formatted = format != null && (from.isNumeric() || from.isUnknown());
        // Snowflake's TRY_ conversions take only text.
        return !scaled && (from.is(Kind.TEXT) || from.isJson() || formatted || (tries && from.isUnknown()));
    }

    /** The parsed value, if the input is a constant string that fits the format; else null. */
    @Nullable
    ParsedTime constant(Lowering cx) {
        String written = DateExprs.textConstant(value, cx);
        String model = format == null ? null : DateExprs.textConstant(format, cx);
        if (written == null || (format != null && model == null)) {
            return null;
        }
        return model == null ? ParsedTime.detect(written, to == Kind.TIME) : ParsedTime.read(written, model);
    }

    private Expr lower(Lowering cx) {
        Type from = cx.type(value);
        if (to == Kind.TIME && !cx.supports(Feature.TIME_TYPE)) {
            cx.note(cx.title() + " has no TIME, so a time of day is text such as 13:05:00, which sorts alike");
        }
        if (from.is(Kind.NULL) || (format != null && cx.type(format).is(Kind.NULL))) {
            Expr none = from.is(Kind.NULL) ? value : Expr.Literal.ofNull();
            return to == Kind.NTZ ? cx.call("_NULL_CLOCK", none) : DateExprs.plainCast(none, to, cx);
        } else if (readsText(cx)) {
            return TextToDate.lower(this, cx);
        } else if (from.isNumeric() || (format != null && cx.type(format).isNumeric())) {
            return fromNumber(cx);
        } else if (from.isUnknown()) {
            return fromUnknown(cx);
        } else if (from.is(to) || from.isTimestamp() || (from.is(Kind.DATE) && to != Kind.TIME)) {
            return fromClock(value, to, cx);
        }
        return cx.refuse(
                "a conversion from " + from.describe() + " to " + Type.of(to).describe());
    }

    private Expr fromUnknown(Lowering cx) {
        cx.assumeType("this conversion to " + Type.of(to).describe());
        if (to == Kind.TIME && !cx.supports(Feature.TIME_TYPE)) {
            return fromClock(cx.typed(DateExprs.plainCast(value, Kind.NTZ, cx), Type.NTZ), to, cx);
        }
        return cx.targetCast(cx.lower(value), Type.of(to));
    }

    /** The lowered conversion of a date or a timestamp. */
    static Expr fromClock(Expr value, Kind to, Lowering cx) {
        if (cx.type(value).is(to)) {
            return cx.lower(value);
        }
        return switch (to) {
            case DATE -> toDate(value, cx);
            case TIME -> cx.call("_TIME_OF", TimeZones.wall(value, cx));
            case NTZ -> {
                Expr wall = TimeZones.wall(value, cx);
                yield cx.type(wall).is(Kind.NTZ) ? cx.lower(wall) : DateExprs.plainCast(wall, to, cx);
            }
            default -> TimeZones.lowerInstant(value, cx);
        };
    }

    private static Expr toDate(Expr timestamp, Lowering cx) {
        DateCast implicit = timestamp.src().exists() ? null : behind(timestamp, cx);
        if (implicit != null
                && implicit.to == Kind.NTZ
                && cx.type(implicit.value).is(Kind.TEXT)) {
            return implicit.as(Kind.DATE, cx);
        }
        Expr wall = TimeZones.wall(timestamp, cx);
        // In DATE_TRUNC('month', t)::DATE, the truncation needs no cast back to a timestamp.
        if (Trees.bare(wall) instanceof Call call
                && TimeZones.builtIn(call, cx).equals("DATE_TRUNC")
                && cx.type(call.arguments().get(1)).is(Kind.NTZ)
                && call.arguments().get(0) instanceof Expr.Literal unit
                && DateTruncation.isCalendarUnit(unit.value())) {
            wall = step("_TRUNCATED", unit, call.arguments().get(1));
        } else if (wall instanceof Call call && call.is("_AT_ZONE")) {
            wall = call.renamed("_SHOWN_AT_ZONE");
        }
        return cx.type(wall).is(Kind.DATE) ? cx.lower(wall) : DateExprs.plainCast(wall, Kind.DATE, cx);
    }

    private Expr fromNumber(Lowering cx) {
        if (to == Kind.DATE || to == Kind.TIME) {
            return TextToDate.lower(new DateCast(cx.cast(value, Type.TEXT), null, to, tries), cx);
        }
        Long scale = format == null ? Long.valueOf(0) : cx.wholeConstant(format);
        if (scale == null || scale < 0 || scale > 9) {
            return cx.refuse("a timestamp's scale that is not a constant from 0 to 9");
        }
        Expr amount = cx.type(value).isNumeric() ? value : cx.convert(value, Type.number(Type.MAX_PRECISION, 9));
        Type type = cx.type(amount);
        DatePart unit = DatePart.MICROSECOND;
        Expr.Binary quotient = scale == 0 ? quotientOfUnits(amount, cx) : null;
        if (quotient != null) {
            unit = Objects.equals(cx.wholeConstant(quotient.right()), 1000L) ? DatePart.MILLISECOND : unit;
            amount = DateExprs.asLong(quotient.left(), cx);
        } else if (type.isExact() && type.scale() == 0 && scale % 3 == 0 && scale <= Type.SECOND_DIGITS) {
            unit = List.of(DatePart.SECOND, DatePart.MILLISECOND, unit).get((int) (scale / 3));
            amount = DateExprs.asLong(amount, cx);
        } else {
            if (scale > Type.SECOND_DIGITS) {
                DateExprs.warnOfNanoseconds(cx);
            }
            String factor = BigDecimal.ONE
                    .scaleByPowerOfTen((int) (Type.SECOND_DIGITS - scale))
                    .toPlainString();
            amount = step("_MICROSECONDS", amount, new Expr.Literal(Src.NONE, Expr.Literal.Kind.NUMBER, factor));
        }
        return cx.call(to == Kind.NTZ ? "_UTC_CLOCK_AFTER" : "_INSTANT_AFTER", text(unit), amount);
    }

    /** Recognises {@code ms / 1000} and {@code us / 1000000}, which lose no digit in Snowflake's six places. */
    private static Expr.@Nullable Binary quotientOfUnits(Expr seconds, Lowering cx) {
        if (!(Trees.bare(seconds) instanceof Expr.Binary quotient) || quotient.operator() != Operator.DIVIDE) {
            return null;
        }
        Type count = cx.type(quotient.left());
        long divisor = Objects.requireNonNullElse(cx.wholeConstant(quotient.right()), 0L);
        return cx.type(quotient).isExact()
                        && count.isExact()
                        && count.scale() == 0
                        && (divisor == 1000 || divisor == 1_000_000)
                ? quotient
                : null;
    }
}
