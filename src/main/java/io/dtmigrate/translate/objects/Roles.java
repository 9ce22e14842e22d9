package io.dtmigrate.translate.objects;

import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.ObjectRef;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.link.Naming;
import io.dtmigrate.targets.Definition.Mode;
import io.dtmigrate.targets.Grant;
import io.dtmigrate.translate.StatementContext;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Roles, and who holds them. */
public final class Roles {
    private static final Set<String> ADMINS =
            Set.of("ACCOUNTADMIN", "SYSADMIN", "SECURITYADMIN", "USERADMIN", "ORGADMIN", "GLOBALORGADMIN");

    private Roles() {}

    static boolean isAdmin(Grant.Grantee grantee) {
        return !grantee.isUser() && ADMINS.contains(grantee.name().key());
    }

    /** Omits the statement if the target has no users. */
    static boolean isNeedless(StatementContext context) {
        boolean needless = !context.ddl().access().hasUsers();
        if (needless) {
            context.omit(context.targetTitle() + " has no roles or privileges");
        }
        return needless;
    }

    /** The target's name for a role. The target has no database roles, so {@code DATABASE ROLE d.r} becomes {@code d_r}. */
    static Ident name(StatementContext context, ObjectName written, boolean ofDatabase) {
        List<Ident> parts = context.session().parts(written);
        String own = parts.get(parts.size() - 1).key();
        String database =
                parts.size() > 1 ? parts.get(0).key() : context.session().database();
        Ident role = Ident.of(Naming.plain(ofDatabase && !database.isEmpty() ? database + "_" + own : own));
        if (context.ddl().access().isBuiltIn(role)) {
            context.manual(
                    context.targetTitle() + " may have a role named " + role.text() + ", with rights of its own",
                    "Rename the role in the source.");
        }
        return role;
    }

    /** Null for a share, an application, or a role of an application or a service. */
    static Grant.@Nullable Grantee grantee(StatementContext context, ObjectRef written) {
        ObjectName name = written.name();
        return name == null
                ? null
                : switch (written.type()) {
                    case USER ->
                        new Grant.Grantee(context.session().parts(name).get(0).detached(), true);
                    case ROLE, NONE -> new Grant.Grantee(name(context, name, false), false);
                    case DATABASE_ROLE -> new Grant.Grantee(name(context, name, true), false);
                    default -> null;
                };
    }

    /** The role that a CREATE or a DROP names. */
    static Ident subject(StatementContext context) {
        return name(
                context,
                Objects.requireNonNull(context.head().name()),
                context.head().type() == ObjectType.DATABASE_ROLE);
    }

    public static void create(StatementContext context) {
        if (!isNeedless(context)) {
            Mode mode = context.modeKeepingState();
            context.emit(context.ddl().access().role(mode, subject(context), context.comment(), context.reporter));
        }
    }

    /** GRANT ROLE and REVOKE ROLE. */
    public static void grant(StatementContext context, Statement.GrantRole grant) {
        if (isNeedless(context)) {
            return;
        } else if (grant.role().typeWords().equals("APPLICATION ROLE")) {
            context.omit("this role concerns an application that runs in Snowflake");
            return;
        }
        ObjectName written = grant.role().name();
        boolean ofSnowflake = written != null && written.key().startsWith("SNOWFLAKE.");
        boolean revokes = context.head().verb() == Verb.REVOKE;
        Grant.Grantee role = grantee(context, grant.role());
        Grant.Grantee member = grantee(context, grant.grantee());
        if (role == null || member == null || !grant.isPlain()) {
            Grants.refuse(context);
        } else if (ofSnowflake) {
            context.omit("this role concerns Snowflake's own services");
        } else if (isAdmin(member)) {
            context.omit("the administrators of " + context.targetTitle() + " need no grant");
        } else if (isAdmin(role) || role.name().key().equals("PUBLIC")) {
            context.manual(
                    "Snowflake's own role " + role.name().key() + " has no translation for " + context.targetTitle(),
                    "Choose among its own administrative roles by hand.");
        } else {
            context.emit(context.ddl().access().membership(revokes, role.name(), member, context.reporter));
        }
    }
}
