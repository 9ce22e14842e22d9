package io.dtmigrate.cli;

import io.dtmigrate.profile.AssumptionFinding;
import io.dtmigrate.profile.Profiler;
import io.dtmigrate.report.TerminalText;
import io.dtmigrate.report.TextTable;
import io.dtmigrate.settings.Assumption;
import io.dtmigrate.settings.Profile;
import io.dtmigrate.source.Texts;
import io.dtmigrate.support.Secrets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What {@code profile} prints. */
final class ProfileReport {
    private ProfileReport() {}

    static String findings(List<AssumptionFinding> findings) {
        return TextTable.of(
                findings.stream()
                        .map(finding -> List.of(
                                finding.table(), finding.assumption().key(), verdict(finding), details(finding)))
                        .toList(),
                column -> false);
    }

    static String summary(Profiler.Outcome outcome, Path file) {
        Profile profile = outcome.profile();
        Map<String, Long> verdicts = outcome.findings().stream()
                .collect(Collectors.groupingBy(ProfileReport::verdict, TreeMap::new, Collectors.counting()));
        List<String> facts = new ArrayList<>();
        facts.add(Texts.count(outcome.findings().size(), "check")
                + (profile.sample() == 0 ? "" : " of at most " + Texts.count(profile.sample(), "row"))
                + (verdicts.isEmpty()
                        ? ""
                        : verdicts.entrySet().stream()
                                .map(verdict -> verdict.getValue() + " " + verdict.getKey())
                                .collect(Collectors.joining(", ", " (", ")"))));
        if (!profile.sources().isEmpty()) {
            facts.add("the columns of " + Texts.count(profile.sources().size(), "source"));
        }
        if (profile.timezone() != null) {
            facts.add("the zone " + profile.timezone());
        }
        boolean digits = outcome.findings().stream()
                .anyMatch(finding -> finding.assumption() == Assumption.LAST_DIGITS
                        && finding.result().holds());
        return "Wrote " + TerminalText.oneLine(file.toString()) + ": " + String.join(", ", facts) + ".\n"
                + (digits ? "last-digits lets values differ, so translate takes it only from --assume.\n" : "");
    }

    private static String verdict(AssumptionFinding finding) {
        if (finding.result().breaking() > 0) {
            return "broken";
        }
        return finding.doubts().isEmpty() ? "kept" : finding.result().holds() ? "partly tested" : "not tested";
    }

    private static String details(AssumptionFinding finding) {
        Profile.Result result = finding.result();
        String values = Texts.count(result.tested(), "value");
        if (result.breaking() > 0) {
            return "by " + result.breaking() + " of " + values + ", at " + Texts.firstFew(finding.broken());
        } else if (finding.doubts().isEmpty()) {
            return result.tested() == 0 ? "no row can break it" : "by " + values;
        }
        int more = finding.doubts().size() - 1;
        return TerminalText.oneLine(Secrets.hide(finding.doubts().get(0)))
                + (more == 0 ? "" : " (and " + more + " more)");
    }
}
