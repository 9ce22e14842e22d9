package io.dtmigrate.validate;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.ValidationCode;
import io.dtmigrate.source.SourceFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** The findings in one script. */
final class Faults {
    private static final Comparator<Finding> BY_PLACE = Comparator.comparingInt(
                    (Finding found) -> found.at().line())
            .thenComparingInt(found -> found.at().column());

    private final SourceFile script;
    private final boolean handWritten;
    private final List<Finding> findings = new ArrayList<>();

    Faults(SourceFile script, boolean handWritten) {
        this.handWritten = handWritten;
        this.script = script;
    }

    boolean isHandWritten() {
        return handWritten;
    }

    String text() {
        return script.text();
    }

    void add(ValidationCode code, Token at, String message, String hint) {
        add(code, at.getStartIndex(), at.getStopIndex() + 1, message, hint);
    }

    /** For SQL that is neither in the manual nor known from another dialect. Its author may know better than we do. */
    void addUnknown(ValidationCode code, Token at, String message, String hint) {
        add(handWritten ? ValidationCode.UNCONFIRMED : code, at, message, hint);
    }

    void add(ValidationCode code, int start, int end, String message, String hint) {
        findings.add(code.at(script.locate(start, end), message, hint));
    }

    List<Finding> inOrder() {
        findings.sort(BY_PLACE);
        return findings;
    }
}
