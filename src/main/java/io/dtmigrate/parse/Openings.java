package io.dtmigrate.parse;

import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Verb;
import java.util.Set;

/** Decides whether a word such as SELECT starts a statement, or is part of prose or of the statement before it. */
final class Openings {
    private static final Set<String> EXPECT_MORE = Set.of(
            "AS",
            "THEN",
            "UNION",
            "ALL",
            "DISTINCT",
            "EXCEPT",
            "MINUS",
            "INTERSECT",
            "GRANT",
            "REVOKE",
            "EXPLAIN",
            "FOR");
    private static final Set<String> NEVER_PARTS =
            Set.of("TABLE", "DYNAMIC TABLE", "VIEW", "SCHEMA", "DATABASE", "WAREHOUSE", "TASK", "STREAM", "ROLE");
    private static final Set<Verb> HOLD_QUERIES = Set.of(Verb.CREATE, Verb.INSERT, Verb.SELECT, Verb.EXPLAIN);

    private Openings() {}

    /** Whether the words from a verb on look like SQL, and not like prose such as "Create a table". */
    static boolean isPlausible(Tokens tokens, int at) {
        return switch (tokens.is(at, "(") ? "(" : tokens.word(at)) {
            case "(" -> tokens.is(at + 1, "SELECT") || tokens.is(at + 1, "WITH") || tokens.is(at + 1, "(");
            case "CREATE", "DEFINE", "ALTER", "DROP", "UNDROP" ->
                !tokens.is(at + 1, "A") && !tokens.is(at + 1, "AN") && !tokens.is(at + 1, "THE");
            case "INSERT", "MERGE", "COPY" ->
                Set.of("INTO", "OVERWRITE", "ALL", "FIRST", "FILES").contains(tokens.word(at + 1));
            case "DELETE" -> tokens.is(at + 1, "FROM");
            case "COMMENT" -> tokens.is(at + 1, "ON") || tokens.is(at + 1, "IF");
            case "START" -> tokens.is(at + 1, "TRANSACTION");
            case "SET" -> tokens.is(at + 1, "(") || tokens.is(at + 2, "=");
            case "LIST", "LS", "GET", "REMOVE", "RM" -> !tokens.isWord(at + 1);
            default -> true;
        };
    }

    /** Whether a verb at the start of a line begins a new statement, though no semicolon ended the current one. */
    static boolean interrupts(Tokens tokens, int at, Head current, Nesting nesting) {
        if (EXPECT_MORE.contains(tokens.word(at - 1)) || !isPlausible(tokens, at)) {
            return false;
        }
        Head next = Head.read(tokens, at);
        boolean inPrivileges = current.verb() == Verb.GRANT || current.verb() == Verb.REVOKE;
        if (next.verb() == Verb.CREATE) {
            // No query holds this word, so it also ends a statement whose parentheses never close.
            return next.type() != ObjectType.NONE && !(inPrivileges && tokens.is(at - 1, ","));
        }
        if (nesting.inParentheses() || tokens.is(at - 1, ",") || tokens.is(at - 1, ".")) {
            return false;
        }
        return switch (next.verb()) {
            case ALTER, DROP, UNDROP, DESCRIBE, TRUNCATE, USE -> NEVER_PARTS.contains(next.typeWords());
            case INSERT, MERGE, COPY, DELETE, COMMENT -> true;
            case GRANT, REVOKE -> !tokens.is(at + 1, "OPTION") && !tokens.is(at + 1, "CURRENT");
            case SHOW ->
                (tokens.word(at + 1).endsWith("S") && !tokens.is(at + 1, "AS")) || tokens.is(at + 1, "DYNAMIC");
            case UPDATE -> !inPrivileges;
            case SET -> current.verb() == Verb.SET || current.verb() == Verb.USE;
            case SELECT -> startsQuery(tokens, at) && endsBeforeQuery(tokens, at, current, nesting);
            default -> false;
        };
    }

    private static boolean startsQuery(Tokens tokens, int at) {
        return tokens.is(at, "SELECT") || (tokens.is(at + 2, "AS") && tokens.is(at + 3, "("));
    }

    private static boolean endsBeforeQuery(Tokens tokens, int at, Head current, Nesting nesting) {
        boolean afterByName = tokens.is(at - 1, "NAME") && tokens.is(at - 2, "BY") && !tokens.is(at - 3, "GROUP");
        return !afterByName && (nesting.hasSelect() || !HOLD_QUERIES.contains(current.verb()));
    }
}
