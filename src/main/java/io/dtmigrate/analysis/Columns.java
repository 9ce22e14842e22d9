package io.dtmigrate.analysis;

import io.dtmigrate.ast.Ident;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a relation's columns.
 *
 * @param open whether it can have more columns than are listed, in which case their positions are unknown too
 * @param undeclared the tables whose DDL would settle what is unknown here
 */
public record Columns(List<Field> fields, boolean open, Set<String> undeclared) {
    public static final Columns UNKNOWN = new Columns(List.of(), true, Set.of());

    public static Columns of(List<Field> fields) {
        return new Columns(fields, false, Set.of());
    }

    public static Columns undeclared(String table) {
        return new Columns(List.of(), true, Set.of(table));
    }

    public @Nullable Field find(String key) {
        return find(fields, key);
    }

    static @Nullable Field find(List<Field> fields, String key) {
        int hash = key.hashCode();
        for (int i = 0, count = fields.size(); i < count; i++) {
            Field field = fields.get(i);
            if (field.key().hashCode() == hash && field.key().equals(key)) {
                return field;
            }
        }
        return null;
    }

    public List<String> keys() {
        return Loops.map(fields, Field::key);
    }

    /** Whether every column and its type is known. */
    public boolean isSettled() {
        return !open && !Loops.any(fields, field -> field.type().isUnknown());
    }

    public Columns withFields(List<Field> others) {
        return new Columns(others, open, undeclared);
    }

    Columns nullable() {
        List<Field> widened = new ArrayList<>(fields.size());
        fields.forEach(field -> widened.add(new Field(field.key(), field.type().orNull(true), field.ascii())));
        return withFields(widened);
    }

    /** The columns renamed by position, as {@code t AS u(a, b)} does. */
    public Columns renamed(List<Ident> names) {
        if (names.isEmpty()) {
            return this;
        }
        List<Field> renamed = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            renamed.add(new Field(
                    names.get(i).key(),
                    open || i >= fields.size() ? Type.UNKNOWN : fields.get(i).type()));
        }
        renamed.addAll(open ? List.of() : fields.subList(Math.min(names.size(), fields.size()), fields.size()));
        return new Columns(renamed, false, undeclared);
    }
}
