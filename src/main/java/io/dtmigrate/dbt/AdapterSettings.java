package io.dtmigrate.dbt;

import io.dtmigrate.dbt.SettingLevels.Entry;
import io.dtmigrate.diag.DbtCode;
import io.dtmigrate.input.dbt.DbtSources;
import io.dtmigrate.input.dbt.DbtSources.Rendering;
import io.dtmigrate.input.jinja.Jinja;
import io.dtmigrate.input.jinja.TemplateOutline;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.targets.Capability;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Turns the settings of Snowflake's adapter into the target's. A folder keeps a setting with the value that most of its
 * models need, and the others get their own.
 */
final class AdapterSettings {
    private static final String DYNAMIC_TABLE = "dynamic_table";
    private static final String MATERIALIZED = "materialized";

    /** {@code partition_by} does nothing on Snowflake, and must not start to. */
    private static final List<String> OF_SNOWFLAKE = List.of(
            "target_lag",
            "snowflake_warehouse",
            "refresh_warehouse",
            "snowflake_initialization_warehouse",
            "refresh_mode",
            "initialize",
            "scheduler",
            "cluster_by",
            "automatic_clustering",
            "partition_by",
            "immutable_where",
            "transient",
            "secure",
            "row_access_policy",
            "table_tag",
            "query_tag",
            "copy_grants",
            "tmp_relation_type",
            "table_format",
            "catalog_name",
            "external_volume",
            "base_location_root",
            "base_location_subpath");

    private final DbtSources project;
    private final DbtRun run;
    private final SettingLevels levels;
    private final IncrementalModels incrementals;
    private final Set<String> dropped = new LinkedHashSet<>(OF_SNOWFLAKE);
    private final Map<ModelFile, Map<String, Object>> wanted = new LinkedHashMap<>();
    private final Map<ModelFile, List<Entry>> inherited = new HashMap<>();

    /** The new value of each entry that keeps its place. */
    private final Map<Entry, Object> kept = new HashMap<>();

    private final Set<String> removed = new TreeSet<>();

    AdapterSettings(DbtSources project, List<ModelFile> models, SettingLevels levels, DbtRun run) {
        this.project = project;
        this.run = run;
        this.levels = levels;
        incrementals = new IncrementalModels(run);
        if (!run.project().context().target().has(Capability.DATABASES)) {
            dropped.add("target_database");
        }
        for (ModelFile model : models) {
            Map<String, Object> settings =
                    new LinkedHashMap<>(model.version == null ? Map.of() : run.settingsOf(model.version));
            if (IncrementalModels.overwritesAll(model)) {
                settings.remove(run.adapter().counterparts().get("cluster_by"));
            }
            wanted.put(model, settings);
            inherited.put(model, levels.of(model.template));
        }
    }

    void rewrite() {
        levels.all().forEach(this::rewriteEntry);
        wanted.keySet().stream().filter(ModelFile::isTemplate).forEach(this::rewriteModel);
        incrementals.report();
        if (!removed.isEmpty()) {
            run.report(
                    DbtCode.SETTINGS_CHANGED,
                    project.projectFile(),
                    0,
                    "in dbt/, these settings are left out where dbt-"
                            + run.adapter().type() + " has no use for them: " + String.join(", ", removed),
                    "");
        }
    }

    /** A file of macros without Snowflake's settings. The models that call them get the target's. */
    String inMacros(String text) {
        return TemplateOutline.isWellFormed(text) ? ConfigCalls.remove(text, dropped) : text;
    }

    private void rewriteEntry(Entry entry) {
        String counterpart = run.adapter().counterparts().get(entry.key());
        Optional<Object> value = counterpart == null ? Optional.empty() : commonest(entry, counterpart);
        if (value.isPresent()) {
            kept.put(entry, value.get());
            entry.file()
                    .replace(
                            entry.outline(),
                            (entry.file() == levels.projectFile ? "+" : "") + counterpart,
                            value.get());
            reportComputed(
                    entry.outline().value(), entry.file().file, entry.outline().start(), entry.key());
        } else if (dropped.contains(entry.key())) {
            entry.file().remove(entry.outline());
            removed.add(entry.key());
        } else if (entry.key().equals(MATERIALIZED)
                && !retargeted(entry.outline().value()).equals(entry.outline().value())) {
            entry.file().setValue(entry.outline(), retargeted(entry.outline().value()));
        }
    }

    /** Empty if no model needs the entry, or if one under it must have no value, which a deeper level cannot say. */
    private Optional<Object> commonest(Entry entry, String counterpart) {
        List<ModelFile> under = wanted.keySet().stream()
                .filter(model -> model.version != null
                        && reads(model, entry.key())
                        && entriesOf(model).contains(entry))
                .toList();
        if (!under.stream().allMatch(model -> wantedBy(model).containsKey(counterpart))) {
            return Optional.empty();
        }
        List<ModelFile> governed = under.stream()
                .filter(model ->
                        entry.equals(strongest(model, other -> other.key().equals(entry.key()))
                                        .orElse(null))
                                && !ownKeys(model).contains(entry.key()))
                .toList();
        Map<Object, Long> votes = (governed.isEmpty() ? under : governed)
                .stream()
                        .collect(Collectors.groupingBy(
                                model -> Objects.requireNonNull(wantedBy(model).get(counterpart)),
                                LinkedHashMap::new,
                                Collectors.counting()));
        return governed.isEmpty() && votes.size() > 1
                ? Optional.empty()
                : votes.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
    }

    private static boolean reads(ModelFile model, String key) {
        return key.equals("cluster_by") ? !model.is("view") && !model.is("seed") : model.is(DYNAMIC_TABLE);
    }

    private void rewriteModel(ModelFile model) {
        Map<String, String> own = new LinkedHashMap<>();
        wantedBy(model).forEach((key, value) -> own.put(key, JinjaText.literal(value)));
        Set<String> written = ownKeys(model);
        new TreeMap<>(run.adapter().counterparts()).forEach((key, counterpart) -> {
            String value = own.get(counterpart);
            if (value != null && written.contains(key)) {
                model.text = ConfigCalls.replace(model.text, key, counterpart, old -> {
                    reportComputed(
                            old.matches("'[^']*'|\"[^\"]*\"") ? old : "{{",
                            model.template.file(),
                            Math.max(0, model.template.file().text().indexOf(key)),
                            key);
                    return value;
                });
            } else if (strongest(model, entry -> entry.key().equals(key) && kept.containsKey(entry))
                    .filter(entry ->
                            Objects.equals(kept.get(entry), wantedBy(model).get(counterpart)))
                    .isPresent()) {
                own.remove(counterpart);
            }
        });
        ConfigCalls.keys(model.text).stream().filter(dropped::contains).forEach(removed::add);
        model.text = ConfigCalls.remove(model.text, dropped);
        model.text = ConfigCalls.replace(model.text, MATERIALIZED, MATERIALIZED, this::retargeted);
        Map<String, String> rendered = settingsOf(model);
        String materialization = JinjaText.literal(run.adapter().dynamicTable());
        boolean byEntry = strongest(model, entry -> entry.key().equals(MATERIALIZED))
                .filter(entry -> entry.outline().value().contains(DYNAMIC_TABLE))
                .isPresent();
        // A variable or a macro may give the old materialization, where no edit above has reached it.
        boolean reached = rendered.containsKey(MATERIALIZED)
                ? materialization.equals(rendered.get(MATERIALIZED))
                : byEntry || written.contains(MATERIALIZED);
        if (model.is(DYNAMIC_TABLE) && !reached && !run.adapter().dynamicTable().equals(DYNAMIC_TABLE)) {
            own.put(MATERIALIZED, materialization);
        }
        own.putAll(incrementals.settle(model));
        own.entrySet().removeIf(setting -> setting.getValue().equalsIgnoreCase(rendered.get(setting.getKey())));
        rendered.keySet().stream().filter(dropped::contains).forEach(key -> own.put(key, "none"));
        own.forEach((key, value) -> set(model, key, value));
    }

    /** Gives a model a setting, so that no later call, and none in a macro, overrules it. */
    void set(ModelFile model, String key, String value) {
        String before = model.text;
        model.text = ConfigCalls.set(before, key, value);
        String seen = settingsOf(model).get(key);
        if (seen != null && !seen.equalsIgnoreCase(value)) {
            model.text = ConfigCalls.append(before, Map.of(key, value));
        }
    }

    private Map<String, String> settingsOf(ModelFile model) {
        return model.ownSettings().isEmpty()
                ? Map.of()
                : model.renderEdited(project).map(Rendering::settings).orElse(Map.of());
    }

    private void reportComputed(String old, SourceFile file, int offset, String key) {
        if (key.equals("target_lag") && Jinja.isTemplate(old)) {
            run.report(
                    DbtCode.JINJA_RENDERED,
                    file,
                    offset,
                    "in dbt/, this lag is replaced by the schedule for the target " + project.target("name"),
                    "Add a condition there if other targets need another.");
        }
    }

    private String retargeted(String materialization) {
        return materialization.replaceAll(
                "\\b" + DYNAMIC_TABLE + "\\b", run.adapter().dynamicTable());
    }

    private Optional<Entry> strongest(ModelFile model, Predicate<Entry> test) {
        return entriesOf(model).stream().filter(test).reduce((weaker, stronger) -> stronger);
    }

    private static Set<String> ownKeys(ModelFile model) {
        return model.isTemplate() ? ConfigCalls.keys(model.text) : Set.of();
    }

    private List<Entry> entriesOf(ModelFile model) {
        return inherited.getOrDefault(model, List.of());
    }

    private Map<String, Object> wantedBy(ModelFile model) {
        return wanted.getOrDefault(model, Map.of());
    }
}
