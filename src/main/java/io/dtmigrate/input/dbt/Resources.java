package io.dtmigrate.input.dbt;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.input.dbt.DbtPackage.Role;
import io.dtmigrate.input.files.NaturalOrder;
import io.dtmigrate.input.values.Dict;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.source.SourceFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The models, seeds, snapshots and sources that a project and its packages declare. */
final class Resources {
    /** One table of a source, with the settings of both. */
    record SourceTable(DbtPackage owner, Dict source, Dict table) {
        String uniqueId() {
            return String.join(
                    ".",
                    "source",
                    owner.name(),
                    source.text("name").orElse(""),
                    table.text("name").orElse(""));
        }
    }

    private static final Pattern SNAPSHOT_NAME = Pattern.compile("\\{%-?\\s*snapshot\\s+(\\w+)");

    private final DbtPackage root;
    private final Function<DbtPackage, Config> newConfig;
    private final List<Resource> all = new ArrayList<>();
    private final Map<List<String>, SourceTable> sources = new LinkedHashMap<>();
    private final Set<String> otherNodes = new TreeSet<>();

    /** By package, section and file name. */
    private final Map<List<String>, Dict> properties = new HashMap<>();

    /** The file name for each model name and version. The empty version stands for the latest. */
    private final Map<List<String>, String> versions = new HashMap<>();

    Resources(List<DbtPackage> packages, Function<DbtPackage, Config> newConfig, Consumer<Finding> findings) {
        this.root = packages.get(0);
        this.newConfig = newConfig;
        for (DbtPackage owner : packages) {
            owner.properties(findings).forEach(file -> declare(owner, file));
            Map.of(
                            "test",
                            owner.has(Role.TESTS),
                            "analysis",
                            owner.has(Role.ANALYSES),
                            "operation",
                            owner.settings().has("on-run-start")
                                    || owner.settings().has("on-run-end"))
                    .forEach((type, present) -> otherNodes.addAll(present ? List.of(type) : List.of()));
            owner.read(Role.SEEDS, ".csv", findings).forEach(file -> add(Resource.Kind.SEED, Role.SEEDS, owner, file));
            owner.read(Role.MODELS, ".sql", findings)
                    .forEach(file -> add(Resource.Kind.MODEL, Role.MODELS, owner, file));
            for (SourceFile file : owner.read(Role.MODELS, ".py", findings)) {
                if (file.text().contains("def model")) {
                    add(Resource.Kind.MODEL, Role.MODELS, owner, file)
                            .fail(new TemplateFault(
                                    "it is a Python model", "Build this table on the target by other means."));
                }
            }
            owner.read(Role.SNAPSHOTS, ".sql", findings)
                    .forEach(file -> add(Resource.Kind.SNAPSHOT, Role.SNAPSHOTS, owner, file));
        }
    }

    List<Resource> all() {
        return all;
    }

    Collection<SourceTable> sources() {
        return sources.values();
    }

    /** The types of the nodes in dbt's graph that are no resources of ours, such as {@code test}. */
    Set<String> otherNodes() {
        if (Stream.concat(properties.values().stream(), sources().stream().map(SourceTable::table))
                .anyMatch(Resources::hasTests)) {
            otherNodes.add("test");
        }
        return otherNodes;
    }

    private static boolean hasTests(Dict entry) {
        return entry.has("tests")
                || entry.has("data_tests")
                || entry.dicts("columns").stream().anyMatch(Resources::hasTests);
    }

    Optional<SourceTable> source(String name, String table) {
        return Optional.ofNullable(sources.get(List.of(name, table)));
    }

    /** The name of the file that a {@code ref} means. */
    String fileNameOf(String name, String version) {
        return versions.getOrDefault(List.of(name, version), version.isEmpty() ? name : name + "_v" + version);
    }

    /** A stand-in for a table with no SQL file: a seed that is not in the input, or a snapshot declared in YAML. */
    Resource undeclared(String name) {
        boolean snapshot = properties.containsKey(List.of(root.name(), "snapshots", name));
        return create(snapshot ? Resource.Kind.SNAPSHOT : Resource.Kind.SEED, root, root.projectFile(), List.of(name));
    }

    private Resource add(Resource.Kind kind, Role role, DbtPackage owner, SourceFile file) {
        List<String> path = new ArrayList<>(owner.partsWithin(role, file.path()));
        Matcher snapshot = SNAPSHOT_NAME.matcher(kind == Resource.Kind.SNAPSHOT ? file.text() : "");
        String stem = path.remove(path.size() - 1).replaceFirst("\\.\\w+$", "");
        path.add(snapshot.find() ? snapshot.group(1) : stem);
        Resource resource = create(kind, owner, file, path);
        all.add(resource);
        return resource;
    }

    private Resource create(Resource.Kind kind, DbtPackage owner, SourceFile file, List<String> path) {
        String section = kind.name().toLowerCase(Locale.ROOT) + "s";
        Dict declared = properties.getOrDefault(List.of(owner.name(), section, path.get(path.size() - 1)), Dict.EMPTY);
        Resource resource = new Resource(kind, owner, file, path, declared, newConfig.apply(owner));
        resource.config.addAlong(owner.settings().dict(section), resource.qualifiedName());
        Dict meta = DbtGraph.metaOf(declared);
        resource.config.addAll(declared.dict("config").with(new Dict(Map.of("meta", meta.entries()))));
        return resource;
    }

    private void declare(DbtPackage owner, Dict file) {
        for (Dict source : file.dicts("sources")) {
            for (Dict table : source.dicts("tables")) {
                List<String> key = List.of(
                        source.text("name").orElse(""), table.text("name").orElse(""));
                sources.putIfAbsent(key, new SourceTable(owner, source, table));
            }
        }
        for (String section : List.of("models", "seeds", "snapshots")) {
            for (Dict entry : file.dicts(section)) {
                properties.put(List.of(owner.name(), section, entry.text("name").orElse("")), entry);
                declareVersions(owner, entry);
            }
        }
    }

    private void declareVersions(DbtPackage owner, Dict model) {
        String name = model.text("name").orElse("");
        Optional<String> latest = model.text("latest_version")
                .or(() -> model.dicts("versions").stream()
                        .flatMap(version -> version.text("v").stream())
                        .max(NaturalOrder.PATHS));
        for (Dict version : model.dicts("versions")) {
            String number = version.text("v").orElse("");
            boolean isLatest = latest.equals(Optional.of(number));
            Dict config = model.dict("config").with(version.dict("config"));
            Dict merged = model.with(version)
                    .with(new Dict(Map.of("config", config.entries(), "columns", columnsOf(version, model))));
            String fileName = version.text("defined_in").orElse(name + "_v" + number);
            properties.put(List.of(owner.name(), "models", fileName), merged);
            versions.put(List.of(name, number), fileName);
            if (isLatest) {
                // The latest version may also be in a file without a suffix.
                properties.put(List.of(owner.name(), "models", name), merged);
                versions.put(List.of(name, ""), fileName);
            }
        }
    }

    /** The model's columns that a version includes, which is all unless it says otherwise, and then the version's own. */
    private static List<Object> columnsOf(Dict version, Dict model) {
        Dict choice = version.dicts("columns").stream()
                .filter(entry -> !entry.has("name"))
                .findFirst()
                .orElse(Dict.EMPTY);
        List<String> included = choice.has("include") ? choice.texts("include") : List.of("all");
        Map<String, Object> columns = new LinkedHashMap<>();
        model.dicts("columns").forEach(column -> columns.put(column.text("name").orElse(""), column.entries()));
        if (!included.equals(List.of("all")) && !included.equals(List.of("*"))) {
            columns.keySet().retainAll(included);
        }
        choice.texts("exclude").forEach(columns::remove);
        version.dicts("columns")
                .forEach(column -> column.text("name").ifPresent(name -> columns.put(name, column.entries())));
        return List.copyOf(columns.values());
    }
}
