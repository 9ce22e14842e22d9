package io.dtmigrate.link;

import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.schedule.Lag;
import io.dtmigrate.targets.RelationKind;
import org.jspecify.annotations.Nullable;

/**
 * An object as one statement leaves it. {@code CREATE TABLE t} makes a first version, {@code ALTER TABLE t RENAME TO u}
 * the next, and a swap one for each table. {@code CREATE OR REPLACE} starts a new object. Each is equal only to itself.
 *
 * @param kind null for an object that no query can read, such as a schema or a function
 * @param statement the one that makes this version
 * @param creation the CREATE that made the first version, which holds the query
 * @param outside whether its rows live in a catalog outside Snowflake
 */
public record ObjectVersion(
        ObjectId id,
        @Nullable RelationKind kind,
        Named statement,
        Named creation,
        @Nullable ObjectVersion previous,
        Freshness freshness,
        boolean outside) {

    ObjectVersion next(Named change, ObjectId nextId, Freshness nextFreshness) {
        return new ObjectVersion(nextId, kind, change, creation, this, nextFreshness, outside);
    }

    /** The index of the statement from which it holds. That is later than its own, if that one is stored too early. */
    int position() {
        int position = statement.index();
        return position < creation.index() && previous != null ? previous.position() : position;
    }

    public boolean isStream() {
        return creation.head().type() == ObjectType.STREAM;
    }

    public boolean isDynamicTable() {
        return kind == RelationKind.DYNAMIC_TABLE;
    }

    /** A suspended table refreshes only by hand. */
    public Lag lag() {
        return freshness.suspended() ? new Lag.Manual() : freshness.lag();
    }

    /** Its name in messages and reports. */
    public String title() {
        return id.text();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return statement.index();
    }
}
