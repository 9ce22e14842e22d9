package io.dtmigrate.settings;

import static io.dtmigrate.Projects.dynamic;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dtmigrate.Projects;
import io.dtmigrate.api.DtMigrate;
import io.dtmigrate.api.Options;
import io.dtmigrate.api.Statement;
import io.dtmigrate.api.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AssumeOptionTest {
    private static final String PROJECT = "CREATE TABLE d.raw.t (s VARCHAR);"
            + dynamic("d.mart.a", "1 hour", "SELECT UPPER(s) AS s FROM d.raw.t")
            + dynamic("d.other.b", "1 hour", "SELECT UPPER(s) AS s FROM d.raw.t")
            + "INSERT INTO d.raw.t SELECT UPPER(s) FROM d.raw.t;";

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            iso-dates;            REVIEW; REVIEW
            ascii-case;           EXACT;  EXACT
            iso-dates, ASCII-CASE; EXACT; EXACT
            all;                  EXACT;  EXACT
            mart.*=all;           EXACT;  REVIEW
            b=ascii-case;         REVIEW; EXACT
            """)
    void itSettlesTheWarningOfTheTablesThatItNamesAndNeverOfAWrite(String value, Status a, Status b) {
        assertThat(Projects.translate(PROJECT, "assume", value).statuses())
                .containsExactly(Status.EXACT, a, b, Status.REVIEW);
    }

    @Test
    void theFileTakesNamesAndTablesAndNoneTakesThemBack(@TempDir Path dir) throws IOException {
        Path file = Files.writeString(dir.resolve("dtmigrate.yml"), """
                assume:
                  - ascii-case
                  - MART.A: [none, iso-dates]
                """);

        assertThat(DtMigrate.translateSql(
                                PROJECT, Options.builder().config(file).build())
                        .statements())
                .extracting(Statement::status)
                .containsExactly(Status.EXACT, Status.REVIEW, Status.EXACT, Status.REVIEW);
    }

    @Test
    void aMisspelledNameGetsTheNearestOne() {
        assertThatThrownBy(() -> Options.builder().set("assume", "iso-date")).hasMessageContaining("iso-dates");
    }
}
