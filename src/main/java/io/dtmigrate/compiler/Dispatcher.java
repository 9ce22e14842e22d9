package io.dtmigrate.compiler;

import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.link.Linked;
import io.dtmigrate.link.Scanned;
import io.dtmigrate.parse.Head;
import io.dtmigrate.targets.ObjectKind;
import io.dtmigrate.translate.Alterations;
import io.dtmigrate.translate.Containers;
import io.dtmigrate.translate.Definitions;
import io.dtmigrate.translate.Draft;
import io.dtmigrate.translate.DropAndTruncate;
import io.dtmigrate.translate.ProjectContext;
import io.dtmigrate.translate.Protections;
import io.dtmigrate.translate.SnowflakeSources;
import io.dtmigrate.translate.StatementContext;
import io.dtmigrate.translate.Upstream;
import io.dtmigrate.translate.objects.Advice;
import io.dtmigrate.translate.objects.Grants;
import io.dtmigrate.translate.objects.Iceberg;
import io.dtmigrate.translate.objects.InspectingQueries;
import io.dtmigrate.translate.objects.Inspections;
import io.dtmigrate.translate.objects.Loads;
import io.dtmigrate.translate.objects.MultiTableInserts;
import io.dtmigrate.translate.objects.ObjectDrops;
import io.dtmigrate.translate.objects.Policies;
import io.dtmigrate.translate.objects.Roles;
import io.dtmigrate.translate.objects.SessionStatements;
import io.dtmigrate.translate.objects.SqlFunctions;
import io.dtmigrate.translate.objects.Stages;
import io.dtmigrate.translate.objects.Streams;
import io.dtmigrate.translate.objects.Tasks;
import io.dtmigrate.translate.objects.Unloads;
import io.dtmigrate.translate.objects.Warehouses;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Hands each statement to the class that translates it. */
final class Dispatcher {
    private Dispatcher() {}

    /** Translates one statement, once those that it needs are done. */
    static Draft translate(Linked statement, Scanned.Tree tree, Upstream upstream, ProjectContext project) {
        StatementContext context = new StatementContext(statement, tree, upstream, project);
        dispatch(context);
        return Draft.of(context);
    }

    private static void dispatch(StatementContext context) {
        // Statements about a catalog outside Snowflake come first, since its tables and schemas are not the target's
        // own.
        if (!Iceberg.translate(context) && !byRecord(context) && !byObject(context)) {
            Advice.report(context);
        }
        SnowflakeSources.check(context);
        Protections.checkCopies(context);
    }

    /** The statements that have a record of their own. Returns false for any other. */
    private static boolean byRecord(StatementContext context) {
        Statement statement = context.statement;
        if (Tasks.resumesGraph(context)) {
            return true;
        } else if (statement instanceof Statement.Read || statement instanceof Statement.Write) {
            if (!InspectingQueries.translate(context)) {
                context.emit(List.of(context.cx.lower(context.cx.prepare(statement))));
            }
            if (context.head().verb().changesRows()
                    && !context.linked.reads().get(0).outside()) {
                context.ddl().reviewRowChange(context.reporter);
            }
        } else if (statement instanceof Statement.InsertMany insert) {
            MultiTableInserts.translate(context, insert);
        } else if (statement instanceof Statement.Show show) {
            Inspections.show(context, show);
        } else if (statement instanceof Statement.Describe) {
            Inspections.describe(
                    context,
                    ObjectKind.of(context.head().typeWords()),
                    context.head().name());
        } else if (statement instanceof Statement.GrantPrivileges grant) {
            Grants.translate(context, grant);
        } else if (statement instanceof Statement.GrantRole grant) {
            Roles.grant(context, grant);
        } else if (statement instanceof Statement.Transaction) {
            SessionStatements.transaction(context);
        } else if (context.head().verb() == Verb.SET) {
            SessionStatements.setVariables(context);
        } else if (statement instanceof Statement.ExecuteTask execute) {
            Tasks.control(context, execute.task());
        } else if (context.head().verb() == Verb.CREATE && context.named.name() == null) {
            return false;
        } else if (statement instanceof Statement.CopyInto copy) {
            Loads.translate(context, copy, Dispatcher::dispatch);
        } else if (statement instanceof Statement.Unload unload) {
            Unloads.translate(context, unload);
        } else if (statement instanceof Statement.CreateFunction function) {
            SqlFunctions.translate(context, function);
        } else if (statement instanceof Statement.CreatePolicy policy) {
            return Policies.define(context, policy);
        } else if (statement instanceof Statement.CreateTask) {
            Tasks.define(context, Dispatcher::dispatch);
        } else {
            return false;
        }
        return true;
    }

    /** CREATE, ALTER, DROP and the like, by their type of object. Returns false if nothing translates the statement. */
    private static boolean byObject(StatementContext context) {
        Head head = context.head();
        if (head.is(Verb.ALTER, ObjectType.SESSION) || head.is(Verb.ALTER, ObjectType.ACCOUNT)) {
            return SessionStatements.setParameters(context);
        } else if (context.named.name() == null || Advice.concernsOnlyLabels(context)) {
            return false;
        }
        return switch (head.type()) {
            case MASKING_POLICY, ROW_ACCESS_POLICY -> head.verb() == Verb.DROP && Policies.drop(context);
            case WAREHOUSE -> Warehouses.translate(context);
            case FUNCTION, STREAM, STAGE, PIPE, ROLE, DATABASE_ROLE, STORAGE_INTEGRATION, TASK -> otherObject(context);
            default -> !(context.statement instanceof Statement.Opaque) && relationOrContainer(context);
        };
    }

    private static boolean relationOrContainer(StatementContext context) {
        Head head = context.head();
        if (head.type() == ObjectType.SCHEMA || head.type() == ObjectType.DATABASE) {
            Containers.translate(context);
        } else if (DropAndTruncate.kind(head) == null) {
            return false;
        } else if (context.statement instanceof Statement.Alter alter) {
            Alterations.translate(context, alter.actions());
        } else if (head.verb() == Verb.CREATE) {
            Definitions.translate(context, (Statement.Command) context.statement);
        } else {
            DropAndTruncate.translate(context, (Statement.Command) context.statement);
        }
        return true;
    }

    private static boolean otherObject(StatementContext context) {
        Head head = context.head();
        if (head.verb() == Verb.CREATE && context.statement instanceof Statement.Command command) {
            switch (head.type()) {
                case STREAM -> Streams.translate(context, command);
                case STAGE -> Stages.create(context, command);
                case STORAGE_INTEGRATION -> Stages.integration(context);
                default -> Roles.create(context);
            }
        } else if (Set.of(ObjectType.TASK, ObjectType.PIPE).contains(head.type()) && Tasks.changesJob(context)) {
            return true;
        } else if (head.is(Verb.ALTER, ObjectType.TASK)) {
            Tasks.control(context, Objects.requireNonNull(head.name()));
        } else {
            return head.verb() == Verb.DROP
                    ? ObjectDrops.translate(context)
                    : head.is(Verb.ALTER, ObjectType.PIPE) && Loads.alterPipe(context);
        }
        return true;
    }
}
