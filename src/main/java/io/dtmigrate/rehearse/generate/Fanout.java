package io.dtmigrate.rehearse.generate;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/**
 * How a relation multiplies repeated keys. If ten joined tables each have two rows for a key, it has a thousand.
 *
 * @param width how many tables are joined in it, also through views and common tables
 * @param uses how often each source is among those
 */
record Fanout(int width, Map<SourceColumns, Integer> uses) {
    /** That of a relation with about one row for a key, as after GROUP BY. */
    static final Fanout NONE = new Fanout(0, Map.of());

    /** Views can double a count at each step, and nothing is decided past this. */
    private static final int MOST = 1_000;

    static Fanout of(SourceColumns table) {
        return new Fanout(1, Map.of(table, 1));
    }

    static Fanout joined(List<TracedRelation> relations) {
        return combined(relations, (a, b) -> Math.min(MOST, a + b));
    }

    static Fanout united(List<TracedRelation> branches) {
        return combined(branches, Math::max);
    }

    private static Fanout combined(List<TracedRelation> relations, BinaryOperator<Integer> combine) {
        int width = 0;
        Map<SourceColumns, Integer> uses = new HashMap<>();
        for (TracedRelation relation : relations) {
            width = combine.apply(width, relation.fanout().width);
            relation.fanout().uses.forEach((table, count) -> uses.merge(table, count, combine));
        }
        return new Fanout(width, uses);
    }

    void noteOnSources(boolean hasHaving) {
        uses.forEach((table, count) -> {
            table.hasGroupsTested |= hasHaving && width == 1;
            table.widestJoin = Math.max(table.widestJoin, width);
            table.mostUses = Math.max(table.mostUses, count);
        });
    }
}
