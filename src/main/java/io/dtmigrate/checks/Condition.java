package io.dtmigrate.checks;

import io.dtmigrate.ast.Node;
import java.util.List;
import java.util.stream.Stream;

/**
 * Snowflake SQL that is true for a row that breaks an assumption.
 *
 * @param parts the author's nodes whose text it holds
 * @param aggregates whether it holds an aggregate, and so tests a group
 * @param windows whether it holds a window function
 */
record Condition(String sql, List<Node> parts, boolean aggregates, boolean windows) {
    boolean readsOtherRows() {
        return aggregates || windows;
    }

    /** A larger condition around this one, which holds these nodes too. */
    Condition within(String larger, List<? extends Node> more, AuthorQuery query) {
        return new Condition(
                larger,
                Stream.concat(parts.stream(), more.stream()).toList(),
                aggregates || more.stream().anyMatch(query::holdsAggregate),
                windows || more.stream().anyMatch(query.analysis::holdsWindow));
    }
}
