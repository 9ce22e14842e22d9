package io.dtmigrate.translate;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.api.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnSpecsTest {
    @Test
    void aCommentOnAColumnThatIsNotThereIsOmitted() {
        Projects project = Projects.translate("""
                CREATE VIEW s.v AS SELECT 1 AS a;
                COMMENT ON COLUMN s.v.a IS 'kept';
                COMMENT ON COLUMN s.v.b IS 'stale';
                CREATE VIEW s.open AS SELECT * FROM s.missing;
                COMMENT ON COLUMN s.open.b IS 'trusted';
                """, "target", "duckdb");

        assertThat(project.statuses().get(2)).isEqualTo(Status.OMITTED);
        assertThat(project.sql())
                .contains("\nCOMMENT ON COLUMN s.v.a IS 'kept'", "\nCOMMENT ON COLUMN s.open.b IS 'trusted'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            CREATE TABLE s.u (id INT NOT NULL)                                             | DT404 | REVIEW
            CREATE DYNAMIC TABLE s.u (id INT NOT NULL) TARGET_LAG = '1 hour' WAREHOUSE = w | DT403 | EXACT
            """)
    void notNullOfATableThatAQueryMakesIsReported(String head, String code, Status status) {
        Projects project = Projects.translate("CREATE TABLE s.t (id INT);" + head + " AS SELECT id FROM s.t");

        assertThat(project.diagnostics(code)).anyMatch(found -> found.message().startsWith("NOT NULL is left out"));
        assertThat(project.last().status()).isEqualTo(status);
    }
}
