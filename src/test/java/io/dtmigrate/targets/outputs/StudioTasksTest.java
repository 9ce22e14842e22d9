package io.dtmigrate.targets.outputs;

import static io.dtmigrate.Projects.dynamic;
import static io.dtmigrate.Projects.translate;
import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs({OS.LINUX, OS.MAC})
class StudioTasksTest {
    @TempDir
    private Path folder;

    @Test
    void registersEachJobAndCanRunTwice() throws Exception {
        Projects project = translate(
                dynamic("s.d", "10 minutes", "SELECT 1 AS a") + """
                CREATE TASK s.a SCHEDULE = '120 MINUTE' AS DELETE FROM s.t;
                CREATE TASK s.b AFTER s.a AS DELETE FROM s.u;
                ALTER TASK s.b RESUME; ALTER TASK s.a RESUME;
                """, "schedule", "external", "vcluster", "etl");
        JobFolder jobs = JobFolder.of(folder, project).withStudio();
        jobs.output("export PREFIX=shop; sh schedule/studio-tasks.sh -p prod && sh schedule/studio-tasks.sh -p prod");
        Path studio = folder.resolve("studio");
        assertThat(studio.resolve("101/name")).hasContent("shop_every_10_minutes");
        assertThat(studio.resolve("101/vc")).hasContent("etl");
        assertThat(studio.resolve("102/cron")).hasContent("0 0 0-23/2 * * ? *");
        assertThat(studio.resolve("103/content")).hasContent(project.file("schedule/task_s_b.sql"));
        assertThat(studio.resolve("103/dep-tasks")).hasContent("[{\"taskId\":102,\"taskName\":\"shop_task_s_a\"}]");
        assertThat(studio.resolve("103/deployed")).exists();
        assertThat(studio.resolve("104")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            120 MINUTE                      | 0 0 0-23/2 * * ? *
            6 MINUTE                        | 0 */5 * * * ? *
            USING CRON 0 */4 * * * UTC      | 0 0 0-20/4 * * ? *
            USING CRON 5 4 * * MON-WED UTC  | 0 5 4 ? * MON,TUE,WED *
            USING CRON 0,30 9-17 * * * UTC  | 0 */30 9-17 * * ? *
            """)
    void theCommandsInAHintRun(String schedule, String cron) throws Exception {
        Projects project = translate("CREATE TASK k SCHEDULE = '" + schedule + "' AS CALL elsewhere(1)");
        List<String> commands = Pattern.compile("`(cz-cli [^`]+)`")
                .matcher(project.diagnostics("DT401").get(0).hint())
                .results()
                .map(found -> found.group(1))
                .toList();
        JobFolder.of(folder, project)
                .withStudio()
                .output("cz-cli task create-folder FOLDER && " + String.join(" && ", commands));
        assertThat(folder.resolve("studio/101/cron")).hasContent(cron);
        assertThat(folder.resolve("studio/101/deployed")).exists();
    }

    @ParameterizedTest
    @ValueSource(strings = {"*/6 * * * *", "0 9,12,20 * * *", "0 0 L * *", "0 0 1 1 *", "0 0 1 * MON"})
    void timesThatTheClientCannotTakeAreLeftToTheCrontab(String cron) {
        Projects project = translate(
                "CREATE TASK k SCHEDULE = 'USING CRON " + cron + " UTC' AS DELETE FROM t; ALTER TASK k RESUME;");
        assertThat(project.file("schedule/studio-tasks.sh")).doesNotContain("save-cron");
        assertThat(project.diagnostics("DT614").get(0).message()).contains("studio-tasks.sh leaves this graph out");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "create j --type SQL",
                "create k --type SQL --folder f",
                "save-cron k --cron '0 */2 * * *'",
                "save-cron k --cron '*/6 * * * *'",
                "save-cron k --cron '0 0 L * *'",
                "save-cron k --cron '0 0 * * *' --zone UTC",
                "save-config k",
                "deploy k"
            })
    void theStandInRefusesWhatTheClientDoes(String command) throws Exception {
        JobFolder jobs = JobFolder.of(folder, translate("")).withStudio();
        jobs.output("cz-cli task create-folder f && cz-cli task create k --type SQL --folder f");
        assertThat(jobs.run("cz-cli task " + command).code()).isEqualTo(2);
    }
}
