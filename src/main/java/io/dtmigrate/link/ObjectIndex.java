package io.dtmigrate.link;

import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.parse.NameParser;
import io.dtmigrate.parse.Tokens;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the definitions of the objects that statements name outside queries, such as stages and integrations. */
public final class ObjectIndex {
    private final Map<Key, List<Named>> definitions = new HashMap<>();
    private final Set<ObjectId> schemas = new LinkedHashSet<>();
    private final List<Named> alterations = new ArrayList<>();
    private final Set<String> maskingTags = new HashSet<>();
    private final Set<ObjectId> protectedTables = new HashSet<>();
    private final IndirectPolicies indirectPolicies;
    private final Resolver resolver;

    ObjectIndex(List<Named> statements, Resolver resolver) {
        this.resolver = resolver;
        for (Named statement : statements) {
            ObjectId name = statement.name();
            if (name != null && statement.creates()) {
                definitions
                        .computeIfAbsent(new Key(statement.head().typeWords(), name), key -> new ArrayList<>(1))
                        .add(statement);
                ObjectId schema = name.schemaName();
                boolean inSchema =
                        !schema.schema().isEmpty() && statement.head().type() != ObjectType.DATABASE_ROLE;
                if (inSchema && !schema.database().equals(Lake.UNLINKED)) {
                    schemas.add(schema);
                }
            } else if (name != null && statement.head().verb() == Verb.ALTER) {
                noteAlteration(statement, name);
            }
            if (name != null
                    && statement.head().type() == ObjectType.TABLE
                    && !statement.policies().isEmpty()) {
                protectedTables.add(name);
            }
        }
        indirectPolicies = new IndirectPolicies(statements, maskingTags);
    }

    public IndirectPolicies indirectPolicies() {
        return indirectPolicies;
    }

    /** Whether any statement puts a masking or a row access policy on a base table of this name. */
    public boolean isEverProtected(ObjectId table) {
        return protectedTables.contains(table);
    }

    private void noteAlteration(Named statement, ObjectId name) {
        ObjectType type = statement.head().type();
        if (type == ObjectType.FILE_FORMAT || (type.isPolicy() && !onlyLabels(statement))) {
            alterations.add(statement);
        } else if (type == ObjectType.TAG && !statement.policies().isEmpty()) {
            maskingTags.add(name.object());
        }
    }

    private static boolean onlyLabels(Named alteration) {
        Tokens tokens = alteration.scanned().fragment().tokens();
        return !tokens.has("BODY") && !tokens.has("RENAME");
    }

    /** The bare names of the tags that carry a masking policy, by {@code ALTER TAG t SET MASKING POLICY p}. */
    public Set<String> maskingTags() {
        return maskingTags;
    }

    /**
     * The policy that a clause names. Null if the project has none, or if it reads the table that it protects, since
     * neither could then be created first.
     */
    public @Nullable Named policy(Clause clause, Named user) {
        Named policy = findBeside(ObjectType.of(clause.key()), clause, user);
        String table = user.name() == null ? "" : user.name().object();
        return policy == null
                        || policy.scanned().reads().stream()
                                .anyMatch(read -> read.written().last().key().equals(table))
                ? null
                : policy;
    }

    /** The schemas that the project creates, or creates something in. */
    public Set<ObjectId> schemas() {
        return schemas;
    }

    /** Whether a statement changes a file format or a policy. */
    public boolean isAltered(Named definition) {
        return alterations.stream().anyMatch(change -> Objects.equals(change.name(), definition.name()));
    }

    /** Finds what an option names, also in the schema of the statement's own object. */
    public @Nullable Named findBeside(ObjectType type, Clause option, Named user) {
        Named found = find(type, option, user);
        ObjectName written = named(option, user);
        if (found != null || written == null || user.name() == null) {
            return found;
        }
        ObjectId beside = user.session().beside(user.name()).object(written);
        return find(type, resolver.complete(beside), user);
    }

    /** Every CREATE of an object, in order. */
    public List<Named> all(ObjectType type, ObjectId name) {
        return definitions.getOrDefault(new Key(type.words(), name), List.of());
    }

    /** The last definition before a statement, or else the first after it. */
    public @Nullable Named find(ObjectType type, ObjectId name, Named user) {
        Named found = null;
        for (Named definition : all(type, name)) {
            found = found == null || definition.index() < user.index() ? definition : found;
        }
        return found;
    }

    /** The definition of what an option names, by a name, a string or a variable. */
    public @Nullable Named find(ObjectType type, @Nullable Clause option, Named user) {
        ObjectName written = option == null ? null : named(option, user);
        return written == null ? null : find(type, name(type, written, user), user);
    }

    /** The object of a type that a name stands for in a statement. */
    public ObjectId name(ObjectType type, ObjectName written, Named user) {
        ObjectId name = user.session().object(written);
        return Sessions.isOutsideSchemas(type.words()) ? new ObjectId("", "", name.object()) : resolver.complete(name);
    }

    private static @Nullable ObjectName named(Clause option, Named user) {
        List<ObjectName> names = option.values(ObjectName.class);
        return names.isEmpty() ? NameParser.parse(user.session().text(option), Src.NONE) : names.get(0);
    }
}
