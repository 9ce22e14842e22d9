package io.dtmigrate.input.dbt;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.TemplateCode;
import io.dtmigrate.input.files.InputFile;
import io.dtmigrate.input.jinja.Callable;
import io.dtmigrate.input.values.Dict;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.TemplateObject;
import io.dtmigrate.input.values.Unknown;
import io.dtmigrate.input.values.Yaml;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.source.Location;
import io.dtmigrate.source.Texts;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** dbt's {@code target}: from the options, else from a {@code profiles.yml} in the input. No login is kept. */
final class DbtProfile implements TemplateObject {
    static final String UNKNOWN_DATABASE = Unknown.named("target.database");
    static final String UNKNOWN_SCHEMA = Unknown.named("target.schema");

    /** A migration is nearly always of production, and dbt's own macros test for this name. */
    private static final String ASSUMED_NAME = "prod";

    private static final List<String> PROFILE_KEYS = List.of("database", "schema", "warehouse", "role", "user");

    private final Map<String, String> values = new HashMap<>(Map.of("type", "snowflake"));
    private final Set<String> adapters = new TreeSet<>();
    private final List<String> targets;
    private boolean nameAssumed;

    /** Reads the target. {@code render} fills in the {@code env_var} calls of a profile. */
    DbtProfile(
            DbtPackage root,
            List<InputFile> files,
            Settings settings,
            UnaryOperator<String> render,
            Consumer<Finding> findings) {
        Dict profile = profile(root, files, findings);
        Dict outputs = profile.dict("outputs");
        targets = List.copyOf(outputs.entries().keySet());
        outputs.entries().keySet().stream()
                .flatMap(key -> outputs.dict(key).text("type").stream())
                .forEach(type -> adapters.add(rendered(type, "type", render)));
        Optional<String> name = Optional.ofNullable(settings.variables().get("target.name"))
                .or(() -> profile.text("target").map(text -> rendered(text, "name", render)))
                .filter(text -> !Unknown.isIn(text))
                .or(() -> outputs.entries().keySet().stream()
                        .findFirst()
                        .filter(only -> outputs.entries().size() == 1));
        name.ifPresent(text -> values.put("name", text));
        Dict output = outputs.dict(name.orElse(ASSUMED_NAME));
        PROFILE_KEYS.forEach(key -> output.text(key).ifPresent(text -> values.put(key, rendered(text, key, render))));
        root.settings().text("profile").ifPresent(text -> values.put("profile_name", text));
        Optional.ofNullable(settings.database()).ifPresent(text -> values.put("database", text));
        Optional.ofNullable(settings.schema()).ifPresent(text -> values.put("schema", text));
        settings.variables().forEach((key, text) -> {
            if (key.startsWith("target.")) {
                values.put(key.substring("target.".length()), text);
            }
        });
    }

    /** The adapters of the profile's targets, unless one of them may be Snowflake's. */
    Set<String> onlyOtherAdapters() {
        return adapters.stream().anyMatch(type -> type.equals("snowflake") || Unknown.isIn(type)) ? Set.of() : adapters;
    }

    String database() {
        return values.getOrDefault("database", UNKNOWN_DATABASE);
    }

    String schema() {
        return values.getOrDefault("schema", UNKNOWN_SCHEMA);
    }

    @Override
    public Object attribute(String name) {
        if (name.equals("name") || name.equals("target_name")) {
            nameAssumed |= !values.containsKey("name");
            return values.getOrDefault("name", ASSUMED_NAME);
        }
        if (name.equals("get")) {
            return (Callable) call -> attribute(call.bind("key", "default").text("key"));
        }
        return values.getOrDefault(name, Unknown.named("target." + name));
    }

    /** Reports which target was used and which of its values were missing. Call it after all models are rendered. */
    void report(Location at, Consumer<Finding> findings) {
        if (nameAssumed) {
            findings.accept(TemplateCode.TARGET_UNKNOWN.at(
                    at,
                    "this dbt project depends on target.name, which no profiles.yml gives, so it is taken to be "
                            + ASSUMED_NAME,
                    "Choose with --var target.name=NAME."));
        }
        String name = values.get("name");
        if (!values.containsKey("schema") && name != null && !targets.isEmpty() && !targets.contains(name)) {
            findings.accept(TemplateCode.TARGET_UNKNOWN.at(
                    at,
                    "profiles.yml has no target " + name + ", so names lack its schema or hold a placeholder",
                    "It has " + Texts.firstFew(targets)
                            + ". Choose with --var target.name=NAME, or give --schema and --database."));
        } else if (!values.containsKey("schema")) {
            findings.accept(TemplateCode.TARGET_UNKNOWN.at(
                    at,
                    "no profiles.yml gives the schema of this dbt project's target, so names lack it or hold a placeholder",
                    "Give --schema and --database, as in your dbt profile."));
        } else if (name != null) {
            findings.accept(TemplateCode.PROJECT_KIND.at(
                    at,
                    "this dbt project is rendered for its target " + name,
                    "Choose another with --var target.name=NAME."));
        }
    }

    private static String rendered(String text, String key, UnaryOperator<String> render) {
        try {
            return render.apply(text);
        } catch (TemplateFault fault) {
            return Unknown.named("target." + key);
        }
    }

    /** The profile that the project names, from the file nearest to it. */
    private static Dict profile(DbtPackage root, List<InputFile> files, Consumer<Finding> findings) {
        String name = root.settings().text("profile").orElse("default");
        return files.stream()
                .filter(file -> file.name().equals("profiles.yml"))
                .sorted(Comparator.<InputFile, Boolean>comparing(
                                file -> !file.path().startsWith(root.folder()))
                        .thenComparingInt(file -> file.path().length()))
                .flatMap(file -> file.readPrivately(findings).flatMap(text -> Yaml.read(text, findings)).stream())
                .filter(profiles -> profiles.has(name))
                .findFirst()
                .map(profiles -> profiles.dict(name))
                .orElse(Dict.EMPTY);
    }
}
