package io.dtmigrate.translate;

import static io.dtmigrate.Projects.translate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.dtmigrate.Projects;
import io.dtmigrate.api.Diagnostic;
import io.dtmigrate.api.DtMigrate;
import io.dtmigrate.api.Options;
import io.dtmigrate.api.Severity;
import io.dtmigrate.api.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Masking and row access policies. No engine here has masks, so these tests read the SQL. */
public class ProtectionsTest {
    public static final String MASK = """
            CREATE MASKING POLICY s.hide AS (val STRING) RETURNS STRING ->
              CASE WHEN CURRENT_ROLE() IN ('HR', 'PAYROLL') THEN val ELSE '***' END -- all others
              COMMENT = 'People';
            """;
    static final String FILTER = """
            CREATE TABLE s.managers (role_name STRING, area STRING);
            CREATE ROW ACCESS POLICY s.own_area AS (place STRING) RETURNS BOOLEAN ->
              IS_ROLE_IN_SESSION('AUDIT') OR EXISTS (SELECT 1 FROM s.managers WHERE role_name = CURRENT_ROLE() AND area = place);
            """;
    private static final String TAG = "ALTER TAG s.pii SET MASKING POLICY s.hide;\n";
    private static final String TABLE = "CREATE TABLE s.staff (id INT, email STRING, region STRING);\n";
    private static final String MASKED = "CREATE TABLE s.staff (id INT, email STRING WITH MASKING POLICY s.hide);\n";
    private static final String SET_MASK = "ALTER TABLE s.staff MODIFY COLUMN email SET MASKING POLICY s.hide;\n";

    @Test
    void aMaskIsAFunctionThatIsDeployedBeforeItsTable() {
        Projects project = translate(MASKED + MASK);
        assertThat(project.statuses()).containsExactly(Status.REVIEW, Status.REVIEW);
        assertThat(project.sql()).contains("-- all others");
        assertThat(Projects.oneLine(project.file("deploy.sql")))
                .containsSubsequence(
                        "CREATE OR REPLACE FUNCTION s.hide(val STRING) RETURNS STRING COMMENT 'People' RETURN CASE WHEN",
                        "ARRAY_CONTAINS(TRANSFORM(CURRENT_ROLES(), held_role -> LOWER(held_role)), 'hr') OR ",
                        "'payroll') THEN val ELSE '***' END;",
                        "CREATE TABLE IF NOT EXISTS s.staff (id BIGINT, email STRING MASK s.hide);");
    }

    @ParameterizedTest
    @CsvSource({"singdata, CHANGE COLUMN, ROW FILTER", "databricks, ALTER COLUMN, WITH ROW FILTER"})
    void laterChangesAreFoldedIntoTheCreate(String target, String alter, String filter) {
        Projects project = translate(TABLE + MASK + FILTER + SET_MASK + """
                ALTER TABLE s.staff ADD ROW ACCESS POLICY s.own_area ON (region);
                ALTER TABLE s.staff ADD COLUMN phone STRING MASKING POLICY s.hide;
                ALTER TABLE s.staff RENAME COLUMN region TO area;
                ALTER TABLE s.staff RENAME COLUMN email TO mail;
                """, "target", target);
        assertThat(project.sql())
                .contains(
                        "ALTER TABLE s.staff " + alter + " email SET MASK s.hide;",
                        "ALTER TABLE s.staff " + alter + " phone SET MASK s.hide;",
                        "ALTER TABLE s.staff SET ROW FILTER s.own_area ON (region);");
        assertThat(Projects.oneLine(project.file("deploy.sql")))
                .containsSubsequence(
                        "s.managers (",
                        "FUNCTION s.own_area",
                        "(id BIGINT, mail STRING MASK s.hide, area STRING, phone STRING MASK s.hide) " + filter
                                + " s.own_area ON (area);");
    }

    @Test
    void aPolicyThatIsTakenOffIsGoneFromTheDeployedTable() {
        Projects project = translate(MASK + MASKED + "ALTER TABLE s.staff ALTER email UNSET MASKING POLICY;");
        assertThat(project.last().output()).isEqualTo("ALTER TABLE s.staff CHANGE COLUMN email UNSET MASK;");
        assertThat(project.file("deploy.sql")).contains("s.staff (id BIGINT, email STRING);");
    }

    @Test
    void createOrAlterKeepsTheMask() {
        Projects project = translate(MASK + MASKED + "CREATE OR ALTER TABLE s.staff (id INT, email STRING, age INT);");
        assertThat(project.file("deploy.sql")).contains("email STRING MASK s.hide, age BIGINT");
    }

    @Test
    void databricksTestsGroupsAndGivesAMaskOtherColumns() {
        Projects project = translate("""
                CREATE MASKING POLICY s.hide AS (val STRING, shown BOOLEAN) RETURNS STRING ->
                  IFF(shown OR CURRENT_ROLE() <> 'INTERN', val, NULL);
                CREATE TABLE s.staff (email STRING MASKING POLICY s.hide USING (email, open), open BOOLEAN);
                """, "target", "databricks");
        assertThat(project.file("deploy.sql"))
                .contains("shown OR NOT IS_ACCOUNT_GROUP_MEMBER('intern')", "MASK s.hide USING COLUMNS (open)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                MASKED,
                MASK + MASKED + "ALTER MASKING POLICY s.hide SET BODY -> '*';",
                MASK + MASKED + "CREATE FUNCTION s.hide(a INT) RETURNS INT AS 'a';",
                MASK + "CREATE TABLE s.staff (id INT MASKING POLICY s.hide);",
                MASK + "CREATE TABLE s.staff AS SELECT * FROM s.unknown;" + SET_MASK,
                MASK + TABLE + "BEGIN " + SET_MASK + " END;",
                MASK + TABLE + "EXECUTE IMMEDIATE $$" + SET_MASK + "$$;",
                MASK + TABLE + "BEGIN ALTER TABLE IDENTIFIER('s.staff') ALTER email SET MASKING POLICY s.hide; END;",
                MASK + TAG + TABLE + "BEGIN ALTER TABLE s.staff ALTER email SET TAG s.pii = 'mail'; END;",
                MASK + TABLE + "CREATE PROCEDURE s.p() RETURNS INT LANGUAGE SQL AS $$ BEGIN " + SET_MASK + " END $$;",
                MASK + TABLE + "ALTER TABLE s.staff MODIFY COLUMN email SET MASKING POLICY s.hide NEW OPTION;",
                MASK + TAG + "CREATE SCHEMA s WITH TAG (s.pii = 'all');" + TABLE,
                MASK + TAG + "USE DATABASE d;" + TABLE + "ALTER DATABASE d SET TAG d.s.pii = 'all';",
                MASK + TAG + "ALTER TABLE s.staff SET TAG s.pii = 'all';" + TABLE,
                MASK + "CREATE VIEW s.staff (email MASKING POLICY s.hide) AS SELECT 'a';",
                MASK + "CREATE TABLE s.t (email STRING MASKING POLICY s.hide); CREATE TABLE s.staff CLONE s.t;",
                MASK + "CREATE TABLE s.t (email STRING MASKING POLICY s.hide); CREATE TABLE s.staff LIKE s.t;",
                MASK
                        + "ALTER TAG s.pii SET MASKING POLICY s.hide; CREATE TABLE s.staff (email STRING WITH TAG (s.pii = 'mail'));",
                MASK + TABLE
                        + "ALTER TAG s.pii SET MASKING POLICY s.hide; ALTER TABLE s.staff MODIFY COLUMN email SET TAG s.pii = 'mail';",
                "CREATE MASKING POLICY s.hide AS (v STRING) RETURNS STRING -> IFF(CURRENT_ROLE() = 'PUBLIC', '*', v);"
                        + MASKED,
                "CREATE MASKING POLICY s.hide AS (v STRING) RETURNS STRING -> IFF(CURRENT_ROLE() = 'hr', v, '*');"
                        + MASKED,
                "CREATE MASKING POLICY s.hide AS (v STRING) RETURNS STRING -> IFF(CURRENT_ROLE() LIKE 'HR%', v, '*');"
                        + MASKED,
                "CREATE MASKING POLICY s.hide AS (v STRING) RETURNS STRING -> (SELECT MIN(email) FROM s.staff);"
                        + MASKED
            })
    void aTableWhosePolicyCannotBePutOnIsHeldBack(String sql) {
        Projects project = translate(sql + Projects.dynamic("s.d", "1 hour", "SELECT * FROM s.staff"));
        assertThat(project.diagnostics("DT405")).isNotEmpty();
        assertThat(project.file("deploy.sql")).doesNotContainPattern("(?m)^CREATE .* s\\.(staff|d)\\b");
    }

    @Test
    void whatStoresProtectedRowsIsFlaggedAlsoBehindAView() {
        Projects project = translate(
                MASK + MASKED + "CREATE VIEW s.v AS SELECT * FROM s.staff; INSERT INTO s.staff VALUES (1, 'a');"
                        + Projects.dynamic("s.d", "1 hour", "SELECT * FROM s.v"));
        assertThat(project.diagnostics("DT424")).hasSize(1);
        assertThat(project.last().status()).isEqualTo(Status.REVIEW);
        assertThat(project.table("S.D").blockedBy()).isEmpty();
    }

    @Test
    void acceptingOneLostPolicyKeepsTheOthers(@TempDir Path folder) throws IOException {
        Path config = Files.writeString(
                folder.resolve("dtmigrate.yml"), "accept: [{code: DT405, object: S.STAFF, reason: A view hides it}]");
        Projects project = new Projects(DtMigrate.translateSql(
                MASK + MASKED + "ALTER TABLE s.staff ADD ROW ACCESS POLICY elsewhere ON (id);",
                Options.builder().config(config).build()));
        assertThat(project.deployed()).contains("s.staff (id BIGINT, email STRING MASK s.hide);");
        assertThat(project.diagnostics("DT420")).isEmpty();
    }

    @Test
    void whatPutsNoPolicyOnATableDoesNotHoldItBack() {
        Projects project = translate(MASK + TAG + MASKED + """
                ALTER MASKING POLICY s.hide SET COMMENT = 'Staff';
                CREATE SCHEMA other WITH TAG (s.pii = 'all');
                BEGIN
                  -- ALTER TABLE s.staff MODIFY COLUMN id SET MASKING POLICY s.hide;
                  ALTER TABLE s.staff DROP ROW ACCESS POLICY s.old;
                  ALTER TABLE other.staff MODIFY COLUMN email SET MASKING POLICY s.hide;
                END;
                """);
        assertThat(project.deployed()).contains("email STRING MASK s.hide");
        assertThat(project.diagnostics("DT405")).extracting(Diagnostic::line).containsExactly(7, 11);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "EXECUTE IMMEDIATE 'ALTER TABLE ' || t || ' ALTER email SET MASKING POLICY s.hide';",
                "EXECUTE IMMEDIATE 'ALTER TABLE s.' || t || ' ADD ROW ACCESS POLICY s.p ON (id)';",
                "EXECUTE IMMEDIATE 'ALTER TABLE s.staff' || year || ' ADD COLUMN c STRING MASKING POLICY s.hide';",
                "EXECUTE IMMEDIATE 'ALTER ' || kind || ' ' || t || ' SET AGGREGATION POLICY s.p';",
                "EXECUTE IMMEDIATE REPLACE('ALTER TABLE _T_ ALTER email SET MASKING POLICY s.hide', '_T_', t);",
                "EXECUTE IMMEDIATE 'ALTER TABLE ' || t || ' SET TAG s.pii = ' || level;",
                "ALTER TABLE IDENTIFIER(:t) ALTER email SET MASKING POLICY s.hide, region SET MASKING POLICY s.hide;",
                "LET q := 'ALTER TABLE ' || t; q := q || ' ALTER email SET MASKING POLICY s.hide';",
                "snowflake.execute({sqlText: `ALTER VIEW ${T} ALTER email SET MASKING POLICY s.hide`});",
                "session.sql(f\"ALTER TABLE {t} ALTER email SET MASKING POLICY s.hide\").collect()"
            })
    void aPolicyOnATableThatIsNamedAtRunTimeIsReportedAtItsLine(String step) {
        Projects project = translate(TAG + TABLE + """
                CREATE PROCEDURE s.protect(t STRING) RETURNS INT AS $$
                  -- one table at a time
                  %s
                $$;
                CREATE OR REPLACE PROCEDURE s.protect(t STRING) RETURNS INT AS 'RETURN 1';
                """.formatted(step));
        assertThat(project.diagnostics("DT405"))
                .filteredOn(found -> found.message().contains("built as it runs"))
                .extracting(Diagnostic::line, Diagnostic::severity)
                .containsExactly(tuple(5, Severity.WARNING));
        // That procedure is replaced, which leaves only its policy to see to.
        assertThat(project.statuses()).endsWith(Status.REVIEW, Status.MANUAL);
    }

    @Test
    void thatWarningIsAcceptedWithoutThoseOfTables(@TempDir Path folder) throws IOException {
        Path config = Files.writeString(
                folder.resolve("dtmigrate.yml"),
                "accept: [{code: DT405, file: input.sql, kind: create_procedure, reason: All are listed}]");
        Projects project = new Projects(
                DtMigrate.translateSql("""
                CREATE PROCEDURE s.p(t STRING) RETURNS INT AS $$ ALTER TABLE IDENTIFIER(:t) ADD ROW ACCESS POLICY s.r ON (a) $$;
                CREATE OR REPLACE PROCEDURE s.p(t STRING) RETURNS INT AS 'RETURN 1';
                CREATE TABLE s.t (a INT MASKING POLICY elsewhere);
                """, Options.builder().config(config).build()));
        assertThat(project.statuses()).startsWith(Status.OMITTED);
        assertThat(project.diagnostics("DT414")).hasSize(1);
        assertThat(project.diagnostics("DT405")).extracting(Diagnostic::line).containsExactly(3);
    }

    @Test
    void aTableFromAQueryIsDeployedEmptyWithTheMaskThatItGetsLater() {
        Projects project = translate(MASK + "CREATE TABLE s.staff AS SELECT 'a' AS email;" + SET_MASK);
        assertThat(project.deployed()).contains("s.staff (email STRING MASK s.hide);");
        assertThat(project.last().diagnostics())
                .anyMatch(found -> found.message().contains("without the rows"));
    }

    @Test
    void whoeverWritesAStatementByHandIsToldOfItsMask() {
        assertThat(translate(MASK + MASKED.replace("INT", "GEOGRAPHY")).diagnostics("DT405"))
                .hasSize(1);
        assertThat(translate(MASK + TABLE + "ALTER TABLE s.staff ADD g GEOGRAPHY, phone STRING MASKING POLICY s.hide;")
                        .diagnostics("DT405"))
                .hasSize(1);
    }

    @Test
    void aProtectedTableIsNotMovedByACopy() {
        Projects project = translate(MASK + MASKED + "ALTER TABLE s.staff RENAME TO other.staff;");
        assertThat(project.last().status()).isEqualTo(Status.MANUAL);
        assertThat(project.deployed()).contains("other.staff (id BIGINT, email STRING MASK s.hide);");
    }

    @Test
    void aStreamOnAProtectedTableIsFlagged() {
        Projects project = translate(TABLE + "CREATE STREAM s.changes ON TABLE s.staff;" + MASK + SET_MASK);
        assertThat(project.diagnostics("DT424")).hasSize(1);
    }

    @Test
    void nullIsNoRole() {
        String policy =
                "CREATE ROW ACCESS POLICY s.p AS (r STRING) RETURNS BOOLEAN -> CURRENT_ROLE() NOT IN (r, NULL);";
        assertThat(Projects.oneLine(translate(policy, "target", "databricks").sql()))
                .contains("WHEN r IS NOT NULL THEN IS_ACCOUNT_GROUP_MEMBER(LOWER(r))", "OR NULLIF(TRUE, TRUE)");
    }

    @Test
    void aDynamicTableIsFlaggedWhenItsSourceIsMaskedLater() {
        Projects project =
                translate(TABLE + Projects.dynamic("s.d", "1 hour", "SELECT * FROM s.staff") + MASK + SET_MASK);
        assertThat(project.diagnostics("DT424")).hasSize(1);
    }
}
