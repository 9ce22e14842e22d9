package io.dtmigrate.dbt;

import io.dtmigrate.input.dbt.DbtSources;
import io.dtmigrate.input.dbt.DbtSources.Rendering;
import io.dtmigrate.input.dbt.DbtSources.Scenario;
import io.dtmigrate.input.dbt.DbtTemplate;
import io.dtmigrate.input.jinja.TemplateOutline;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.translate.Translated;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A model, a seed, a snapshot, a singular test or an analysis, while it is written again. */
final class ModelFile {
    final DbtTemplate template;

    /** What dbt runs to build it, as translated for {@code sql/}. */
    final List<Translated> statements;

    /** Null if it builds nothing, or is disabled in the input. */
    final @Nullable ObjectVersion version;

    /** How it renders with the project's settings: its first run, and an incremental model's later ones. */
    final Map<Scenario, Rendering> renderings = new LinkedHashMap<>();

    /** The files of the models that it refers to. */
    final Set<String> reads = new LinkedHashSet<>();

    String text;

    /** Why dbt must not build it; empty if it may. */
    String reason = "";

    ModelFile(DbtTemplate template, List<Translated> statements, DbtRun run) {
        this.template = template;
        this.statements = statements;
        text = template.file().text();
        version = statements.isEmpty() || template.materialization().equals("ephemeral")
                ? null
                : run.idOf(template.sqlName())
                        .map(run.project().context().linked().relations()::get)
                        .orElse(null);
    }

    String path() {
        return template.file().path();
    }

    boolean is(String materialization) {
        return template.materialization().equals(materialization);
    }

    /** Whether its file is SQL with well-formed tags, and so can be edited. */
    boolean isTemplate() {
        return path().toLowerCase(Locale.ROOT).endsWith(".sql")
                && TemplateOutline.isWellFormed(template.file().text());
    }

    /** Whether the input has it enabled. */
    boolean isEnabled() {
        return !template.setting("enabled").matches("(?i)false|0");
    }

    /** The runs that dbt makes of it. */
    List<Scenario> runs() {
        return is("incremental") ? List.of(Scenario.FIRST_RUN, Scenario.LATER_RUN) : List.of(Scenario.FIRST_RUN);
    }

    /** What the {@code config} calls of the input give it, as Jinja's literals. */
    Map<String, String> ownSettings() {
        Rendering first = renderings.get(Scenario.FIRST_RUN);
        return first == null ? Map.of() : first.settings();
    }

    /** The first run of its text as it is now. */
    Optional<Rendering> renderEdited(DbtSources project) {
        return project.render(template, SourceFile.of(path(), text), Scenario.FIRST_RUN, null);
    }

    /** The call that refers to it. */
    String link() {
        String declared = template.declaredName();
        String number = template.name().startsWith(declared + "_v")
                ? template.name().substring(declared.length() + "_v".length())
                : "";
        return "ref(" + JinjaText.literal(declared) + (number.isEmpty() ? "" : ", v=" + JinjaText.literal(number))
                + ")";
    }

    /** Keeps the first reason. */
    void disable(String why) {
        reason = reason.isEmpty() ? why : reason;
    }
}
