package io.dtmigrate.translate;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.Routine;
import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.ColumnDefinition;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Statement.Command;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.link.Named;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.link.Reference;
import io.dtmigrate.parse.Head;
import io.dtmigrate.support.Loops;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.targets.Protection;
import io.dtmigrate.targets.ProtectionSyntax;
import io.dtmigrate.targets.RelationKind;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Puts policies on a table as masks and row filters. Where that cannot be done the policy is reported as lost, which holds
 * the table back.
 */
public final class Protections {
    private Protections() {}

    /** The policies in a CREATE. */
    static Protection ofCreate(StatementContext context, Command command, RelationKind kind) {
        boolean plain = kind == RelationKind.TABLE
                && command.query() == null
                && command.option("LIKE", "CLONE") == null
                && context.linked.previous() == null;
        return ofCreate(context, command, kind, () -> plain ? Definitions.declared(context, command) : null, false);
    }

    /** The same for a CREATE that an override stands in for. {@link OverrideProtection} checks them against its columns. */
    static Protection ofOverriddenCreate(StatementContext context, Command command, RelationKind kind) {
        return ofCreate(context, command, kind, () -> kind == RelationKind.TABLE ? Columns.UNKNOWN : null, true);
    }

    private static Protection ofCreate(
            StatementContext context,
            Command command,
            RelationKind kind,
            Supplier<@Nullable Columns> columns,
            boolean overridden) {
        Named indirect = context.project.index().indirectPolicies().of(context.named);
        if (indirect != null) {
            lose(context, context.opening(), "the policy that comes from " + indirect.location(), "");
        }
        Protection protection = kind == RelationKind.VIEW && protectedSource(context) != null
                ? Protection.OF_ITS_TABLES
                : Protection.NONE;
        for (ColumnDefinition column : command.columns()) {
            Clause mask = Clause.find(column.options(), ObjectType.MASKING_POLICY.words());
            if (mask != null) {
                protection = protection.withMask(
                        column.name(), rule(context, mask, column.name(), columns.get(), overridden));
            }
        }
        Clause filter = command.option(ObjectType.ROW_ACCESS_POLICY.words());
        return filter == null
                ? protection
                : protection.withRowFilter(rule(context, filter, null, columns.get(), overridden));
    }

    /** {@code ALTER a SET MASKING POLICY p}, or with no column, {@code ADD ROW ACCESS POLICY p ON (a)}. */
    static Definition add(StatementContext context, Definition table, Clause policy, @Nullable Ident column) {
        ObjectVersion before = context.linked.previous();
        // Nobody would load a dbt model that was made empty.
        boolean isModel = before != null && before.creation().scanned().script().shared() != null;
        boolean listable = !table.isDerived() || (table.output().isSettled() && !isModel);
        Protection.Rule rule = rule(
                context,
                policy,
                column,
                table.kind() == RelationKind.TABLE && listable ? table.output() : null,
                context.altersOverride());
        return rule == null ? table : set(context, Alterations.withColumnList(context, table), column, rule);
    }

    /** {@code ALTER a UNSET MASKING POLICY}, or with no column, {@code DROP ROW ACCESS POLICY p}. */
    static Definition remove(StatementContext context, Definition table, @Nullable Ident column) {
        Protection protection = table.protection();
        return (column == null ? protection.rowFilter() : protection.mask(column)) == null
                ? table
                : set(context, table, column, null);
    }

    /** Whether the object that an ALTER changes has a mask or a row filter on the target. */
    public static boolean altersProtected(StatementContext context) {
        return isProtected(context, context.linked.previous());
    }

    /** The first table that a statement reads and that has a mask or a row filter, also behind a view. */
    private static @Nullable Reference protectedSource(StatementContext context) {
        return context.linked.reads().stream()
                .skip(context.statement instanceof Statement.Write ? 1 : 0)
                .filter(read -> isProtected(context, read.source()))
                .findFirst()
                .orElse(null);
    }

    /** Reports a statement that copies rows out of a protected table. */
    public static void checkCopies(StatementContext context) {
        Head head = context.head();
        if (head.is(Verb.CREATE, ObjectType.STREAM)) {
            checkStream(context);
        }
        boolean stores = head.verb().writesRows()
                || (head.verb() == Verb.CREATE
                        && head.type().isRelation()
                        && context.linked.kind() != RelationKind.VIEW);
        Reference source = stores ? protectedSource(context) : null;
        Clause copied = source == null ? null : context.named.option("LIKE", "CLONE");
        if (source != null && copied != null) {
            lose(
                    context,
                    copied.src(),
                    "the protection of " + source.name().text(),
                    "Its masks and its row filter are not copied.");
        } else if (source != null) {
            context.reporter.report(
                    StatementCode.READS_PROTECTED,
                    source.written().src(),
                    "this stores what its own user may see of " + source.name().text()
                            + ", which has a mask or a row filter",
                    "Run it on " + context.targetTitle() + " as a user with the same roles as on Snowflake.");
        }
    }

    /** Policies are often put on last, so it does not matter whether the table has them yet. */
    private static void checkStream(StatementContext context) {
        for (Reference table : context.linked.reads()) {
            if (context.project.index().isEverProtected(table.name())) {
                context.reporter.report(
                        StatementCode.READS_PROTECTED,
                        table.written().src(),
                        table.name().text() + " has a mask or a row filter, and " + context.targetTitle()
                                + "'s manual does not say that a stream on it keeps to them",
                        "Grant this stream only to those who may see everything.");
            }
        }
    }

    /** The policies of a statement that SQL written by hand does not get: those that are lost, and those translated. */
    static List<Finding> leftToHand(Translated statement) {
        Named named = statement.named();
        boolean ofTable = named.head().type().isRelation();
        return statement.findings().stream()
                .map(finding -> ofTable && finding.code() == StatementCode.POLICY_TRANSLATED
                        ? StatementCode.POLICY_LOST.at(
                                finding.at(),
                                "this policy is lost unless the SQL that is written by hand has it",
                                "Put the mask or the row filter there, then accept DT405 for " + named.title()
                                        + " in dtmigrate.yml.")
                        : finding)
                .filter(finding -> finding.code() == StatementCode.POLICY_LOST)
                .toList();
    }

    static void lose(StatementContext context, Src policy, String what, String why) {
        context.reporter.report(
                StatementCode.POLICY_LOST,
                policy,
                what + " is lost, so readers would see all that it hides",
                (why + " Protect the data on " + context.targetTitle() + ", then accept DT405 for "
                                + context.linked.title() + " in dtmigrate.yml.")
                        .strip());
    }

    private static boolean isProtected(StatementContext context, @Nullable ObjectVersion version) {
        Definition definition = context.upstream.definition(version);
        return definition != null && definition.protection().hidesAnything();
    }

    private static Definition set(
            StatementContext context, Definition table, @Nullable Ident column, Protection.@Nullable Rule rule) {
        ProtectionSyntax syntax = Objects.requireNonNull(context.ddl().protection());
        context.emit(List.of(
                column == null ? syntax.setRowFilter(table.name(), rule) : syntax.setMask(table.name(), column, rule)));
        return table.withProtection(
                column == null
                        ? table.protection().withRowFilter(rule)
                        : table.protection().withMask(column, rule));
    }

    /**
     * Null after reporting that the policy is lost.
     *
     * @param table null unless it is a base table with a column list
     * @param overridden whether an override gives the table its columns, so that their types are not checked here
     */
    private static Protection.@Nullable Rule rule(
            StatementContext context,
            Clause clause,
            @Nullable Ident masked,
            @Nullable Columns table,
            boolean overridden) {
        context.settledPolicies.add(clause);
        List<Ident> listed = clause.values(Ident.class);
        List<Ident> columns = (listed.isEmpty() && masked != null ? List.of(masked) : listed)
                .stream().map(Ident::detached).toList();
        Named policy = context.project.index().policy(clause, context.named);
        List<String> types = policy == null ? List.of() : parameterTypes(context, policy);
        String obstacle = obstacle(context, policy, types, table);
        if (obstacle == null && table != null) {
            List<String> given = Loops.map(columns, column -> spelled(context, table.find(column.key())));
            boolean fits = overridden ? given.size() == types.size() : given.equals(types);
            obstacle = fits
                    ? null
                    : "Its function takes " + String.join(", ", types) + " and would be given "
                            + String.join(", ", given) + ".";
        }
        if (obstacle != null || policy == null) {
            lose(
                    context,
                    clause.src(),
                    "the " + clause.key().toLowerCase(Locale.ROOT) + " " + clause.text(),
                    Objects.requireNonNullElse(obstacle, ""));
            return null;
        }
        ObjectName function = context.naming().of(Objects.requireNonNull(policy.name()));
        context.reporter.report(
                StatementCode.POLICY_TRANSLATED,
                clause.src(),
                "the " + clause.key().toLowerCase(Locale.ROOT) + " " + policy.title() + " becomes a "
                        + (masked == null ? "row filter" : "column mask"),
                "Check what each role sees before you open the table to readers, and load it as a user who sees everything.");
        return new Protection.Rule(function, types, columns);
    }

    /** Why a policy cannot go on any columns of this table; null if it can. */
    private static @Nullable String obstacle(
            StatementContext context, @Nullable Named policy, List<String> types, @Nullable Columns table) {
        if (context.ddl().protection() == null) {
            return "";
        } else if (table == null) {
            return "Masks and row filters are put only on a base table: in a CREATE that lists its columns, or by an ALTER.";
        } else if (policy == null) {
            return "The project does not define this policy, or it reads the table that it protects.";
        }
        return types.isEmpty() ? "The policy at " + policy.location() + " is not deployed." : null;
    }

    /** What a policy's function takes on the target; empty if it is not deployed. */
    private static List<String> parameterTypes(StatementContext context, Named policy) {
        TranslatedObject function =
                context.upstream.find(context.project.linked().statement(policy).version());
        Routine routine = function == null || !function.isDeployable()
                ? null
                : function.shape().routine();
        return routine == null ? List.of() : Loops.map(routine.parameters(), parameter -> spelled(context, parameter));
    }

    private static String spelled(StatementContext context, @Nullable Field field) {
        return field == null
                ? "an unknown column"
                : context.cx.typeName(field.type()).name();
    }
}
