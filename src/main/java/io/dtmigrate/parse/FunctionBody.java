package io.dtmigrate.parse;

import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Node;
import io.dtmigrate.parse.grammar.SnowflakeParser;
import io.dtmigrate.source.SourceFile;
import org.jspecify.annotations.Nullable;

/**
 * The SQL in the string that is a function's body, with tokens of its own.
 *
 * @param tree an expression or a query
 */
public record FunctionBody(Tokens tokens, Node tree) {
    /** Parses the string at a token, or throws. Positions point into the string, and are exact unless it has escapes. */
    public static FunctionBody parse(Tokens outer, int string) {
        return parse(text(outer, string), true);
    }

    static SourceFile text(Tokens outer, int string) {
        int start = outer.start(string) + (outer.text(string).startsWith("$$") ? 2 : 1);
        int end = outer.end(string);
        return outer.file().renderedAs(outer.string(string), offset -> Math.min(start + offset, end));
    }

    /** The tree alone, without positions; null if the text is neither an expression nor a query. */
    static @Nullable Node treeOf(String text) {
        try {
            return parse(SourceFile.of("", text), false).tree;
        } catch (SyntaxException e) {
            return null;
        }
    }

    private static FunctionBody parse(SourceFile file, boolean placed) {
        Tokens all = Scanner.all(file);
        Tokens tokens = all.is(all.size() - 1, ";") ? all.prefix(all.size() - 1) : all;
        int length = file.text().length();
        SqlParser parser = new SqlParser(new Fragment(file, 0, length, length, Head.NONE), tokens);
        parser.checkLimits();
        ExprBuilder exprs = new ExprBuilder(new Spans(tokens, placed));
        if (tokens.is(0, "SELECT") || tokens.is(0, "WITH")) {
            return new FunctionBody(tokens, exprs.queries().query(parser.run(0, SnowflakeParser::dataStatement)));
        }
        Expr expr =
                exprs.expression(parser.run(0, SnowflakeParser::loneExpression).expression());
        return new FunctionBody(
                tokens, expr instanceof Expr.Subquery inner && inner.prefix() == null ? inner.query() : expr);
    }
}
