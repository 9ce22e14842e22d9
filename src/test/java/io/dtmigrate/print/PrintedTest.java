package io.dtmigrate.print;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.parse.Splitter;
import io.dtmigrate.parse.SqlParser;
import io.dtmigrate.parse.Tokens;
import io.dtmigrate.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PrintedTest {
    private static final Dialect DIALECT = new Dialect('`', Dialect.words("ORDER"), true);

    private static Printed print(String sql) {
        List<Printed> printed = new ArrayList<>();
        Splitter.split(
                SourceFile.of("q.sql", sql),
                (fragment, tokens) ->
                        printed.add(Printer.print(SqlParser.parse(fragment, tokens), tokens, DIALECT, node -> {})));
        return printed.get(0);
    }

    private static List<String> tables(Printed printed) {
        return printed.tables().stream()
                .map(span -> span.name().key() + "=" + printed.text().substring(span.start(), span.end()))
                .toList();
    }

    @Test
    void recordsTablesButNotFunctionsOrCommonTables() {
        Printed printed =
                print("WITH t AS (SELECT s.f(a) FROM t) /* s.x */ SELECT * FROM t JOIN s.\"ORDER\" o USING (a)");
        assertThat(tables(printed)).containsExactly("T=t", "S.ORDER=s.`ORDER`");
    }

    @Test
    void spansSurviveNesting() {
        Form create = Form.of("CREATE VIEW $1 AS $2", ObjectName.of(Ident.of("v")), print("SELECT 1 FROM a, s.b"));
        assertThat(tables(Printer.print(create, Tokens.none(), DIALECT, node -> {})))
                .containsExactly("V=v", "A=a", "S.B=s.b");
    }

    @Test
    void spansSurviveACommentThatMovesAboveItsLine() {
        Printed printed = print("SELECT 1 FROM a ORDER BY 1 FETCH FIRST 1 /* one */ ROW ONLY");
        assertThat(printed.text()).startsWith("/* one */");
        assertThat(tables(printed)).containsExactly("A=a");
    }
}
