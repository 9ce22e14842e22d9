package io.dtmigrate.input.dbt;

import io.dtmigrate.input.jinja.Jinja;
import io.dtmigrate.input.values.Dict;
import io.dtmigrate.input.values.None;
import io.dtmigrate.input.values.Printing;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The settings of one model, merged from the project file, its properties and its own {@code config} calls. */
final class Config {

    private static final Set<String> ADDING = Set.of("pre_hook", "post_hook", "tags");
    private static final Set<String> MERGING = Set.of("meta", "column_types", "quoting", "contract", "docs");

    private final Map<String, Object> values = new LinkedHashMap<>();
    private final UnaryOperator<String> render;

    /** Jinja in a value is rendered when the value is read, so an error in a setting that we never read is ignored. */
    Config(UnaryOperator<String> render) {
        this.render = render;
    }

    /** Adds what a section of the project file says along a path: the package, its folders, the model. */
    void addAlong(Dict section, List<String> path) {
        Dict level = section;
        addLevel(level);
        for (String step : path) {
            level = level.dict(step);
            addLevel(level);
        }
    }

    void addAll(Dict settings) {
        settings.entries().forEach(this::add);
    }

    void add(String writtenKey, Object value) {
        String key = normalized(writtenKey);
        Dict earlier = new Dict(values);
        if (ADDING.contains(key)) {
            List<Object> all = new ArrayList<>(Dict.listOf(earlier.get(key)));
            all.addAll(Dict.listOf(value));
            values.put(key, all);
        } else if (key.equals("grants")) {
            values.put(key, mergedGrants(earlier.dict(key), Dict.of(value)));
        } else {
            values.put(
                    key,
                    MERGING.contains(key)
                            ? earlier.dict(key).with(Dict.of(value)).entries()
                            : value);
        }
    }

    Object get(String key) {
        return rendered(values.getOrDefault(key, None.NONE));
    }

    /** A value with its Jinja still in it, for hooks, which are rendered with the model. */
    Object unrendered(String key) {
        return values.getOrDefault(key, None.NONE);
    }

    /** Renders the Jinja in a value of the model's properties. */
    String render(String text) {
        return render.apply(text);
    }

    Dict dict(String key) {
        return Dict.of(get(key));
    }

    Optional<String> text(String key) {
        Object value = get(key);
        return Values.isAbsent(value)
                ? Optional.empty()
                : Optional.of(Printing.text(value).strip()).filter(text -> !text.isEmpty());
    }

    boolean flag(String key, boolean otherwise) {
        return text(key).map(text -> isTrue(key, text)).orElse(otherwise);
    }

    static boolean isTrue(String key, Object value) {
        String text = Values.knownText(value).strip().toLowerCase(Locale.ROOT);
        if (!Set.of("true", "false", "1", "0", "none").contains(text)) {
            throw new TemplateFault("its setting " + key + " is neither true nor false");
        }
        return text.equals("true") || text.equals("1");
    }

    private void addLevel(Dict level) {
        level.entries().forEach((key, value) -> {
            boolean folder =
                    value instanceof Map<?, ?> ? !DbtSources.MAPPINGS.contains(normalized(key)) : value == None.NONE;
            if (key.startsWith("+") || !folder) {
                add(key, normalized(key).equals("meta") ? fromYaml(value) : value);
            }
        });
    }

    /** dbt passes each text of a settings file through Jinja, which drops its last line break. */
    static Object fromYaml(Object value) {
        return withTexts(
                value,
                text -> text.endsWith("\n") && !Jinja.isTemplate(text) ? text.substring(0, text.length() - 1) : text);
    }

    private Object rendered(Object value) {
        return withTexts(value, render);
    }

    private static Object withTexts(Object value, UnaryOperator<String> change) {
        if (value instanceof List<?> list) {
            return new ArrayList<>(
                    list.stream().map(item -> withTexts(item, change)).toList());
        }
        if (value instanceof Map<?, ?> map) {
            Map<Object, Object> copy = new LinkedHashMap<>();
            map.forEach((key, item) -> copy.put(key, withTexts(item, change)));
            return copy;
        }
        return value instanceof String text ? change.apply(text) : value;
    }

    /** As in dbt, {@code +select: [a]} adds to the earlier grantees, and {@code select: [a]} replaces them. */
    private static Map<String, Object> mergedGrants(Dict earlier, Dict later) {
        Map<String, Object> grants = new LinkedHashMap<>(earlier.entries());
        later.entries().forEach((written, grantees) -> {
            String privilege = written.replaceFirst("^\\+", "");
            List<Object> all =
                    new ArrayList<>(written.startsWith("+") ? Dict.listOf(earlier.get(privilege)) : List.of());
            all.addAll(Dict.listOf(grantees));
            grants.put(privilege, all);
        });
        return grants;
    }

    private static String normalized(String key) {
        return (key.startsWith("+") ? key.substring(1).stripLeading() : key).replace('-', '_');
    }
}
