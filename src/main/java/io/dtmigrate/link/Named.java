package io.dtmigrate.link;

import io.dtmigrate.ast.AlterAction;
import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.parse.Head;
import io.dtmigrate.source.Location;
import io.dtmigrate.targets.RelationKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement in its session. After {@code USE SCHEMA d.s}, {@code DROP TABLE t} has the name {@code D.S.T}. Each is
 * equal only to itself.
 *
 * @param index its position among all statements
 * @param name the object that it creates or acts on
 */
public record Named(
        int index,
        Scanned scanned,
        Session session,
        @Nullable ObjectId name) {
    Named withName(ObjectId other) {
        return new Named(index, scanned, session, other);
    }

    public Head head() {
        return scanned.fragment().head();
    }

    public Location location() {
        return scanned.fragment().location();
    }

    /** Whether it is a CREATE that names its object. */
    public boolean creates() {
        return name != null && head().verb() == Verb.CREATE;
    }

    /** What a query would see its type of object as, so that a stream is a table. Null for a stage, a role and the like. */
    @Nullable
    RelationKind relationKind() {
        return switch (head().type()) {
            case TABLE, EXTERNAL_TABLE, EVENT_TABLE, STREAM -> RelationKind.TABLE;
            case DYNAMIC_TABLE -> RelationKind.DYNAMIC_TABLE;
            case VIEW, MATERIALIZED_VIEW -> RelationKind.VIEW;
            default -> null;
        };
    }

    /** The options of a command, or those that an ALTER sets. */
    public List<Clause> clauses() {
        return Scanned.clauses(scanned.outline());
    }

    /** An ALTER's first action. Only actions on columns come several to a statement. */
    public @Nullable AlterAction action() {
        return Scanned.action(scanned.outline());
    }

    /** Whether it is an ALTER that puts a masking, row access or other such policy on its object. */
    boolean setsPolicy() {
        List<Clause> first = action() instanceof AlterAction.AddRule add ? List.of(add.rule()) : clauses();
        return head().verb() == Verb.ALTER
                && (first.stream().anyMatch(rule -> rule.key().endsWith(" POLICY"))
                        || !policies().isEmpty());
    }

    /** The clauses that put a masking or a row access policy on its object or on a column. */
    List<Clause> policies() {
        List<Clause> all = new ArrayList<>(clauses());
        if (scanned.outline() instanceof Statement.Command command) {
            command.columns().forEach(column -> all.addAll(column.options()));
        } else if (scanned.outline() instanceof Statement.Alter alter) {
            for (AlterAction action : alter.actions()) {
                if (action instanceof AlterAction.AddRule add) {
                    all.add(add.rule());
                } else if (action instanceof AlterAction.AddColumn add) {
                    all.addAll(add.column().options());
                }
            }
        }
        all.removeIf(clause -> !ObjectType.of(clause.key()).isPolicy());
        return all;
    }

    /** Whether it is a RENAME TO or a SWAP WITH, also of an object whose ALTER is not parsed. */
    boolean moves() {
        if (head().verb() != Verb.ALTER || relationKind() != null || action() instanceof AlterAction.SwapWith) {
            return action() instanceof AlterAction.RenameTo || action() instanceof AlterAction.SwapWith;
        }
        return scanned.fragment().tokens().has("RENAME", "TO");
    }

    /** Whether it is a BEGIN, a COMMIT or a ROLLBACK. The BEGIN of a block is not. */
    public boolean controlsTransaction() {
        return scanned.outline() instanceof Statement.Transaction;
    }

    public boolean opensTransaction() {
        return controlsTransaction() && (head().verb() == Verb.BEGIN || head().verb() == Verb.START);
    }

    /** One of its options, also from inside another, as TYPE in {@code FILE_FORMAT = (TYPE = CSV)}. */
    public @Nullable Clause option(String... keys) {
        return find(clauses(), keys);
    }

    /** That option's value; empty if it has none. */
    public String text(String... keys) {
        Clause option = option(keys);
        return option == null ? "" : session.text(option);
    }

    public boolean isOn(String key) {
        return text(key).equalsIgnoreCase("TRUE");
    }

    /** What messages call it. */
    public String title() {
        return name == null ? head().words() : name.text();
    }

    private static @Nullable Clause find(List<Clause> options, String... keys) {
        Clause found = Clause.find(options, keys);
        for (int i = 0; found == null && i < options.size(); i++) {
            found = find(options.get(i).values(Clause.class), keys);
        }
        return found;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return index;
    }
}
