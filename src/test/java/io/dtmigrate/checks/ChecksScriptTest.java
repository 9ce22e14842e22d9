package io.dtmigrate.checks;

import static io.dtmigrate.Projects.dynamic;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.dtmigrate.Projects;
import io.dtmigrate.api.Assumed;
import io.dtmigrate.api.OutputFile;
import io.dtmigrate.api.Status;
import io.dtmigrate.compiler.Targets;
import io.dtmigrate.report.JsonReport;
import io.dtmigrate.report.TextReport;
import io.dtmigrate.source.SourceFile;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChecksScriptTest {
    private static final String DATES = dynamic("a", "1 hour", "SELECT TO_DATE(s) AS d, UPPER(kind) AS k FROM t");

    @ParameterizedTest
    @ValueSource(strings = {"singdata", "databricks"})
    void everyShapeHasACheckThatTheTargetsGrammarTakes(String target) {
        Projects project = CheckCases.translate(target);

        assertThat(project.result().assumed())
                .hasSameSizeAs(CheckCases.ALL)
                .allMatch(assumed -> assumed.hasCheck() && assumed.unchecked().isEmpty());
        assertThat(Targets.find(target).orElseThrow().validate(SourceFile.of("", project.file("checks.sql"))))
                .isEmpty();
    }

    @Test
    void theDefaultAssumesNothingAndSaysWhatItCould() {
        Projects project = translate(DATES);

        assertThat(project.result().assumed()).isEmpty();
        assertThat(project.result().files()).extracting(OutputFile::path).doesNotContain("checks.sql");
        assertThat(project.result().wouldShorten()).isEqualTo(Map.of("iso-dates", 1, "ascii-case", 1));
        assertThat(TextReport.summary(project.result()))
                .contains("An assumption would shorten 2 expressions: iso-dates 1, ascii-case 1.");
    }

    @Test
    void aTableIsListedUnderItsLastNameWithWhatItUses() {
        Projects project = translate(DATES + "ALTER DYNAMIC TABLE a RENAME TO b;", "assume", "b=iso-dates,json-types");

        assertThat(project.result().assumed())
                .containsExactly(new Assumed("D.S.B", "iso-dates", 1, false, true, List.of()));
        assertThat(project.result().wouldShorten()).isEqualTo(Map.of("ascii-case", 1));
    }

    @Test
    void aViewThatIsWrittenOutKeepsItsCheckAndItsReadersAssumeTheSame() throws IOException {
        Projects project = translate(
                "CREATE VIEW w AS SELECT TO_DATE(s) AS d FROM t; CREATE VIEW x AS SELECT d FROM w;"
                        + dynamic("a", "1 hour", "SELECT d FROM x") + dynamic("b", "1 hour", "SELECT d FROM a"),
                "assume",
                "w=all");
        JsonNode report = new ObjectMapper().readTree(JsonReport.render(project.result()));

        assertThat(project.file("deploy.sql")).doesNotContain("REGEXP", "RLIKE");
        assertThat(CheckCases.check(project, "D.S.W assumes iso-dates")).contains("FROM s.t");
        assertThat(report.at("/dynamic_tables/0/assumes")).hasToString("[\"iso-dates\"]");
        assertThat(report.at("/dynamic_tables/1/assumes")).isEmpty();
        assertThat(report.at("/assumptions/0/object").asText()).isEqualTo("D.S.W");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            SELECT id FROM t WHERE EXISTS (SELECT 1 FROM u WHERE u.d = TO_DATE(t.s || u.s)); an outer query
            SELECT (SELECT TO_DATE(MAX(u.s)) FROM u WHERE u.id = t.id) AS d FROM t;          an outer query
            SELECT REDUCE(v, 0, (n, x) -> n + YEAR(TO_DATE(x::VARCHAR))) AS y FROM t;        the lambda of REDUCE
            SELECT 1 AS one FROM x JOIN y ON TO_DATE(day::VARCHAR) = DATE '2024-01-01';      which side of the join
            """)
    void whatCannotBeCheckedIsSaid(String query, String why) {
        Projects project = translate("CREATE VIEW w AS " + query + ";", "assume", "iso-dates", "target", "spark");

        assertThat(project.last().status()).isEqualTo(Status.REVIEW);
        assertThat(project.diagnostics("DT450"))
                .singleElement()
                .matches(found -> found.message().contains(why), why);
        assertThat(project.file("checks.sql")).contains("-- Not checked: line ", why);
        assertThat(project.result().assumed().get(0).unchecked()).hasSize(1);
    }

    @Test
    void aTableThatWasFilledFromOneThatIsGoneHasNoCheck() {
        Projects project = translate(
                "CREATE TABLE c AS SELECT TO_DATE(s) AS d FROM t; CREATE OR REPLACE TABLE t (id INT);",
                "assume",
                "all");

        assertThat(project.diagnostics("DT450").get(0).message()).endsWith("it reads D.S.T, which does not last");
    }

    @Test
    void whatNoCheckWouldSeeStaysExact() {
        String sql = DATES + dynamic("a", "1 hour", "SELECT 1 AS one")
                + "CREATE TABLE c (s VARCHAR, d DATE DEFAULT TO_DATE(s)); INSERT INTO u SELECT 1, TO_DATE(s), s FROM t;";

        assertThat(translate(sql, "assume", "all").sql())
                .isEqualTo(translate(sql).sql());
    }

    @Test
    void aBlockedTableIsListedAsNotChecked() {
        Projects project = translate(
                dynamic("a", "1 hour", "SELECT TO_DATE(s) AS d FROM t WHERE kind = '{{ unset }}'"), "assume", "all");

        assertThat(project.result().assumed())
                .containsExactly(
                        new Assumed("D.S.A", "iso-dates", 1, false, false, List.of("it cannot be deployed yet")));
    }

    @Test
    void aNameThatFitsNoTableIsAWarning() {
        assertThat(translate(DATES, "assume", "mart.*=none", "assume", "mart.*=all")
                        .diagnostics("DT454"))
                .hasSize(1);
        assertThat(translate(DATES, "assume", "s.*=all").diagnostics("DT454")).isEmpty();
    }

    private static Projects translate(String sql, String... options) {
        return Projects.translate(CheckCases.TABLES + sql, options);
    }
}
