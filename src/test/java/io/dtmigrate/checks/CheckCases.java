package io.dtmigrate.checks;

import io.dtmigrate.Projects;
import java.util.List;

/** Queries of every shape, each with the number of rows in {@link #TABLES} that break its one assumption. */
public final class CheckCases {
    record Case(long breaking, String query) {}

    /** Rows 2 and 3 of T, and rows 2 and 9 of U, have a date that is not ISO. */
    static final String TABLES = """
            USE SCHEMA d.s;
            CREATE TABLE t (id INT, kind VARCHAR, s VARCHAR, v VARIANT, n NUMBER(38, 0));
            INSERT INTO t SELECT 1, 'a', '2024-01-02', PARSE_JSON('["2024-01-02"]'), 1;
            INSERT INTO t SELECT 2, 'a', '01/02/2024', PARSE_JSON('["01/02/2024", "01/03/2024", "2024-01-04"]'), 2;
            INSERT INTO t SELECT 3, 'b', '01/03/2024', PARSE_JSON('[]'), 600000000000000;
            INSERT INTO t SELECT 4, 'b', NULL, NULL, 600000000000000;
            CREATE TABLE u (id INT, d DATE, s VARCHAR);
            INSERT INTO u VALUES (1, '2024-01-02', '2024-01-02'), (2, '2024-01-05', '01/05/2024'), (9, NULL, '01/09/2024');
            SET wanted = 'a';
            """;

    static final List<Case> ALL = """
            2 SELECT TRY_TO_DATE(s) AS d FROM t
            2 SELECT TRY_TO_DATE(s) AS d, TRY_TO_DATE(TRIM(s)) AS e FROM t
            0 SELECT TRY_TO_DATE(s) AS d FROM t WHERE id = 1
            1 SELECT TRY_TO_DATE(s) AS d FROM t WHERE kind = $wanted /* a remark */
            1 SELECT id FROM t WHERE TRY_TO_DATE(s) > DATE '2030-01-01' AND kind = 'a'
            2 SELECT id FROM t WHERE TRY_TO_DATE(s) IS NULL AND TRY_TO_DATE(TRIM(s)) IS NULL
            2 SELECT TRY_TO_DATE(s) AS d FROM t WHERE d > DATE '2030-01-01'
            2 SELECT TRIM(s) AS text, TRY_TO_DATE(text) AS d FROM t
            1 SELECT CASE WHEN id = 1 THEN NULL WHEN kind = 'b' THEN TRY_TO_DATE(s) END AS d FROM t
            1 SELECT CASE kind WHEN 'a' THEN NULL ELSE TRY_TO_DATE(s) END AS d FROM t
            1 SELECT IFF(kind = 'a', NULL, TRY_TO_DATE(s)) AS d FROM t
            1 SELECT COALESCE(d, TRY_TO_DATE(s)) AS e FROM u
            1 SELECT kind = 'a' AND TRY_TO_DATE(s) IS NULL AS odd FROM t
            1 SELECT id FROM t WHERE kind = 'a' OR TRY_TO_DATE(s) IS NULL
            2 SELECT id FROM u WHERE d = s
            1 WITH a AS (SELECT * FROM t WHERE kind = 'a'), b AS (SELECT s AS x FROM a) SELECT TRY_TO_DATE(x) AS d FROM b
            3 WITH a AS (SELECT TRY_TO_DATE(s) AS d, s FROM t) SELECT TRY_TO_DATE(s) AS d FROM a WHERE s LIKE '01/03%'
            2 WITH u AS (SELECT TRY_TO_DATE(s) AS d FROM u) SELECT d FROM u
            2 WITH a AS (SELECT s FROM t) SELECT * FROM (WITH b AS (SELECT s FROM a) SELECT TRY_TO_DATE(s) AS d FROM b)
            4 SELECT TRY_TO_DATE(s) AS d FROM t UNION ALL SELECT TRY_TO_DATE(s) FROM u
            1 SELECT TRY_TO_DATE(u.s) AS d FROM t JOIN u ON t.id = u.id
            2 SELECT t.id FROM t JOIN u ON TRY_TO_DATE(t.s) = u.d
            1 SELECT t.id FROM t JOIN u ON TRY_TO_DATE(t.s) = u.d WHERE t.kind = 'b'
            2 SELECT t.id FROM t LEFT JOIN u ON TRY_TO_DATE(u.s) = DATE '2024-01-02' AND t.id = u.id WHERE u.id IS NULL
            1 SELECT t.id FROM t JOIN u ON t.id = u.id AND TRY_TO_DATE(NVL(t.s, u.s)) = u.d
            2 SELECT TRY_TO_DATE(f.value::VARCHAR) AS d FROM t, LATERAL FLATTEN(INPUT => t.v) f
            2 SELECT f.index AS i FROM t, LATERAL FLATTEN(INPUT => [TRY_TO_DATE(t.s)]) f
            2 SELECT kind, MAX(TRY_TO_DATE(s)) AS d FROM t GROUP BY kind
            2 SELECT IFF(COUNT(*) > 9, MAX(TRY_TO_DATE(s)), NULL) AS d FROM t
            2 SELECT TRY_TO_DATE(s) AS d, COUNT(*) AS c FROM t GROUP BY 1
            3 SELECT MAX(TRY_TO_DATE(s)) AS d, TRY_TO_DATE(MIN(s)) AS e FROM t
            1 SELECT kind, TRY_TO_DATE(MAX(s)) AS d FROM t GROUP BY 1
            2 SELECT UPPER(kind) = 'A' AS k, TRY_TO_DATE(MIN(s)) AS d FROM t GROUP BY ALL
            1 SELECT kind, TRY_TO_DATE(MIN(s)) AS d FROM t GROUP BY kind HAVING MIN(id) > 1
            3 SELECT kind, TRY_TO_DATE(MIN(s)) AS d FROM t GROUP BY ROLLUP (kind)
            1 SELECT TRY_TO_DATE(NVL(kind, '01/01/2024')) AS d, COUNT(*) AS c FROM t GROUP BY ROLLUP (kind)
            1 SELECT TRY_TO_DATE(LAG(s) OVER (PARTITION BY kind ORDER BY id)) AS d FROM t
            2 SELECT IFF(id = 1, MAX(TRY_TO_DATE(s)) OVER (), NULL) AS d FROM t
            2 SELECT id FROM t QUALIFY ROW_NUMBER() OVER (ORDER BY TRY_TO_DATE(s), id) = 1
            2 SELECT id FROM t ORDER BY TRY_TO_DATE(s), id LIMIT 1
            2 SELECT id FROM t WHERE EXISTS (SELECT 1 FROM u WHERE u.id = t.id AND TRY_TO_DATE(u.s) = u.d)
            1 SELECT id FROM t WHERE kind = 'a' AND EXISTS (SELECT 1 FROM u WHERE u.d = TRY_TO_DATE(t.s))
            2 SELECT id, (SELECT MAX(TRY_TO_DATE(s)) FROM u) AS d FROM t
            1 SELECT TRANSFORM(SPLIT(s, ','), x -> TRY_TO_DATE(x::VARCHAR)) AS ds FROM t WHERE id < 3
            2 SELECT * FROM (SELECT id, kind, s FROM t) PIVOT (MAX(TRY_TO_DATE(s)) FOR kind IN ('a', 'b')) AS p (id, a, b)
            2 SELECT d FROM u UNION ALL SELECT s FROM t
            2 SELECT d FROM u UNION ALL SELECT * FROM (SELECT s FROM t)
            3 SELECT d FROM u UNION ALL (SELECT s FROM t UNION ALL SELECT s FROM u WHERE id = 9)
            """.lines()
            .map(line -> line.split(" ", 2))
            .map(parts -> new Case(Long.parseLong(parts[0]), parts[1]))
            .toList();

    private CheckCases() {}

    /** One project in which view {@code V0} has the first query, and so on. */
    static Projects translate(String target) {
        StringBuilder sql = new StringBuilder(TABLES);
        for (int at = 0; at < ALL.size(); at++) {
            sql.append("CREATE VIEW v" + at + " AS " + ALL.get(at).query() + ";\n");
        }
        return Projects.translate(sql.toString(), "target", target, "assume", "iso-dates", "timezone", "UTC");
    }

    /** The query under a heading of {@code checks.sql}. */
    public static String check(Projects project, String heading) {
        String script = project.file("checks.sql");
        int start = script.indexOf(heading + "\nSELECT");
        if (start < 0) {
            throw new AssertionError("no check under " + heading + ": " + project.diagnostics("DT450"));
        }
        return script.substring(start + heading.length() + 1, script.indexOf(";\n", start));
    }
}
