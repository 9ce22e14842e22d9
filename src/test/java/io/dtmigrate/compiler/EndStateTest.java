package io.dtmigrate.compiler;

import static io.dtmigrate.Projects.dynamic;
import static io.dtmigrate.Projects.translate;
import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.api.Diagnostic;
import io.dtmigrate.api.DtMigrate;
import io.dtmigrate.api.Options;
import io.dtmigrate.cli.Run;
import io.dtmigrate.engine.Engine;
import io.dtmigrate.engine.Engines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What deploy.sql holds after a history. {@code HistoryPropertyTest} tries random ones on DuckDB. */
class EndStateTest {
    private static final String READER = dynamic("s.d", "1 hour", "SELECT a FROM s.t");

    @TempDir
    private Path folder;

    private Projects files(String... namesAndTexts) throws IOException {
        for (int i = 0; i < namesAndTexts.length; i += 2) {
            Files.writeString(folder.resolve(namesAndTexts[i]), namesAndTexts[i + 1]);
        }
        return new Projects(DtMigrate.translate(List.of(folder), Options.defaults()));
    }

    @Test
    void aCopyWhoseSourceChangesKeepsTheColumnsAndDefaultsOfItsMoment() {
        Projects project = translate("""
                CREATE TABLE s.t (a INT DEFAULT 7);
                CREATE TABLE s.cloned CLONE s.t;
                CREATE TABLE s.starred AS SELECT * FROM s.t;
                CREATE TABLE s.named AS SELECT a FROM s.t;
                ALTER TABLE s.t ADD COLUMN b INT;
                """);
        assertThat(project.deployed())
                .contains("s.cloned (a BIGINT DEFAULT 7);", "s.starred (a BIGINT);", "s.named AS SELECT a FROM s.t;");
        assertThat(project.diagnostics("DT411")).extracting(Diagnostic::line).containsExactly(2, 3);
    }

    @Test
    void aCopyOfUnknownColumnsIsBlockedOnceItsSourceIsGone() throws IOException {
        Projects project = files("V1__x.sql", "CREATE TABLE s.t CLONE s.old; CREATE TABLE s.old (z INT);" + READER);
        assertThat(project.table("S.D").blockedBy()).containsExactly("S.T");
        assertThat(project.deployed()).doesNotContain("CLONE");
    }

    @Test
    void theCloneOfADynamicTableKeepsTheQueryOfItsMoment() {
        String history = "CREATE TABLE s.t (a INT);" + READER + "CREATE DYNAMIC TABLE s.old CLONE s.d;"
                + dynamic("s.d", "1 hour", "SELECT a + 1 AS a FROM s.t");
        Projects project = translate(history);
        assertThat(project.sql()).contains("s.old CLONE s.d");
        assertThat(project.deployed()).contains("DYNAMIC TABLE s.old AS SELECT a FROM s.t;");
        assertThat(project.table("S.OLD").reads()).containsExactly("S.T");
    }

    @Test
    void aReaderOfARenamedTableIsBlocked() {
        Projects project = translate("CREATE TABLE s.t (a INT);" + READER + "ALTER TABLE s.t RENAME TO u;");
        assertThat(project.diagnostics("DT129"))
                .singleElement()
                .satisfies(warning -> assertThat(warning.message()).contains("S.T"));
        assertThat(project.table("S.D").blockedBy()).isNotEmpty();
    }

    @Test
    void aViewWaitsForTheTableThatIsRebuiltFromIt() {
        Projects project = translate("CREATE TABLE s.base (a INT); CREATE VIEW s.t AS SELECT a FROM s.base;" + READER
                + "CREATE OR REPLACE TABLE s.base AS SELECT odd(a) AS a FROM s.t;");
        assertThat(project.table("S.D").blockedBy()).containsExactly("S.T");
    }

    @Test
    void aChangeThatCannotBeWorkedInBlocksItsTable() {
        Projects project =
                translate("CREATE TABLE s.t (a INT);\nALTER TABLE s.t ADD COLUMN b INT DEFAULT odd(1);" + READER);
        assertThat(project.file("deploy.sql")).contains("-- Blocked by the change at input.sql:2");
        assertThat(project.table("S.D").blockedBy()).containsExactly("S.T");
    }

    @Test
    void replacingASchemaDropsWhatTheProjectPutInIt() {
        Projects project = translate("CREATE SCHEMA s; CREATE TABLE s.gone (a INT); CREATE OR REPLACE SCHEMA s;");
        assertThat(project.last().output()).endsWith("DROP TABLE IF EXISTS s.gone;");
        assertThat(project.deployed()).doesNotContain("gone");
    }

    @Test
    void aSetUpFileThatSortsLastEmptiesNothing() throws IOException {
        Projects project = files(
                "pipeline.sql",
                "CREATE TABLE d.s.t (a INT);",
                "setup.sql",
                "CREATE OR REPLACE DATABASE d; CREATE OR REPLACE SCHEMA s;");
        assertThat(project.deployed()).contains("s.t (a BIGINT)");
    }

    @Test
    void anAlterInAFileBeforeItsCreateSaysThatItIsMissing() throws IOException {
        Projects project =
                files("alter.sql", "ALTER TABLE s.t ADD COLUMN b INT;", "create.sql", "CREATE TABLE s.t (a INT);");
        assertThat(project.diagnostics("DT411").get(0).message()).contains("before the CREATE at create.sql:1");
    }

    @Test
    void anUndropBringsATableBackInAMigration() throws IOException {
        assertThat(files("V1__x.sql", "CREATE TABLE s.t (a INT); DROP TABLE s.t; UNDROP TABLE s.t;")
                        .deployed())
                .contains("s.t (a BIGINT)");
    }

    @Test
    void aTemporaryTableNeverTouchesThePermanentOneThatItHides() {
        Projects project = translate(
                "CREATE TABLE s.t (a INT); CREATE TEMP TABLE s.t (b INT); INSERT INTO s.t VALUES (1); DROP TABLE s.t;");
        assertThat(project.sql()).contains("INSERT INTO s.t_temporary", "DROP TABLE s.t_temporary;");
    }

    @Test
    void onlyAQueryLooksInPublic() {
        Projects project = translate(
                "CREATE DATABASE d; CREATE TABLE t (a INT); CREATE SCHEMA b; SELECT a FROM t; DELETE FROM t; CREATE VIEW v AS SELECT a FROM t;");
        assertThat(project.sql())
                .contains("SELECT a FROM public.t;", "DELETE FROM b.t", "VIEW b.v AS SELECT a FROM b.t");
    }

    @Test
    void createOrAlterKeepsAPolicyThatAnAlterSet() {
        String table = "CREATE OR ALTER DYNAMIC TABLE s.d TARGET_LAG = '1 hour' WAREHOUSE = w AS SELECT 1 AS a;";
        assertThat(translate(table + "ALTER TABLE s.d MODIFY COLUMN a SET MASKING POLICY p;" + table)
                        .table("S.D")
                        .blockedBy())
                .containsExactly("a lost policy");
    }

    @Test
    void clusteringAndCommentsAreFoldedInOnDatabricks() {
        Projects project = translate("""
                CREATE TABLE d.s.t (a INT, k INT) CLUSTER BY (k);
                ALTER TABLE d.s.t DROP CLUSTERING KEY;
                CREATE TABLE d.s.u (a INT, k INT);
                ALTER TABLE d.s.u CLUSTER BY (k);
                ALTER TABLE d.s.u RENAME COLUMN k TO j;
                CREATE DYNAMIC TABLE d.s.a TARGET_LAG = '5 minutes' WAREHOUSE = ${wh} AS SELECT a -- on ${wh}
                FROM d.s.t;
                CREATE DYNAMIC TABLE d.s.c TARGET_LAG = DOWNSTREAM WAREHOUSE = w AS SELECT a FROM d.s.a WHERE a < YEAR(CURRENT_DATE());
                ALTER DYNAMIC TABLE d.s.c SET COMMENT = 'recent';
                """, "target", "databricks", "unread-lag", "upstream");
        assertThat(project.sql()).contains("ALTER TABLE d.s.t CLUSTER BY NONE;");
        assertThat(project.deployed())
                .contains("d.s.t (a BIGINT, k BIGINT) TBLPROPERTIES", "d.s.u (a BIGINT, j BIGINT) CLUSTER BY (j);")
                .doesNotContain("TRIGGER");
        assertThat(project.table("D.S.A").blockedBy()).isEmpty();
    }

    @Test
    void aRenamedColumnIsAnAliasWhereAViewHasNoColumnList() {
        Projects project = translate(
                "CREATE TABLE s.t (a INT);" + READER + "ALTER DYNAMIC TABLE s.d RENAME COLUMN a TO b;",
                "target",
                "databricks");
        assertThat(project.deployed()).contains("SELECT a AS b FROM ( SELECT a FROM s.t ) AS renamed;");
    }

    @Test
    @Tag("engine")
    void sparkRebuildsATableFromAViewOfItWithoutLosingItsRows() {
        Projects project = translate("""
                CREATE TABLE s.t (n INT);
                INSERT INTO s.t VALUES (1), (1);
                CREATE VIEW s.v AS SELECT DISTINCT n FROM s.t;
                CREATE OR REPLACE TABLE s.t AS SELECT n FROM s.v;
                """, "target", "spark");
        Engine spark = Engines.forTarget("spark");
        spark.clear();
        spark.execute(project.sql());
        assertThat(spark.query("SELECT COUNT(*) FROM s.t").single()).isEqualTo(1L);
    }

    @Test
    @Tag("engine")
    void likeAndCloneCopyDefaultsAndCreateOrAlterKeepsRows() {
        Run run = Run.piping(
                """
                CREATE OR ALTER TABLE s.t (a INT, state VARCHAR DEFAULT 'new');
                CREATE TABLE s.lk LIKE s.t;
                CREATE TABLE s.cl CLONE s.t;
                INSERT INTO s.lk (a) VALUES (1);
                INSERT INTO s.cl (a) VALUES (2);
                INSERT INTO s.t (a) VALUES (3);
                CREATE OR ALTER TABLE s.t (a INT, state VARCHAR DEFAULT 'new', b INT);
                """,
                "rehearse",
                "-",
                "--format",
                "csv",
                "--query",
                "SELECT * FROM s.lk UNION ALL SELECT * FROM s.cl UNION ALL SELECT a, NVL(b::VARCHAR, state) FROM s.t ORDER BY 1");
        assertThat(run.out()).endsWith("1,new\n2,new\n3,new\n");
    }

    @ParameterizedTest
    @Tag("engine")
    @ValueSource(
            strings = {
                "INSERT ALL INTO s.t SELECT nope(1);",
                "BEGIN DELETE FROM s.t; END;",
                "EXECUTE IMMEDIATE 'TRUNCATE TABLE s.t';",
                "CREATE PROCEDURE p() RETURNS INT AS $$ BEGIN UPDATE s.t SET a = 1; END $$; CALL p();"
            })
    void aRehearsalSaysWhichTablesASkippedWriteAffects(String write) {
        Run run =
                Run.piping("CREATE TABLE s.t (a INT); CREATE TABLE s.other (a INT);" + write + READER, "rehearse", "-");
        assertThat(run.code()).isEqualTo(1);
        assertThat(run.out()
                        .lines()
                        .filter(line -> line.contains("lack the effect"))
                        .map(line -> line.split(" ", 2)[0]))
                .containsExactly("S.T", "S.D");
    }

    @Test
    @Tag("engine")
    void aRehearsalPassesOverLoadsAndFailsOnACallOfUnknownEffect() {
        String tables = "CREATE TABLE s.t (a INT); ALTER SESSION SET WEEK_START = 3;" + READER;
        Run loading = Run.piping(tables + "COPY INTO s.t FROM @files;", "rehearse", "-");
        assertThat(loading.code()).isZero();
        assertThat(loading.err()).contains("WEEK_START");
        Run calling = Run.piping(tables + "CALL elsewhere();", "rehearse", "-");
        assertThat(calling.code()).isEqualTo(1);
        assertThat(calling.err()).contains("may change the rows of any table");
    }

    @Test
    @Tag("engine")
    void aRehearsalReportsOnlyWhatIsSelected() {
        String project =
                "CREATE TABLE s.t (a INT);" + READER + dynamic("s.broken", "1 hour", "SELECT odd(a) AS a FROM s.t");
        Run run = Run.piping(project, "rehearse", "-", "--select", "+s.d");
        assertThat(run.code()).isZero();
        assertThat(run.out().lines().map(line -> line.split(" ", 2)[0])).containsExactly("S.T", "S.D");
    }

    @Test
    void aTableThatAMigrationLeavesSuspendedGetsNoTimer() throws IOException {
        String history = "CREATE TABLE s.t (a INT);" + READER
                + "CREATE DYNAMIC TABLE s.copy CLONE s.d; ALTER DYNAMIC TABLE s.copy RESUME; ALTER DYNAMIC TABLE s.d SUSPEND;";
        assertThat(files("V1__x.sql", history).deployed())
                .contains("TABLE s.d AS SELECT", "TABLE s.copy REFRESH INTERVAL '1' HOUR");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ALTER TABLE s.t DROP COLUMN a",
                "ALTER TABLE s.t RENAME COLUMN a TO c",
                "CREATE OR REPLACE TABLE s.t (b INT)",
                "CREATE OR ALTER TABLE s.t (b INT)"
            })
    void aReaderOfAColumnThatGoesIsBlocked(String change) {
        Projects project = translate("CREATE TABLE s.t (a INT, b INT);" + READER
                + dynamic("s.e", "1 hour", "SELECT b AS a FROM s.t WHERE a > 0")
                + dynamic("s.f", "1 hour", "SELECT x.a FROM s.t x") + change);
        assertThat(project.table("S.D").blockedBy()).isNotEmpty();
        assertThat(project.table("S.E").blockedBy()).isEmpty();
        assertThat(project.table("S.F").blockedBy()).isNotEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ADD ROW ACCESS POLICY p ON (a)",
                "MODIFY COLUMN a SET MASKING POLICY p",
                "SET AGGREGATION POLICY p",
                "DROP ROW ACCESS POLICY old, ADD ROW ACCESS POLICY p ON (a)"
            })
    void aPolicyBlocksItsTableAlsoFromAFileThatSortsFirst(String policy) throws IOException {
        Projects project =
                files("policies.sql", "ALTER TABLE s.t " + policy, "tables.sql", "CREATE TABLE s.t (a INT);" + READER);
        assertThat(project.table("S.D").blockedBy()).containsExactly("S.T");
        assertThat(project.deployed()).doesNotContain("s.t");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE OR REPLACE TABLE s.t (b INT);",
                "DROP TABLE s.t; CREATE TABLE s.t (b INT); DROP TABLE s.t; UNDROP TABLE s.t;"
            })
    void undropBringsBackAnEarlierTableOfTheName(String replacement) {
        Projects project =
                translate("CREATE TABLE s.t (a INT);" + replacement + "ALTER TABLE s.t RENAME TO u; UNDROP TABLE s.t;");
        assertThat(project.deployed()).contains("s.t (a BIGINT);", "s.u (b BIGINT);");
    }

    @Test
    void aNameWithNoContextCanMeanARenamedTable() {
        Projects project = translate("CREATE TABLE raw.a (i INT); ALTER TABLE raw.a RENAME TO raw.b;"
                + dynamic("m.d", "1 hour", "SELECT i FROM b"));
        assertThat(project.table("M.D").reads()).containsExactly("RAW.B");
    }

    @Test
    void aDatabaseThatIsDroppedAndCreatedAgainLosesItsTablesInSqlToo() {
        String create = "CREATE DATABASE x; CREATE TABLE IF NOT EXISTS x.s.t ";
        assertThat(translate(create + "(a INT); DROP DATABASE x;" + create + "(b INT);")
                        .sql())
                .containsSubsequence("(a BIGINT)", "DROP TABLE IF EXISTS s.t", "(b BIGINT)");
    }

    @Test
    void anAlterInAFileAfterTheCleanUpStillCounts() throws IOException {
        Projects project = files(
                "a.sql", "CREATE TABLE s.t (a INT); CREATE TABLE s.u (a INT);",
                "cleanup.sql", "DROP TABLE s.t; DROP TABLE s.u;",
                "later.sql", "ALTER TABLE s.t ADD COLUMN b INT; ALTER TABLE s.u ADD ROW ACCESS POLICY p ON (a);");
        assertThat(project.deployed()).contains("s.t (a BIGINT, b BIGINT);").doesNotContain("s.u");
    }
}
