package io.dtmigrate.targets.singdata;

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
import io.dtmigrate.targets.Forms;
import io.dtmigrate.targets.Grant;
import io.dtmigrate.targets.ObjectKind;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Singdata's roles and privileges. Its ALL PRIVILEGES includes altering and dropping, so it is never written. */
final class SingdataAccess implements AccessDdl {
    private static final String METADATA = "READ METADATA";

    /** By the kind of object and Snowflake's privilege. */
    private static final Map<String, String> PRIVILEGES = Map.ofEntries(
            Map.entry("TABLE SELECT", "SELECT"),
            Map.entry("TABLE INSERT", "INSERT TABLE"),
            Map.entry("TABLE UPDATE", "UPDATE TABLE"),
            Map.entry("TABLE DELETE", "DELETE TABLE"),
            Map.entry("TABLE TRUNCATE", "TRUNCATE TABLE"),
            Map.entry("TABLE REFERENCES", METADATA),
            Map.entry("DYNAMIC_TABLE SELECT", "SELECT"),
            Map.entry("DYNAMIC_TABLE MONITOR", METADATA),
            Map.entry("VIEW SELECT", "SELECT"),
            Map.entry("VIEW REFERENCES", METADATA),
            Map.entry("STREAM SELECT", "SELECT"),
            Map.entry("FUNCTION USAGE", "USE FUNCTION"),
            Map.entry("STAGE READ", "READ VOLUME"),
            Map.entry("STAGE USAGE", "READ VOLUME"),
            Map.entry("STAGE WRITE", "WRITE VOLUME"),
            Map.entry("WAREHOUSE USAGE", "USE VCLUSTER"),
            Map.entry("WAREHOUSE MONITOR", METADATA),
            Map.entry("WAREHOUSE MODIFY", "ALTER VCLUSTER"),
            Map.entry("SCHEMA USAGE", METADATA),
            Map.entry("SCHEMA MONITOR", METADATA),
            Map.entry("SCHEMA CREATE TABLE", "CREATE TABLE"),
            Map.entry("SCHEMA CREATE VIEW", "CREATE VIEW"),
            Map.entry("SCHEMA CREATE MATERIALIZED VIEW", "CREATE MATERIALIZED VIEW"),
            Map.entry("SCHEMA CREATE DYNAMIC TABLE", "CREATE DYNAMIC TABLE"),
            Map.entry("SCHEMA CREATE FUNCTION", "CREATE FUNCTION"),
            Map.entry("SCHEMA CREATE STREAM", "CREATE TABLE STREAM"));

    @Override
    public boolean isBuiltIn(Ident role) {
        return role.key().matches("(INSTANCE|WORKSPACE)_.*|(SECURITY|SYSTEM)_ADMIN");
    }

    @Override
    public List<Node> role(Mode mode, Ident name, @Nullable String comment, Reporter reporter) {
        return List.of(Form.of("$1 $2", Forms.create(mode, "ROLE", name), Forms.comment(comment)));
    }

    @Override
    public List<Node> membership(boolean revokes, Ident role, Grant.Grantee member, Reporter reporter) {
        if (!member.isUser()) {
            reporter.report(
                    StatementCode.NO_EQUIVALENT,
                    Src.NONE,
                    "Singdata's manual shows no way to grant a role to another role",
                    "Give the users of " + member.name().text() + " the role " + role.text() + " as well.");
            return List.of();
        }
        return List.of(Form.of(revokes ? "REVOKE ROLE $1 FROM $2" : "GRANT ROLE $1 TO $2", role, grantee(member)));
    }

    @Override
    public List<Node> grant(Grant grant, Reporter reporter) {
        List<String> kept = grant.translate(PRIVILEGES, "Singdata", reporter);
        if (kept.isEmpty()) {
            return List.of();
        }
        return List.of(Form.of(
                grant.revokes() ? "REVOKE $1 ON $2 FROM $3" : "GRANT $1 ON $2 TO $3 $4",
                String.join(", ", kept),
                objects(grant, reporter),
                grantee(grant.grantee()),
                grant.passesOn() ? "WITH GRANT OPTION" : null));
    }

    private static Form objects(Grant grant, Reporter reporter) {
        String kind = SingdataObjects.words(grant.kind());
        if (grant.kind() == ObjectKind.DYNAMIC_TABLE) {
            reporter.report(
                    NeighbourCode.FORM_UNCONFIRMED,
                    Src.NONE,
                    "Singdata's manual lists the privileges of a dynamic table, but its GRANT has no form for one",
                    "If Singdata rejects this, name each table with ON TABLE.");
        }
        if (grant.reach() == Reach.ONE) {
            return Form.of("$1 $2", kind, grant.object());
        }
        reporter.report(
                NeighbourCode.GRANT_WIDER,
                Src.NONE,
                "on Singdata this also covers the " + grant.kind().words() + "s that "
                        + (grant.reach() == Reach.FUTURE ? "exist already" : "are created later")
                        + (grant.kind() == ObjectKind.TABLE ? ", and may cover dynamic tables" : ""),
                grant.revokes()
                        ? "Check that it also ends the grants on single objects, which the manual does not say."
                        : "If that is too wide, grant the objects one by one.");
        return Form.of("ALL $1 IN SCHEMA $2", kind + "S", grant.object());
    }

    @Override
    public List<Node> grantsTo(Grant.Grantee grantee, Reporter reporter) {
        return List.of(Form.of("SHOW GRANTS TO $1", grantee(grantee)));
    }

    @Override
    public List<Node> grantsOn(ObjectKind kind, ObjectName object, Reporter reporter) {
        return kind == ObjectKind.ROLE || kind == ObjectKind.USER
                ? Forms.needless(reporter, "Singdata lists no grants on a " + kind.words())
                : List.of(Form.of("SHOW GRANTS ON $1 $2", SingdataObjects.words(kind), object));
    }

    private static Form grantee(Grant.Grantee grantee) {
        return Form.of(grantee.isUser() ? "USER $1" : "ROLE $1", grantee.name());
    }
}
