package io.dtmigrate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ValidateCommandTest {
    @TempDir
    Path temp;

    @Test
    void acceptsSingdataSql() {
        assertThat(Run.piping("SELECT a FROM s.t;", "validate", "-").code()).isZero();
    }

    @Test
    void pointsAtSnowflakeSql() {
        Run run = Run.piping("SELECT 1;\nSELECT IFF(a, 1, 2) FROM s.t;", "validate", "-");
        assertThat(run.code()).isEqualTo(1);
        assertThat(run.err()).startsWith("stdin.sql:2:8: error[DT503]: ");
    }

    @Test
    void checksAnOutputFolderThatWasEditedByHand() throws IOException {
        Run.piping("SELECT 1;", "translate", "-", "-o", temp);
        assertThat(Run.of("validate", temp).code()).isZero();

        Path edited = Files.writeString(temp.resolve("sql/stdin.sql"), "SELECT \"a\" FROM s.t;");
        assertThat(Run.of("validate", temp).err()).startsWith(edited + ":1:8: error[DT502]: ");
    }

    @Test
    void deepNestingNeedsNoLargeStackFromTheCaller() {
        String sql = "SELECT " + "ABS(".repeat(900) + "1" + ")".repeat(900);
        assertThat(Run.piping(sql, "validate", "-").code()).isZero();
    }

    @Test
    void aFolderWithoutSqlIsNotAPass() {
        assertThat(Run.of("validate", temp).code()).isEqualTo(2);
    }

    @Test
    void jsonHasEveryError() throws IOException {
        Run run = Run.piping("SELECT IFF(a, 1, 2);\n".repeat(40), "validate", "-", "--format", "json");
        assertThat(run.code()).isEqualTo(1);
        assertThat(new ObjectMapper().readTree(run.out()).findValuesAsText("code"))
                .hasSize(40)
                .containsOnly("DT503");
    }
}
