package io.dtmigrate.translate;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.Field;
import io.dtmigrate.ast.AlterAction;
import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.HeadModifier;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.TypeName;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.link.Reference;
import io.dtmigrate.print.Printed;
import io.dtmigrate.print.Printer;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.targets.Change;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.targets.RelationKind;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * ALTER and COMMENT ON a table, a view or a dynamic table. Each action becomes a {@link Change}. That gives the
 * statements for {@code sql/}, and also the changed definition, which {@code deploy.sql} creates in one step.
 */
public final class Alterations {
    private final StatementContext context;

    /** The definition after the actions so far. Only its name is known if the project does not create the object. */
    private Definition definition;

    /** Whether an action is missing from that definition. */
    private boolean incomplete;

    private Alterations(StatementContext context, Definition before) {
        this.context = context;
        definition = before;
    }

    public static void translate(StatementContext context, List<AlterAction> actions) {
        if (actions.isEmpty()) {
            context.manual("this statement changes nothing that dtmigrate can read", Lowering.BY_HAND);
            return;
        }
        if (!context.linked.refreshed().isEmpty()) {
            refresh(context);
            return;
        }
        Definition known = context.upstream.definition(context.linked.previous());
        ObjectName name =
                context.head().type() == ObjectType.COLUMN ? context.naming().of(context.name()) : context.targetName();
        Alterations alter = new Alterations(
                context,
                known == null ? Definition.unknown(DropAndTruncate.actualKind(context), name) : known.withName(name));
        actions.forEach(alter::translate);
        checkOrder(context, actions);
        for (ObjectVersion version : context.linked.versions()) {
            Definition before = context.upstream.definition(version.previous());
            if (before != null && version.previous() != context.linked.previous()) {
                // The other table of a swap.
                context.alter(version, new Change.Rename(context.naming().of(version.id())).applyTo(before));
            } else if (before != null) {
                context.alter(version, alter.incomplete && !context.altersOverride() ? null : alter.definition);
            }
        }
    }

    /** CREATE OR ALTER TABLE on a table that exists: the changes that lead from one column list to the other. */
    static void redeclare(StatementContext context, Definition before, Definition declared) {
        Alterations alter = new Alterations(
                context,
                (before.isDerived() ? before.asEmptyTable(context.cx::typeName) : before)
                        .withName(declared.name().detached()));
        Differences.between(alter.definition, declared.detached()).forEach(alter::apply);
        if (before.isDerived() && before.origin().like() == null) {
            warnOfLostRows(context);
        }
    }

    /** Outside versioned migrations, an ALTER can stand before its table's CREATE, and then changes nothing in deploy.sql. */
    private static void checkOrder(StatementContext context, List<AlterAction> actions) {
        ObjectVersion later = context.linked.previous();
        boolean changesSomething = !context.emitted.isEmpty() || context.reporter.has(StatementCode.POLICY_LOST);
        if (later != null
                && context.linked.versions().isEmpty()
                && later.creation().index() > context.named.index()
                && changesSomething
                && !(actions.get(0) instanceof AlterAction.SetSuspended)) {
            context.report(
                    StatementCode.EFFECT_DIFFERS,
                    "this stands before the CREATE at " + later.creation().location()
                            + ", so deploy.sql does not have this change",
                    "If it should run afterwards, give the files in that order.");
        } else if (later == null && context.head().has(HeadModifier.IF_EXISTS) && !context.emitted.isEmpty()) {
            context.report(
                    StatementCode.REMARK,
                    "the project has not created " + context.name().text()
                            + " here, and this fails if it does not exist",
                    "");
        }
    }

    private void translate(AlterAction action) {
        if (action instanceof AlterAction.SetSuspended set) {
            Definition before = definition;
            if (!context.linked.versions().isEmpty()) {
                definition = TableOptions.set(definition, List.of(), context).applyTo(definition);
            }
            // The schedule to stop is the one before, and the one to start is the one after.
            context.emit(context.ddl()
                    .setSuspended(set.suspended() ? before : definition, set.suspended(), context.reporter));
            context.report(
                    StatementCode.REMARK, "this acts on one table, and not on those downstream of it as well", "");
        } else if (action instanceof AlterAction.SetOptions set) {
            setOptions(TableOptions.set(definition, set.options(), context));
        } else if (action instanceof AlterAction.UnsetOption unset) {
            unset(unset.key());
        } else if (action instanceof AlterAction.AddRule add) {
            addRule(add.rule(), add.column());
        } else if (action instanceof AlterAction.RemoveRule remove
                && remove.type().isPolicy()) {
            definition = Protections.remove(context, definition, remove.column());
        } else if (action instanceof AlterAction.RemoveRule) {
            context.omit("the translation sets no tags");
        } else if (action instanceof AlterAction.RenameTo rename) {
            definition = RenameAndSwap.rename(context, definition);
            RenameAndSwap.checkSchema(context, rename.name());
        } else if (action instanceof AlterAction.SwapWith swap) {
            definition = RenameAndSwap.swap(context, definition);
            RenameAndSwap.checkSchema(context, swap.name());
        } else if (action instanceof AlterAction.AddColumn add) {
            addColumn(add);
        } else if (action instanceof AlterAction.DropColumn drop) {
            changeColumns(new Change.DropColumn(drop.column(), drop.ifExists()));
        } else if (action instanceof AlterAction.RenameColumn rename) {
            renameColumn(rename.column(), rename.to());
        } else if (action instanceof AlterAction.RetypeColumn retype) {
            retypeColumn(retype);
        } else if (action instanceof AlterAction.CommentColumn comment) {
            commentColumn(comment);
        } else if (action instanceof AlterAction.AllowNulls allow) {
            allowNulls(new Change.AllowNulls(allow.column()));
        } else if (action instanceof AlterAction.ClusterBy cluster) {
            Definition.Storage storage = definition.storage();
            apply(new Change.SetOptions(
                    storage.withKeys(cluster.keys(), storage.partitionBy()),
                    definition.refresh(),
                    Set.of("CLUSTER BY")));
        } else if (action instanceof AlterAction.Other other && isBookkeeping(other.words())) {
            context.omit("this concerns only Snowflake's storage or bookkeeping");
        } else {
            incomplete |=
                    action instanceof AlterAction.Other other && other.words().matches("(ADD|DROP|RENAME) COLUMN.*");
            context.refuse("this form of " + context.head().words());
        }
    }

    private void addRule(Clause rule, @Nullable Ident column) {
        if (ObjectType.of(rule.key()) == (column == null ? ObjectType.ROW_ACCESS_POLICY : ObjectType.MASKING_POLICY)) {
            definition = Protections.add(context, definition, rule, column);
        } else {
            OtherOptions.report(context, List.of(rule), List.of());
        }
    }

    private void apply(Change change) {
        context.emit(change.statements(definition, context.ddl(), context.reporter));
        definition = change.applyTo(definition);
    }

    /** A dbt model's properties often describe a column that its query no longer has, and dbt passes over that. */
    private void commentColumn(AlterAction.CommentColumn comment) {
        Columns output = definition.output();
        String column = comment.column().key();
        if (!output.open()
                && !output.keys().contains("")
                && output.keys().stream().noneMatch(column::equalsIgnoreCase)) {
            context.omit(context.name().text() + " has no column " + column + " to take this comment");
        } else {
            apply(new Change.CommentColumn(comment.column(), comment.text()));
        }
    }

    private void setOptions(Change.SetOptions change) {
        if (change.keys().contains("WAREHOUSE") && !change.reschedules(definition)) {
            context.omit("both warehouses stand for one cluster");
        }
        apply(change);
    }

    private void unset(String key) {
        Change change = TableOptions.unset(definition, key);
        if (change == null) {
            context.omit(key + " is never set on " + context.targetTitle());
        } else {
            apply(change);
        }
    }

    private void addColumn(AlterAction.AddColumn add) {
        Clause mask = Clause.find(add.column().options(), ObjectType.MASKING_POLICY.words());
        if (mask != null) {
            context.settledPolicies.add(mask);
        }
        Field field = context.project
                .collations()
                .applyTo(ColumnSpecs.field(add.column(), context), add.column(), definition, context);
        Change change = new Change.AddColumn(ColumnSpecs.stored(add.column(), context), field, add.ifAbsent());
        incomplete |= context.reporter.hasErrors();
        if (definition.output().find(field.key()) == null) {
            changeColumns(change);
        } else {
            // The column exists, as IF NOT EXISTS allows, so the definition keeps its query.
            apply(change);
        }
        if (mask != null) {
            addRule(mask, add.column().name());
        }
    }

    private void renameColumn(Ident column, Ident to) {
        Printed query = definition.query();
        Columns output = definition.output();
        if (definition.kind() == RelationKind.TABLE) {
            changeColumns(new Change.RenameColumn(column, to, null));
        } else if (query == null || output.open() || output.keys().contains("") || output.find(column.key()) == null) {
            incomplete = true;
            context.manual(
                    "the columns of this query are not known, so one cannot be renamed",
                    "Rename it in the definition.");
        } else if (context.ddl().listsColumns(definition.kind())) {
            apply(new Change.RenameColumn(column, to, null));
        } else {
            List<Node> items = output.fields().stream()
                    .<Node>map(field -> field.key().equals(column.key())
                            ? Form.of("$1 AS $2", field.name(), to.detached())
                            : field.name())
                    .toList();
            String renamed = Printer.print(
                    Form.of("SELECT $1 FROM (\n$2\n) AS renamed", items, query),
                    context.project.target().dialect());
            apply(new Change.RenameColumn(column, to, new Printed(Src.NONE, renamed)));
        }
    }

    /** Of the tables that are made from others, only a clone has a NOT NULL to lose. */
    private void allowNulls(Change change) {
        if (definition.origin().clonedColumns().isEmpty()) {
            apply(change);
        } else {
            changeColumns(change);
        }
    }

    private void retypeColumn(AlterAction.RetypeColumn retype) {
        TypeName spelled = context.cx.lower(retype.type());
        incomplete |= context.reporter.hasErrors();
        Field old = definition.output().find(retype.column().key());
        if (old != null && context.cx.typeName(old.type()).name().equals(spelled.name())) {
            context.omit("the column has this type on " + context.targetTitle() + " already");
        } else {
            changeColumns(new Change.RetypeColumn(
                    retype.column(), spelled, context.cx.analysis().declared(retype.type())));
        }
    }

    /**
     * Applies a change. No {@code CREATE ... AS} can say {@code CREATE TABLE t AS ...; ALTER TABLE t ADD b INT} in one step,
     * so for deploy.sql such a table becomes an empty one with a column list.
     */
    private void changeColumns(Change change) {
        context.emit(change.statements(definition, context.ddl(), context.reporter));
        if (definition.isDerived() && !definition.output().isSettled()) {
            incomplete = true;
            context.manual(
                    "this change cannot be folded into a definition whose columns are not known",
                    "Make the change in the table's CREATE.");
        } else {
            definition = withColumnList(context, definition);
        }
        definition = change.applyTo(definition);
    }

    /** A table that is made from others, as an empty one with the same columns. */
    static Definition withColumnList(StatementContext context, Definition table) {
        if (!table.isDerived()) {
            return table;
        }
        if (table.origin().like() == null) {
            warnOfLostRows(context);
        }
        return table.asEmptyTable(context.cx::typeName);
    }

    private static void warnOfLostRows(StatementContext context) {
        context.report(
                StatementCode.EFFECT_DIFFERS,
                "deploy.sql creates this table with its final columns, and without the rows that its CREATE gave it",
                "Load it, or run its statements from the sql folder.");
    }

    private static boolean isBookkeeping(String words) {
        return words.startsWith("CLUSTER BY")
                || words.endsWith("RECLUSTER")
                || words.contains("SEARCH OPTIMIZATION")
                || words.contains("DATA METRIC")
                || words.startsWith("UNSET TAG");
    }

    private static void refresh(StatementContext context) {
        for (Reference table : context.linked.refreshed()) {
            Definition known = context.upstream.definition(table.source());
            ObjectName name = context.naming().of(table.name());
            context.emit(context.ddl()
                    .refresh(
                            known == null ? Definition.unknown(RelationKind.DYNAMIC_TABLE, name) : known.withName(name),
                            context.reporter));
            if (table.source() == null) {
                context.report(
                        StatementCode.EFFECT_DIFFERS,
                        "the project does not define " + table.name().text()
                                + ", so the tables that it reads are not refreshed first",
                        "Add its definition to the input.");
            }
        }
    }
}
