package io.dtmigrate.targets.duckdb;

import io.dtmigrate.targets.DbtAdapter;
import io.dtmigrate.targets.Definition;
import java.util.List;
import java.util.Map;

/** dbt-duckdb. It has no timers, so a dynamic table is a table that each {@code dbt run} builds again. */
final class DuckDbDbt implements DbtAdapter {
    @Override
    public String type() {
        return "duckdb";
    }

    @Override
    public String dynamicTable() {
        return "table";
    }

    @Override
    public Map<String, String> counterparts() {
        return Map.of();
    }

    @Override
    public Map<String, Object> settings(Definition definition) {
        return Map.of();
    }

    @Override
    public List<String> incrementalStrategies() {
        return List.of("delete+insert", "append", "merge", "microbatch");
    }

    @Override
    public Map<String, String> profile(String database) {
        return Map.of("path", "{{ env_var('DUCKDB_PATH', 'lake.duckdb') }}");
    }
}
