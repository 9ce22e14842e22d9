package io.dtmigrate.settings;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What the flags and {@code dtmigrate.yml} say together, checked and with defaults filled in.
 *
 * @param renames from a Snowflake name of one to three parts, as SQL spells it, to the target's name
 * @param vcluster the cluster for warehouses that {@code vclusters} does not list
 * @param vclusters by warehouse name, in upper case
 * @param zonedTimestamps whether timestamps without a zone become the target's zoned type
 * @param decimalIntegers whether INT and bare NUMBER keep 38 digits
 * @param recursionDepth the levels of a recursion to write out for a target that has none; 0 if not given
 * @param overrides the folder of hand-written target SQL, which exists
 * @param emits the further kinds of output to write
 * @param accepted the warnings and errors that the user has accepted
 * @param functions from a Snowflake function's name, in upper case, to target SQL with {@code $1}, {@code $2} ...
 * @param ownTarget the target that the user chose, to which overrides and mappings belong unless they name another
 * @param functionsByTarget all mappings, under an empty key if they name no target
 */
public record Settings(
        String target,
        Map<String, String> renames,
        String vcluster,
        Map<String, String> vclusters,
        ScheduleSettings schedule,
        @Nullable String database,
        @Nullable String schema,
        Map<String, String> variables,
        List<String> excludes,
        @Nullable ZoneId timezone,
        boolean zonedTimestamps,
        boolean decimalIntegers,
        int recursionDepth,
        @Nullable String aiModel,
        @Nullable TableFormat tableFormat,
        AssumeSettings assume,
        @Nullable Path overrides,
        Set<Emit> emits,
        MoveSettings move,
        List<Acceptance> accepted,
        Map<String, String> functions,
        String ownTarget,
        Map<String, Map<String, String>> functionsByTarget) {
    public static final int MOST_RECURSION_DEPTH = 100;

    /**
     * The same project on another engine, as for a rehearsal.
     *
     * @param lacks whether a function has no translation at all, so that the project's own mapping is the only hope
     */
    public Settings on(String engine, Predicate<String> lacks) {
        Map<String, String> mapped =
                mappings(functionsByTarget, engine, engine.equals(ownTarget) ? name -> true : lacks);
        return forTrial(engine, renames, overrides, mapped);
    }

    /** With these renames alone. Overrides are left out, since hand-written SQL would keep the real names. */
    public Settings movedTo(Map<String, String> names) {
        return forTrial(target, names, null, functions);
    }

    /** A copy that is only run, and so emits nothing further. */
    private Settings forTrial(
            String engine, Map<String, String> names, @Nullable Path byHand, Map<String, String> mapped) {
        return new Settings(
                engine,
                names,
                vcluster,
                vclusters,
                schedule,
                database,
                schema,
                variables,
                excludes,
                timezone,
                zonedTimestamps,
                decimalIntegers,
                recursionDepth,
                aiModel,
                tableFormat,
                assume,
                byHand,
                Set.of(),
                move,
                accepted,
                mapped,
                ownTarget,
                functionsByTarget);
    }

    static Map<String, String> mappings(
            Map<String, Map<String, String>> byTarget, String target, Predicate<String> takesUnscoped) {
        Map<String, String> mapped = new LinkedHashMap<>(byTarget.getOrDefault("", Map.of()));
        mapped.keySet().removeIf(takesUnscoped.negate());
        mapped.putAll(byTarget.getOrDefault(target, Map.of()));
        return Collections.unmodifiableMap(mapped);
    }
}
