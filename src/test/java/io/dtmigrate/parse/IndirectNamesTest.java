package io.dtmigrate.parse;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.api.Statement;
import io.dtmigrate.api.Status;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Names that are not spelled out in full: {@code db..t}, {@code IDENTIFIER(...)} and {@code TABLE(...)}. */
class IndirectNamesTest {
    private static Statement translate(String sql) {
        return Projects.translate("""
                CREATE TABLE d.public.t (a INT); CREATE FUNCTION d.public.f(x INT) RETURNS INT AS 'x';
                USE SCHEMA d.other; CREATE TABLE t (a STRING);
                """ + sql).last();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT d..t.a, d..t.*, d..f(a) FROM d..t                     | SELECT t.a, t.*, public.f(a) FROM public.t;
            UPDATE d..t SET d..t.a = 1 WHERE d..t.a = 2                  | UPDATE public.t SET a = 1 WHERE t.a = 2;
            SELECT IDENTIFIER('d..f')(1), IDENTIFIER('IFF')(TRUE, 1, 2)  | SELECT public.f(1), IF(TRUE, 1, 2);
            SELECT IDENTIFIER('sum')(a) OVER () FROM d..t                | SELECT sum(a) OVER () FROM public.t;
            SELECT a FROM TABLE(IDENTIFIER('d..t'))                      | SELECT a FROM public.t;
            """)
    void aNameThatIsKnownIsTranslated(String sql, String expected) {
        assertThat(translate(sql).output()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            INSERT INTO IDENTIFIER(:t) VALUES (1)                              | bind variable
            DELETE FROM IDENTIFIER(?)                                          | bind variable
            MERGE INTO IDENTIFIER(:t) USING t ON TRUE WHEN MATCHED THEN DELETE | bind variable
            SELECT IDENTIFIER(?)() FROM t                                      | bind variable
            CREATE TABLE IDENTIFIER(?) (a INT)                                 | bind variable
            CREATE TABLE u CLONE IDENTIFIER(:t)                                | bind variable
            CREATE TASK k AS INSERT INTO IDENTIFIER(:t) VALUES (1)             | bind variable
            CREATE FUNCTION g() RETURNS INT AS 'SELECT 1 FROM IDENTIFIER(:t)'  | bind variable
            USE SCHEMA IDENTIFIER(?)                                           | bind variable
            SHOW TABLES IN SCHEMA IDENTIFIER(?)                                | bind variable
            GRANT SELECT ON TABLE IDENTIFIER(:t) TO ROLE r                     | bind variable
            SELECT IDENTIFIER($f)(1)                                           | that a variable names
            SELECT * FROM TABLE(IDENTIFIER($f)(1))                             | that a variable names
            SELECT TABLE(t) AS reference                                       | TABLE(...) as a value
            """)
    void anyOtherIsManualWithItsCause(String sql, String cause) {
        Statement statement = translate(sql);
        assertThat(statement.status()).isEqualTo(Status.MANUAL);
        assertThat(statement.diagnostics()).anyMatch(found -> found.message().contains(cause));
    }

    @ParameterizedTest
    @ValueSource(strings = {"t = (SELECT 'b')", "t = SELECT 'b'", "(u, t) = (SELECT 'a', 'b')"})
    void aVariableThatAQuerySetsLosesItsEarlierValue(String assignment) {
        assertThat(translate("SET t = 'old'; SET " + assignment + "; DELETE FROM IDENTIFIER($t)")
                        .output())
                .startsWith("DELETE FROM other.${T}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT f(1)(2)", "SELECT d.public..a FROM t", "SELECT IDENTIFIER(1 + 1)(2)"})
    void whatOnlyLooksLikeOneIsUnreadable(String sql) {
        assertThat(translate(sql).status()).isEqualTo(Status.UNREADABLE);
    }
}
