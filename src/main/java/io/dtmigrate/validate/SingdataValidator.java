package io.dtmigrate.validate;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.source.SourceFile;
import java.util.List;

/**
 * Checks SQL against a strict grammar written from Singdata's manual. It finds what leaks from other dialects; it does
 * not prove that Singdata accepts a statement.
 */
public final class SingdataValidator {
    private SingdataValidator() {}

    /**
     * The errors in a script of any number of statements, in the order of their places. Safe on many threads. Deeply
     * nested input needs a thread with a 16 MB stack.
     */
    public static List<Finding> check(SourceFile script) {
        return check(script, new Faults(script, false));
    }

    /** The same for an override, in which syntax that the manual does not show is only a warning. */
    public static List<Finding> checkHandWritten(SourceFile script) {
        return check(script, new Faults(script, true));
    }

    private static List<Finding> check(SourceFile script, Faults faults) {
        StatementTokens tokens = new StatementTokens(script.text(), 0);
        while (tokens.nextStatement()) {
            new CheckingParser(tokens, faults).checkStatement();
        }
        return faults.inOrder();
    }
}
