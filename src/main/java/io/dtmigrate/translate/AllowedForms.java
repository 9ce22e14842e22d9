package io.dtmigrate.translate;

import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.link.Linked;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.link.Scanned;
import io.dtmigrate.parse.Tokens;
import io.dtmigrate.rewrite.PlainForm;
import io.dtmigrate.settings.AssumeSettings;
import io.dtmigrate.settings.Assumption;
import io.dtmigrate.settings.Profile;
import io.dtmigrate.source.Texts;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides which plain forms a statement takes: those that the user states, and those whose data the profile has seen.
 * Writes, tasks, functions and objects that do not last stay exact, since no check could see the rows that they meet.
 */
final class AllowedForms implements Predicate<PlainForm> {
    private static final int DIGEST_LENGTH = 8;

    /** The name that the table or view that it defines has at the end; null for any other statement. */
    final @Nullable String object;

    final Set<Assumption> stated;

    /** Null if the profile has no entry for this very query. */
    final Profile.@Nullable Table profiled;

    final boolean isStale;

    private final Linked linked;
    private final Scanned.Tree tree;
    private final boolean takesProfile;

    AllowedForms(Linked linked, Scanned.Tree tree, ProjectContext project) {
        this.linked = linked;
        this.tree = tree;
        AssumeSettings settings = project.settings().assume();
        ObjectVersion version = linked.version();
        boolean hasQuery = linked.isDynamicTable()
                || (tree.statement() instanceof Statement.Command command && command.query() != null);
        ObjectVersion last = hasQuery && version != null && version.creation() == linked.named()
                ? project.linked().last(version)
                : null;
        object = last == null ? null : last.title();
        boolean isQuery = tree.statement() instanceof Statement.Read;
        stated = object != null || isQuery ? settings.stated(object == null ? "" : object) : Set.of();
        Profile.Table entry =
                object == null ? null : settings.profile().tables().get(object);
        takesProfile = object != null && entry != null && settings.takesProfile(object);
        profiled = entry != null && entry.sql().equals(digest()) ? entry : null;
        isStale = takesProfile && profiled == null;
    }

    private AllowedForms(AllowedForms whole) {
        linked = whole.linked;
        tree = whole.tree;
        object = null;
        stated = Set.of();
        profiled = null;
        takesProfile = false;
        isStale = false;
    }

    /** For a part of the statement that stays exact, such as a function's body or a check. */
    AllowedForms none() {
        return new AllowedForms(this);
    }

    /** No data can say whether a difference in the last digits will do, so only the user can allow it. */
    @Override
    public boolean test(PlainForm form) {
        if (stated.contains(form.assumption())) {
            return true;
        }
        Profile.Result result = takesProfile ? result(form.assumption()) : null;
        return result != null
                && form.assumption() != Assumption.LAST_DIGITS
                && result.holds()
                && result.expressions().contains(id(form));
    }

    Profile.@Nullable Result result(Assumption assumption) {
        return profiled == null ? null : profiled.results().get(assumption);
    }

    /** Names a form by its condition and its place in the query. */
    String id(PlainForm form) {
        Src place = form.place();
        int start = query().first();
        return digest(
                (place.first() < start ? "" : (place.first() - start) + "-" + (place.last() - start)) + form.breaks());
    }

    /** Of the query, its declared columns and what it reads. Layout, comments and options such as the lag do not count. */
    String digest() {
        StringJoiner text = new StringJoiner(" ");
        if (tree.statement() instanceof Statement.Command command) {
            command.columns().forEach(column -> addTokens(column.src(), text));
        }
        addTokens(query(), text);
        linked.reads().forEach(read -> text.add(read.name().text()));
        return digest(text.toString());
    }

    private Src query() {
        return tree.statement() instanceof Statement.Command command && command.query() != null
                ? command.query().src()
                : tree.statement().src();
    }

    private void addTokens(Src span, StringJoiner text) {
        Tokens tokens = tree.tokens();
        for (int at = span.first(); span.exists() && at <= span.last(); at++) {
            text.add(tokens.text(at).replace("\r", ""));
        }
    }

    private static String digest(String text) {
        return Texts.digest(text, DIGEST_LENGTH);
    }
}
