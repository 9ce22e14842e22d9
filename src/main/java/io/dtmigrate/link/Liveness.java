package io.dtmigrate.link;

import io.dtmigrate.ast.AlterAction;
import io.dtmigrate.ast.HeadModifier;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Reach;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.support.Graph;
import io.dtmigrate.targets.RelationKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds the statements that later history undoes: those about an object that is dropped or replaced before the end, and
 * a SUSPEND or RESUME that another follows. An object still counts if something that lasts was made from it.
 */
final class Liveness {
    private Liveness() {}

    static Set<Named> superseded(List<Linked> statements, Map<Named, ObjectVersion> lastByCreation, ObjectIndex index) {
        Map<Key, Named> holders = new HashMap<>();
        Set<ObjectId> keepingGrants = statements.stream()
                .map(Linked::named)
                .filter(Liveness::keepsGrants)
                .map(Named::name)
                .collect(Collectors.toSet());
        // CREATE OR ALTER VIEW makes a new object here, but the policies of the earlier one stay on it.
        Set<ObjectId> redeclared = statements.stream()
                .map(Linked::named)
                .filter(named ->
                        named.head().has(HeadModifier.OR_ALTER) && named.head().type() != ObjectType.TABLE)
                .map(Named::name)
                .collect(Collectors.toSet());
        Map<Named, List<Linked>> byObject = new HashMap<>();

        List<Linked> lasting = new ArrayList<>();
        Map<Linked, List<Named>> behindViews = new HashMap<>();
        for (Linked statement : statements) {
            if (statement.kind() != RelationKind.VIEW
                    && !statement.isDynamicTable()
                    && !statement.reads().isEmpty()) {
                behindViews.put(statement, readNow(statement, statements, holders));
            }
            statement
                    .versions()
                    .forEach(version -> holders.put(Key.of(version.creation(), version.id()), version.creation()));
            Key granted = granted(statement.named(), index);
            Named holder = granted == null || keepingGrants.contains(granted.name()) ? null : holders.get(granted);
            List<Named> objects = holder == null ? objects(statement) : List.of(holder);
            objects.forEach(object ->
                    byObject.computeIfAbsent(object, key -> new ArrayList<>(1)).add(statement));
            // The history follows only tables to their new names, so a renamed schema or task may well last.
            boolean leaves = statement.named().moves() && statement.otherName() == null;
            boolean staysOn = statement.named().setsPolicy()
                    && redeclared.contains(statement.named().name());
            if (objects.isEmpty()
                    || leaves
                    || staysOn
                    || objects.stream().anyMatch(object -> lasts(object, lastByCreation, index))) {
                lasting.add(statement);
            }
        }
        Set<Named> superseded = new HashSet<>();
        if (lasting.size() < statements.size()) {
            Set<Named> reached = new HashSet<>();
            statements.forEach(statement -> superseded.add(statement.named()));
            Graph.order(
                            lasting,
                            statement -> Stream.concat(
                                            madeFrom(statement),
                                            behindViews.getOrDefault(statement, List.of()).stream())
                                    .filter(reached::add)
                                    .flatMap(object -> byObject.getOrDefault(object, List.of()).stream())
                                    .toList())
                    .forEach(statement -> superseded.remove(statement.named()));
        }
        superseded.addAll(undoneSwitches(statements));
        return superseded;
    }

    /** Each SUSPEND or RESUME that another follows, and a RESUME that only undoes the SUSPEND of a dynamic table. */
    private static List<Named> undoneSwitches(List<Linked> statements) {
        Map<Key, Named> latest = new HashMap<>();
        List<Named> undone = new ArrayList<>();
        for (Linked statement : statements) {
            Named named = statement.named();
            if (named.name() != null && named.action() instanceof AlterAction.SetSuspended set) {
                Named before = latest.put(Key.of(named, named.name()), named);
                if (before != null) {
                    undone.add(before);
                }
                if (before != null && !set.suspended() && named.relationKind() == RelationKind.DYNAMIC_TABLE) {
                    undone.add(named);
                }
            }
        }
        return undone;
    }

    /** The CREATEs of the objects that a statement makes, changes, drops or writes to. */
    private static List<Named> objects(Linked statement) {
        Verb verb = statement.named().head().verb();
        if (!statement.versions().isEmpty()) {
            return statement.versions().stream().map(ObjectVersion::creation).toList();
        }
        boolean writes =
                (verb.writesRows() || statement.loads()) && !statement.reads().isEmpty();
        ObjectVersion object = writes ? statement.reads().get(0).source() : statement.previous();
        return object == null ? List.of() : List.of(object.creation());
    }

    /** The one object that a GRANT or a REVOKE is about, if it is in a schema. */
    private static @Nullable Key granted(Named statement, ObjectIndex index) {
        if (!(statement.scanned().outline() instanceof Statement.GrantPrivileges grant)
                || grant.reach() != Reach.ONE
                || grant.object().name() == null) {
            return null;
        }
        ObjectType type = grant.object().type();
        ObjectId name = index.name(type, grant.object().name(), statement);
        if (type.isRelation() || type == ObjectType.STREAM || type == ObjectType.NONE) {
            return Key.relation(name);
        }
        return type == ObjectType.TASK || type == ObjectType.STAGE || type == ObjectType.PIPE
                ? new Key(type.words(), name)
                : null;
    }

    /** Whether a CREATE takes over the grants of the object that it replaces. */
    private static boolean keepsGrants(Named statement) {
        return statement.creates()
                && (statement.head().has(HeadModifier.OR_ALTER) || statement.option("COPY GRANTS") != null);
    }

    /** The CREATEs of what has the names that a statement reads as it runs, also through views and dynamic tables. */
    private static List<Named> readNow(Linked statement, List<Linked> statements, Map<Key, Named> holders) {
        List<Named> read = new ArrayList<>(Graph.order(
                List.of(statement.named()),
                reader -> reader != statement.named() && reader.relationKind() == RelationKind.TABLE
                        ? List.of()
                        : statements.get(reader.index()).reads().stream()
                                .map(each -> holders.get(Key.relation(each.name())))
                                .filter(Objects::nonNull)
                                .toList()));
        read.remove(statement.named());
        return read;
    }

    private static Stream<Named> madeFrom(Linked statement) {
        Stream<ObjectVersion> read = Stream.concat(statement.reads().stream(), statement.calls().stream())
                .map(Reference::source)
                .filter(Objects::nonNull);
        // The clone of a dynamic table takes its query from the original, and a renamed object is the same one.
        boolean continues =
                statement.named().option("CLONE") != null || statement.named().moves();
        Stream<ObjectVersion> continued = Stream.ofNullable(continues ? statement.previous() : null);
        return Stream.concat(Stream.concat(read, continued).map(ObjectVersion::creation), statement.uses().stream());
    }

    private static boolean lasts(Named creation, Map<Named, ObjectVersion> lastByCreation, ObjectIndex index) {
        if (lastByCreation.containsKey(creation)) {
            return !creation.head().has(HeadModifier.TEMPORARY);
        }
        // CREATE PROCEDURE p(a INT) does not replace p(), though the history keeps only one object of a name.
        ObjectType type = creation.head().type();
        List<Named> namesakes = type == ObjectType.FUNCTION || type == ObjectType.PROCEDURE
                ? index.all(type, Objects.requireNonNull(creation.name()))
                : List.of();
        return namesakes.stream().anyMatch(lastByCreation::containsKey)
                && namesakes.stream()
                        .noneMatch(other -> other.index() > creation.index()
                                && parameters(other).equalsIgnoreCase(parameters(creation)));
    }

    private static String parameters(Named routine) {
        return StringUtils.deleteWhitespace(Objects.requireNonNullElse(
                StringUtils.substringBetween(routine.scanned().fragment().text(), "(", ")"), ""));
    }
}
