package io.dtmigrate.targets.singdata;

import static io.dtmigrate.targets.DbtAdapter.fromEnvironment;

import io.dtmigrate.targets.DbtAdapter;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.targets.Forms;
import io.dtmigrate.targets.RelationKind;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** dbt-clickzetta. */
final class SingdataDbt implements DbtAdapter {
    @Override
    public String type() {
        return "clickzetta";
    }

    @Override
    public String dynamicTable() {
        return "dynamic_table";
    }

    @Override
    public Map<String, String> counterparts() {
        return Map.of("target_lag", "refresh_interval", "snowflake_warehouse", "refresh_vc");
    }

    @Override
    public Map<String, Object> settings(Definition definition) {
        Map<String, Object> settings = new LinkedHashMap<>();
        Duration interval = definition.refresh().interval();
        if (definition.kind() == RelationKind.DYNAMIC_TABLE) {
            settings.put(
                    "refresh_interval",
                    interval == null ? Optional.empty() : Forms.count(interval) + " " + Forms.unit(interval));
            settings.put("refresh_vc", definition.refresh().cluster());
        }
        return settings;
    }

    @Override
    public List<String> incrementalStrategies() {
        return List.of("merge", "append", "delete+insert", "insert_overwrite");
    }

    @Override
    public Map<String, String> profile(String database) {
        Map<String, String> profile = new LinkedHashMap<>();
        for (String key : List.of("service", "instance", "workspace", "username")) {
            profile.put(key, fromEnvironment("CLICKZETTA_" + key.toUpperCase(Locale.ROOT)));
        }
        profile.put("password", fromEnvironment("DBT_ENV_SECRET_CLICKZETTA_PASSWORD"));
        profile.put("vcluster", "default");
        return profile;
    }
}
