package io.dtmigrate.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.dtmigrate.support.Bundled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Real dbt-core, with {@code stand_in_adapter.py} in place of each engine's adapter. It compiles, and runs no SQL. */
public final class DbtCore {
    private static final List<String> TYPES = List.of("snowflake", "clickzetta", "databricks", "duckdb");

    private final Program dbt = Program.findOrSkip("dbt");
    private final Path scratch;
    private final Map<String, String> environment = new HashMap<>();

    /** Skips the calling test where dbt is not installed. All that dbt writes goes to the scratch folder. */
    public DbtCore(Path scratch) throws IOException {
        this.scratch = scratch;
        Path python = scratch.resolve("python");
        for (String type : TYPES) {
            Path adapter = Files.createDirectories(python.resolve("dbt/adapters/" + type));
            Files.writeString(adapter.resolve("__version__.py"), "version = '1.11.0'\n");
            Files.writeString(adapter.resolve("dbt_project.yml"), "name: dbt_" + type + "\n");
            Files.writeString(
                    adapter.resolve("__init__.py"),
                    "from stand_in_adapter import plugin\nPlugin = plugin('" + type + "', __path__[0])\n");
        }
        Files.writeString(python.resolve("stand_in_adapter.py"), Bundled.text(DbtCore.class, "stand_in_adapter.py"));
        environment.put("PYTHONPATH", python.toString());
        environment.put("DBT_SEND_ANONYMOUS_USAGE_STATS", "false");
        environment.put("DBT_TARGET_PATH", scratch.resolve("target").toString());
        environment.put("DBT_LOG_PATH", scratch.resolve("logs").toString());
        withTables(Map.of());
    }

    /** Sets a variable for {@code env_var}. */
    public DbtCore withVariable(String name, String value) {
        environment.put(name, value);
        return this;
    }

    /** The tables that the adapter reports, by {@code DB.SCHEMA.TABLE} in upper case, each with its columns' types. */
    public DbtCore withTables(Map<String, Map<String, String>> tables) throws IOException {
        Path file = scratch.resolve("tables.json");
        new ObjectMapper().writeValue(file.toFile(), tables);
        return withVariable("STAND_IN_TABLES", file.toString());
    }

    /**
     * Runs {@code dbt compile}, with the project's own {@code profiles.yml} unless the arguments give a
     * {@code --profiles-dir}. Returns the manifest's nodes by id, such as {@code model.shop.orders}. Each has its
     * {@code compiled_code}, {@code config}, {@code relation_name} and {@code depends_on}.
     */
    public JsonNode compile(Path project, String... arguments) throws IOException {
        String folder = project.toAbsolutePath().toString();
        List<String> command = new ArrayList<>(List.of("compile", "--project-dir", folder, "--profiles-dir", folder));
        command.addAll(List.of("--no-populate-cache", "--no-introspect", "--no-partial-parse", "--no-use-colors"));
        command.addAll(List.of(arguments));
        Program.Exit exit = dbt.run(scratch, environment, command);
        assertThat(exit.code()).as(exit.output()).isZero();
        return new ObjectMapper()
                .readTree(scratch.resolve("target/manifest.json").toFile())
                .get("nodes");
    }
}
