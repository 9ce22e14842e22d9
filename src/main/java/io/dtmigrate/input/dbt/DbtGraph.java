package io.dtmigrate.input.dbt;

import io.dtmigrate.input.jinja.Callable;
import io.dtmigrate.input.values.Dict;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.TemplateObject;
import io.dtmigrate.input.values.Unknown;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** dbt's {@code graph}: the enabled models, seeds and snapshots under {@code nodes}, and the {@code sources}. */
final class DbtGraph implements TemplateObject {
    /** In dbt's first pass, the graph is not built yet. */
    static final Map<String, Object> EMPTY = Map.of("nodes", Map.of(), "sources", Map.of());

    /** The type of nodes that we do not read. A template can pass them over, and cannot pick them out. */
    private record UnreadType(String type) implements TemplateObject {
        @Override
        public boolean isEqualTo(Object other) {
            if (other.equals(type)) {
                throw unread(type);
            }
            return false;
        }

        @Override
        public Object attribute(String name) {
            throw unread(type);
        }
    }

    private final Map<Object, Object> nodes = new LinkedHashMap<>();
    private final Map<Object, Object> sources = new LinkedHashMap<>();

    DbtGraph(List<Resource> enabled, Resources resources, ResourceNames names) {
        enabled.forEach(resource -> nodes.put(resource.uniqueId(), resource));
        for (String type : resources.otherNodes()) {
            nodes.put(type + "." + Unknown.named("node_" + nodes.size()), node(key -> {
                if (key.equals("resource_type")) {
                    return new UnreadType(type);
                }
                throw unread(type);
            }));
        }
        for (Resources.SourceTable table : resources.sources()) {
            sources.put(table.uniqueId(), node(key -> ofSource(table, key, names)));
        }
    }

    @Override
    public Object attribute(String name) {
        return switch (name) {
            case "nodes" -> nodes;
            case "sources" -> sources;
            case "get" ->
                (Callable) call -> attribute(call.bind("key", "default").text("key"));
            default ->
                throw new TemplateFault("it uses graph." + name + ", which only dbt itself has", ModelContext.COMPILE);
        };
    }

    /** The columns that a properties file lists, by name. */
    static Map<Object, Object> columnsOf(Dict properties, Config config) {
        Map<Object, Object> columns = new LinkedHashMap<>();
        for (Dict column : properties.dicts("columns")) {
            columns.put(column.text("name").orElse(""), node(key -> switch (key) {
                case "name", "data_type", "quote" -> column.get(key);
                case "description", "meta", "tags" -> documented(column, key, config);
                case "config" ->
                    Map.of("meta", documented(column, "meta", config), "tags", documented(column, "tags", config));
                default -> throw new TemplateFault("the attribute " + key + " of a column is not supported");
            }));
        }
        return columns;
    }

    private static Object ofSource(Resources.SourceTable found, String key, ResourceNames names) {
        Dict table = found.table();
        return switch (key) {
            case "resource_type" -> "source";
            case "unique_id" -> found.uniqueId();
            case "package_name" -> found.owner().name();
            case "source_name" -> found.source().get("name");
            case "name" -> table.get(key);
            case "loader" -> found.source().text(key).orElse("");
            case "database", "schema", "identifier" -> names.relationOf(found).attribute(key);
            case "relation_name" -> names.relationOf(found).text();
            case "description" -> documented(table, key, names.configOf(found));
            case "source_description" -> documented(found.source(), "description", names.configOf(found));
            case "source_meta" -> documented(found.source(), "meta", names.configOf(found));
            case "meta", "tags" -> {
                Config merged = names.configOf(found);
                List.of(found.source(), table).forEach(level -> merged.add(key, documented(level, key, merged)));
                yield merged.get(key);
            }
            case "columns" -> columnsOf(table, names.configOf(found));
            default -> throw new TemplateFault("the attribute " + key + " of a source is not supported");
        };
    }

    static Dict metaOf(Dict properties) {
        return Dict.of(Config.fromYaml(properties
                .dict("meta")
                .with(properties.dict("config").dict("meta"))
                .entries()));
    }

    /** A description, or the meta or tags, which may also stand under {@code config}. */
    private static Object documented(Dict properties, String key, Config config) {
        if (key.equals("description")) {
            return config.render(properties.text(key).orElse(""));
        }
        if (key.equals("meta")) {
            return metaOf(properties).entries();
        }
        List<Object> tags = new ArrayList<>(Dict.listOf(properties.get(key)));
        tags.addAll(Dict.listOf(properties.dict("config").get(key)));
        return tags;
    }

    private static TemplateFault unread(String type) {
        return new TemplateFault(
                "it reads the " + type + " nodes of graph, which only dbt itself has", ModelContext.COMPILE);
    }

    /** An object that also answers {@code get}, as the dictionaries in dbt's graph do. */
    static TemplateObject node(Function<String, Object> attributes) {
        return key -> key.equals("get")
                ? (Callable)
                        call -> attributes.apply(call.bind("key", "default").text("key"))
                : attributes.apply(key);
    }
}
