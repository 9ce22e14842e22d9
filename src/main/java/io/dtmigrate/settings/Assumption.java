package io.dtmigrate.settings;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A fact about the data that lets a translation use the plain form of an expression, in place of the exact one. */
public enum Assumption {
    /** Dates and times in text are written as ISO 8601 has them. */
    ISO_DATES,
    /** A JSON value is of the kind that it is cast to. */
    JSON_TYPES,
    /** Text that is cast to a number is never {@code inf} or {@code nan}. */
    PLAIN_NUMBERS,
    /** Text whose letter case is changed or ignored is ASCII. */
    ASCII_CASE,
    /** A quotient or an average may differ in its last places. */
    LAST_DIGITS;

    public static Optional<Assumption> named(String key) {
        return Stream.of(values()).filter(each -> each.key().equals(key)).findFirst();
    }

    /** Its name for users, such as {@code iso-dates}. */
    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
