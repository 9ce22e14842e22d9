package io.dtmigrate.targets.databricks;

import static io.dtmigrate.targets.DbtAdapter.fromEnvironment;

import io.dtmigrate.ast.Ident;
import io.dtmigrate.parse.Tokens;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.targets.DbtAdapter;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.targets.RelationKind;
import io.dtmigrate.targets.sparksql.SparkSqlQueries;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** dbt-databricks, from version 1.12. */
final class DatabricksDbt implements DbtAdapter {
    @Override
    public String type() {
        return "databricks";
    }

    @Override
    public String dynamicTable() {
        return "materialized_view";
    }

    @Override
    public Map<String, String> counterparts() {
        return Map.of("target_lag", "schedule", "cluster_by", "liquid_clustered_by");
    }

    @Override
    public Map<String, Object> settings(Definition definition) {
        Map<String, Object> settings = new LinkedHashMap<>();
        if (definition.kind() == RelationKind.VIEW) {
            return settings;
        }
        // What is left out here was reported with the statement's translation.
        Reporter unheard = new Reporter(Tokens.none());
        Map<String, Object> schedule = DatabricksSchedule.forDbt(definition);
        List<Ident> keys = DeltaTables.clusterKeys(definition, unheard);
        Map<String, String> properties = DeltaTables.storage(definition, unheard);
        if (definition.kind() == RelationKind.DYNAMIC_TABLE && !schedule.isEmpty()) {
            settings.put("schedule", schedule);
        }
        if (!keys.isEmpty()) {
            settings.put(
                    "liquid_clustered_by",
                    keys.stream()
                            .map(key -> SparkSqlQueries.DIALECT.name(key.text()))
                            .toList());
        }
        if (!properties.isEmpty()) {
            settings.put("tblproperties", properties);
        }
        return settings;
    }

    @Override
    public List<String> incrementalStrategies() {
        return List.of("merge", "append", "delete+insert", "insert_overwrite", "microbatch");
    }

    @Override
    public List<String> keyDifferences(String strategy, boolean hasPredicates) {
        List<String> differences = new ArrayList<>();
        if (strategy.equals("merge") || strategy.equals("delete+insert")) {
            differences.add(
                    "on Databricks, a new row with NULL in its unique_key replaces old ones, where Snowflake adds it");
        }
        if (strategy.equals("delete+insert") && hasPredicates) {
            differences.add(
                    "on Databricks, delete+insert leaves out the new rows that fail its incremental_predicates");
        }
        return differences;
    }

    @Override
    public boolean appendsLimit() {
        return true;
    }

    @Override
    public Map<String, String> profile(String database) {
        Map<String, String> profile = new LinkedHashMap<>();
        profile.put("host", fromEnvironment("DATABRICKS_HOST"));
        profile.put("http_path", fromEnvironment("DATABRICKS_HTTP_PATH"));
        profile.put("token", fromEnvironment("DBT_ENV_SECRET_DATABRICKS_TOKEN"));
        profile.put("catalog", database.isEmpty() ? fromEnvironment("DATABRICKS_CATALOG") : database);
        return profile;
    }
}
