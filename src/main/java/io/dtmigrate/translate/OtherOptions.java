package io.dtmigrate.translate;

import io.dtmigrate.ast.Clause;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.parse.Tokens;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reports each option that a translation leaves out, by what its loss can change. */
public final class OtherOptions {
    private static final Set<String> POLICIES =
            Set.of("MASKING POLICY", "ROW ACCESS POLICY", "PROJECTION POLICY", "AGGREGATION POLICY", "JOIN POLICY");
    private static final Set<String> KEYS = Set.of("PRIMARY KEY", "UNIQUE", "FOREIGN KEY");
    private static final Set<String> HARMLESS = Set.of(
            "TAG",
            "CONTACT",
            "COPY TAGS",
            "COPY GRANTS",
            "MAX_DATA_EXTENSION_TIME_IN_DAYS",
            "INITIALIZATION_WAREHOUSE",
            "DATA_METRIC_SCHEDULE",
            "DATA METRIC FUNCTION",
            "LOG_LEVEL",
            "TRACE_LEVEL",
            "ROW_TIMESTAMP",
            "CHANGE_TRACKING",
            "EXTERNAL_VOLUME",
            "CATALOG",
            "BASE_LOCATION",
            "ICEBERG_VERSION",
            "TARGET_FILE_SIZE",
            "PATH_LAYOUT",
            "CATALOG_SYNC",
            "STORAGE_SERIALIZATION_POLICY",
            "DATA_RETENTION_TIME_IN_DAYS",
            "STAGE_FILE_FORMAT",
            "STAGE_COPY_OPTIONS",
            "ICEBERG_VERSION_DEFAULT",
            "ENABLE_ICEBERG_MERGE_ON_READ",
            "COMMENT");
    private static final String FROZEN = "frozen rows change when their sources do";
    private static final String COLLATION =
            "queries outside this project compare and sort text by its exact characters";
    private static final Map<String, String> CONSEQUENCES = Map.ofEntries(
            Map.entry("FROZEN WHERE", FROZEN),
            Map.entry("IMMUTABLE WHERE", FROZEN),
            Map.entry("BACKFILL FROM", "rows that the sources no longer hold are missing"),
            Map.entry("COLLATE", COLLATION),
            Map.entry("DEFAULT_DDL_COLLATION", COLLATION),
            Map.entry("CHECK", "rows that break the check can be written"),
            Map.entry("STORAGE LIFECYCLE POLICY", "old rows are no longer deleted or archived"),
            Map.entry("REQUIRE USER", "the table refreshes as its owner"),
            Map.entry("EXECUTE AS USER", "the table refreshes as its owner"),
            Map.entry("EXECUTE AS USER USE SECONDARY ROLES", "the table refreshes as its owner"),
            Map.entry("ENABLE_SCHEMA_EVOLUTION", "a load no longer adds columns"),
            Map.entry("MANAGED", "the owner of an object can grant access to it"));

    private OtherOptions() {}

    /** Reports all options but those with the given keys, which the caller has dealt with. */
    public static void report(StatementContext context, List<Clause> options, Collection<String> handled) {
        for (Clause option : options) {
            if (!handled.contains(option.key())
                    && !context.settledPolicies.contains(option)
                    && !option.key().equals("WITH")
                    && !option.key().equals("ACCESS")) {
                report(context, option);
            }
        }
    }

    private static void report(StatementContext context, Clause option) {
        String key = option.key();
        String target = context.targetTitle();
        String maskingTag = key.equals("TAG") ? maskingTag(context, option) : null;
        if (POLICIES.contains(key)) {
            Protections.lose(context, option.src(), "the " + key.toLowerCase(Locale.ROOT) + " " + option.text(), "");
        } else if (maskingTag != null) {
            Protections.lose(context, option.src(), "the masking policy of the tag " + maskingTag, "");
        } else if (KEYS.contains(key)) {
            context.reporter.report(
                    StatementCode.KEY_DROPPED,
                    option.src(),
                    "keys are left out: Snowflake does not enforce them, so the rows may break them",
                    "");
        } else if (HARMLESS.contains(key)) {
            context.reporter.report(
                    StatementCode.OPTION_DROPPED, option.src(), key + " is left out, and rows are the same", "");
        } else {
            String consequence = CONSEQUENCES.get(key);
            context.reporter.report(
                    StatementCode.OPTION_LOST,
                    option.src(),
                    consequence == null
                            ? "the option " + key + " is not known, and is left out"
                            : key + " has no form on " + target + ", so " + consequence,
                    consequence == null ? "Check what it does on Snowflake." : "Check whether anything relies on it.");
        }
    }

    /** The first tag in {@code TAG (a = 'x', b = 'y')} that carries a masking policy. */
    private static @Nullable String maskingTag(StatementContext context, Clause option) {
        Tokens tokens = context.tokens;
        return IntStream.range(option.src().first(), option.src().last())
                .filter(at -> tokens.isName(at) && tokens.is(at + 1, "="))
                .mapToObj(at -> tokens.ident(at).key())
                .filter(context.project.index().maskingTags()::contains)
                .findFirst()
                .orElse(null);
    }
}
