package io.dtmigrate.input.dbt;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.TemplateCode;
import io.dtmigrate.input.KnownColumns;
import io.dtmigrate.input.Script;
import io.dtmigrate.input.files.InputFile;
import io.dtmigrate.input.jinja.Environment;
import io.dtmigrate.input.jinja.Jinja;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.Undefined;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.support.Graph;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns a dbt project into the statements that {@code dbt build} would run on an empty database. Like dbt, it renders
 * each model twice: first for its settings and so its name, then for its query.
 */
final class DbtProject {
    private final Jinja jinja = new Jinja();
    private final DbtPackage root;
    private final Map<String, String> given;
    private final Consumer<Finding> findings;
    private final DbtProfile target;
    private final Macros macros;
    private final Resources resources;
    private final ResourceNames names;
    private final Hooks hooks;
    private final Ephemerals ephemerals = new Ephemerals();
    private final BuildOrder builds = new BuildOrder(this::render, this::write);
    private final DbtDatabase database;
    private final List<Resource> enabled = new ArrayList<>();
    private final DbtManifest manifest;
    private final Set<Finding> warned = new HashSet<>();
    private @Nullable DbtGraph graph;

    /** The user's own project is the first of the packages. */
    DbtProject(
            List<DbtPackage> packages,
            List<InputFile> files,
            Settings settings,
            KnownColumns known,
            Consumer<Finding> findings) {
        this.root = packages.get(0);
        this.given = settings.variables();
        this.findings = findings;
        Environment ofProfiles = new BaseContext(given, root, root, () -> Undefined.blank("target"));
        this.target = new DbtProfile(root, files, settings, text -> jinja.renderText(text, ofProfiles), findings);
        this.macros = new Macros(packages, jinja, findings);
        this.resources = new Resources(packages, this::newConfig, findings);
        this.names = new ResourceNames(this, resources, findings);
        this.hooks = new Hooks(this, findings);
        this.database = new DbtDatabase(known, names, builds);
        this.manifest = new DbtManifest(root, enabled, names, findings);
    }

    List<Script> scripts() {
        resources.all().stream().filter(this::configure).forEach(enabled::add);
        enabled.forEach(names::register);
        List<Resource> own =
                enabled.stream().filter(resource -> resource.owner.equals(root)).toList();
        OtherAdapters.check(this, own, findings);
        // Upstream first, so that a chain of models that ask for each other's columns needs no deep stack.
        Graph.order(own, names::parentsOf).forEach(builds::reads);
        Set<Resource> reached = new HashSet<>(Graph.order(own, builds::reads));
        List<Script> scripts = new ArrayList<>();
        // A cycle is broken anywhere here, and the compiler reports it.
        Graph.order(enabled.stream().filter(reached::contains).toList(), builds::reads)
                .forEach(resource -> scripts.add(builds.script(resource)));
        hooks.addRunHooks(scripts, resources.undeclared(root.name()));
        hooks.reportFaults();
        target.report(root.projectFile().locate(0, 0), findings);
        return scripts;
    }

    /** The same, each of which leads back to the project's templates. */
    List<Script> scriptsWithSources() {
        DbtSources sources = new DbtSources(this, macros, resources, names);
        return scripts().stream().map(script -> script.within(sources)).toList();
    }

    Jinja jinja() {
        return jinja;
    }

    DbtPackage root() {
        return root;
    }

    DbtProfile target() {
        return target;
    }

    Map<String, String> given() {
        return given;
    }

    Config newConfig(DbtPackage owner) {
        return new Config(text -> Jinja.isTemplate(text) ? jinja.renderText(text, baseContext(owner)) : text);
    }

    Macros macros() {
        return macros;
    }

    ResourceNames names() {
        return names;
    }

    DbtDatabase database() {
        return database;
    }

    /** To be asked for once every resource has its name. */
    DbtGraph graph() {
        if (graph == null) {
            graph = new DbtGraph(enabled, resources, names);
        }
        return graph;
    }

    /** Whether {@code target/manifest.json} holds the model's query. */
    boolean isCompiled(Resource model) {
        return !manifest.queryOf(model).isEmpty();
    }

    void warnOnce(Finding warning) {
        if (warned.add(warning)) {
            findings.accept(warning);
        }
    }

    Environment contextOf(Resource resource, boolean execute) {
        return new ModelContext(baseContext(resource.owner), this, resource, execute, false);
    }

    Environment hookContextOf(Resource resource, String key) {
        return new ModelContext(baseContext(resource.owner), this, resource, true, key.equals("post_hook"));
    }

    private Environment baseContext(DbtPackage owner) {
        return new BaseContext(given, root, owner, () -> target);
    }

    /** Collects a resource's settings, and says whether it is enabled. */
    private boolean configure(Resource resource) {
        resource.relation = names.unsettled(resource.name);
        if (resource.kind != Resource.Kind.SEED && resource.fault == null) {
            attempt(resource, () -> jinja.renderSql(resource.file, contextOf(resource, false)));
        }
        if (!resource.owner.equals(root)) {
            String section = resource.kind.name().toLowerCase(Locale.ROOT) + "s";
            resource.config.addAlong(root.settings().dict(section), resource.qualifiedName());
        }
        boolean[] wanted = {true};
        attempt(resource, resource::readMaterialization);
        attempt(resource, () -> wanted[0] = resource.config.flag("enabled", true));
        if (!wanted[0] && resource.owner.equals(root)) {
            int offset = resource.offsetOf("enabled");
            findings.accept(TemplateCode.LEFT_OUT.at(
                    resource.file.locate(offset, offset),
                    "this is disabled, so it is left out",
                    "Nothing to do: dbt does not build it either."));
        }
        return wanted[0];
    }

    private void render(Resource resource) {
        if (resource.kind == Resource.Kind.MODEL && resource.fault == null) {
            attempt(resource, () -> resource.query = jinja.renderSql(resource.file, contextOf(resource, true)));
        }
    }

    private Script write(Resource resource) {
        ephemerals.inlineInto(resource);
        manifest.supply(resource);
        return new ResourceScript(resource, root, hooks, findings).script(macros);
    }

    private static void attempt(Resource resource, Runnable step) {
        try {
            step.run();
        } catch (TemplateFault fault) {
            resource.fail(fault.orHint(Macros.INSTALL_OR_COMPILE));
        }
    }
}
