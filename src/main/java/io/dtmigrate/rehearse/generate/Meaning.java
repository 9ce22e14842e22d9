package io.dtmigrate.rehearse.generate;

import io.dtmigrate.analysis.Type;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a value stands for, however it is stored: text that a query casts to a date means a date. Where queries disagree,
 * the later constant wins.
 */
enum Meaning {
    TEXT,
    BOOLEAN,
    NUMBER,
    TIME,
    DATE,
    TIMESTAMP,
    BINARY,
    JSON;

    /** Null for a type that says nothing. */
    static @Nullable Meaning of(Type type) {
        return switch (type.kind()) {
            case TEXT -> TEXT;
            case BOOLEAN -> BOOLEAN;
            case INTEGER, NUMBER, FLOAT -> NUMBER;
            case TIME -> TIME;
            case DATE -> DATE;
            case NTZ, LTZ, TZ -> TIMESTAMP;
            case BINARY -> BINARY;
            case OBJECT, ARRAY -> JSON;
            case UNKNOWN, NULL, INTERVAL, VARIANT, MAP, STRUCT, VECTOR -> null;
        };
    }

    /** A guess from a name such as {@code created_at} or {@code unitPrice}, for a value that has no type. */
    static Meaning ofName(String name) {
        String words = name.replaceAll("(?<=[a-z])(?=[A-Z])", "_").toUpperCase(Locale.ROOT);
        if (words.matches("(IS|HAS)_.*")) {
            return BOOLEAN;
        } else if (words.matches("(.*_)?(AT|TS|TIME|TIMESTAMP|DATETIME)")) {
            return TIMESTAMP;
        } else if (words.matches("(.*_)?(DATE|DT)|DATE_.*")) {
            return DATE;
        }
        return words.matches("(.*_)?(AMOUNT|AMT|PRICE|COST|QUANTITY|QTY|TOTAL|COUNT|AGE)") ? NUMBER : TEXT;
    }

    boolean isTemporal() {
        return this == TIME || this == DATE || this == TIMESTAMP;
    }
}
