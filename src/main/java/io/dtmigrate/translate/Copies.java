package io.dtmigrate.translate;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.diag.NameCode;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.link.ChangedSource;
import io.dtmigrate.link.LaterWrite;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.print.Printed;
import io.dtmigrate.rewrite.rules.TimeTravel;
import io.dtmigrate.targets.ColumnSpec;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.targets.RelationKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tables that are made from other tables, by LIKE, CLONE or a query. Each takes what its source is at that moment. */
final class Copies {
    private Copies() {}

    /** {@code CREATE TABLE t LIKE s} and {@code CREATE [DYNAMIC] TABLE t CLONE s}. */
    static Definition of(StatementContext context, Clause option, Definition definition) {
        Relation.Table table = (Relation.Table) option.values().get(0);
        ObjectName name = context.cx.environment().targetName(table.name());
        Relation.Point point = option.key().equals("LIKE") ? null : table.point();
        Printed instant = point == null ? null : context.print(TimeTravel.instant(point, context.cx));
        ObjectVersion original = context.linked.previous();
        if (original != null && original.isDynamicTable()) {
            return dynamicClone(context, original, name, instant, definition);
        }
        Definition source =
                context.upstream.definition(context.linked.reads().get(0).source());
        List<ColumnSpec> declared = source == null || source.kind() != RelationKind.TABLE
                ? List.of()
                : source.isDerived() ? source.origin().clonedColumns() : source.columns();
        Columns output = context.cx.environment().columns(table.name());
        boolean readsItself = readsItself(context);
        if (option.key().equals("CLONE")) {
            return definition
                    .withColumns(List.of(), output)
                    .withOrigin(new Definition.Origin(
                            null, null, name, instant, declared, readsItself, false, Definition.Origin.NONE.refresh()));
        }
        // No target's LIKE is sure to copy defaults, so such columns are listed.
        return declared.stream().anyMatch(ColumnSpec::hasRules)
                ? definition.withColumns(declared, output)
                : definition
                        .withColumns(List.of(), output)
                        .withOrigin(new Definition.Origin(
                                null,
                                name,
                                null,
                                null,
                                List.of(),
                                readsItself,
                                false,
                                Definition.Origin.NONE.refresh()));
    }

    private static Definition dynamicClone(
            StatementContext context,
            ObjectVersion original,
            ObjectName name,
            @Nullable Printed instant,
            Definition definition) {
        Definition source = Objects.requireNonNullElse(context.upstream.definition(original), definition);
        Printed query = instant == null ? source.query() : null;
        Definition.Refresh own = definition.refresh();
        String cluster =
                context.named.option("WAREHOUSE") == null ? source.refresh().cluster() : own.cluster();
        return definition
                .withColumns(
                        query == null ? List.of() : source.columns(),
                        context.upstream.shape(original).columns())
                .withOptions(
                        definition.storage(),
                        new Definition.Refresh(
                                own.interval(),
                                own.followedTables(),
                                cluster,
                                source.refresh().mode(),
                                true))
                .withOrigin(new Definition.Origin(
                        query,
                        null,
                        name,
                        instant,
                        List.of(),
                        false,
                        source.origin().readsClock(),
                        source.origin().refresh()));
    }

    static boolean readsItself(StatementContext context) {
        ChangedSource changed = context.project.linked().changedSources().get(context.named);
        return changed != null && changed.isTheCopy();
    }

    /** The definition that is still right at the end of the history, when the sources may have changed. */
    static Definition lasting(StatementContext context, ObjectVersion version, Definition definition) {
        Printed query = definition.query();
        if (query != null && definition.origin().cloned() != null) {
            return definition.withOrigin(definition.origin().withQuery(query));
        }
        ChangedSource changed = context.project.linked().changedSources().get(context.named);
        if (!definition.isDerived() || context.project.linked().last(version) == null) {
            return definition;
        }
        if (changed == null || (changed.onlyGainsColumns() && namesItsColumns(context.statement))) {
            return afterWrites(context, definition);
        }
        String cause = changed.name().text() + " does not stay as it is here, so deploy.sql ";
        if (!definition.output().isSettled()) {
            context.report(
                    NameCode.SOURCE_GONE,
                    cause + "cannot create this table, whose columns are not known",
                    "Add the DDL of what it reads, or list its columns in an override.");
            return definition;
        }
        if (definition.origin().like() == null) {
            context.report(
                    StatementCode.EFFECT_DIFFERS,
                    cause + "creates this table empty",
                    "Load it, or run its statements from the sql folder.");
        }
        return definition.asEmptyTable(context.cx::typeName);
    }

    /** Rows that the history changes or deletes must not come back. A dbt model is still rebuilt, as nobody loads it. */
    private static Definition afterWrites(StatementContext context, Definition definition) {
        LaterWrite write = context.project.linked().laterWrites().get(context.named);
        if (write == null || definition.origin().like() != null) {
            return definition;
        }
        boolean staysEmpty = write.rewritesCopy()
                && definition.output().isSettled()
                && !context.named.scanned().script().rebuilt();
        context.report(
                StatementCode.EFFECT_DIFFERS,
                "the " + write.statement().head().verb() + " at "
                        + write.statement().location() + " changes "
                        + write.table().text() + " afterwards, so deploy.sql "
                        + (staysEmpty
                                ? "creates this table empty"
                                : "can fill this table with other rows than it has on Snowflake"),
                staysEmpty
                        ? "Load it, or run its statements from the sql folder."
                        : "Replace its rows with Snowflake's, or run its statements from the sql folder.");
        return staysEmpty ? definition.asEmptyTable(context.cx::typeName) : definition;
    }

    /** A further column in a source could reach the result by a {@code *}, or make a name in a join ambiguous. */
    private static boolean namesItsColumns(Statement statement) {
        List<Node> nodes = new ArrayList<>();
        Trees.walk(statement, nodes::add);
        return nodes.stream().anyMatch(Select.class::isInstance)
                && nodes.stream()
                        .noneMatch(node -> node instanceof From.Join
                                || (node instanceof Select.Item item && item.value() instanceof Expr.Star));
    }
}
