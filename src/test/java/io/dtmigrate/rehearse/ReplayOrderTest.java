package io.dtmigrate.rehearse;

import static io.dtmigrate.Projects.dynamic;
import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.cli.Run;
import io.dtmigrate.input.Loaded;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("engine")
class ReplayOrderTest {
    @TempDir
    private Path folder;

    private String copied(String files) {
        Run run = Run.of(
                "rehearse", Loaded.write(folder, files), "--format", "csv", "--query", "SELECT a FROM s.c ORDER BY a");
        assertThat(run.code()).as(run.err()).isZero();
        return run.out();
    }

    @Test
    void aCopyOfADynamicTableSeesItsManualRefresh() {
        assertThat(
                        copied(
                                "@ a.sql\nCREATE TABLE s.t (a INT);" + dynamic("s.d", "1 hour", "SELECT a FROM s.t")
                                        + "INSERT INTO s.t VALUES (1); ALTER DYNAMIC TABLE s.d REFRESH; CREATE TABLE s.c AS SELECT a FROM s.d;"))
                .isEqualTo("a\n1\n");
    }

    @Test
    void aFileThatSortsBeforeItsSourcesWaitsForTheirRows() {
        assertThat(copied("""
                @ marts.sql
                CREATE TABLE s.c AS SELECT a FROM s.staged; INSERT INTO s.c VALUES (5);
                @ raw.sql
                CREATE TABLE s.t (a INT); INSERT INTO s.t VALUES (1);
                @ staging.sql
                CREATE TABLE s.staged (a INT); INSERT INTO s.staged SELECT a + 1 FROM s.t;
                """)).isEqualTo("a\n2\n5\n");
    }

    @Test
    void aReplacedSchemaLeavesATableThatIsCreatedAfterIt() {
        String export = """
                CREATE OR REPLACE SCHEMA s;
                CREATE OR REPLACE VIEW s.c AS SELECT a FROM s.t UNION ALL SELECT a FROM s.u;
                CREATE TABLE s.t AS SELECT N AS a;
                CREATE TABLE s.u AS SELECT -N AS a;
                """;
        assertThat(copied("@ a.sql\n" + export.replace("N AS", "1 AS") + "@ b.sql\n" + export.replace("N AS", "2 AS")))
                .isEqualTo("a\n-2\n2\n");
    }

    @Test
    void aTruncateAboveTheCreateLeavesItsRows() {
        assertThat(copied("@ a.sql\nTRUNCATE TABLE IF EXISTS s.c; CREATE OR REPLACE TABLE s.c AS SELECT 1 AS a;"))
                .isEqualTo("a\n1\n");
    }

    @Test
    void aCopyThroughAViewWaitsForAFileOfRows() {
        assertThat(copied("""
                @ a.sql
                CREATE TABLE s.c AS SELECT a FROM s.v;
                @ b.sql
                CREATE VIEW s.v AS SELECT a FROM s.t;
                @ c.sql
                CREATE TABLE s.t (a INT);
                @ d.sql
                INSERT INTO s.t VALUES (1);
                """)).isEqualTo("a\n1\n");
    }
}
