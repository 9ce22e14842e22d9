package io.dtmigrate.link;

import io.dtmigrate.ast.AlterAction;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.schedule.Lag;
import io.dtmigrate.support.Graph;
import io.dtmigrate.targets.RelationKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds what {@code ALTER DYNAMIC TABLE t REFRESH} covers on Snowflake: {@code t}, and the scheduled tables upstream of it. */
record Refreshes(List<History.Step> steps, History history, Resolver resolver) {
    /** Those tables, upstream first. Empty for any other statement. */
    List<Reference> of(History.Step step) {
        Named statement = step.named();
        ObjectName first = statement.head().name();
        if (first == null
                || statement.relationKind() != RelationKind.DYNAMIC_TABLE
                || !(statement.action() instanceof AlterAction.Refresh refresh)) {
            return List.of();
        }
        List<Reference> named = new ArrayList<>(
                List.of(Reference.to(first, Objects.requireNonNull(statement.name()), step.previous())));
        for (ObjectName written : refresh.others()) {
            ObjectId name = resolver.complete(statement.session().object(written));
            named.add(Reference.to(written, name, history.end().last(Key.relation(name))));
        }
        List<ObjectVersion> roots = Reference.sources(named);
        return Stream.concat(
                        Graph.order(roots, this::upstream).stream()
                                .filter(ObjectVersion::isDynamicTable)
                                .map(table -> Reference.to(first.detached(), table.id(), table)),
                        named.stream().filter(table -> !table.is(RelationKind.DYNAMIC_TABLE)))
                .toList();
    }

    private List<ObjectVersion> upstream(ObjectVersion table) {
        if (table.lag() instanceof Lag.Manual) {
            return List.of();
        }
        return steps.get(table.creation().index()).reads().stream()
                .filter(read -> !read.boundary())
                .map(Reference::source)
                .filter(source ->
                        source != null && source.kind() != RelationKind.TABLE && !(source.lag() instanceof Lag.Manual))
                .toList();
    }
}
