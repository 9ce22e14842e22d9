package io.dtmigrate.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dtmigrate.compiler.CompiledColumns;
import io.dtmigrate.compiler.Targets;
import io.dtmigrate.input.load.Inputs;
import io.dtmigrate.settings.Flags;
import io.dtmigrate.settings.Option;
import io.dtmigrate.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputsTest {
    @TempDir
    Path temp;

    @Test
    void filesComeInNaturalOrderAndOthersAreLeftOut() {
        create(
                "10_x.sql 2_x.SQL B.sql a/b.sql a-2.sql a.sql notes.txt .git/x.sql node_modules/x.sql env/pyvenv.cfg env/x.sql");

        assertThat(Loaded.from(temp).paths())
                .containsExactly("2_x.SQL", "10_x.sql", "a.sql", "a/b.sql", "a-2.sql", "B.sql");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            old          | a.sql b.sql x/a.sql
            /old/        | a.sql b.sql x/a.sql x/old/c.sql
            a.sql        | b.sql old/c.sql x/old/c.sql
            x/*.sql      | a.sql b.sql old/c.sql x/old/c.sql
            x/**         | a.sql b.sql old/c.sql
            **/old/?.sql | a.sql b.sql x/a.sql
            {a,c}.sql    | b.sql
            [!b].sql     | b.sql
            """)
    void excludesReadAsInGitignore(String glob, String left) {
        create("a.sql b.sql old/c.sql x/a.sql x/old/c.sql");

        assertThat(paths(Flags.none(Targets.IDS).with(Option.EXCLUDE, glob), temp))
                .containsExactly(left.split(" "));
    }

    @Test
    void aGlobThatIsNoneIsRefused() {
        create("a.sql");

        assertThatThrownBy(() -> paths(Flags.none(Targets.IDS).with(Option.EXCLUDE, "[a"), temp))
                .hasMessageContaining("is not a glob");
    }

    @Test
    void pathsThatCollideGoUnderTheirInputsAndAFileIsReadOnce() {
        create("one/a.sql two/A.sql x/one/a.sql");

        assertThat(paths(
                        Flags.none(Targets.IDS),
                        temp.resolve("two"),
                        temp.resolve("one"),
                        temp.resolve("x/one"),
                        temp.resolve("two/A.sql")))
                .containsExactly("two/A.sql", "one/a.sql", "one-2/a.sql");
    }

    @Test
    void aLinkIsFollowedSidewaysButNeitherTwiceNorUp() throws IOException {
        create("project/sub/a.sql common/b.sql beside.sql");
        Files.createSymbolicLink(temp.resolve("project/again"), Path.of("sub"));
        Files.createSymbolicLink(temp.resolve("project/linked"), Path.of("../common"));
        Files.createSymbolicLink(temp.resolve("project/sub/up"), Path.of("../.."));

        Loaded loaded = Loaded.from(temp.resolve("project"));

        assertThat(loaded.paths()).containsExactly("linked/b.sql", "sub/a.sql");
        assertThat(loaded.codes()).containsExactly("DT003", "DT003");
    }

    @Test
    void conflictMarkersAreNamed() {
        Loaded.write(temp, "@ a.sql\nSELECT 1;\n<<<<<<< HEAD\nSELECT 2;\n=======\nSELECT 3;\n>>>>>>> other\n");

        assertThat(Loaded.from(temp).findings()).singleElement().satisfies(finding -> {
            assertThat(finding.message()).contains("Git conflict markers");
            assertThat(finding.at()).hasToString("a.sql:2:1");
        });
    }

    private void create(String paths) {
        Stream.of(paths.split(" ")).forEach(path -> Loaded.write(temp, "@ " + path + "\nSELECT 1;\n"));
    }

    private static List<String> paths(Flags flags, Path... inputs) {
        Settings settings = flags.settingsFor(List.of());
        return Inputs.load(List.of(inputs), settings, new CompiledColumns(settings), finding -> {}).stream()
                .map(script -> script.file().path())
                .toList();
    }
}
