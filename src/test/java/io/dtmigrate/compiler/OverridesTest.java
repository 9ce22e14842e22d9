package io.dtmigrate.compiler;

import static io.dtmigrate.Projects.dynamic;
import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.api.DtMigrate;
import io.dtmigrate.api.Options;
import io.dtmigrate.api.Status;
import io.dtmigrate.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OverridesTest {
    private static final String READER = dynamic("s.b", "1 hour", "SELECT x FROM s.a");
    private static final String BY_HAND =
            "CREATE OR REPLACE DYNAMIC TABLE s.a REFRESH INTERVAL '2' HOUR VCLUSTER default AS SELECT 42 AS x;\n";

    @TempDir
    Path folder;

    private Projects translate(String sql, String config, String override) throws IOException {
        Files.writeString(folder.resolve("p.sql"), sql);
        Files.writeString(folder.resolve("dtmigrate.yml"), config);
        Files.writeString(Files.createDirectories(folder.resolve("mine")).resolve("s.a.sql"), override);
        return new Projects(DtMigrate.translate(List.of(folder), Options.defaults()));
    }

    private Projects overridden(String query, String override) throws IOException {
        return translate(dynamic("s.a", "1 hour", query) + READER, "overrides: mine\n", override);
    }

    @Test
    void anOverrideUnblocksItsReadersAndIsReportedOnceItsSourceChanges() throws IOException {
        Projects first = overridden("SELECT odd(1) AS x", BY_HAND);
        assertThat(first.table("S.B").blockedBy()).isEmpty();
        assertThat(first.deployed()).containsSubsequence("SELECT 42 AS x;", "DYNAMIC TABLE s.b");
        String line = first.diagnostics("DT417").get(0).hint().split("`", -1)[1] + "\n";

        assertThat(overridden("SELECT  odd(1)\nAS x", line + BY_HAND).statuses())
                .containsOnly(Status.EXACT);
        assertThat(overridden("SELECT odd(2) AS x", line + BY_HAND).diagnostics("DT417"))
                .singleElement()
                .satisfies(warning -> assertThat(warning.message()).contains("has changed"));
    }

    @Test
    void anOverrideIsValidated() throws IOException {
        Projects project = overridden("SELECT 1 AS x", "CREATE DYNAMIC TABLE s.a AS SELECT \"x\" FROM s.t;");
        assertThat(project.statuses()).containsExactly(Status.MANUAL, Status.REVIEW);
        assertThat(project.diagnostics("DT502").get(0).file()).isEqualTo("overrides/s.a.sql");
    }

    @Test
    void anAcceptedWarningNoLongerHoldsATableBack() throws IOException {
        String masked = "CREATE TABLE s.a (x INT WITH MASKING POLICY hide);" + READER;
        String config = "exclude: [mine]\naccept:\n  - {code: DT405, object: s.a, reason: only admins read it}\n";
        Projects project = translate(masked, config, "");
        assertThat(project.statuses()).containsOnly(Status.EXACT);
        assertThat(project.diagnostics("DT414").get(0).message()).contains("only admins read it");
    }

    @Test
    void aMappedFunctionIsTranslatedWithParenthesesWhereNeeded() throws IOException {
        String config = "exclude: [mine]\nfunctions:\n  twice: $1 * 2\n";
        assertThat(translate("SELECT twice(1 + 2) AS x;", config, "").last().output())
                .isEqualTo("SELECT (1 + 2) * 2 AS x;");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE DYNAMIC TABLE s.typo AS SELECT 1 AS x FROM s.a;",
                "CREATE TABLE a (x INT);",
                "CREATE TABLE s.copy LIKE s.a;",
                "CREATE TABLE s.a AS SELECT <<TODO: odd(1)>> AS x;"
            })
    void anOverrideMustCreateItsObject(String override) throws IOException {
        Projects project = overridden("SELECT 1 AS x", override);
        assertThat(project.diagnostics("DT421")).hasSize(1);
        assertThat(project.table("S.B").blockedBy()).containsExactly("S.A");
    }

    @Test
    void anOverridesOwnIntervalCountsInTheSchedule() throws IOException {
        Projects project = overridden("SELECT 1 AS x", BY_HAND);
        assertThat(project.table("S.A").intervalSeconds()).isEqualTo(7200);
        assertThat(project.table("S.B").worstStalenessSeconds()).isEqualTo(7200 + 3600);
        assertThat(overridden("SELECT 1 AS x", "CREATE DYNAMIC TABLE s.a AS SELECT 1 AS x;")
                        .diagnostics("DT409"))
                .hasSize(1);
    }

    @Test
    void anOverrideOnDatabricksHasItsOwnIntervalToo() throws IOException {
        Projects project = translate(
                dynamic("s.a", "1 hour", "SELECT 1 AS x"),
                "overrides: mine\ntarget: databricks\n",
                "CREATE OR REPLACE MATERIALIZED VIEW s.a SCHEDULE EVERY 3 HOURS AS SELECT 1 AS x;");
        assertThat(project.table("S.A").intervalSeconds()).isEqualTo(3 * 3600);
    }

    @Test
    @Tag("engine")
    void aRehearsalTakesDuckDbsOverridesAndMappingsAndNotTheTargets() throws IOException {
        String config =
                "overrides: mine\nfunctions:\n  abs: only_there($1)\n  twice: $1 * 2\n  duckdb: {thrice: $1 * 3}\n";
        translate(dynamic("s.a", "1 hour", "SELECT thrice(twice(ABS(-1))) AS x"), config, BY_HAND);
        Object[] rehearse = {"rehearse", folder, "--query", "SELECT x FROM s.a", "--format", "csv"};
        Run translated = Run.of(rehearse);
        assertThat(translated.out()).isEqualTo("x\n6\n");
        assertThat(translated.err()).contains("is written for singdata");

        Files.writeString(
                Files.createDirectory(folder.resolve("mine/duckdb")).resolve("s.a.sql"),
                "CREATE OR REPLACE TABLE s.a AS SELECT 7 AS x;");
        assertThat(Run.of(rehearse).out()).isEqualTo("x\n7\n");
        assertThat(Run.of("translate", folder).out()).contains("SELECT 42 AS x");
    }

    @Test
    void aFinishedDraftIsAnOverride() throws IOException {
        String query = "SELECT NVL(1, 2) AS n, odd(IFF(TRUE, 1, 2)) + 1 AS x -- why\nORDER BY n DESC LIMIT 5";
        String draft = Projects.translate(dynamic("s.a", "1 hour", query)).file("drafts/s.a.sql.draft");
        assertThat(draft).contains("<<TODO: odd(IFF(TRUE, 1, 2))>> + 1 AS x -- why", "REFRESH INTERVAL '1' HOUR");
        assertThat(overridden(query, draft).diagnostics("DT421")).hasSize(1);
        assertThat(overridden(query, draft.replaceAll("<<TODO.*>>", "41")).statuses())
                .containsOnly(Status.EXACT);
    }

    @Test
    void aDraftMarksATypeOrARelation() {
        Projects project = Projects.translate(
                "CREATE TABLE s.t (a NUMBER(9, 2), g GEOGRAPHY); CREATE VIEW s.v AS SELECT IFF(a > 0, 1, 0) AS b FROM s.u, TABLE(odd(a)) o;");
        assertThat(project.file("drafts/s.t.sql.draft")).contains("a DECIMAL(9, 2), g <<TODO: GEOGRAPHY>>");
        assertThat(project.file("drafts/s.v.sql.draft"))
                .contains("FROM s.u", "<<TODO: TABLE(odd(a)) o>>")
                .doesNotContain("IFF(");
    }

    @Test
    void anOverrideThatLosesAPolicyIsHeldBackUntilThatIsAccepted() throws IOException {
        String table = "CREATE TABLE s.a (g GEOGRAPHY, x INT WITH MASKING POLICY hide);";
        String byHand = "CREATE TABLE IF NOT EXISTS s.a (g STRING, x INT);";
        Projects project = translate(table + READER, "overrides: mine\n", byHand);
        assertThat(project.diagnostics("DT405")).hasSize(1);
        assertThat(project.table("S.B").blockedBy()).containsExactly("S.A");
        assertThat(project.deployed()).doesNotContain("s.a");

        String accepted = "overrides: mine\naccept: [{code: DT405, object: s.a, reason: only admins read it}]\n";
        assertThat(translate(table + READER, accepted, byHand).deployed()).contains(byHand);
    }
}
