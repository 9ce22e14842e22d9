package io.dtmigrate.dbt;

import io.dtmigrate.dbt.SettingLevels.Entry;
import io.dtmigrate.diag.DbtCode;
import io.dtmigrate.input.dbt.DbtSources;
import io.dtmigrate.input.values.YamlOutline;
import io.dtmigrate.input.values.YamlOutline.Shape;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.source.Location;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.source.Texts;
import io.dtmigrate.targets.Capability;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Edits what the YAML files hold besides the adapter's settings: the names of sources, types, hooks and exposures. */
final class PropertyEdits {
    /** The keys whose values dbt or a common test writes into a query. */
    private static final Set<String> HOLD_SQL = Set.of(
            "where",
            "expression",
            "condition",
            "row_condition",
            "incremental_predicates",
            "loaded_at_field",
            "loaded_at_query",
            "filter",
            "unique_key",
            "updated_at",
            "check_cols",
            "dbt_valid_to_current");

    /** Jinja's literal for a name or a list of names, which mean the same on every engine. */
    private static final Pattern ONLY_NAMES = Pattern.compile("(?:[\\[\\](), ]|'\\w*+'|None)*+");

    private final DbtSources project;
    private final SettingLevels levels;
    private final DbtRun run;
    private final Set<Entry> types = new LinkedHashSet<>();

    PropertyEdits(DbtSources project, SettingLevels levels, DbtRun run) {
        this.project = project;
        this.levels = levels;
        this.run = run;
    }

    /** Asks for the types that dbt writes into a CREATE: those of seeds, and of enforced contracts. */
    void ask(List<ModelFile> models, QueryProbes probes) {
        levels.all().stream()
                .filter(entry -> entry.key().equals("column_types"))
                .forEach(entry ->
                        entry.outline().children().forEach(column -> types.add(new Entry(entry.file(), column))));
        for (ModelFile model : models) {
            levels.declaration(model.template)
                    .filter(item -> model.template.hasContract())
                    .ifPresent(item -> Stream.concat(
                                    Stream.of(item.outline()), item.outline().under("versions").stream())
                            .flatMap(owner -> owner.under("columns").stream())
                            .flatMap(column -> column.child("data_type").stream())
                            .forEach(type -> types.add(new Entry(item.file(), type))));
        }
        types.forEach(type -> probes.addType(type.outline().value()));
    }

    void rewrite(List<ModelFile> models, QueryProbes probes, HookTranslation hooks, Set<String> disabledModels) {
        for (Entry type : types) {
            String old = type.outline().value();
            Optional<String> translated = probes.type(old);
            if (translated.isEmpty()) {
                run.report(
                        DbtCode.SQL_LEFT,
                        type.file().file,
                        type.outline().start(),
                        "in dbt/, this type is still Snowflake's",
                        "Choose one of " + run.targetTitle() + "'s.");
            } else if (!TextToken.sameCode(translated.get(), old, run.dialect())) {
                type.file()
                        .setValue(
                                type.outline(),
                                old.equals(old.toLowerCase(Locale.ROOT))
                                        ? translated.get().toLowerCase(Locale.ROOT)
                                        : translated.get());
            }
        }
        levels.all().stream()
                .filter(entry -> HookTranslation.OF_MODELS.contains(entry.key()))
                .forEach(entry -> rewriteHook(entry.file(), entry.outline(), hooks));
        HookTranslation.OF_RUNS.forEach(key ->
                levels.projectFile.root.child(key).ifPresent(entry -> rewriteHook(levels.projectFile, entry, hooks)));
        List<Location> leftAsItIs = new ArrayList<>();
        findSql(levels.projectFile, levels.projectFile.root, leftAsItIs);
        for (YamlFile file : levels.properties) {
            file.root.under("sources").forEach(source -> renameSource(file, source));
            file.root.under("exposures").forEach(exposure -> disableExposure(file, exposure, disabledModels));
            findSql(file, file.root, leftAsItIs);
        }
        models.stream().filter(ModelFile::isEnabled).forEach(model -> findSql(model, leftAsItIs));
        if (!leftAsItIs.isEmpty()) {
            run.findings()
                    .accept(DbtCode.SQL_LEFT.at(
                            leftAsItIs.get(0),
                            "in dbt/, SQL in " + Texts.count(leftAsItIs.size(), "setting")
                                    + " of tests, sources, snapshots or merges is copied as it is",
                            "Check that it means the same on " + run.targetTitle() + "."));
        }
    }

    private static void rewriteHook(YamlFile file, YamlOutline entry, HookTranslation hooks) {
        if (entry.shape() == Shape.LIST) {
            entry.children().forEach(item -> rewriteHook(file, item, hooks));
        } else if (entry.shape() == Shape.MAPPING) {
            entry.child("sql").ifPresent(sql -> rewriteHook(file, sql, hooks));
        } else if (!hooks.of(entry.value()).equals(entry.value())) {
            file.setValue(entry, hooks.of(entry.value()));
        }
    }

    /** In the model's own {@code config} calls, and in those of its macros. */
    private static void findSql(ModelFile model, List<Location> into) {
        SourceFile file = model.template.file();
        model.ownSettings().forEach((key, value) -> {
            if (HOLD_SQL.contains(key) && !ONLY_NAMES.matcher(value).matches()) {
                int at = Math.max(0, file.text().indexOf(key));
                into.add(file.locate(at, at));
            }
        });
    }

    private static void findSql(YamlFile file, YamlOutline entry, List<Location> into) {
        List<YamlOutline> values = entry.shape() == Shape.LIST ? entry.children() : List.of(entry);
        if (HOLD_SQL.contains(YamlFile.keyOf(entry))
                && !values.stream().allMatch(value -> value.value().matches("\\w*"))) {
            into.add(file.file.locate(entry.start(), entry.start()));
        } else if (!Set.of("meta", "vars").contains(YamlFile.keyOf(entry))) {
            entry.children().stream()
                    .filter(child -> child.start() >= entry.start())
                    .forEach(child -> findSql(file, child, into));
        }
    }

    private void renameSource(YamlFile file, YamlOutline source) {
        Set<List<String>> places = new LinkedHashSet<>();
        List<String> before = List.of();
        for (YamlOutline table : source.under("tables")) {
            Optional<ObjectId> id =
                    project.sourceName(source.text("name"), table.text("name")).flatMap(run::idOf);
            if (id.isPresent()) {
                List<String> after = run.naming().parts(id.get());
                before = List.of(id.get().database(), id.get().schema());
                places.add(after.subList(0, after.size() - 1));
                rename(file, table, "identifier", id.get().object(), after.get(after.size() - 1));
            }
        }
        if (places.size() > 1) {
            run.report(
                    DbtCode.NAMES_MOVED,
                    file.file,
                    source.start(),
                    "the tables of this source lie in " + places.size() + " schemas on " + run.targetTitle()
                            + ", and in dbt/ all are read from the first",
                    "Split the source, or map its whole schema.");
        }
        List<String> place = places.stream().findFirst().orElse(List.of());
        if (!place.isEmpty()) {
            rename(file, source, "schema", before.get(1), place.get(place.size() - 1));
        }
        if (place.size() > 1
                && (source.child("database").isPresent() || !place.get(0).equalsIgnoreCase(before.get(0)))) {
            rename(file, source, "database", before.get(0), place.get(0));
        } else if (place.size() < 2 && !run.project().context().target().has(Capability.DATABASES)) {
            source.child("database").ifPresent(file::remove);
        }
    }

    private static void rename(YamlFile file, YamlOutline mapping, String key, String before, String after) {
        boolean quotedByHand =
                mapping.text(key).contains("\"") && !mapping.text(key).contains("{{");
        if (!before.equalsIgnoreCase(after) || quotedByHand) {
            file.put(mapping, key, after.contains("{{") ? "{{ " + JinjaText.expression(after) + " }}" : after);
        }
    }

    /** dbt refuses an exposure of a disabled model. */
    private static void disableExposure(YamlFile file, YamlOutline exposure, Set<String> disabledModels) {
        boolean waits = exposure.under("depends_on").stream()
                .flatMap(link -> Stream.of(link.value().split("\\W+", -1)))
                .anyMatch(disabledModels::contains);
        Optional<YamlOutline> config =
                exposure.child("config").filter(given -> !given.children().isEmpty());
        if (waits && config.isPresent()) {
            file.put(config.get(), "enabled", false);
        } else if (waits) {
            file.put(exposure, "config", Map.of("enabled", false));
        }
    }
}
