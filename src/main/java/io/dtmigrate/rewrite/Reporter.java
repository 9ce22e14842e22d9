package io.dtmigrate.rewrite;

import io.dtmigrate.ast.Src;
import io.dtmigrate.diag.Code;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.Level;
import io.dtmigrate.parse.Tokens;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Collects the findings of one statement, each message once. */
public final class Reporter {
    private static final int MOST_FINDINGS = 50;

    private final Tokens tokens;
    private final List<Finding> findings = new ArrayList<>();
    private final Set<String> messages = new HashSet<>();
    private final Set<Code> codes = new HashSet<>();
    private final List<Src> errorPlaces = new ArrayList<>(0);
    private final PlainForms plainForms;
    private boolean hasErrors;

    /** For a statement that assumes nothing of its data. */
    public Reporter(Tokens tokens) {
        this(tokens, form -> false);
    }

    public Reporter(Tokens tokens, Predicate<PlainForm> assumed) {
        this.tokens = tokens;
        plainForms = new PlainForms(assumed);
    }

    Reporter scratch() {
        return new Reporter(tokens, plainForms.allowed());
    }

    public PlainForms plainForms() {
        return plainForms;
    }

    public void report(Code code, Src at, String message, String hint) {
        if (code.entry().level() == Level.ERROR) {
            errorPlaces.add(at);
        }
        boolean isNewKind = note(code);
        if ((isNewKind || findings.size() < MOST_FINDINGS) && messages.add(message)) {
            findings.add(code.at(tokens.locate(at), message, hint));
        }
    }

    /** Adds a finding from separately parsed text, such as a function's body. */
    public void add(Finding finding) {
        note(finding.code());
        if (messages.add(finding.message())) {
            findings.add(finding);
        }
    }

    private boolean note(Code code) {
        hasErrors |= code.entry().level() == Level.ERROR;
        return codes.add(code);
    }

    public boolean has(Code code) {
        return codes.contains(code);
    }

    /** The place of every error, also of those whose message is a repeat. */
    public List<Src> errorPlaces() {
        return errorPlaces;
    }

    public boolean hasErrors() {
        return hasErrors;
    }

    public List<Finding> findings() {
        return findings;
    }
}
