package io.dtmigrate.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dtmigrate.Projects;
import io.dtmigrate.api.Assumed;
import io.dtmigrate.api.DtMigrate;
import io.dtmigrate.api.Options;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code translate} makes of a stored profile in format 1, which is never made again. */
class ProfileFileTest {
    private static final Path RELEASED = Path.of("src/test/resources/released/profile-1");

    @TempDir
    Path project;

    private Path sql;
    private Path file;

    @BeforeEach
    void copyTheProject() throws IOException {
        sql = Files.copy(RELEASED.resolve("farm.sql"), project.resolve("farm.sql"));
        file = Files.copy(RELEASED.resolve(ProfileFile.NAME), project.resolve(ProfileFile.NAME));
    }

    @Test
    void itGivesTheZoneTheTypesAndTheFormsThatWereKept() throws IOException {
        Projects result = translate();

        assertThat(result.result().assumed())
                .containsExactly(new Assumed("FARM.MART.BIRTHS", "ascii-case", 1, true, true, List.of()));
        assertThat(result.file("sql/farm.sql")).contains("'Europe/Oslo'").doesNotContain("DT302");
        assertThat(ProfileFile.text(ProfileFile.read(file)).lines())
                .containsExactlyElementsOf(Files.readAllLines(file));
    }

    @Test
    void layoutCommentsAndTheLagMayChange() throws IOException {
        edit(
                sql,
                text -> text.replace("'1 hour'", "DOWNSTREAM INITIALIZE = ON_CREATE")
                        .replace(", ", ", -- why\r\n  "));

        assertThat(translate().result().assumed()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            UPPER(name);   UPPER(born)
            raw.cows;      raw.cows WHERE name = 'x'
            raw.cows;      other.raw.cows
            """)
    void aChangedQueryIsNotTrusted(String before, String after) throws IOException {
        edit(sql, text -> text.replace(before, after));
        Projects result = translate();

        assertThat(result.result().assumed()).isEmpty();
        assertThat(result.diagnostics("DT451")).hasSize(1);
    }

    @Test
    void aFormThatWasNotTestedStaysExact() throws IOException {
        edit(file, text -> text.replaceAll("\\[\"\\w+\"]", "[\"other\"]"));

        assertThat(translate().result().assumed()).isEmpty();
    }

    @Test
    void optionsAndDeclarationsWin() throws IOException {
        assertThat(translate("assume", "births=none").result().assumed()).isEmpty();
        assertThat(translate("timezone", "Asia/Tokyo").file("sql/farm.sql")).doesNotContain("Oslo");
        Projects against = translate("assume", "iso-dates");
        assertThat(against.result().assumed()).extracting(Assumed::profiled).containsExactly(false, true);
        assertThat(against.diagnostics("DT452").get(0).message()).endsWith("found 1 value against it");

        edit(sql, text -> "CREATE TABLE farm.raw.cows (born DATE, name VARCHAR, seen TIMESTAMP);" + text);
        assertThat(translate().result().wouldShorten()).isEmpty();
    }

    @Test
    void anEditorsEncodingChangesNothingAndTheConfigFileCanNameAnotherPlace() throws IOException {
        Files.writeString(
                project.resolve("moved.json"), Files.readString(file).replace("\n", "\r\n"), StandardCharsets.UTF_16);
        Files.delete(file);
        assertThat(translate().result().assumed()).isEmpty();

        Files.writeString(project.resolve("dtmigrate.yml"), "profile-file: moved.json");
        assertThat(translate().result().assumed()).hasSize(1);
        assertThatThrownBy(() -> translate("profile-file", "nowhere.json")).hasMessageContaining("nowhere.json");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            "format": 1;   "format": 2;      A later format needs a later version
            "format": 1,;  "other": 1,;      it has no format
            "sample";      <<<<<<< HEAD;     .json:4: this is not valid JSON
            "breaking": 1; "breaking": "no"; "breaking" must be a count
            Europe/Oslo;   Europe/Olso;      its timezone is unknown
            "tables";      "tabels";         "tables" must be an object
            """)
    void aDamagedFileIsRefusedWithItsCause(String before, String after, String cause) throws IOException {
        edit(file, text -> text.replace(before, after));

        assertThatThrownBy(this::translate).hasMessageContainingAll(ProfileFile.NAME, cause);
    }

    private Projects translate(String... options) {
        Options.Builder builder = Options.builder();
        for (int at = 0; at < options.length; at += 2) {
            builder.set(options[at], options[at + 1]);
        }
        return new Projects(DtMigrate.translate(List.of(project), builder.build()));
    }

    private static void edit(Path file, UnaryOperator<String> change) throws IOException {
        Files.writeString(file, change.apply(Files.readString(file)));
    }
}
