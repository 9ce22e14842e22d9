package io.dtmigrate.link;

import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The result of linking.
 *
 * @param statements in the order of the input
 * @param layers the same, each in a later layer than all that it needs
 * @param lastByCreation the last version of each object that exists at the end, by its CREATE
 * @param relations the tables and views among those, by name
 * @param changedSources by the CREATE of a table that is made from others, one of those that does not stay as it is
 * @param laterWrites by such a CREATE too, a later change to its rows or to those of its sources
 * @param superseded the statements that later history undoes
 * @param feedingDynamicTables the versions that a dynamic table reads, also through views
 * @param bypassed the catalogs and linked databases whose tables {@code --map} moves elsewhere
 * @param tasks the tasks and pipes that exist at the end, by their CREATE, predecessors first
 */
public record LinkedProject(
        List<Linked> statements,
        List<List<Linked>> layers,
        Map<Named, ObjectVersion> lastByCreation,
        Map<ObjectId, ObjectVersion> relations,
        Map<Named, ChangedSource> changedSources,
        Map<Named, LaterWrite> laterWrites,
        Set<Named> superseded,
        Set<ObjectVersion> feedingDynamicTables,
        Set<Named> bypassed,
        Map<Named, TaskState> tasks,
        ObjectIndex index,
        Resolver resolver) {

    /** The last version of each object that exists at the end. */
    public List<ObjectVersion> objects() {
        return List.copyOf(lastByCreation.values());
    }

    /** The version that an object has at the end; null if it is dropped or replaced before. */
    public @Nullable ObjectVersion last(ObjectVersion version) {
        return lastByCreation.get(version.creation());
    }

    public Linked statement(Named named) {
        return statements.get(named.index());
    }

    public Linked creation(ObjectVersion version) {
        return statement(version.creation());
    }

    /** The statements that make what a statement needs. */
    public List<Linked> needs(Linked statement) {
        return statement.needs().stream()
                .map(need -> statement(need.statement()))
                .toList();
    }

    /** False for a copy whose source does not last, which is deployed as an empty table and so reads nothing. */
    public boolean keepsItsSources(ObjectVersion object) {
        ChangedSource changed = changedSources.get(object.creation());
        return changed == null || changed.onlyGainsColumns();
    }

    /** What must exist on the target before an object. */
    public List<ObjectVersion> lastNeeds(ObjectVersion object) {
        Linked creation = creation(object);
        List<@Nullable ObjectVersion> needs = new ArrayList<>();
        creation.uses().forEach(used -> needs.add(lastByCreation.get(used)));
        for (ObjectVersion changed = object; changed.previous() != null; changed = changed.previous()) {
            statement(changed.statement()).uses().stream()
                    .filter(used -> used.head().type().isPolicy())
                    .forEach(policy -> needs.add(lastByCreation.get(policy)));
        }
        if (keepsItsSources(object)) {
            creation.reads().forEach(read -> needs.add(read.source() == null ? null : relations.get(read.name())));
            creation.calls().forEach(call -> needs.add(last(Objects.requireNonNull(call.source()))));
        }
        return Loops.filter(needs, need -> need != null && need != object);
    }
}
