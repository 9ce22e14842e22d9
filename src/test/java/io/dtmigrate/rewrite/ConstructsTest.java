package io.dtmigrate.rewrite;

import static io.dtmigrate.Projects.translate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dtmigrate.Projects;
import io.dtmigrate.api.Status;
import io.dtmigrate.engine.Engine;
import io.dtmigrate.engine.Engines;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the value cases cannot show of recursion, structured types, model calls and the like: their text, and refusals. */
public class ConstructsTest {
    /** No engine here has a model, so these have no value cases. */
    public static final String MODEL_CALLS = """
            SELECT SNOWFLAKE.CORTEX.COMPLETE('llama', 'Say ' || s) AS a, SNOWFLAKE.CORTEX.SUMMARIZE(s) AS b,
              SNOWFLAKE.CORTEX.TRANSLATE(s, 'de', 'en') AS c, SNOWFLAKE.CORTEX.SENTIMENT(s) AS d,
              SNOWFLAKE.CORTEX.CLASSIFY_TEXT(s, ['x', 'y']):label::TEXT AS e, AI_CLASSIFY(s, ['x', 'y']) AS f
            FROM (SELECT 'text' AS s);
            """;

    private static final String STAFF = "CREATE TABLE s.staff (id INT, boss INT);\n";
    private static final String CHAIN = """
            WITH chain AS (SELECT id FROM s.staff WHERE boss IS NULL
              UNION ALL SELECT staff.id FROM s.staff JOIN chain ON staff.boss = chain.id)
            SELECT id FROM chain""";

    @Test
    void modelCallsNeedANamedModelAndAreNeverExact() {
        assertThat(translate(MODEL_CALLS).last().diagnostics())
                .anyMatch(found -> found.hint().contains("--ai-model"));
        Projects singdata = translate(MODEL_CALLS, "ai-model", "endpoint:it's");
        assertThat(singdata.statuses()).containsExactly(Status.REVIEW);
        assertThat(singdata.sql())
                .contains("AI_TRANSLATE('endpoint:it\\'s', s, 'en')", "AI_SENTIMENT('endpoint:it\\'s', s)");
        Projects databricks = translate(MODEL_CALLS, "ai-model", "mine", "target", "databricks");
        assertThat(databricks.statuses()).containsExactly(Status.REVIEW);
        assertThat(databricks.sql()).contains("AI_QUERY('mine', 'Say ' || s)", "AI_CLASSIFY(s, ARRAY('x', 'y'))");
        assertThat(translate(MODEL_CALLS, "ai-model", "mine", "target", "spark").statuses())
                .containsExactly(Status.MANUAL);
    }

    @Test
    void aHierarchyNeedsAStatedDepthOnSingdata() {
        assertThat(translate(STAFF + CHAIN).last().diagnostics())
                .anyMatch(found -> found.hint().contains("--recursion-depth"));
        assertThat(translate(STAFF + CHAIN, "recursion-depth", "3").last().output())
                .contains("chain_3 AS", "chain_too_deep AS", "RAISE_ERROR")
                .doesNotContain("chain_4", "RECURSIVE");
    }

    @Test
    void aRewrittenRecursionIsLaidOutAsItsAuthorsWas() {
        assertThat(translate("""
                WITH RECURSIVE
                    -- one to nine
                    digits AS (
                        SELECT 1::BIGINT AS n
                        UNION ALL
                        SELECT n + 1
                        FROM digits
                        WHERE n < 9
                    )
                SELECT n FROM digits;
                """).last().output()).isEqualTo("""
                WITH
                    -- one to nine
                    digits_start AS (
                        SELECT 1::BIGINT AS n
                    ),
                    digits_before AS (
                        SELECT start_row.n + step.value AS n
                        FROM (
                          SELECT digits.n, 9 - digits.n AS steps
                          FROM digits_start digits
                        ) AS start_row
                          LATERAL VIEW EXPLODE(SEQUENCE(CAST(0 AS BIGINT), GREATEST(start_row.steps, 0))) step AS value
                    ),
                    digits AS (
                        SELECT * FROM digits_start
                        UNION ALL
                        SELECT n + 1
                        FROM digits_before digits
                        WHERE n < 9
                    )
                SELECT n FROM digits;""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MIN(d) AS d, 1 AS u FROM s.undeclared  | not known
            CURRENT_TIMESTAMP() AS d, 1 AS u       | daylight saving
            CURRENT_DATE() AS d, RANDOM() AS u     | random values
            """)
    void aSequenceThatCanDifferIsFlagged(String anchor, String message) {
        Projects project = translate("WITH r AS (SELECT " + anchor
                + " UNION ALL SELECT DATEADD(day, 1, d), u FROM r WHERE d < '2040-01-01') SELECT * FROM r");
        assertThat(project.statuses()).containsExactly(Status.REVIEW);
        assertThat(project.last().diagnostics())
                .anyMatch(found -> found.message().contains(message));
    }

    @Tag("engine")
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            more than 2 levels | WITH s AS (SELECT * FROM (VALUES (1, NULL), (2, 1), (3, 2)) AS t(id, boss)) SELECT id FROM s WHERE LEVEL > 1 START WITH boss IS NULL CONNECT BY boss = PRIOR id
            after the 28th     | WITH m AS (SELECT '2024-01-31'::DATE AS d UNION ALL SELECT DATEADD(month, 1, d) FROM m WHERE d < '2024-06-01') SELECT d FROM m
            """)
    void dataThatTheRewriteCannotHoldFailsTheQuery(String message, String query) {
        String sql = translate(query, "recursion-depth", "2").last().output();
        assertThatThrownBy(() -> Engines.forTarget("singdata").query(sql)).hasStackTraceContaining(message);
    }

    @Test
    void structuredColumnsGetTheTargetsOwnTypes() {
        String table =
                "CREATE TABLE s.t (m MAP(VARCHAR, NUMBER(5, 2)), o OBJECT(city VARCHAR, \"order\" INT), v VECTOR(FLOAT, 3));";
        assertThat(translate(table).sql())
                .contains("m MAP<STRING, DECIMAL(5, 2)>, o STRUCT<city: STRING, `order`: BIGINT>, v VECTOR(FLOAT, 3)");
        assertThat(translate(table, "target", "duckdb").sql())
                .contains("m MAP(VARCHAR, DECIMAL(5, 2)), o STRUCT(city VARCHAR, \"order\" BIGINT), v FLOAT[3]");
    }

    @Test
    void namedArgumentsTakeTheirParametersPlaces() {
        Projects project =
                translate("CREATE FUNCTION s.f(a INT, b INT) RETURNS INT AS 'a - b'; SELECT s.f(b => 1, a => 7) AS v");
        assertThat(project.last().output()).isEqualTo("SELECT s.f(7, 1) AS v;");
    }

    @Test
    void aPipedChainIsItsStatementsAndOnlyAReaderOfAResultIsRefused() {
        Projects project = translate("""
                CREATE TABLE s.a (n INT) -- first
                  ->> INSERT INTO s.a VALUES (1) ->> SELECT n FROM s.a
                  ->> CREATE TABLE s.b AS SELECT * FROM $1;
                """ + Projects.dynamic("s.d", "1 hour", "SELECT n FROM s.b"));
        assertThat(project.statuses())
                .containsExactly(Status.EXACT, Status.EXACT, Status.EXACT, Status.MANUAL, Status.REVIEW);
        assertThat(project.sql()).contains("-- first", "pipe operator");
        assertThat(project.table("S.D").blockedBy()).containsExactly("S.B");
    }

    @Tag("engine")
    @ParameterizedTest
    @CsvSource({
        "ALL, '[[1, 11], [1, 101], [1, 101], [2, 1], [2, null], [2, null]]'",
        "FIRST, '[[1, 11], [1, 101], [2, 1], [2, null]]'"
    })
    void aMultiTableInsertFillsEachTable(String word, String rows) {
        Projects project = translate("""
                CREATE TABLE a (n INT); CREATE TABLE b (k INT DEFAULT 2, n INT); INSERT INTO a VALUES (5);
                INSERT OVERWRITE %s WHEN n > 100 THEN INTO a
                  WHEN n > 10 THEN INTO a INTO b VALUES (DEFAULT, NULL)
                  ELSE INTO b (n) VALUES ($1)
                SELECT n FROM (VALUES (1), (11), (101)) AS t(n);
                """.formatted(word), "target", "duckdb");
        Engine engine = Engines.forTarget("duckdb");
        engine.clear();
        engine.execute(project.sql());
        assertThat(engine.query("SELECT 1, n FROM a UNION ALL SELECT k, n FROM b ORDER BY 1, 2")
                        .values())
                .hasToString(rows);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            INSERT ALL INTO s.staff INTO s.staff SELECT * FROM s.staff                           | change what the others read | table first
            CREATE VIEW s.v AS SELECT * FROM s.staff; INSERT ALL INTO s.staff INTO s.b SELECT * FROM s.v | change what the others read | table first
            INSERT ALL WHEN 1 NOT IN (SELECT id FROM s.staff) THEN INTO s.staff INTO s.b SELECT 1, 2 | change what the others read | table first
            INSERT ALL INTO s.staff INTO s.b SELECT RANDOM(), 2                                  | other random values | table first
            SELECT id AS k FROM s.staff CONNECT BY boss = PRIOR k                                | alias           | source
            SELECT * FROM s.staff MATCH_RECOGNIZE (PATTERN (a) DEFINE a AS TRUE)                 | MATCH_RECOGNIZE | window functions
            SELECT * FROM s.staff PIVOT (SUM(id) FOR boss IN (ANY))                              | PIVOT on ANY    | List the values
            SELECT TO_GEOGRAPHY('POINT(1 2)') AS g                                               | geospatial      | HAVERSINE
            SELECT 1 FROM s.staff a, s.staff b WHERE a.id(+) = b.boss AND b.id(+) = a.boss       | in a circle     | LEFT JOIN
            SELECT 1 FROM s.staff a JOIN s.staff b ON TRUE CONNECT BY a.boss = PRIOR a.id        | over a join     | source
            SELECT TO_JSON({'a': 1}::MAP(VARCHAR, INT)) AS j                                     | TO_JSON of a structured MAP | VARIANT
            SELECT * FROM s.staff t RESAMPLE (USING id INCREMENT BY 2) r                         | RESAMPLE | GENERATOR
            SELECT * FROM SEMANTIC_VIEW(s.team METRICS staff.heads)                              | SEMANTIC_VIEW | GROUP BY
            SELECT * FROM SEMANTIC_VIEW(s.team)                                                  | SEMANTIC_VIEW | GROUP BY
            SELECT * FROM DIRECTORY(@s.files)                                                    | DIRECTORY | in a table
            SELECT * FROM s.staff CHANGES (INFORMATION => DEFAULT) AT (OFFSET => -5)             | CHANGES | stream
            SELECT id FROM s.staff ORDER BY id LIMIT 1 FOR UPDATE NOWAIT                         | FOR UPDATE | MERGE
            CREATE FUNCTION s.f() RETURNS INT AS 'SELECT id FROM s.staff FOR UPDATE'             | FOR UPDATE | MERGE
            SELECT DISTINCT id, boss INTO :a, b FROM s.staff QUALIFY RANK() OVER (ORDER BY id) = 1 | INTO | subquery
            SELECT id FROM s.staff LIMIT :1                                                      | bind variable | --var
            SELECT * FROM TABLE(?)                                                               | bind variable | --var
            SELECT CAST({'a': 1}::OBJECT(a INT) AS OBJECT(a INT, b INT) ADD FIELDS) AS o         | ADD FIELDS | OBJECT_CONSTRUCT
            SELECT 1 FROM s.staff WHERE id IN (** [boss])                                        | spread operator | List the values
            SELECT 1 FROM s.staff WHERE id IN (** [1, 'a'])                                      | spread operator | List the values
            SELECT 1 FROM s.staff WHERE id IN (** [])                                            | spread operator | List the values
            SELECT MODEL(s.m, v1)!predict(id) AS p FROM s.staff                                  | method | Run the model
            WITH m AS MODEL s.m VERSION LAST SELECT 1                                            | AS MODEL | Run the model
            WITH p AS PROCEDURE () RETURNS INT LANGUAGE SQL AS 'x' CALL p()                      | ANONYMOUS PROCEDURE | plain SQL
            MERGE INTO s.staff t USING s.staff u ON TRUE WHEN MATCHED THEN UPDATE ALL BY NAME    | ALL BY NAME | List the columns
            SELECT 1 FROM s.staff a JOIN s.staff b JOIN s.staff c ON TRUE ON a.id = b.id         | inside a join | parentheses
            SELECT 1 FROM s.staff a FULL JOIN s.staff b USING (id) JOIN s.staff c USING (a.id)   | USING | with ON
            SELECT 1 FROM s.staff a JOIN s.staff b ON TRUE JOIN s.staff c USING (a.id)           | USING | with ON
            SELECT 1 FROM s.staff a LEFT JOIN s.staff b USING (id) JOIN s.staff c USING (b.id)   | USING | with ON
            SELECT CURRENT_DATE + INTERVAL '100' DAY(3) AS d                                     | interval with a precision | Drop the precision
            SELECT '1 2:3:4'::INTERVAL DAY(2) TO SECOND(3) AS i                                  | INTERVAL DAY TO SECOND | source
            CREATE TABLE s.leases (term INTERVAL YEAR TO MONTH NOT NULL)                         | INTERVAL YEAR TO MONTH | source
            SELECT RTRIMMED_NOTHING('a') AS j                                                    | has no translation | If it is your own
            """)
    void whatStaysManualIsNamedWithAWayForward(String sql, String message, String hint) {
        Projects project = translate(STAFF + sql);
        assertThat(project.last().status()).isEqualTo(Status.MANUAL);
        assertThat(project.last().diagnostics())
                .anyMatch(found ->
                        found.message().contains(message) && found.hint().contains(hint))
                .noneMatch(found -> found.message().contains("does not define"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT id ** 2 FROM s.staff                                     | 11
            SELECT id, ** [1] FROM s.staff                                  | 12
            SELECT ABS(1 + ** [1])                                          | 16
            SELECT id FROM s.staff FOR UPDATE WAIT soon                     | 40
            SELECT * FROM (SELECT id FROM s.staff FOR UPDATE)               | 39
            SELECT id INTO FROM s.staff                                     | 16
            SELECT * FROM s.staff t RESAMPLE (id)                           | 35
            SELECT CAST(id AS INT ADD) FROM s.staff                         | 26
            SELECT 1 FROM s.staff a JOIN s.staff b USING (id) FIRST (b)     | 51
            SELECT 1 FROM s.staff a JOIN s.staff b USING (a.)               | 48
            SELECT id FROM s.staff WHERE id = :                             | 35
            """)
    void whatOnlyLooksLikeThemIsUnreadableAtItsPlace(String sql, int column) {
        Projects project = translate(STAFF + sql);
        assertThat(project.last().status()).isEqualTo(Status.UNREADABLE);
        assertThat(project.diagnostics("DT101"))
                .singleElement()
                .satisfies(error -> assertThat(error.column()).isEqualTo(column));
    }

    @Test
    void theirWordsAreStillNames() {
        String sql = "SELECT fields, wait nowait, model AS version FROM s.semantic_view resample(fields, wait, model)";
        assertThat(translate("CREATE TABLE s.semantic_view (a INT, b INT, c INT);\n" + sql)
                        .statuses())
                .containsOnly(Status.EXACT);
    }

    @Test
    void aCommentTooLongForSingdataIsCutAndItsEndIsReported() {
        Projects project = translate("CREATE TABLE s.t (n INT COMMENT '" + "a".repeat(1021) + "the end');");
        assertThat(project.sql()).contains("a".repeat(1021) + "...'");
        assertThat(project.diagnostics("DT412"))
                .singleElement()
                .satisfies(note -> assertThat(note.message()).endsWith(": the end"));
    }
}
