package io.dtmigrate.link;

import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Placeholders;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.NameCode;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.support.Loops;
import io.dtmigrate.targets.Capability;
import io.dtmigrate.targets.LakeDdl;
import io.dtmigrate.targets.Target;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Gives each Snowflake object its name on the target. */
public final class Naming {
    private static final Pattern ODD_CHARACTER = Pattern.compile("[^a-z0-9_]");

    private record SchemaUse(ObjectId schema, Named first) {}

    private final Renames renames;
    private final Target target;

    /** The names that a catalog decides, such as those of the outside tables that the target reads where they are. */
    private final Map<ObjectId, List<String>> inPlace;
    /** The linked databases that are catalogs on the target too. */
    private final Set<String> catalogs;

    /** For each schema's name, its databases, with the first statement that uses each. */
    private final Map<String, Map<String, SchemaUse>> databases = new LinkedHashMap<>();

    private final Map<String, List<ObjectId>> byTargetName;
    private final Map<ObjectId, List<String>> schemas = new ConcurrentHashMap<>();

    public Naming(LinkedProject project, Settings settings, Target target, Map<ObjectId, List<String>> inPlace) {
        this.inPlace = inPlace;
        this.target = target;
        List<Named> statements =
                project.statements().stream().map(Linked::named).toList();
        renames = new Renames(settings.renames(), Lake.caseless(statements));
        catalogs = target.ddl().lake().access() == LakeDdl.Access.STAND_IN
                ? Set.of()
                : Lake.linkedDatabases(statements).keySet();
        for (Linked statement : project.statements()) {
            Named named = statement.named();
            if (named.name() != null
                    && (statement.kind() != null || named.head().is(Verb.CREATE, ObjectType.SCHEMA))) {
                use(named.name(), named);
            }
            statement.reads().forEach(read -> use(read.name(), named));
        }
        byTargetName = project.index().schemas().stream().collect(Collectors.groupingBy(schema -> lower(text(schema))));
    }

    /** The project's own schemas that have the same name on the target as this one. */
    public List<ObjectId> namesakes(ObjectId schema) {
        return byTargetName.getOrDefault(lower(text(schema)), List.of());
    }

    private void use(ObjectId name, Named statement) {
        if (!name.database().isEmpty() && !name.isMetadata() && dropsDatabase(name) && renames.schema(name) == null) {
            databases
                    .computeIfAbsent(lower(name.schema()), key -> new TreeMap<>())
                    .computeIfAbsent(name.database(), key -> new SchemaUse(name.schemaName(), statement));
        }
    }

    /** Whether the target's name for an object has no part for its database. */
    public boolean dropsDatabase(ObjectId name) {
        return !target.has(Capability.DATABASES) && renames.database(name) == null && !isInCatalog(name);
    }

    /** Whether an outside catalog decides how its name is spelled. */
    private boolean isInCatalog(ObjectId name) {
        return catalogs.contains(name.database()) || name.database().equals(Lake.UNLINKED);
    }

    /** Whether it is Snowflake's TPC-H sample, and the target's own sample stands in for it. */
    public boolean usesTargetSample(ObjectId name) {
        return name.isTpchSample()
                && target.capabilities().tpch() != null
                && renames.schema(name) == null
                && renames.database(name) == null
                && renames.object(name) == null;
    }

    /** The parts of the target's name, in lower case unless {@code --map} gave them. */
    public List<String> parts(ObjectId name) {
        List<String> mapped = name.object().isEmpty() ? null : renames.object(name);
        if (mapped != null && mapped.size() > 1) {
            return mapped;
        }
        List<String> fixed = inPlace.get(name);
        if (fixed != null) {
            return fixed;
        }
        List<String> schema = schemas.get(name.schemaName());
        List<String> parts =
                new ArrayList<>(schema != null ? schema : schemas.computeIfAbsent(name.schemaName(), this::schema));
        if (!name.object().isEmpty()) {
            parts.add(mapped != null ? mapped.get(0) : isInCatalog(name) ? name.object() : plain(name.object()));
        }
        return parts;
    }

    public String text(ObjectId name) {
        return String.join(".", parts(name));
    }

    public ObjectName of(ObjectId name) {
        return new ObjectName(Src.NONE, Loops.map(parts(name), Ident::of), null);
    }

    /** The target's name in the place of a written one, whose letter case it keeps. */
    public ObjectName inPlaceOf(ObjectName written, ObjectId name) {
        List<String> parts = parts(name);
        List<Ident> idents = new ArrayList<>(parts.size());
        int offset = written.parts().size() - parts.size();
        for (int i = 0; i < parts.size(); i++) {
            Ident own = i + offset >= 0 ? written.parts().get(i + offset) : null;
            boolean keeps = own != null
                    && own.text().equalsIgnoreCase(parts.get(i))
                    && !target.has(Capability.CASE_SENSITIVE_NAMES);
            idents.add(Ident.of(own != null && keeps ? own.text() : parts.get(i)));
        }
        return new ObjectName(written.src(), idents, null);
    }

    private List<String> schema(ObjectId name) {
        List<String> mapped = renames.schema(name);
        if (mapped != null) {
            return mapped;
        }
        if (target.capabilities().tpch() != null && usesTargetSample(name)) {
            return List.of(target.capabilities().tpch().schema().split("\\.", -1));
        }
        List<String> parts = new ArrayList<>();
        List<String> database = renames.database(name);
        if (database != null) {
            parts.addAll(database);
        } else if (!dropsDatabase(name) && !name.database().isEmpty()) {
            parts.add(plain(name.database()));
        }
        if (!name.schema().isEmpty() && isInCatalog(name)) {
            parts.add(name.schema());
        } else if (!name.schema().isEmpty()) {
            boolean shared = parts.isEmpty() && !name.database().isEmpty() && isShared(name.schema());
            parts.add(plain(shared ? name.database() + "_" + name.schema() : name.schema()));
        }
        return parts;
    }

    private boolean isShared(String schema) {
        return databases.getOrDefault(lower(schema), Map.of()).size() > 1;
    }

    /** By their CREATEs: a note for the objects whose names were made up, and an error for those that would share one. */
    public Map<Named, Verdict> verdicts(List<ObjectVersion> objects) {
        Map<Named, Verdict> verdicts = new HashMap<>();
        Map<String, ObjectVersion> taken = new HashMap<>();
        for (ObjectVersion object : objects) {
            ObjectId name = object.id();
            if (object.kind() == null || isInCatalog(name) || inPlace.containsKey(name)) {
                continue;
            }
            ObjectVersion other = taken.putIfAbsent(lower(text(name)), object);
            if (other != null) {
                verdicts.merge(object.creation(), collision(object, other, text(name)), Verdict::and);
                verdicts.merge(other.creation(), collision(other, object, text(name)), Verdict::and);
            } else if (renames.object(name) == null && !plain(name.object()).equals(lower(name.object()))) {
                Finding note = NameCode.RENAMED.at(
                        object.creation().location(),
                        name.text() + " becomes " + text(name),
                        "Choose another name with --map.");
                verdicts.put(object.creation(), Verdict.CLEAN.plus(List.of(note)));
            }
        }
        return verdicts;
    }

    private static Verdict collision(ObjectVersion object, ObjectVersion other, String shared) {
        return Verdict.manual(NameCode.COLLISION.at(
                object.creation().location(),
                object.title() + " and " + other.title() + " would both become " + shared,
                "Give one of them another name with --map."));
    }

    /** One warning if {@code a.raw} and {@code b.raw} become {@code a_raw} and {@code b_raw}. */
    public List<Finding> projectFindings() {
        List<SchemaUse> shared = databases.values().stream()
                .filter(uses -> uses.size() > 1)
                .flatMap(uses -> uses.values().stream())
                .toList();
        String pins = shared.stream()
                .map(SchemaUse::schema)
                .map(name -> "--map " + spell(name.database()) + "." + spell(name.schema()) + "=" + text(name))
                .collect(Collectors.joining(" "));
        return shared.isEmpty()
                ? List.of()
                : List.of(NameCode.SHARED_SCHEMA.at(
                        shared.get(0).first().location(),
                        shared.size() + " schemas share their names across databases, so each becomes database_schema",
                        "Pin these names with " + pins));
    }

    private static String spell(String key) {
        return Ident.ofKey(key).quoted() ? "'\"" + key + "\"'" : key;
    }

    /** A name in lower case, with only the characters that every target allows. */
    public static String plain(String key) {
        return Ident.isPlain(key)
                ? key.toLowerCase(Locale.ROOT)
                : Placeholders.outside(
                        key,
                        part -> ODD_CHARACTER
                                .matcher(Normalizer.normalize(part, Normalizer.Form.NFC)
                                        .toLowerCase(Locale.ROOT))
                                .replaceAll(odd -> inAscii(odd.group())));
    }

    /** A letter or a digit of any script keeps names apart by its code: {@code ü} becomes {@code u00fc}. */
    private static String inAscii(String character) {
        return character.matches("[\\p{L}\\p{M}\\p{N}]") ? "u%04x".formatted(character.codePointAt(0)) : "_";
    }

    private static String lower(String key) {
        return Placeholders.outside(key, part -> part.toLowerCase(Locale.ROOT));
    }
}
