package io.dtmigrate.translate.objects;

import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Reach;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.diag.NeighbourCode;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.link.Naming;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.targets.Grant;
import io.dtmigrate.targets.ObjectKind;
import io.dtmigrate.translate.StatementContext;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** GRANT and REVOKE. A translation never allows more than its original without a warning. */
public final class Grants {

    private static final Map<ObjectKind, String> ALL = Map.of(
            ObjectKind.TABLE, "SELECT,INSERT,UPDATE,DELETE,TRUNCATE,REFERENCES",
            ObjectKind.DYNAMIC_TABLE, "SELECT,MONITOR,OPERATE",
            ObjectKind.VIEW, "SELECT,REFERENCES",
            ObjectKind.STREAM, "SELECT",
            ObjectKind.FUNCTION, "USAGE",
            ObjectKind.STAGE, "READ,WRITE",
            ObjectKind.PIPE, "MONITOR,OPERATE",
            ObjectKind.WAREHOUSE, "USAGE,MONITOR,MODIFY",
            ObjectKind.SCHEMA,
                    "USAGE,CREATE TABLE,CREATE VIEW,CREATE MATERIALIZED VIEW,CREATE DYNAMIC TABLE,CREATE FUNCTION,"
                            + "CREATE STREAM,CREATE STAGE,MODIFY");

    private final StatementContext context;
    private final boolean revokes;
    private final List<String> privileges;
    private final Reach reach;
    private final String type;
    private final boolean inDatabase;

    private Grants(StatementContext context, Statement.GrantPrivileges grant) {
        this.context = context;
        revokes = context.head().verb() == Verb.REVOKE;
        privileges = grant.privileges();
        reach = grant.reach();
        type = grant.objectType();
        inDatabase = reach != Reach.ONE && grant.object().type() == ObjectType.DATABASE;
    }

    public static void translate(StatementContext context, Statement.GrantPrivileges grant) {
        if (!Roles.isNeedless(context)) {
            new Grants(context, grant).translate(grant);
        }
    }

    static void refuse(StatementContext context) {
        context.manual(
                "this form of " + context.head().verb() + " has no translation for " + context.targetTitle(),
                "Set up this access by hand, with the target's own roles and sharing.");
    }

    private void translate(Statement.GrantPrivileges grant) {
        boolean knownScope = reach == Reach.ONE || inDatabase || grant.object().type() == ObjectType.SCHEMA;
        Grant.Grantee grantee = Roles.grantee(context, grant.grantee());
        if (grantee != null && Roles.isAdmin(grantee)) {
            context.omit("the administrators of " + context.targetTitle() + " need no grant");
        } else if (privileges.contains("OWNERSHIP")) {
            context.manual(
                    "handing an object to another owner has no translation for " + context.targetTitle(),
                    "Create the object as that role, or grant the role ALL PRIVILEGES on it by hand.");
        } else if (grantee == null || grant.hasOtherClauses() || !knownScope) {
            refuse(context);
        } else if (!grantee.isUser() && grantee.name().key().equals("PUBLIC")) {
            context.manual(
                    "the role PUBLIC, which every user holds, has no translation for " + context.targetTitle(),
                    "Grant this to a role of your own, and give that role to the users.");
        } else {
            privileges(grant.object().name(), grantee, grant.withGrantOption());
        }
    }

    private void privileges(@Nullable ObjectName object, Grant.Grantee grantee, boolean passesOn) {
        ObjectKind kind = ObjectKind.of(type);
        boolean all = privileges.get(0).matches("ALL( PRIVILEGES)?");
        boolean container = type.equals("DATABASE") || kind == ObjectKind.SCHEMA;
        if (revokes && container && (all || privileges.contains("USAGE"))) {
            context.manual(
                    "on Snowflake this also shuts the role out of all that is inside, and on " + context.targetTitle()
                            + " it would not",
                    "Revoke the role's privileges on those objects.");
        } else if (type.equals("DATABASE") && Set.of("USAGE", "MONITOR").containsAll(privileges)) {
            useDatabase(object, grantee);
        } else if (object == null || kind == null || !ALL.containsKey(kind)) {
            lose();
        } else if (kind == ObjectKind.WAREHOUSE && Inspections.name(context, kind, object) == null) {
            context.report(
                    StatementCode.NOT_NEEDED,
                    "this warehouse has no cluster of its own, so its privileges are left out",
                    "The role needs the use of some cluster.");
        } else {
            List<String> listed =
                    all ? List.of(Objects.requireNonNull(ALL.get(kind)).split(",", -1)) : privileges;
            Reach within = kind == ObjectKind.SCHEMA ? Reach.ONE : reach;
            for (ObjectName name : objects(kind, object)) {
                Grant grant = new Grant(revokes, listed, kind, within, name, grantee, passesOn);
                context.emit(context.ddl().access().grant(grant, context.reporter));
            }
        }
    }

    private void useDatabase(@Nullable ObjectName written, Grant.Grantee grantee) {
        List<Node> statements = written == null || !privileges.contains("USAGE")
                ? List.of()
                : context.ddl().access().useDatabase(catalog(written), grantee);
        if (statements.isEmpty()) {
            context.omit("the role needs no privilege on a database to use what is in it");
        }
        context.emit(statements);
    }

    private ObjectName catalog(ObjectName written) {
        String database = context.session().object(written).object();
        return ObjectName.of(context.naming()
                .of(new ObjectId(database, "PUBLIC", ""))
                .parts()
                .get(0));
    }

    private void lose() {
        String what = String.join(", ", privileges) + " on " + (reach == Reach.ONE ? "this " : "")
                + type.toLowerCase(Locale.ROOT);
        if (revokes || type.startsWith("FILE FORMAT") || type.startsWith("SEQUENCE")) {
            context.omit(what + " has no counterpart on " + context.targetTitle());
        } else {
            context.report(
                    NeighbourCode.GRANT_NARROWER,
                    what + " has no counterpart on " + context.targetTitle(),
                    "If the role needs it there, grant what stands for it by hand.");
        }
    }

    private List<ObjectName> objects(ObjectKind kind, ObjectName written) {
        if (kind == ObjectKind.WAREHOUSE) {
            return List.of(Objects.requireNonNull(Inspections.name(context, kind, written)));
        }
        boolean isSchema = kind == ObjectKind.SCHEMA || reach != Reach.ONE;
        ObjectId name = isSchema && !inDatabase
                ? context.session().schema(written)
                : context.session().object(written);
        List<ObjectId> names = inDatabase
                ? schemasOf(name.object(), kind)
                : List.of(context.project.resolver().complete(name));
        names.forEach(this::checkDistinct);
        return names.stream().map(context.naming()::of).toList();
    }

    private List<ObjectId> schemasOf(String database, ObjectKind kind) {
        List<ObjectId> schemas = context.project.index().schemas().stream()
                .filter(schema -> schema.database().equals(database))
                .toList();
        if (schemas.isEmpty()) {
            context.manual(
                    "the project creates nothing in " + database + ", so its schemas are not known",
                    "Write the statement for each schema.");
        } else if (kind == ObjectKind.SCHEMA && reach == Reach.FUTURE) {
            context.report(
                    NeighbourCode.GRANT_NARROWER,
                    context.targetTitle() + " has no privileges on the future schemas of a database",
                    "Grant it on each schema as you create it.");
            return List.of();
        } else {
            context.report(
                    revokes ? StatementCode.EFFECT_DIFFERS : NeighbourCode.GRANT_NARROWER,
                    "this covers only the schemas of " + database + " that the project defines",
                    "Repeat it for any other.");
        }
        return schemas;
    }

    /** Refuses a grant that would cover too much: without their databases, {@code a.s} and {@code b.s} are one schema. */
    private void checkDistinct(ObjectId name) {
        Naming naming = context.naming();
        ObjectId schema = name.schemaName();
        boolean isOwn =
                !name.object().isEmpty() && context.project.index().schemas().contains(schema);
        for (ObjectId other : naming.namesakes(schema)) {
            boolean differs = !other.schema().equals(schema.schema())
                    || !(other.database().equals(schema.database())
                            || other.database().isEmpty()
                            || schema.database().isEmpty());
            if (differs && !isOwn) {
                context.manual(
                        "on " + context.targetTitle() + ", " + naming.text(schema) + " also stands for " + other.text()
                                + ", so this would cover other objects",
                        "Give " + schema.text() + " a name of its own with --map.");
            }
        }
    }
}
