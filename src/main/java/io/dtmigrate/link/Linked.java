package io.dtmigrate.link;

import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.targets.RelationKind;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A statement whose names are bound to versions of objects. Each is equal only to itself.
 *
 * @param previous the version that it changes or drops, or the dynamic table that it clones
 * @param versions those that it makes: one for a CREATE or an ALTER, and two for a swap
 * @param discarded the objects in a schema or a database that it drops or replaces
 * @param otherName the second name of a rename or a swap
 * @param calls only those of the project's own functions
 * @param refreshed the dynamic tables that a manual refresh brings up to date, upstream first
 * @param uses the other definitions that it relies on, such as a stage's or a catalog's
 * @param needs all versions that must be translated before it
 * @param outside whether its object lives in a catalog outside Snowflake
 */
public record Linked(
        Named named,
        @Nullable ObjectVersion previous,
        List<ObjectVersion> versions,
        List<ObjectVersion> discarded,
        @Nullable ObjectId otherName,
        List<Reference> reads,
        List<Reference> calls,
        List<Reference> refreshed,
        List<Named> uses,
        List<ObjectVersion> needs,
        boolean outside,
        Verdict verdict) {

    Linked withNeeds(List<ObjectVersion> others, Verdict otherVerdict) {
        return new Linked(
                named,
                previous,
                versions,
                discarded,
                otherName,
                reads,
                calls,
                refreshed,
                uses,
                others,
                outside,
                otherVerdict);
    }

    /** The version that it makes of the object that it names. */
    public @Nullable ObjectVersion version() {
        return versions.isEmpty() ? null : versions.get(0);
    }

    /** The kind of relation that it creates or changes. */
    public @Nullable RelationKind kind() {
        return versions.isEmpty() ? null : versions.get(0).kind();
    }

    public boolean isDynamicTable() {
        return kind() == RelationKind.DYNAMIC_TABLE;
    }

    /** The project's table whose rows it changes, if it is an INSERT, an UPDATE, a DELETE, a MERGE or a TRUNCATE. */
    public @Nullable ObjectVersion written() {
        Verb verb = named.head().verb();
        if (verb == Verb.TRUNCATE) {
            return previous;
        }
        return verb.writesRows() && !reads.isEmpty() ? reads.get(0).source() : null;
    }

    /** Whether it is a COPY INTO a table, which is the first that it reads. */
    public boolean loads() {
        return named.head().verb() == Verb.COPY && named.scanned().outline() instanceof Statement.CopyInto;
    }

    /** The {@link #written} table, or all those of an {@code INSERT ALL}. */
    List<ObjectVersion> allWritten() {
        if (!(named.scanned().outline() instanceof Statement.InsertMany insert)) {
            return Stream.ofNullable(written()).toList();
        }
        return reads.stream()
                .filter(read -> insert.writes(read.written()))
                .flatMap(read -> Stream.ofNullable(read.source()))
                .toList();
    }

    /** A TRUNCATE or a DELETE above its table's CREATE, in one file, is about what an earlier run left. */
    public boolean clearsEarlierTable() {
        ObjectVersion table = written();
        return table != null
                && Set.of(Verb.TRUNCATE, Verb.DELETE).contains(named.head().verb())
                && table.creation().index() > named.index()
                && table.creation().scanned().script() == named.scanned().script();
    }

    /** The name of its object afterwards, as messages give it. */
    public String title() {
        return otherName == null ? named.title() : otherName.text();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return named.index();
    }
}
