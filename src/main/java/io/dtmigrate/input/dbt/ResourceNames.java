package io.dtmigrate.input.dbt;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.TemplateCode;
import io.dtmigrate.input.jinja.Callable;
import io.dtmigrate.input.jinja.Environment;
import io.dtmigrate.input.values.Dict;
import io.dtmigrate.input.values.None;
import io.dtmigrate.input.values.Printing;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.TemplateObject;
import io.dtmigrate.input.values.Unknown;
import io.dtmigrate.source.Location;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Gives each resource the name that dbt would, and finds the one that a {@code ref} or {@code source} means. */
final class ResourceNames {
    /** The arguments of a {@code ref}. One that is not given is empty. */
    record Ref(String packageName, String name, String version) {}

    private final DbtProject project;
    private final Resources resources;
    private final Consumer<Finding> findings;
    private final Map<String, List<Resource>> byName = new HashMap<>();
    private final Map<String, Resource> byRelation = new HashMap<>();
    private final Set<String> reported = new HashSet<>();

    ResourceNames(DbtProject project, Resources resources, Consumer<Finding> findings) {
        this.project = project;
        this.resources = resources;
        this.findings = findings;
    }

    /** Names an enabled resource, and lets others refer to it. */
    void register(Resource resource) {
        byName.computeIfAbsent(resource.name, name -> new ArrayList<>()).add(resource);
        name(resource);
        resource.dependencies = () -> dependenciesOf(resource);
        byRelation.putIfAbsent(resource.relation.key(), resource);
    }

    /** A name in the target's own schema, which is all that dbt knows in its first pass. */
    DbtRelation unsettled(String name) {
        DbtProfile target = project.target();
        return new DbtRelation(
                target.database(),
                target.schema(),
                name,
                project.root().settings().dict("quoting"));
    }

    /** The resource that has this name in the database. */
    Optional<Resource> builderOf(DbtRelation relation) {
        return Optional.ofNullable(byRelation.get(relation.key()));
    }

    /** What a resource referred to in dbt's first pass. */
    List<Resource> parentsOf(Resource resource) {
        return resource.declared.stream()
                .flatMap(ref -> find(resource, ref).stream())
                .toList();
    }

    DbtRelation ref(Resource from, int offset, Ref ref) {
        String name = ref.name;
        Optional<Resource> found = find(from, ref);
        if (found.isEmpty()) {
            Resource standIn = resources.undeclared(name);
            name(standIn);
            warnOnce(from, offset, "no enabled model or seed is called " + name, standIn.relation);
            return standIn.relation;
        }
        from.references.putIfAbsent(found.get(), offset);
        return found.get().isEphemeral()
                ? new DbtRelation("", "", found.get().cteName(), Dict.EMPTY)
                : found.get().relation;
    }

    DbtRelation source(Resource from, int offset, String sourceName, String tableName) {
        Optional<Resources.SourceTable> found = resources.source(sourceName, tableName);
        if (found.isEmpty()) {
            DbtRelation assumed = new DbtRelation(project.target().database(), sourceName, tableName, Dict.EMPTY);
            warnOnce(from, offset, "no source " + sourceName + " declares " + tableName, assumed);
            return assumed;
        }
        return relationOf(found.get());
    }

    DbtRelation relationOf(Resources.SourceTable found) {
        Config source = configOf(found);
        Config table = configOf(found);
        source.addAll(found.source());
        table.addAll(found.table());
        return new DbtRelation(
                source.text("database").orElse(project.target().database()),
                source.text("schema").orElse(found.source().text("name").orElse("")),
                table.text("identifier").orElse(found.table().text("name").orElse("")),
                source.dict("quoting").with(table.dict("quoting")));
    }

    /** Empty settings, which render Jinja as the source's file does. */
    Config configOf(Resources.SourceTable table) {
        return project.newConfig(table.owner());
    }

    /** dbt's {@code depends_on}, which lists sources first. */
    private TemplateObject dependenciesOf(Resource resource) {
        List<Object> ids = new ArrayList<>();
        resource.sources.forEach(
                key -> resources.source(key.get(0), key.get(1)).ifPresent(table -> ids.add(table.uniqueId())));
        parentsOf(resource).stream().distinct().forEach(parent -> ids.add(parent.uniqueId()));
        return DbtGraph.node(key -> {
            if (key.equals("nodes")) {
                return ids;
            }
            throw new TemplateFault("depends_on." + key + " is not supported", ModelContext.COMPILE);
        });
    }

    private Optional<Resource> find(Resource from, Ref ref) {
        return find(from, ref.packageName, resources.fileNameOf(ref.name, ref.version))
                .or(() -> find(from, ref.packageName, ref.name)
                        .filter(latest -> ref.version.isEmpty()
                                || latest.properties.text("v").equals(Optional.of(ref.version))));
    }

    private Optional<Resource> find(Resource from, String packageName, String name) {
        return byName.getOrDefault(name, List.of()).stream()
                .filter(resource ->
                        packageName.isEmpty() || resource.owner.name().equals(packageName))
                .min(Comparator.comparing(resource -> !resource.owner.equals(from.owner)));
    }

    private void name(Resource resource) {
        resource.relation = unsettled(resource.name);
        Dict quoting = resource.relation.quoting();
        resource.relation =
                new DbtRelation(part(resource, "database"), part(resource, "schema"), part(resource, "alias"), quoting);
    }

    /**
     * Runs {@code generate_schema_name}, or the macro for the database or alias. If it fails, that part of the name
     * becomes a placeholder, which {@code --var} can fill.
     */
    private String part(Resource resource, String part) {
        String macroName = "generate_" + part + "_name";
        Optional<String> custom = Optional.empty();
        try {
            Optional<String> fixed =
                    resource.kind == Resource.Kind.SNAPSHOT ? resource.config.text("target_" + part) : Optional.empty();
            custom = resource.config.text(part);
            if (fixed.isPresent()) {
                return fixed.get();
            }
            Environment context = project.contextOf(resource, false);
            Object result = project.jinja()
                    .call(
                            (Callable) context.lookUp(macroName),
                            List.of(custom.<Object>map(text -> text).orElse(None.NONE), resource),
                            context);
            return result == None.NONE ? "" : Printing.text(result).strip();
        } catch (TemplateFault fault) {
            String variable = part + "_of_"
                    + (part.equals("alias")
                            ? resource.name
                            : custom.orElse("default").replaceAll("\\W", ""));
            if (!project.given().containsKey(variable) && reported.add(variable)) {
                findings.accept(TemplateCode.TARGET_UNKNOWN.at(
                        at(resource, resource.offsetOf(part)),
                        "the " + part + " of this model is a placeholder, because " + macroName
                                + " cannot be rendered: " + fault.reason(),
                        fault.hint() + " Or give the result with --var " + variable + "=NAME."));
            }
            return project.given().getOrDefault(variable, Unknown.named(variable));
        }
    }

    private void warnOnce(Resource from, int offset, String problem, DbtRelation assumed) {
        if (reported.add(from.file.path() + problem)) {
            findings.accept(TemplateCode.UNKNOWN_REFERENCE.at(
                    at(from, offset),
                    problem + ", so it is taken to be " + assumed.sql(),
                    "Make sure that this table exists on the target, or rename it with --map."));
        }
    }

    private static Location at(Resource resource, int offset) {
        return resource.file.locate(offset, offset + 2);
    }
}
