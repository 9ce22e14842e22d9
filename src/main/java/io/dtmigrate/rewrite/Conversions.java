package io.dtmigrate.rewrite;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Expr;

/** Decides whether one of Snowflake's implicit conversions needs an explicit CAST on the target. */
public final class Conversions {
    private Conversions() {}

    /** A value, lowered and with this very type, as a function's parameter or result has it. */
    public static Expr exactly(Expr value, Type to, Lowering cx) {
        Type from = cx.type(value);
        if (isNeeded(from, to)) {
            return cx.lower(cx.cast(value, to));
        }
        boolean differs = from.isUnknown()
                || from.is(Kind.NULL)
                || (from.isNumeric() && !from.orNull(true).equals(to.orNull(true)));
        Expr lowered = cx.lower(value);
        return differs && !to.isUnknown() ? cx.targetCast(lowered, to) : lowered;
    }

    /** True for text to DATE, or FLOAT to NUMBER. False where a number only gets wider. */
    public static boolean isNeeded(Type from, Type to) {
        if (from.isUnknown() || to.isUnknown() || from.is(Kind.NULL) || to.is(Kind.NULL)) {
            return false;
        }
        if (from.isNumeric() && to.isNumeric()) {
            // If no 38-digit type holds both, targets drop decimal places, while Snowflake drops whole digits.
            boolean narrows = from.is(Kind.NUMBER) && (to.is(Kind.INTEGER) || from.wholeDigits() > to.wholeDigits());
            return to.isExact() && (from.is(Kind.FLOAT) || from.scale() > to.scale() || narrows);
        }
        if (from.isJson() || to.isJson()) {
            return from.isJson() != to.isJson();
        }
        if (from.isStructured() && to.isStructured()) {
            return !from.members().equals(to.members());
        }
        if (from.element() != null && to.element() != null) {
            return isNeeded(from.element(), to.element());
        }
        return from.kind() != to.kind() || from.droppedDigits() < to.droppedDigits();
    }
}
