package io.dtmigrate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.dtmigrate.jdbc.DuckDb;
import io.dtmigrate.jdbc.Folders;
import io.dtmigrate.jdbc.StandInSnowflake;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("engine")
class CompareCommandTest {
    private static final String ROWS = """
            SELECT n AS ID, CAST((n - 2) / 4 AS DECIMAL(12, 2)) AS PRICE, n / 3 AS RATIO, 'Zürich ' || n AS CITY,
                   n % 2 = 0 AS PAID, DATE '2024-02-27' + CAST(n AS INT) AS DAY, TIME '10:00:00.5' AS OPENS,
                   TIMESTAMP '2024-03-31 02:30:00.000001' AS SEEN, TIMESTAMPTZ '2024-01-01 12:00:00+02' AS SENT,
                   CAST('ab' AS BLOB) AS BYTES, CAST('{"a": 1}' AS JSON) AS DETAIL, NULLIF(n, 1) AS "odd, name"
            FROM RANGE(1, 5) AS r(n)""";

    @RegisterExtension
    final StandInSnowflake snowflake = new StandInSnowflake();

    private final Folders pipeline = new Folders("duckdb").add("dynamic", "T");

    @TempDir
    Path temp;

    private DuckDb lake;

    @BeforeEach
    void fillBothSides() {
        lake = new DuckDb(temp.resolve("lake.duckdb"));
        lake.run("CREATE SCHEMA s");
        snowflake.account().load("CREATE SCHEMA SHOP.S");
        create("T", ROWS);
    }

    @Test
    void selectLeavesOtherTablesOut() {
        pipeline.add("dynamic", "LATER_WAVE", "T");
        assertThat(compare().code()).isEqualTo(1);
        Run run = compare("--select", "+s.t");
        assertThat(run.out()).endsWith("1 of 1 table equal.\n");
        assertThat(run.code()).isZero();
    }

    @Test
    void orderScaleLetterCaseAndRoundingAreNoDifference() {
        lake.run("CREATE OR REPLACE TABLE s.t AS SELECT * REPLACE (CAST(price AS DECIMAL(38, 20)) AS price,"
                + " ratio * (1 + 1e-13) AS ratio) FROM s.t ORDER BY id DESC");
        Run run = compare();
        assertThat(run.out()).isEqualTo("""
                SHOP.S.T: equal, 4 rows
                  note: RATIO is floating point, so only its NULLs, sum and extremes are compared

                1 of 1 table equal.
                """);
        assertThat(run.code()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            UPDATE s.t SET price = 0.01 WHERE id = 2     | PRICE: sum 0.5 on Snowflake, 0.51 on the target
            UPDATE s.t SET price = -9 WHERE id = 2       | row ID = 2: PRICE 0.00 on Snowflake, -9.00 on the target
            UPDATE s.t SET ratio = 0.6667 WHERE id = 2   | row ID = 2: RATIO 0.666666666666667 on Snowflake, 0.6667
            UPDATE s.t SET ratio = 'inf' WHERE id = 2    | RATIO: greatest 1.33333333333333 on Snowflake, Infinity
            UPDATE s.t SET city = 'Zurich 2' WHERE id = 2 | CITY: the checksum differs
            UPDATE s.t SET paid = NULL WHERE id = 2      | PAID: NULLs 0 on Snowflake, 1 on the target
            UPDATE s.t SET day = day + 1 WHERE id = 2    | DAY 2024-02-29 on Snowflake, 2024-03-01 on the target
            UPDATE s.t SET opens = '10:00:00'            | OPENS: least 10:00:00.500000 on Snowflake
            UPDATE s.t SET seen = '2024-03-31 02:30:00'  | SEEN: least 2024-03-31 02:30:00.000001 on Snowflake
            UPDATE s.t SET sent = '2024-01-01 12:00:00Z' | SENT: least 2024-01-01T10:00:00Z on Snowflake
            UPDATE s.t SET bytes = 'ac' WHERE id = 2     | BYTES 6162 on Snowflake, 6163 on the target
            UPDATE s.t SET detail = NULL WHERE id = 2    | DETAIL: NULLs 0 on Snowflake, 1 on the target
            UPDATE s.t SET detail = '[]' WHERE id = 2    | DETAIL: a value is {"a":1} on Snowflake, [] on the target
            UPDATE s.t SET detail = '{}' WHERE id = 2    | row ID = 2: DETAIL {"a":1} on Snowflake, {} on the target
            UPDATE s.t SET paid = NOT paid               | each column has the same values, but not in the same rows
            DELETE FROM s.t WHERE id = 2                 | row ID = 2: only on Snowflake
            INSERT INTO s.t FROM s.t WHERE id = 2        | rows 4 on Snowflake, 5 on the target
            ALTER TABLE s.t DROP city                    | CITY: only on Snowflake
            ALTER TABLE s.t ADD extra INT                | extra: only on the target
            ALTER TABLE s.t ALTER day TYPE VARCHAR       | DAY: type DATE on Snowflake, VARCHAR on the target
            DROP TABLE s.t                               | SHOP.S.T: not compared
            """)
    void everyKindOfChangeIsFoundAndNamed(String change, String finding) {
        lake.run(change);
        Run run = compare("--key", "id");
        assertThat(run.out()).contains(finding);
        assertThat(run.code()).isEqualTo(1);
    }

    @Test
    void clockColumnsAndThoseNamedAreSkippedAndItSaysSo() {
        pipeline.with("clock_columns", List.of("SEEN"));
        lake.run("UPDATE s.t SET seen = '2030-01-01', \"odd, name\" = 0");
        Run run = compare("--skip", "s.t=\"odd, name\"");
        assertThat(run.out()).contains("SEEN is skipped: it reads the clock", "odd, name is skipped, as asked");
        assertThat(run.code()).isZero();
        assertThat(compare("--skip", "nope=a").err()).contains("the pipeline has no table NOPE");
    }

    @Test
    void theMostUpstreamDifferenceIsNamedAlsoThroughAView() {
        pipeline.add("view", "V", "T").add("dynamic", "TOP", "V");
        create("TOP", "SELECT 1 AS A");
        lake.run("UPDATE s.t SET id = id + 1; UPDATE s.top SET a = 2");
        assertThat(compare().out())
                .contains("SHOP.S.TOP: differs", "Start with SHOP.S.T:")
                .containsOnlyOnce("Start with");
    }

    @Test
    void oneRowAmongManyIsFoundWithoutFetchingThem() {
        create("T", "SELECT n % 7 AS A, n AS B, 'x' AS C FROM RANGE(20000) AS r(n)");
        lake.run("UPDATE s.t SET c = 'y' WHERE b = 12345");
        assertThat(compare("--key", "t=a,b").out())
                .contains("row A = 4, B = 12345: C 'x' on Snowflake, 'y' on the target");
        assertThat(snowflake.largestAnswer).isLessThanOrEqualTo(256);
        assertThat(compare("--key", "a").out()).contains("share a value of the key");
    }

    @Test
    void jsonIsComparedInASampleOfALargeTable() {
        create("T", "SELECT n AS ID, TO_JSON({'a': n, 'b': [n]}) AS DETAIL FROM RANGE(20000) AS r(n)");
        lake.run("CREATE OR REPLACE TABLE s.t AS SELECT id, {'b': [id * 1.0], 'a': id} AS detail FROM s.t");
        assertThat(compare().out())
                .containsPattern(
                        "equal, 20000 rows\n  note: DETAIL is JSON, and its values are compared in a sample of \\d{3} rows");

        lake.run("UPDATE s.t SET detail = {'b': [id], 'a': -1} WHERE id % 10 = 0");
        assertThat(compare().out()).contains("SHOP.S.T: differs", "DETAIL: a value is {");
        assertThat(snowflake.largestAnswer).isLessThanOrEqualTo(1000);
    }

    @Test
    void jsonWithNothingBesideItIsComparedInASmallTableAlone() {
        String query = "SELECT TO_JSON([n]) AS DETAIL FROM RANGE(%d) AS r(n)";
        create("T", query.formatted(3));
        lake.run("UPDATE s.t SET detail = '[0]'");
        assertThat(compare().out()).contains("DETAIL: a value is [1] on Snowflake, [0] on the target");

        create("T", query.formatted(2000));
        assertThat(compare().out()).contains("equal, 2000 rows", "only its NULLs are compared");
    }

    @Test
    void emptyTablesAreEqual() {
        create("T", ROWS + " WHERE n < 0");
        assertThat(compare().out()).startsWith("SHOP.S.T: equal, 0 rows");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            id<=2                                                | 2
            t=id <= 2                                            | 2
            s.t=id=1 -- the first                                | 1
            city='Zürich 1'                                      | 1
            IFF(paid, day, NULL) < '2024-03-01'                  | 1
            NVL("odd, name", 0) = 0                              | 1
            id < 3 AND TRY_TO_DATE(CONCAT(city, city)) IS NULL   | 2
            id < 3 AND sent = '2024-01-01 11:00:00'              | 2
            """)
    void aConditionPicksTheSameRowsOnBothSides(String condition, int rows) {
        lake.run("DELETE FROM s.t WHERE id > 2");
        snowflake
                .account()
                .load("CREATE MACRO IFF(test, a, b) AS IF(test, a, b); CREATE MACRO NVL(a, b) AS COALESCE(a, b);"
                        + " CREATE MACRO TRY_TO_DATE(a) AS TRY_CAST(a AS DATE)");
        Run run = compare("--where", condition);
        assertThat(run.out()).startsWith("SHOP.S.T: equal, " + rows + " row").contains("note: only rows where ");
        assertThat(run.code()).isZero();
    }

    @Test
    void aConditionAppliesToTheTablesThatHaveItsColumns() {
        pipeline.add("table", "PAID");
        create("PAID", "SELECT 1 AS A");
        Run run = compare("--where", "id < 4", "--where", "paid=true", "--where", "nope > 1");
        assertThat(run.out()).contains("SHOP.S.PAID: equal, 1 row\nSHOP.S.T: equal, 1 row\n");
        assertThat(run.err()).contains("--where nope > 1 was not used: no table that was compared has NOPE");
        assertThat(compare("--where", "paid=id < 4").out()).contains("SHOP.S.PAID: not compared\n  on Snowflake: ");
        snowflake.account().load("CREATE MACRO IS_FINE(x) AS TRUE");
        assertThat(compare("--where", "IS_FINE(id)").out()).contains("on the target: --where has no translation");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            --where     | id < 3) OR (TRUE           | --where id < 3) OR (TRUE:
            --where     | id < 3; SELECT 1           | --where id < 3; SELECT 1:
            --where     | id IN (SELECT 1)           | cannot have a subquery
            --where     | s.nope=id < 3              | the pipeline has no table S.NOPE
            --where     | t.id < 3                   | without its table
            --where     | 1 = 1                      | names no column
            --at        | 2026-01-05 10:00:00        | is not a time with an offset
            --at        | 2026-01-05 10:00:00 +01:00 | DuckDB cannot read a table as it was
            --tolerance | 5%                         | is not a fraction below 1
            --tolerance | 2                          | is not a fraction below 1
            """)
    void aFaultyFlagStopsItBeforeAnyLogin(String flag, String value, String message) {
        Run run = compare(flag, value);
        assertThat(run.err()).contains(message);
        assertThat(run.code()).isEqualTo(2);
        assertThat(snowflake.logins).isEmpty();
    }

    @Test
    void aToleranceCoversFractionsAndNeverWholeNumbers() {
        lake.run(
                "CREATE OR REPLACE TABLE s.t AS SELECT * REPLACE (price * 1.0001 AS price, ratio * 1.0001 AS ratio) FROM s.t");
        assertThat(compare("--tolerance", "1e-5").out()).contains("PRICE: least", "RATIO: least");
        assertThat(compare("--tolerance", "0.001").out()).contains("T: equal", "PRICE has a tolerance, so only");
        lake.run("UPDATE s.t SET id = 5 WHERE id = 4");
        assertThat(compare("--tolerance", "0.9").out()).contains("ID: greatest 4 on Snowflake, 5 on the target");
    }

    @Test
    void otherValuesInADynamicTableMayBeALaterRefreshAndOtherColumnsMayNot() {
        pipeline.add("table", "BASE").add("dynamic", "TOP", "BASE");
        create("BASE", "SELECT 1 AS A");
        create("TOP", "SELECT 1 AS A");
        snowflake
                .account()
                .load("INSERT INTO refreshes VALUES ('SHOP.S.TOP', 'SUCCEEDED', '2026-01-05 10:00:00Z'),"
                        + " ('SHOP.S.TOP', 'FAILED', '2026-01-05 11:00:00Z')");
        lake.run("UPDATE s.top SET a = 2; UPDATE s.base SET a = 2");
        assertThat(compare().out())
                .containsOnlyOnce("this may only be")
                .contains(
                        "later refresh: Snowflake's rows are as of 2026-01-05T10:00:00Z.",
                        "In 1, one side may only be");
        lake.run("ALTER TABLE s.top ADD b INT");
        assertThat(compare().out()).doesNotContain("may only be");
    }

    @Test
    void aLostConnectionKeepsTheFinishedTables() throws IOException {
        pipeline.add("dynamic", "SECOND", "T").add("dynamic", "THIRD", "T");
        lake.run("DELETE FROM s.t WHERE id = 4");
        snowflake.expiresAt = sql -> sql.contains("\"SECOND\"");
        snowflake.mostLogins = 1;
        Run run = compare("--format", "json", "--where", "id > 1", "--skip", "ratio");
        JsonNode report = new ObjectMapper().readTree(run.out());
        assertThat(report.at("/tables/0").toString()).isEqualTo("""
                {"name":"SHOP.S.T","target_name":"s.t","outcome":"differs","source_rows":3,"target_rows":2,\
                "may_be_timing":false,"where":["id > 1"],"details":["rows 3 on Snowflake, 2 on the target"],\
                "notes":["RATIO is skipped, as asked"]}""");
        assertThat(report.at("/tables/2/outcome").asText()).isEqualTo("not_compared");
        assertThat(report.at("/tables/2/source_rows").isNull()).isTrue();
        assertThat(report.at("/start_with").toString()).isEqualTo("[\"SHOP.S.T\"]");
        assertThat(run.err())
                .startsWith("SHOP.S.T: differs\n")
                .contains("was lost", "--select 'SHOP.S.SECOND SHOP.S.THIRD'");
        assertThat(run.code()).isEqualTo(2);
    }

    private void create(String table, String query) {
        snowflake.account().load("CREATE OR REPLACE TABLE SHOP.S." + table + " AS " + query);
        lake.run("CREATE OR REPLACE TABLE s." + table + " AS " + query);
    }

    private Run compare(String... flags) {
        Stream<Object> fixed =
                Stream.of("compare", pipeline.write(temp, ""), "--url", lake.url(), "--source-url", snowflake.url());
        return Run.of(Stream.concat(fixed, Stream.of(flags)).toArray());
    }
}
