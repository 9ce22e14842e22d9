package io.dtmigrate.rehearse.generate;

import io.dtmigrate.ast.Ident;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a table or a query, traced to the sources.
 *
 * @param others gives a column that is not listed, as any column of a table with no DDL
 * @param need what gives it a row
 */
record TracedRelation(
        List<String> names, List<Flow> flows, Function<String, @Nullable Flow> others, Need need, Fanout fanout) {
    static final TracedRelation UNKNOWN = of(List.of(), List.of(), Need.NOTHING);

    static TracedRelation of(List<String> names, List<Flow> flows, Need need) {
        return new TracedRelation(names, flows, name -> null, need, Fanout.NONE);
    }

    TracedRelation with(Fanout other) {
        return new TracedRelation(names, flows, others, need, other);
    }

    @Nullable
    Flow find(String name) {
        int at = names.indexOf(name);
        return at >= 0 ? flows.get(at) : others.apply(name);
    }

    Flow column(String name) {
        return Objects.requireNonNullElse(find(name), Flow.Computed.UNKNOWN);
    }

    /** Renamed by position, as in {@code t AS u(a, b)}. */
    TracedRelation renamed(List<Ident> given) {
        List<String> renamed = new ArrayList<>(names);
        for (int at = 0; at < Math.min(given.size(), names.size()); at++) {
            renamed.set(at, given.get(at).key());
        }
        return new TracedRelation(renamed, flows, others, need, fanout);
    }
}
