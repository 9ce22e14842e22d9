package io.dtmigrate.targets;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** How {@code deploy}, {@code status} and {@code compare} talk to one engine. The defaults are Hive's syntax. */
public interface LiveDialect {
    /** Conversions that give the same result on every engine, so that {@code compare} can set values side by side. */
    enum Conversion {
        TEXT,
        /** {@code 2024-02-29}. */
        DATE_TEXT,
        /** {@code 14:30:00.500000}. */
        TIME_TEXT,
        /** {@code 2024-02-29 14:30:00.500000}. */
        WALL_CLOCK_TEXT,
        EPOCH_MICROSECONDS,
        /** From bytes to hexadecimal digits in upper case. */
        HEX_TEXT,
        /** From 15 hexadecimal digits to a number that can be summed without overflow. */
        HEX_NUMBER,
        JSON_TEXT
    }

    /** An SQL expression, with {@code $x} for the value. */
    String template(Conversion conversion);

    /** Without one, the driver is found among the user's jars, by the URL. */
    default Optional<JdbcDriver> driver() {
        return Optional.empty();
    }

    /** One part of a name. */
    default String quote(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    /** If not, strings are as in PostgreSQL: {@code 'it''s'}, {@code E'it\'s'} or {@code $$it's$$}. */
    default boolean hasBackslashEscapes() {
        return true;
    }

    default String literal(String text) {
        return "'" + (hasBackslashEscapes() ? text.replace("\\", "\\\\").replace("'", "\\'") : text.replace("'", "''"))
                + "'";
    }

    /** An expression that reads JSON text: as an array of the given type, or with no type as a VARIANT. */
    default String fromJson(String text, String type) {
        return type.isEmpty() ? "PARSE_JSON(" + text + ")" : "FROM_JSON(" + text + ", " + literal(type) + ")";
    }

    /** Whether a small decimal can be printed as {@code 5E-7}. */
    default boolean printsExponents() {
        return true;
    }

    /** What a plain {@code TIMESTAMP} is. */
    default TypeFamily timestamp() {
        return TypeFamily.INSTANT;
    }

    /** A query for a dynamic table's refreshes: {@code start_time, state, refresh_mode, error_message}. */
    default Optional<String> refreshHistory(List<String> name) {
        return Optional.empty();
    }

    /** What follows a table's name to read it as it was. Nothing if the engine has no time travel. */
    default Optional<String> asOf(Instant instant) {
        return Optional.of("TIMESTAMP AS OF TIMESTAMP '" + instant + "'");
    }

    /** Whether the types of columns come from {@code DESCRIBE QUERY}, and not from the driver. */
    default boolean describesQueries() {
        return false;
    }

    /** A driver's message, without the words that say nothing to a user. */
    default String plainError(String message) {
        return message;
    }

    /** For an engine that follows the SQL standard in its quoted names, decimals and {@code TIMESTAMP}. */
    abstract class Standard implements LiveDialect {
        @Override
        public String quote(String name) {
            return '"' + name.replace("\"", "\"\"") + '"';
        }

        @Override
        public boolean printsExponents() {
            return false;
        }

        @Override
        public TypeFamily timestamp() {
            return TypeFamily.WALL_CLOCK;
        }
    }
}
