package io.dtmigrate.rewrite.clauses;

import static io.dtmigrate.Projects.oneLine;
import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.api.Statement;
import io.dtmigrate.api.Status;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The shapes that computing a value once gives. Their values are the "shared" cases of fixtures/values/clauses.jsonl. */
class SharedValuesTest {
    private static final String TABLES = """
            CREATE TABLE t (id INT, a NUMBER(10, 2), s VARCHAR, d DATE, ok BOOLEAN);
            CREATE TABLE u (id INT, s VARCHAR);
            """;

    private static String output(String query, String target) {
        Statement statement =
                Projects.translate(TABLES + query + ";", "target", target).last();
        assertThat(statement.status()).isIn(Status.EXACT, Status.REVIEW);
        return oneLine(statement.output());
    }

    private static void assertLinear(IntFunction<String> query) {
        for (String target : List.of("singdata", "spark", "duckdb")) {
            assertThat(output(query.apply(40), target).length())
                    .isLessThan(3 * output(query.apply(20), target).length());
        }
    }

    private static String nested(int depth) {
        return "ADD_MONTHS(".repeat(depth) + "d" + ", 1)".repeat(depth);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT %s AS r FROM t",
                "SELECT *, CASE WHEN ok THEN %s END AS r FROM t",
                "SELECT t.id FROM t JOIN u ON t.id = u.id WHERE ok AND %s > '2024-01-01'",
                "SELECT MAX(%s) AS r FROM t GROUP BY id",
                "SELECT %s AS r FROM t GROUP BY d",
                "SELECT %s AS r, COUNT(*) AS n FROM t GROUP BY r",
                "SELECT id FROM u UNION ALL SELECT YEAR(%s) FROM t",
                "INSERT INTO t (d) SELECT %s FROM t",
                "SELECT t.id FROM t LEFT JOIN u ON u.id = YEAR(%s)",
                "SELECT id FROM u WHERE EXISTS (SELECT 1 FROM t WHERE t.id = u.id AND %s IS NULL)",
                "UPDATE t SET d = %s WHERE ok"
            })
    void nestedCallsGrowLinearly(String query) {
        assertLinear(depth -> query.formatted(nested(depth)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " WHERE c%d > 0"})
    void aChainOfAliasesGrowsLinearly(String filter) {
        assertLinear(length -> "SELECT a AS c0"
                + IntStream.range(0, length)
                        .mapToObj(i -> ", IFF(c%1$d > 1, c%1$d, 1) AS c%2$d".formatted(i, i + 1))
                        .collect(Collectors.joining())
                + " FROM t" + filter.formatted(length));
    }

    @Test
    void nestedCallsInAFunctionsBodyStayShort() {
        assertThat(output("CREATE FUNCTION s.f(d DATE) RETURNS DATE AS '" + nested(40) + "'", "singdata"))
                .hasSizeLessThan(10_000);
    }

    @Test
    void deepCallsBesideAnErrorAreOnlyRefused() {
        String query = "SELECT CURRENT_DATE AS c, NO_SUCH(id) AS n, " + nested(40) + " AS r FROM t";
        assertThat(Projects.translate(TABLES + Projects.dynamic("d", "1 hour", query))
                        .last()
                        .status())
                .isEqualTo(Status.MANUAL);
    }

    @Test
    void aLongConversionIsComputedOnceAndAfterWhere() {
        assertThat(output("SELECT MIN(TO_DATE(s)) AS lo, MAX(TO_DATE(s)) AS hi FROM t WHERE ok", "singdata"))
                .startsWith("SELECT MIN(t.s_as_date) AS lo, MAX(t.s_as_date) AS hi FROM (")
                .endsWith("AS s_as_date FROM t WHERE ok ) AS t;");
    }

    @Test
    void aLongKeyBecomesItsPosition() {
        assertThat(output("SELECT id, TO_DATE(s) AS day, COUNT(*) AS n FROM t GROUP BY id, day", "singdata"))
                .endsWith("FROM t GROUP BY id, 2;");
    }

    @Test
    void whatTheAuthorRepeatsStaysIfTheTargetReadsItAsItIs() {
        String value = "COALESCE(" + "id + 1, ".repeat(20) + "0)";
        assertThat(output("SELECT %1$s AS x, %1$s AS y, TO_DATE(s) AS z FROM t".formatted(value), "singdata"))
                .endsWith(" AS z FROM t;");
    }

    @Test
    void aSubqueryThatReadsAnOuterColumnKeepsItsShape() {
        String query =
                "SELECT id FROM t WHERE EXISTS (SELECT 1 FROM u WHERE u.id = t.id AND YEAR(TO_DATE(u.s)) > DAY(TO_DATE(u.s)))";
        assertThat(output(query, "spark")).contains("SELECT 1 FROM u WHERE u.id = t.id");
    }

    @Test
    void aColumnOfAnUndeclaredTableDoesNotTurnIntoAnAlias() {
        assertThat(output(
                        "SELECT %1$s AS x, x AS raw, %1$s AS again FROM other".formatted("TO_DATE(UPPER(x))"),
                        "singdata"))
                .startsWith("SELECT other.x_value AS x, other.x AS raw, other.x_value AS again FROM (");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT id, 'x' k, CURRENT_TIMESTAMP() ts, LOWER(k) j, COUNT(*) n FROM t GROUP BY ALL | FROM t GROUP BY id;
            SELECT DATEADD(day, -1, CURRENT_DATE) k, SUM(a) n FROM t GROUP BY ALL                | FROM t HAVING COUNT(*) > 0;
            SELECT SUM(a) n FROM t GROUP BY ALL                                                  | n FROM t;
            """, quoteCharacter = '"')
    void groupByAllLeavesOutConstantsAndTheClock(String query, String end) {
        assertThat(output(query, "spark")).endsWith(end);
    }

    @Test
    void databricksKeepsAQualifyThatItsManualAllows() {
        String plain = "SELECT id FROM t QUALIFY ROW_NUMBER() OVER (PARTITION BY s ORDER BY 1) = 1";
        assertThat(output(plain, "databricks")).contains("FROM t QUALIFY ROW_NUMBER()");
        assertThat(output("SELECT id FROM t GROUP BY id QUALIFY RANK() OVER (ORDER BY COUNT(*)) = 1", "databricks"))
                .doesNotContain("QUALIFY");
    }
}
