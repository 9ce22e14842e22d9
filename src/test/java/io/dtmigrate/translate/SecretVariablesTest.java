package io.dtmigrate.translate;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.api.Status;
import io.dtmigrate.support.Secrets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretVariablesTest {
    private static final String SETUP = """
            SET api_token = 'hunter2';
            SET header = 'Basic ' || $api_token;
            SET region = 'north';
            CREATE TABLE s.t (a TEXT);
            """;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT SHA2(a || $api_token) AS a FROM s.t",
                "SELECT $api_token",
                "SELECT a FROM s.t WHERE a LIKE $api_token",
                "SELECT REGEXP_REPLACE(a, $api_token, '') AS a FROM s.t",
                "INSERT INTO s.t VALUES ($header)",
                "CREATE TABLE s.u (a TEXT DEFAULT $api_token)",
                "CREATE DYNAMIC TABLE s.d TARGET_LAG = '1 hour' WAREHOUSE = w AS SELECT a, $header AS h FROM s.t"
            })
    void aCredentialStaysInTheSqlAndIsHiddenWhereThatIsShown(String sql) {
        for (String target : new String[] {"singdata", "spark", "databricks", "duckdb"}) {
            Projects project = Projects.translate(SETUP + sql, "target", target);

            assertThat(project.last().status()).isIn(Status.EXACT, Status.REVIEW);
            assertThat(project.last().output()).contains("hunter2");
            assertThat(Secrets.hide(project.sql() + project.file("deploy.sql"))).doesNotContain("hunter2");
        }
    }

    @Test
    void anyOtherValueIsWrittenPlainly() {
        assertThat(Projects.translate(SETUP + "SELECT $region AS r, $api_token AS t")
                        .last()
                        .output())
                .isEqualTo("SELECT 'north' AS r, /* secret */ 'hunter2' AS t;");
    }
}
