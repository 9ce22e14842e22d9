package io.dtmigrate.translate.objects;

import static io.dtmigrate.Projects.dynamic;
import static io.dtmigrate.Projects.translate;
import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.api.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NeighboursTest {
    private static final String SETUP = "CREATE DATABASE d; CREATE SCHEMA s; CREATE TABLE t (a INT, b VARCHAR);"
            + "CREATE STAGE files FILE_FORMAT = (TYPE = CSV FIELD_DELIMITER = ';' COMPRESSION = NONE);\n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            GRANT ALL ON VIEW v TO r                                 | EXACT  | GRANT SELECT, READ METADATA ON VIEW s.v TO ROLE r;
            GRANT SELECT ON t TO r                                   | EXACT  | GRANT SELECT ON TABLE s.t TO ROLE r;
            GRANT SELECT ON TABLE t TO r WITH GRANT OPTION           | EXACT  | ON TABLE s.t TO ROLE r WITH GRANT OPTION;
            GRANT SELECT ON ALL TABLES IN SCHEMA s TO r              | REVIEW | ON ALL TABLES IN SCHEMA s TO ROLE r;
            GRANT SELECT ON FUTURE DYNAMIC TABLES IN DATABASE d TO r | REVIEW | ON ALL DYNAMIC TABLES IN SCHEMA s TO
            GRANT SELECT ON DYNAMIC TABLE v TO r                     | REVIEW | ON DYNAMIC TABLE s.v TO ROLE r;
            GRANT READ ON STAGE files TO DATABASE ROLE d.r           | EXACT  | READ VOLUME ON VOLUME s.files TO ROLE d_r;
            REVOKE ROLE r FROM USER u                                | EXACT  | REVOKE ROLE r FROM USER u;
            CREATE DATABASE ROLE r                                   | EXACT  | CREATE ROLE d_r;
            DROP ROLE IF EXISTS r                                    | EXACT  | DROP ROLE IF EXISTS r;
            COPY INTO t FROM @files FORCE = TRUE                     | EXACT  | (a BIGINT, b STRING) USING CSV OPTIONS ('sep' = ';',
            COPY INTO t FROM '@files/x/' FILES = ('a', 'b')          | REVIEW | FILES ('x/a', 'x/b')
            COPY INTO t FROM @files/x/ PATTERN = '.*[.]csv'          | REVIEW | REGEXP '.*/x/.*[.]csv$'
            COPY INTO t FROM @%t PURGE = TRUE                        | REVIEW | FROM TABLE VOLUME s.t
            COPY INTO t FROM (SELECT f.$2::INT, $1 FROM @~ f)        | REVIEW | USER VOLUME (c1 STRING, c2 BIGINT)
            COPY INTO t FROM @files FILE_FORMAT = (TYPE = PARQUET) MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE | REVIEW | SELECT a, b FROM
            CREATE OR ALTER STREAM c ON TABLE t APPEND_ONLY = TRUE   | REVIEW | STREAM IF NOT EXISTS s.c ON TABLE s.t
            SHOW VIEWS IN ACCOUNT                                    | REVIEW | SHOW TABLES WHERE is_view = true;
            SHOW COLUMNS IN TABLE t                                  | REVIEW | DESC TABLE s.t;
            """)
    void translates(String sql, Status status, String expected) {
        Projects project = translate(SETUP + sql);
        assertThat(project.last().status()).isEqualTo(status);
        assertThat(project.last().output().replaceAll("\\s+", " ")).contains(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "GRANT SELECT ON ALL TABLES IN SCHEMA other.s TO r",
                "GRANT SELECT ON TABLE other.s.t TO r",
                "GRANT SELECT ON TABLE t TO PUBLIC",
                "GRANT SELECT ON TABLE t TO SHARE partners",
                "GRANT ROLE workspace_admin TO USER u",
                "GRANT ROLE accountadmin TO USER u",
                "GRANT ROLE a TO ROLE b",
                "REVOKE USAGE ON SCHEMA s FROM r",
                "REVOKE GRANT OPTION FOR SELECT ON TABLE t FROM r",
                "CREATE STAGE open URL = 's3://bucket/'",
                "COPY INTO @files FROM t",
                "COPY INTO t FROM @files FILE_FORMAT = unknown",
                "COPY INTO t FROM @files FILE_FORMAT = (SKIP_HEADER = 2)",
                "COPY INTO t FROM (SELECT $1, METADATA$FILE_CONTENT_KEY FROM @files)",
                "COPY INTO t FROM @files VALIDATION_MODE = RETURN_ERRORS",
                "CREATE PIPE p AS COPY INTO t FROM @files/part/",
                "CREATE STREAM c ON VIEW v",
                "SELECT * FROM t BEFORE (STATEMENT => 'x')",
                "ALTER TAG pii SET MASKING POLICY hide"
            })
    void refuses(String sql) {
        Projects project = translate(SETUP + sql);
        assertThat(project.last().status()).isEqualTo(Status.MANUAL);
        assertThat(project.result().diagnostics())
                .noneMatch(found -> found.message().contains("dtmigrate failed"));
        assertThat(project.diagnostics("DT413")).isEmpty();
    }

    @Test
    void takingOffAPolicyIsOmittedUnlessAnotherGoesOn() {
        String drop = SETUP + "ALTER TABLE t DROP ROW ACCESS POLICY p";
        assertThat(translate(drop).last().status()).isEqualTo(Status.OMITTED);
        assertThat(translate(drop + ", ADD ROW ACCESS POLICY q ON (a)").last().status())
                .isIn(Status.MANUAL, Status.REVIEW);
    }

    @Test
    void aCallerGrantGivesTheRoleNoPrivilege() {
        Projects project = translate(SETUP + "GRANT ALL CALLER PRIVILEGES ON TABLE t TO ROLE r");
        assertThat(project.last().status()).isNotEqualTo(Status.EXACT);
        assertThat(project.last().output()).doesNotContain("SELECT");
    }

    @Test
    void untaggingOneColumnDoesNotHideAChangeToAnother() {
        assertThat(translate(SETUP + "ALTER TABLE t ALTER a UNSET TAG x, b DROP NOT NULL")
                        .last()
                        .status())
                .isNotEqualTo(Status.OMITTED);
    }

    @Test
    void aStreamIsNeverReplacedByADeployment() {
        assertThat(translate(SETUP + "CREATE OR REPLACE STREAM c ON TABLE t").deployed())
                .contains("CREATE TABLE STREAM IF NOT EXISTS s.c");
    }

    @Test
    void onlyAClusterOfItsOwnIsCreatedOrDropped() {
        String sql = dynamic("s.t", "1 hour", "SELECT 1 AS x") + "CREATE WAREHOUSE w; DROP WAREHOUSE w;";
        assertThat(translate(sql, "vcluster", "w=etl").deployed())
                .containsSubsequence("CREATE VCLUSTER IF NOT EXISTS etl", "CREATE OR REPLACE DYNAMIC TABLE");
        assertThat(translate(sql, "vcluster", "w=etl", "vcluster", "v=etl").statuses())
                .containsExactly(Status.EXACT, Status.OMITTED, Status.OMITTED);
    }

    @Test
    void writesThatAreRolledBackDoNotRun() {
        String writes = "BEGIN TRANSACTION; DELETE FROM t; COMMIT; BEGIN; DELETE FROM t; ROLLBACK;";
        assertThat(translate(writes).statuses())
                .containsExactly(
                        Status.REVIEW, Status.EXACT, Status.OMITTED, Status.REVIEW, Status.MANUAL, Status.MANUAL);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            TIMEZONE = 'Europe/Oslo'  | OMITTED
            TIMEZONE = 'UTC'          | REVIEW
            WEEK_START = 0            | OMITTED
            WEEK_START = 1            | REVIEW
            DATE_INPUT_FORMAT = 'DD'  | REVIEW
            QUERY_TAG = 'x'           | OMITTED
            """)
    void aSessionParameterWarnsIfItChangesValues(String setting, Status status) {
        assertThat(translate("ALTER SESSION SET " + setting, "timezone", "Europe/Oslo")
                        .statuses())
                .containsExactly(status);
    }
}
