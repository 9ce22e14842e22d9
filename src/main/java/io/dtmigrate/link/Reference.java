package io.dtmigrate.link;

import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.targets.RelationKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table, a view or a function that a statement names, and what that name means there.
 *
 * @param source the version that it is translated against; null if the project does not create it
 * @param sourceThen the version that has the name when the statement runs, which {@link FinalBindings} may overrule
 * @param boundary whether it stands in {@code DYNAMIC_TABLE_REFRESH_BOUNDARY(...)}
 * @param outside whether its rows live in a catalog outside Snowflake
 */
public record Reference(
        ObjectName written,
        ObjectId name,
        @Nullable ObjectVersion source,
        @Nullable ObjectVersion sourceThen,
        boolean boundary,
        boolean outside) {
    static Reference to(ObjectName written, ObjectId name, @Nullable ObjectVersion source) {
        return new Reference(written, name, source, source, false, false);
    }

    /** The versions that some references mean, without those that the project does not create. */
    public static List<ObjectVersion> sources(List<Reference> references) {
        List<ObjectVersion> sources = new ArrayList<>(references.size());
        for (Reference reference : references) {
            if (reference.source != null) {
                sources.add(reference.source);
            }
        }
        return sources;
    }

    public boolean is(RelationKind kind) {
        return source != null && source.kind() == kind;
    }
}
