package io.dtmigrate.rewrite;

import io.dtmigrate.settings.Assumption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The expressions of one statement that took a plain form, and those that would have under another assumption. */
public final class PlainForms {
    private final Set<Assumption> allowed;
    private final List<PlainForm> taken = new ArrayList<>(0);
    private final List<PlainForm> missed = new ArrayList<>(0);

    public PlainForms(Set<Assumption> allowed) {
        this.allowed = allowed;
    }

    public boolean allows(Assumption assumption) {
        return allowed.contains(assumption);
    }

    /** Records an expression, and says whether it takes its plain form. */
    public boolean offer(PlainForm form) {
        (allows(form.assumption()) ? taken : missed).add(form);
        return allows(form.assumption());
    }

    public Set<Assumption> allowed() {
        return allowed;
    }

    public List<PlainForm> taken() {
        return taken;
    }

    public List<PlainForm> missed() {
        return missed;
    }
}
