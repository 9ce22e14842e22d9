package io.dtmigrate.checks;

/**
 * The rows that a check looks at, as the clauses of a Snowflake query on both sides of its select list.
 *
 * @param with empty, or a WITH clause and a line break
 * @param from empty, or FROM and the later clauses, each after a line break
 * @param grouped whether its conditions hold aggregates, which makes one row of all even with no GROUP BY
 */
public record RowSet(String with, String from, boolean grouped) {
    String select(String items) {
        return with + "SELECT " + items + from;
    }
}
