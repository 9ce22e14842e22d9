package io.dtmigrate.link;

import io.dtmigrate.input.Script;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which version each name has, as the history goes on. */
final class Namespace {
    private final Map<Key, ObjectVersion> current = new HashMap<>();

    /** The same, but an object stays here after a DROP that may be a clean-up, which deploy.sql ignores. */
    private final Map<Key, ObjectVersion> last = new LinkedHashMap<>();

    /** The index of the statement that first gave each name to an object. */
    private final Map<Key, Integer> firstUses = new HashMap<>();

    /** The names that each database and each schema has held, its own included. */
    private final Map<ObjectId, Set<Key>> members = new HashMap<>();

    /** What each DROP or replacement of a name took away, the latest first, for an UNDROP. */
    private final Map<Key, Deque<Map<Key, ObjectVersion>>> dropped = new HashMap<>();

    @Nullable
    ObjectVersion current(Key key) {
        return current.get(key);
    }

    /** The version that a name has at the end, if the history is over. */
    @Nullable
    ObjectVersion last(Key key) {
        return last.get(key);
    }

    /** The last version of each object, in the order in which their names first came to be. */
    Collection<ObjectVersion> objects() {
        return last.values();
    }

    /** Whether the project has given a name to an object before a statement. */
    boolean wasUsedBefore(Key key, Named statement) {
        return firstUses.getOrDefault(key, Integer.MAX_VALUE) < statement.index();
    }

    ObjectVersion put(Key key, ObjectVersion version) {
        current.put(key, version);
        last.put(key, version);
        if (firstUses.putIfAbsent(key, version.statement().index()) == null) {
            for (ObjectId container : key.name().containers()) {
                members.computeIfAbsent(container, unused -> new LinkedHashSet<>())
                        .add(key);
            }
        }
        return version;
    }

    @Nullable
    ObjectVersion remove(Key key) {
        ObjectVersion removed = current.remove(key);
        if (removed != null) {
            last.remove(key);
        }
        return removed;
    }

    /**
     * What goes with a name when a statement drops or replaces it: for a schema or a database, all that it holds.
     *
     * <p>A {@code setup.sql} with {@code CREATE OR REPLACE SCHEMA s} often sorts after the files that fill {@code s}.
     * So objects from other files are spared, if the schema had not been created before them.
     */
    Map<Key, ObjectVersion> contents(Key key, Named statement) {
        Map<Key, ObjectVersion> contents = new LinkedHashMap<>();
        Script script = statement.scanned().script();
        for (Key member : key.name().object().isEmpty() ? members.getOrDefault(key.name(), Set.of()) : Set.of(key)) {
            ObjectVersion object = last.get(member);
            if (object != null
                    && (member.equals(key)
                            || script.versioned()
                            || object.creation().scanned().script() == script
                            || wasUsedBefore(key, object.creation()))) {
                contents.put(member, object);
            }
        }
        return contents;
    }

    /** Drops objects. If it may be a clean-up, they count as there at the end until {@link #confirmDrop}. */
    void drop(Key key, Map<Key, ObjectVersion> contents, boolean mayBeCleanUp) {
        Map<Key, ObjectVersion> taken = new LinkedHashMap<>(contents);
        taken.keySet().removeIf(member -> current.remove(member) == null);
        if (!taken.isEmpty()) {
            dropped.computeIfAbsent(key, unused -> new ArrayDeque<>(1)).push(taken);
        }
        if (!mayBeCleanUp) {
            contents.keySet().forEach(last::remove);
        }
    }

    /** A schema is created again, so what its DROP took away is gone for good. */
    void confirmDrop(Key container) {
        Objects.requireNonNullElse(drops(container).peek(), Map.<Key, ObjectVersion>of())
                .forEach((member, object) -> {
                    if (!member.equals(container) && !current.containsKey(member)) {
                        last.remove(member, object);
                    }
                });
    }

    private Deque<Map<Key, ObjectVersion>> drops(Key key) {
        return dropped.getOrDefault(key, new ArrayDeque<>(0));
    }

    void undrop(Key key) {
        Map<Key, ObjectVersion> taken =
                current.containsKey(key) ? null : drops(key).poll();
        if (taken != null) {
            taken.forEach(this::put);
        }
    }
}
