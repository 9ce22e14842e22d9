package io.dtmigrate.settings;

import java.time.ZoneId;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What {@code dtmigrate profile} found out about a project's data. It holds counts and types, and never a value.
 *
 * @param sample the most rows that each query looked at; 0 for all
 * @param sources the tables that the project reads and never declares, by name
 * @param tables those that have an expression with a plain form, by name
 */
public record Profile(@Nullable ZoneId timezone, long sample, Map<String, Source> sources, Map<String, Table> tables) {
    public static final Profile NONE = new Profile(null, 0, Map.of(), Map.of());

    /**
     * The columns of an undeclared table.
     *
     * @param columns in their order, from the name as Snowflake stores it to the type
     * @param inferred whether the types come from the values of a text file
     */
    public record Source(Map<String, String> columns, boolean inferred) {}

    /**
     * The checks of one table or view.
     *
     * @param sql the digest of its query then
     */
    public record Table(String sql, Map<Assumption, Result> results) {}

    /**
     * The checks of one assumption.
     *
     * @param tested how many values they looked at
     * @param expressions the ids of the plain forms whose values they saw. Another target or version can have others.
     */
    public record Result(long tested, long breaking, Set<String> expressions) {
        public boolean holds() {
            return breaking == 0 && !expressions.isEmpty();
        }
    }
}
