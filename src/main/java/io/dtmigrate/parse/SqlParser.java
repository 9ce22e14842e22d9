package io.dtmigrate.parse;

import io.dtmigrate.ast.AlterAction;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.HeadModifier;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.diag.SyntaxCode;
import io.dtmigrate.parse.grammar.SnowflakeLexer;
import io.dtmigrate.parse.grammar.SnowflakeParser;
import io.dtmigrate.parse.runtime.TokenFeed;
import io.dtmigrate.source.SourceFile;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** Turns a statement's tokens into its tree. */
public final class SqlParser {
    public static final int MAX_NESTING = 1000;

    /** The objects whose definitions hold code or a language of their own, which the grammar does not read. */
    private static final Set<String> CODE = Set.of("PROCEDURE", "FUNCTION", "TASK", "ALERT", "SEMANTIC VIEW");

    private static final Set<String> TABLE_ACTIONS =
            Set.of("ADD", "ALTER", "CLUSTER", "DROP", "MODIFY", "RENAME", "SET", "SWAP", "UNSET");
    private static final LongAdder RETRIES = new LongAdder();

    private final Fragment fragment;
    private final Tokens tokens;
    private final Spans spans;

    /** Whether {@link #checkLimits} has come upon {@code IDENTIFIER(:t)}. */
    private boolean hasBoundName;

    SqlParser(Fragment fragment, Tokens tokens) {
        this.fragment = fragment;
        this.tokens = tokens;
        spans = new Spans(tokens, true);
    }

    /** Parses a statement, or throws a {@link SyntaxException}. Deep nesting needs a thread with a large stack. */
    public static Statement parse(Fragment fragment, Tokens tokens) {
        if (fragment.head().verb() == Verb.NONE) {
            throw SyntaxErrors.prose(fragment);
        }
        SqlParser parser = new SqlParser(fragment, tokens);
        parser.checkLimits();
        // A task's steps are parsed again one by one.
        Head head = fragment.head();
        boolean isTask = head.type() == ObjectType.TASK && head.name() != null;
        return parser.hasBoundName && !isTask ? parser.opaque() : parser.statement();
    }

    /** Parses a Snowflake expression of our own. Its nodes have no place in any statement. */
    public static Expr expression(String text) {
        SourceFile file = SourceFile.of("", text);
        Tokens tokens = Scanner.all(file);
        SqlParser parser = new SqlParser(new Fragment(file, 0, text.length(), text.length(), Head.NONE), tokens);
        return new ExprBuilder(new Spans(tokens, false))
                .expression(parser.run(0, SnowflakeParser::loneExpression).expression());
    }

    /** How many valid statements have needed the slow second parse. The grammar is meant to keep this at zero. */
    public static long retries() {
        return RETRIES.sum();
    }

    private Statement statement() {
        Head head = fragment.head();
        StatementBuilder builder = new StatementBuilder(spans, 0);
        if (isQueryOrWrite(0)) {
            return builder.data(run(0, SnowflakeParser::dataStatement));
        }
        if (tokens.is(1, "OR")
                && head.verb() == Verb.CREATE
                && !head.has(HeadModifier.OR_REPLACE)
                && !head.has(HeadModifier.OR_ALTER)) {
            throw SyntaxErrors.at(tokens, new Src(2, 2), "expected REPLACE or ALTER");
        }
        if (head.type().isRelation() && head.name() == null) {
            throw SyntaxErrors.at(tokens, new Src(head.rest(), head.rest()), "expected a name");
        }
        Statement athena = AthenaTables.read(head, tokens);
        if (athena != null) {
            return athena;
        }
        if (head.verb() == Verb.CREATE && head.type().isRelation() && !isGenerated(head)) {
            return builder.definition(head, run(head.rest(), SnowflakeParser::definition));
        }
        if (tokens.type(tokens.size() - 1) == SnowflakeLexer.UNCLOSED) {
            // No rule reads this token, so this throws the error for it.
            run(0, SnowflakeParser::dataStatement);
        }
        try {
            return command(head, builder);
        } catch (SyntaxException e) {
            if (head.type() == ObjectType.OTHER
                    || head.type().isPolicy()
                    || SyntaxErrors.mayBeValid(e, tokens, knowsEveryClause(head))) {
                return opaque();
            }
            throw e;
        }
    }

    /** Whether a command's rule has all of its syntax. Most objects share one loose rule for their options. */
    private static boolean knowsEveryClause(Head head) {
        return switch (head.verb()) {
            case CREATE ->
                Set.of(ObjectType.FUNCTION, ObjectType.TASK, ObjectType.PIPE).contains(head.type());
            case ALTER -> head.type() == ObjectType.TASK;
            case DROP, UNDROP, USE, COMMENT, TRUNCATE -> false;
            default -> true;
        };
    }

    private Statement command(Head head, StatementBuilder builder) {
        int rest = head.rest();
        ObjectBuilder objects = builder.objects(this);
        return switch (head.verb()) {
            case GRANT, REVOKE -> new AccessBuilder(spans).grant(run(0, SnowflakeParser::grant));
            case SHOW -> new AccessBuilder(spans).show(run(rest, SnowflakeParser::show));
            case DESCRIBE -> new Statement.Describe(spans.from(0));
            case SET -> builder.assignment(run(rest, SnowflakeParser::assignment));
            case BEGIN, START, COMMIT, ROLLBACK -> transaction(head);
            case COPY ->
                tokens.is(rest, "FILES")
                        ? opaque()
                        : objects.copy(run(0, SnowflakeParser::copyStatement).copy(), List.of());
            case EXECUTE ->
                tokens.is(rest, "TASK")
                        ? new Statement.ExecuteTask(
                                spans.from(0), spans.objectName(run(rest + 1, SnowflakeParser::executeTask)))
                        : opaque();
            case ALTER -> alter(head, builder);
            case CREATE ->
                switch (head.type()) {
                    case FUNCTION -> objects.function(run(rest, SnowflakeParser::function));
                    case MASKING_POLICY, ROW_ACCESS_POLICY -> objects.policy(run(rest, SnowflakeParser::policy));
                    case TASK -> objects.task(run(rest, SnowflakeParser::task));
                    case PIPE -> objects.pipe(run(rest, SnowflakeParser::pipe));
                    default -> settings(head, builder);
                };
            case DROP, UNDROP, USE, COMMENT, TRUNCATE -> settings(head, builder);
            default -> opaque();
        };
    }

    private Statement alter(Head head, StatementBuilder builder) {
        String opening = tokens.word(head.rest());
        boolean ofTask = head.type() == ObjectType.TASK;
        if (ofTask && Set.of("ADD", "REMOVE", "MODIFY").contains(opening)) {
            return builder.objects(this).taskChange(run(head.rest(), SnowflakeParser::taskChange));
        } else if (head.type() == ObjectType.WAREHOUSE && head.rest() == tokens.size()) {
            // ALTER WAREHOUSE SUSPEND needs no name.
            return opaque();
        }
        Statement.Alter alter = builder.alteration(run(head.rest(), SnowflakeParser::alteration));
        // Any tokens at all read as an unknown action. One that starts like a known action may be a broken one.
        boolean looksKnown =
                head.type().isRelation() ? TABLE_ACTIONS.contains(opening) : ofTask || opening.equals("SET");
        if (looksKnown && alter.actions().get(0) instanceof AlterAction.Other && head.type() != ObjectType.OTHER) {
            try {
                run(head.rest(), SnowflakeParser::knownChange);
            } catch (SyntaxException e) {
                if (!SyntaxErrors.mayBeValid(e, tokens, ofTask && !opening.endsWith("SET"))) {
                    throw e;
                }
            }
        }
        return alter;
    }

    private Statement settings(Head head, StatementBuilder builder) {
        if (CODE.contains(head.typeWords())) {
            return opaque();
        }
        SnowflakeParser.SettingsContext settings = run(head.rest(), SnowflakeParser::settings);
        return head.verb() == Verb.COMMENT ? builder.comment(head, settings) : builder.settings(settings);
    }

    private Statement transaction(Head head) {
        // BEGIN also opens a block of Snowflake Scripting.
        if (head.verb() == Verb.BEGIN && tokens.size() > 1 && !Nesting.TRANSACTION_WORDS.contains(tokens.word(1))) {
            return opaque();
        }
        run(head.rest(), SnowflakeParser::transaction);
        return new Statement.Transaction(spans.from(0));
    }

    /** The statement after a task's AS. */
    Statement taskBody(int first) {
        if (first == tokens.size()) {
            throw SyntaxErrors.at(tokens, spans.from(first), "expected the task's statement after this");
        }
        try {
            if (!hasBoundName && isQueryOrWrite(first) && Openings.isPlausible(tokens, first)) {
                return new StatementBuilder(spans, first).data(run(first, SnowflakeParser::dataStatement));
            }
        } catch (SyntaxException e) {
            if (!SyntaxErrors.mayBeValid(e, tokens, false)) {
                throw e;
            }
        }
        return new Statement.Opaque(spans.from(first));
    }

    private Statement opaque() {
        return new Statement.Opaque(spans.from(0));
    }

    private boolean isQueryOrWrite(int first) {
        Verb verb = Head.verbAt(tokens, first);
        return verb == Verb.SELECT || verb.writesRows();
    }

    /** Whether its columns come from staged files or a backup. */
    private boolean isGenerated(Head head) {
        return tokens.is(head.rest(), "USING") || (tokens.is(head.rest(), "FROM") && tokens.is(head.rest() + 2, "SET"));
    }

    void checkLimits() {
        int depth = 0;
        for (int at = 0; at < tokens.size(); at++) {
            switch (tokens.type(at)) {
                case SnowflakeLexer.OPEN, SnowflakeLexer.OPEN_BRACKET, SnowflakeLexer.OPEN_BRACE, SnowflakeLexer.CASE ->
                    depth++;
                case SnowflakeLexer.CLOSE,
                        SnowflakeLexer.CLOSE_BRACKET,
                        SnowflakeLexer.CLOSE_BRACE,
                        SnowflakeLexer.END -> depth = Math.max(0, depth - 1);
                case SnowflakeLexer.IDENTIFIER -> hasBoundName |= NameParser.isBound(tokens, at);
                default -> {}
            }
            if (depth > MAX_NESTING) {
                throw new SyntaxException(SyntaxCode.TOO_LARGE.at(
                        tokens.locate(new Src(at, at)),
                        "this is nested more than " + MAX_NESTING + " levels deep",
                        "Split the statement into views or common tables."));
            }
        }
    }

    /** Parses from a token with one rule. SLL is quick; only if it fails does full LL confirm the error. */
    <T> T run(int first, Function<SnowflakeParser, T> rule) {
        try {
            return rule.apply(parser(first));
        } catch (ParseCancellationException quick) {
            try {
                SnowflakeParser again = parser(first);
                again.getInterpreter().beThorough();
                T result = rule.apply(again);
                RETRIES.increment();
                return result;
            } catch (ParseCancellationException thorough) {
                if (thorough.getCause() instanceof RecognitionException cause) {
                    throw SyntaxErrors.explain(fragment, tokens, cause);
                }
                throw thorough;
            }
        }
    }

    private SnowflakeParser parser(int first) {
        return new SnowflakeParser(new TokenFeed(tokens.from(first)));
    }
}
