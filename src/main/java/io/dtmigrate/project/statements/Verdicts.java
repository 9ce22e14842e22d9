package io.dtmigrate.project.statements;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.Level;
import io.dtmigrate.diag.NameCode;
import io.dtmigrate.diag.NeighbourCode;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.project.model.Entry;
import io.dtmigrate.project.model.Name;
import io.dtmigrate.project.model.Outcome;
import io.dtmigrate.settings.Acceptance;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.syntax.ObjectName;
import io.dtmigrate.syntax.Src;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Settles a statement's status: applies accepted warnings, and finds what it waits for. */
public final class Verdicts {
    private static final int MOST_NAMED = 5;

    private Verdicts() {}

    public static void settle(Entry entry, Settings settings) {
        if (!settings.accepted().isEmpty()) {
            entry.findings.replaceAll(finding -> accept(finding, entry.name, settings.accepted()));
        }
        Set<String> causes = new LinkedHashSet<>(entry.blockedBy);
        if (entry.findings.stream().anyMatch(finding -> finding.code() == StatementCode.POLICY_LOST)) {
            causes.add("a lost policy");
        }
        List<String> waitedFor = new ArrayList<>();
        for (Entry need : entry.isOverridden ? List.<Entry>of() : entry.needs) {
            boolean ownEarlierVersion = need == entry.previous && entry.creation == need.creation;
            if (ownEarlierVersion) {
                causes.addAll(need.blockedBy);
            }
            boolean isChange = need == entry.previous && entry.head().verb().equals("DROP");
            if (!need.isDeployable() && !isChange && (!ownEarlierVersion || need.creation.outcome.isFailure())) {
                waitedFor.add(need.title());
            }
        }
        if (entry.outcome.isTranslated() && !waitedFor.isEmpty()) {
            entry.findings.add(NameCode.BLOCKED.at(
                    entry.fragment.location(),
                    "this waits for " + list(waitedFor),
                    "Settle what is reported there, and translate again."));
        }
        causes.addAll(waitedFor);
        entry.blockedBy = entry.creation.outcome.isFailure() ? List.of() : List.copyOf(causes);
        boolean warned = entry.findings.stream().anyMatch(finding -> finding.level() == Level.WARNING);
        if (entry.outcome == Outcome.EXACT && warned) {
            entry.outcome = Outcome.REVIEW;
        } else if (entry.outcome == Outcome.OMITTED
                && warned
                && entry.findings.stream().anyMatch(Verdicts::isLoss)) {
            entry.outcome = Outcome.REVIEW;
        }
    }

    /** A statement that the target does not need is omitted. One whose effect is lost is not. */
    private static boolean isLoss(Finding finding) {
        return finding.code() == StatementCode.POLICY_LOST
                || finding.code() == StatementCode.OPTION_LOST
                || finding.code() == NeighbourCode.GRANT_NARROWER
                || finding.code() == NeighbourCode.SESSION_SETTING;
    }

    /** The first few names, and how many more there are. */
    public static String list(List<String> names) {
        String shown = String.join(", ", names.subList(0, Math.min(MOST_NAMED, names.size())));
        return names.size() > MOST_NAMED ? shown + " and " + (names.size() - MOST_NAMED) + " more" : shown;
    }

    /** The finding as a note, if the user has accepted it for this object, or for none when there is none. */
    public static Finding accept(Finding finding, @Nullable Name object, List<Acceptance> accepted) {
        for (Acceptance acceptance : accepted) {
            String written = acceptance.object();
            boolean fits = written == null ? object == null : object != null && names(written, object);
            if (fits && acceptance.code().equals(finding.code().entry().id())) {
                return StatementCode.ACCEPTED.at(
                        finding.at(),
                        acceptance.code() + " is accepted (" + acceptance.reason() + "): " + finding.message(),
                        "");
            }
        }
        return finding;
    }

    /** Whether a name of one to three parts, as SQL spells it, fits an object. */
    public static boolean names(String written, Name name) {
        ObjectName parsed = ObjectName.parse(written, Src.NONE);
        return parsed != null && ("." + name.text()).endsWith("." + parsed.key());
    }
}
