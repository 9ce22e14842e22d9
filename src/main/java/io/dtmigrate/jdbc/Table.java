package io.dtmigrate.jdbc;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An object of a translated pipeline, as {@code report.json} has it.
 *
 * @param name on Snowflake, as the report spells it
 * @param targetName on the target, as the report spells it
 * @param sql the same with every part quoted, since one may be a keyword
 * @param blocker why it cannot be deployed; null if it can
 * @param clockColumns those whose values depend on when it was refreshed
 * @param formerNames its earlier names on Snowflake, oldest first
 * @param formerColumns the columns that were renamed or dropped, oldest first
 */
public record Table(
        String name,
        String targetName,
        String sql,
        Kind kind,
        List<String> reads,
        @Nullable String blocker,
        @Nullable Long lagSeconds,
        List<String> clockColumns,
        List<String> formerNames,
        List<String> formerColumns) {
    /** Where its rows come from. */
    public enum Kind {
        /** The project reads it and never creates it. */
        EXTERNAL,
        TABLE,
        VIEW,
        DYNAMIC,
        /** A dbt table model, which every deploy builds again. */
        REBUILT,
        /** Something that no query reads rows from, such as a function or a schema. */
        OTHER
    }

    /** Whether a query gives its rows anew at each refresh or deploy. */
    public boolean isComputed() {
        return kind == Kind.DYNAMIC || kind == Kind.REBUILT;
    }

    /** Whether these are the last parts of its name on Snowflake. */
    public boolean isNamed(DottedName written) {
        return DottedName.reported(name).endsWith(written);
    }
}
