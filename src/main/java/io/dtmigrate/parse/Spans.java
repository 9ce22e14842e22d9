package io.dtmigrate.parse;

import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Src;
import io.dtmigrate.parse.grammar.SnowflakeLexer;
import io.dtmigrate.parse.grammar.SnowflakeParser.NamesContext;
import io.dtmigrate.support.Loops;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/**
 * Turns the parts of a parse tree into positions, names and literals.
 *
 * @param placed false if the nodes get no positions, as for an expression of our own
 */
record Spans(Tokens tokens, boolean placed) {
    static <C, N> List<N> each(List<C> contexts, Function<C, N> builder) {
        return Loops.map(contexts, builder);
    }

    Src of(int first, int last) {
        return placed ? new Src(first, Math.min(last, tokens.size() - 1)) : Src.NONE;
    }

    Src of(ParserRuleContext context) {
        return of(context, context);
    }

    Src of(ParserRuleContext first, ParserRuleContext last) {
        return of(first.start.getTokenIndex(), last.stop.getTokenIndex());
    }

    Src of(Token token) {
        return of(token.getTokenIndex(), token.getTokenIndex());
    }

    /** From a token to the end of the statement. */
    Src from(int first) {
        return of(first, tokens.size() - 1);
    }

    SyntaxException error(ParserRuleContext at, String message) {
        return SyntaxErrors.at(tokens, of(at), message);
    }

    String words(ParserRuleContext context) {
        return words(context.start.getTokenIndex(), context.stop.getTokenIndex() + 1);
    }

    /** The bare words from one token up to another, in upper case and with spaces between them. */
    String words(int first, int end) {
        return IntStream.range(first, end)
                .filter(tokens::isWord)
                .mapToObj(tokens::word)
                .collect(Collectors.joining(" "));
    }

    String word(Token token) {
        return tokens.word(token.getTokenIndex());
    }

    Ident ident(ParserRuleContext name) {
        return ident(name.start);
    }

    /** Adds one part of a dotted name. In {@code db..t} the schema that is left out is PUBLIC. */
    void addPart(ParserRuleContext part, List<Ident> parts) {
        parts.add(ident(part));
        if (skipsSchema(part)) {
            if (parts.size() > 1) {
                throw error(part, "two dots can follow only a database");
            }
            parts.add(NameParser.PUBLIC);
        }
    }

    boolean skipsSchema(ParserRuleContext part) {
        int at = part.stop.getTokenIndex();
        return tokens.type(at + 2) == SnowflakeLexer.DOT && tokens.type(at + 1) == SnowflakeLexer.DOT;
    }

    /** The {@code c} of {@code t.c}. */
    Ident lastPart(ParserRuleContext name) {
        return ident(name.stop);
    }

    private Ident ident(Token name) {
        Ident ident = tokens.ident(name.getTokenIndex());
        if (ident.text().isEmpty()) {
            throw SyntaxErrors.at(tokens, ident.src(), "this name is empty; an empty string is written ''");
        }
        return placed ? ident : ident.detached();
    }

    List<Ident> names(@Nullable NamesContext context) {
        return context == null ? List.of() : each(context.identifier(), this::ident);
    }

    ObjectName objectName(ParserRuleContext context) {
        return objectName(context.start);
    }

    ObjectName objectName(Token first) {
        ObjectName name = NameParser.read(tokens, first.getTokenIndex());
        if (name == null) {
            boolean isBound = NameParser.isBound(tokens, first.getTokenIndex());
            throw SyntaxErrors.at(
                    tokens, of(first), isBound ? "a bind variable gives this name" : "this is not a name");
        }
        return name;
    }

    String text(Token token) {
        return tokens.text(token.getTokenIndex());
    }

    Expr.Literal string(TerminalNode node) {
        Token token = node.getSymbol();
        return new Expr.Literal(of(token), Expr.Literal.Kind.STRING, tokens.string(token.getTokenIndex()));
    }
}
