package io.dtmigrate.dbt;

import io.dtmigrate.targets.DbtAdapter;
import java.util.LinkedHashMap;
import java.util.Map;

/** Writes a {@code profiles.yml} that takes the login from the environment. */
final class ExampleProfile {
    private ExampleProfile() {}

    /** An empty database or schema is not known. */
    static String of(DbtAdapter adapter, String profile, String target, String database, String schema) {
        Map<String, String> entries = new LinkedHashMap<>(Map.of("type", adapter.type()));
        entries.putAll(adapter.profile(database));
        entries.put("schema", schema.isEmpty() ? DbtAdapter.fromEnvironment("DBT_SCHEMA") : schema);
        StringBuilder text = new StringBuilder(
                        "# An example for dbt-" + adapter.type() + ". Keep secrets in the environment.\n")
                .append(YamlFile.literal(profile) + ":\n  target: " + YamlFile.literal(target))
                .append("\n  outputs:\n    " + YamlFile.literal(target) + ":\n");
        entries.forEach((key, value) -> text.append("      " + key + ": " + YamlFile.literal(value) + "\n"));
        return text.toString();
    }
}
