package io.dtmigrate.engine.standin;

import static io.dtmigrate.engine.standin.ManualResultsTest.printed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dtmigrate.engine.Engine;
import io.dtmigrate.engine.EngineException;
import io.dtmigrate.engine.Engines;
import io.dtmigrate.engine.LocalSpark;
import io.dtmigrate.engine.UnclearException;
import java.time.ZoneId;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rules that the manual states without printing a result, and what the stand-in refuses. */
@Tag("engine")
class StandInTest {
    private final Engine standIn = Engines.forTarget("singdata");

    @AfterEach
    void clear() {
        standIn.clear();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            TRIM('**ab**', '*') || LTRIM('*a*', '*') || RTRIM('*a*', '*') => aba**a
            CAST(200 AS TINYINT) => NULL
            CAST('11.4' AS INT) => NULL
            2/0 => NULL
            CAST('2024-01-15T10:30:00Z' AS TIMESTAMP) => 2024-01-15 18:30:00
            9L / 2L => 4.5
            -10 % 3 => -1
            -10 DIV 3 => -3
            BROUND(2.5) => 2
            MD5('hello') => 5d41402abc4b2a76b9719d911017c592
            WEEKOFYEAR('2022-03-31') => 13
            CAST(-3.9F AS INT) => -3
            CAST('yes' AS BOOLEAN) => true
            CAST('2' AS BOOLEAN) => NULL
            FORMAT('%.2f', 9.9) => 9.90
            NEXT_DAY(DATE '2024-01-01', 'xx') => NULL
            CAST('abcdef' AS VARCHAR(3)) => abc
            'a5' RLIKE '[[:digit:]]' => true
            'a\\n' RLIKE '^a$' => false
            '${x}' => ${x}
            DATEADD(DAY, 1, DATE '2024-01-01') => 2024-01-02 00:00:00
            typeof(FLOOR(1.5D)) => double
            typeof(1.00 / 3) => decimal(7,6)
            SELECT 1.0 / x, 1 DIV x, 1D / x FROM VALUES (0) t(x) => NULL|NULL|NULL
            CAST(1.239D AS DECIMAL(4,2)) => 1.23
            EXTRACT(SECOND FROM TIMESTAMP_NTZ '2024-01-01 01:02:03.9') => 3
            CAST('2024-01-01 10:00:00+02:00' AS TIMESTAMP_NTZ) => 2024-01-01 10:00:00
            SELECT DATE '2024-01-31' + INTERVAL n DAY + INTERVAL '1' QUARTER FROM VALUES (1) t(n) => 2024-05-01
            TIMESTAMP_NTZ '2024-01-01' + INTERVAL '1 week 2 hours' => 2024-01-08 02:00:00
            SELECT CASE WHEN x > 0 THEN SQRT(-1) ELSE 2D END FROM VALUES (0), (0) t(x) ORDER BY x => 2.0;2.0
            SELECT k, v FROM (SELECT JSON '{"b":1,"a":null}' j) t LATERAL VIEW explode_json_object(j) AS k, v => a|null;b|1
            SELECT v FROM (SELECT JSON '{}' j) t LATERAL VIEW OUTER explode_json_array_json(j) e AS v => NULL
            SELECT YEAR(d), COUNT(*), FROM VALUES (DATE '2024-01-01'), (DATE '2024-02-01') t(d) GROUP BY YEAR(d) => 2024|2
            SELECT x FROM VALUES (1), (NULL) t(x) QUALIFY ROW_NUMBER() OVER (ORDER BY x DESC) = 1 => 1
            SELECT -x AS y, RANK() OVER (ORDER BY x) r FROM VALUES (1), (2) t(x) QUALIFY r = RANK() OVER (ORDER BY y DESC) ORDER BY t.x DESC => -2|2;-1|1
            SELECT DISTINCT k FROM VALUES (1, 1), (1, 2), (2, 3) t(k, x) QUALIFY RANK() OVER (ORDER BY x) < 3 => 1
            SELECT k, SUM(x) s FROM VALUES (1, 1), (1, 2), (2, 4) t(k, x) GROUP BY k HAVING s > 0 QUALIFY RANK() OVER (ORDER BY s) = 1 => 1|3
            WITH a AS (SELECT 1 x), b AS (SELECT x + 1 x FROM a) SELECT x FROM b WHERE x > (SELECT MAX(x) FROM a) => 2
            SELECT SUM(x) OVER (ORDER BY d RANGE BETWEEN INTERVAL 1 DAY PRECEDING AND CURRENT ROW) FROM VALUES (DATE '2024-01-01', 1), (DATE '2024-01-02', 2), (DATE '2024-01-04', 4) t(d, x) => 1;3;4
            SELECT LAG(x, 1, CAST('7' AS INT)) OVER (ORDER BY x) FROM VALUES (CAST('1' AS INT)) t(x) => 7
            """)
    void followsTheManualsRules(String sql, String expected) {
        assertThat(printed(sql)).isEqualTo(expected);
    }

    @Test
    void everyFunctionOfSparksThatIsListedExists() {
        LocalSpark spark = new LocalSpark(StandIn.DEFAULT_ZONE);
        assertThat(Calls.sameAsSpark())
                .hasSizeGreaterThan(100)
                .allMatch(spark.session().catalog()::functionExists);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CAST(1.5 AS BIGINT)",
                "CAST(5D AS STRING)",
                "CAST(JSON '\"12\"' AS BIGINT)",
                "0D / 0D",
                "SELECT JSON_ARRAY_AGG(x) FROM VALUES (1), (NULL) t(x)",
                "SELECT JSON_OBJECT_AGG(k, 1) FROM VALUES ('a'), ('a') t(k)",
                "DATE '2024-01-01' + 1",
                "DATE '2024-01-02' - DATE '2024-01-01'",
                "DATEDIFF(DAY, '2022-03-31 00:00:00', '2022-03-30 06:00:00')",
                "TO_DATE('05-MAR-2016', 'dd-MMM-yyyy')",
                "LPAD('hello', 3, 'x')",
                "REGEXP_REPLACE('ab', '(a)', '$1')",
                "UPPER(JSON '\"a\"')",
                "SELECT SIZE(a) FROM VALUES (ARRAY(1)), (NULL) t(a) ORDER BY 1",
                "SELECT COUNT(DISTINCT x) OVER () FROM VALUES (1) t(x)",
                "SELECT ARRAY_AGG(x ORDER BY x NULLS LAST) FROM VALUES (1) t(x)"
            })
    void refusesWhatTheManualLeavesOpen(String sql) {
        assertThatThrownBy(() -> printed(sql)).isInstanceOf(UnclearException.class);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            'it''s' => DT502
            IFF(TRUE, 1, 2) => DT503
            ARRAY(1, 'a') => one type
            'ab' RLIKE 'a(?=b)' => Perl syntax
            JSON '1' = JSON '1' => VARIANT
            JSON_EXTRACT_STRING('{}', '$') => must be JSON
            CAST(1 AS TIMESTAMP_NTZ) => no cast
            SELECT a FROM (SELECT ARRAY(1) a) t GROUP BY a => GROUP BY key
            SELECT 1 AS a, a + 1 => UNRESOLVED_COLUMN
            GZIP('a') => does not model
            """)
    void rejectsWhatSingdataRejects(String sql, String message) {
        assertThatThrownBy(() -> printed(sql))
                .isExactlyInstanceOf(EngineException.class)
                .hasMessageContaining(message);
    }

    @Test
    void theZoneCanBeChosen() {
        Engine inParis = new StandIn(ZoneId.of("Europe/Paris"));
        assertThat(inParis.query("SELECT FROM_UNIXTIME(0)").single()).isEqualTo("1970-01-01 01:00:00");
        assertThat(printed("FROM_UNIXTIME(0)")).isEqualTo("1970-01-01 08:00:00");
    }

    @Test
    void aDynamicTableChangesOnlyWhenItIsRefreshed() {
        standIn.execute("""
                CREATE SCHEMA IF NOT EXISTS shop;
                CREATE TABLE shop.sale (id BIGINT NOT NULL, item VARCHAR(3) DEFAULT 'none', extra JSON);
                INSERT INTO shop.sale VALUES (1, 'apple', JSON '{"n": 2}'), (2, 'apple', JSON '{"n": 3}');
                CREATE VIEW shop.counted (item, n) AS SELECT shop.sale.item, CAST(extra['n'] AS BIGINT) FROM shop.sale;
                CREATE OR REPLACE DYNAMIC TABLE shop.total REFRESH INTERVAL '5' MINUTE VCLUSTER default AS
                SELECT item, SUM(counted.n) AS n FROM shop.counted GROUP BY item;
                ALTER TABLE shop.total SET PROPERTIES ('data_retention_days' = '1');
                CREATE DYNAMIC TABLE shop.best AS SELECT MAX(a.n) AS n FROM shop.total a JOIN shop.total b USING (item);
                USE SCHEMA shop;""");
        assertThat(printed("SELECT * FROM total")).isEmpty();

        standIn.execute("REFRESH DYNAMIC TABLE total; REFRESH DYNAMIC TABLE best");
        standIn.execute("""
                INSERT INTO sale (id) VALUES (3);
                UPDATE sale SET extra = JSON '{"n": 9}' WHERE id = 1;
                DELETE FROM sale s WHERE s.id = 2;""");
        assertThat(printed("SELECT * FROM total")).isEqualTo("app|5");

        standIn.execute("REFRESH DYNAMIC TABLE total");
        assertThat(printed("SELECT * FROM total ORDER BY item")).isEqualTo("app|9;non|NULL");
        assertThat(printed("SELECT * FROM best")).isEqualTo("5");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            INSERT INTO t VALUES (1, '2024-01-15') => needs a cast
            INSERT INTO t VALUES (NULL, NULL) => cannot hold NULL
            INSERT INTO t VALUES (1) => do not fit
            CREATE TABLE t (n INT) => exists already
            CREATE TABLE missing.t (n INT) => No schema
            CREATE DYNAMIC TABLE d AS SELECT * FROM missing => No table
            REFRESH DYNAMIC TABLE t => not a DYNAMIC_TABLE
            EXPLAIN SELECT n FROM t => does not model: EXPLAIN SELECT n FROM t
            """)
    void rejectsBadStatements(String statement, String message) {
        standIn.execute("CREATE TABLE t (n INT NOT NULL, d DATE)");
        assertThatThrownBy(() -> standIn.execute(statement)).hasMessageContaining(message);
    }
}
