package io.dtmigrate.targets.outputs;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.api.DtMigrate;
import io.dtmigrate.api.Options;
import io.dtmigrate.schedule.RefreshJob;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CrontabTest {
    private static final String PIPELINE = """
            CREATE DYNAMIC TABLE s.t0 TARGET_LAG = DOWNSTREAM WAREHOUSE = w AS SELECT 1 AS a;
            CREATE DYNAMIC TABLE s.t1 TARGET_LAG = '1 hour' WAREHOUSE = w AS SELECT a FROM s.t0;
            CREATE DYNAMIC TABLE s.t2 TARGET_LAG = '10 minutes' WAREHOUSE = w AS SELECT a FROM s.t0;
            """;

    @TempDir
    private Path folder;

    private static Map<String, String> files(String sql, String target, String schedule) {
        Map<String, String> files = new LinkedHashMap<>();
        DtMigrate.translateSql(
                        sql,
                        Options.builder()
                                .target(target)
                                .set("schedule", schedule)
                                .build())
                .files()
                .forEach(file -> files.put(file.path(), file.content()));
        files.keySet().removeIf(path -> !path.startsWith("schedule/"));
        return files;
    }

    @Test
    void writesOneOrderedScriptForEachPeriod() {
        Map<String, String> files = files(PIPELINE, "singdata", "external");
        assertThat(files.keySet())
                .containsExactly(
                        "schedule/every_10_minutes.sql",
                        "schedule/every_1_hour.sql",
                        "schedule/crontab",
                        "schedule/studio-tasks.sh");
        assertThat(files.get("schedule/every_10_minutes.sql")).isEqualTo("""
                -- Run every 10 minutes, in this order, and never two runs at once.
                REFRESH DYNAMIC TABLE s.t0;
                REFRESH DYNAMIC TABLE s.t2;
                """);
        assertThat(files(PIPELINE, "singdata", "mirror")).isEmpty();
    }

    @Test
    void suitsAnotherRunnerAndLeavesCommentsAlone() {
        Map<String, String> files = files(PIPELINE.replace("SELECT 1", "SELECT ${unset}"), "duckdb", "external");
        assertThat(files).doesNotContainKey("schedule/studio-tasks.sh");
        assertThat(files.get("schedule/every_1_hour.sql")).endsWith("\n-- S.T1 is not deployed.\n");
        assertThat(files.get("schedule/crontab")).contains(" duckdb -bail ");
        assertThat(new Crontab("run --at %H").line(new RefreshJob(Duration.ofHours(1), List.of()), ".sql"))
                .contains(" run --at \\%H ");
    }

    @ParameterizedTest
    @CsvSource({
        "1 minute, * * * * *, 0 * * * * ? *",
        "7 minutes, */5 * * * *, 0 */5 * * * ? *",
        "90 minutes, 0 * * * *, 0 0 * * * ? *",
        "5 hours, 0 */4 * * *, 0 0 0-23/4 * * ? *",
        "3 days, 0 0 * * *, 0 0 0 * * ? *",
        "30 days, 0 0 * * 0, 0 0 0 ? * SUN *"
    })
    void aLagBecomesAPeriodThatCronRepeatsEvenly(String lag, String unix, String quartz) {
        Map<String, String> files = files(
                "CREATE DYNAMIC TABLE t TARGET_LAG = '" + lag + "' WAREHOUSE = w AS SELECT 1 AS a;",
                "singdata",
                "external");
        assertThat(files.get("schedule/crontab")).contains("\n" + unix + " flock ");
        assertThat(files.get("schedule/studio-tasks.sh")).contains("--cron '" + quartz + "'");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aCronJobCannotOverlapItself() throws Exception {
        JobFolder jobs = JobFolder.of(folder, Projects.translate(PIPELINE, "schedule", "external"));
        String job = jobs.cronJob()[5];
        // The client starts the same job again while its own run is still going.
        jobs.with("cz-cli", "echo \"$*\"\n[ -n \"$AGAIN\" ] || AGAIN=1 " + job + " || echo skipped");
        assertThat(jobs.output(job).lines())
                .containsExactly(
                        "sql --sync --write --timeout 86400 -f " + folder + "/schedule/every_10_minutes.sql",
                        "skipped");
    }
}
