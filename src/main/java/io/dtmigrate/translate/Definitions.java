package io.dtmigrate.translate;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.ColumnDefinition;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.HeadModifier;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Statement.Command;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.parse.Head;
import io.dtmigrate.print.Printed;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.clauses.Outputs;
import io.dtmigrate.support.Loops;
import io.dtmigrate.targets.Capability;
import io.dtmigrate.targets.ColumnSpec;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.targets.Definition.Mode;
import io.dtmigrate.targets.Protection;
import io.dtmigrate.targets.RelationKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** CREATE of a table, a view or a dynamic table. */
public final class Definitions {

    /** A hint names the tables whose DDL would settle an unknown type. This limit keeps that list short along a chain. */
    private static final int MOST_UNDECLARED = 20;

    private record Described(Definition definition, ObjectShape shape) {}

    private Definitions() {}

    public static void translate(StatementContext context, Command command) {
        ObjectVersion version = Objects.requireNonNull(context.linked.version());
        RelationKind kind = Objects.requireNonNull(version.kind());
        boolean tracked = kind == RelationKind.TABLE
                && context.project.target().has(Capability.TRACKED_SOURCES)
                && context.feedsDynamicTable();
        Definition.Storage storage = Definition.Storage.plain(context.head().has(HeadModifier.ICEBERG))
                .withChangeTracking(tracked);
        Definition empty = new Definition(
                kind,
                command.src(),
                mode(context, kind),
                context.targetName(),
                List.of(),
                Columns.UNKNOWN,
                Definition.Origin.NONE,
                storage,
                Definition.Refresh.DEFAULT);
        Protection protection = Protections.ofCreate(context, command, kind);
        Definition definition = TableOptions.set(empty, command.options(), context)
                .applyTo(empty)
                .withProtection(protection);
        Clause custom = command.option("REFRESH USING");
        Query query = custom == null ? command.query() : CustomRefresh.query(context, custom, command.query());
        if (custom != null && query == null) {
            context.showToReaders(ObjectShape.of(declared(context, command)), null);
            return;
        }
        Clause copied = command.option("LIKE", "CLONE");
        ObjectShape shape = ObjectShape.UNKNOWN;
        if (query != null) {
            Described described = fromQuery(context, command, query, definition);
            definition = described.definition();
            shape = described.shape();
        } else if (copied != null) {
            definition = Copies.of(context, copied, definition);
            shape = context.upstream.shape(context.linked.previous());
        } else {
            definition = definition.withColumns(
                    command.columns().stream()
                            .map(column -> ColumnSpecs.stored(column, context))
                            .toList(),
                    declared(context, command));
        }
        if (kind == RelationKind.TABLE) {
            // A column that holds only ASCII today can be given any text later.
            List<Field> fields = definition.output().fields().stream()
                    .map(field -> new Field(field.key(), field.type()))
                    .toList();
            definition = definition.withColumns(
                    definition.columns(), definition.output().withFields(fields));
        }

        definition = context.project.collations().applyTo(definition, command.columns(), context);
        ColumnSpecs.checkDistinct(definition.output().fields(), context);
        reportModifiers(context);
        finish(context, version, definition, shape);
    }

    /** Emits the statements for sql/, and gives the definition that later statements and deploy.sql go on from. */
    private static void finish(
            StatementContext context, ObjectVersion version, Definition definition, ObjectShape shape) {
        Definition before = context.upstream.definition(version.previous());
        if (before == null) {
            context.emit(context.ddl().create(definition, context.reporter));
        } else {
            Alterations.redeclare(context, before, definition);
        }
        // CREATE OR ALTER keeps the policies that the table has.
        Definition lasting = Copies.lasting(
                context, version, before == null ? definition : definition.withProtection(before.protection()));
        if (version.previous() != null) {
            context.alter(version, context.reporter.hasErrors() && before == null ? null : lasting);
            return;
        }
        context.showToReaders(
                shape.withColumns(definition.output()), context.reporter.hasErrors() ? null : lasting.detached());
        if (context.project.linked().last(version) == version) {
            // Where the statements of sql/ are safe to run twice and fill the table, deploy.sql takes them as they are.
            boolean asEmitted = lasting == definition
                    && definition.mode() == safeMode(definition)
                    && definition.refresh().fillsAtCreation()
                    && !(version.isDynamicTable() && context.project.target().has(Capability.PIPELINE_DEFINITIONS));
            context.deploy(asEmitted ? context.emitted : deployment(context, lasting));
        }
        LostSources.checkTables(context);
    }

    /** The statements for deploy.sql. */
    static List<Node> deployment(StatementContext context, Definition definition) {
        List<Node> statements = new ArrayList<>(context.ddl()
                .deploy(definition
                        .withMode(safeMode(definition))
                        .withOptions(definition.storage(), definition.refresh().fillingAtCreation())));
        // Only a CREATE's own definition has a place in the source. An ALTER's is detached.
        if (definition.src().exists() && !statements.isEmpty()) {
            statements.set(0, Form.replacing(context.statement, statements.get(0)));
        }
        return statements;
    }

    /** A table that holds rows is kept. Anything else is replaced, so that a changed definition deploys. */
    private static Mode safeMode(Definition definition) {
        return definition.kind() == RelationKind.TABLE || definition.origin().cloned() != null
                ? Mode.KEEP
                : Mode.REPLACE;
    }

    private static Mode mode(StatementContext context, RelationKind kind) {
        if (kind != RelationKind.TABLE) {
            return context.mode();
        }
        if (context.declaresState() && context.linked.previous() == null) {
            context.report(
                    StatementCode.REMARK, "if the table exists it is kept as it is, and not altered to match", "");
        }
        return context.modeKeepingState();
    }

    static Columns declared(StatementContext context, Command command) {
        return Columns.of(command.columns().stream()
                .map(column -> ColumnSpecs.field(column, context))
                .toList());
    }

    private static Described fromQuery(
            StatementContext context, Command command, Query written, Definition definition) {
        Lowering cx = context.cx;
        List<ColumnDefinition> listed = command.columns();
        // Casts go into the select list, which parentheses around the query would put out of reach.
        boolean wrapped =
                !listed.isEmpty() && written.with() == null && written.order() == null && written.limit() == null;
        Query bare = wrapped && written.body() instanceof Query.Nested nested ? nested.query() : written;
        Query query = cx.prepare(
                definition.kind() == RelationKind.DYNAMIC_TABLE
                        ? RefreshReview.withoutFinalOrder(bare, context)
                        : bare);
        List<Ident> names = Loops.map(listed, ColumnDefinition::name);
        List<@Nullable Type> types = new ArrayList<>();
        listed.forEach(
                column -> types.add(column.type() == null ? null : cx.analysis().declared(column.type())));
        LostSources.checkColumns(context, query);
        Columns given = cx.analysis().columns(query);
        if (!listed.isEmpty() && !given.open() && given.fields().size() != listed.size()) {
            context.manual(
                    "the list names " + listed.size() + " columns, and the query gives "
                            + given.fields().size(),
                    "Mend the definition, or the DDL of the tables that it reads.");
            return new Described(definition, ObjectShape.UNKNOWN);
        }
        boolean lists = context.ddl().listsColumns(definition.kind())
                && !context.project.target().has(Capability.BARE_QUERIES);
        if (!listed.isEmpty()) {
            query = Outputs.conform(query, lists ? List.of() : Loops.map(names, Ident::detached), types, cx);
        }
        List<ColumnSpec> columns = Loops.map(listed, column -> ColumnSpecs.named(column, definition.kind(), context));
        Columns output = cx.analysis().columns(query).renamed(names);
        List<Field> fields = Loops.map(output.fields(), Definitions::stored);
        Set<String> undeclared = output.isSettled()
                ? Set.of()
                : cx.analysis().undeclared().stream().limit(MOST_UNDECLARED).collect(Collectors.toSet());
        Node lowered = cx.lower(query);
        Printed printed = context.print(lowered);
        context.plainForms = AssumptionChecks.of(context, written, query);
        boolean readsClock = !cx.dependencies().clockReads().isEmpty()
                || Loops.any(
                        context.linked.reads(),
                        read -> RefreshReview.view(read, context).readsClock());
        Definition result = definition
                .withColumns(columns, new Columns(fields, output.open(), undeclared))
                .withOrigin(Definition.Origin.query(printed, Copies.readsItself(context), readsClock));
        List<String> clockColumns = definition.kind() == RelationKind.TABLE
                ? List.of()
                : ClockColumns.find(context, query, result.output());
        boolean inlines = definition.kind() == RelationKind.VIEW
                && context.project.target().has(Capability.INLINED_VIEWS)
                && !context.reporter.hasErrors();
        InlinedView inlined = inlines ? InlinedView.of(context, written, names, types) : null;
        return new Described(
                RefreshReview.of(result, query, lowered, context),
                new ObjectShape(result.output(), clockColumns, inlined, Type.UNKNOWN, null));
    }

    /** A column of NULLs is text once it is stored. */
    private static Field stored(Field field) {
        return field.type().is(Type.Kind.NULL) ? new Field(field.key(), Type.TEXT) : field;
    }

    private static void reportModifiers(StatementContext context) {
        Head head = context.head();
        context.warnIfTemporary();
        if (head.has(HeadModifier.TRANSIENT)) {
            context.report(StatementCode.OPTION_DROPPED, "TRANSIENT is left out: it only saves fail-safe storage", "");
        }
        if (head.has(HeadModifier.SECURE)) {
            context.report(
                    StatementCode.OPTION_LOST,
                    context.targetTitle() + "'s manual shows no secure views, so readers can see the definition",
                    "Check whether the definition holds anything confidential.");
        }
        if (head.has(HeadModifier.HYBRID) || head.has(HeadModifier.RECURSIVE)) {
            context.manual("a hybrid table or a recursive view has no translation", Lowering.BY_HAND);
        }
        if (head.type() == ObjectType.MATERIALIZED_VIEW) {
            context.report(
                    StatementCode.REMARK,
                    "this becomes a plain view, which is always current, as Snowflake's materialized view is",
                    "If reads are slow and some staleness will do, make it a dynamic table.");
        }
    }
}
