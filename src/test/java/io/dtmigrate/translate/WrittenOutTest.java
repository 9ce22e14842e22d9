package io.dtmigrate.translate;

import static io.dtmigrate.Projects.dynamic;
import static io.dtmigrate.Projects.oneLine;
import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.api.Status;
import io.dtmigrate.engine.Engine;
import io.dtmigrate.engine.Engines;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Views and SQL functions inside dynamic tables, and session variables inside queries. */
class WrittenOutTest {
    private static final String TABLE = """
            CREATE SCHEMA s;
            CREATE TABLE t (id INT, w VARCHAR, price NUMBER(10, 2));
            INSERT INTO t VALUES (1, 'ann lee', 10.50), (2, 'bo', 200.00), (3, NULL, NULL);
            """;

    private static final String FUNCTIONS = """
            CREATE FUNCTION less(a INT, b INT) RETURNS INT AS 'a - b';
            CREATE FUNCTION square(n INT) RETURNS INT AS $$ SELECT n * n -- the area
            $$;
            CREATE FUNCTION greet(name VARCHAR) RETURNS VARCHAR STRICT AS $$ COALESCE('Hi ' || name, 'nobody') $$;
            CREATE FUNCTION one() RETURNS INT AS '1';
            CREATE FUNCTION gap(n INT) RETURNS INT AS 'less(square(n), n)';
            CREATE FUNCTION scaled(n INT) RETURNS INT AS 'TRANSFORM([1, 3], id INT -> id * n)[1]::INT';
            CREATE FUNCTION dearer(least NUMBER(10, 2)) RETURNS INT AS 'SELECT COUNT(*) FROM t WHERE price > least';
            """;

    private static Projects project(String objects, String query) {
        return Projects.translate(TABLE + objects + dynamic("d", "1 hour", query));
    }

    /** The rows of the dynamic table on the Singdata stand-in, where no view or function exists. */
    private static String rows(Projects project) {
        Engine engine = Engines.forTarget("singdata");
        engine.clear();
        project.result().statements().subList(0, 3).forEach(statement -> engine.execute(statement.output()));
        engine.execute(project.last().output());
        return engine.query("SELECT * FROM s.d ORDER BY 1 NULLS LAST").values().toString();
    }

    @Test
    void aViewThatIsReadTwiceIsWrittenOnce() {
        StringBuilder views = new StringBuilder("CREATE VIEW v0 AS SELECT id FROM t;\n");
        for (int i = 1; i <= 40; i++) {
            views.append(
                    "CREATE VIEW v%d AS SELECT p.id FROM v%2$d p JOIN v%2$d q ON p.id = q.id;\n".formatted(i, i - 1));
        }
        Projects project = project(views.toString(), "SELECT * FROM v40");
        assertThat(project.last().status()).isEqualTo(Status.EXACT);
        assertThat(project.last().output()).containsOnlyOnce("FROM s.t").doesNotContain("s.v");
    }

    @Test
    @Tag("engine")
    void aViewTakesAnotherNameWhereACommonTableHasItsOwn() {
        Projects project = project("""
                CREATE VIEW paid AS SELECT * FROM t WHERE price > 0;
                CREATE VIEW dear (n) AS SELECT paid.id FROM paid WHERE price > 100;
                CREATE VIEW cheap AS WITH paid AS (SELECT * FROM s.paid WHERE price < 100) SELECT id FROM paid;
                """, """
                WITH dear AS (SELECT dear.n * 10 AS n FROM s.dear)
                SELECT n FROM dear UNION ALL SELECT id FROM cheap UNION ALL SELECT paid.id + 100 FROM paid""");
        assertThat(rows(project)).isEqualTo("[[1], [20], [101], [102]]");
    }

    @Test
    void aViewThatReadsTheClockIsWrittenOutAndDrawsItsWarning() {
        Projects project =
                project("CREATE VIEW v AS SELECT id FROM t WHERE id < DAY(CURRENT_DATE);\n", "SELECT id FROM v");
        assertThat(oneLine(project.last().output())).contains("WITH v AS (").doesNotContain("s.v");
        assertThat(project.diagnostics("DT409"))
                .singleElement()
                .matches(found -> found.message().contains("clock"));
    }

    @ParameterizedTest
    @Tag("engine")
    @CsvSource(delimiter = '|', textBlock = """
            SELECT less(id, id - 5) * 2 AS n FROM t WHERE id = 1          | [[10]]
            SELECT less(b => id, a => 10) AS n FROM t WHERE id = 1        | [[9]]
            SELECT square(100000) AS n FROM t WHERE id = 1                | [[10000000000]]
            SELECT gap(id + 1) AS n FROM t                                | [[2], [6], [12]]
            SELECT greet(w) AS n FROM t                                   | [[Hi ann lee], [Hi bo], [null]]
            SELECT SUM(id) AS n FROM t GROUP BY one()                     | [[6]]
            SELECT scaled(id) AS n FROM t                                 | [[3], [6], [9]]
            """)
    void aFunctionsBodyStandsInThePlaceOfItsCall(String query, String expected) {
        assertThat(rows(project(FUNCTIONS, query))).isEqualTo(expected);
    }

    @Test
    void aFunctionStaysACallIfItReadsATableAndOutsideDynamicTables() {
        Projects project = project(
                FUNCTIONS + "CREATE VIEW v AS SELECT square(id) AS n FROM t;\n", "SELECT dearer(n) AS c FROM v");
        assertThat(project.sql()).contains("s.v AS SELECT s.square(id)");
        assertThat(project.last().output()).contains("s.dearer(", "id * id AS n");
    }

    @Test
    void onlyTheUseOfAVariableOverTheLimitIsRefused() {
        StringBuilder script = new StringBuilder("SET v0 = 'ab';\n");
        for (int i = 1; i <= 40; i++) {
            script.append("SET v%d = $v%2$d || $v%2$d;\n".formatted(i, i - 1));
        }
        Projects project = Projects.translate(script + "SELECT LENGTH($v13);\nSELECT $v40;");
        assertThat(project.statuses()).containsOnlyOnce(Status.MANUAL).endsWith(Status.EXACT, Status.MANUAL);
        assertThat(project.diagnostics("DT303").get(0).message()).contains("$V40", "16 KB");
    }
}
