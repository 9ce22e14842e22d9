package io.dtmigrate.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Golden;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TranslateCommandTest {
    @TempDir
    Path temp;

    private Path project;
    private Path out;

    @BeforeEach
    void writeProject() throws IOException {
        project = Files.createDirectory(temp.resolve("project"));
        out = temp.resolve("out");
        Files.writeString(project.resolve("a.sql"), "SELECT 41;\n");
    }

    @Test
    void withoutAFolderItPrintsTheSqlAndWritesNothing() {
        Run run = Run.of("translate", project);
        assertThat(run.code()).isZero();
        assertThat(run.out()).contains("SELECT 41;");
        assertThat(run.err()).contains("1 statement for singdata");
        assertThat(Golden.contents(temp)).containsOnlyKeys("project/a.sql");
    }

    @Test
    void standardInputTakesItsPlaceAmongTheInputs() {
        assertThat(Run.piping("SELECT 40;", "translate", "-", project).out())
                .containsSubsequence("SELECT 40;", "SELECT 41;");
    }

    @Test
    void jsonOnStandardOutputIsTheReport() {
        Run run = Run.of("translate", project, "-o", out, "--format", "json");
        assertThat(out.resolve("report.json")).hasContent(run.out());
        assertThat(run.out()).contains("\"format\": 1", "\"file\": \"a.sql\"");
    }

    @Test
    void anOutputFolderInsideTheInputIsNotRead() {
        Path inside = project.resolve("out");
        Run.of("translate", project, "-o", inside);
        Map<String, String> first = Golden.contents(inside);
        assertThat(Run.of("translate", project, "-o", inside).code()).isZero();
        assertThat(Golden.contents(inside)).containsKey("sql/a.sql").isEqualTo(first);
    }

    @Test
    void checkPrintsADiffAndWritesNothing() throws IOException {
        Run.of("translate", project, "-o", out);
        Map<String, String> written = Golden.contents(out);
        assertThat(Run.of("translate", project, "-o", out, "--check").code()).isZero();

        Files.writeString(project.resolve("a.sql"), "SELECT 42;\n");
        Run check = Run.of("translate", project, "-o", out, "--check");
        assertThat(check.code()).isEqualTo(1);
        assertThat(check.out()).containsSubsequence("--- a/sql/a.sql", "\n-", "SELECT 41;\n+", "SELECT 42;");
        assertThat(Golden.contents(out)).isEqualTo(written);
    }

    @Test
    void anEditedFileIsReplacedOnlyByForce() throws IOException {
        Run.of("translate", project, "-o", out);
        Files.writeString(out.resolve("sql/a.sql"), "-- mine");
        Run refused = Run.of("translate", project, "-o", out);
        assertThat(refused.code()).isEqualTo(2);
        assertThat(refused.err()).contains("sql/a.sql was edited", "--force");
        assertThat(out.resolve("sql/a.sql")).hasContent("-- mine");

        assertThat(Run.of("translate", project, "-o", out, "--force").code()).isZero();
        assertThat(out.resolve("sql/a.sql")).content().contains("SELECT 41;");
    }

    @Test
    void aWarningFailsOnlyAStrictRun() throws IOException {
        Files.writeString(project.resolve("a.sql"), "SELECT 'café';\n", ISO_8859_1);
        assertThat(Run.of("translate", project).code()).isZero();
        Run strict = Run.of("translate", project, "--strict");
        assertThat(strict.code()).isEqualTo(1);
        assertThat(strict.err()).contains(project.resolve("a.sql") + ":1:12: warning[DT001]: ");
    }

    @Test
    void aWarningAboutNoObjectIsAcceptedWithoutOne() throws IOException {
        Files.writeString(
                project.resolve("a.sql"), "-- café\nCREATE TABLE s.t (a INT WITH MASKING POLICY m);", ISO_8859_1);
        Files.writeString(
                project.resolve("dtmigrate.yml"),
                "accept: [{code: DT001, reason: Read.}, {code: DT405, reason: All.}]");

        assertThat(Run.of("translate", project).err())
                .contains("DT001 is accepted (Read.)", "warning[DT405]")
                .doesNotContain("warning[DT001]");
    }

    @Test
    void anErrorFailsTheRunAndTheRestIsWritten() throws IOException {
        Files.createSymbolicLink(project.resolve("b.sql"), temp.resolve("nothing"));
        assertThat(Run.of("translate", project, "-o", out).code()).isEqualTo(1);
        assertThat(out.resolve("sql/a.sql")).exists();
    }

    @Test
    void anUnreadableFileLeavesTheEarlierOutputWhole() throws IOException {
        Files.writeString(temp.resolve("linked"), "CREATE TABLE s.t (a INT);");
        Files.createSymbolicLink(project.resolve("b.sql"), temp.resolve("linked"));
        Run.of("translate", project, "-o", out);
        Map<String, String> written = Golden.contents(out);
        Files.delete(temp.resolve("linked"));

        Run refused = Run.of("translate", project, "-o", out);
        assertThat(refused.code()).isEqualTo(2);
        assertThat(refused.err()).contains("b.sql: this cannot be read", "is left as it was");
        assertThat(Golden.contents(out)).containsKey("sql/b.sql").isEqualTo(written);

        assertThat(Run.of("translate", project, "-o", out, "--force").code()).isEqualTo(1);
        assertThat(out.resolve("sql/b.sql")).doesNotExist();
    }

    @Test
    void aFaultInAnOverrideIsShownAtItsOwnPath() throws IOException {
        Files.writeString(project.resolve("a.sql"), "CREATE TABLE s.t (a INT);");
        Path override = Files.createDirectory(temp.resolve("by_hand")).resolve("S.T.sql");
        Files.writeString(override, "CREATE TABLE s.t (a NUMBER);");

        assertThat(Run.of("translate", project, "--overrides", override.getParent())
                        .err())
                .contains(override + ":1:21: error");
    }

    @Test
    void aFlagBeatsTheFile() throws IOException {
        Files.writeString(project.resolve("dtmigrate.yml"), "target: duckdb\n");
        assertThat(Run.of("translate", project).err()).contains("for duckdb");
        assertThat(Run.of("translate", project, "--target", "singdata").err()).contains("for singdata");
    }

    @Test
    void credentialsAndControlCodesReachNeitherAScreenNorAReport() throws IOException {
        String sql = "CREATE USER u PASSWORD = 'hunter2' COMMENT = 'café \u001b[2J';\n";
        Files.writeString(project.resolve("a.sql"), sql, ISO_8859_1);
        Run screen = Run.onScreen("translate", project);
        assertThat(screen.out()).contains("PASSWORD").doesNotContain("hunter2", "\u001b");
        assertThat(screen.err()).contains("PASSWORD").doesNotContain("hunter2", "\u001b[2J");

        Run sarif = Run.of("translate", project, "-o", out, "--format", "sarif");
        assertThat(sarif.out()).contains("\"ruleId\": \"DT001\"").doesNotContain("hunter2");
        Golden.contents(out).forEach((path, content) -> {
            if (path.startsWith("report.")) {
                assertThat(content).doesNotContain("hunter2");
            }
        });
    }
}
