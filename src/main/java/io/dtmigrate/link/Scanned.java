package io.dtmigrate.link;

import io.dtmigrate.ast.AlterAction;
import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.input.Script;
import io.dtmigrate.parse.Fragment;
import io.dtmigrate.parse.SqlParser;
import io.dtmigrate.parse.Tokens;
import io.dtmigrate.source.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One statement after parsing, with what linking needs of its tree.
 *
 * @param outline a command's tree without its query, and with only its masked columns; null for a query, a write, or text that was not parsed
 * @param keptTree the whole tree, which only a small project keeps
 * @param reads the tables and views that it names. A write's own table is the first.
 * @param calls the functions that it names, built-in ones too
 * @param steps the statements in the body of a task, a pipe or a procedure
 * @param lagPlace where it sets TARGET_LAG
 */
public record Scanned(
        Script script,
        Fragment fragment,
        @Nullable Statement outline,
        @Nullable Tree keptTree,
        List<TableName> reads,
        List<ObjectName> calls,
        List<Scanned> steps,
        @Nullable Location lagPlace,
        Verdict verdict) {

    /** A statement's tree, with the tokens that its spans refer to. */
    public record Tree(Tokens tokens, Statement statement) {}

    /** A table's name, and whether it stands in {@code DYNAMIC_TABLE_REFRESH_BOUNDARY(...)}. */
    public record TableName(ObjectName written, boolean boundary) {}

    public static Scanned unparsed(Script script, Fragment fragment, Verdict verdict) {
        return new Scanned(script, fragment, null, null, List.of(), List.of(), List.of(), null, verdict);
    }

    /** The options of a command, or those that an ALTER sets. */
    public static List<Clause> clauses(@Nullable Statement statement) {
        if (action(statement) instanceof AlterAction.SetOptions set) {
            return set.options();
        }
        return statement == null ? List.of() : statement.options();
    }

    static @Nullable AlterAction action(@Nullable Statement statement) {
        return statement instanceof Statement.Alter alter && !alter.actions().isEmpty()
                ? alter.actions().get(0)
                : null;
    }

    public Scanned with(Finding finding) {
        return new Scanned(
                script, fragment, outline, keptTree, reads, calls, steps, lagPlace, verdict.plus(List.of(finding)));
    }

    /** Its tree, which is parsed again if it was not kept. */
    public Tree tree() {
        if (keptTree != null) {
            return keptTree;
        }
        Tokens tokens = fragment.tokens();
        return new Tree(tokens, SqlParser.parse(fragment, tokens));
    }
}
