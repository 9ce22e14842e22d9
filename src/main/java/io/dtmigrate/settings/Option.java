package io.dtmigrate.settings;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The options of a project. This one table gives the flags, their help and the keys of {@code dtmigrate.yml}. */
public enum Option {
    TARGET(Form.SINGLE, "ENGINE", "%s (default), %s or %s."),
    MAP(Form.PAIRS, "FROM=TO", "Rename a database, a schema or a table. The longest match wins."),
    VCLUSTER(Form.PAIRS, "[WAREHOUSE=]NAME", "The cluster for one warehouse, or for all. Default: default."),
    SCHEDULE(Form.SINGLE, "MODE", "How lags become timers: mirror (default), preserve-lag or external."),
    UNREAD_LAG(
            Form.SINGLE, "LAG", "A lag such as '1 hour', or upstream, for DOWNSTREAM tables that nothing schedules."),
    DATABASE(Form.SINGLE, "NAME", "The database before the first USE."),
    SCHEMA(Form.SINGLE, "NAME", "The schema before the first USE."),
    VAR(Form.PAIRS, "NAME=VALUE", "A template or session variable."),
    EXCLUDE(Form.LIST, "GLOB", "Files to leave out."),
    TIMEZONE(Form.SINGLE, "ZONE", "The Snowflake account's zone, such as America/Los_Angeles."),
    TIMESTAMPS(Form.SINGLE, "TYPE", "For timestamps without a zone: ntz (default), or zoned."),
    INTEGERS(Form.SINGLE, "TYPE", "For INT and bare NUMBER: bigint (default), or decimal."),
    TABLE_FORMAT(
            Form.SINGLE, "FORMAT", "On Spark: parquet, or iceberg. By default Iceberg only if the project needs it."),
    RECURSION_DEPTH(
            Form.SINGLE,
            "N",
            "On Singdata, the levels of a recursive query to write out. Deeper data fails the query."),
    AI_MODEL(Form.SINGLE, "MODEL", "The target's model for Cortex calls, such as endpoint:qwen3-max."),
    ASSUME(
            Form.PAIRS,
            "[TABLE=]NAME,...",
            "Facts about the data that allow plainer SQL: iso-dates, json-types, plain-numbers, ascii-case,"
                    + " last-digits, all or none."),
    PROFILE_FILE(Form.SINGLE, "FILE", "The data's profile. Default: dtmigrate-profile.json in the first input folder."),
    OVERRIDES(Form.SINGLE, "DIR", "Hand-written target SQL, one file an object, used in place of its translation."),
    EMIT(Form.LIST, "KIND", "Also write move (scripts that move the rows), dbt (a project) or airflow (DAGs)."),
    MOVE_STAGE(Form.SINGLE, "STAGE"),
    MOVE_VOLUME(Form.SINGLE, "VOLUME"),
    MOVE_LOCATION(Form.SINGLE, "URL"),
    MOVE_TABLES(Form.LIST, "NAME"),
    MOVE_WATERMARKS(Form.PAIRS, "TABLE=COLUMN"),
    INTERVALS(Form.PAIRS, "TABLE=DURATION"),
    REFRESH_DURATIONS(Form.PAIRS, "TABLE=DURATION"),
    FUNCTIONS(Form.PAIRS, "NAME=SQL");

    /** How many values an option takes. */
    public enum Form {
        SINGLE,
        LIST,
        /** Values of the form {@code NAME=VALUE}, which the file may write as a mapping. */
        PAIRS
    }

    private final Form form;
    private final String label;
    private final String help;

    Option(Form form, String label, String help) {
        this.form = form;
        this.label = label;
        this.help = help;
    }

    /** An option that has no flag. */
    Option(Form form, String label) {
        this(form, label, "");
    }

    public static Optional<Option> named(String key) {
        for (Option option : values()) {
            if (option.key().equals(key)) {
                return Optional.of(option);
            }
        }
        return Optional.empty();
    }

    public static List<String> keys() {
        return Arrays.stream(values()).map(Option::key).toList();
    }

    /** The key in the file, and the flag without its two dashes. */
    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public boolean hasFlag() {
        return !help.isEmpty();
    }

    public Form form() {
        return form;
    }

    /** What a value looks like. */
    public String label() {
        return label;
    }

    /** Takes the ids of the targets, of which the first is the default. */
    public String help(List<String> targets) {
        int last = targets.size() - 1;
        return this == TARGET
                ? help.formatted(targets.get(0), String.join(", ", targets.subList(1, last)), targets.get(last))
                : help;
    }
}
