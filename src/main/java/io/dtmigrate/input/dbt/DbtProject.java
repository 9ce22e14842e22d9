package io.dtmigrate.input.dbt;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.TemplateCode;
import io.dtmigrate.input.Script;
import io.dtmigrate.input.files.InputFile;
import io.dtmigrate.input.jinja.Environment;
import io.dtmigrate.input.jinja.Jinja;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.Undefined;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.support.Graph;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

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

    /** The user's own project is the first of the packages. */
    DbtProject(List<DbtPackage> packages, List<InputFile> files, Settings settings, Consumer<Finding> findings) {
        this.root = packages.get(0);
        this.given = settings.variables();
        this.findings = findings;
        Environment ofProfiles = new BaseContext(given, root, root, () -> Undefined.blank("target"));
        this.target = new DbtProfile(root, files, settings, text -> jinja.renderText(text, ofProfiles), findings);
        this.macros = new Macros(packages, jinja, findings);
        this.resources = new Resources(packages, this::newConfig, findings);
        this.names = new ResourceNames(this, resources, findings);
    }

    List<Script> scripts() {
        List<Resource> enabled =
                resources.all().stream().filter(this::configure).toList();
        enabled.forEach(names::register);
        List<Resource> built = renderWithPackageModels(enabled);
        Ephemerals ephemerals = new Ephemerals();
        DbtManifest manifest = new DbtManifest(root, enabled, names, findings);
        Hooks hooks = new Hooks(this, findings);
        List<Script> scripts = new ArrayList<>();
        // A cycle is broken anywhere here, and the compiler reports it.
        for (Resource resource : Graph.order(built, model -> List.copyOf(model.references.keySet()))) {
            ephemerals.inlineInto(resource);
            if (resource.fault != null) {
                manifest.supply(resource);
            }
            scripts.add(new ResourceScript(resource, root, hooks, findings).script());
        }
        hooks.addRunHooks(scripts, resources.undeclared(root.name()));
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

    Environment contextOf(Resource resource, boolean execute) {
        return new ModelContext(baseContext(resource.owner), macros, names, resource, execute);
    }

    private Environment baseContext(DbtPackage owner) {
        return new BaseContext(given, root, owner, () -> target);
    }

    /** Collects a resource's settings, and says whether it is enabled. */
    private boolean configure(Resource resource) {
        if (resource.kind != Resource.Kind.SEED && resource.fault == null) {
            attempt(resource, () -> jinja.renderSql(resource.file, contextOf(resource, false)));
        }
        if (!resource.owner.equals(root)) {
            String section = resource.kind.name().toLowerCase(Locale.ROOT) + "s";
            resource.config.addAlong(root.settings().dict(section), resource.qualifiedName());
        }
        boolean[] enabled = {true};
        attempt(resource, resource::readMaterialization);
        attempt(resource, () -> enabled[0] = resource.config.flag("enabled", true));
        if (!enabled[0] && resource.owner.equals(root)) {
            int offset = resource.offsetOf("enabled");
            findings.accept(TemplateCode.LEFT_OUT.at(
                    resource.file.locate(offset, offset),
                    "this is disabled, so it is left out",
                    "Nothing to do: dbt does not build it either."));
        }
        return enabled[0];
    }

    /** Renders the project's own models, and those of packages that they read. */
    private List<Resource> renderWithPackageModels(List<Resource> enabled) {
        Deque<Resource> pending = new ArrayDeque<>(
                enabled.stream().filter(resource -> resource.owner.equals(root)).toList());
        Set<Resource> reached = new HashSet<>(pending);
        while (!pending.isEmpty()) {
            Resource resource = pending.remove();
            if (resource.kind == Resource.Kind.MODEL && resource.fault == null) {
                attempt(resource, () -> resource.query = jinja.renderSql(resource.file, contextOf(resource, true)));
            }
            resource.references.keySet().stream().filter(reached::add).forEach(pending::add);
        }
        return enabled.stream().filter(reached::contains).toList();
    }

    private static void attempt(Resource resource, Runnable step) {
        try {
            step.run();
        } catch (TemplateFault fault) {
            resource.fail(fault.orHint(Macros.INSTALL_OR_COMPILE));
        }
    }
}
