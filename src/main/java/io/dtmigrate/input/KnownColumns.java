package io.dtmigrate.input;

import java.util.List;
import java.util.Set;

/** The columns that tables have on Snowflake once some scripts have run, for templates that ask the database. */
public interface KnownColumns {
    int LONGEST_TEXT = 16_777_216;

    /**
     * One column, as {@code DESCRIBE TABLE} gives it.
     *
     * @param type such as {@code NUMBER} or {@code VARCHAR}; empty if it is not known
     * @param precision the digits of a number, or the length of a text
     */
    record Described(String name, String type, long precision, long scale, String collation) {}

    /**
     * What is known of one table.
     *
     * @param complete whether these are all its columns, in their order
     * @param undeclared the tables whose DDL would settle what is not known
     */
    record Description(List<Described> columns, boolean complete, Set<String> undeclared) {}

    /** Takes the next scripts. They are not read until {@link #describe} is called. */
    void replay(List<Script> scripts);

    /** Describes a table or a view, by its name as SQL spells it. */
    Description describe(String name);
}
