package io.dtmigrate.parse;

import io.dtmigrate.ast.AlterAction;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.parse.grammar.SnowflakeLexer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Cuts the body of a task, a pipe or a procedure into its statements, as in {@code BEGIN DELETE ...; INSERT ...; END}. */
public final class Bodies {
    private Bodies() {}

    /** Empty if the statement has no body, or one with variables, branches, loops or handlers. */
    public static List<Fragment> steps(Head head, Tokens tokens, Statement statement) {
        int end = tokens.size();
        if (statement instanceof Statement.CreateTask task && task.body().src().exists()) {
            return block(tokens, task.body().src().first(), end);
        } else if (statement instanceof Statement.Alter alter
                && !alter.actions().isEmpty()
                && alter.actions().get(0) instanceof AlterAction.SetBody set) {
            return block(tokens, set.body().src().first(), end);
        } else if (statement instanceof Statement.CopyInto && head.is(Verb.CREATE, ObjectType.PIPE)) {
            int first = afterAs(tokens, head.rest());
            return tokens.is(first, "(") ? block(tokens, first + 1, end - 1) : block(tokens, first, end);
        } else if (head.is(Verb.CREATE, ObjectType.PROCEDURE) && tokens.is(head.rest() + 1, ")")) {
            int first = afterAs(tokens, head.rest());
            boolean isSql = IntStream.range(head.rest(), first)
                    .noneMatch(at -> tokens.is(at, "LANGUAGE") && !tokens.is(at + 1, "SQL"));
            return isSql ? block(tokens, first, end) : List.of();
        }
        return List.of();
    }

    private static int afterAs(Tokens tokens, int from) {
        return IntStream.range(from, tokens.size())
                        .filter(at -> tokens.is(at, "AS") && !tokens.is(at - 1, "EXECUTE"))
                        .findFirst()
                        .orElse(tokens.size() - 1)
                + 1;
    }

    private static List<Fragment> block(Tokens tokens, int first, int after) {
        int end = tokens.type(after - 1) == SnowflakeLexer.SEMICOLON ? after - 1 : after;
        int quoted = tokens.is(first, "EXECUTE") && tokens.is(first + 1, "IMMEDIATE") ? first + 2 : first;
        if (quoted == end - 1 && tokens.isString(quoted)) {
            Tokens inner = Scanner.all(FunctionBody.text(tokens, quoted));
            return block(inner, 0, inner.size());
        }
        boolean isBlock = tokens.is(first, "BEGIN") && tokens.is(end - 1, "END");
        return isBlock ? statements(tokens, first + 1, end - 1) : statements(tokens, first, end);
    }

    private static List<Fragment> statements(Tokens tokens, int from, int end) {
        List<Fragment> steps = new ArrayList<>();
        int first = from;
        for (int at = from; at <= end; at++) {
            if (at < end && tokens.type(at) != SnowflakeLexer.SEMICOLON) {
                continue;
            }
            if (first < at && !(at >= end - 1 && returnsText(tokens, first, at))) {
                Head head = Head.read(Scanner.between(tokens.file(), tokens.start(first), tokens.end(at - 1)), 0);
                if (head.verb() == Verb.NONE || head.verb() == Verb.DECLARE || setsVariable(tokens, first, at)) {
                    return List.of();
                }
                steps.add(new Fragment(
                        tokens.file(),
                        tokens.start(first),
                        tokens.end(at - 1),
                        tokens.end(Math.min(at, end - 1)),
                        head));
            }
            first = at + 1;
        }
        return steps;
    }

    /** {@code SELECT a INTO :n}. */
    private static boolean setsVariable(Tokens tokens, int first, int end) {
        return (tokens.is(first, "SELECT") || tokens.is(first, "WITH"))
                && IntStream.range(first, end).anyMatch(at -> tokens.is(at, "INTO"));
    }

    /** {@code RETURN 'done'} at the end changes nothing. */
    private static boolean returnsText(Tokens tokens, int first, int end) {
        return tokens.is(first, "RETURN") && IntStream.range(first, end).noneMatch(at -> tokens.is(at, "("));
    }
}
