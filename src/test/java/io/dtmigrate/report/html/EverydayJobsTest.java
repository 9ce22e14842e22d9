package io.dtmigrate.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.api.Diagnostic;
import io.dtmigrate.api.DtMigrate;
import io.dtmigrate.api.Options;
import io.dtmigrate.api.Severity;
import io.dtmigrate.api.Statement;
import io.dtmigrate.api.Status;
import io.dtmigrate.api.Translation;
import io.dtmigrate.report.Project;
import io.dtmigrate.report.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;

/** What people come to the page for: a diagnostic's line, a table's cause, a sum to check, and a link to send on. */
class EverydayJobsTest extends OpenPage {
    private static final String TABLE = "CREATE TABLE s.t (a INT);\n";

    static Stream<Path> fixtures() throws IOException {
        try (Stream<Path> folders = Files.list(Path.of("fixtures"))) {
            return folders
                    .filter(Files::isDirectory)
                    .filter(folder -> !folder.endsWith("values"))
                    .sorted()
                    .toList()
                    .stream();
        }
    }

    @ParameterizedTest
    @MethodSource("fixtures")
    void eachDiagnosticSitsUnderItsOwnSourceLine(Path fixture) throws IOException {
        assertPlaced(DtMigrate.translate(List.of(fixture), Options.defaults()));
    }

    @Test
    void aTemplateThatAddsAndDropsLinesKeepsItsDiagnosticsInPlace() throws IOException {
        Translation translation = Projects.translate("""
                SELECT
                  {# two lines
                     that vanish #}
                  {% for n in [1, 2, 3] %}
                  {{ n }} AS c{{ n }},
                  {% endfor %}
                  nope(1) AS last;
                """).result();
        assertPlaced(translation);
        assertThat(texts("#statement .row:has(+ .remarks) > *")).containsExactly("7", "  nope(1) AS last;");
    }

    @SuppressWarnings("unchecked")
    private void assertPlaced(Translation translation) throws IOException {
        open(translation, "");
        List<List<String>> shown = (List<List<String>>) browser.executeScript("""
                return statements.flatMap(statement => {
                  selectStatement(statement);
                  document.querySelectorAll('#statement .more:not([hidden])').forEach(button => button.click());
                  return [...document.querySelectorAll('#statement .remark')].map(remark => {
                    const [gutter, code] = remark.closest('.remarks').previousSibling.children;
                    return [`${statement.file}:${gutter.textContent} ${remark.querySelector('b').textContent}`, code.textContent];
                  });
                });""");
        int[] statementOf = Placement.of(translation);
        for (int index = 0; index < statementOf.length; index++) {
            Diagnostic found = translation.diagnostics().get(index);
            String place = found.file() + ":" + found.line() + " " + Words.of(found.severity()) + " " + found.code();
            // Jinja renders to other text, so of such a line only the number can be checked.
            String line = found.sourceLine().matches(".*([{<][{%#]|[&$]).*")
                    ? ""
                    : found.sourceLine().strip();
            if (statementOf[index] >= 0) {
                assertThat(shown)
                        .as(place)
                        .anyMatch(row -> row.get(0).equals(place)
                                && (line.contains(row.get(1).strip())
                                        || row.get(1).contains(line)));
            }
        }
    }

    @Test
    void whatADeployedCopyReadsMustExistFirst() throws IOException {
        open(
                Projects.translate(
                                "CREATE TABLE s.copy AS SELECT 1 AS a FROM raw.one; CREATE VIEW s.v AS SELECT 1 AS a FROM raw.two;")
                        .result(),
                "");
        assertThat(texts("#sources li")).containsExactly("raw.one1 reader", "raw.two1 reader");
    }

    @ParameterizedTest
    @ValueSource(ints = {1400, 700})
    void aLinkOpensAtItsOwnLine(int width) throws IOException {
        browser.manage().window().setSize(new Dimension(width, 1000));
        open(
                new Project()
                        .statement("select", null, Status.MANUAL, "SELECT" + "\n  a,".repeat(300), "")
                        .remark("DT901", Severity.ERROR, 2, "first")
                        .remark("DT902", Severity.ERROR, 250, "second"),
                "");
        find("#work li:nth-child(2) summary").click();
        find("#work .where a").click();
        await(".linked p", "error DT902 second");
        browser.navigate().refresh();
        Object seen = browser.executeScript("""
                const {x, y} = document.querySelector('.linked p').getBoundingClientRect();
                return document.elementFromPoint(x + 2, y + 8).textContent;""");
        browser.manage().window().setSize(new Dimension(1400, 1000));
        assertThat(seen).isEqualTo("error DT902");
    }

    @Test
    void stalenessAddsUpAndNoBoundIsPastAnyLag() throws IOException {
        open(
                Projects.translate(TABLE + Projects.dynamic("s.a", "90 minutes", "SELECT a FROM s.t")
                                + Projects.dynamic("s.b", "1 day", "SELECT a FROM s.a")
                                + "CREATE DYNAMIC TABLE s.off SCHEDULER = DISABLE WAREHOUSE = w AS SELECT a FROM s.t;"
                                + Projects.dynamic("s.c", "1 hour", "SELECT a FROM s.off"))
                        .result(),
                "#table=S.B&late=1");
        assertThat(texts("#table dd")).contains("1d 1h 30m, past its lag", "A 1h 30m \u2192 B 1d");
        assertThat(texts("#name-list td.name")).containsExactly("s.b", "s.c");

        open(
                new Project().timed("A", null, 300, 420, List.of()).timed("B", 300L, 300, 480, List.of("A", "B"), "A"),
                "#table=B");
        await("#table h3", "B");
        assertThat(texts("#table dd")).contains("A 7m (every 5m, and time to refresh) \u2192 B 1m (in the same job)");
    }

    @Test
    void aBlockedTableLinksToTheErrorAtTheRootAlsoAcrossARename() throws IOException {
        open(
                Projects.translate("""
                CREATE FUNCTION s.f() RETURNS INT LANGUAGE JAVASCRIPT AS 'return 1';
                CREATE FUNCTION s.unused() RETURNS INT LANGUAGE JAVASCRIPT AS 'return 2';
                CREATE TABLE s.old AS SELECT s.f() AS a;
                ALTER TABLE s.old RENAME TO s.t;
                """ + Projects.dynamic("s.a", "1 hour", "SELECT a FROM s.t")
                                + Projects.dynamic("s.b", "1 hour", "SELECT a FROM s.a"))
                        .result(),
                "#table=S.B");
        assertThat(texts("#table .roots a")).containsExactly("input.sql:1");
        openFirstCause();
        assertThat(texts("#work .where li")).containsExactly("input.sql:1 blocks", "input.sql:2");
        assertThat(texts("#work .blocked-tables a")).containsExactly("A", "B");
    }

    @Test
    void aTableShowsTheDefinitionThatCounts() throws IOException {
        String good = Projects.dynamic("s.d", "1 hour", "SELECT a FROM s.t");
        String bad = good.replace("SELECT a", "SELECT nope(a)");
        open(
                Projects.translate(TABLE + bad + good
                                + bad.replace("OR REPLACE DYNAMIC TABLE", "DYNAMIC TABLE IF NOT EXISTS")
                                + bad.replace("s.d", "s.old")
                                + "ALTER DYNAMIC TABLE s.old RENAME TO s.e;")
                        .result(),
                "#table=S.D");
        assertThat(texts("#table .concerns li")).isEmpty();
        assertThat(find("#table .heading a").getDomAttribute("href")).isEqualTo("#statement=3");
        assertThat(texts("#work summary .blocks")).containsExactly("blocks 1 table");
        find("#status-filter [value='work left']").click();
        assertThat(texts(".entry .title")).containsExactly("OLD");
        node("S.E").click();
        assertThat(texts("#table .concerns .badge")).containsExactly("DT301");
    }

    @Test
    void theAddressKeepsTheSearchTheFiltersAndTheStatement() throws IOException {
        open(Project.shop(), "#statement=2");
        find("#status-filter [value=blocked]").click();
        find("#search").sendKeys("mend weekly");
        await("#found-count", "1 of 8 statements");
        browser.navigate().refresh();
        assertThat(texts("#statement h3, #found-count")).containsExactly("1 of 8 statements", "S.WEEKLY");
        browser.get("about:blank");
        browser.navigate().back();
        assertThat(texts(".entry .title")).containsExactly("WEEKLY");
        assertThat(find("#search").getDomProperty("value")).isEqualTo("mend weekly");

        find("#entry-7").click();
        press(Keys.TAB);
        assertThat(browser.switchTo().activeElement().getDomAttribute("id")).isEqualTo("statement");
    }

    @Test
    void manyLinesThatEachChangeALittleShowTheirChanges() throws IOException {
        String source = IntStream.range(0, 900)
                .mapToObj(n -> "  IFF(a" + n + ", 1, 0) AS b" + n + ",\n")
                .collect(Collectors.joining());
        open(
                new Project()
                        .statement(
                                "select",
                                null,
                                Status.EXACT,
                                source,
                                "-- one more line\n" + source.replace("IFF", "IF")),
                "");
        assertThat(texts("del")).hasSizeGreaterThan(300).containsOnly("IFF");
    }

    @Test
    void aCodeAboutAFileShowsThatFilesStatements() throws IOException {
        Translation shop = Project.shop().build();
        Diagnostic whole = new Diagnostic("DT903", Severity.WARNING, "other.sql", 1, 1, 1, "about the file", "", "");
        List<Statement> statements = new ArrayList<>(shop.statements());
        statements.add(new Statement(
                "other.sql", 3, 3, "select", null, Status.EXACT, "SELECT 1", "SELECT 1", List.of(), List.of()));
        open(
                new Translation(
                        "singdata", statements, shop.dynamicTables(), shop.sources(), List.of(whole), List.of()),
                "#code=DT903");
        assertThat(texts("#found-list .file, #found-count")).containsExactly("1 of 9 statements", "other.sql");
    }

    @Test
    void theWavesFollowWhatEachTableReads() throws IOException {
        open(Project.shop().table("S.AFTER", Status.EXACT, List.of(), "S.RISKY"), "");
        assertThat(texts("#waves code"))
                .containsExactly(
                        "dtmigrate deploy DIR --select +S.GOLD",
                        "dtmigrate deploy DIR --select +S.AFTER",
                        "dtmigrate deploy DIR --select +S.LONELY --select +S.WEEKLY");
        assertThat(texts("#progress .card:last-child li")).containsExactly("2 incremental", "6 not known");
    }

    @Test
    void aTallGraphFitsNamesSortAndAnUnknownTableIsSaid() throws IOException {
        Project tall = new Project().external("T");
        IntStream.range(0, 40).forEach(n -> tall.table("T" + n, Status.EXACT, List.of(), "T"));
        open(tall, "#table=NOPE");
        assertThat(texts("#table p")).containsExactly("This report has no table named NOPE.");
        find("#zoom-fit").click();
        assertThat(browser.executeScript("return canvas.scrollHeight <= canvas.clientHeight"))
                .isEqualTo(true);
        find("th button").click();
        find("th button").click();
        assertThat(texts("#name-list td.name")).startsWith("t9", "t8");
    }
}
