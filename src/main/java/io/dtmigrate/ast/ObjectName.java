package io.dtmigrate.ast;

import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The name of a table or another object, as written.
 *
 * @param variable for {@code IDENTIFIER($v)}, the session variable that holds the name; its only part is then {@code $v}
 * @param key the {@link Ident#key} of each part, joined by dots: {@code DB.S.T}
 */
public record ObjectName(
        Src src, List<Ident> parts, @Nullable String variable, String key) implements Leaf {
    public ObjectName(Src src, List<Ident> parts, @Nullable String variable) {
        this(src, parts, variable, parts.size() == 1 ? parts.get(0).key() : dottedKey(parts));
    }

    public static ObjectName of(Ident... parts) {
        return new ObjectName(Src.NONE, List.of(parts), null);
    }

    public Ident last() {
        return parts.get(parts.size() - 1);
    }

    /** The same name without its source position, so that it can be printed elsewhere. */
    public ObjectName detached() {
        return new ObjectName(Src.NONE, Loops.map(parts, Ident::detached), variable);
    }

    /** The name without its last part. */
    public ObjectName parent() {
        return new ObjectName(Src.NONE, detached().parts.subList(0, parts.size() - 1), null);
    }

    /** Another name in the same schema. */
    public ObjectName beside(Ident other) {
        List<Ident> all = new ArrayList<>(parent().parts);
        all.add(other);
        return new ObjectName(Src.NONE, all, null);
    }

    public boolean isBeside(ObjectName other) {
        return parent().key().equalsIgnoreCase(other.parent().key());
    }

    private static String dottedKey(List<Ident> parts) {
        StringBuilder key = new StringBuilder(48);
        for (int i = 0; i < parts.size(); i++) {
            key.append(i == 0 ? "" : ".").append(parts.get(i).key());
        }
        return key.toString();
    }
}
