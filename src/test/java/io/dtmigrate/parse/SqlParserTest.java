package io.dtmigrate.parse;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.parse.grammar.SnowflakeParser;
import io.dtmigrate.parse.runtime.Lexeme;
import io.dtmigrate.parse.runtime.TokenFeed;
import io.dtmigrate.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlParserTest {
    /** A decision that reads far ahead makes long statements quadratic, and fills ANTLR's tables with one-off states. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT a FROM d.s.t UNION ALL SELECT a FROM d.s.u UNION ALL SELECT a FROM d.s.v WHERE a > 1",
                "SELECT a, COALESCE(b + 1, c * 2, d - 3) AS e, CASE WHEN a = 1 THEN 2 ELSE 3 END FROM t",
                "SELECT a FROM t, (SELECT b, c + 1 AS d FROM u) v GROUP BY a, f(b, c, d) ORDER BY a, g(b, c, d) DESC",
                "SELECT a FROM VALUES ('a'), ('b'), ('c'), ('d'), ('e'), ('f')",
                "SELECT a FROM (VALUES ('a', 'b'), ('c', 'd'), ('e', 'f')) AS t(a, b)",
                "INSERT INTO s.t VALUES (1, 2, 3, 4, 5), (1, 2, 3, 4, 5), (1, 2, 3, 4, 5)"
            })
    void decidesWithinAFewTokens(String sql) {
        // The first parse fills the tables, by moving through the tokens itself.
        farthestLook(sql);
        assertThat(farthestLook(sql)).isBetween(1, 4);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "TO_DATE(SELECT MAX(d) FROM t)                       | 1 | 0",
                "DATEADD(day, 1, SELECT MAX(d) FROM t GROUP BY a, b) | 3 | 2",
                "COALESCE(SELECT a FROM t, u WHERE b, 0)             | 2 | 0",
                "IFF(c, SELECT a FROM t WHERE b = 1, 0)              | 3 | 1",
                "NVL(0, SELECT a FROM t WHERE b ORDER BY a LIMIT 1)  | 2 | 1"
            })
    void takesAQueryWithoutParenthesesAsAnArgument(String sql, int arguments, int queryAt) {
        Call call = (Call) SqlParser.expression(sql);
        assertThat(call.arguments()).hasSize(arguments).element(queryAt).isInstanceOf(Expr.Subquery.class);
    }

    private static int farthestLook(String sql) {
        Supplier<Lexeme> tokens = Scanner.all(SourceFile.of("", sql)).from(0);
        List<SnowflakeParser> parser = new ArrayList<>();
        int[] farthest = {0};
        parser.add(new SnowflakeParser(new TokenFeed(() -> {
            Lexeme token = tokens.get();
            for (SnowflakeParser reading : parser) {
                int ahead = token.getTokenIndex() - reading.getCurrentToken().getTokenIndex();
                farthest[0] = Math.max(farthest[0], ahead);
            }
            return token;
        })));
        parser.get(0).dataStatement();
        return farthest[0];
    }
}
