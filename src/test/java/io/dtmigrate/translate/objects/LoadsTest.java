package io.dtmigrate.translate.objects;

import static io.dtmigrate.Projects.oneLine;
import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.api.Diagnostic;
import io.dtmigrate.api.OutputFile;
import io.dtmigrate.api.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoadsTest {
    private static final String SETUP = """
            USE SCHEMA d.s; CREATE TABLE t (a INT, b VARCHAR); CREATE TABLE v (doc VARIANT);
            CREATE STAGE pq URL = 's3://bucket/lake' STORAGE_INTEGRATION = i FILE_FORMAT = (TYPE = PARQUET);
            CREATE STAGE txt FILE_FORMAT = (TYPE = CSV COMPRESSION = NONE);
            """;

    private static Projects translate(String target, String sql) {
        return Projects.translate(SETUP + sql, "target", target);
    }

    private static Projects task(String target, String body) {
        return translate(target, "CREATE TASK k SCHEDULE = '1 HOUR' AS " + body + "; ALTER TASK k RESUME;");
    }

    /** All SQL that runs, in sql/ and in schedule/. */
    private static String running(Projects project) {
        return project.result().files().stream()
                .filter(file -> file.path().matches("(sql|schedule)/.*\\.sql"))
                .map(file -> oneLine(file.content()))
                .collect(Collectors.joining(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            singdata   | COPY INTO t FROM (SELECT $1:id, f.$1['a b']::TEXT FROM @pq f) | SELECT CAST(id AS BIGINT), CAST(`a b` AS STRING) FROM VOLUME s.pq USING PARQUET;
            singdata   | COPY INTO t FROM (SELECT 1, METADATA$FILENAME FROM @pq)       | CONCAT('lake/', '${file}') FROM VOLUME s.pq USING PARQUET FILES ('${file}');
            singdata   | COPY INTO t FROM @txt/x/ PATTERN = '.*/a/.*'                  | STARTSWITH(relative_path, 'x/') AND CONCAT('/', relative_path) RLIKE '^.*/a/.*$'
            singdata   | COPY INTO v FROM @txt FILE_FORMAT = (TYPE = JSON STRIP_OUTER_ARRAY = TRUE) | SELECT item FROM VOLUME s.txt (c1 STRING) USING CSV OPTIONS ('sep' = '\\001', 'lineSep' = '\\002',
            singdata   | CREATE PIPE p AUTO_INGEST = TRUE AS COPY INTO t FROM @txt     | CREATE PIPE IF NOT EXISTS s.p
            singdata   | CREATE PIPE p AUTO_INGEST = TRUE AS COPY INTO t FROM @txt/x/  | FILES ('${file}');
            singdata   | COPY INTO @pq/out/day FROM t                                  | SUBDIRECTORY 'out/' FROM (SELECT * FROM s.t) FILE_FORMAT = (TYPE = PARQUET) filename_prefix = 'day' include_job_id = 'TRUE';
            singdata   | COPY INTO @pq/out/ FROM (SELECT a FROM t) OVERWRITE = TRUE    | filename_prefix = 'data';
            databricks | COPY INTO t (b) FROM (SELECT $2 FROM @txt/x/) FILES = ('y')   | (SELECT _c1 AS b FROM '/Volumes/d/s/txt/') FILEFORMAT = CSV FILES = ('x/y')
            databricks | COPY INTO v FROM @pq FORCE = TRUE                             | COPY_OPTIONS ('force' = 'true');
            databricks | CREATE PIPE p AUTO_INGEST = TRUE AS COPY INTO v FROM @pq      | PARSE_JSON(TO_JSON(STRUCT(*))) AS doc
            """)
    void translates(String target, String sql, String expected) {
        Projects project = translate(target, sql);
        assertThat(project.last().status()).isEqualTo(Status.REVIEW);
        assertThat(running(project)).contains(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            singdata   | COPY INTO v FROM @pq                                           | whole row
            singdata   | COPY INTO t FROM (SELECT $1:a, $2 FROM @pq)                    | only the field $1
            singdata   | COPY INTO t FROM @pq                                           | 1 values for 2 columns
            singdata   | COPY INTO u FROM @pq MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE   | table's columns
            singdata   | COPY INTO @txt/x/ FROM v FILE_FORMAT = (TYPE = JSON)           | only to CSV and Parquet
            singdata   | COPY INTO @txt/x/ FROM t SINGLE = TRUE                         | replaces a single file
            databricks | COPY INTO @txt/x/ FROM t                                       | replaces that of an earlier run
            databricks | COPY INTO t FROM @~                                            | no volume for a user
            databricks | COPY INTO u FROM @txt                                          | table's columns
            duckdb     | COPY INTO t FROM @txt                                          | no translation
            """)
    void refuses(String target, String sql, String why) {
        Projects project = translate(target, sql);
        assertThat(project.last().status()).isEqualTo(Status.MANUAL);
        assertThat(project.diagnostics("DT401")).map(Diagnostic::message).anyMatch(message -> message.contains(why));
    }

    @Test
    void aLoadThatNeedsAScriptNamesOneThatIsWrittenAndNotScheduled() {
        String copy = "COPY INTO t FROM (SELECT 1, METADATA$FILENAME FROM @pq);";
        Projects project = translate("singdata", copy + copy);
        assertThat(project.diagnostics("DT615").get(1).message()).endsWith("schedule/copy_s_t_2.sh");
        assertThat(project.result().files())
                .map(OutputFile::path)
                .contains("schedule/copy_s_t_1.sh", "schedule/copy_s_t_2.sh")
                .doesNotContain("schedule/crontab");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            COPY INTO t FROM @txt                                    | true
            BEGIN DELETE FROM t; COPY INTO t FROM @txt; END          | true
            BEGIN TRUNCATE TABLE t; COPY INTO t FROM @txt; END       | false
            COPY INTO t FROM @txt FORCE = TRUE                       | false
            COPY INTO t FROM @txt PURGE = TRUE                       | false
            COPY INTO t (a) FROM (SELECT $1 FROM @txt) PURGE = TRUE  | true
            """)
    void aJobRemembersItsFilesWhereSnowflakeDoes(String body, boolean remembers) {
        assertThat(running(task("singdata", body)).contains("s.t_loaded_files")).isEqualTo(remembers);
    }

    /** Users keep these tables, so a ledger with other columns needs another name. */
    @ParameterizedTest
    @ValueSource(strings = {"singdata", "databricks"})
    void theLedgerKeepsItsNameAndColumns(String target) throws IOException {
        String stored = Files.readString(Path.of("src/test/resources/released/ledger-1/ledger.sql"));
        assertThat(running(task(target, "COPY INTO t FROM @txt PATTERN = '.*/a/.*'"))
                        .replace(" d.s.", " s."))
                .contains(stored.strip());
    }

    @Test
    void databricksLoadsEveryFileAgainIntoATruncatedTable() {
        assertThat(running(task("databricks", "BEGIN TRUNCATE TABLE t; COPY INTO t FROM @txt; END")))
                .contains("COPY_OPTIONS ('force' = 'true')");
    }

    @Test
    void aPausedPipeGetsNoJob() {
        Projects project = translate("databricks", """
                CREATE PIPE p AUTO_INGEST = TRUE AS COPY INTO t FROM @txt;
                ALTER PIPE p SET PIPE_EXECUTION_PAUSED = TRUE;""");
        assertThat(running(project)).doesNotContain("COPY INTO");
    }

    @Test
    void aStreamOfFilesIsMadeOnlyIfSomethingReadsIt() {
        Projects trigger = translate("singdata", """
                CREATE STREAM f ON STAGE txt;
                CREATE TASK k SCHEDULE = '1 HOUR' WHEN SYSTEM$STREAM_HAS_DATA('f') AS COPY INTO t FROM @txt;
                ALTER TASK k RESUME;""");
        assertThat(trigger.statuses()).endsWith(Status.OMITTED, Status.REVIEW, Status.OMITTED);
        assertThat(trigger.diagnostics("DT614"))
                .noneMatch(found -> found.message().contains("WHEN"));
        assertThat(running(translate("singdata", "CREATE STREAM f ON STAGE pq; SELECT relative_path FROM f")))
                .contains("DIRECTORY = (ENABLE = TRUE", "CREATE STREAM s.f ON VOLUME s.pq;");
    }

    @Test
    void zonedTimestampsInTextAreReadInTheAccountsZone() {
        String sql = SETUP + "CREATE TABLE z (at TIMESTAMP_LTZ); COPY INTO z FROM @txt";
        assertThat(running(Projects.translate(sql, "timezone", "Europe/Oslo"))).contains("'timeZone' = 'Europe/Oslo'");
        assertThat(Projects.translate(sql).diagnostics("DT608"))
                .anyMatch(found -> found.hint().contains("--timezone"));
    }

    @Test
    void aVolumeWithTheNameOfASchemaCanBeRenamed() {
        String sql = SETUP + "CREATE STAGE s; COPY INTO t FROM @s";
        assertThat(Projects.translate(sql).diagnostics("DT611").get(0).hint()).contains("--map D.S.S=s_files");
        Projects renamed = Projects.translate(sql, "map", "D.S.S=s_files");
        assertThat(renamed.diagnostics("DT611")).isEmpty();
        assertThat(running(renamed)).contains("EXISTS s.s_files;", "FROM VOLUME s.s_files");
    }

    @Test
    void aMergeOnSingdataNamesTheSourceOfWhatItInserts() {
        assertThat(running(translate("singdata", """
                MERGE INTO t USING (SELECT 1 AS a, 'x' AS c) n ON t.a = n.a
                WHEN NOT MATCHED AND a > 0 THEN INSERT (a, b) VALUES (a, c)"""))).contains("AND n.a > 0 THEN INSERT (a, b) VALUES (n.a, c)");
    }
}
