package io.dtmigrate.analysis;

import io.dtmigrate.ast.Expr;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A Snowflake type. Every lowered expression has the target's form of its type, so a rule can trust these.
 *
 * @param precision for a number, the most digits that it can have; for text, its greatest length, or 0; for a time or a
 *     timestamp, see {@link #droppedDigits}
 * @param element set for an array whose elements share one type, which the target holds as an array of its own. Any
 *     other array is held like a VARIANT.
 * @param collation the collation of a text column, such as {@code en-ci}, or empty. Expressions' types have none: ask
 *     {@link Analysis#collation}.
 * @param members the fields of a STRUCT, under their names as written; the key and value of a MAP; the element of a VECTOR
 */
public record Type(
        Kind kind,
        int precision,
        int scale,
        @Nullable Type element,
        boolean nullable,
        String collation,
        List<Member> members) {
    public static final int MAX_PRECISION = 38;

    /** An INTEGER of fewer digits than this may be only 32 bits wide on the target. */
    public static final int BIGINT_DIGITS = 19;

    /** The digits of a second that every target keeps. */
    public static final int SECOND_DIGITS = 6;

    public static final Type UNKNOWN = of(Kind.UNKNOWN);
    public static final Type BOOLEAN = of(Kind.BOOLEAN);
    public static final Type BIGINT = integer(BIGINT_DIGITS);
    public static final Type FLOAT = of(Kind.FLOAT);
    public static final Type TEXT = of(Kind.TEXT);
    public static final Type DATE = of(Kind.DATE);
    public static final Type NTZ = of(Kind.NTZ);
    public static final Type VARIANT = of(Kind.VARIANT);

    /** INTEGER is a NUMBER of scale 0 that the target holds as an integer; NUMBER is one that it holds as a decimal. */
    public enum Kind {
        UNKNOWN,
        NULL,
        BOOLEAN,
        INTEGER,
        NUMBER,
        FLOAT,
        TEXT,
        BINARY,
        DATE,
        TIME,
        NTZ,
        LTZ,
        TZ,
        INTERVAL,
        VARIANT,
        OBJECT,
        ARRAY,
        MAP,
        /** A structured OBJECT, such as {@code OBJECT(city VARCHAR)}. */
        STRUCT,
        /** Its precision is its length. */
        VECTOR
    }

    /** A part of a structured type. */
    public record Member(String name, Type type) {}

    Type(Kind kind, int precision, int scale, @Nullable Type element, boolean nullable, String collation) {
        this(kind, precision, scale, element, nullable, collation, List.of());
    }

    static Type structured(Kind kind, int length, List<Member> members) {
        return new Type(kind, length, 0, null, true, "", members);
    }

    public static Type of(Kind kind) {
        return new Type(kind, 0, 0, null, true, "");
    }

    public static Type integer(int digits) {
        return new Type(Kind.INTEGER, Math.min(digits, BIGINT_DIGITS), 0, null, true, "");
    }

    public static Type number(int precision, int scale) {
        return new Type(
                Kind.NUMBER, Math.min(Math.max(precision, Math.max(scale, 1)), MAX_PRECISION), scale, null, true, "");
    }

    public static Type arrayOf(@Nullable Type element) {
        return new Type(
                Kind.ARRAY, 0, 0, element == null ? null : element.ofValue().orNull(true), true, "");
    }

    /** Like {@link #arrayOf}, but keeps what is known of NULLs among the elements. */
    public static Type listOf(Type element) {
        return new Type(Kind.ARRAY, 0, 0, element, true, "");
    }

    public Type orNull(boolean mayBeNull) {
        return mayBeNull == nullable ? this : new Type(kind, precision, scale, element, mayBeNull, collation, members);
    }

    /** The same type for a column with this collation. Only text has one. */
    public Type collated(String other) {
        return kind == Kind.TEXT ? new Type(kind, precision, scale, element, nullable, other) : this;
    }

    /** How many of the six digits of microseconds a column drops on write: 3 for {@code TIMESTAMP(3)}. */
    public int droppedDigits() {
        return isTimestamp() || kind == Kind.TIME ? precision : 0;
    }

    Type dropping(int digits) {
        return digits == droppedDigits() ? this : new Type(kind, digits, scale, element, nullable, collation);
    }

    /** The type of a value read from a column of this type: without its collation and its dropped digits. */
    Type ofValue() {
        return collation.isEmpty() ? dropping(0) : collated("");
    }

    public boolean is(Kind other) {
        return kind == other;
    }

    public boolean isUnknown() {
        return kind == Kind.UNKNOWN;
    }

    public boolean isExact() {
        return kind == Kind.INTEGER || kind == Kind.NUMBER;
    }

    public boolean isNumeric() {
        return isExact() || kind == Kind.FLOAT;
    }

    public boolean isTimestamp() {
        return kind == Kind.NTZ || kind == Kind.LTZ || kind == Kind.TZ;
    }

    /** Whether the target stores it in its JSON or VARIANT type, and not as a native array or a scalar. */
    public boolean isJson() {
        return kind == Kind.VARIANT || kind == Kind.OBJECT || (kind == Kind.ARRAY && element == null);
    }

    /** Whether it is a MAP, a STRUCT or a VECTOR. */
    public boolean isStructured() {
        return !members.isEmpty();
    }

    public Type member(int position) {
        return members.get(position).type();
    }

    /** The type of {@code x[step]} or {@code x:step}. */
    public Type at(Expr step) {
        if (kind == Kind.STRUCT) {
            return members.stream()
                    .filter(member ->
                            step instanceof Expr.Literal name && name.value().equals(member.name()))
                    .map(Member::type)
                    .findFirst()
                    .orElse(UNKNOWN);
        }
        return kind == Kind.MAP ? member(1) : element == null ? VARIANT : element;
    }

    /** The digits before the point. */
    public int wholeDigits() {
        return precision - scale;
    }

    /** As Snowflake names it, for messages. */
    public String describe() {
        return switch (kind) {
            case UNKNOWN -> kind.name().toLowerCase(Locale.ROOT);
            case NUMBER -> "NUMBER(" + precision + ", " + scale + ")";
            case TEXT -> "VARCHAR";
            case STRUCT -> "OBJECT";
            case NTZ, LTZ, TZ -> "TIMESTAMP_" + kind;
            default -> kind.name();
        };
    }

    // A record's own comparison goes through method handles, which are slow to start and to run.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Type type
                && kind == type.kind
                && precision == type.precision
                && scale == type.scale
                && nullable == type.nullable
                && Objects.equals(element, type.element)
                && collation.equals(type.collation)
                && members.equals(type.members);
    }

    @Override
    public int hashCode() {
        return Objects.hash(kind, precision, scale, element, nullable, collation, members);
    }
}
