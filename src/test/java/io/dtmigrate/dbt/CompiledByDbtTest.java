package io.dtmigrate.dbt;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.dtmigrate.api.DtMigrate;
import io.dtmigrate.cli.Run;
import io.dtmigrate.engine.DbtCore;
import io.dtmigrate.support.Graph;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real dbt-core compiles what {@code --emit dbt} writes, with the example profile. */
@Tag("engine")
class CompiledByDbtTest {
    private static final Path ROOT = Path.of(System.getProperty("basedir", ""));
    private static final String SHOP = "src/test/resources/io/dtmigrate/dbt/shop";
    private static final String PLAIN = "src/test/resources/io/dtmigrate/dbt/plain";

    @TempDir
    Path scratch;

    @ParameterizedTest
    @ValueSource(strings = {SHOP, PLAIN})
    void singdataGetsValidSqlUnderTheNamesAndTimersOfDeploySql(String project) throws IOException {
        List<JsonNode> models = compile(project, "singdata");
        StringBuilder script = new StringBuilder();
        Map<String, String> timers = new TreeMap<>();
        for (JsonNode model : models) {
            JsonNode config = model.get("config");
            String name = model.get("relation_name").asText().toLowerCase(Locale.ROOT);
            String head = "TABLE " + name;
            if (config.get("materialized").asText().equals("dynamic_table")) {
                String interval = config.get("refresh_interval").asText();
                head = "DYNAMIC " + head + " REFRESH INTERVAL " + interval + " VCLUSTER "
                        + config.get("refresh_vc").asText();
                timers.put(name.replaceFirst("^ws\\.", ""), interval);
                assertThat(model.get("compiled_code").asText()).doesNotContain("ws.core.stg_orders", "ws.mart.paid");
            }
            assertThat(config.has("target_lag") || config.has("snowflake_warehouse"))
                    .isFalse();
            assertThat(Files.readString(scratch.resolve("out/deploy.sql")))
                    .containsIgnoringCase(" " + name.replaceFirst("^ws\\.", ""));
            script.append(
                    "CREATE " + head + " AS\n" + model.get("compiled_code").asText() + "\n;\n");
        }
        Map<String, String> deployed = new TreeMap<>();
        Pattern.compile("DYNAMIC TABLE ([\\w.]+)[^;]*?REFRESH INTERVAL '(\\d+)' (\\w+)")
                .matcher(Files.readString(scratch.resolve("out/deploy.sql")).replaceAll("(?m)^--.*", ""))
                .results()
                .forEach(table -> deployed.put(table.group(1), table.group(2) + " " + table.group(3)));
        assertThat(timers).isNotEmpty().isEqualTo(deployed);
        assertThat(DtMigrate.validate(List.of(Files.writeString(scratch.resolve("compiled.sql"), script))))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {SHOP, PLAIN})
    void duckDbGetsTheRowsOfRehearse(String project) throws IOException, SQLException {
        List<JsonNode> models = compile(project, "duckdb");
        Path rehearsed = scratch.resolve("rehearsed.duckdb");
        Run.of("rehearse", ROOT.resolve(project), "--keep", rehearsed);
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = connection.createStatement()) {
            sql.execute("ATTACH '" + rehearsed + "' AS rehearsed (READ_ONLY)");
            sql.execute("CREATE SCHEMA raw; CREATE TABLE raw.orders AS FROM rehearsed.raw.orders");
            for (JsonNode model : models) {
                String name = model.get("relation_name").asText();
                sql.execute("CREATE SCHEMA IF NOT EXISTS " + model.get("schema").asText());
                sql.execute("CREATE TABLE " + name + " AS "
                        + model.get("compiled_code").asText());
                for (JsonNode hook : model.get("config").get("post-hook")) {
                    sql.execute(hook.get("sql").asText().replace("{{ this }}", name));
                }
                assertThat(rows(sql, name))
                        .as(name)
                        .isNotEmpty()
                        .isEqualTo(rows(sql, name.replaceFirst("^\"memory\"", "rehearsed")));
            }
        }
    }

    @Test
    void databricksGetsItsSchedulesAndBothRunsOfAnIncrementalModel() throws IOException {
        Map<String, JsonNode> models = compile(SHOP, "databricks").stream()
                .collect(Collectors.toMap(model -> model.get("name").asText(), model -> model));
        assertThat(models.get("region_totals").at("/config/materialized").asText())
                .isEqualTo("materialized_view");
        assertThat(models.get("region_totals").at("/config/schedule")).hasToString("{\"every\":\"2 HOURS\"}");
        assertThat(models.get("labels").at("/config/schedule")).hasToString("{\"cron\":\"0 0/10 * * * ?\"}");
        assertThat(models.get("big_orders").at("/config/liquid_clustered_by")).hasToString("[\"region\"]");
        assertThat(models.get("order_log").get("compiled_code").asText())
                .contains("max(placed) - 3 from `ledger`.`core_marts`.`order_log`");
    }

    /** The models that build something, each after those that it reads. */
    private List<JsonNode> compile(String project, String target) throws IOException {
        DbtCore dbt = new DbtCore(Files.createDirectories(scratch.resolve("dbt")));
        if (target.equals("databricks")) {
            dbt.withTables(Map.of("LEDGER.CORE_MARTS.ORDER_LOG", Map.of("ID", "BIGINT")));
        }
        Path out = scratch.resolve("out");
        Run.of("translate", ROOT.resolve(project), "--target", target, "--emit", "dbt", "--no-html", "-o", out);
        Pattern.compile("env_var\\('(\\w+)'\\)")
                .matcher(Files.readString(out.resolve("dbt/profiles.yml")))
                .results()
                .forEach(variable ->
                        dbt.withVariable(variable.group(1), variable.group(1).contains("SECRET") ? "unused" : "ws"));
        JsonNode nodes = dbt.compile(out.resolve("dbt"));
        List<String> ids = new ArrayList<>();
        nodes.fieldNames().forEachRemaining(ids::add);
        return Graph.order(
                        ids,
                        id -> ids.stream()
                                .filter(other -> nodes.get(id)
                                        .at("/depends_on/nodes")
                                        .toString()
                                        .contains('"' + other + '"'))
                                .toList())
                .stream()
                .map(nodes::get)
                .filter(node -> node.get("resource_type").asText().equals("model")
                        && !node.get("relation_name").isNull())
                .toList();
    }

    private static List<String> rows(Statement sql, String table) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (ResultSet found = sql.executeQuery("SELECT CAST(t AS VARCHAR) FROM " + table + " AS t ORDER BY 1")) {
            while (found.next()) {
                rows.add(found.getString(1).toLowerCase(Locale.ROOT));
            }
        }
        return rows;
    }
}
