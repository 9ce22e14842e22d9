package io.dtmigrate.validate;

import io.dtmigrate.diag.Code;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.SparkCode;
import io.dtmigrate.diag.ValidationCode;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.validate.grammar.DatabricksLexer;
import io.dtmigrate.validate.grammar.DatabricksParser;
import io.dtmigrate.validate.grammar.DatabricksParser.ClauseContext;
import io.dtmigrate.validate.grammar.DatabricksParser.LayoutContext;
import io.dtmigrate.validate.grammar.DatabricksParser.ScheduleContext;
import io.dtmigrate.validate.grammar.DatabricksParser.StatementContext;
import io.dtmigrate.validate.grammar.DatabricksParser.TimingContext;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CodePointBuffer;
import org.antlr.v4.runtime.CodePointCharStream;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/**
 * Checks the statements about materialized views, volumes and loads, which Spark cannot, against a strict grammar written from Databricks'
 * manual. It does not prove that Databricks accepts them.
 */
public final class DatabricksValidator {
    private static final int MOST_CLUSTER_KEYS = 4;
    private static final int HEAD_WORDS = 5;
    private static final Set<String> ABOUT_ACCESS = Set.of("GRANT", "REVOKE", "SHOW");
    /** The least and the greatest number in each field of a cron expression, from the second to the day of the week. */
    private static final int[][] CRON_FIELDS = {{0, 59}, {0, 59}, {0, 23}, {1, 31}, {1, 12}, {1, 7}};

    private final SourceFile script;
    private final Code unknownSyntax;
    private final List<Finding> findings = new ArrayList<>();

    private DatabricksValidator(SourceFile script, Code unknownSyntax) {
        this.unknownSyntax = unknownSyntax;
        this.script = script;
    }

    /** The errors in a script of any number of statements. */
    public static List<Finding> check(SourceFile script) {
        return check(script, SparkCode.NOT_DATABRICKS);
    }

    /** The same for an override, in which syntax that the manual does not show is only a warning. */
    public static List<Finding> checkHandWritten(SourceFile script) {
        return check(script, ValidationCode.UNCONFIRMED);
    }

    private static List<Finding> check(SourceFile script, Code unknownSyntax) {
        DatabricksValidator validator = new DatabricksValidator(script, unknownSyntax);
        List<Token> statement = new ArrayList<>();
        // A buffer of chars counts UTF-16 units, so token offsets are offsets in the text.
        CodePointBuffer text =
                CodePointBuffer.withChars(CharBuffer.wrap(script.text().toCharArray()));
        for (Token token : new DatabricksLexer(CodePointCharStream.fromBuffer(text)).getAllTokens()) {
            if (token.getType() == DatabricksLexer.SEMICOLON) {
                validator.statement(statement);
                statement = new ArrayList<>();
            } else {
                statement.add(token);
            }
        }
        validator.statement(statement);
        return validator.findings;
    }

    private void statement(List<Token> tokens) {
        if (!isAboutMaterializedView(tokens) && !isAboutFiles(tokens)) {
            return;
        }
        DatabricksParser parser = new DatabricksParser(new CommonTokenStream(new ListTokenSource(tokens)));
        parser.removeErrorListeners();
        parser.setErrorHandler(new BailErrorStrategy());
        try {
            clauses(parser.statement());
        } catch (ParseCancellationException stop) {
            Token at = stop.getCause() instanceof RecognitionException cause
                    ? cause.getOffendingToken()
                    : parser.getCurrentToken();
            if (at.getType() == Token.EOF) {
                fault(tokens.get(tokens.size() - 1), "the statement ends too early");
            } else {
                report(unknownSyntax, at, "Databricks' manual does not show this form");
            }
        }
    }

    private static boolean isAboutFiles(List<Token> tokens) {
        List<Integer> head = tokens.stream().limit(3).map(Token::getType).toList();
        return head.indexOf(DatabricksLexer.COPY) == 0
                || Collections.indexOfSubList(head, List.of(DatabricksLexer.CREATE, DatabricksLexer.VOLUME)) == 0
                || head.equals(List.of(DatabricksLexer.CREATE, DatabricksLexer.EXTERNAL, DatabricksLexer.VOLUME));
    }

    private static boolean isAboutMaterializedView(List<Token> tokens) {
        if (!tokens.isEmpty() && ABOUT_ACCESS.contains(tokens.get(0).getText().toUpperCase(Locale.ROOT))) {
            return false;
        }
        for (int at = 1; at < Math.min(HEAD_WORDS, tokens.size()); at++) {
            if (tokens.get(at - 1).getType() == DatabricksLexer.MATERIALIZED
                    && tokens.get(at).getType() == DatabricksLexer.VIEW) {
                return true;
            }
        }
        return false;
    }

    private void clauses(StatementContext statement) {
        if (statement.schedule() != null) {
            schedule(statement.schedule());
        }
        Set<Class<?>> seen = new HashSet<>();
        for (ClauseContext clause : statement.clause()) {
            if (!seen.add(clause.getClass())) {
                fault(clause.start, "the view has a clause of this kind already");
            } else if (clause instanceof TimingContext timing) {
                schedule(timing.schedule());
            } else if (clause instanceof LayoutContext layout
                    && layout.CLUSTER() != null
                    && layout.keys() != null
                    && layout.keys().part().size() > MOST_CLUSTER_KEYS) {
                fault(clause.start, "clustering takes four columns at most");
            }
        }
    }

    private void schedule(ScheduleContext schedule) {
        if (schedule.count != null) {
            int most = switch (schedule.unit.getType()) {
                case DatabricksLexer.HOUR -> 72;
                case DatabricksLexer.DAY -> 31;
                default -> 8;
            };
            if (!isBetween(schedule.count.getText(), 1, most)) {
                fault(schedule.count, "this number must be from 1 to " + most);
            }
        } else if (schedule.pause != null) {
            int least = schedule.unit.getType() == DatabricksLexer.SECOND ? 60 : 1;
            if (!isBetween(schedule.pause.getText().replace("'", ""), least, Integer.MAX_VALUE)) {
                fault(schedule.pause, "a trigger pauses for one minute at least");
            }
        } else if (schedule.cron != null && !isCron(schedule.cron.getText())) {
            fault(schedule.cron, "a cron schedule has six fields from the second on, with ? for one of the two days");
        }
    }

    private static boolean isCron(String literal) {
        String[] fields = literal.substring(1, literal.length() - 1).strip().split("\\s+", -1);
        if (fields.length != CRON_FIELDS.length && fields.length != CRON_FIELDS.length + 1) {
            return false;
        }
        for (int field = 0; field < CRON_FIELDS.length; field++) {
            String text = fields[field];
            if (!text.matches(field < 3 ? "[0-9*,/-]+" : field == 4 ? "[0-9A-Za-z*,/-]+" : "\\?|[0-9A-Za-z*,/#-]+")) {
                return false;
            }
            for (String number : text.split("\\D+", -1)) {
                if (!number.isEmpty() && !isBetween(number, CRON_FIELDS[field][0], CRON_FIELDS[field][1])) {
                    return false;
                }
            }
        }
        return fields[3].equals("?") != fields[5].equals("?");
    }

    private static boolean isBetween(String number, int least, int most) {
        return number.matches("\\d{1,9}") && Integer.parseInt(number) >= least && Integer.parseInt(number) <= most;
    }

    private void fault(Token at, String message) {
        report(SparkCode.NOT_DATABRICKS, at, message);
    }

    private void report(Code code, Token at, String message) {
        findings.add(code.at(
                script.locate(at.getStartIndex(), at.getStopIndex() + 1),
                message,
                "See this statement in Databricks' SQL reference."));
    }
}
