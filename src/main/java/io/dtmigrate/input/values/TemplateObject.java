package io.dtmigrate.input.values;

/**
 * An object such as dbt's {@code target} or {@code this}. A template sees its attributes, and none of its Java methods.
 */
public interface TemplateObject {
    /** The value or function of this name, an {@link Undefined}, or else a {@link TemplateFault}. */
    Object attribute(String name);

    /** Whether it passes the test {@code is mapping}. */
    default boolean isMapping() {
        return false;
    }

    /** Python's {@code ==}. */
    default boolean isEqualTo(Object other) {
        return equals(other);
    }

    /** What it prints as. */
    default String text() {
        throw new TemplateFault("this object cannot be printed");
    }
}
