package io.dtmigrate.targets;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.ast.TypeName;
import io.dtmigrate.print.Printed;
import io.dtmigrate.rewrite.Reporter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One action of an ALTER, spelled for the target. {@link #applyTo} is a pure function, and the only code that says what
 * an ALTER does to a definition. The scripts in {@code sql/}, {@code deploy.sql} and a rehearsal all follow from it.
 */
public sealed interface Change {
    Definition applyTo(Definition before);

    /** The target's statements that make this change to an object that exists. */
    List<Node> statements(Definition before, Ddl ddl, Reporter reporter);

    /** A new name. */
    record Rename(ObjectName to) implements Change {
        @Override
        public Definition applyTo(Definition before) {
            return before.withName(to);
        }

        @Override
        public List<Node> statements(Definition before, Ddl ddl, Reporter reporter) {
            return ddl.rename(before, to, reporter);
        }
    }

    /** A new last column, unless one has its name. */
    record AddColumn(ColumnSpec column, Field field, boolean ifAbsent) implements Change {
        @Override
        public Definition applyTo(Definition before) {
            return before.output().find(field.key()) != null
                    ? before
                    : before.withColumns(
                            Stream.concat(before.columns().stream(), Stream.of(column))
                                    .toList(),
                            before.output()
                                    .withFields(Stream.concat(before.output().fields().stream(), Stream.of(field))
                                            .toList()));
        }

        @Override
        public List<Node> statements(Definition before, Ddl ddl, Reporter reporter) {
            return ddl.addColumn(before, column, ifAbsent, reporter);
        }
    }

    /** One column fewer. */
    record DropColumn(Ident column, boolean ifExists) implements Change {
        @Override
        public Definition applyTo(Definition before) {
            return withKeys(change(before, column, old -> null, old -> null), column, null);
        }

        @Override
        public List<Node> statements(Definition before, Ddl ddl, Reporter reporter) {
            return ddl.dropColumn(before, column, ifExists, reporter);
        }
    }

    /**
     * A column's new name. A view or a dynamic table gets it from a column list.
     *
     * @param query the query with the new name as an alias, where the target has no such list
     */
    record RenameColumn(Ident column, Ident to, @Nullable Printed query) implements Change {
        @Override
        public Definition applyTo(Definition before) {
            Definition renamed = change(
                    before.kind() == RelationKind.TABLE ? before : withColumnList(before),
                    column,
                    old -> old.with(to, old.type(), old.comment()),
                    old -> new Field(to.key(), old.type()));
            return withKeys(
                    query == null ? renamed : renamed.withOrigin(before.origin().withQuery(query)), column, to);
        }

        @Override
        public List<Node> statements(Definition before, Ddl ddl, Reporter reporter) {
            return before.kind() == RelationKind.TABLE
                    ? ddl.renameColumn(before, column, to, reporter)
                    : ddl.create(applyTo(before).withMode(Definition.Mode.REPLACE), reporter);
        }
    }

    /** A column's new type, as the target spells it and as Snowflake has it. */
    record RetypeColumn(Ident column, TypeName spelled, Type type) implements Change {
        @Override
        public Definition applyTo(Definition before) {
            return change(
                    before,
                    column,
                    old -> old.with(old.name(), spelled, old.comment()),
                    old -> new Field(
                            old.key(),
                            type.orNull(old.type().nullable())
                                    .collated(old.type().collation())));
        }

        @Override
        public List<Node> statements(Definition before, Ddl ddl, Reporter reporter) {
            return ddl.retypeColumn(before, ColumnSpec.named(column).with(column, spelled, null), reporter);
        }
    }

    /** A column loses its NOT NULL. */
    record AllowNulls(Ident column) implements Change {
        @Override
        public Definition applyTo(Definition before) {
            return change(
                    before,
                    column,
                    ColumnSpec::nullable,
                    old -> new Field(old.key(), old.type().orNull(true)));
        }

        @Override
        public List<Node> statements(Definition before, Ddl ddl, Reporter reporter) {
            return ddl.allowNulls(before, column, reporter);
        }
    }

    /** A column's comment. A definition with a query gets a column list to hold it. */
    record CommentColumn(Ident column, String text) implements Change {
        @Override
        public Definition applyTo(Definition before) {
            return change(withColumnList(before), column, old -> old.with(old.name(), old.type(), text), old -> old);
        }

        @Override
        public List<Node> statements(Definition before, Ddl ddl, Reporter reporter) {
            return ddl.comment(applyTo(before), column, text, reporter);
        }
    }

    /** The options after a SET or an UNSET, and the keys that it named. A CREATE's options are set in the same way. */
    record SetOptions(Definition.Storage storage, Definition.Refresh refresh, Set<String> keys) implements Change {
        @Override
        public Definition applyTo(Definition before) {
            return before.withOptions(storage, refresh);
        }

        @Override
        public List<Node> statements(Definition before, Ddl ddl, Reporter reporter) {
            Definition after = applyTo(before);
            List<Node> statements = new ArrayList<>();
            if (reschedules(before)) {
                statements.addAll(ddl.reschedule(after, reporter));
            }
            if (keys.contains("COMMENT")) {
                statements.addAll(
                        ddl.comment(after, null, Objects.requireNonNullElse(storage.comment(), ""), reporter));
            }
            if (keys.contains("DATA_RETENTION_TIME_IN_DAYS") && storage.retentionDays() != null) {
                statements.addAll(ddl.setRetention(after, reporter));
            }
            if (keys.contains("CLUSTER BY")) {
                statements.addAll(ddl.recluster(after, reporter));
            }
            if (keys.contains("CHANGE_TRACKING")) {
                statements.addAll(ddl.setChangeTracking(after));
            }
            return statements;
        }

        public boolean reschedules(Definition before) {
            boolean retimed = keys.contains("TARGET_LAG") || keys.contains("LAG") || keys.contains("SCHEDULER");
            return before.kind() == RelationKind.DYNAMIC_TABLE
                    && (retimed || !refresh.cluster().equals(before.refresh().cluster()));
        }
    }

    private static Definition withColumnList(Definition definition) {
        Columns output = definition.output();
        return definition.columns().isEmpty()
                        && !output.open()
                        && !output.keys().contains("")
                ? definition.withColumns(
                        output.fields().stream()
                                .map(field -> ColumnSpec.named(field.name()))
                                .toList(),
                        output)
                : definition;
    }

    /** Replaces one column, both in the list and in what readers see. A function that gives null removes it. */
    private static Definition change(
            Definition before,
            Ident name,
            Function<ColumnSpec, @Nullable ColumnSpec> listed,
            Function<Field, @Nullable Field> seen) {
        return before.withColumns(
                before.columns().stream()
                        .map(old -> old.name().key().equals(name.key()) ? listed.apply(old) : old)
                        .filter(Objects::nonNull)
                        .toList(),
                before.output()
                        .withFields(before.output().fields().stream()
                                .map(old -> old.key().equals(name.key()) ? seen.apply(old) : old)
                                .filter(Objects::nonNull)
                                .toList()));
    }

    /** Renames a column in the keys, the masks and the row filter. With no new name, it drops the keys that use the column. */
    private static Definition withKeys(Definition definition, Ident column, @Nullable Ident to) {
        Predicate<Node> isColumn =
                node -> node instanceof Expr.Column used && used.name().key().equals(column.key());
        UnaryOperator<List<Expr>> follow = keys -> keys.stream()
                .filter(key -> to != null
                        || Trees.find(key, Expr.Column.class).stream().noneMatch(isColumn))
                .map(key -> (Expr) Trees.up(
                        key,
                        (original, rebuilt) ->
                                to != null && isColumn.test(original) ? Expr.Column.of(to.detached()) : rebuilt))
                .toList();
        Definition.Storage storage = definition.storage();
        return definition
                .withOptions(
                        storage.withKeys(follow.apply(storage.clusterBy()), follow.apply(storage.partitionBy())),
                        definition.refresh())
                .withProtection(definition.protection().following(column, to));
    }
}
