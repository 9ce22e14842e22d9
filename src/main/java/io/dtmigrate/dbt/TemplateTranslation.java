package io.dtmigrate.dbt;

import io.dtmigrate.dbt.QueryProbes.Answer;
import io.dtmigrate.diag.DbtCode;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.input.dbt.DbtSources;
import io.dtmigrate.input.dbt.DbtSources.Rendering;
import io.dtmigrate.input.dbt.DbtSources.Scenario;
import io.dtmigrate.input.dbt.DbtTemplate;
import io.dtmigrate.input.jinja.TemplateOutline;
import io.dtmigrate.input.jinja.TemplateOutline.Block;
import io.dtmigrate.input.jinja.TemplateOutline.Part;
import io.dtmigrate.input.jinja.TemplateTrace.Spot;
import io.dtmigrate.source.Location;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.source.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Translates the SQL of a project's templates, and of the macros that they run, in place. */
final class TemplateTranslation {
    static final String IF_IT_CHANGES = "Nothing to do, unless its macros or variables change.";

    private final DbtSources project;
    private final List<ModelFile> models;
    private final DbtRun run;
    private final Map<ModelFile, KeptTemplate> kept = new LinkedHashMap<>();
    private final Set<Spot> reached = new HashSet<>();
    private final List<Location> unusedMacros = new ArrayList<>();

    TemplateTranslation(DbtSources project, List<ModelFile> models, DbtRun run) {
        this.project = project;
        this.models = models.stream().filter(ModelFile::isTemplate).toList();
        this.run = run;
    }

    /** Renders each template in every way that is to be translated. */
    void ask(QueryProbes probes) {
        BranchSearch branches = new BranchSearch(project);
        for (ModelFile model : models) {
            for (Scenario scenario : model.runs()) {
                Optional<Rendering> rendering = project.render(model.template, model.template.file(), scenario, null);
                if (rendering.isEmpty()) {
                    model.disable(
                            scenario.incremental()
                                    ? "its incremental run cannot be rendered"
                                    : "it cannot be rendered");
                    break;
                }
                model.renderings.put(scenario, rendering.get());
                branches.saw(rendering.get());
            }
            model.reads.addAll(model.template.referencedPaths());
        }
        for (ModelFile model : models) {
            if (model.reason.isEmpty()) {
                model.renderings.forEach((scenario, rendering) -> probes.add(model.template, scenario, rendering));
                branches.beyond(model.template, model.renderings)
                        .forEach((scenario, rendering) -> probes.add(model.template, scenario, rendering));
            }
        }
    }

    /** Gives each model its new text, and returns that of the files of macros, by path. */
    Map<String, String> translate(List<Answer> answers, List<SourceFile> macroFiles) {
        Map<DbtTemplate, List<Answer>> byTemplate = answers.stream()
                .collect(Collectors.groupingBy(answer -> answer.probe().template()));
        models.forEach(model -> keep(model, byTemplate.getOrDefault(model.template, List.of())));
        SharedMacros shared = new SharedMacros(kept.values());
        List<SourceFile> translated = macroFiles.stream()
                .map(file -> SourceFile.of(file.path(), shared.translated(file)))
                .toList();
        translated.forEach(project::replaceMacros);
        kept.forEach(this::prove);
        Map<String, String> texts = new LinkedHashMap<>();
        for (int at = 0; at < translated.size(); at++) {
            texts.put(macroFiles.get(at).path(), guardedMacros(macroFiles.get(at), translated.get(at)));
        }
        if (!unusedMacros.isEmpty()) {
            run.findings()
                    .accept(DbtCode.SQL_LEFT.at(
                            unusedMacros.get(0),
                            "SQL that no translated model runs is copied as it is, in "
                                    + Texts.count(
                                            unusedMacros.size(), "macro or generic test", "macros or generic tests"),
                            "Check it before you call it on " + run.targetTitle() + "."));
        }
        return texts;
    }

    /** Puts calls in the place of the long forms that recur in models and files of macros, and returns the new macros. */
    String extractForms(String path, List<SourceFile> macroFiles, Map<String, String> macroTexts) {
        RecurringForms forms = new RecurringForms(run.dialect());
        kept.keySet()
                .forEach(model -> forms.add(model.path(), model.template.file().text(), model.text));
        macroFiles.forEach(
                file -> forms.add(file.path(), file.text(), macroTexts.getOrDefault(file.path(), file.text())));
        Map<String, String> texts = new HashMap<>();
        String macros =
                forms.extract(texts, name -> macroTexts.values().stream().anyMatch(text -> text.contains(name)));
        project.replaceMacros(SourceFile.of(path, macros));
        macroTexts.replaceAll((file, old) -> {
            String text = texts.get(file);
            if (text == null) {
                return old;
            }
            project.replaceMacros(SourceFile.of(file, text));
            boolean holds = kept.entrySet().stream()
                    .filter(model -> model.getValue().reached().stream()
                            .anyMatch(spot -> spot.path().equals(file)))
                    .allMatch(model -> model.getValue().isGivenBy(model.getKey().text));
            project.replaceMacros(SourceFile.of(file, holds ? text : old));
            return holds ? text : old;
        });
        kept.forEach((model, template) -> {
            String text = texts.get(model.path());
            if (text != null && template.isGivenBy(text)) {
                model.text = text;
            }
        });
        return macros;
    }

    private void keep(ModelFile model, List<Answer> answers) {
        List<Expansion> expansions = new ArrayList<>();
        for (Answer answer : answers) {
            boolean required = model.renderings.containsKey(answer.probe().scenario());
            boolean reported =
                    !model.statements.isEmpty() && answer.probe().scenario().equals(Scenario.FIRST_RUN);
            if (model.isEnabled() && !reported && !model.is("ephemeral") && (required || answer.expansion() != null)) {
                answer.findings().forEach(run.findings());
            }
            if (answer.expansion() != null) {
                expansions.add(answer.expansion());
            } else if (required) {
                model.disable(Finding.firstError(answer.findings()).orElse("it is not one query"));
            }
        }
        if (model.reason.isEmpty()) {
            kept.put(model, new KeptTemplate(model.template, expansions, project, run));
        }
    }

    private void prove(ModelFile model, KeptTemplate template) {
        SourceFile original = model.template.file();
        String text = template.prove();
        reached.addAll(template.reached());
        if (!template.isWhollyRendered()) {
            SourceFile edited = SourceFile.of(model.path(), text);
            text = guarded(
                    original,
                    edited,
                    UnreachedSql.in(edited, TemplateOutline.of(text), 0, text.length(), template.reached()));
        }
        if (text.contains(JinjaText.escaped("{{")) && !original.text().matches("(?s).*(endraw|['\"]\\{\\{['\"]).*")) {
            model.disable("its SQL would be written rendered, and holds a value that is not known");
            return;
        }
        List<Integer> lost = template.lost();
        model.text = lost.isEmpty() ? text : ConfigCalls.prepend(text, template.lostDeclarations(text));
        if (!lost.isEmpty()) {
            run.report(
                    DbtCode.JINJA_RENDERED,
                    original,
                    lost.get(0),
                    template.isWhollyRendered()
                            ? "in dbt/, this file is written rendered: only its links, settings and comments are kept"
                            : "in dbt/, this Jinja is replaced by the SQL that it gives"
                                    + (lost.size() == 1
                                            ? ""
                                            : ", as is that in " + Texts.count(lost.size() - 1, "more place")),
                    IF_IT_CHANGES);
        }
    }

    private String guardedMacros(SourceFile original, SourceFile file) {
        if (!TemplateOutline.isWellFormed(file.text())) {
            return file.text();
        }
        TemplateOutline outline = TemplateOutline.of(file.text());
        List<Part> unreached = new ArrayList<>();
        for (Block macro : outline.blocks()) {
            if (Set.of("macro", "test").contains(macro.tag())) {
                List<Part> left = UnreachedSql.in(file, outline, macro.start(), macro.end(), reached);
                boolean runs = outline.parts().stream()
                        .anyMatch(part ->
                                macro.holds(part.start()) && reached.contains(new Spot(file.path(), part.start())));
                if (runs) {
                    unreached.addAll(left);
                } else if (!left.isEmpty()
                        && !file.text()
                                .substring(macro.start(), macro.end())
                                .matches("(?s)[^(]*generate_\\w+_name.*")) {
                    int at = tagBefore(macro.start() + 1, file, original);
                    unusedMacros.add(original.locate(at, at));
                }
            }
        }
        return guarded(original, file, unreached);
    }

    private String guarded(SourceFile original, SourceFile file, List<Part> unreached) {
        if (!unreached.isEmpty()) {
            run.report(
                    DbtCode.SQL_LEFT,
                    original,
                    tagBefore(unreached.get(0).start(), file, original),
                    "in dbt/, " + Texts.count(unreached.size(), "branch", "branches")
                            + " of this file that the project's settings never take could not be translated, and dbt stops there",
                    "Translate that SQL by hand if you need it, and remove " + UnreachedSql.GUARD + ".");
        }
        return TextEdit.apply(
                file.text(), unreached.stream().map(UnreachedSql::guard).toList());
    }

    /** Where the input has the last tag before an offset of its translation. */
    private static int tagBefore(int offset, SourceFile translation, SourceFile original) {
        long count = tagsOf(translation).filter(start -> start < offset).count();
        return tagsOf(original).limit(count).max().orElse(0);
    }

    private static IntStream tagsOf(SourceFile file) {
        return TemplateOutline.of(file.text()).parts().stream()
                .filter(part -> part.role() == TemplateOutline.Role.TAG)
                .mapToInt(Part::start);
    }
}
