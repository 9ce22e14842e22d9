package io.dtmigrate.project.link;

import io.dtmigrate.project.model.Entry;
import io.dtmigrate.project.model.Name;
import io.dtmigrate.syntax.ObjectName;
import io.dtmigrate.syntax.Option;
import io.dtmigrate.syntax.Src;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the definitions of the objects that statements name outside queries, such as stages and integrations. */
public final class Directory {
    private final Map<Key, List<Entry>> definitions = new HashMap<>();
    private final Set<Name> schemas = new LinkedHashSet<>();
    private final List<Entry> alterations = new ArrayList<>();
    private final Resolver resolver;

    Directory(List<Entry> entries, Resolver resolver) {
        this.resolver = resolver;
        for (Entry entry : entries) {
            if (entry.name != null && entry.head().verb().equals("CREATE")) {
                definitions
                        .computeIfAbsent(
                                new Key(entry.head().type(), resolver.withDatabase(entry.name)),
                                key -> new ArrayList<>(1))
                        .add(entry);
                Name schema = resolver.withDatabase(entry.name).schemaName();
                boolean inSchema =
                        !schema.schema().isEmpty() && !entry.head().type().equals("DATABASE ROLE");
                if (inSchema && !schema.database().equals(Lake.UNLINKED)) {
                    schemas.add(schema);
                }
            } else if (entry.name != null && entry.head().is("ALTER", "FILE FORMAT")) {
                alterations.add(entry);
            }
        }
    }

    /** The schemas that the project creates, or creates something in. */
    public Set<Name> schemas() {
        return schemas;
    }

    /** Whether a statement changes a file format. */
    public boolean isAltered(Entry format) {
        return alterations.stream().anyMatch(change -> Objects.equals(change.name, format.name));
    }

    /** Finds what an option names, also in the schema of the statement's own object. */
    public @Nullable Entry findBeside(String type, Option option, Entry user) {
        Entry found = find(type, option, user);
        ObjectName written = named(option, user);
        if (found != null || written == null || user.name == null) {
            return found;
        }
        Name beside = user.session.in(user.name.database(), user.name.schema()).object(written);
        return find(type, resolver.complete(beside), user);
    }

    /** Every CREATE of an object, in order. */
    public List<Entry> all(String type, Name name) {
        return definitions.getOrDefault(new Key(type, name), List.of());
    }

    /** The last definition before a statement, or else the first after it. */
    public @Nullable Entry find(String type, Name name, Entry user) {
        Entry found = null;
        for (Entry definition : all(type, name)) {
            found = found == null || definition.index < user.index ? definition : found;
        }
        return found;
    }

    /** The definition of what an option names, by a name, a string or a variable. */
    public @Nullable Entry find(String type, @Nullable Option option, Entry user) {
        ObjectName written = option == null ? null : named(option, user);
        return written == null ? null : find(type, name(type, written, user), user);
    }

    /** The object of a type that a name stands for in a statement. */
    public Name name(String type, ObjectName written, Entry user) {
        Name name = user.session.object(written);
        return Sessions.isOutsideSchemas(type) ? new Name("", "", name.object()) : resolver.complete(name);
    }

    private static @Nullable ObjectName named(Option option, Entry user) {
        List<ObjectName> names = option.values(ObjectName.class);
        return names.isEmpty() ? ObjectName.parse(user.session.text(option), Src.NONE) : names.get(0);
    }
}
