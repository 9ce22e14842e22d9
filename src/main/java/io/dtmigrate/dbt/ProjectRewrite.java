package io.dtmigrate.dbt;

import io.dtmigrate.diag.DbtCode;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.input.dbt.DbtSources;
import io.dtmigrate.input.dbt.DbtTemplate;
import io.dtmigrate.input.dbt.DbtTemplate.Section;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.source.Texts;
import io.dtmigrate.support.Graph;
import io.dtmigrate.translate.Translated;
import io.dtmigrate.translate.TranslatedObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes one dbt project again for the target: the same files at the same paths. */
final class ProjectRewrite {
    private final DbtSources project;
    private final DbtRun run;
    private final List<SourceFile> originals;
    private final List<ModelFile> models;
    private final SettingLevels levels;
    private final Map<String, List<Translated>> statements = new LinkedHashMap<>();
    private final Map<String, String> texts = new LinkedHashMap<>();

    ProjectRewrite(DbtSources project, DbtRun run) {
        this.project = project;
        this.run = run;
        originals = project.files();
        run.project().statements().stream()
                .filter(statement -> statement.named().scanned().script().project() == project)
                .forEach(statement -> statements
                        .computeIfAbsent(
                                statement.named().scanned().script().file().path(), path -> new ArrayList<>())
                        .add(statement));
        models = project.templates(originals).stream().map(this::modelOf).toList();
        levels = new SettingLevels(
                new YamlFile(project.projectFile()),
                originals.stream()
                        .filter(file -> file.path().matches("(?i).*\\.ya?ml")
                                && !file.path().equals(project.projectFile().path()))
                        .map(YamlFile::new)
                        .toList());
    }

    /** By their paths in the input. */
    Map<String, String> files() {
        QueryProbes probes = new QueryProbes(run);
        TemplateTranslation templates = new TemplateTranslation(project, models, run);
        HookTranslation hooks = new HookTranslation(project, run, probes);
        PropertyEdits properties = new PropertyEdits(project, levels, run);
        templates.ask(probes);
        models.stream().filter(ModelFile::isEnabled).forEach(hooks::ask);
        HookTranslation.OF_RUNS.forEach(key -> hooks.ask(modelOf(project.itself()), key, project.runHooks(key)));
        properties.ask(models, probes);

        List<SourceFile> macroFiles = originals.stream()
                .filter(file -> project.isMacroFile(file.path()))
                .toList();
        Map<String, String> macros = templates.translate(probes.translate(project), macroFiles);
        String ownPath = unusedPath(project.macroFolder() + DbtSources.OWN_MACROS);
        String forms = templates.extractForms(ownPath, macroFiles, macros);
        models.forEach(this::settleStatus);
        hooks.translate();
        models.forEach(hooks::rewriteOwn);

        AdapterSettings settings = new AdapterSettings(project, models, levels, run);
        macros.replaceAll((path, text) -> settings.inMacros(text));
        macros.forEach((path, text) -> project.replaceMacros(SourceFile.of(path, text)));
        settings.rewrite();
        properties.rewrite(models, probes, hooks, DisabledModels.disable(models, settings, run));
        String names = name(settings).write(macros);

        texts.putAll(macros);
        models.forEach(model -> texts.put(model.path(), model.text));
        Stream.concat(Stream.of(levels.projectFile), levels.properties.stream())
                .forEach(file -> texts.put(file.file.path(), file.edited()));
        String own = names
                + forms
                + (texts.values().stream().anyMatch(text -> text.contains(UnreachedSql.GUARD))
                        ? UnreachedSql.GUARD_MACRO
                        : "");
        if (!own.isEmpty()) {
            texts.put(ownPath, own.strip() + "\n");
        }
        texts.put(
                project.folder() + "profiles.yml",
                ExampleProfile.of(
                        run.adapter(),
                        project.profile(),
                        project.target("name"),
                        project.target("database"),
                        project.target("schema")));
        reportPackages();
        return withOriginals();
    }

    private ModelFile modelOf(DbtTemplate template) {
        return new ModelFile(template, statements.getOrDefault(template.file().path(), List.of()), run);
    }

    /** Weighs what the translation of the model's own CREATE came to. A snapshot has none, and needs none here. */
    private void settleStatus(ModelFile model) {
        if (model.version != null && model.template.section() == Section.MODELS) {
            TranslatedObject object = run.project().object(model.version);
            Translated creation = run.project().creation(model.version);
            if (object.overridden()) {
                model.disable("it is written by hand, and no single query of the override can stand here");
                ModelQuery.ofOverride(object.deploySql(), run.dialect()).ifPresent(query -> replaceQuery(model, query));
            } else if (creation.verdict().isFailure() && !(model.reason.isEmpty() && readsFailedEphemeral(model))) {
                model.reason = Finding.firstError(creation.findings()).orElse("it has no translation");
            } else if (model.renderings.isEmpty()
                    && object.definition() != null
                    && object.definition().query() != null) {
                replaceQuery(model, object.definition().query().text());
            }
        }
        // The policy can also come from a hook of the whole run, or from a tag on its schema.
        if ((model.version != null && run.project().object(model.version).lostPolicy())
                || model.statements.stream()
                        .anyMatch(statement -> statement.verdict().has(StatementCode.POLICY_LOST))) {
            model.disable("it would lose a masking or row access policy");
        }
        if (!model.template.setting("sql_header").isEmpty() && !model.is("dynamic_table")) {
            model.disable("its sql_header is Snowflake's SQL");
        }
    }

    /** In its CREATE such a model is written out, so the fault there is not its own. */
    private boolean readsFailedEphemeral(ModelFile model) {
        return Graph.order(
                        List.of(model),
                        reader -> models.stream()
                                .filter(other -> other.is("ephemeral") && reader.reads.contains(other.path()))
                                .toList())
                .stream()
                .anyMatch(read -> !read.reason.isEmpty());
    }

    /** Puts an override's query, or one from dbt's manifest, in a model's place. It has no incremental form. */
    private void replaceQuery(ModelFile model, String query) {
        if (!model.isTemplate() || !model.template.materialization().matches("view|table|dynamic_table")) {
            return;
        }
        Map<String, String> marks = new HashMap<>();
        Map<String, String> tags = new HashMap<>();
        for (ModelFile other : models) {
            if (other.version != null && other != model) {
                String mark = DbtSources.LINK_START + other.path() + DbtSources.LINK_END;
                marks.put(run.key(other.version.id()), mark);
                tags.put(mark, "{{ " + other.link() + " }}");
            }
        }
        Set<String> used = new HashSet<>();
        String linked = JinjaText.template(ModelQuery.linked(query, marks, run.dialect()), tags, used);
        model.text = ConfigCalls.copies(model.template.file().text()) + "\n" + linked + "\n";
        model.reads.clear();
        used.forEach(mark -> model.reads.add(JinjaText.unmarked(mark)));
        model.reason = "";
        run.report(
                DbtCode.JINJA_RENDERED,
                model.template.file(),
                0,
                "in dbt/, this model is the query that deploy.sql has, with ref calls for the models that it reads",
                "");
    }

    /** Collects the names that dbt must give, and writes a second model for each view that becomes ephemeral. */
    private NameMacros name(AdapterSettings settings) {
        NameMacros names = new NameMacros(project, run);
        List<ModelFile> split = new ArrayList<>();
        for (ModelFile model : models) {
            if (model.version == null) {
                continue;
            }
            ObjectId id = model.version.id();
            List<String> parts = run.naming().parts(id);
            if (model.is("view") && model.isTemplate() && run.isWrittenOut(id)) {
                names.add(splitView(model, settings), model.template, id);
                split.add(model);
            } else if (!model.template.setting("target_schema").isEmpty() && parts.size() > 1 && model.isTemplate()) {
                // A snapshot's target_schema goes past the macros.
                String schema = parts.get(parts.size() - 2);
                if (!schema.equalsIgnoreCase(model.template.relation().get(1))) {
                    settings.set(model, "target_schema", JinjaText.expression(schema));
                }
            } else {
                names.add(model.path(), model.template, id);
            }
        }
        if (!split.isEmpty()) {
            run.report(
                    DbtCode.SETTINGS_CHANGED,
                    split.get(0).template.file(),
                    0,
                    "a dynamic table on " + run.targetTitle() + " cannot read a view, so in dbt/ "
                            + Texts.count(split.size(), "view is", "views are") + " ephemeral, each beside a model "
                            + ViewTwin.nameOf("NAME") + " that builds the view",
                    "Move grants and descriptions that a properties file gives such a view to that model.");
        }
        return names;
    }

    private String splitView(ModelFile model, AdapterSettings settings) {
        String path = unusedPath(model.path().replaceFirst("[^/]*$", "") + ViewTwin.nameOf(model.template.name()));
        String configs = ConfigCalls.set(ConfigCalls.copies(model.text), "materialized", "'view'");
        for (String key : List.of("database", "schema")) {
            String value = model.template.setting(key);
            boolean inherited = levels.of(model.template).stream()
                    .filter(entry -> entry.key().equals(key))
                    .reduce((weaker, stronger) -> stronger)
                    .filter(entry -> entry.file() == levels.projectFile)
                    .isPresent();
            if (!value.isEmpty() && !inherited && !ConfigCalls.keys(configs).contains(key)) {
                configs = ConfigCalls.set(configs, key, JinjaText.expression(value));
            }
        }
        String alias = model.template.setting("alias");
        configs = ConfigCalls.set(
                configs, "alias", JinjaText.expression(alias.isEmpty() ? model.template.name() : alias));
        texts.put(path, ViewTwin.text(configs, model.link(), run));
        ViewTwin.settingsOfQuery(model.template.name()).forEach((key, value) -> settings.set(model, key, value));
        return path;
    }

    private String unusedPath(String stem) {
        String path = stem + ".sql";
        return originals.stream().anyMatch(file -> file.path().equalsIgnoreCase(path)) ? unusedPath(stem + "_2") : path;
    }

    private void reportPackages() {
        Set<String> own = originals.stream().map(SourceFile::path).collect(Collectors.toSet());
        long installed =
                statements.keySet().stream().filter(path -> !own.contains(path)).count();
        if (installed > 0) {
            run.report(
                    DbtCode.SQL_LEFT,
                    project.projectFile(),
                    0,
                    "the project reads " + Texts.count(installed, "model")
                            + " of installed packages, which dbt/ leaves to dbt deps",
                    "Check that those packages support dbt-" + run.adapter().type()
                            + ". Their translations are in sql/.");
        }
    }

    /** A file that needs no change keeps its very text, and any other its line endings. */
    private Map<String, String> withOriginals() {
        Map<String, String> files = new LinkedHashMap<>(texts);
        for (SourceFile file : originals) {
            String text = texts.getOrDefault(file.path(), file.text());
            files.put(
                    file.path(),
                    text.equals(file.text()) ? project.verbatim(file) : text.replace("\n", file.lineEnding()));
        }
        return files;
    }
}
