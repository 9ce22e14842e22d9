package io.dtmigrate.compiler;

import static io.dtmigrate.Projects.dynamic;
import static io.dtmigrate.Projects.translate;
import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.api.Status;
import org.junit.jupiter.api.Test;

class DeploymentTest {
    private static final String TABLE = "CREATE OR REPLACE TABLE s.t (x INT);\n";

    @Test
    void holdsEachObjectAsLastDefinedAfterWhatItReadsAndDestroysNothing() {
        Projects project = translate(dynamic("s.b", "1 hour", "SELECT x FROM s.a")
                + dynamic("s.a", "1 hour", "SELECT 0 AS x")
                + dynamic("s.a", "1 hour", "SELECT x FROM s.t")
                + TABLE
                + "INSERT INTO s.t VALUES (1); DROP TABLE s.t;");
        assertThat(project.deployed())
                .containsSubsequence(
                        "CREATE SCHEMA IF NOT EXISTS s;",
                        "CREATE TABLE IF NOT EXISTS s.t",
                        "DYNAMIC TABLE s.a",
                        "REFRESH DYNAMIC TABLE s.a;",
                        "DYNAMIC TABLE s.b")
                .doesNotContain("SELECT 0", "INSERT", "DROP", "REPLACE TABLE");
        assertThat(project.diagnostics("DT407")).hasSize(1);
    }

    @Test
    void foldsLaterChangesIn() {
        Projects project = translate(TABLE
                + "ALTER TABLE s.t ADD COLUMN y DATE; ALTER TABLE s.t DROP COLUMN x; ALTER TABLE s.t RENAME TO s.u;"
                + dynamic("s.a", "1 hour", "SELECT y FROM s.u")
                + "ALTER DYNAMIC TABLE s.a SET TARGET_LAG = '90 minutes'; COMMENT ON COLUMN s.a.y IS 'when';");
        assertThat(project.deployed())
                .contains("CREATE TABLE IF NOT EXISTS s.u (y DATE);")
                .contains("DYNAMIC TABLE s.a (y COMMENT 'when') REFRESH INTERVAL '90' MINUTE")
                .doesNotContain("ALTER");
        assertThat(project.table("S.A").lagSeconds()).isEqualTo(5400);
    }

    @Test
    void whatReadsAManualObjectIsTranslatedButHeldBack() {
        Projects project = translate(TABLE
                + dynamic("s.a", "1 hour", "SELECT no_such_function(x) AS x FROM s.t")
                + "CREATE VIEW s.v AS SELECT x FROM s.a;"
                + dynamic("s.b", "1 hour", "SELECT x FROM s.v"));
        assertThat(project.statuses()).containsExactly(Status.EXACT, Status.MANUAL, Status.REVIEW, Status.REVIEW);
        assertThat(project.table("S.B").blockedBy()).containsExactly("S.V");
        assertThat(project.deployed()).doesNotContain("s.v", "s.b");
        assertThat(project.file("deploy.sql")).contains("-- Blocked by S.V.");
        assertThat(project.file("refresh.sql")).doesNotContain("REFRESH DYNAMIC");
    }

    @Test
    void aPolicyAddedLaterHoldsTheTableAndItsReadersBack() {
        Projects project = translate(TABLE
                + dynamic("s.a", "1 hour", "SELECT x FROM s.t")
                + "ALTER TABLE s.t MODIFY COLUMN x SET MASKING POLICY hide;");
        assertThat(project.table("S.A").blockedBy()).containsExactly("S.T");
        assertThat(project.deployed()).doesNotContain("s.t");
    }

    @Test
    void aManualRefreshGoesUpstreamAsFarAsADisabledScheduler() {
        Projects project = translate(TABLE
                + "CREATE DYNAMIC TABLE s.off SCHEDULER = DISABLE WAREHOUSE = w AS SELECT x FROM s.t;"
                + dynamic("s.a", "1 hour", "SELECT x FROM s.off")
                + dynamic("s.b", "1 hour", "SELECT x FROM s.a")
                + dynamic("s.c", "1 hour", "SELECT x FROM DYNAMIC_TABLE_REFRESH_BOUNDARY(s.b)")
                + "ALTER DYNAMIC TABLE s.c, s.b REFRESH;");
        assertThat(project.last().output())
                .isEqualTo("REFRESH DYNAMIC TABLE s.c;\nREFRESH DYNAMIC TABLE s.a;\nREFRESH DYNAMIC TABLE s.b;");
    }

    @Test
    void anUnknownOptionCostsAWarningAndNotTheTable() {
        Projects project = translate(
                "CREATE DYNAMIC TABLE d LAG = '1 min' FANCY (a, b) TURBO = TRUE WAREHOUSE = etl AS SELECT 1 AS x;",
                "vcluster",
                "etl=big");
        assertThat(project.last().status()).isEqualTo(Status.REVIEW);
        assertThat(project.diagnostics("DT404")).hasSize(2);
        assertThat(project.last().output()).contains("REFRESH INTERVAL '1' MINUTE VCLUSTER big");
    }

    @Test
    void viewsAreWrittenOutInADynamicTableUnlessTheyDrawRandomValues() {
        Projects project = translate(TABLE
                + "CREATE VIEW s.inner_v (y) AS SELECT x /* why */ FROM s.t; CREATE VIEW s.outer_v AS SELECT y FROM s.inner_v;"
                + "CREATE VIEW s.drawn AS SELECT x, RANDOM() AS d FROM s.t;"
                + dynamic("s.lottery", "1 hour", "SELECT d FROM s.drawn")
                + dynamic("s.a", "1 hour", "SELECT outer_v.y FROM s.outer_v"));
        assertThat(Projects.oneLine(project.last().output()))
                .contains("WITH inner_v AS ( SELECT x AS y FROM s.t ), outer_v AS ( SELECT y FROM inner_v ) SELECT");
        assertThat(project.last().status()).isEqualTo(Status.EXACT);
        assertThat(project.diagnostics("DT409"))
                .extracting(found -> found.message().substring(0, 17))
                .containsExactly("S.DRAWN is a view");
    }

    @Test
    void aRenameThatTheTargetLacksCreatesTheTableAgain() {
        Projects project = translate(dynamic("s.old", "1 hour", "SELECT 1 AS x")
                + dynamic("s.reader", "1 hour", "SELECT x FROM s.new")
                + "ALTER DYNAMIC TABLE s.old RENAME TO s.new;");
        assertThat(project.last().output())
                .startsWith("CREATE DYNAMIC TABLE s.new")
                .endsWith("DROP DYNAMIC TABLE s.old;");
        assertThat(project.deployed())
                .containsSubsequence("DYNAMIC TABLE s.new", "FROM s.new")
                .doesNotContain("s.old");
        assertThat(project.file("refresh.sql")).contains("TABLE s.new;");
    }

    @Test
    void aBareNewNameStaysInItsSchema() {
        String rename = "CREATE TABLE d.s.t (x DECIMAL(9,2)); ALTER TABLE d.s.t RENAME TO u;";
        Projects project = translate(rename);
        assertThat(project.last().output()).isEqualTo("ALTER TABLE s.t RENAME TO u;");
        assertThat(project.last().status()).isEqualTo(Status.EXACT);
        assertThat(project.deployed()).containsPattern("s.u \\(x DECIMAL\\(9, ?2\\)\\)");
        assertThat(translate("USE SCHEMA d.other;" + rename).last().status()).isEqualTo(Status.REVIEW);
    }

    @Test
    void aSwapIsThreeRenamesAndEachDefinitionTakesTheOthersName() {
        Projects project = translate(TABLE
                + "CREATE TABLE s.next (x VARCHAR);"
                + dynamic("s.a", "1 hour", "SELECT x + 1 AS y FROM s.t")
                + "ALTER TABLE s.t SWAP WITH s.next;");

        assertThat(project.last().status()).isEqualTo(Status.REVIEW);
        assertThat(project.last().output().lines())
                .containsExactly(
                        "ALTER TABLE s.t RENAME TO next_while_swapped;",
                        "ALTER TABLE s.next RENAME TO t;",
                        "ALTER TABLE s.next_while_swapped RENAME TO next;");
        assertThat(project.statuses()).hasSize(4);
        assertThat(project.deployed()).contains("s.next (x BIGINT)").containsSubsequence("s.t (x STRING)", "CAST(x AS");
    }

    @Test
    void aSwapThatTheTargetLacksCreatesBothTablesAgain() {
        Projects project = translate(dynamic("s.a", "1 hour", "SELECT 1 AS x")
                + dynamic("s.b", "2 hours", "SELECT 2 AS x")
                + "ALTER DYNAMIC TABLE s.a SWAP WITH s.b;");
        assertThat(project.last().output()).containsSubsequence("TABLE s.b", "SELECT 1", "TABLE s.a", "SELECT 2");
        assertThat(project.table("S.A").lagSeconds()).isEqualTo(7200);
        assertThat(project.deployed())
                .containsPattern("TABLE s.a [^;]*SELECT 2")
                .containsPattern("TABLE s.b [^;]*SELECT 1");
    }

    @Test
    void aTableThatIsRebuiltFromItselfIsDeployedByItsColumns() {
        Projects project = translate(TABLE + "CREATE OR REPLACE TABLE s.t AS SELECT DISTINCT x FROM s.t;");
        assertThat(project.last().status()).isEqualTo(Status.REVIEW);
        assertThat(project.last().output()).contains("SELECT DISTINCT");
        assertThat(project.deployed()).endsWith("CREATE TABLE IF NOT EXISTS s.t (x BIGINT);");
    }

    @Test
    void aColumnThatMayHoldNullAgainSortsAsOne() {
        Projects project = translate("CREATE TABLE t (x INT NOT NULL); ALTER TABLE t ALTER COLUMN x DROP NOT NULL;"
                + "SELECT x FROM t ORDER BY x;");
        assertThat(project.last().output()).endsWith("NULLS LAST;");
        assertThat(project.deployed()).contains("t (x BIGINT);");
    }

    @Test
    void noCommentStandsBeforeAUse() {
        String sql = translate(
                        "-- Set-up\nUSE WAREHOUSE etl;\nSELECT 1;\nUSE ROLE r;\n-- Again\nUSE WAREHOUSE etl;\nSELECT 2;\n",
                        "vcluster",
                        "etl=big")
                .sql();
        assertThat(sql)
                .isEqualTo(
                        "USE VCLUSTER big;\n-- Set-up\nSELECT 1;\nUSE VCLUSTER big;\n-- USE ROLE r;\n-- Again\nSELECT 2;\n");
    }

    @Test
    void aRefreshModeIsReportedAtItsOption() {
        Projects project = translate("CREATE DYNAMIC TABLE d LAG = '1 hour'\nREFRESH_MODE = FULL AS SELECT 1 AS x;");
        assertThat(project.diagnostics("DT403")).singleElement().matches(found -> found.line() == 2);
    }

    @Test
    void aDroppedSchemaTakesItsOwnTablesAlone() {
        String create = "CREATE TABLE IF NOT EXISTS d.%s.t (%s INT);";
        Projects project = translate(create.formatted("s", "old") + create.formatted("other", "old")
                + "DROP SCHEMA d.s;" + create.formatted("s", "fresh") + create.formatted("other", "fresh"));
        assertThat(project.deployed()).contains("s.t (fresh BIGINT)", "other.t (old BIGINT)");
    }

    @Test
    void aDropNamesTheKindThatTheObjectHas() {
        assertThat(translate(dynamic("d", "1 day", "SELECT 1 AS x") + "DROP TABLE d;")
                        .last()
                        .output())
                .isEqualTo("DROP DYNAMIC TABLE d;");
    }

    @Test
    void aDropNeverDestroysMoreThanItsOriginal() {
        assertThat(translate("DROP DATABASE d; DROP SCHEMA s RESTRICT; DROP SCHEMA d.public;")
                        .statuses())
                .containsOnly(Status.MANUAL);
    }
}
