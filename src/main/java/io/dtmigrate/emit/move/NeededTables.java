package io.dtmigrate.emit.move;

import io.dtmigrate.ast.HeadModifier;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.emit.Planner;
import io.dtmigrate.link.LinkedProject;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.link.Reference;
import io.dtmigrate.link.TaskState;
import io.dtmigrate.settings.MoveSettings;
import io.dtmigrate.source.Location;
import io.dtmigrate.source.UnusableException;
import io.dtmigrate.support.Selector;
import io.dtmigrate.targets.LakeDdl;
import io.dtmigrate.targets.RelationKind;
import io.dtmigrate.translate.TranslatedObject;
import io.dtmigrate.translate.TranslatedProject;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the tables whose rows the target cannot compute: those at the bottom of views and dynamic tables. */
final class NeededTables {
    /**
     * One of them.
     *
     * @param object null if the project does not create it
     * @param place its CREATE, or else the first statement that reads it
     */
    record Needed(ObjectId id, @Nullable TranslatedObject object, Location place) {}

    private final TranslatedProject project;
    private final LinkedProject linked;
    private final Set<ObjectVersion> seen = new HashSet<>();
    private final Deque<ObjectVersion> pending = new ArrayDeque<>();
    private final Map<ObjectId, Needed> found = new HashMap<>();

    private NeededTables(TranslatedProject project) {
        this.project = project;
        linked = project.context().linked();
    }

    /** What dynamic tables read, what jobs read and write, and the outside tables without which {@code deploy.sql} fails. */
    static List<Needed> ofPipeline(TranslatedProject project) {
        NeededTables tables = new NeededTables(project);
        for (ObjectVersion object : project.context().timetable().deployOrder()) {
            TranslatedObject translated = project.object(object);
            if (object.isDynamicTable()) {
                tables.add(object);
            } else if (translated.isDeployable() && !translated.deploySql().isEmpty() && !translated.overridden()) {
                tables.outsideReads(object).forEach(read -> tables.addOutside(read, object));
            }
        }
        for (TaskState task : tables.linked.tasks().values()) {
            if (task.runs() && project.object(task.version()).isDeployable()) {
                tables.add(task.version());
            }
        }
        return tables.all();
    }

    /**
     * What the objects that some selectors choose are, or read.
     *
     * @param unmatched is told of each selector that chooses nothing
     */
    static List<Needed> chosen(
            TranslatedProject project, List<MoveSettings.Choice> choices, Consumer<MoveSettings.Choice> unmatched) {
        NeededTables tables = new NeededTables(project);
        List<ObjectVersion> objects = project.context().timetable().deployOrder().stream()
                .filter(object -> object.kind() != null)
                .toList();
        Map<String, List<String>> graph = new LinkedHashMap<>();
        for (ObjectVersion object : objects) {
            List<String> reads = tables.linked.creation(object).reads().stream()
                    .map(read -> read.name().text())
                    .toList();
            reads.forEach(name -> graph.putIfAbsent(name, List.of()));
            graph.put(object.title(), reads);
        }
        Set<String> names = new HashSet<>();
        for (MoveSettings.Choice choice : choices) {
            Set<String> matching = matching(choice, graph);
            if (matching.isEmpty()) {
                unmatched.accept(choice);
            }
            names.addAll(matching);
        }
        for (ObjectVersion object : objects) {
            if (names.contains(object.title())) {
                tables.add(object);
            }
            tables.outsideReads(object).stream()
                    .filter(read -> names.contains(read.name().text()))
                    .forEach(read -> tables.addOutside(read, object));
        }
        return tables.all();
    }

    /** The names of a graph that a selector chooses. */
    static Set<String> matching(MoveSettings.Choice choice, Map<String, List<String>> graph) {
        try {
            return Selector.select(List.of(choice.selector()), graph);
        } catch (UnusableException matchesNothing) {
            return Set.of();
        }
    }

    private List<Needed> all() {
        while (!pending.isEmpty()) {
            ObjectVersion object = pending.remove();
            if (object.outside() ? isCopied() : holdsItsOwnRows(object)) {
                found.put(
                        object.id(),
                        new Needed(
                                object.id(),
                                project.object(object),
                                object.creation().location()));
            } else {
                linked.lastNeeds(object).forEach(this::add);
                outsideReads(object).forEach(read -> addOutside(read, object));
            }
        }
        return found.values().stream()
                .sorted(Comparator.<Needed, String>comparing(table -> table.id().text())
                        .thenComparing(table -> table.id().object()))
                .toList();
    }

    private void add(ObjectVersion object) {
        if (seen.add(object) && (object.kind() != null || !object.outside())) {
            pending.add(object);
        }
    }

    private List<Reference> outsideReads(ObjectVersion object) {
        return linked.creation(object).reads().stream()
                .filter(read -> read.source() == null && linked.keepsItsSources(object))
                .toList();
    }

    private void addOutside(Reference read, ObjectVersion reader) {
        ObjectId id = read.name();
        if ((!read.outside() || isCopied())
                && !id.isMetadata()
                && !project.context().naming().usesTargetSample(id)) {
            found.putIfAbsent(id, new Needed(id, null, reader.creation().location()));
        }
    }

    /** Whether a table of an outside catalog needs a copy, because the target cannot read it where it is. */
    private boolean isCopied() {
        return project.context().target().ddl().lake().access() == LakeDdl.Access.STAND_IN;
    }

    /** A stream has none, and every deploy computes a dbt table model again. */
    private boolean holdsItsOwnRows(ObjectVersion object) {
        return object.kind() == RelationKind.TABLE
                && object.creation().head().type() != ObjectType.STREAM
                && !object.creation().head().has(HeadModifier.TEMPORARY)
                && !Planner.isRebuilt(project.object(object));
    }
}
