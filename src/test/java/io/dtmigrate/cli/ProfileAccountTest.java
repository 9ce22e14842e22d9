package io.dtmigrate.cli;

import static io.dtmigrate.Projects.dynamic;
import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.jdbc.StandInSnowflake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** {@code profile} on the stand-in for Snowflake, which fails a test that sends anything but a query. */
@Tag("engine")
class ProfileAccountTest {
    @RegisterExtension
    final StandInSnowflake snowflake = new StandInSnowflake();

    @TempDir
    Path project;

    private Path file;

    @BeforeEach
    void fillTheAccount() throws IOException {
        file = project.resolve("dtmigrate-profile.json");
        // The manual's pages: REGEXP_LIKE matches the whole subject, and OCTET_LENGTH counts the bytes of UTF-8.
        snowflake.account().load("""
                CREATE MACRO REGEXP_LIKE(subject, pattern) AS REGEXP_FULL_MATCH(subject, pattern);
                CREATE MACRO OCTET_LENGTH(text) AS STRLEN(text);
                CREATE SCHEMA SHOP.RAW;
                CREATE TABLE SHOP.RAW.VISITS (KIND VARCHAR, DAY VARCHAR, CITY VARCHAR, PAID DECIMAL(38, 2), SEEN TIMESTAMP);
                INSERT INTO SHOP.RAW.VISITS (KIND, DAY, CITY) VALUES
                  ('it''s', '2024-01-02', 'Oslo'), ('it''s', '2024-01-03', 'Gießen'), ('old', '01/02/2024', 'Bern');
                """);
        Files.writeString(
                project.resolve("shop.sql"),
                "USE SCHEMA shop.raw; SET kind = 'it''s';\n"
                        + dynamic(
                                "recent",
                                "1 hour",
                                "WITH v AS (SELECT * FROM visits WHERE kind = $kind)"
                                        + " SELECT TO_DATE(day) AS d, UPPER(city) AS city, seen::TIMESTAMP_LTZ AS at FROM v")
                        + dynamic("every", "1 hour", "SELECT TO_DATE(day) AS d FROM visits"));
    }

    @Test
    void oneRunSettlesTheZoneTheTypesAndTheFormsThatFit() {
        assertThat(Run.of("translate", project).err()).contains("DT302");

        Run run = profile();

        assertThat(run.out())
                .containsPattern("RECENT +iso-dates +kept +by 2 values")
                .containsPattern("RECENT +ascii-case +broken +by 1 of 2 values")
                .containsPattern("EVERY +iso-dates +broken +by 1 of 3 values");
        assertThat(run.code()).isZero();
        assertThat(snowflake.queries)
                .filteredOn(sql -> sql.contains("COUNT(*)"))
                .hasSize(2);
        assertThat(file)
                .content()
                .contains("\"timezone\": \"Europe/Oslo\"", "\"PAID\": \"NUMBER(38,2)\"", "\"SEEN\": \"TIMESTAMP_NTZ\"")
                .doesNotContain("Bern", "2024", "it's", "horse");
        Run translated = Run.of("translate", project);
        assertThat(translated.err()).doesNotContain("DT302", "DT453").contains("Plain forms for 1 expression");
        assertThat(translated.out()).contains("'Europe/Oslo'");
        assertThat(Run.of("translate", project, "--timezone", "Asia/Tokyo").out())
                .doesNotContain("Oslo");
    }

    @Test
    void aRehearsalReadsAFileByTheAccountsTypes(@TempDir Path data) throws IOException {
        Files.writeString(data.resolve("visits.csv"), "kind,day,city\nit's,2024-01-02,007\n");
        profile();

        Run run =
                Run.of("rehearse", project, "--data", data, "--query", "SELECT d, city FROM recent", "--format", "csv");

        assertThat(run.out()).contains("2024-01-02,007");
    }

    @Test
    void aRoleThatSeesNothingLeavesTheEarlierProfile() throws IOException {
        profile();
        String before = Files.readString(file);
        snowflake.account().load("DROP TABLE SHOP.RAW.VISITS");

        Run run = profile();

        assertThat(run.err()).contains("every query failed, so no profile was written");
        assertThat(run.code()).isEqualTo(2);
        assertThat(file).hasContent(before);
    }

    private Run profile() {
        return Run.of("profile", project, "--source-url", snowflake.url());
    }
}
