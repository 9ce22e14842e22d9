package io.dtmigrate.rewrite.dates;

import io.dtmigrate.analysis.DatePart;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.rewrite.Lowering;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Builds the Snowflake expressions that the date rules then lower. */
final class DateExprs {

    private DateExprs() {}

    /** A call of a Snowflake function, or of an internal one such as {@code _ADD_DAYS}. */
    static Expr step(String function, Expr... arguments) {
        return Call.of(function, arguments);
    }

    static Expr text(String value) {
        return Expr.Literal.of(value);
    }

    static Expr text(DatePart part) {
        return Expr.Literal.of(part.name().toLowerCase(Locale.ROOT));
    }

    static Expr number(long value) {
        return Expr.Literal.of(value);
    }

    /** Relabels a value with a type that the target stores alike, as a TIMESTAMP_TZ with TIMESTAMP_LTZ. */
    static Expr retyped(Expr value, Kind kind, Lowering cx) {
        return cx.typed(cx.lower(value), Type.of(kind));
    }

    /** The target's own cast of a Snowflake expression, with no rule for the conversion. */
    static Expr plainCast(Expr value, Kind to, Lowering cx) {
        return cx.targetCast(cx.lower(value), Type.of(to));
    }

    /** The value of a string constant, unless it may hold a template's placeholder. */
    static @Nullable String textConstant(Expr value, Lowering cx) {
        Expr.Literal literal = cx.literal(value);
        if (literal == null || literal.kind() != Expr.Literal.Kind.STRING) {
            return null;
        }
        String written = literal.value();
        boolean open =
                written.contains("{{") || written.contains("&{") || written.contains("${") || written.contains("<%");
        return open ? null : written;
    }

    /** {@code value * factor + term}, folded if the value is a constant. */
    static Expr scaled(Expr value, long factor, long term, Lowering cx) {
        Long constant = cx.wholeConstant(value);
        if (factor == 1 && term == 0) {
            return value;
        } else if (constant != null) {
            return number(constant * factor + term);
        }
        Expr result = cx.lower(asLong(value, cx));
        result = factor == 1 ? result : Form.of("$1 * $2", result, factor);
        result = term == 0 ? result : Form.of(term < 0 ? "$1 - $2" : "$1 + $2", result, Math.abs(term));
        return cx.typed(result, Type.BIGINT);
    }

    /** Casts a whole number to BIGINT, unless the target already stores it as an integer. */
    static Expr asLong(Expr whole, Lowering cx) {
        return cx.type(whole).is(Kind.INTEGER)
                ? whole
                : cx.typed(Form.of("CAST($1 AS BIGINT)", cx.lower(whole)), Type.BIGINT);
    }

    /** Casts a whole number to INT, since targets add only 32-bit integers to a date. */
    static Expr asInt(Expr whole, Lowering cx) {
        if (cx.wholeConstant(whole) != null) {
            return whole;
        }
        // An implicit cast that only changes how a whole number is stored is not needed as well.
        Expr value = whole instanceof Expr.Cast implicit
                        && !implicit.src().exists()
                        && cx.type(implicit.value()).isExact()
                        && cx.type(implicit.value()).scale() == 0
                ? implicit.value()
                : whole;
        return cx.typed(Form.of("CAST($1 AS INT)", cx.lower(value)), Type.integer(9));
    }

    static void warnOfNanoseconds(Lowering cx) {
        cx.warn(
                cx.title() + " keeps microseconds, so the last three digits of nanoseconds are lost",
                "If they matter, keep them in a number column of their own.");
    }
}
