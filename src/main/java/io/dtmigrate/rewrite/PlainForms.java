package io.dtmigrate.rewrite;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The expressions of one statement that took a plain form, and those that would have under another assumption. */
public final class PlainForms {
    private final Predicate<PlainForm> allowed;
    private final List<PlainForm> taken = new ArrayList<>(0);
    private final List<PlainForm> missed = new ArrayList<>(0);

    public PlainForms(Predicate<PlainForm> allowed) {
        this.allowed = allowed;
    }

    public boolean allows(PlainForm form) {
        return allowed.test(form);
    }

    /** Records an expression, and says whether it takes its plain form. */
    public boolean offer(PlainForm form) {
        boolean isAllowed = allows(form);
        (isAllowed ? taken : missed).add(form);
        return isAllowed;
    }

    public Predicate<PlainForm> allowed() {
        return allowed;
    }

    public List<PlainForm> taken() {
        return taken;
    }

    public List<PlainForm> missed() {
        return missed;
    }
}
