package io.dtmigrate.report.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.dtmigrate.Projects;
import io.dtmigrate.api.Diagnostic;
import io.dtmigrate.api.DtMigrate;
import io.dtmigrate.api.Options;
import io.dtmigrate.api.Severity;
import io.dtmigrate.api.Status;
import io.dtmigrate.api.Translation;
import io.dtmigrate.report.Project;
import io.dtmigrate.report.html.WorkList.Cause;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

class WorkListTest {
    private static List<Cause> causes(Project project) {
        return causes(project.build());
    }

    private static List<Cause> causes(Translation translation) {
        return new WorkList(translation, new Lineage(translation), Placement.of(translation)).causes();
    }

    @Test
    void countsEveryWayInWhichTheCompilerBlocksATable() {
        String table = "CREATE DYNAMIC TABLE s.%s TARGET_LAG = '1 hour' WAREHOUSE = w AS SELECT a FROM s.%s;\n";
        Translation translation = DtMigrate.translateSql(
                """
                CREATE TABLE s.seed AS SELECT no_such_function(1) AS a;
                CREATE TABLE s.copied AS SELECT a FROM s.seed;
                CREATE VIEW s.seen AS SELECT a FROM s.copied;
                CREATE TABLE s.private (a INT);
                ALTER TABLE s.private ALTER a SET MASKING POLICY s.hide;
                CREATE DYNAMIC TABLE s.unset TARGET_LAG = '{{ lag }}' WAREHOUSE = w AS SELECT a FROM s.outside;
                """
                        + table.formatted("one", "seen")
                        + table.formatted("two", "one")
                        + table.formatted("three", "two")
                        + table.formatted("four", "private")
                        + table.formatted("five", "four"),
                Options.defaults());
        assertThat(causes(translation))
                .extracting(Cause::code, Cause::blocks)
                .startsWith(tuple("DT301", 3), tuple("DT405", 2), tuple("DT126", 1));
        assertThat(causes(translation)).extracting(Cause::code).doesNotContain("DT125");
        assertThat(new Lineage(translation).nodes())
                .extracting(Lineage.Node::name, Lineage.Node::state)
                .contains(tuple("S.SEEN", "blocked"), tuple("S.PRIVATE", "blocked"), tuple("S.OUTSIDE", "external"));
    }

    @Test
    void ranksCausesByTheTablesTheyBlockAndLeavesOutWhatOnlyWaits() {
        assertThat(causes(Project.shop()))
                .extracting(Cause::code, Cause::blocks)
                .containsExactly(tuple("DT902", 3), tuple("DT901", 1), tuple("DT209", 0), tuple("DT201", 0));
    }

    @Test
    void followsFunctionsAndViewsAndCountsEachTableOnce() {
        Project project = new Project();
        for (String function : List.of("S.F", "S.G")) {
            project.statement("create_function", function, Status.MANUAL, "CREATE FUNCTION f() ...", "")
                    .remark("DT901", Severity.ERROR, 0, function + " is JavaScript");
        }
        project.table("S.A", Status.REVIEW, List.of("S.G"))
                .source("S.V", "view", "S.A")
                .table("S.B", Status.REVIEW, List.of("S.V", "S.F"), "S.V");
        assertThat(causes(project)).singleElement().satisfies(cause -> {
            assertThat(cause.blocks()).isEqualTo(2);
            assertThat(cause.items())
                    .containsExactly(new WorkList.Item(2, List.of(1)), new WorkList.Item(1, List.of(0)));
        });
    }

    @Test
    void aDiagnosticFindsItsStatementOnASharedLineAndInALoop() {
        Translation translation = DtMigrate.translateSql("""
                SELECT 1; SELECT nope(1); SELECT 2;
                {% for n in [1, 2] %} SELECT nope({{ n }}); {% endfor %}
                """, Options.defaults());

        assertThat(translation.diagnostics()).extracting(Diagnostic::code).containsExactly("DT301", "DT301", "DT301");
        assertThat(Placement.of(translation)).containsExactly(1, 3, 4);
    }

    @Test
    void followsEveryObjectThatATableWaitsFor() {
        StringBuilder sql = new StringBuilder();
        StringJoiner sources = new StringJoiner(", ");
        for (int n = 1; n <= 7; n++) {
            sql.append("CREATE TABLE s.t%d AS SELECT nope%d(1) AS a%d;\n".formatted(n, n, n));
            sources.add("s.t" + n);
        }
        sql.append("CREATE TABLE s.joined AS SELECT 1 AS a FROM " + sources + ";\n");
        sql.append(Projects.dynamic("s.d", "1 hour", "SELECT a FROM s.joined"));

        assertThat(causes(Projects.translate(sql.toString()).result()).get(0).items())
                .hasSize(7)
                .allMatch(item -> item.blocks() == 1);
    }
}
