package io.dtmigrate.input.values;

/** An object that templates can add, subtract and compare, such as a date. */
public interface Quantity extends TemplateObject {
    /** The result of {@code this + right}, or of another arithmetic operator. */
    Object apply(String operator, Object right);

    /** Negative if this comes before the other, and zero if they are equal. */
    int order(Object other);

    /** Whether {@link #order} takes the other. Values that cannot be ordered are unequal. */
    boolean isLike(Object other);

    /** Whether a condition takes it for false. */
    @Override
    default boolean isEqualTo(Object other) {
        return isLike(other) && order(other) == 0;
    }

    default boolean isZero() {
        return false;
    }
}
