package io.dtmigrate.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.api.Diagnostic;
import io.dtmigrate.api.DtMigrate;
import io.dtmigrate.api.Options;
import io.dtmigrate.api.Severity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AcceptedOutputWarningsTest {
    @ParameterizedTest
    @CsvSource({"airflow, singdata, DT460", "dbt, spark, DT446", "move, singdata, DT430"})
    void aWarningOfEmitIsAcceptedAndItsEntryCountsAsUsed(String emit, String target, String code, @TempDir Path project)
            throws IOException {
        Files.writeString(
                project.resolve("a.sql"),
                "CREATE TABLE s.t (n INT);" + Projects.dynamic("s.d", "1 hour", "SELECT n FROM s.t"));
        Files.writeString(project.resolve("dtmigrate.yml"), "accept:\n  - code: " + code + "\n    reason: Known.\n");

        List<Diagnostic> said = DtMigrate.translate(
                        List.of(project),
                        Options.builder().target(target).set("emit", emit).build())
                .diagnostics();

        assertThat(said)
                .filteredOn(one -> one.code().equals(code) || one.message().contains(code))
                .extracting(Diagnostic::severity)
                .containsExactly(Severity.NOTE);
    }
}
