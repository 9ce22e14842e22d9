package io.dtmigrate.jdbc.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.input.Loaded;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rounds in which the targets' statements differ. DuckDB and Spark are real, and the other two are stand-ins. */
@Tag("engine")
class EveryTargetTest {
    private static final String PIPELINE = """
            CREATE TABLE s.t (a NUMBER(10, 2), b VARCHAR);
            CREATE VIEW s.v AS SELECT * FROM s.t;
            DT s.star AS SELECT * FROM s.v;
            DT s.named AS SELECT b FROM s.t;
            """;

    @TempDir
    Path temp;

    @BeforeAll
    static void buildDriver(@TempDir Path workshop) throws IOException {
        Rounds.buildDriver(workshop);
    }

    @Test
    void variantsAreDeployedAndReplacedOnSpark() {
        String project =
                "CREATE TABLE s.t (v VARIANT); CREATE VIEW s.v AS SELECT v FROM s.t; DT s.d AS SELECT v:a AS a FROM s.v;";
        Rounds lake = new Rounds("spark", temp).translate(project);
        lake.deploy(0);
        lake.sql("INSERT INTO s.t SELECT PARSE_JSON('{\"a\": 1, \"b\": 2}')");
        lake.translate(project.replace("v:a", "v:b")).deploy(0);
        assertThat(lake.sql("SELECT TO_JSON(a) FROM s.d")).isEqualTo("2");
        assertThat(lake.plan()).isEqualTo("unchanged S.T, unchanged S.V, refresh S.D");
    }

    @Test
    void singdataIsAskedWhetherEachNewTableCanRefreshIncrementally() {
        Rounds lake = new Rounds("singdata", temp)
                .translate(PIPELINE.replace("s.v AS SELECT * FROM s.t", "s.v AS SELECT * FROM t")
                        .replace("TABLE s.t", "TABLE t")
                        .replace("FROM s.t", "FROM t"));
        assertThat(lake.deploy(0))
                .contains("S.STAR will refresh in full", "No because it reads a view")
                .doesNotContain("S.NAMED will refresh", "TableSink");
        assertThat(lake.deploy(0)).doesNotContain("will refresh in full");
    }

    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "singdata", "databricks"})
    void aChangedBaseTableReachesTheReadersThatSeeTheChange(String target) {
        Rounds lake = new Rounds(target, temp).translate(PIPELINE);
        assertThat(lake.plan()).isEqualTo("create S.T, create S.V, create S.STAR, create S.NAMED");
        lake.deploy(0);
        lake.sql("INSERT INTO s.t VALUES (1.25, 'x')");
        assertThat(lake.plan()).isEqualTo("unchanged S.T, unchanged S.V, refresh S.STAR, refresh S.NAMED");
        lake.deploy(0);
        assertThat(lake.rows("s.star")).isEqualTo("1.25 x");
        assertThat(lake.wire.statements).noneMatch(sql -> sql.startsWith("INSERT") || sql.contains("REPLACE VIEW"));

        lake.translate(PIPELINE.replace("(10, 2),", "(12, 3), c INT COMMENT 'new',"));
        assertThat(lake.plan()).startsWith("alter S.T, replace S.V, ").endsWith("refresh S.NAMED");
        assertThat(lake.deploy(0)).contains("S.STAR: replace", "S.NAMED: refresh");
        assertThat(lake.rows("s.star")).isEqualTo("1.250 null x");
        assertThat(lake.plan()).isEqualTo("unchanged S.T, unchanged S.V, refresh S.STAR, refresh S.NAMED");
    }

    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "singdata", "databricks"})
    void aChangedViewOrFunctionRecomputesItsReaders(String target) {
        String project = """
                CREATE TABLE s.t (a INT);
                CREATE FUNCTION s.f(x INT) RETURNS INT AS 'x + 1';
                CREATE VIEW s.low AS SELECT a + 10 AS a FROM s.t;
                CREATE VIEW s.high AS SELECT a FROM s.low;
                DT s.d AS SELECT s.f(a) AS a FROM s.high;
                DT s.top AS SELECT a FROM s.d;
                """;
        Rounds lake = new Rounds(target, temp).translate(project);
        lake.deploy(0);
        lake.sql("INSERT INTO s.t VALUES (100)");
        lake.deploy(0);
        lake.deploy(0);

        // The view alone is deployed, so only the state table can tell the next run that S.D is stale.
        lake.translate(project.replace("+ 10", "+ 20"));
        assertThat(lake.deploy(0, "--select", "low")).contains("may be out of date: S.HIGH, S.D, S.TOP");
        assertThat(lake.deploy(0)).contains("S.D: replace", "S.TOP: refresh");
        assertThat(lake.rows("s.top")).isEqualTo("121");

        lake.translate(project.replace("+ 10", "+ 20").replace("x + 1", "x + 2"))
                .deploy(0);
        assertThat(lake.rows("s.top")).isEqualTo("122");
    }

    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "singdata", "databricks"})
    void anObjectChangesItsKind(String target) {
        Rounds lake = new Rounds(target, temp);
        String project = "CREATE TABLE s.t (a INT); %s AS SELECT a FROM s.t; DT s.top AS SELECT a FROM s.x;";
        lake.translate(project.formatted("CREATE VIEW s.x")).deploy(0);
        String expected = "";
        for (String kind : List.of("DT s.x", "CREATE VIEW s.x", "DT s.x", "CREATE TABLE s.x")) {
            lake.sql("INSERT INTO s.t VALUES (1)");
            expected += expected.isEmpty() ? "1" : ", 1";
            assertThat(lake.translate(project.formatted(kind)).deploy(0)).contains("S.X: replace");
            assertThat(lake.rows("s.top")).isEqualTo(expected);
        }
        lake.sql("INSERT INTO s.x VALUES (2)");
        String said = lake.translate(project.formatted("DT s.x")).deploy(1);
        assertThat(lake.rows("s.x")).endsWith("2");
        lake.follow(said);
        lake.deploy(0);
        assertThat(lake.rows("s.x_old")).endsWith("2");
        assertThat(lake.rows("s.top")).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "singdata", "databricks"})
    void whatWasDroppedOrChangedByHandIsPutBack(String target) {
        Rounds lake = new Rounds(target, temp).translate(PIPELINE);
        lake.deploy(0);
        String kind = Map.of("singdata", "DYNAMIC TABLE", "databricks", "MATERIALIZED VIEW")
                .getOrDefault(target, "TABLE");
        lake.sql(
                "INSERT INTO s.t VALUES (1.25, 'x')",
                "CREATE OR REPLACE VIEW s.v AS SELECT a, 'wrong' AS b FROM s.t",
                "DROP " + kind + " s.named");
        assertThat(lake.plan()).isEqualTo("unchanged S.T, replace S.V, replace S.STAR, create S.NAMED");
        lake.deploy(0);
        lake.sql("CREATE OR REPLACE " + kind + " s.named AS SELECT 'wrong' AS b");
        lake.deploy(0);
        assertThat(lake.rows("s.star") + " " + lake.rows("s.named")).isEqualTo("1.25 x x");
    }

    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "singdata", "databricks"})
    void aDbtTableIsRebuiltAndAnIncrementalOneIsKept(String target) {
        String project = """
                @ dbt_project.yml
                name: p
                @ models/dim.sql
                {{ config(materialized='table') }} select distinct c from shop.raw.t
                @ models/kept.sql
                {{ config(materialized='incremental') }} select c from shop.raw.t
                @ models/rep.sql
                {{ config(materialized='dynamic_table', target_lag='1 hour') }} select * from {{ ref('dim') }}
                """;
        String catalog = target.equals("databricks") ? "shop." : "";
        Rounds lake = new Rounds(target, temp);
        lake.sql(
                "CREATE SCHEMA IF NOT EXISTS " + catalog + "raw",
                "CREATE TABLE " + catalog + "raw.t (c STRING)",
                "INSERT INTO " + catalog + "raw.t VALUES ('NO')");
        lake.translate(project, "--database", "shop", "--schema", "mart").deploy(0);
        lake.sql("INSERT INTO " + catalog + "raw.t VALUES ('SE')");
        assertThat(lake.deploy(0)).contains("DIM: refresh", "KEPT: unchanged", "REP: refresh");
        assertThat(lake.rows(catalog + "mart.rep")).isEqualTo("NO, SE");
        lake.translate(
                        project.replace("distinct c", "distinct lower(c) as c"),
                        "--database",
                        "shop",
                        "--schema",
                        "mart")
                .deploy(0);
        assertThat(lake.rows(catalog + "mart.rep")).isEqualTo("no, se");
        assertThat(lake.rows(catalog + "mart.kept")).isEqualTo("NO");
        assertThat(lake.sql("SELECT DISTINCT 1 FROM " + catalog + "dtmigrate_state.objects"))
                .isEqualTo("1");
    }

    /** The next run has the same project at every other stop, and the old one again at the rest. */
    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "singdata"})
    void aRunMayStopAfterAnyStatement(String target) {
        String old = """
                CREATE TABLE s.t (a INT);
                CREATE TABLE s.k AS SELECT a FROM s.t;
                CREATE VIEW s.x AS SELECT * FROM s.t;
                DT s.d AS SELECT x.a + k.a + 1 AS a FROM s.x AS x, s.k AS k;
                """;
        String changed = old.replace("CREATE VIEW", "DT").replace("+ 1", "+ 2");
        boolean stopped = true;
        int stop = 0;
        while (stopped) {
            Rounds lake = new Rounds(target, temp.resolve("stop" + ++stop)).translate(old);
            lake.deploy(0);
            lake.sql("INSERT INTO s.t VALUES (10)");
            stopped = lake.translate(changed).deployStoppingAfter(stop);
            boolean goesBack = stop % 2 == (target.equals("duckdb") ? 0 : 1);
            (goesBack ? lake.translate(old) : lake).deploy(0);
            assertThat(lake.rows("s.d")).as("stop %d", stop).isEqualTo(goesBack ? "21" : "22");
        }
        assertThat(stop).isGreaterThan(10);
    }

    @Test
    void databricksGetsNewPropertiesAndCommentsButNoShorterRetention() {
        Rounds lake = new Rounds("databricks", temp);
        String table =
                "CREATE TABLE s.t (a INT, seen TIMESTAMP_NTZ) DATA_RETENTION_TIME_IN_DAYS = 9 COMMENT = 'it''s new';";
        lake.translate("CREATE TABLE s.t (a INT);").deploy(0);
        lake.translate(table).deploy(0);
        assertThat(lake.wire.statements)
                .containsSequence(
                        "ALTER TABLE s.t SET TBLPROPERTIES ('delta.deletedFileRetentionDuration' = 'interval 9 days')",
                        "ALTER TABLE s.t SET TBLPROPERTIES ('delta.feature.timestampNtz' = 'supported')",
                        "ALTER TABLE s.t ADD COLUMN seen TIMESTAMP_NTZ",
                        "COMMENT ON TABLE s.t IS 'it\\'s new'");

        String said = lake.translate(table.replace("9", "2")).deploy(1);
        assertThat(said).contains("'interval 2 days');").doesNotContain("DROP");
        lake.follow(said);
        lake.deploy(0);
    }

    @Test
    void singdataCannotGiveOldRowsANewColumnsDefault() {
        Rounds lake = new Rounds("singdata", temp);
        lake.translate("CREATE TABLE s.t (a INT);").deploy(0);
        lake.sql("INSERT INTO s.t VALUES (1)");
        lake.follow(lake.translate("CREATE TABLE s.t (a INT, b INT DEFAULT 7);").deploy(1));
        lake.deploy(0);
        assertThat(lake.rows("s.t")).isEqualTo("1 7");
    }

    @Test
    void singdataRefreshesAnOverrideThatDoesNotRefreshItself() {
        Rounds lake = new Rounds("singdata", temp);
        Path byHand = Loaded.write(
                temp.resolve("by_hand"), "@ S.D.sql\nCREATE OR REPLACE DYNAMIC TABLE s.d AS SELECT 7 AS a;");
        lake.translate("DT s.d AS SELECT 1 AS a;", "--overrides", byHand).deploy(0);
        assertThat(lake.rows("s.d")).isEqualTo("7");
    }

    @Test
    void aPlainTableInADynamicTablesPlaceIsSomeoneElses() {
        Rounds lake = new Rounds("singdata", temp).translate("DT s.d AS SELECT 1 AS a;");
        lake.sql("CREATE SCHEMA s", "CREATE TABLE s.d AS SELECT 5 AS a");
        assertThat(lake.deploy(1)).contains("a table that deploy has no record of has its name");
        assertThat(lake.rows("s.d")).isEqualTo("5");
    }

    /** Its tables are Parquet, which has no OR REPLACE, so that deploy.sql alone would keep every old table. */
    @Test
    void sparkGetsNewRowsColumnsAndDefinitions() {
        String project =
                "CREATE TABLE rounds.t (a INT); CREATE VIEW rounds.v AS SELECT * FROM rounds.t; DT rounds.d AS SELECT * FROM rounds.v;";
        Rounds lake = new Rounds("spark", temp).translate(project);
        try {
            lake.deploy(0);
            lake.sql("INSERT INTO rounds.t VALUES (1)");
            assertThat(lake.deploy(0)).contains("1 refreshed, 2 unchanged");
            assertThat(lake.rows("rounds.d")).isEqualTo("1");
            lake.translate(project.replace("a INT", "a INT, b VARCHAR")).deploy(0);
            assertThat(lake.rows("rounds.d")).isEqualTo("1 null");

            lake.follow(lake.translate(project.replace("a INT", "a NUMBER(30, 2), b VARCHAR"))
                    .deploy(1)
                    .replaceAll("(?s).*?\n(?=  --)", ""));
            lake.deploy(0);
            assertThat(lake.rows("rounds.d")).isEqualTo("1.00 null");
        } finally {
            lake.sql("DROP SCHEMA IF EXISTS rounds CASCADE", "DROP SCHEMA IF EXISTS dtmigrate_state CASCADE");
        }
    }

    @Test
    void aTableThatMayLackItsMaskIsNeitherTakenOverNorCopied() {
        String plain = "CREATE TABLE s.t (email STRING);";
        String masked = "CREATE MASKING POLICY s.hide AS (v STRING) RETURNS STRING -> '***';"
                + plain.replace("STRING", "STRING MASKING POLICY s.hide");
        Rounds lake = new Rounds("singdata", temp).translate(masked);
        lake.sql("CREATE SCHEMA IF NOT EXISTS s", "CREATE TABLE s.t (email STRING)");
        assertThat(lake.deploy(1))
                .contains("nothing shows that it has the project's masks")
                .doesNotContain("AS SELECT");

        lake.translate(plain).deploy(0);
        assertThat(lake.translate(masked).deploy(1))
                .contains("mask of email changed")
                .doesNotContain("AS SELECT");
    }
}
