package io.dtmigrate.targets.databricks;

import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Reach;
import io.dtmigrate.ast.Src;
import io.dtmigrate.diag.NeighbourCode;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.targets.AccessDdl;
import io.dtmigrate.targets.Definition.Mode;
import io.dtmigrate.targets.Grant;
import io.dtmigrate.targets.ObjectKind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Unity Catalog's privileges. A role is the account group of its name, and SQL can neither create nor fill one. */
final class DatabricksAccess implements AccessDdl {
    private static final String MODIFY = "MODIFY";

    /** By the kind of object and Snowflake's privilege. */
    private static final Map<String, String> PRIVILEGES = Map.ofEntries(
            Map.entry("TABLE SELECT", "SELECT"),
            Map.entry("TABLE INSERT", MODIFY),
            Map.entry("TABLE UPDATE", MODIFY),
            Map.entry("TABLE DELETE", MODIFY),
            Map.entry("TABLE TRUNCATE", MODIFY),
            Map.entry("DYNAMIC_TABLE SELECT", "SELECT"),
            Map.entry("DYNAMIC_TABLE OPERATE", "REFRESH"),
            Map.entry("VIEW SELECT", "SELECT"),
            Map.entry("FUNCTION USAGE", "EXECUTE"),
            Map.entry("STAGE READ", "READ VOLUME"),
            Map.entry("STAGE USAGE", "READ VOLUME"),
            Map.entry("STAGE WRITE", "WRITE VOLUME"),
            Map.entry("SCHEMA USAGE", "USE SCHEMA"),
            Map.entry("SCHEMA CREATE TABLE", "CREATE TABLE"),
            Map.entry("SCHEMA CREATE VIEW", "CREATE TABLE"),
            Map.entry("SCHEMA CREATE MATERIALIZED VIEW", "CREATE MATERIALIZED VIEW"),
            Map.entry("SCHEMA CREATE DYNAMIC TABLE", "CREATE MATERIALIZED VIEW"),
            Map.entry("SCHEMA CREATE FUNCTION", "CREATE FUNCTION"),
            Map.entry("SCHEMA CREATE STAGE", "CREATE VOLUME"));

    @Override
    public boolean isBuiltIn(Ident role) {
        return role.key().equals("ADMINS") || role.key().equals("USERS");
    }

    @Override
    public List<Node> role(Mode mode, Ident name, @Nullable String comment, Reporter reporter) {
        return inAccountConsole("create the group " + principal(name).text(), reporter);
    }

    @Override
    public List<Node> membership(boolean revokes, Ident role, Grant.Grantee member, Reporter reporter) {
        String action = revokes ? "take %s out of the group %s" : "add %s to the group %s";
        return inAccountConsole(
                action.formatted(
                        principal(member.name()).text(), principal(role).text()),
                reporter);
    }

    @Override
    public List<Node> useDatabase(ObjectName catalog, Grant.Grantee grantee) {
        return List.of(statement(false, "USE CATALOG", Form.of("CATALOG $1", catalog), grantee));
    }

    @Override
    public List<Node> grant(Grant grant, Reporter reporter) {
        List<String> kept = grant.translate(PRIVILEGES, "Databricks", reporter);
        if (kept.isEmpty()) {
            return List.of();
        }
        String what = String.join(", ", kept);
        if (kept.contains(MODIFY) && !grant.privileges().containsAll(List.of("INSERT", "UPDATE", "DELETE"))) {
            wider(
                    reporter,
                    "Databricks has one privilege, MODIFY, for adding, changing and deleting rows",
                    "Check that the group may do all three, or none.");
        }
        if (grant.kind() == ObjectKind.SCHEMA
                && kept.contains("CREATE TABLE")
                && !grant.privileges().containsAll(List.of("CREATE TABLE", "CREATE VIEW"))) {
            wider(
                    reporter,
                    "on Databricks, CREATE TABLE covers both tables and views",
                    "Check that the group may create both, or neither.");
        }
        if (grant.passesOn()) {
            reporter.report(
                    NeighbourCode.GRANT_NARROWER,
                    Src.NONE,
                    "Databricks has no WITH GRANT OPTION",
                    "If the group must pass this on, grant it MANAGE by hand.");
        }
        if (grant.grantee().isUser()) {
            reporter.report(
                    StatementCode.EFFECT_DIFFERS,
                    Src.NONE,
                    "Databricks names a user by an e-mail address",
                    "Put it in place of " + grant.grantee().name().text() + ".");
        }
        if (grant.reach() == Reach.ONE) {
            Form object = Form.of("$1 $2", DatabricksObjects.words(grant.kind()), grant.object());
            return List.of(statement(grant.revokes(), what, object, grant.grantee()));
        }
        wider(
                reporter,
                "on Databricks this covers every object in the schema that has the privilege, now and later",
                grant.revokes()
                        ? "Grants on single objects stay, so revoke those too."
                        : "If that is too wide, grant the objects one by one.");
        return List.of(statement(grant.revokes(), what, Form.of("SCHEMA $1", grant.object()), grant.grantee()));
    }

    @Override
    public List<Node> grantsOn(ObjectKind kind, ObjectName object, Reporter reporter) {
        return PRIVILEGES.keySet().stream().anyMatch(key -> key.startsWith(kind + " "))
                ? List.of(Form.of("SHOW GRANTS ON $1 $2", DatabricksObjects.words(kind), object))
                : AccessDdl.super.grantsOn(kind, object, reporter);
    }

    private static Form statement(boolean revokes, String privileges, Form object, Grant.Grantee grantee) {
        return Form.of(
                revokes ? "REVOKE $1 ON $2 FROM $3" : "GRANT $1 ON $2 TO $3",
                privileges,
                object,
                principal(grantee.name()));
    }

    /** In lower case, as a policy's function tests for it. */
    private static Ident principal(Ident name) {
        return Ident.of(name.text().toLowerCase(Locale.ROOT));
    }

    private static void wider(Reporter reporter, String message, String hint) {
        reporter.report(NeighbourCode.GRANT_WIDER, Src.NONE, message, hint);
    }

    private static List<Node> inAccountConsole(String action, Reporter reporter) {
        reporter.report(
                StatementCode.NO_EQUIVALENT,
                Src.NONE,
                "a role is an account group on Databricks, and its SQL does not manage those",
                "In the account console or your identity provider, " + action + ".");
        return List.of();
    }
}
