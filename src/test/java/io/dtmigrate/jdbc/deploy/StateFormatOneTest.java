package io.dtmigrate.jdbc.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.cli.Run;
import io.dtmigrate.jdbc.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An output folder, and the state in format 1 that its deploy left on DuckDB. They are never made again. */
@Tag("engine")
class StateFormatOneTest {
    private static final Path STORED = Path.of("src/test/resources/released/state-1");
    private static final Path OUTPUT = STORED.resolve("output");

    private DuckDb lake;

    @BeforeEach
    void deployAndPutTheStoredStateBack(@TempDir Path temp) throws IOException {
        lake = new DuckDb(temp.resolve("lake.duckdb"));
        assertThat(Run.of("deploy", OUTPUT, "--url", lake.url()).code()).isZero();
        lake.run(Files.readString(STORED.resolve("state.sql")));
    }

    @Test
    void nothingIsCreatedAgain() {
        assertThat(Run.of("deploy", OUTPUT, "--url", lake.url(), "--dry-run")
                        .out()
                        .lines())
                .map(line -> line.split(" ")[0])
                .containsExactly("unchanged", "unchanged", "refresh");
    }

    @Test
    void theStoredCheckRuns() {
        lake.run("INSERT INTO mart.cows VALUES (1, 'Bl\u00fcmchen')");

        assertThat(Run.of("status", OUTPUT, "--url", lake.url(), "--checks").out())
                .contains("broken by 1 row");
    }

    @Test
    void aLaterFormatStopsTheDeploy() {
        lake.run("UPDATE dtmigrate_state.objects SET facts = REPLACE(facts, '\"format\":\"1\"', '\"format\":\"2\"')");
        lake.run("INSERT INTO mart.cows VALUES (1, 'Rosa')");

        Run run = Run.of("deploy", OUTPUT, "--url", lake.url());

        assertThat(run.code()).isNotZero();
        assertThat(run.err()).contains("written by a later version");
        assertThat(lake.run("SELECT tag FROM mart.tags")).isEmpty();
    }
}
