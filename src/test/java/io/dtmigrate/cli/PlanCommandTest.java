package io.dtmigrate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlanCommandTest {
    private static final String CHAIN = """
            CREATE DYNAMIC TABLE s.a TARGET_LAG = DOWNSTREAM WAREHOUSE = w AS SELECT id FROM s.raw;
            CREATE VIEW s.v AS SELECT id FROM s.a;
            CREATE DYNAMIC TABLE s.b TARGET_LAG = '10 minutes' WAREHOUSE = w AS SELECT id FROM s.v;
            """;

    @TempDir
    private Path folder;

    @Test
    void comparesTheModesForAPipedProject() {
        assertThat(Run.piping(CHAIN, "plan", "-")).isEqualTo(new Run(0, """
                Table         Lag  Interval  Worst staleness  Refreshes a day      Refresh
                S.A    downstream        5m               5m              288  incremental
                S.B           10m       10m              15m              144  incremental  past its lag

                The path behind each broken lag, with its intervals:
                  15m against 10m: S.A (5m) -> S.B (10m)

                --schedule      Refreshes a day  Broken lags  Furthest past its lag
                mirror (above)              432            1  S.B, 15m against 10m
                preserve-lag                576            0  -
                external                    288            0  -
                """, ""));
    }

    @Test
    void takesTheModePinsAndDurationsFromTheSettings() throws IOException {
        Files.writeString(folder.resolve("chain.sql"), CHAIN);
        Files.writeString(
                folder.resolve("dtmigrate.yml"),
                "schedule: preserve-lag\nintervals: {a: 2 minutes}\nrefresh-durations: {s.b: 1 minute}\n");
        assertThat(Run.of("plan", folder).out())
                .contains("preserve-lag (above)")
                .containsPattern("S.B +10m +7m +10m");
        assertThat(Run.of("plan", folder, "--schedule", "external").out()).contains("external (above)");
    }

    @Test
    void pointsAtTheSettingThatNamesNoTable() throws IOException {
        Files.writeString(folder.resolve("chain.sql"), CHAIN);
        Files.writeString(folder.resolve("dtmigrate.yml"), "intervals:\n  s.a: 2 minutes\n  s.x: 2 minutes\n");
        assertThat(Run.of("plan", folder).err()).contains("dtmigrate.yml:3:3: warning[DT211]", "s.x: 2 minutes");
    }

    @Test
    void printsTheReportOrAGraph() {
        assertThat(Run.piping(CHAIN, "plan", "-", "--format", "json").out())
                .contains("\"worst_staleness_seconds\": 900")
                .isEqualTo(
                        Run.piping(CHAIN, "translate", "-", "--format", "json").out());
        assertThat(Run.piping(CHAIN, "plan", "-", "--format", "mermaid").out())
                .startsWith("flowchart LR\n")
                .contains("S.B<br>lag 10m, every 10m, worst 15m\"]:::late");
    }

    @Test
    void anErrorFailsThePlan() {
        Run run = Run.piping(CHAIN + "CREATE DYNAMIC TABLE s.c TARGET_LAG = AS SELECT (;", "plan", "-");
        assertThat(run.code()).isEqualTo(1);
        assertThat(run.err()).contains("stdin.sql:4:");
        assertThat(run.out()).contains("S.B");
    }

    @Test
    void translateWritesTheScriptsAndThePageUnlessToldNotTo() {
        Run.piping(CHAIN, "translate", "-", "-o", folder, "--schedule", "external");
        assertThat(folder.resolve("schedule/every_10_minutes.sql"))
                .content()
                .endsWith("\nREFRESH DYNAMIC TABLE s.a;\nREFRESH DYNAMIC TABLE s.b;\n");
        assertThat(folder.resolve("deploy.sql")).content().doesNotContain("INTERVAL");
        assertThat(folder.resolve("report.html")).content().contains("\"name\":\"S.B\"");
        Run.piping(CHAIN, "translate", "-", "-o", folder, "--no-html");
        assertThat(folder.resolve("report.html")).doesNotExist();
    }
}
