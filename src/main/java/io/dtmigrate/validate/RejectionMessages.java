package io.dtmigrate.validate;

import io.dtmigrate.diag.ValidationCode;
import io.dtmigrate.validate.grammar.SingdataLexer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;

/** Words a syntax error: what stands there, and what to write instead. */
final class RejectionMessages {
    static final String NOT_SHOWN = "Singdata's manual does not show ";
    private static final int NEIGHBOURS = 5;
    private static final int MAX_LISTED = 6;

    private final Faults faults;
    private final Token offender;
    private final List<Token> first = new ArrayList<>();
    private final List<Token> near = new ArrayList<>();
    private final int offenderIndex;

    /** The parser kept no tokens, so the statement is scanned again for its first few and for those near the error. */
    private RejectionMessages(Token offender, int statementStart, Faults faults) {
        this.faults = faults;
        this.offender = offender;
        StatementTokens tokens = new StatementTokens(faults.text(), statementStart);
        int after = 0;
        for (Token token = tokens.get(); token.getType() != Token.EOF && after < NEIGHBOURS; token = tokens.get()) {
            if (first.size() < NEIGHBOURS) {
                first.add(token);
            }
            near.add(token);
            if (token.getStartIndex() >= offender.getStartIndex()) {
                after++;
            } else if (near.size() > NEIGHBOURS) {
                near.remove(0);
            }
        }
        offenderIndex = near.size() - after;
    }

    static void report(RecognitionException error, int statementStart, Faults faults) {
        RejectionMessages errors = new RejectionMessages(error.getOffendingToken(), statementStart, faults);
        if (!errors.reportBadToken() && !errors.reportForeignForm()) {
            errors.reportUnexpected(error);
            errors.reportLaterQuotes(statementStart);
        }
    }

    /** An override is deployed in spite of unknown syntax, so the unparsed rest must not hide a misread name. */
    private void reportLaterQuotes(int statementStart) {
        StatementTokens tokens = new StatementTokens(faults.text(), statementStart);
        for (Token token = tokens.get(); faults.isHandWritten() && token.getType() != Token.EOF; token = tokens.get()) {
            if (token.getType() == SingdataLexer.DOUBLE_QUOTED) {
                reportDoubleQuotes(token);
                return;
            }
        }
    }

    private void reportDoubleQuotes(Token at) {
        faults.add(
                ValidationCode.MISREAD,
                at,
                "Singdata reads double quotes as a string, not as a name",
                "Put a name in backticks, and a string in single quotes.");
    }

    private boolean reportBadToken() {
        switch (offender.getType()) {
            case SingdataLexer.DOUBLE_QUOTED -> reportDoubleQuotes(offender);
            case SingdataLexer.DOLLAR_QUOTED ->
                syntax(NOT_SHOWN + "$$ strings", "Write '...' for text, and a function's body without quotes.");
            case SingdataLexer.SLASH_COMMENT -> syntax("// does not start a comment in Singdata", "Write --.");
            case SingdataLexer.BAD_NAME ->
                syntax(
                        "A plain name has only ASCII letters, digits and _, and starts with no digit",
                        "Put the name in backticks. For $1 and the like, name the column.");
            case SingdataLexer.UNCLOSED -> {
                if (offender.getText().startsWith("/*")) {
                    syntax("This comment never ends", "Close it with */. Comments nest, so each /* needs its own.");
                } else {
                    syntax("This quote is never closed", "Close it. Inside a string, write a quote as \\'.");
                }
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private boolean reportForeignForm() {
        List<String> firstWords = first.stream().map(RejectionMessages::word).toList();
        List<String> nearWords = near.stream().map(RejectionMessages::word).toList();
        for (ForeignForm form : ForeignForm.ALL) {
            int start = form.find(firstWords, nearWords, offenderIndex);
            if (start >= 0) {
                boolean joinsStrings = form.phrase().equals(List.of("'", "'"));
                faults.add(
                        joinsStrings ? ValidationCode.MISREAD : ValidationCode.SYNTAX,
                        near.get(start).getStartIndex(),
                        near.get(start + form.phrase().size() - 1).getStopIndex() + 1,
                        joinsStrings ? form.description() : NOT_SHOWN + form.description(),
                        form.hint());
                return true;
            }
        }
        return false;
    }

    private void reportUnexpected(RecognitionException error) {
        IntervalSet expected = error instanceof InputMismatchException ? error.getExpectedTokens() : new IntervalSet();
        String hint = "Compare the statement with its form in Singdata's manual.";
        if (expected.size() > 0 && expected.size() <= MAX_LISTED) {
            hint = expected.toList().stream()
                    .map(RejectionMessages::describe)
                    .distinct()
                    .collect(Collectors.joining(" or ", "Expected ", "."));
        } else if (StatementTokens.isKeyword(offender.getType()) && offenderIndex > 0) {
            hint += " If " + offender.getText() + " is a name here, put it in backticks.";
        }
        if (offender.getType() == Token.EOF) {
            faults.add(ValidationCode.SYNTAX, near.get(near.size() - 1), "The statement ends too early", hint);
        } else {
            boolean named = StatementTokens.isKeyword(offender.getType()) || offender.getType() == SingdataLexer.WORD;
            faults.addUnknown(
                    ValidationCode.SYNTAX,
                    offender,
                    NOT_SHOWN + (named ? offender.getText() : describe(offender.getType())) + " here",
                    hint);
        }
    }

    private void syntax(String message, String hint) {
        faults.add(ValidationCode.SYNTAX, offender, message, hint);
    }

    /** Never the text of a string, which can hold a secret. */
    private static String describe(int type) {
        return switch (type) {
            case Token.EOF -> "the end of the statement";
            case SingdataLexer.STRING_LITERAL, SingdataLexer.RAW_LITERAL, SingdataLexer.BINARY_LITERAL -> "a string";
            case SingdataLexer.INTEGER_LITERAL, SingdataLexer.NUMBER_LITERAL -> "a number";
            case SingdataLexer.QUOTED_NAME -> "a name";
            case SingdataLexer.PLACEHOLDER -> "a placeholder";
            case SingdataLexer.STRAY -> "this character";
            default -> SingdataLexer.VOCABULARY.getDisplayName(type);
        };
    }

    private static String word(Token token) {
        return token.getType() == SingdataLexer.STRING_LITERAL
                ? "'"
                : token.getText().toUpperCase(Locale.ROOT);
    }
}
