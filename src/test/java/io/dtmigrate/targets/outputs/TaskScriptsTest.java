package io.dtmigrate.targets.outputs;

import static io.dtmigrate.Projects.translate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dtmigrate.Projects;
import io.dtmigrate.jdbc.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EnabledOnOs(OS.LINUX)
class TaskScriptsTest {
    private static final String GRAPH = """
            USE SCHEMA shop.s;
            CREATE TABLE inbox (id INT, price NUMBER(9, 2));
            CREATE TABLE sales (id INT, price NUMBER(9, 2));
            CREATE TABLE log (note VARCHAR);
            CREATE TASK take SCHEDULE = '1 HOUR' AS DELETE FROM sales;
            CREATE TASK last FINALIZE = take AS INSERT INTO log VALUES ('end');
            CREATE TASK total AS INSERT INTO log SELECT 'sum ' || SUM(price) FROM sales;
            CREATE TASK wipe AFTER take AS TRUNCATE TABLE sales;
            ALTER TASK total ADD AFTER take;
            ALTER TASK take MODIFY AS
            BEGIN
              CREATE TEMPORARY TABLE fresh AS SELECT id, NVL(price, 0) AS price FROM inbox;
              BEGIN TRANSACTION;
              MERGE INTO sales t USING fresh f ON t.id = f.id
                WHEN MATCHED THEN UPDATE SET price = f.price
                WHEN NOT MATCHED THEN INSERT (id, price) VALUES (id, price);
              DELETE FROM inbox;
              COMMIT;
            END;
            SELECT SYSTEM$TASK_DEPENDENTS_ENABLE('take');
            ALTER TASK wipe SUSPEND;
            """;

    /** Prints the name of the file that it is given last, and fails if that holds $FAIL. */
    private static final String CLIENT = """
            for file; do :; done
            basename "$file"
            case $file in *"${FAIL:-nothing}"*) exit 1 ;; esac""";

    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource({"singdata, cz-cli", "databricks, dbsqlcli", "spark, spark-sql", "duckdb, duckdb"})
    void aGraphRunsInOrderAndAFailureSkipsAllButTheFinalizer(String target, String client) throws Exception {
        JobFolder jobs =
                JobFolder.of(folder, translate(GRAPH, "target", target)).with(client, CLIENT);
        assertThat(jobs.output(jobs.cronJob()[5]).lines())
                .containsExactly("task_s_take.sql", "task_s_total.sql", "task_s_last.sql");
        JobFolder.Result failed = jobs.run("FAIL=take " + jobs.cronJob()[5]);
        assertThat(failed.code()).isOne();
        assertThat(failed.printed().lines().filter(line -> line.endsWith(".sql")))
                .containsExactly("task_s_take.sql", "task_s_last.sql");
    }

    @Test
    void aLoadRunsOnceForEachNewFileAndTheRestOnlyIfAllWereLoaded() throws Exception {
        JobFolder jobs = JobFolder.of(folder, translate("""
                        CREATE TASK s.k SCHEDULE = '1 HOUR' AS BEGIN COPY INTO t FROM @~; DELETE FROM t; END;
                        ALTER TASK s.k RESUME;""")).with("cz-cli", """
                        shift 6
                        file=$(basename "$1")
                        shift
                        case $file in *.files.sql) cat listing ;; *) echo "$file" "$@" ;; esac""");
        Files.writeString(folder.resolve("listing"), "new:7:a b/$(x):1.csv\nnew:8:*\n");
        assertThat(jobs.output(jobs.cronJob()[5]).lines())
                .containsExactly(
                        "task_s_k.sql --variable file=a b/$(x):1.csv --variable modified=7",
                        "task_s_k.sql --variable file=* --variable modified=8",
                        "task_s_k.then.sql");
        for (String line : new String[] {"unfinished:7:a.csv", "new:7:it's.csv"}) {
            Files.writeString(folder.resolve("listing"), line + "\n");
            JobFolder.Result result = jobs.run(jobs.cronJob()[5]);
            assertThat(result.code()).isOne();
            assertThat(result.printed()).contains(line.split(":", -1)[2]).doesNotContain("--variable", "then.sql");
        }
    }

    @Test
    @Tag("engine")
    void theLedgerOfALoadHidesTheFilesThatAreDone() throws IOException {
        Projects project = translate("""
                CREATE TASK s.k SCHEDULE = '1 HOUR' AS COPY INTO s.t FROM @files/in PATTERN = '.*/[0-9]/.*';
                ALTER TASK s.k RESUME;""");
        // DuckDB stands in for Singdata, with a table for the volume's directory.
        DuckDb lake = new DuckDb(folder.resolve("lake.duckdb"));
        lake.run("""
                CREATE SCHEMA s; CREATE MACRO unix_timestamp(t) AS t; CREATE MACRO startswith(a, b) AS starts_with(a, b);
                CREATE MACRO assert_true(ok, why) AS CASE WHEN NOT ok THEN error(why) END; CREATE TABLE s.t (a INT);
                CREATE TABLE directory AS FROM (VALUES ('in/1/a', 5, 1), ('in/2/b', 5, 1), ('inbox/3/c', 5, 1),
                  ('in/x/d', 5, 1), ('out/1/e', 5, 1), ('in/4/', 0, 1)) f (relative_path, size, last_modified_time)""");
        String listing = project.file("schedule/task_s_k.files.sql")
                .replace("SHOW VOLUME DIRECTORY s.files", "FROM directory")
                .replace("RLIKE", "SIMILAR TO");
        String load = project.file("schedule/task_s_k.sql").replace("${modified}", "1");
        assertThat(lake.run(listing)).containsExactly("new:1:in/1/a", "new:1:in/2/b", "new:1:inbox/3/c");
        lake.run("INSERT INTO s.t VALUES (1)");
        assertThatThrownBy(() -> lake.run(listing)).hasMessageContaining("The table has rows");
        lake.run(load.replaceAll("(?s)COPY INTO.*?;", "").replace("${file}", "in/1/a"));
        lake.run(load.replaceAll("(?s)COPY INTO.*", "").replace("${file}", "in/2/b"));
        assertThat(lake.run(listing)).containsExactly("new:1:inbox/3/c", "unfinished:1:in/2/b");
        lake.run("UPDATE directory SET last_modified_time = 2 WHERE relative_path = 'in/1/a'");
        assertThat(lake.run(listing)).contains("new:2:in/1/a");

        lake.run("DROP TABLE s.t_loaded_files;"
                + Files.readString(Path.of("src/test/resources/released/ledger-1/ledger.sql"))
                + Files.readString(Path.of("src/test/resources/released/ledger-1/rows.sql")));
        assertThat(lake.run(listing)).containsExactly("new:1:inbox/3/c", "unfinished:1:in/2/b");
        lake.run("INSERT INTO s.t_loaded_files VALUES ('dtmigrate_format', '', 2, TRUE)");
        assertThatThrownBy(() -> lake.run(listing))
                .hasMessageContaining("A later release of dtmigrate wrote s.t_loaded_files");
    }

    @Test
    @Tag("engine")
    void theJobsLeaveSnowflakesRowsOnDuckDb() throws Exception {
        Projects project = translate(GRAPH, "target", "duckdb");
        JobFolder jobs = JobFolder.of(folder, project).with("duckdb", CLIENT);
        DuckDb lake = new DuckDb(folder.resolve("lake.duckdb"));
        lake.run(project.file("deploy.sql"));
        for (String arrivals : new String[] {"(1, 2.50), (2, NULL)", "(2, 4), (3, 1)"}) {
            lake.run("INSERT INTO s.inbox VALUES " + arrivals);
            for (String file : jobs.output(jobs.cronJob()[5]).lines().toList()) {
                lake.run(Files.readString(folder.resolve("schedule").resolve(file)));
            }
        }
        assertThat(lake.run("SELECT id || ':' || price FROM s.sales ORDER BY id"))
                .containsExactly("1:2.50", "2:4.00", "3:1.00");
        assertThat(lake.run("SELECT note FROM s.log")).containsExactly("sum 2.50", "end", "sum 7.50", "end");
        assertThat(lake.run("SELECT id FROM s.inbox")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            USING CRON 0 23 * * * America/Los_Angeles | 2026-01-10T07:00:00Z | true
            USING CRON 0 23 * * * America/Los_Angeles | 2026-07-10T07:00:00Z | false
            USING CRON 0 23 * * * America/Los_Angeles | 2026-07-10T06:00:00Z | true
            USING CRON 0 * * * * Asia/Kolkata         | 2026-07-10T06:30:00Z | true
            USING CRON 0 * * * * Asia/Kolkata         | 2026-07-10T06:00:00Z | false
            USING CRON 0 0 1 * MON UTC                | 2026-07-06T00:00:00Z | true
            USING CRON 0 0 1 * MON UTC                | 2026-07-07T00:00:00Z | false
            USING CRON 0 0 L * * UTC                  | 2026-02-28T00:00:00Z | true
            USING CRON 0 0 L * * UTC                  | 2026-03-28T00:00:00Z | false
            USING CRON 0 0 * * 5L UTC                 | 2026-07-31T00:00:00Z | true
            USING CRON 0 0 * * 5L UTC                 | 2026-07-24T00:00:00Z | false
            90 MINUTES                                | 2026-07-10T01:30:00Z | true
            90 MINUTES                                | 2026-07-10T01:00:00Z | false
            """)
    void aJobStartsAtItsTimesInItsZone(String schedule, Instant now, boolean due) throws Exception {
        // A clock that stands at the instant, and counts days from there.
        String clock = """
                PATH=${PATH#*:}
                [ "$1" = -d ] || exec date -d @%1$d "$1"
                exec date -d "$(date -d @%1$d +%%F) $(echo "$2" | sed 's/ / today /')" "$3"
                """.formatted(now.getEpochSecond());
        JobFolder jobs = JobFolder.of(
                        folder,
                        translate("CREATE TASK k SCHEDULE = '" + schedule + "' AS DELETE FROM t; ALTER TASK k RESUME"))
                .with("cz-cli", CLIENT)
                .with("date", clock);
        String[] job = jobs.cronJob();
        int minute = now.atOffset(ZoneOffset.UTC).getMinute();
        assertThat(job[0]).matches("\\*|(.*,)?" + minute + "(,.*)?");
        assertThat(jobs.run(job[5]).printed()).matches(due ? "task_\\w*k.sql\n" : "");
    }
}
