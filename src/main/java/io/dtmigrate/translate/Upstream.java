package io.dtmigrate.translate;

import io.dtmigrate.link.Linked;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.targets.Definition;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The translated objects that one statement needs, and no others. So it never sees a result that another thread is making. */
public final class Upstream {
    private final Map<ObjectVersion, TranslatedObject> objects = new LinkedHashMap<>();

    public Upstream(Linked statement, Function<ObjectVersion, @Nullable TranslatedObject> results) {
        statement.needs().forEach(need -> objects.computeIfAbsent(need, results));
    }

    public Collection<TranslatedObject> all() {
        return objects.values();
    }

    /** Null for no version, and for one that closes a cycle. */
    public @Nullable TranslatedObject find(@Nullable ObjectVersion version) {
        return objects.get(version);
    }

    public ObjectShape shape(@Nullable ObjectVersion version) {
        TranslatedObject object = find(version);
        return object == null ? ObjectShape.UNKNOWN : object.shape();
    }

    public @Nullable Definition definition(@Nullable ObjectVersion version) {
        TranslatedObject object = find(version);
        return object == null ? null : object.definition();
    }

    /** A new version that is the same as the one before it. */
    TranslatedObject unchanged(ObjectVersion version) {
        TranslatedObject before = find(version.previous());
        return before == null ? TranslatedObject.of(version, ObjectShape.UNKNOWN, null, "") : before.at(version);
    }
}
