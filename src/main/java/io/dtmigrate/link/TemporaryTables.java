package io.dtmigrate.link;

import io.dtmigrate.ast.AlterAction;
import io.dtmigrate.ast.HeadModifier;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.input.Script;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a temporary table apart from a permanent one of the same name. It hides that one until it is dropped or renamed,
 * or its file ends.
 */
final class TemporaryTables {
    private TemporaryTables() {}

    /** The statements, with those about such a table under its own name. */
    static List<Named> separate(List<Named> statements) {
        if (statements.stream().noneMatch(TemporaryTables::createsOne)) {
            return statements;
        }
        Set<ObjectId> permanent = statements.stream()
                .map(TemporaryTables::permanentName)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        List<Named> separated = new ArrayList<>(statements.size());
        Set<ObjectId> hidden = new HashSet<>();
        Script script = null;
        for (Named statement : statements) {
            if (statement.scanned().script() != script) {
                script = statement.scanned().script();
                hidden.clear();
            }
            ObjectId name = statement.name();
            boolean isRelation = name != null && Key.of(statement, name).isRelation();
            Session before = hiding(statement.session(), hidden);
            ObjectId own = name != null && isRelation && !statement.creates() ? before.visible(name) : name;
            if (name != null && createsOne(statement) && permanent.contains(name)) {
                hidden.add(name);
                own = hiding(before, hidden).visible(name);
            } else if (isRelation
                    && (statement.head().verb() == Verb.DROP || statement.action() instanceof AlterAction.RenameTo)) {
                hidden.remove(name);
            }
            separated.add(new Named(statement.index(), statement.scanned(), before, own));
        }
        return separated;
    }

    /** The name that a statement gives to a permanent table or view, by a CREATE or a rename. */
    private static @Nullable ObjectId permanentName(Named statement) {
        ObjectId name = statement.relationKind() == null ? null : statement.name();
        if (name != null && statement.action() instanceof AlterAction.RenameTo rename) {
            return statement.session().beside(name).object(rename.name());
        }
        return statement.creates() && !createsOne(statement) ? name : null;
    }

    private static boolean createsOne(Named statement) {
        return statement.creates() && statement.head().has(HeadModifier.TEMPORARY) && statement.relationKind() != null;
    }

    private static Session hiding(Session session, Set<ObjectId> hidden) {
        return new Session(
                session.database(), session.schema(), session.variables(), session.tooLong(), Set.copyOf(hidden));
    }
}
