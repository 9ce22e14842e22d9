package io.dtmigrate.translate.objects;

import static io.dtmigrate.Projects.dynamic;
import static io.dtmigrate.Projects.translate;
import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.api.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlFunctionsTest {
    @Test
    void aCallerIsDeployedAfterItsFunctionAndKnowsItsType() {
        String sql = dynamic("s.t", "1 hour", "SELECT due('2026-01-01') + 1 AS d")
                + "CREATE FUNCTION s.due(d DATE) RETURNS DATE AS $$ d + 30 $$;";
        assertThat(translate(sql).deployed())
                .containsSubsequence(
                        "CREATE OR REPLACE FUNCTION s.due(d DATE)",
                        "RETURN date_add(d, 30);",
                        "DATE_ADD(date_add(DATE '2026-01-01', 30), 1)");
    }

    @Test
    void aFunctionWithNoSchemaIsNotTakenForTheBuiltInOneOfItsName() {
        String sql =
                "CREATE FUNCTION find_in_set(a VARCHAR, b VARCHAR) RETURNS INT AS '7'; SELECT find_in_set('a', 'b')";
        assertThat(translate(sql).last().status()).isEqualTo(Status.MANUAL);
        assertThat(translate(sql).diagnostics("DT301"))
                .singleElement()
                .satisfies(found -> assertThat(found.hint()).contains("--schema"));
        assertThat(translate(sql, "schema", "s").last().output()).contains("s.find_in_set('a', 'b')");
    }

    @Test
    void aFaultInTheBodyIsReportedAtItsLine() {
        Projects project = translate("CREATE FUNCTION s.f(a INT) RETURNS INT AS $$\n a +\n  odd(a) $$");
        assertThat(project.diagnostics("DT301"))
                .singleElement()
                .satisfies(
                        found -> assertThat(found.line() + ":" + found.column()).isEqualTo("3:3"));
    }

    @Test
    void commentsInTheBodyStay() {
        String sql =
                "CREATE FUNCTION s.f(a INT) RETURNS INT AS $$ -- one\n (/* two */ SELECT a -- three\n + 1); // four\n$$";
        assertThat(translate(sql).last().output()).contains("one", "two", "three", "four");
    }

    @Test
    void strictFunctionsGiveNullForNull() {
        String sql = "CREATE FUNCTION s.f(a INT) RETURNS INT RETURNS NULL ON NULL INPUT AS 'COALESCE(a, 1)'";
        assertThat(translate(sql).sql()).containsSubsequence("a IS NULL", "NULL", "COALESCE(a, 1)");
    }

    @Test
    void roundingAtEitherEndIsWarnedOf() {
        assertThat(translate("CREATE FUNCTION s.f(a NUMBER) RETURNS NUMBER AS 'a * 1.5'; SELECT s.f(2.5);")
                        .statuses())
                .containsExactly(Status.REVIEW, Status.REVIEW);
    }

    @Test
    void aClockInsideAFunctionIsARiskToItsCaller() {
        String sql = "CREATE FUNCTION s.today() RETURNS DATE AS 'CURRENT_DATE'; CREATE TABLE s.a (d DATE);"
                + dynamic("s.t", "1 hour", "SELECT d FROM s.a WHERE d = s.today()");
        assertThat(translate(sql).diagnostics("DT409")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE FUNCTION s.f(a INT) RETURNS INT LANGUAGE PYTHON HANDLER = 'f' AS 'a'",
                "CREATE FUNCTION s.f(a INT) RETURNS INT AS $$ BEGIN RETURN a; END $$",
                "CREATE FUNCTION s.f(a INT DEFAULT 1) RETURNS INT AS 'a'",
                "CREATE FUNCTION s.f(a INT) RETURNS INT AS 'a'; CREATE FUNCTION s.f(a DATE) RETURNS INT AS '1'",
                "CREATE TABLE s.a (id INT); CREATE FUNCTION s.f(id INT) RETURNS INT AS 'SELECT MAX(1) FROM a WHERE a.id = id'"
            })
    void whatHasNoSureFormHoldsBackItsCallers(String function) {
        Projects project = translate(function + ";" + dynamic("s.t", "1 hour", "SELECT s.f(1) AS x"));
        assertThat(project.table("S.T").blockedBy()).containsExactly("S.F");
    }

    @Test
    void onDuckDbAMacroWidensItsNumbers() {
        assertThat(translate("CREATE FUNCTION s.f(a FLOAT) RETURNS FLOAT AS 'a * a'", "target", "duckdb")
                        .deployed())
                .containsIgnoringCase("CREATE OR REPLACE MACRO s.f(a) AS CAST(a AS DOUBLE) * CAST(a AS DOUBLE);");
    }
}
