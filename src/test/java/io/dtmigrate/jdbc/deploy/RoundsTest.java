package io.dtmigrate.jdbc.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rounds on real DuckDB whose outcome does not depend on the target. */
@Tag("engine")
class RoundsTest {
    private static final String READER = "DT s.d AS SELECT * FROM s.t;";
    private static final String PLAIN = "CREATE TABLE s.t (a INT);" + READER;
    private static final String COPY =
            "CREATE TABLE s.t (a INT); CREATE TABLE s.k AS SELECT %s AS a FROM s.t; DT s.d AS SELECT a FROM s.k;";

    private Rounds lake;

    @BeforeAll
    static void buildDriver(@TempDir Path workshop) throws IOException {
        Rounds.buildDriver(workshop);
    }

    @BeforeEach
    void startEmpty(@TempDir Path temp) {
        lake = new Rounds("duckdb", temp);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            m NUMBER(10, 0), b VARCHAR             | m is DECIMAL(10,2) on the target  | 1 x
            m NUMBER(10, 2)                        | b is only on the target           | 1.25
            m NUMBER(10, 2), c VARCHAR             | RENAME COLUMN "b" TO c            | 1.25 x
            b VARCHAR, m NUMBER(10, 2)             | in another order                  | x 1.25
            m NUMBER(10, 2), b VARCHAR NOT NULL    | b is NOT NULL only in the project | 1.25 x
            m NUMBER(10, 2), b VARCHAR DEFAULT 'y' | default, expression or mask of b  | 1.25 x
            m VARCHAR, b VARCHAR, extra INT        | VARCHAR in the project            | 1.25 x null
            """)
    void anyOtherDifferenceWaitsForThePrintedStatements(String columns, String words, String settled) {
        String project = "CREATE TABLE s.t (%s);" + READER + "DT s.apart AS SELECT 1 AS a;";
        lake.translate(project.formatted("m NUMBER(10, 2), b VARCHAR")).deploy(0);
        lake.sql("INSERT INTO s.t VALUES (1.25, 'x')", "CREATE TABLE s.t_old AS SELECT 'from an earlier round'");
        assertThat(lake.translate(project.formatted(columns)).plan())
                .isEqualTo("differs S.T, skipped S.D, refresh S.APART");
        lake.deploy(1);
        String said = lake.deploy(1);
        assertThat(said).contains(words);
        assertThat(lake.rows("s.t") + "|" + lake.rows("s.d")).isEqualTo("1.25 x|");

        lake.follow(said);
        lake.deploy(0);
        assertThat(lake.rows("s.d")).isEqualTo(settled);
    }

    @Test
    void aNewColumnGetsItsPlaceAndItsDefault() {
        lake.translate(PLAIN).deploy(0);
        lake.sql("INSERT INTO s.t VALUES (1)");
        lake.translate(PLAIN.replace("a INT", "id INT AUTOINCREMENT, z VARCHAR DEFAULT 'y' NOT NULL, a INT"))
                .deploy(0);
        assertThat(lake.rows("s.d")).isEqualTo("1 y 1");
        assertThat(lake.plan()).isEqualTo("unchanged S.T, refresh S.D");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"ALTER TABLE s.t RENAME TO s.u;", "ALTER TABLE s.t RENAME TO s.u; CREATE TABLE s.t (a INT);"})
    void aRenamedTableIsNotCreatedEmptyBesideItsRows(String migration) {
        lake.translate(PLAIN).deploy(0);
        lake.sql("INSERT INTO s.t VALUES (1)");
        String said = lake.translate("CREATE TABLE s.t (a INT);" + migration + READER.replace("s.t", "s.u"))
                .deploy(1);
        assertThat(said).contains("its rows are in s.t");
        lake.follow(said);
        lake.deploy(0);
        assertThat(lake.rows("s.d")).isEqualTo("1");
    }

    @Test
    void norIsOneThatIsMappedToAnotherSchema() {
        lake.translate(PLAIN).deploy(0);
        lake.sql("INSERT INTO s.t VALUES (1)");
        lake.follow(lake.translate(PLAIN, "--map", "s.t=raw.t").deploy(1));
        lake.deploy(0);
        assertThat(lake.rows("s.d")).isEqualTo("1");
    }

    @Test
    void aProjectThatIsWhollyMappedElsewhereIsASecondCopy() {
        lake.translate(PLAIN).deploy(0);
        lake.sql("INSERT INTO s.t VALUES (1)");
        assertThat(lake.translate(PLAIN, "--map", "s=staging").deploy(0))
                .contains("staging.t is empty")
                .doesNotContain("no longer");
    }

    @Test
    void aSwapIsSeenAlthoughTheColumnsAreTheSame() {
        String tables = "CREATE TABLE s.t (a INT); CREATE TABLE s.u (a INT);";
        lake.translate(tables + READER).deploy(0);
        lake.sql("INSERT INTO s.t VALUES (1)", "INSERT INTO s.u VALUES (2)");
        String said = lake.translate(tables + "ALTER TABLE s.t SWAP WITH s.u;" + READER)
                .deploy(1);
        lake.sql("UPDATE s.t SET a = 2", "UPDATE s.u SET a = 1");
        lake.follow(said);
        lake.deploy(0);
        assertThat(lake.rows("s.d")).isEqualTo("2");
    }

    @Test
    void aColumnAddedByHandIsADifference() {
        lake.translate(PLAIN).deploy(0);
        lake.sql("ALTER TABLE s.t ADD COLUMN mine INT");
        assertThat(lake.deploy(1)).contains("mine is only on the target");
    }

    @Test
    void aCopyIsFilledOnceAndNeverOverwritten() {
        lake.translate(COPY.formatted("a")).deploy(0);
        lake.sql("INSERT INTO s.t VALUES (1)");
        lake.deploy(0);
        lake.sql("INSERT INTO s.t VALUES (2)", "INSERT INTO s.k VALUES (9)");
        lake.deploy(0);
        assertThat(lake.rows("s.d")).isEqualTo("1, 9");

        String said = lake.translate(COPY.formatted("a + 1")).deploy(1);
        assertThat(said).contains("its query changed");
        lake.follow(said.replaceFirst("TRUNCATE.*", "SELECT 1;"));
        lake.deploy(0);
        assertThat(lake.rows("s.d")).isEqualTo("1, 9");
    }

    @Test
    void anEmptyCopyTakesItsNewColumns() {
        lake.translate(COPY.formatted("a")).deploy(0);
        lake.sql("INSERT INTO s.t VALUES (1)");
        lake.translate(COPY.formatted("'x' AS b, a")).deploy(0);
        assertThat(lake.rows("s.k")).isEqualTo("x 1");
    }

    @Test
    void aCopyThatWasFilledFromEmptySourcesIsNotTakenForGood() {
        lake.translate(COPY.formatted("COUNT(*)")).deploy(0);
        lake.deploy(0);
        lake.sql("INSERT INTO s.t VALUES (5)");
        assertThat(lake.deploy(1)).contains("it was filled before S.T had rows", "TRUNCATE TABLE s.k;");
        lake.sql("TRUNCATE TABLE s.k");
        lake.deploy(0);
        lake.deploy(0);
        assertThat(lake.rows("s.d")).isEqualTo("1");
    }

    @Test
    void rowsThatSomeoneLoadedIntoACopyStay() {
        lake.translate(COPY.formatted("a")).deploy(0);
        lake.sql("INSERT INTO s.t VALUES (1)", "INSERT INTO s.k VALUES (9)");
        lake.deploy(0);
        assertThat(lake.rows("s.d")).isEqualTo("9");
    }

    @Test
    void aNewColumnInAnOutsideTableReachesAStar() {
        lake.sql("CREATE SCHEMA s", "CREATE TABLE s.t AS SELECT 1 AS a");
        lake.translate(READER).deploy(0);
        lake.sql("ALTER TABLE s.t ADD COLUMN b INT");
        assertThat(lake.deploy(0)).contains("S.D: replace: the columns of S.T changed");
    }

    @Test
    void aTargetWithNoStateIsTakenOverWithoutLoss() {
        lake.sql("CREATE SCHEMA s", "CREATE TABLE s.t AS SELECT 1::BIGINT AS a", "CREATE TABLE s.d AS SELECT 9 AS a");
        String said = lake.translate(PLAIN.replace("a INT", "a INT, b INT")).deploy(0);
        assertThat(lake.rows("s.d")).isEqualTo("1 null");
        assertThat(lake.rows(said.replaceAll("(?s).*kept in (\\S+).*", "$1"))).isEqualTo("9");
    }

    @Test
    void aStrangersTableOfTheSameNameIsLeftAlone() {
        lake.sql("CREATE SCHEMA s", "CREATE TABLE s.d AS SELECT 9 AS precious");
        lake.translate(PLAIN).deploy(1);
        assertThat(lake.rows("s.d")).isEqualTo("9");
    }

    @Test
    void eachProjectNamesOnlyItsOwnRetiredObjects() {
        String ours = "@ ours.sql\nCREATE TABLE s.t (a INT); DT s.d AS SELECT a FROM s.t;";
        lake.translate(ours + "CREATE VIEW s.old AS SELECT 1 AS a;").deploy(0);
        lake.translate("@ theirs.sql\nCREATE TABLE s.t (a INT); DT s.e AS SELECT a FROM s.t;");
        assertThat(lake.deploy(0)).doesNotContain("no longer");

        assertThat(lake.translate(ours).deploy(0)).containsOnlyOnce("no longer").contains("the view S.OLD");
        assertThat(lake.command("status").out())
                .containsPattern("S.OLD +retired")
                .doesNotContain("S.E");
        assertThat(lake.command("status", "--format", "json").out()).contains("\"target_name\": \"s.old\"");
        lake.sql("DROP VIEW s.old");
        assertThat(lake.deploy(0)).doesNotContain("no longer");
    }

    @Test
    void twoProjectsDoNotShareANameByAccident() {
        lake.translate("DT shop.s.d AS SELECT 1 AS a;").deploy(0);
        String said = lake.translate("DT hr.s.d AS SELECT 2 AS a;").deploy(1);
        assertThat(said).contains("was deployed for another object, SHOP.S.D");
        assertThat(lake.rows("s.d")).isEqualTo("1");
        lake.follow(said);
        lake.deploy(0);
        assertThat(lake.rows("s.d")).isEqualTo("2");
    }

    @Test
    void aWaveWaitsForWhatItReads() {
        String project = PLAIN + "DT m.top AS SELECT a FROM s.d; DT o.other AS SELECT a FROM o.outside;";
        assertThat(lake.translate(project).deploy(1, "--select", "top"))
                .contains("S.T, which is not on the target and not selected");
        assertThat(lake.deploy(0, "--select", "s.*")).doesNotContain("out of date", "no longer");
        lake.deploy(0, "--select", "top");
        assertThat(lake.sql("SELECT schema_name FROM duckdb_schemas() WHERE schema_name = 'o'"))
                .isEmpty();
        assertThat(lake.command("status", "--select", "+d").out().lines().map(line -> line.split(" ")[0]))
                .containsExactly("S.T", "S.D");

        lake.translate(project.replace("SELECT * FROM s.t", "SELECT 5 AS a"));
        assertThat(lake.deploy(1, "--select", "top")).contains("S.D, which is not up to date");
        lake.deploy(0, "--select", "+top");
        assertThat(lake.rows("m.top")).isEqualTo("5");
        lake.deploy(2, "--select", "typo");
    }

    @Test
    void theSourceOfACopyIsASource() {
        lake.translate("CREATE TABLE s.k AS SELECT a FROM feed.\"ORDER\";");
        assertThat(lake.deploy(1, "--dry-run")).contains("the source FEED.ORDER must first be on the target");
        lake.sql("CREATE SCHEMA feed", "CREATE TABLE feed.\"order\" AS SELECT 1 AS a");
        lake.deploy(0);
        assertThat(lake.command("status").out()).containsPattern("FEED.ORDER +external +1 row");
    }

    @Test
    void aCopyThatStartsEmptyNeedsNoSource() {
        lake.translate("""
                @ V1__a.sql
                CREATE TABLE s.gone (a INT);
                CREATE TABLE s.k AS SELECT g.a FROM s.gone AS g, feed.outside;
                DROP TABLE s.gone;
                """).deploy(0);
        assertThat(lake.rows("s.k")).isEmpty();
    }

    @Test
    void aCloneKeepsItsDefaultsAndIsFilledAfterTheLoad() {
        lake.translate("CREATE TABLE s.t (a INT NOT NULL, b INT DEFAULT 7); CREATE TABLE s.k CLONE s.t;")
                .deploy(0);
        lake.sql("INSERT INTO s.t VALUES (1, 2)");
        lake.deploy(0);
        lake.sql("INSERT INTO s.k (a) VALUES (3)");
        assertThat(lake.deploy(0)).contains("2 unchanged");
        assertThat(lake.rows("s.k")).isEqualTo("1 2, 3 7");
    }

    @Test
    void whatIsDoneByHandMustExistOnceSomethingReadsIt() {
        String project = """
                @ dtmigrate.yml
                accept: [{code: DT301, object: S.T, reason: By hand.}]
                @ a.sql
                DT s.t AS SELECT NO_SUCH(1) AS a;
                """;
        assertThat(lake.translate(project).deploy(0)).contains("deploy does not create S.T");
        assertThat(lake.translate(project + READER).deploy(1)).contains("the source S.T must first be on the target");
        lake.sql("CREATE TABLE s.t AS SELECT 1 AS a");
        lake.deploy(0);
        assertThat(lake.rows("s.d")).isEqualTo("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"RENAME COLUMN b TO c", "DROP COLUMN b"})
    void aColumnDoesNotInheritTheValuesOfAnEarlierOneOfItsName(String change) {
        String table = "CREATE TABLE s.t (a INT, b INT);";
        lake.translate(table + READER).deploy(0);
        lake.sql("INSERT INTO s.t VALUES (1, 2)");
        String said = lake.translate(
                        table + "ALTER TABLE s.t " + change + "; ALTER TABLE s.t ADD COLUMN b INT;" + READER)
                .deploy(1);
        lake.sql("ALTER TABLE s.t " + change);
        lake.follow(said);
        lake.deploy(0);
        assertThat(lake.sql("SELECT a, b FROM s.d")).isEqualTo("1 null");
    }

    @Test
    void aLoadedLikeTableGetsNewColumnsAndIsNeverToBeTruncated() {
        String project = "CREATE TABLE s.t (%s); CREATE TABLE s.l LIKE s.t;";
        assertThat(lake.translate(project.formatted("a INT")).deploy(0)).contains("the source s.t is empty");
        lake.sql("INSERT INTO s.l VALUES (1)");
        lake.translate(project.formatted("a INT, b INT")).deploy(0);
        assertThat(lake.rows("s.l")).isEqualTo("1 null");
        assertThat(lake.translate(project.formatted("z INT, a INT, b INT")).deploy(1))
                .contains("s.l_old")
                .doesNotContain("TRUNCATE");
    }

    @Test
    void aNewPolicyIsNotPassedOverWhenItBlocksEverything() {
        lake.translate("CREATE TABLE s.t (a INT);").deploy(0);
        lake.translate("CREATE TABLE s.t (a INT); ALTER TABLE s.t ADD ROW ACCESS POLICY p ON (a);");
        assertThat(lake.deploy(1)).contains("the target has an earlier version of S.T");
    }

    @Test
    void aViewThatLostItsTranslationIsNotLeftBehindSilently() {
        lake.translate("CREATE VIEW s.v AS SELECT 1 AS a;").deploy(0);
        String said = lake.translate("CREATE TABLE s.u (a INT); CREATE VIEW s.v AS SELECT NO_SUCH(1) AS a;")
                .deploy(1);
        assertThat(said).contains("the target has an earlier version of S.V").doesNotContain("no longer");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE OR REPLACE TABLE s.t (a BIGINT)",
                "CREATE OR REPLACE TABLE s.mine AS SELECT 1",
                "CREATE OR REPLACE VIEW s.t AS SELECT 1",
                "WITH q AS (SELECT 1) DELETE FROM s.t",
                "INSERT INTO s.t VALUES (1)",
                "INSERT OR REPLACE INTO s.d VALUES (1)",
                "ALTER TABLE s.t ALTER a TYPE BOOLEAN",
                "SELECT $a$'$a$; DROP TABLE s.t; --'",
                "SELECT 1 -- x\r; DROP TABLE s.t",
                "USE s"
            })
    void anEditThatCouldDestroyIsRefusedBeforeAnythingRuns(String edit) throws IOException {
        lake.translate(PLAIN).edit(script -> script + edit + "\n;\n").deploy(2);
        assertThat(lake.wire.statements).isEmpty();
    }

    @Test
    void aHarmlessEditIsDeployedLikeTheRest() throws IOException {
        String added =
                "CREATE VIEW s.mine AS SELECT a FROM s.d; ALTER TABLE s.t ADD COLUMN b INT; CREATE INDEX i ON s.t (a);";
        lake.translate(PLAIN).deploy(0);
        lake.sql("INSERT INTO s.t VALUES (1)");
        lake.edit(script -> script + added).deploy(0);
        assertThat(lake.deploy(0)).contains("1 refreshed, 2 unchanged");
        assertThat(lake.rows("s.d") + "|" + lake.rows("s.mine")).isEqualTo("1 null|1");
    }

    @Test
    void aDynamicTableThatWasEditedOutIsNotTakenForDeployed() throws IOException {
        lake.translate(PLAIN).edit(script -> script.replaceAll("(?s)CREATE OR REPLACE TABLE.*", ""));
        assertThat(lake.deploy(1)).contains("deploy.sql has no statement that creates s.d");
    }
}
