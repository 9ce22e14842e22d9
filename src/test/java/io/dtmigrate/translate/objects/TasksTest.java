package io.dtmigrate.translate.objects;

import static io.dtmigrate.Projects.translate;
import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.api.OutputFile;
import io.dtmigrate.api.Status;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TasksTest {
    private static final String SETUP = """
            USE SCHEMA d.s; CREATE TABLE t (a INT); CREATE TABLE u (a INT); CREATE STREAM c ON TABLE t;
            """;
    private static final String TASK = SETUP + "CREATE TASK k SCHEDULE = '5 MINUTE' AS DELETE FROM t;\n";

    private static Projects live(String definition) {
        return checked(SETUP + "CREATE TASK k SCHEDULE = '5 MINUTE' " + definition + ";\nALTER TASK k RESUME;");
    }

    /** Also checks that every file that a diagnostic names is written. */
    private static Projects checked(String sql) {
        Projects project = translate(sql);
        project.result()
                .diagnostics()
                .forEach(found -> assertThat(Pattern.compile("schedule/[\\w.-]*\\w")
                                .matcher(found.message() + " " + found.hint())
                                .results()
                                .map(MatchResult::group))
                        .isSubsetOf(paths(project)));
        return project;
    }

    private static List<String> paths(Projects project) {
        return project.result().files().stream().map(OutputFile::path).toList();
    }

    private static List<String> statements(Projects project) {
        return project.file("schedule/task_s_k.sql")
                .lines()
                .filter(line -> !line.startsWith("--"))
                .toList();
    }

    @Test
    void aJobHasTheLastScheduleAndBody() {
        Projects project = checked(TASK + """
                ALTER TASK k SET SCHEDULE = '120 MINUTE';
                ALTER TASK k MODIFY AS DELETE FROM u WHERE NVL(a, 0) = 0;
                ALTER TASK k RESUME;
                """);
        assertThat(statements(project)).containsExactly("DELETE FROM s.u WHERE NVL(a, 0) = 0;");
        assertThat(project.file("schedule/crontab")).contains("\n0 */2 * * * flock -n ");
        assertThat(project.statuses()).endsWith(Status.EXACT, Status.OMITTED, Status.OMITTED, Status.OMITTED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "ALTER TASK k RESUME; ALTER TASK k SUSPEND;",
                "ALTER TASK k RESUME; DROP TASK k;",
                "ALTER TASK k RESUME; DROP SCHEMA s;",
                "ALTER TASK k RESUME; DROP DATABASE IF EXISTS d;",
                "ALTER TASK k RESUME; CREATE OR REPLACE TASK k SCHEDULE = '5 MINUTE' AS DELETE FROM t;",
                "ALTER TASK k UNSET SCHEDULE; ALTER TASK k RESUME;",
                "CREATE TASK j AFTER k AS DELETE FROM u; ALTER TASK j RESUME;"
            })
    void aTaskThatIsOffGetsNoJob(String history) {
        Projects project = checked(TASK + history);
        assertThat(paths(project)).noneMatch(path -> path.startsWith("schedule/"));
        assertThat(project.sql()).contains("-- DELETE FROM s.t WHERE 1 = 1;");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"DROP SCHEMA d.other;", "DROP DATABASE s;", "DROP TABLE u;", "DROP SCHEMA s; UNDROP SCHEMA s;"})
    void aTaskKeepsItsJobWhileItsSchemaStays(String drop) {
        assertThat(paths(checked(TASK + "ALTER TASK k RESUME;" + drop))).contains("schedule/task_s_k.sql");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "AS BEGIN DELETE FROM u; INSERT INTO u SELECT a FROM t; END",
                "AS EXECUTE IMMEDIATE $$ BEGIN DELETE FROM u; INSERT INTO u SELECT a FROM t; RETURN 'ok'; END; $$",
                "AS CALL p(); CREATE PROCEDURE p() RETURNS TEXT AS $$ BEGIN DELETE FROM u; INSERT INTO u SELECT a FROM t; END $$"
            })
    void aBodyOfPlainStatementsIsTranslated(String body) {
        assertThat(statements(live(body)))
                .containsExactly("DELETE FROM s.u WHERE 1 = 1;", "INSERT INTO s.u SELECT a FROM s.t;");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "AS BEGIN IF (1 = 1) THEN DELETE FROM u; END IF; END",
                "AS DECLARE n INT; BEGIN DELETE FROM u WHERE a = :n; END",
                "AS BEGIN DELETE FROM u; EXCEPTION WHEN OTHER THEN DELETE FROM t; END",
                "AS BEGIN DELETE FROM u; RETURN 1; DELETE FROM t; END",
                "AS BEGIN BEGIN TRANSACTION; DELETE FROM u; ROLLBACK; END",
                "AS BEGIN BEGIN TRANSACTION; INSERT INTO u SELECT a FROM c; INSERT INTO t SELECT a FROM c; COMMIT; END",
                "AS CALL p(); CREATE PROCEDURE p() RETURNS TEXT LANGUAGE JAVASCRIPT AS $$ return 'x' $$",
                "AS CALL p(); CREATE PROCEDURE p() RETURNS TEXT AS $$ BEGIN CALL p(); END $$",
                "AS BEGIN SELECT COUNT(*) INTO :n FROM t; END",
                "WHEN 1 = 2 AS DELETE FROM u"
            })
    void anythingElseIsManual(String definition) {
        Projects project = live(definition);
        assertThat(project.statuses().get(4)).isEqualTo(Status.MANUAL);
        assertThat(project.diagnostics("DT101")).isEmpty();
        assertThat(paths(project)).noneMatch(path -> path.startsWith("schedule/"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INSERT INTO u SELECT a FROM c        | 0
            INSERT INTO u SELECT COUNT(*) FROM c | 1
            DELETE FROM u                        | 1
            """)
    void leavingOutAStreamTestIsReportedUnlessItIsHarmless(String body, int warnings) {
        assertThat(live("WHEN SYSTEM$STREAM_HAS_DATA('c') AS " + body).diagnostics("DT614"))
                .hasSize(warnings);
    }

    @ParameterizedTest
    @ValueSource(strings = {"DELETE FROM u WHERE a = '${x}'", "COPY INTO u FROM '@~/${x}/'"})
    void aPlaceholderWithNoValueKeepsAJobFromRunning(String body) {
        Projects project = live("AS " + body);
        assertThat(project.file("schedule/task_s_k.sql")).contains("It waits for ${x}.");
        assertThat(project.diagnostics("DT127")).isEmpty();
    }

    @Test
    void aTaskAfterAManualOneDoesNotRun() {
        Projects project = checked(SETUP + """
                CREATE TASK j SCHEDULE = '5 MINUTE' AS CALL elsewhere();
                CREATE TASK k AFTER j AS DELETE FROM u;
                ALTER TASK k RESUME; ALTER TASK j RESUME;
                """);
        assertThat(project.file("schedule/task_s_k.sql")).contains("Nothing runs this yet. It waits for D.S.J.");
        assertThat(paths(project)).doesNotContain("schedule/crontab");
    }
}
