package io.dtmigrate.targets;

import java.util.List;
import java.util.Map;

/** What a dbt project needs to run on a target. */
public interface DbtAdapter {
    /** The profile's {@code type}. The adapter's package is {@code dbt-} and this. */
    String type();

    /** The materialization that stands for a dynamic table. */
    String dynamicTable();

    /** For Snowflake's settings that have a counterpart, the adapter's key. */
    Map<String, String> counterparts();

    /** The settings that build this object. A value is text, a boolean, a list, a mapping, or an empty {@code Optional} for none. */
    Map<String, Object> settings(Definition definition);

    /** The values of {@code incremental_strategy} that it has. The first is its default. */
    List<String> incrementalStrategies();

    /** Where it treats a model with a {@code unique_key} otherwise than dbt-snowflake does, a clause each. */
    default List<String> keyDifferences(String strategy, boolean hasPredicates) {
        return List.of();
    }

    /** Whether it puts a LIMIT after a dynamic table's query, to learn its columns. */
    default boolean appendsLimit() {
        return false;
    }

    /** The entries of an example profile, after its type and before its schema. An empty database is not known. */
    Map<String, String> profile(String database);

    /** A value that the profile takes from the environment. */
    static String fromEnvironment(String variable) {
        return "{{ env_var('" + variable + "') }}";
    }
}
