package io.dtmigrate.input.dbt;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.TemplateCode;
import io.dtmigrate.input.jinja.Callable;
import io.dtmigrate.input.jinja.Jinja;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.TemplateObject;
import io.dtmigrate.input.values.Undefined;
import io.dtmigrate.source.Location;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.support.Bundled;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The macros of a project, of its installed packages, and our stand-ins for dbt's own and for a few of dbt_utils. */
final class Macros {
    static final String INSTALL_OR_COMPILE =
            "If it needs a package, run dbt deps. If only dbt can render it, run dbt compile to write target/manifest.json.";

    private static final List<String> PREFIXES = List.of("snowflake__", "default__");

    /** A project's own form of the macros with which dbt builds a table or a view. We write those statements ourselves. */
    private static final Pattern BUILDS_OBJECTS = Pattern.compile(
            "\\{%[-+]?\\s*+(?:materialization\\s++(?:table|view|incremental|dynamic_table|seed)\\b"
                    + "|macro\\s++(?:snowflake__|default__)?(?:get_)?(?:create_(?:table|view|dynamic_table)_as(?:_sql)?|create_csv_table|load_csv_rows)\\b)");

    private final DbtPackage root;
    private final Map<String, Map<String, Callable>> byPackage = new HashMap<>();
    private final Map<String, Map<String, Callable>> standIns = new HashMap<>();
    private final Map<List<String>, SourceFile> files = new HashMap<>();

    Macros(List<DbtPackage> packages, Jinja jinja, Consumer<Finding> findings) {
        root = packages.get(0);
        for (DbtPackage owner : packages) {
            Map<String, Callable> macros = byPackage.computeIfAbsent(owner.name(), name -> new HashMap<>());
            for (SourceFile file : owner.read(DbtPackage.Role.MACROS, ".sql", findings)) {
                Map<String, Callable> defined = jinja.macros(file, findings);
                macros.putAll(defined);
                defined.keySet().forEach(name -> files.put(List.of(owner.name(), name), file));
                Matcher override = BUILDS_OBJECTS.matcher(file.text());
                if (owner == root && override.find()) {
                    findings.accept(TemplateCode.CONFIG_NOT_CARRIED.at(
                            file.locate(override.start(), override.end()),
                            "this changes how dbt builds models, but they are translated as dbt itself would build them",
                            "Check what it adds. dtmigrate extract gets the deployed definitions from Snowflake."));
                }
            }
        }
        for (String name : List.of("dbt", "dbt_utils")) {
            // The file gets no path, so that no message sends the user to it.
            standIns.put(name, jinja.macros(SourceFile.of("", Bundled.text(Macros.class, name + ".sql")), findings));
        }
    }

    /** Where a package defines a macro. */
    Optional<Location> definitionOf(String packageName, String name) {
        return Optional.ofNullable(files.get(List.of(packageName, name))).map(file -> {
            Matcher header = Pattern.compile("macro\\s+(" + name + ")\\b").matcher(file.text());
            return header.find() ? file.locate(header.start(1), header.end(1)) : file.locate(0, 0);
        });
    }

    /** A macro that the user wrote or installed, by its bare name, as a model of this package sees it. */
    Optional<Callable> own(DbtPackage caller, String name) {
        return in(caller.name(), name).or(() -> in(root.name(), name));
    }

    /**
     * Our version of a built-in macro such as {@code dateadd}, unless the project defines {@code snowflake__dateadd}.
     */
    Optional<Callable> builtIn(String name) {
        return standIn("dbt", name);
    }

    /** Whether a name means one of our stand-ins, or a package of them. */
    boolean isStandIn(String name) {
        return builtIn(name).isPresent() || (standIns.containsKey(name) && !byPackage.containsKey(name));
    }

    /** Whether {@code adapter.dispatch} finds the same macro on Snowflake and on each of our targets. */
    boolean hasOnlyDefault(String name) {
        return isDefined("default__" + name)
                && Stream.of("snowflake", "clickzetta", "databricks", "spark", "duckdb")
                        .noneMatch(type -> isDefined(type + "__" + name));
    }

    private boolean isDefined(String name) {
        return byPackage.values().stream().anyMatch(macros -> macros.containsKey(name));
    }

    /** Puts macros in the place of the project's own that have their names. */
    void replace(Map<String, Callable> edited) {
        byPackage.computeIfAbsent(root.name(), name -> new HashMap<>()).putAll(edited);
    }

    /** The macro {@code dbt_utils.union_relations} of the installed package, if there is one. */
    Optional<Callable> installedUnion() {
        return in(UnionRelations.PACKAGE, UnionRelations.NAME);
    }

    /** Whether the project has its own form of {@code dbt_utils.union_relations}. */
    boolean overridesUnion() {
        return !search(UnionRelations.NAME, UnionRelations.PACKAGE)
                .equals(prefixed(UnionRelations.PACKAGE, UnionRelations.NAME));
    }

    /** What stands before the dot in {@code dbt_utils.star}. */
    Optional<Object> namespace(String name) {
        if (!byPackage.containsKey(name) && !standIns.containsKey(name)) {
            return Optional.empty();
        }
        return Optional.of((TemplateObject) member -> in(name, member)
                .or(() -> standIn(name, member))
                .<Object>map(macro -> macro)
                .orElseGet(() -> byPackage.containsKey(name)
                        ? Undefined.blank(name + "." + member)
                        : missing(name + "." + member)));
    }

    /** {@code adapter.dispatch}: the form of a macro for Snowflake. The project's own comes before a package's. */
    Callable dispatch(String name, String namespace) {
        return search(name, namespace).or(() -> standIn(namespace, name)).orElseGet(() -> missing("default__" + name));
    }

    /** Looks through the packages in the order that {@code dispatch} in the project file gives for a namespace. */
    private Optional<Callable> search(String name, String namespace) {
        List<String> order = root.settings().dicts("dispatch").stream()
                .filter(entry -> entry.get("macro_namespace").equals(namespace))
                .findFirst()
                .map(entry -> entry.texts("search_order"))
                .orElse(List.of(root.name(), namespace));
        return order.stream()
                .flatMap(packageName -> prefixed(packageName, name).stream())
                .findFirst();
    }

    /** A macro that is a fault only when it is called. */
    static Callable missing(String name) {
        return call -> {
            throw new TemplateFault("it calls " + name + ", which is not in the input", INSTALL_OR_COMPILE);
        };
    }

    private Optional<Callable> standIn(String namespace, String name) {
        Map<String, Callable> macros = standIns.getOrDefault(namespace, Map.of());
        String bare = name.replaceFirst("^(default|snowflake)__", "");
        Optional<Callable> ours = Optional.ofNullable(macros.get(bare));
        return ours.isPresent() && bare.equals(name) ? search(name, namespace).or(() -> ours) : ours;
    }

    private Optional<Callable> prefixed(String packageName, String name) {
        return PREFIXES.stream()
                .flatMap(prefix -> in(packageName, prefix + name).stream())
                .findFirst();
    }

    private Optional<Callable> in(String packageName, String name) {
        return Optional.ofNullable(byPackage.getOrDefault(packageName, Map.of()).get(name));
    }
}
