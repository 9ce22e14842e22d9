package io.dtmigrate.rewrite.clauses;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.dtmigrate.Projects;
import io.dtmigrate.api.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClauseShapesTest {
    private static final String TABLE = "CREATE TABLE t (id INT NOT NULL, g VARCHAR, n INT, d DATE);\n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            singdata | SELECT id FROM t ORDER BY id DESC, 1, n, g DESC \
                     | SELECT id FROM t ORDER BY id DESC, 1, n NULLS LAST, g DESC NULLS FIRST
            duckdb   | SELECT n FROM other ORDER BY n, 1 DESC | SELECT n FROM other ORDER BY n, 1 DESC NULLS FIRST
            singdata | SELECT FIRST_VALUE(n) OVER (ORDER BY id) FROM t | SELECT FIRST_VALUE(n) OVER (ORDER BY id) FROM t
            singdata | SELECT n + 1 AS a, a * 2 AS b, a FROM t | SELECT n + 1 AS a, (n + 1) * 2 AS b, n + 1 AS a FROM t
            duckdb   | SELECT n + 1 AS a, a * 2 AS b FROM t | SELECT n + 1 AS a, a * 2 AS b FROM t
            singdata | SELECT a AS b FROM other GROUP BY b | SELECT a AS b FROM other GROUP BY a
            singdata | SELECT MAX(a) AS b FROM other WHERE b IS NULL | SELECT MAX(a) AS b FROM other WHERE b IS NULL
            singdata | SELECT g, n + 1, COUNT(*) FROM t GROUP BY ALL | SELECT g, n + 1, COUNT(*) FROM t GROUP BY g, 2
            singdata | SELECT 1 FROM t GROUP BY g, ROLLUP (n) | SELECT 1 FROM t GROUP BY GROUPING SETS ((g, n), (g))
            singdata | SELECT * EXCLUDE a FROM other | SELECT * EXCEPT (a) FROM other
            singdata | WITH c (k) AS (SELECT n FROM t) SELECT k FROM c | WITH c AS (SELECT n AS k FROM t) SELECT k FROM c
            singdata | INSERT INTO t (n, d) VALUES (1, '2024-01-02') | INSERT INTO t (n, d) VALUES (1, DATE '2024-01-02')
            duckdb   | SELECT n + 1 day FROM t | SELECT n + 1 AS day FROM t
            singdata | DELETE FROM t | DELETE FROM t WHERE 1 = 1
            """)
    void changesOnlyWhatItMust(String target, String snowflake, String translated) {
        Projects project = Projects.translate(TABLE + snowflake + ";", "target", target);
        assertEquals(translated + ";", project.sql().strip().lines().reduce("", (first, last) -> last));
        assertEquals(Status.EXACT, project.last().status());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            MANUAL | SELECT 1 AS "a`b" | backtick
            MANUAL | SELECT 1 AS "a", 2 AS a | letter case
            MANUAL | SELECT x.n FROM t x WHERE EXISTS (SELECT 1 FROM t "x" WHERE x.n = 1) | letter case
            MANUAL | SELECT a.u.n FROM a.u, b.u | two relations
            MANUAL | SELECT * FROM t PIVOT (SUM(n) FOR g IN ('a', 'A')) | letter case
            MANUAL | SELECT * FROM other PIVOT (SUM(n) FOR g IN ('a')) | every column
            MANUAL | SELECT * ILIKE 'a%' FROM other | every column
            MANUAL | SELECT COUNT(other.*) FROM other | every column
            MANUAL | SELECT * FROM other UNION BY NAME SELECT 1 AS a | every column
            MANUAL | SELECT $1 FROM other | no known name
            MANUAL | SELECT n + 1 AS a FROM t WHERE EXISTS (SELECT 1 FROM t WHERE n = a) | reuses the name
            MANUAL | SELECT 1 FROM t LEFT JOIN t u ON u.n IN (SELECT 1) | subquery in the condition
            MANUAL | SELECT 1 FROM t ASOF JOIN t u MATCH_CONDITION (t.n = u.n) | ASOF JOIN
            MANUAL | SELECT LAG(n, id) OVER (ORDER BY id) FROM t | this form of LAG
            MANUAL | INSERT INTO t VALUES (1, DEFAULT, 2, NULL) | DEFAULT
            MANUAL | SELECT 1 FROM t, LATERAL (SELECT u.n FROM t u WHERE u.g = t.g LIMIT 1) s | lateral subquery
            MANUAL | SELECT 1 FROM t, LATERAL (SELECT a FROM other WHERE b = t.g) s | lateral subquery
            MANUAL | SELECT 1 FROM t, LATERAL (SELECT COUNT(*) + 1 AS c FROM t u WHERE u.g = t.g) s | lateral subquery
            MANUAL | SELECT 1 FROM t, LATERAL (SELECT RANK() OVER (ORDER BY u.n) FROM t u WHERE u.g = t.g) s | lateral
            REVIEW | SELECT 1 FROM (SELECT n FROM t LIMIT 3) f, LATERAL (SELECT f.n + 1 AS m) s | computed twice
            REVIEW | SELECT a AS b FROM other WHERE b IS NULL | would win
            REVIEW | SELECT * RENAME a AS b FROM other | their order can differ
            REVIEW | SELECT 1 FROM t, t u RIGHT JOIN t w ON u.n = w.n | after a comma
            REVIEW | SELECT 1 FROM t JOIN (SELECT '1' AS n) u USING (n) | different types
            REVIEW | INSERT INTO other VALUES (1.5) | not known
            REVIEW | MERGE INTO t USING t u ON t.id = u.id WHEN NOT MATCHED THEN INSERT (id) VALUES (1) | not the default
            """)
    void saysWhatSingdataCannotDoAlike(Status status, String snowflake, String words) {
        Projects project = Projects.translate(TABLE + snowflake + ";");
        assertEquals(status, project.last().status(), project.sql());
        assertTrue(project.sql().contains(words), project.sql());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            EXACT  | SELECT IFNULL(a, LAG(a) OVER (ORDER BY b)) FROM other
            REVIEW | SELECT IFNULL(a, LAG(b) OVER (ORDER BY b)) FROM other
            REVIEW | SELECT IFNULL(x.a, y.a) FROM other x, another y
            REVIEW | SELECT 1 FROM other JOIN t USING (n)
            EXACT  | SELECT 1 FROM t JOIN t u USING (n)
            EXACT  | SELECT UPPER(TRIM(name)) FROM (SELECT * FROM regions)
            REVIEW | SELECT UPPER(CONCAT(name, g)) FROM regions, t
            REVIEW | SELECT UPPER(name) FROM (SELECT name FROM regions UNION SELECT g FROM t)
            REVIEW | CREATE TABLE copy AS SELECT * FROM regions; SELECT UPPER(name) FROM copy
            """)
    void warnsOnlyOfWhatTheColumnsCanHold(Status status, String snowflake) {
        String regions = "CREATE VIEW regions AS SELECT r_name AS name FROM snowflake_sample_data.tpch_sf1.region;";
        Projects project = Projects.translate(TABLE + regions + snowflake + ";");
        assertEquals(status, project.last().status(), project.sql());
    }

    @Test
    void keepsCommentsAndLinesAroundAMovedQualify() {
        String snowflake = """
                SELECT
                  a, -- the key
                  b
                FROM other
                -- the latest alone
                QUALIFY ROW_NUMBER() OVER (
                  PARTITION BY a -- each key
                  ORDER BY b DESC
                ) = 1 -- one row
                ORDER BY a;
                """;
        assertEquals("""
                SELECT * EXCEPT (qualify_1) FROM (
                SELECT
                  a, -- the key
                  b,
                  ROW_NUMBER() OVER (
                  PARTITION BY a -- each key
                  ORDER BY b DESC NULLS FIRST
                ) AS qualify_1
                FROM other
                ) AS unfiltered
                -- the latest alone
                WHERE qualify_1 = 1 -- one row
                ORDER BY a NULLS LAST;
                """, Projects.translate(snowflake, "target", "spark").sql());
    }

    @Test
    void convertsOneBranchAmongThousands() {
        String snowflake = "SELECT 1 AS n" + " UNION ALL SELECT n FROM t".repeat(5000) + " UNION ALL SELECT '2';";
        String sql = Projects.translate(TABLE + snowflake).sql();
        assertEquals(1, sql.split("CAST\\(", -1).length - 1);
        assertEquals(5001, sql.split("UNION ALL", -1).length - 1);
    }
}
