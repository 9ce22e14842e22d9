package io.dtmigrate.cli;

import static io.dtmigrate.Projects.dynamic;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.dtmigrate.jdbc.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code profile --data}, and what {@code translate} and {@code status --checks} make of it. */
@Tag("engine")
class ProfileCommandTest {
    private static final String PROJECT = "USE SCHEMA shop.s; CREATE TABLE t (id INT, day VARCHAR, city VARCHAR);\n"
            + dynamic("days", "1 hour", "SELECT id, TRY_TO_DATE(day) AS d, id / 3 AS third FROM t")
            + dynamic("cities", "1 hour", "SELECT UPPER(city) AS city FROM t JOIN days USING (id)");

    @TempDir
    Path project;

    @TempDir
    Path data;

    @TempDir
    Path temp;

    private Path file;

    @BeforeEach
    void writeProjectAndRows() throws IOException {
        file = project.resolve("dtmigrate-profile.json");
        Files.writeString(project.resolve("shop.sql"), PROJECT);
        Files.writeString(data.resolve("t.csv"), "id,day,city\n1,2024-01-02,Oslo\n2,2024-01-03,Gießen\n");
    }

    @Test
    void translateTakesWhatTheRowsKeepAndASecondRunChangesNothing() throws IOException {
        Run run = profile();
        String first = Files.readString(file);

        assertThat(run.out())
                .containsPattern("SHOP.S.DAYS +iso-dates +kept +by 2 values")
                .containsPattern("SHOP.S.CITIES +ascii-case +broken +by 1 of 2 values, at shop.sql:3");
        assertThat(run.err()).contains("Plain forms for 1 expression in 1 table", "only from --assume");
        assertThat(run.code()).isZero();
        assertThat(assumed()).containsExactly("SHOP.S.DAYS iso-dates");
        assertThat(first).doesNotContain("Oslo", "Gie", "2024");
        assertThat(profile()).isEqualTo(run);
        assertThat(file).hasContent(first);
    }

    @Test
    void aSampleLooksAtFewerRowsAndTheFileSaysSo() {
        assertThat(profile("--sample", 1).out()).containsPattern("CITIES +ascii-case +kept +by 1 value\n");
        assertThat(file).content().contains("\"sample\": 1,");
        assertThat(profile("--sample", 0).err()).contains("--sample must be a number of rows");
    }

    @Test
    void aTableWithNoRowsProvesNothing() throws IOException {
        Files.writeString(data.resolve("t.csv"), "id,day,city\n");
        Files.writeString(
                project.resolve("tail.sql"), dynamic("last", "1 hour", "SELECT TO_DATE(MAX(day)) AS d FROM t"));

        assertThat(profile().out()).containsPattern("DAYS +iso-dates +not tested +shop.sql:2: no rows reach it");
        assertThat(assumed()).isEmpty();
    }

    @Test
    void aMisnamedFileAndAFailedQueryNeedAttention() throws IOException {
        Files.writeString(project.resolve("tail.sql"), dynamic("odd", "1 hour", "SELECT UPPER(s) AS s FROM missing"));
        Files.writeString(data.resolve("mising.csv"), "s\na\n");
        Run run = profile();

        assertThat(run.err())
                .contains("mising.csv is named after no table", "columns of SHOP.S.MISSING cannot be read");
        assertThat(run.out()).containsPattern("ODD +ascii-case +not tested +tail.sql:1: it reads SHOP.S.MISSING");
        assertThat(run.code()).isEqualTo(1);
        assertThat(assumed()).containsExactly("SHOP.S.DAYS iso-dates");
    }

    @Test
    void anUndeclaredSourceGetsTheColumnsOfItsFile() throws IOException {
        Files.writeString(
                project.resolve("shop.sql"),
                dynamic("s.a", "1 hour", "SELECT * REPLACE (day::DATE AS day) FROM raw.typed")
                        + dynamic("s.b", "1 hour", "SELECT id / 2 AS half, \"city\" AS city FROM raw.t"));
        new DuckDb(temp.resolve("make.duckdb"))
                .run("COPY (SELECT '2024-01-02' AS day, 1.5::DECIMAL(9, 2) AS price) TO '"
                        + data.resolve("typed.parquet") + "'");
        assertThat(Run.of("translate", project).err()).contains("DT302");

        assertThat(profile().code()).isZero();

        assertThat(file)
                .content()
                .contains(
                        "\"DAY\": \"VARCHAR\"",
                        "\"PRICE\": \"NUMBER(9,2)\"",
                        "\"ID\": \"INT\"",
                        "\"city\": \"VARCHAR\"");
        assertThat(Run.of("translate", project).err())
                .doesNotContain("DT302")
                .contains("warning[DT453]: the profile inferred the types of RAW.T from text files");
        assertThat(assumed()).containsExactly("S.A iso-dates");
        assertThat(Run.of("rehearse", project, "--data", data).code()).isZero();
    }

    @Test
    void itReplacesADamagedProfileButNoOtherFile() throws IOException {
        profile();
        Files.writeString(file, "<<<<<<< HEAD\n" + Files.readString(file));
        assertThat(profile().code()).isZero();

        Run run = profile("--profile-file", project.resolve("shop.sql"));
        assertThat(run.err()).contains("shop.sql is not a profile");
        assertThat(project.resolve("shop.sql")).hasContent(PROJECT);
        assertThat(Run.of("profile", project.resolve("shop.sql"), "--data", data)
                        .err())
                .contains("Name a file with --profile-file");
        assertThat(Run.of("profile", project).err()).contains("say where the rows are");
    }

    @Test
    void statusFailsOnceALaterRowBreaksAnAssumption() throws IOException {
        Path out = temp.resolve("out");
        DuckDb lake = new DuckDb(temp.resolve("lake.duckdb"));
        profile("--target", "duckdb");
        Run.of("translate", project, "--target", "duckdb", "-o", out, "--no-html");
        Run.of("deploy", out, "--url", lake.url());
        lake.run("INSERT INTO s.t VALUES (1, '2024-01-02', 'Oslo')");
        Run kept = Run.of("status", out, "--url", lake.url(), "--checks");
        assertThat(kept.out()).containsPattern("SHOP.S.DAYS +iso-dates +kept\n");
        assertThat(kept.code()).isZero();

        lake.run("INSERT INTO s.t VALUES (3, '01/02/2024', 'Bern')");

        Run broken = Run.of("status", out, "--url", lake.url(), "--checks");
        assertThat(broken.out()).containsPattern("SHOP.S.DAYS +iso-dates +broken by 1 row\n");
        assertThat(broken.code()).isEqualTo(1);
        assertThat(Run.of("status", out, "--url", lake.url(), "--checks", "--format", "json")
                        .out())
                .contains("\"breaking_rows\": 1");
        assertThat(Run.of("status", out, "--url", lake.url()).code()).isZero();
        assertThat(Run.of("status", out, "--url", lake.url(), "--checks", "--select", "cities")
                        .code())
                .isZero();

        Files.writeString(out.resolve("checks.sql"), "-- shop.sql:2: SHOP.S.DAYS assumes iso-dates\nDELETE FROM s.t;");
        Run edited = Run.of("status", out, "--url", lake.url(), "--checks");
        assertThat(edited.out()).contains("not checked: checks.sql no longer has its query");
        assertThat(edited.code()).isEqualTo(1);
    }

    @Test
    void statusChecksTheViewsOfASelectedTableAndFailsForWhatHasNoCheck() throws IOException {
        Path out = temp.resolve("out");
        DuckDb lake = new DuckDb(temp.resolve("lake.duckdb"));
        Files.writeString(
                project.resolve("tail.sql"),
                "CREATE VIEW w AS SELECT (SELECT TO_DATE(MAX(day)) FROM t WHERE t.id = days.id) AS d FROM days;"
                        + dynamic("reader", "1 hour", "SELECT d FROM w"));
        Run.of("translate", project, "--target", "duckdb", "--assume", "all", "-o", out, "--no-html");
        Run.of("deploy", out, "--url", lake.url());

        Run run = Run.of("status", out, "--url", lake.url(), "--checks", "--select", "reader");

        assertThat(run.out())
                .containsPattern("SHOP.S.W +iso-dates +not checked: line 1: its rows depend")
                .doesNotContain("CITIES");
        assertThat(run.code()).isEqualTo(1);
    }

    private Run profile(Object... flags) {
        return Run.of(Stream.concat(Stream.of("profile", project, "--data", data), Stream.of(flags))
                .toArray());
    }

    private List<String> assumed() throws IOException {
        JsonNode report = new ObjectMapper()
                .readTree(Run.of("translate", project, "--format", "json").out());
        return report.path("assumptions")
                .valueStream()
                .map(entry -> entry.path("object").asText() + " "
                        + entry.path("assumption").asText())
                .toList();
    }
}
