package io.dtmigrate.rewrite.dates;

import static io.dtmigrate.rewrite.dates.DateExprs.step;
import static io.dtmigrate.rewrite.dates.DateExprs.text;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Src;
import io.dtmigrate.rewrite.Feature;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.NamedOperand;
import io.dtmigrate.settings.Assumption;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The plain forms under {@code iso-dates}: {@code TO_DATE(s)} becomes {@code CAST(s AS DATE)}. */
final class IsoText {
    private static final String MINUTES = "([01][0-9]|2[0-3]):[0-5][0-9]";
    private static final String SECONDS = ":[0-5][0-9]([.][0-9]+)?";
    private static final String OFFSET = "(Z|[+-][0-9]{2}(:?[0-9]{2})?)?";

    /** Other text, such as {@code N/A}, is NULL from a TRY_ function and from each target's TRY_CAST. */
    private static final String MAY_BE_READ = "REGEXP_LIKE($1, '.*[0-9].*| *-?(inf|infinity|epoch) *', 'is')";

    private IsoText() {}

    /** Null unless the statement assumes ISO text. */
    static @Nullable Expr lower(DateCast conversion, Kind to, Lowering cx) {
        Expr written = cx.convert(conversion.value(), Type.TEXT);
        boolean tries = conversion.tries();
        // With no TIME type the text goes behind a date, where an empty one would read as midnight.
        boolean othersGiveNull = tries && (to != Kind.TIME || cx.supports(Feature.TIME_TYPE));
        String breaks = "NOT " + isIso(to, cx) + (othersGiveNull ? " AND " + MAY_BE_READ : "");
        if (!cx.assumes(Assumption.ISO_DATES, breaks, written)) {
            return null;
        }
        return switch (to) {
            case DATE -> cast(step("_FOR_DATE_CAST", written), to, tries, cx);
            case TIME -> cx.supports(Feature.TIME_TYPE) ? cast(written, to, tries, cx) : timeAsText(written, cx);
            case LTZ ->
                TimeZones.account(cx) == null ? cast(written, to, tries, cx) : inAccountZone(written, tries, cx);
            default -> cast(written, to, tries, cx);
        };
    }

    private static String isIso(Kind to, Lowering cx) {
        if (to == Kind.TIME) {
            return "REGEXP_LIKE($1, '" + MINUTES + "(" + SECONDS + ")?')";
        }
        // A zoned type applies the offset, which TIMESTAMP_NTZ ignores.
        String offset = to == Kind.NTZ && cx.settings().zonedTimestamps() ? "" : OFFSET;
        return "(REGEXP_LIKE(LEFT($1, 10), '[0-9]{4}-[0-9]{2}-[0-9]{2}') AND REGEXP_LIKE(SUBSTR($1, 11), '([ T]"
                + MINUTES + "(" + SECONDS + offset + ")?)?'))";
    }

    private static Expr timeAsText(Expr written, Lowering cx) {
        Expr onFirstDay = Expr.Chain.of(Operator.CONCAT, List.of(text("1970-01-01 "), written));
        return DateCast.fromClock(step("_ISO_CLOCK", onFirstDay), Kind.TIME, cx);
    }

    /** The target's cast would read text without an offset in the engine's zone. */
    private static Expr inAccountZone(Expr written, boolean tries, Lowering cx) {
        UnaryOperator<Expr> instant = s -> cx.typed(
                Form.of(
                        "IF($1, $2, $3)",
                        cx.call("_REGEX_FINDS", s, text(":.*[Z+-]")),
                        cast(s, Kind.LTZ, tries, cx),
                        TimeZones.lowerInstant(cx.typed(cast(s, Kind.NTZ, tries, cx), Type.NTZ), cx)),
                Type.of(Kind.LTZ));
        return cx.lower(NamedOperand.of(written, "s", instant, cx));
    }

    private static Expr cast(Expr written, Kind to, boolean tries, Lowering cx) {
        Expr.Cast.Style style = tries ? Expr.Cast.Style.TRY_CAST : Expr.Cast.Style.CAST;
        return new Expr.Cast(Src.NONE, cx.lower(written), cx.typeName(Type.of(to)), style);
    }
}
