package io.dtmigrate.dbt;

import io.dtmigrate.input.dbt.DbtSources;
import io.dtmigrate.input.dbt.DbtTemplate;
import io.dtmigrate.input.values.YamlOutline;
import io.dtmigrate.input.values.YamlOutline.Shape;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the entries of {@code dbt_project.yml} and of the properties files that configure models. */
final class SettingLevels {
    /** One setting at one level. An alias leads to the entry of its anchor. */
    record Entry(YamlFile file, YamlOutline outline) {
        String key() {
            return YamlFile.keyOf(outline);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Entry entry && file == entry.file && outline.start() == entry.outline.start();
        }

        @Override
        public int hashCode() {
            return outline.start();
        }
    }

    private static final List<String> SECTIONS =
            List.of("models", "seeds", "snapshots", "tests", "data_tests", "analyses");

    final YamlFile projectFile;
    final List<YamlFile> properties;

    /** By section and name. */
    private final Map<List<String>, Entry> declared = new HashMap<>();

    SettingLevels(YamlFile projectFile, List<YamlFile> properties) {
        this.projectFile = projectFile;
        this.properties = properties;
        for (YamlFile file : properties) {
            for (String section : SECTIONS) {
                file.root
                        .under(section)
                        .forEach(item -> declared.put(List.of(section, item.text("name")), new Entry(file, item)));
            }
        }
    }

    /** Every setting, also those for folders that hold no model. */
    Set<Entry> all() {
        Set<Entry> entries = new LinkedHashSet<>();
        SECTIONS.forEach(section -> projectFile.root.child(section).ifPresent(level -> addTree(level, entries)));
        for (YamlFile file : properties) {
            for (String section : SECTIONS) {
                for (YamlOutline item : file.root.under(section)) {
                    addConfig(file, item, entries);
                    item.under("versions").forEach(version -> addConfig(file, version, entries));
                }
            }
        }
        return entries;
    }

    /** The settings that apply to a model, the weakest first. */
    List<Entry> of(DbtTemplate model) {
        List<Entry> entries = new ArrayList<>();
        Optional<YamlOutline> level = projectFile.root.child(sectionOf(model));
        level.ifPresent(top -> addLevel(top, entries));
        for (String step : model.qualifiedName()) {
            level = level.flatMap(outer -> outer.child(step));
            level.ifPresent(inner -> addLevel(inner, entries));
        }
        declaration(model).ifPresent(item -> {
            addConfig(item.file, item.outline, entries);
            item.outline.under("versions").stream()
                    .filter(version -> List.of(
                                    version.text("defined_in"), model.declaredName() + "_v" + version.text("v"))
                            .contains(model.name()))
                    .forEach(version -> addConfig(item.file, version, entries));
        });
        return entries;
    }

    /** A model's item in a properties file. */
    Optional<Entry> declaration(DbtTemplate model) {
        return Optional.ofNullable(declared.get(List.of(sectionOf(model), model.declaredName())));
    }

    private static String sectionOf(DbtTemplate model) {
        return model.section().name().toLowerCase(Locale.ROOT);
    }

    private void addTree(YamlOutline level, Collection<Entry> into) {
        addLevel(level, into);
        YamlFile.entries(level).stream().filter(SettingLevels::isFolder).forEach(folder -> addTree(folder, into));
    }

    private void addLevel(YamlOutline level, Collection<Entry> into) {
        YamlFile.entries(level).stream()
                .filter(entry -> !isFolder(entry))
                .forEach(entry -> into.add(new Entry(projectFile, entry)));
    }

    private static void addConfig(YamlFile file, YamlOutline item, Collection<Entry> into) {
        item.child("config")
                .ifPresent(config -> YamlFile.entries(config).forEach(entry -> into.add(new Entry(file, entry))));
    }

    private static boolean isFolder(YamlOutline entry) {
        return entry.shape() == Shape.MAPPING
                && !entry.key().startsWith("+")
                && !DbtSources.MAPPINGS.contains(YamlFile.keyOf(entry));
    }
}
