package io.dtmigrate.link;

import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.support.Graph;
import io.dtmigrate.support.Loops;
import io.dtmigrate.targets.RelationKind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Binds again the names that mean an object's last version, and not the one of their moment. There are two cases. A
 * name may be used before its CREATE, since files are often stored out of order. And a view or a dynamic table runs its
 * query at each read or refresh, against whatever has the name by then.
 */
final class FinalBindings {
    private final History history;
    private final ObjectIndex index;
    private final LakeLinks lake;

    /** The CREATEs of the views and dynamic tables that exist at the end. */
    private final Set<Named> standingQueries = new HashSet<>();

    FinalBindings(History history, ObjectIndex index, LakeLinks lake) {
        this.history = history;
        this.index = index;
        this.lake = lake;
        history.end().objects().stream()
                .filter(object -> object.kind() != null && object.kind() != RelationKind.TABLE)
                .forEach(object -> standingQueries.add(object.creation()));
    }

    History.Step bind(History.Step step) {
        Named statement = step.named();
        ObjectId name = statement.name();
        // A rename frees its name, so a table that gets that name later is another one.
        boolean looksAhead =
                step.previous() == null && !statement.creates() && step.otherName() == null && !isInOrder(statement);
        ObjectVersion previous =
                looksAhead && name != null ? history.end().last(Key.of(statement, name)) : step.previous();
        List<Reference> reads = Loops.map(step.reads(), read -> bind(read, Key.relation(read.name()), statement));
        List<Reference> calls = step.calls().isEmpty()
                ? List.of()
                : step.calls().stream()
                        .map(call -> bind(call, Key.function(call.name()), statement))
                        .filter(call -> call.source() != null)
                        .toList();
        return new History.Step(
                statement, previous, step.versions(), step.discarded(), step.otherName(), reads, calls, step.outside());
    }

    /** Versioned migrations run in their order, so what one uses before its CREATE was made outside the project. */
    static boolean isInOrder(Named statement) {
        return statement.scanned().script().versioned();
    }

    private Reference bind(Reference read, Key key, Named reader) {
        ObjectVersion then = read.source();
        boolean looksAhead =
                standingQueries.contains(reader) || (then == null && !(key.isRelation() && isInOrder(reader)));
        ObjectVersion last = looksAhead ? history.end().last(key) : null;
        if (last == null || last == then) {
            return read;
        }
        if (then != null
                && last.creation() != then.creation()
                && (last.creation() == reader || (last.kind() == RelationKind.TABLE && isMadeFrom(last, reader)))) {
            // CREATE VIEW v AS SELECT * FROM t; CREATE OR REPLACE TABLE t AS SELECT * FROM v.
            // The second t takes its columns from v, so v must take its own from the first.
            return read;
        }
        if (reader.creates()
                && reader.relationKind() == RelationKind.TABLE
                && last.kind() == RelationKind.TABLE
                && isMadeFrom(last, reader)) {
            // CREATE TABLE backup AS SELECT * FROM t; CREATE OR REPLACE TABLE t AS SELECT * FROM backup.
            // The first t cannot mean the second, so it means a CREATE TABLE t (...) in any other place.
            last = index.all(ObjectType.TABLE, read.name()).stream()
                    .map(history::step)
                    .filter(step -> step.reads().isEmpty())
                    .map(step -> step.versions().get(0))
                    .findFirst()
                    .orElse(null);
        } else if (last.creation() == reader && !last.isDynamicTable()) {
            // CREATE OR REPLACE VIEW v AS SELECT * FROM v reads an object that the project does not create.
            return read;
        }
        return new Reference(
                read.written(),
                read.name(),
                last,
                then,
                read.boundary(),
                lake.reference(read.written(), read.name(), last, false).outside());
    }

    /** Whether a version is of the object that a CREATE makes, or takes its rows from that object, at any remove. */
    boolean isMadeFrom(ObjectVersion version, Named creation) {
        return Graph.order(List.of(version.creation()), this::sources).contains(creation);
    }

    private List<Named> sources(Named creation) {
        return Loops.map(Reference.sources(history.step(creation).reads()), ObjectVersion::creation);
    }
}
