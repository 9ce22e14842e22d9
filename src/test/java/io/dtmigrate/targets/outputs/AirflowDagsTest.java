package io.dtmigrate.targets.outputs;

import static io.dtmigrate.Projects.dynamic;
import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.api.Diagnostic;
import io.dtmigrate.api.OutputFile;
import io.dtmigrate.schedule.TaskSchedule;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AirflowDagsTest {
    private static final String TABLES = "CREATE TABLE s.t (n INT);\n"
            + dynamic("s.a", "5 minutes", "SELECT n FROM s.t")
            + "CREATE VIEW s.v AS SELECT n FROM s.a;\n"
            + dynamic("s.b", "5 minutes", "SELECT n FROM s.v")
            + dynamic("s.c", "1 hour", "SELECT n FROM s.b");

    private static Projects translate(String sql, String target, String schedule) {
        return Projects.translate(sql, "emit", "airflow", "target", target, "schedule", schedule);
    }

    private static String dags(Projects project) {
        String file = project.file(AirflowDags.FILE);
        return file.substring(file.indexOf("with scheduled"));
    }

    private static List<String> codes(Projects project) {
        return project.result().diagnostics().stream().map(Diagnostic::code).toList();
    }

    @Test
    void eachPeriodIsADagWithTheEdgesAmongItsTables() {
        assertThat(dags(translate(
                        TABLES + dynamic("s.d", "5 minutes", "SELECT no_such(n) AS n FROM s.t"),
                        "singdata",
                        "external")))
                .isEqualTo("""
                        with scheduled("every_5_minutes", CronTriggerTimetable("*/5 * * * *", timezone="UTC")):
                            # input.sql:2: S.A
                            refresh(
                                "s.a",
                                "REFRESH DYNAMIC TABLE s.a",
                            )
                            # input.sql:4: S.B
                            refresh(
                                "s.b",
                                "REFRESH DYNAMIC TABLE s.b",
                                after=["s.a"],
                            )
                            # S.D is left out. See the report.


                        with scheduled("every_1_hour", CronTriggerTimetable("0 * * * *", timezone="UTC")):
                            # input.sql:5: S.C
                            refresh(
                                "s.c",
                                "REFRESH DYNAMIC TABLE s.c",
                            )
                        """);
    }

    @ParameterizedTest
    @CsvSource({"spark, INSERT OVERWRITE TABLE s.b", "duckdb, CREATE OR REPLACE TABLE s.b"})
    void aTargetWithoutTimersNeedsNoScheduleOption(String target, String refresh) {
        Projects project = translate(TABLES, target, "mirror");
        assertThat(project.file(AirflowDags.FILE)).contains(refresh, "after=[\"s.a\"]", "pool=NAME");
        assertThat(codes(project)).doesNotContain("DT460", "DT461");
    }

    @Test
    void tablesWithTimersGetNoDag() {
        Projects project = translate(TABLES, "databricks", "mirror");
        assertThat(project.result().files()).extracting(OutputFile::path).doesNotContain(AirflowDags.FILE);
        assertThat(codes(project)).contains("DT460");
    }

    @Test
    void besideTimersATableThatReadsTheClockIsForcedInOneSession() {
        Projects project = translate(
                TABLES + dynamic("s.d", "1 day", "SELECT n FROM s.t WHERE n > YEAR(CURRENT_DATE)"),
                "singdata",
                "mirror");
        assertThat(dags(project))
                .containsSubsequence(
                        "full.refresh = true\",", "\"REFRESH DYNAMIC TABLE s.d\",", "full.refresh = false\",")
                .doesNotContain("s.a");
        assertThat(codes(project)).contains("DT461");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            90 minutes                                | DeltaTriggerTimetable(timedelta(minutes=90))
            USING CRON 5/20 3 * jan-feb MON Europe/Oslo | CronTriggerTimetable("5,25,45 3 * 1,2 1", timezone="Europe/Oslo")
            USING CRON 0 0 L * * UTC                  | CronTriggerTimetable("0 0 L * *", timezone="UTC")
            USING CRON 0 0 * * 5L UTC                 | CronTriggerTimetable("0 0 * * L5", timezone="UTC")
            """)
    void aTaskKeepsItsTimes(String schedule, String timetable) {
        assertThat(AirflowTimetables.of(TaskSchedule.parse(schedule))).isEqualTo(timetable);
    }
}
