package io.dtmigrate.profile;

import io.dtmigrate.checks.CheckQueries;
import io.dtmigrate.checks.NoCheckException;
import io.dtmigrate.checks.RowSet;
import io.dtmigrate.checks.RowTest;
import io.dtmigrate.checks.SnowflakeText;
import io.dtmigrate.link.Linked;
import io.dtmigrate.settings.Assumption;
import io.dtmigrate.settings.Profile;
import io.dtmigrate.translate.PlainFormUse.Candidate;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The plain forms that one table or view could take, the queries that test them, and what their answers mean. */
final class Survey {
    private record Count(long rows, long breaking, @Nullable String failure) {}

    final String name;
    final String digest;

    private final Linked definition;
    private final List<Candidate> candidates = new ArrayList<>();

    /** The ids whose every operand has a test, in at least one translation. */
    private final Set<String> testable = new HashSet<>();

    private final Map<RowTest, Count> counts = new HashMap<>();
    private final Map<String, List<RowTest>> queries = new LinkedHashMap<>();

    Survey(String name, String digest, Linked definition) {
        this.name = name;
        this.digest = digest;
        this.definition = definition;
    }

    /** Takes the forms of one translation. */
    void add(List<Candidate> forms) {
        candidates.addAll(forms);
        Set<String> ids = forms.stream().map(Candidate::id).collect(Collectors.toCollection(HashSet::new));
        forms.stream().filter(form -> form.obstacle() != null).forEach(form -> ids.remove(form.id()));
        testable.addAll(ids);
    }

    /** One query for each set of rows, whatever the number of its conditions. */
    Set<String> queries(long sample) {
        Map<String, String> tables = new HashMap<>();
        definition
                .reads()
                .forEach(read -> tables.put(
                        read.written().key(), SnowflakeText.name(read.name().knownParts())));
        List<RowTest> all =
                candidates.stream().flatMap(form -> form.tests().stream()).toList();
        for (Map.Entry<RowSet, Set<String>> entry : CheckQueries.byRows(all).entrySet()) {
            List<String> conditions = List.copyOf(entry.getValue());
            List<RowTest> tests = conditions.stream()
                    .map(condition -> new RowTest(entry.getKey(), condition))
                    .toList();
            try {
                String sql = SnowflakeText.parse(CheckQueries.counts(entry.getKey(), conditions, sample))
                        .standingAlone(
                                table -> tables.getOrDefault(table.key(), table.key()),
                                definition.named().session().variables());
                queries.put(sql, tests);
            } catch (NoCheckException e) {
                tests.forEach(test -> counts.put(test, new Count(0, 0, e.getMessage())));
            }
        }
        return queries.keySet();
    }

    /** Takes the answer to each of its queries, among others. */
    Map<Assumption, AssumptionFinding> findings(Map<String, ProjectData.Answer> answers) {
        queries.forEach((sql, tests) -> {
            ProjectData.Answer answer = Objects.requireNonNull(answers.get(sql));
            for (int at = 0; at < tests.size(); at++) {
                counts.put(
                        tests.get(at),
                        answer.failure() != null
                                ? new Count(0, 0, answer.failure())
                                : new Count(
                                        answer.counts().get(0), answer.counts().get(at + 1), null));
            }
        });
        Map<Assumption, AssumptionFinding> findings = new EnumMap<>(Assumption.class);
        candidates.stream()
                .collect(Collectors.groupingBy(Candidate::assumption))
                .forEach((assumption, forms) -> findings.put(assumption, finding(assumption, forms)));
        return findings;
    }

    /**
     * Where one form has no evidence, none of its kind counts as tested. Equal expressions must be translated alike, or
     * a GROUP BY would no longer match its select list.
     */
    private AssumptionFinding finding(Assumption assumption, List<Candidate> forms) {
        Set<String> untestedKinds = new HashSet<>();
        Set<String> broken = new LinkedHashSet<>();
        Set<String> doubts = new LinkedHashSet<>();
        boolean failed = false;
        for (Candidate form : forms) {
            String doubt = testable.contains(form.id()) ? null : form.obstacle();
            for (RowTest test : form.tests()) {
                Count count = count(test);
                failed |= count.failure() != null;
                doubt = count.failure() != null ? count.failure() : count.rows() == 0 ? "no rows reach it" : doubt;
                if (count.breaking() > 0) {
                    broken.add(form.place().fileAndLine());
                }
            }
            if (doubt != null) {
                untestedKinds.add(form.kind());
                doubts.add(form.place().fileAndLine() + ": " + doubt);
            }
        }
        List<Count> distinct = forms.stream()
                .flatMap(form -> form.tests().stream())
                .distinct()
                .map(this::count)
                .toList();
        Profile.Result result = new Profile.Result(
                distinct.stream().mapToLong(Count::rows).sum(),
                distinct.stream().mapToLong(Count::breaking).sum(),
                forms.stream()
                        .filter(form -> !untestedKinds.contains(form.kind()))
                        .map(Candidate::id)
                        .collect(Collectors.toSet()));
        return new AssumptionFinding(name, assumption, result, List.copyOf(broken), List.copyOf(doubts), failed);
    }

    private Count count(RowTest test) {
        return Objects.requireNonNull(counts.get(test));
    }
}
