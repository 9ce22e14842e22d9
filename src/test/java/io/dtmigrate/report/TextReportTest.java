package io.dtmigrate.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.api.Diagnostic;
import io.dtmigrate.api.Severity;
import io.dtmigrate.api.Translation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TextReportTest {
    private final TextReport plain = new TextReport(false, Path::of);

    @Test
    void showsThePlaceTheLineAMarkerAndWhatToDo() {
        assertThat(plain.diagnostics(List.of(error("SELECT IFF(a, 1, 2)", 8, 3))))
                .isEqualTo("""
                        a.sql:12:8: error[DT503]: no such function
                         12 | SELECT IFF(a, 1, 2)
                            |        ^^^
                            = Use IF.

                        """);
    }

    @Test
    void theMarkerAllowsForTabsAndWideLetters() {
        assertThat(plain.diagnostics(List.of(error("\t'東京' IFF", 7, 3))))
                .contains("|     '東京' IFF\n", "|" + " ".repeat(12) + "^^^\n");
    }

    @Test
    void aLongLineIsCutAroundTheMarker() {
        List<String> lines = plain.diagnostics(List.of(error("a".repeat(5000) + "IFF" + "b".repeat(5000), 5001, 3)))
                .lines()
                .toList();
        assertThat(lines.get(1)).hasSizeLessThan(140);
        assertThat(lines.get(2).indexOf("^^^")).isEqualTo(lines.get(1).indexOf("IFF"));
    }

    @Test
    void aLongMessageIsNotCutInsideACharacter() {
        String message = "a".repeat(1999) + "\uD83D\uDE00";
        assertThat(plain.diagnostics(
                        List.of(new Diagnostic("DT503", Severity.ERROR, "a.sql", 1, 1, 1, message, "", ""))))
                .contains("aaa...");
    }

    @Test
    void onlyOurOwnColoursReachTheTerminal() {
        List<Diagnostic> diagnostics = List.of(error("\u001b[2J \u009b \u202e IFF", 10, 3));
        assertThat(plain.diagnostics(diagnostics)).doesNotContain("\u001b", "\u009b", "\u202e");
        assertThat(new TextReport(true, Path::of).diagnostics(diagnostics))
                .contains("\u001b[1;31merror[DT503]")
                .doesNotContain("\u001b[2J");
    }

    @Test
    void amongManyErrorsComeFirstAndRepeatsFold() {
        List<Diagnostic> diagnostics = new ArrayList<>();
        for (int line = 1; line <= 100; line++) {
            diagnostics.add(new Diagnostic("DT001", Severity.WARNING, "b.sql", line, 1, 1, "the same", "", "x"));
        }
        diagnostics.add(error("IFF", 1, 3));
        assertThat(plain.diagnostics(diagnostics))
                .startsWith("a.sql:12:1: error")
                .containsOnlyOnce("the same")
                .contains("... and 99 more of warning[DT001]");
        assertThat(TextReport.tally(diagnostics)).startsWith("1 error, 100 warnings.");
    }

    @Test
    void aSharedCauseIsShownOnceWithItsTables() {
        StringBuilder sql = new StringBuilder("CREATE TABLE s.t (d DATE);");
        for (int table = 1; table <= 40; table++) {
            sql.append(Projects.dynamic("s.d" + table, "1 hour", "SELECT d FROM s.t WHERE d > CURRENT_DATE"));
        }
        Translation result = Projects.translate(sql.toString()).result();
        assertThat(plain.diagnostics(result.diagnostics(), result.statements()))
                .containsOnlyOnce("rows depend on the clock")
                .containsPattern("= Shared by S.D1, S.D2, .* and \\d+ more");
    }

    private static Diagnostic error(String line, int column, int length) {
        return new Diagnostic(
                "DT503", Severity.ERROR, "a.sql", 12, column, length, "no such function", "Use IF.", line);
    }
}
