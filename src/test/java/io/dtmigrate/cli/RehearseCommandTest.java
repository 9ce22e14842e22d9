package io.dtmigrate.cli;

import static io.dtmigrate.Projects.dynamic;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("engine")
class RehearseCommandTest {
    @TempDir
    Path folder;

    private static Run ask(String project, String query, Object... more) {
        Object[] arguments = Stream.concat(
                        Stream.of("rehearse", "-", "--format", "csv", "--query", query), Stream.of(more))
                .toArray();
        return Run.piping(project, arguments);
    }

    @Test
    void replaysWritesInOrderAndSkipsCleanUp() {
        Run run = ask(
                dynamic("s.total", "1 hour", "SELECT SUM(x) AS x FROM s.t")
                        + "CREATE TABLE s.t (x INT); INSERT INTO s.t VALUES (100); TRUNCATE TABLE s.t;"
                        + "INSERT INTO s.t VALUES (1), (2), (3); DELETE FROM s.t WHERE x = 2; DROP TABLE s.t;",
                "SELECT x FROM s.total");
        assertThat(run.out()).isEqualTo("x\n4\n");
        assertThat(run.code()).isZero();
    }

    @Test
    void whatComesBeforeTheFirstCreateLeavesTheTableAlone() {
        Run run = ask(
                "ALTER TABLE IF EXISTS t RENAME TO old; DROP TABLE IF EXISTS t; CREATE TABLE t (x INT); INSERT INTO t VALUES (1);",
                "SELECT x FROM t");
        assertThat(run.out()).isEqualTo("x\n1\n");
    }

    @Test
    void replaysASwapAndLoadsEachTableUnderItsLastName() throws IOException {
        Files.writeString(folder.resolve("a.csv"), "x\n10\n");
        Run run = ask(
                "CREATE TABLE a AS SELECT 1::INT AS x; CREATE TABLE b AS SELECT 2::INT AS x; ALTER TABLE a SWAP WITH b;",
                "SELECT SUM(x) AS a, (SELECT SUM(x) FROM b) AS b FROM a",
                "--data",
                folder);
        assertThat(run.out()).isEqualTo("a,b\n12,1\n");
        assertThat(run.code()).isZero();
    }

    @Test
    void aTableCanTakeTheNameOfADynamicTableThatItWasCopiedFrom() {
        Run run = ask(
                "CREATE TABLE early AS SELECT x FROM d;" + dynamic("d", "1 hour", "SELECT 1 AS x")
                        + "CREATE TABLE copy AS SELECT x + 1 AS x FROM d;"
                        + "ALTER TABLE d RENAME TO old; ALTER TABLE copy RENAME TO d;",
                "SELECT d.x, old.x AS y FROM d, old");
        assertThat(run.out()).isEqualTo("x,y\n2,1\n");
    }

    @Test
    void aCreateThatIsBroughtForwardComesAfterItsEarlierVersions() {
        Run run = ask(
                "INSERT INTO t VALUES (1); CREATE TABLE t (old INT); DROP TABLE t; CREATE TABLE t (x INT);",
                "SELECT x FROM t");
        assertThat(run.out()).isEqualTo("x\n1\n");
    }

    @Test
    void aTableRebuiltFromItsBackupStartsFromItsPlainDefinition() {
        Run run = ask(
                "CREATE TABLE backup AS SELECT * FROM t; CREATE OR REPLACE TABLE t AS SELECT COUNT(*) AS x FROM backup;"
                        + "CREATE TABLE IF NOT EXISTS t (x INT);",
                "SELECT x FROM t");
        assertThat(run.out()).isEqualTo("x\n0\n");
        assertThat(run.code()).isZero();
    }

    @Test
    void namesAMissingSourceAndBuildsTheRest() {
        Run run = Run.piping(
                dynamic("s.a", "1 hour", "SELECT * FROM s.absent")
                        + dynamic("s.b", "1 hour", "SELECT * FROM s.a")
                        + dynamic("s.c", "1 hour", "SELECT 1 AS x"),
                "rehearse",
                "-",
                "--format",
                "csv");
        assertThat(run.out().lines())
                .satisfiesExactly(
                        line -> assertThat(line).isEqualTo("name,dynamic,rows,error,guessed"),
                        line -> assertThat(line).startsWith("S.ABSENT,false,,").contains("--data"),
                        line -> assertThat(line).startsWith("S.A,true,,").contains("S.ABSENT, which is missing"),
                        line -> assertThat(line).startsWith("S.B,true,,").contains("S.A, which was not built"),
                        line -> assertThat(line).isEqualTo("S.C,true,1,,"));
        assertThat(run.code()).isOne();
    }

    @Test
    void guessesTheColumnsOfAMissingSourceAndSaysWhatRestsOnThem() {
        String project = "CREATE VIEW s.v AS WITH c AS (SELECT * FROM s.sales) SELECT *, 1 AS one FROM c;"
                + dynamic(
                        "s.a",
                        "1 hour",
                        "SELECT SUM(v.qty * one) AS n, doc:id::INT AS id, town FROM s.v JOIN s.shops USING (shop) GROUP BY ALL")
                + dynamic("s.b", "1 hour", "SELECT UPPER(town) AS town FROM s.a")
                + dynamic("s.c", "1 hour", "SELECT shops.town, s.doc[0] AS d FROM s.shops, s.sales s")
                + dynamic("s.d", "1 hour", "SELECT 1 AS x");

        Run run = Run.piping(project, "rehearse", "-");

        assertThat(run.out())
                .containsPattern("S.SALES +0 rows .*An empty table stands in, with guessed columns\n")
                .containsPattern("S.B +dynamic +0 rows +rests on guessed columns of S.SALES, S.SHOPS\n")
                .containsPattern("S.D +dynamic +1 row\n");
        assertThat(run.err())
                .contains("the columns of S.SALES are guessed: QTY VARCHAR, SHOP VARCHAR, DOC VARIANT\n")
                .contains("the columns of S.SHOPS are guessed: SHOP VARCHAR, TOWN VARCHAR\n")
                .contains("Built 4 of 4 dynamic tables on DuckDB, 3 of them over empty sources");
        assertThat(run.code()).isOne();
        assertThat(Run.piping(project, "rehearse", "-", "--format", "json")
                        .out()
                        .replaceAll("\\s", ""))
                .contains(
                        "\"name\":\"S.B\",\"dynamic\":true,\"rows\":0,\"error\":null,\"guessed\":[\"S.SALES\",\"S.SHOPS\"]");
    }

    @Test
    void answersNoQueryFromAGuess() {
        Run run = ask(dynamic("a", "1 hour", "SELECT x FROM absent"), "SELECT COUNT(*) AS n FROM a");
        assertThat(run.err()).contains("the query failed: it rests on ABSENT, whose columns are guessed");
        assertThat(run.out()).startsWith("name,");
    }

    @Test
    void namesAFunctionThatHasNoTranslation() {
        Run run = Run.piping(
                "CREATE FUNCTION f(x FLOAT) RETURNS FLOAT LANGUAGE JAVASCRIPT AS 'return X';"
                        + dynamic("a", "1 hour", "SELECT f(1) AS y"),
                "rehearse",
                "-");
        assertThat(run.out()).contains("it calls F: only SQL functions are translated");
    }

    @Test
    void loadsDataAsPeopleSaveItBeforeWhatIsCopiedFromIt() throws IOException {
        Files.writeString(folder.resolve("Towns.CSV"), "name,zip\r\nZürich,08001\r\n", UTF_16);
        Files.writeString(folder.resolve("raw.events.json"), "{\"n\": 2}\n{\"n\": 5}\n");
        Files.writeString(folder.resolve("rates.csv"), "rate\n3\n");
        Run run = ask(
                "CREATE TABLE raw.towns (zip VARCHAR, name VARCHAR); CREATE TABLE raw.events (doc VARIANT);"
                        + "CREATE TABLE raw.copy AS SELECT * FROM raw.towns;",
                "SELECT name, zip, (SELECT SUM(doc:n::INT) FROM raw.events) AS n, rate FROM raw.copy, raw.rates",
                "--data",
                folder);
        assertThat(run.out()).isEqualTo("name,zip,n,rate\nZürich,08001,7,3\n");
    }

    @Test
    void saysSoWhenADataFileFitsNoTable() throws IOException {
        Files.writeString(folder.resolve("typo.csv"), "x\n1\n");
        Run run = ask("CREATE TABLE t (x INT);", "SELECT COUNT(*) AS n FROM t", "--data", folder);
        assertThat(run.err()).contains("typo.csv is named after no table");
        assertThat(run.code()).isOne();
    }

    @Test
    void aTableWhoseQueryCannotRunIsEmptyAndKeepsItsError() {
        Run run = Run.piping(
                "CREATE TABLE t AS SELECT COUNT(*) AS x FROM absent;" + dynamic("d", "1 hour", "SELECT x FROM t"),
                "rehearse",
                "-",
                "--format",
                "csv");
        assertThat(run.out())
                .containsPattern("T,false,0,.*ABSENT, which is missing")
                .contains("D,true,0,,\n");
        assertThat(run.code()).isOne();
    }

    @Test
    void withoutDataAStatementCannotTakeTheMachinesMemory() {
        Run run = Run.piping(
                "CREATE TABLE t AS SELECT REPEAT('x', 100000) || SEQ4() AS s FROM TABLE(GENERATOR(ROWCOUNT => 100000));"
                        + dynamic("d", "1 hour", "SELECT s FROM t"),
                "rehearse",
                "-");
        assertThat(run.out()).containsPattern("T +0 rows .*Out of Memory").containsPattern("D +dynamic +0 rows\n");
    }

    @Test
    void generatesTheSampleData() {
        assertThat(ask(
                                "SELECT 1;",
                                "SELECT COUNT(*) AS n, MIN(n_name) AS first FROM snowflake_sample_data.tpch_sf1.nation")
                        .out())
                .isEqualTo("n,first\n25,ALGERIA\n");
    }

    @Test
    void printsExactNumbersAndIsoDates() {
        Run run = Run.piping(
                "SELECT 1;",
                "rehearse",
                "-",
                "--format",
                "json",
                "--query",
                "SELECT 2 / 7, '2025-03-01'::DATE, '2025-03-01 10:00:00'::TIMESTAMP, NULL, 0.0000001");
        assertThat(run.out().replaceAll("\\s", ""))
                .contains("[[0.285714,\"2025-03-01\",\"2025-03-01T10:00:00\",null,0.0000001]]");
    }

    @Test
    void theEngineReadsNoFileOutsideTheDataFolder() throws IOException {
        Path outside = Files.writeString(folder.resolve("private.txt"), "not for the engine");
        Path config = Files.writeString(
                folder.resolve("dtmigrate.yml"), "functions:\n  peek: (SELECT content FROM read_text($1))\n");
        Run run = ask("SELECT 1;", "SELECT peek('" + outside + "') AS v", "--config", config);
        assertThat(run.out()).doesNotContain("not for the engine");
        assertThat(run.err()).contains("the query failed", "Permission");
    }

    @Test
    void keepsTheDatabaseInANewFileOnly() throws SQLException {
        Path file = folder.resolve("s.duckdb");
        assertThat(Run.piping(dynamic("mart.d", "1 hour", "SELECT 7 AS x"), "rehearse", "-", "--keep", file)
                        .code())
                .isZero();
        assertThat(Run.piping("SELECT 1;", "rehearse", "-", "--keep", file).code())
                .isEqualTo(2);
        try (Connection kept = DriverManager.getConnection("jdbc:duckdb:" + file);
                Statement statement = kept.createStatement();
                ResultSet rows = statement.executeQuery("SELECT x FROM mart.d")) {
            assertThat(rows.next()).isTrue();
            assertThat(rows.getInt(1)).isEqualTo(7);
        }
    }

    @Test
    void theQueryMustBeOneSelect() {
        assertThat(ask("CREATE TABLE t (x INT);", "DELETE FROM t").code()).isEqualTo(2);
    }
}
