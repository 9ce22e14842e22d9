package io.dtmigrate.translate;

import io.dtmigrate.checks.RowTest;
import io.dtmigrate.settings.Assumption;
import io.dtmigrate.source.Location;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one definition assumes of its data, and what it could.
 *
 * @param missed how many expressions each further assumption would shorten
 * @param survey null unless the translation is made for {@code profile}
 */
public record PlainFormUse(
        List<Use> uses,
        Map<Assumption, Integer> missed,
        @Nullable Survey survey) {
    public static final PlainFormUse NONE = new PlainFormUse(List.of(), Map.of(), null);

    /**
     * One assumption.
     *
     * @param profiled whether it comes from the profile, and not from the user
     * @param check the target's query for the rows that break it; empty if there is none
     * @param gaps for each expression that the check leaves out, its line and why
     */
    public record Use(Assumption assumption, int expressions, boolean profiled, String check, List<String> gaps) {}

    /**
     * Every expression that has a plain form.
     *
     * @param sql the digest of the query
     */
    public record Survey(String object, String sql, List<Candidate> candidates) {}

    /**
     * One plain form.
     *
     * @param id the same in each translation of this query
     * @param kind its condition, which forms that test their operands alike share
     * @param obstacle why it has no tests
     */
    public record Candidate(
            Assumption assumption,
            String id,
            String kind,
            Location place,
            List<RowTest> tests,
            @Nullable String obstacle) {}
}
