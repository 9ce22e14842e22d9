package io.dtmigrate.compiler;

import static io.dtmigrate.Projects.dynamic;
import static io.dtmigrate.Projects.translate;
import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.api.Refresh;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whether a table refreshes incrementally, and the jobs for those that must not. */
class RefreshTest {
    private static final String TABLES = """
            CREATE TABLE s.t (k VARCHAR, n INT, d DATE, ts TIMESTAMP_NTZ, a ARRAY);
            CREATE TABLE s.u (k VARCHAR, d DATE);
            """;
    private static final String RECENT = dynamic("s.d", "45 minutes", "SELECT k FROM s.t WHERE d > CURRENT_DATE");
    private static final String FORCE = "SET cz.optimizer.incremental.force.full.refresh = ";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            singdata   | SELECT k, SUM(n) AS n FROM s.t GROUP BY k                              | INCREMENTAL | lists
            singdata   | SELECT k FROM s.t QUALIFY RANK() OVER (PARTITION BY k ORDER BY d) = 1  | INCREMENTAL | lists
            singdata   | SELECT k FROM s.t WHERE k IN (SELECT k FROM s.u)                       | INCREMENTAL | lists
            singdata   | SELECT t.k FROM s.t LEFT JOIN s.u ON t.k = u.k AND u.k > 'a'           | INCREMENTAL | lists
            singdata   | SELECT t.k FROM s.t LEFT JOIN s.u ON t.k = u.k AND t.d < u.d           | UNKNOWN | inequality
            singdata   | SELECT DATE_TRUNC('hour', ts) AS h, COUNT(*) AS c FROM s.t GROUP BY 1  | UNKNOWN | timestamp
            singdata   | SELECT k, ANY_VALUE(n) AS n FROM s.t GROUP BY k                        | UNKNOWN | ANY_VALUE
            singdata   | SELECT k, MEDIAN(n) OVER (PARTITION BY k) AS m FROM s.t                | UNKNOWN | over a window
            singdata   | SELECT k FROM s.t UNION SELECT k FROM s.u                              | UNKNOWN | UNION
            singdata   | SELECT f.value AS v FROM s.t, LATERAL FLATTEN(input => a) f            | UNKNOWN | lateral
            singdata   | SELECT k FROM (SELECT k FROM s.t ORDER BY k LIMIT 3)                   | UNKNOWN | LIMIT
            databricks | SELECT k, SUM(n) AS n FROM s.t GROUP BY k                              | INCREMENTAL | lists
            databricks | SELECT k, SUM(n) + 1 AS n FROM s.t GROUP BY k                          | UNKNOWN | over an aggregate
            databricks | SELECT k FROM other.events                                             | UNKNOWN | row tracking
            databricks | SELECT RANK() OVER (ORDER BY d) AS r FROM s.t                          | FULL | PARTITION BY
            spark      | SELECT k FROM s.t                                                      | FULL | whole query
            duckdb     | SELECT k FROM s.t                                                      | FULL | whole query
            """)
    void eachTableHasAVerdictAndAReasonAlsoThroughAView(String target, String query, Refresh.Mode mode, String reason) {
        Projects project = translate(
                TABLES + dynamic("s.d", "1 hour", query) + "CREATE VIEW s.v AS " + query + ";"
                        + dynamic("s.e", "1 hour", "SELECT * FROM s.v"),
                "target",
                target);
        for (String table : List.of("S.D", "S.E")) {
            assertThat(project.table(table).refresh().mode()).isEqualTo(mode);
            assertThat(project.table(table).refresh().reason()).contains(reason);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            false | SELECT k, CURRENT_TIMESTAMP() AS at FROM s.t
            false | SELECT k, COUNT(*) AS c, CURRENT_TIMESTAMP() AS at FROM s.t GROUP BY k
            false | WITH c AS (SELECT k, CURRENT_DATE() AS at FROM s.t) SELECT k, at AS loaded FROM c WHERE k > 'a'
            false | SELECT k, CURRENT_DATE() AS at FROM s.t UNION ALL SELECT k, CURRENT_DATE() FROM s.u
            true  | SELECT k FROM s.t WHERE d > CURRENT_DATE() - 7
            true  | SELECT k, SYSDATE() AS at FROM s.t
            true  | SELECT DISTINCT k, CURRENT_DATE() AS at FROM s.t
            true  | SELECT k, CURRENT_DATE() AS at FROM s.t UNION SELECT k, d FROM s.u
            true  | SELECT k, CURRENT_DATE() AS at, COUNT(*) AS c FROM s.t GROUP BY 1, 2
            true  | SELECT k, CURRENT_DATE() AS today FROM s.t WHERE d < today
            true  | WITH p AS (SELECT CURRENT_DATE() AS today) SELECT k FROM s.t, p WHERE d > today
            true  | WITH p (today) AS (SELECT CURRENT_DATE()) SELECT k FROM s.t, p WHERE d > today
            true  | WITH p AS (SELECT CURRENT_DATE() AS d) SELECT k FROM s.t JOIN p USING (d)
            true  | SELECT k FROM s.t WHERE d > (SELECT CURRENT_DATE())
            true  | SELECT k FROM (SELECT k, d FROM s.t UNION ALL SELECT k, CURRENT_DATE() FROM s.u) WHERE d > '2024-01-01'
            """)
    void aClockThatDecidesRowsForcesAFullRefresh(boolean decides, String query) {
        Projects project = translate(TABLES + dynamic("s.d", "1 hour", query));
        assertThat(project.diagnostics("DT409")).hasSize(decides ? 1 : 0);
        assertThat(project.file("refresh.sql").contains(FORCE)).isEqualTo(decides);
        assertThat(project.table("S.D").refresh().mode()).isEqualTo(decides ? Refresh.Mode.FULL : Refresh.Mode.UNKNOWN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"mirror", "preserve-lag", "external"})
    void everyScheduleHasAJobThatForcesIt(String mode) {
        Projects project =
                translate(TABLES + RECENT + dynamic("s.steady", "1 day", "SELECT k FROM s.t"), "schedule", mode);
        assertThat(project.file("schedule/every_30_minutes.sql").lines())
                .containsExactly(
                        FORCE + "true;",
                        "-- Run every 30 minutes, in this order, and never two runs at once.",
                        "REFRESH DYNAMIC TABLE s.d;",
                        FORCE + "false;");
        assertThat(project.file("schedule/crontab").contains("every_1_day")).isEqualTo(mode.equals("external"));
        assertThat(project.diagnostics("DT409")).hasSize(mode.equals("external") ? 0 : 1);
        assertThat(project.deployed()).doesNotContain(FORCE);
    }

    @Test
    void noCommentStandsBeforeTheSetting() {
        Projects project = translate(TABLES + dynamic("s.a", "1 hour", "SELECT NO_SUCH(k) AS k FROM s.t") + RECENT);
        assertThat(project.file("refresh.sql")).startsWith(FORCE).contains("-- S.A is not deployed.\nREFRESH");
    }

    @Test
    void norInATaskOrAmongTheAuthorsComments() {
        String refresh = "ALTER DYNAMIC TABLE s.d REFRESH;";
        Projects project = translate(TABLES + RECENT + "\nSELECT '; -- SET cz.a = 1;'; -- of the query\n"
                + "/* Catch up; it's late. */ " + refresh + " -- of the refresh\n" + refresh
                + "\nCREATE TASK s.again SCHEDULE = '5 MINUTE' AS " + refresh + "\nALTER TASK s.again RESUME;");
        assertThat(project.file("schedule/task_s_again.sql")).startsWith(FORCE + "true;\n-- ");
        assertThat(project.sql())
                .contains("SELECT '; -- SET cz.a = 1;';\n" + FORCE + "true; -- of the query\n"
                        + "/* Catch up; it's late. */\nREFRESH DYNAMIC TABLE s.d;\n" + FORCE + "false;\n"
                        + FORCE + "true; -- of the refresh\nREFRESH");
    }

    @Test
    void theClockIsSeenThroughViews() {
        Projects project = translate(TABLES
                + "CREATE VIEW s.low AS SELECT k FROM s.t WHERE d > CURRENT_DATE; CREATE VIEW s.high AS SELECT k FROM s.low;"
                + dynamic("s.d", "1 hour", "SELECT k FROM s.high"));
        assertThat(project.file("schedule/every_1_hour.sql")).startsWith(FORCE);
    }

    @Test
    void aDemandForIncrementalRefreshIsAWarningWhereItFails() {
        String demanding =
                "CREATE DYNAMIC TABLE s.d TARGET_LAG = '1 hour' WAREHOUSE = w REFRESH_MODE = INCREMENTAL AS ";
        Projects plain = translate(TABLES + demanding + "SELECT k FROM s.t", "target", "databricks");
        assertThat(plain.diagnostics("DT422")).isEmpty();
        assertThat(plain.deployed())
                .contains("REFRESH POLICY INCREMENTAL")
                .containsOnlyOnce("'delta.enableRowTracking' = 'true'");

        Projects ranked =
                translate(TABLES + demanding + "SELECT RANK() OVER (ORDER BY d) AS r FROM s.t", "target", "databricks");
        assertThat(ranked.diagnostics("DT422"))
                .singleElement()
                .matches(found -> found.message().contains("PARTITION BY"));
        assertThat(ranked.deployed()).doesNotContain("REFRESH POLICY");
    }

    @Test
    void aFinalOrderGoesUnlessALimitNeedsIt() {
        Projects project = translate(TABLES
                + dynamic("s.a", "1 hour", "(SELECT k FROM s.t ORDER BY /* by name */ k)")
                + dynamic("s.b", "1 hour", "SELECT k FROM s.t ORDER BY n LIMIT 3"));
        assertThat(project.sql()).containsOnlyOnce("ORDER BY").contains("ORDER BY n", "/* by name */");
        assertThat(project.table("S.A").refresh().mode()).isEqualTo(Refresh.Mode.INCREMENTAL);
    }
}
