package io.dtmigrate.input.dbt;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.dtmigrate.compiler.CompiledColumns;
import io.dtmigrate.compiler.Targets;
import io.dtmigrate.engine.DbtCore;
import io.dtmigrate.input.Loaded;
import io.dtmigrate.input.Script;
import io.dtmigrate.input.files.Excludes;
import io.dtmigrate.input.files.Input;
import io.dtmigrate.input.values.Dict;
import io.dtmigrate.input.values.PythonJson;
import io.dtmigrate.input.values.TemplateObject;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.settings.SettingsBuilder;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.support.Bundled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Holds each model's query, name, parents and settings to what real dbt-core makes of the same project. */
@Tag("engine")
class AgainstDbtCoreTest {
    private static final Pattern TOKEN = Pattern.compile(
            "(?s)--[^\\n]*|//[^\\n]*|/\\*.*?\\*/|'(?:\\\\.|[^'\\\\])*+'|\\$\\$.*?\\$\\$|\"[^\"]*\"|\\w+|\\S");
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path scratch;

    private final SoftAssertions softly = new SoftAssertions();

    @Test
    void theFixture() throws IOException {
        Path project = Path.of("fixtures/dbt");
        compare(read(project), new DbtCore(scratch).compile(project), 4);
    }

    @Test
    void aProjectThatUsesTheGraphTheModulesAndColumns() throws IOException {
        Path project = Loaded.write(scratch.resolve("shop"), Bundled.text(getClass(), "introspective-project.txt"));
        Map<String, String> columns = new LinkedHashMap<>();
        List.of("ID", "Total", "NOTE").forEach(name -> columns.put(name, ""));
        Map<String, String> wider = new LinkedHashMap<>(columns);
        wider.put("ONE", "");
        DbtCore dbt = new DbtCore(scratch).withTables(Map.of("DB.RAW.ORDERS", columns, "DB.S.ALL_ORDERS", wider));
        compare(read(project), dbt.compile(project), 9);
    }

    /** The models that we cannot render are left out. To dbt, every model exists, with no columns. */
    @Test
    @EnabledIfSystemProperty(named = "project", matches = ".+")
    void anyProject() throws IOException {
        Path project = Path.of(System.getProperty("project"));
        Map<String, Resource> ours = read(project);
        Map<String, Map<String, String>> tables = new HashMap<>();
        List<String> arguments = new ArrayList<>(List.of("--full-refresh", "--select", "resource_type:model"));
        // The static parser leaves escapes such as \n in settings, which Jinja does not.
        arguments.addAll(List.of("--no-static-parser", "--exclude", "resource_type:test"));
        for (Resource model : ours.values()) {
            tables.put(model.relation.key().replace("\"", ""), Map.of());
            if (model.fault != null) {
                arguments.add(model.name);
            }
        }
        ours.values().removeIf(model -> model.fault != null);
        JsonNode theirs = new DbtCore(scratch).withTables(tables).compile(project, arguments.toArray(String[]::new));
        System.out.println(ours.size() + " models are compared");
        compare(ours, theirs, ours.size());
    }

    private static Map<String, Resource> read(Path folder) throws IOException {
        Settings settings = new SettingsBuilder(Targets.IDS).build();
        Input input = Input.listAll(List.of(folder), new Excludes(List.of()), List.of(), finding -> {})
                .get(0);
        CompiledColumns known = new CompiledColumns(settings);
        if (Files.exists(folder.resolve("setup.sql"))) {
            known.replay(
                    List.of(Script.plain(SourceFile.of("setup.sql", Files.readString(folder.resolve("setup.sql"))))));
        }
        DbtProject project =
                new DbtFolder(input, settings, finding -> {}).projects(known).get(0);
        project.scripts();
        Map<String, Resource> models = new LinkedHashMap<>();
        Dict.of(project.graph().attribute("nodes")).entries().forEach((id, node) -> {
            if (node instanceof Resource model && model.kind == Resource.Kind.MODEL) {
                models.put(id, model);
            }
        });
        return models;
    }

    private void compare(Map<String, Resource> ours, JsonNode theirs, int models) throws IOException {
        assertThat(ours).hasSize(models);
        assertThat(theirs.properties().stream()
                        .filter(node -> node.getKey().startsWith("model.")
                                && node.getValue().has("compiled_code"))
                        .map(Map.Entry::getKey))
                .containsExactlyInAnyOrderElementsOf(ours.keySet());
        for (Resource model : ours.values()) {
            JsonNode node = theirs.get(model.uniqueId());
            softly.assertThat(model.fault).as("the fault of %s", model.name).isNull();
            // dbt puts an ephemeral model's own ephemeral parents into its query too, and we only into its readers'.
            if (!model.isEphemeral() || model.references.keySet().stream().noneMatch(Resource::isEphemeral)) {
                same(
                        model,
                        "query",
                        tokens(model.query.text()),
                        tokens(node.get("compiled_code").asText()));
            }
            same(model, "name", json(model.attribute("relation_name")), node.get("relation_name"));
            Object parents = ((TemplateObject) model.attribute("depends_on")).attribute("nodes");
            same(model, "parents", json(parents), node.at("/depends_on/nodes"));
            for (Map.Entry<String, JsonNode> setting :
                    node.get("unrendered_config").properties()) {
                compareSetting(model, setting.getKey(), node.get("config").get(setting.getKey()));
            }
        }
        softly.assertAll();
    }

    private void compareSetting(Resource model, String key, JsonNode theirs) throws IOException {
        if (key.endsWith("-hook")) {
            List<Object> hooks = Dict.listOf(model.config.unrendered(key.replace('-', '_')));
            same(model, key, hooks, theirs.findValuesAsText("sql"));
        } else if (Set.of("contract", "docs").contains(key)) {
            // dbt fills in their defaults.
            json(model.config.get(key))
                    .properties()
                    .forEach(part -> same(model, key, part.getValue(), theirs.get(part.getKey())));
        } else {
            same(model, key, json(model.config.get(key)), theirs);
        }
    }

    private void same(Resource model, String what, Object ours, Object theirs) {
        softly.assertThat(ours).as("%s of %s", what, model.file.path()).isEqualTo(theirs);
    }

    private static JsonNode json(Object value) throws IOException {
        return JSON.readTree(PythonJson.of(value, false, ""));
    }

    /** Without spacing and comments, since we keep Jinja's comments as SQL's. */
    private static String tokens(String sql) {
        return String.join(
                " ",
                TOKEN.matcher(sql)
                        .results()
                        .map(MatchResult::group)
                        .filter(token -> !token.matches("(?s)(--|//|/\\*).*"))
                        .toList());
    }
}
