package io.dtmigrate.input.dbt;

import io.dtmigrate.input.jinja.Callable;
import io.dtmigrate.input.text.MappedText;
import io.dtmigrate.input.values.Dict;
import io.dtmigrate.input.values.None;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.TemplateObject;
import io.dtmigrate.source.SourceFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A model, a seed or a snapshot, and what is known of it so far. Templates see it as {@code model} and {@code node}. */
final class Resource implements TemplateObject {
    enum Kind {
        MODEL,
        SEED,
        SNAPSHOT
    }

    static final String CTE_PREFIX = "__dbt__cte__";

    private static final Pattern CONFIG_CALL = Pattern.compile("\\{\\{-?\\s*config\\s*\\(");
    private static final Pattern MATERIALIZED = Pattern.compile("materialized\\s*=\\s*['\"](\\w+)['\"]");

    final Kind kind;
    final DbtPackage owner;
    final SourceFile file;
    final String name;
    final List<String> folders;
    final Dict properties;
    final Config config;

    /** What it refers to, each with the offset of the first {@code ref}. */
    final Map<Resource, Integer> references = new LinkedHashMap<>();

    /** What it referred to in dbt's first pass: models, and each source with its table. */
    final Set<ResourceNames.Ref> declared = new LinkedHashSet<>();

    final Set<List<String>> sources = new LinkedHashSet<>();

    private final Map<String, Integer> offsets = new HashMap<>();

    DbtRelation relation;
    String materialization;
    Supplier<Object> dependencies = () -> Map.of("nodes", List.of());
    MappedText query = new MappedText();

    @Nullable
    TemplateFault fault;

    Resource(Kind kind, DbtPackage owner, SourceFile file, List<String> path, Dict properties, Config config) {
        this.kind = kind;
        this.owner = owner;
        this.file = file;
        this.name = path.get(path.size() - 1);
        this.folders = path.subList(0, path.size() - 1);
        this.properties = properties;
        this.config = config;
        this.relation = new DbtRelation("", "", name, Dict.EMPTY);
        this.materialization = kind == Kind.MODEL ? "view" : kind.name().toLowerCase(Locale.ROOT);
    }

    /** Keeps the first fault, which is the cause of any other. */
    void fail(TemplateFault cause) {
        fault = fault == null ? cause : fault;
    }

    /** Settles the materialization. A model that could not be rendered may still spell it out. */
    void readMaterialization() {
        Matcher written = MATERIALIZED.matcher(file.text());
        if (kind == Kind.MODEL) {
            materialization = fault != null && written.find()
                    ? written.group(1)
                    : config.text("materialized").orElse("view");
        }
    }

    boolean isEphemeral() {
        return materialization.equals("ephemeral");
    }

    /** The name under which dbt inlines it, if it is ephemeral. */
    String cteName() {
        return CTE_PREFIX + relation.identifier();
    }

    /** The offset of {@code key =} in the model's {@code config} call. Failing that, the offset of the call, or 0. */
    int offsetOf(String key) {
        return offsets.computeIfAbsent(key, this::findSetting);
    }

    private int findSetting(String key) {
        Matcher call = CONFIG_CALL.matcher(file.text());
        if (!call.find()) {
            return 0;
        }
        if (key.isEmpty() || !file.text().contains(key)) {
            return call.start();
        }
        Matcher setting = Pattern.compile("\\b" + key + "\\s*=").matcher(file.text());
        return setting.find(call.start()) ? setting.start() : call.start();
    }

    String uniqueId() {
        return kind.name().toLowerCase(Locale.ROOT) + "." + owner.name() + "."
                + properties.text("name").orElse(name)
                + properties.text("v").map(version -> ".v" + version).orElse("");
    }

    List<String> qualifiedName() {
        List<String> parts = new ArrayList<>(List.of(owner.name()));
        parts.addAll(folders);
        parts.add(properties.text("name").orElse(name));
        properties.text("v").ifPresent(version -> parts.add("v" + version));
        return parts;
    }

    @Override
    public Object attribute(String key) {
        String type = kind.name().toLowerCase(Locale.ROOT);
        String fileName = file.path().substring(file.path().lastIndexOf('/') + 1);
        return switch (key) {
            case "name" -> properties.text("name").orElse(name);
            case "alias" -> relation.identifier();
            case "database", "schema" -> relation.attribute(key);
            case "resource_type" -> type;
            case "package_name" -> owner.name();
            case "unique_id" -> uniqueId();
            case "fqn" -> qualifiedName();
            case "path" -> String.join("/", folders) + (folders.isEmpty() ? "" : "/") + fileName;
            case "original_file_path" -> file.path().substring(owner.folder().length());
            case "config", "unrendered_config" -> new ConfigObject(this, false);
            case "tags" -> new ArrayList<>(new LinkedHashSet<>(Dict.listOf(config.get("tags"))));
            case "meta" -> config.dict("meta").entries();
            case "description" -> config.render(properties.text("description").orElse(""));
            case "columns" -> DbtGraph.columnsOf(properties, config);
            case "relation_name" -> isEphemeral() ? None.NONE : relation.text();
            case "raw_code" -> kind == Kind.SEED ? "" : file.text().strip();
            case "depends_on" -> dependencies.get();
            case "group" -> config.text(key).<Object>map(group -> group).orElse(properties.get(key));
            case "version" -> properties.get("v");
            case "language" -> file.path().endsWith(".py") ? "python" : "sql";
            case "get" ->
                (Callable) call -> attribute(call.bind("key", "default").text("key"));
            default -> throw new TemplateFault("the attribute " + key + " of a model is not supported");
        };
    }
}
