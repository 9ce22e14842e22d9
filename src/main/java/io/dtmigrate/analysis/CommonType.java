package io.dtmigrate.analysis;

import io.dtmigrate.analysis.Type.Kind;
import java.util.List;
import java.util.Objects;

/** The type to which Snowflake converts values that are compared, or that are branches of a CASE or a UNION. */
public final class CommonType {
    /** The type that text converts to when it is compared with a number. */
    public static final Type NUMBER_FROM_TEXT = Type.number(18, 5);

    private CommonType() {}

    public static Type of(List<Type> types) {
        Type common = Type.of(Kind.NULL).orNull(false);
        for (Type type : types) {
            common = of(common, type);
        }
        return common;
    }

    public static Type of(Type a, Type b) {
        Type common = merge(a, b).ofValue().orNull(a.nullable() || b.nullable());
        String collation = a.collation().isEmpty() ? b.collation() : a.collation();
        return collation.isEmpty() ? common : common.collated(collation);
    }

    private static Type merge(Type a, Type b) {
        if (a.is(Kind.NULL) || b.isUnknown()) {
            return b;
        }
        if (b.is(Kind.NULL) || a.isUnknown()) {
            return a;
        }
        if (a.isNumeric() && b.isNumeric()) {
            return numeric(a, b);
        }
        if (a.isStructured() || b.isStructured()) {
            return a.orNull(true).equals(b.orNull(true)) ? a : Type.UNKNOWN;
        }
        if (a.kind() == b.kind()) {
            return a.is(Kind.ARRAY) ? array(a, b) : Type.of(a.kind());
        }
        return a.kind().compareTo(b.kind()) < 0 ? mixed(a, b) : mixed(b, a);
    }

    /** The first kind comes before the second in {@link Kind}. */
    private static Type mixed(Type a, Type b) {
        if (b.is(Kind.VARIANT)) {
            return a.isNumeric() ? Type.FLOAT : Type.of(a.kind());
        }
        if (a.isJson()) {
            return Type.VARIANT;
        }
        if (b.is(Kind.TEXT) && a.isNumeric()) {
            return numeric(a, NUMBER_FROM_TEXT);
        }
        if (a.is(Kind.BOOLEAN)) {
            return b.isNumeric() || b.is(Kind.TEXT) ? a : Type.UNKNOWN;
        }
        boolean temporal = b.isTimestamp() || b.is(Kind.DATE) || b.is(Kind.TIME);
        boolean widens = b.isTimestamp() && (a.is(Kind.DATE) || a.isTimestamp());
        return (a.is(Kind.TEXT) && temporal) || widens ? b : Type.UNKNOWN;
    }

    private static Type numeric(Type a, Type b) {
        if (a.is(Kind.FLOAT) || b.is(Kind.FLOAT)) {
            return Type.FLOAT;
        }
        if (a.is(Kind.INTEGER) && b.is(Kind.INTEGER)) {
            return a.precision() >= b.precision() ? a : b;
        }
        int scale = Math.max(a.scale(), b.scale());
        return Type.number(Math.max(wholeDigits(a), wholeDigits(b)) + scale, scale);
    }

    /** Targets count an INT as 10 digits and a BIGINT as 20. A count or a position can be either. */
    private static int wholeDigits(Type type) {
        if (type.is(Kind.INTEGER)) {
            return type.precision() < 9 ? 10 : Type.BIGINT_DIGITS + 1;
        }
        return type.wholeDigits();
    }

    private static Type array(Type a, Type b) {
        Type left = a.element();
        Type right = b.element();
        boolean alike = left != null && right != null && left.kind() == right.kind();
        return Type.arrayOf(alike ? of(Objects.requireNonNull(left), Objects.requireNonNull(right)) : null);
    }
}
