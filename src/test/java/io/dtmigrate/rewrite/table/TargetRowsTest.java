package io.dtmigrate.rewrite.table;

import static io.dtmigrate.rewrite.rules.StandardRules.FUNCTIONS;
import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Golden;
import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Query;
import io.dtmigrate.compiler.Targets;
import io.dtmigrate.parse.SqlParser;
import io.dtmigrate.parse.Tokens;
import io.dtmigrate.print.Printer;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.rewrite.Rulebook;
import io.dtmigrate.rewrite.StatementScope;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.settings.SettingsBuilder;
import io.dtmigrate.targets.ProjectFacts;
import io.dtmigrate.targets.Target;
import io.dtmigrate.targets.TargetProvider;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetRowsTest {
    private static final ProjectFacts FACTS = new ProjectFacts(false, false, null);

    @ParameterizedTest
    @CsvSource({
        "databricks, TWICE(1), ON_DATABRICKS(1)",
        "databricks, TWICE(1.5), ON_SPARK(1.5)",
        "spark, TWICE(1), ON_SPARK(1)"
    })
    void databricksTriesItsOwnRowsBeforeSparks(String id, String call, String expected) {
        Target target = Targets.find(id).orElseThrow().create(FACTS);
        FunctionTable table = new FunctionTable(List.of("own-rows"), new Implementations());
        Settings settings = new SettingsBuilder(List.of(id)).build();
        Lowering cx = new Lowering(
                new Rulebook(table), target.queries(), new EmptyProject(), settings, new Reporter(Tokens.none()));
        Expr lowered = table.lower((Call) cx.prepare(SqlParser.expression(call)), cx);
        assertThat(Printer.print(lowered, target.dialect())).isEqualTo(expected);
    }

    /** For a new target, the file's new lines are the work list. A target needs only the steps that its rows call. */
    @Test
    void theInternalFunctionsThatEachTargetLacksAreListed() {
        StringBuilder lacking = new StringBuilder();
        for (TargetProvider provider : Targets.ALL) {
            List<String> rows = provider.create(FACTS).queries().rows();
            FUNCTIONS.names().stream()
                    .filter(name -> name.startsWith("_"))
                    .filter(name -> rows.stream()
                            .allMatch(target -> FUNCTIONS.rows(name, target).isEmpty()))
                    .forEach(name -> lacking.append(rows.get(0) + " " + name + "\n"));
        }
        Path file = Path.of(System.getProperty("basedir", ""), "src/test/resources/io/dtmigrate/rewrite/lacking.txt");
        Golden.assertFile(file, lacking.toString());
    }

    private static final class EmptyProject implements StatementScope {
        @Override
        public Columns columns(ObjectName table) {
            return Columns.UNKNOWN;
        }

        @Override
        public Type userFunction(Call call) {
            return null;
        }

        @Override
        public Expr variable(String name) {
            return null;
        }

        @Override
        public ObjectName targetName(ObjectName name) {
            return name;
        }

        @Override
        public boolean onlyShowsRows() {
            return true;
        }

        @Override
        public boolean isViewOfUnion(ObjectName name) {
            return false;
        }

        @Override
        public boolean isTooLong(String variable) {
            return false;
        }

        @Override
        public List<Query.CommonTable> inlinedViews() {
            return List.of();
        }

        @Override
        public boolean inlinesFunctions() {
            return false;
        }

        @Override
        public Ident inlined(ObjectName view) {
            return null;
        }
    }
}
