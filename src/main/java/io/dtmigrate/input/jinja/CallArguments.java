package io.dtmigrate.input.jinja;

import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The arguments of one call in a template. */
public record CallArguments(Run run, List<Object> positional, Map<String, Object> keywords) {

    /** The same call with every argument under its parameter's name. Any other argument is a fault. */
    public CallArguments bind(String... parameters) {
        if (positional.size() > parameters.length) {
            throw new TemplateFault("a call has more than the " + parameters.length + " arguments that are supported");
        }
        Map<String, Object> named = new LinkedHashMap<>(keywords);
        for (int i = 0; i < positional.size(); i++) {
            named.put(parameters[i], positional.get(i));
        }
        for (String name : named.keySet()) {
            if (!List.of(parameters).contains(name)) {
                throw new TemplateFault("the argument " + name + " is not supported here");
            }
        }
        return new CallArguments(run, List.of(), named);
    }

    /** The one argument of a function that takes one. */
    public Object only() {
        return bind("value").get("value");
    }

    public boolean has(String name) {
        return keywords.containsKey(name);
    }

    public Object get(String name) {
        Object value = keywords.get(name);
        if (value == null) {
            throw new TemplateFault("a call lacks its argument " + name);
        }
        return value;
    }

    public Object get(String name, Object fallback) {
        return keywords.getOrDefault(name, fallback);
    }

    public String text(String name) {
        return Values.knownText(get(name));
    }

    public boolean flag(String name) {
        return Values.isTrue(get(name, false));
    }

    /** Counts a value against the template's limits, and returns it. */
    public <T> T count(T value) {
        return run.count(value);
    }

    /** Counts as much work as a tag or a round of a loop takes. */
    public void step() {
        run.step();
    }

    /** Calls a macro or a function, within the same limits. */
    public Object invoke(Callable function, Object... arguments) {
        return function.apply(new CallArguments(run, List.of(arguments), Map.of()));
    }

    /** The offset in the rendered file of the tag that led to this call. */
    public int offset() {
        return run.offset();
    }

    /** Renders text as a template, in the same environment and within the same limits. */
    public String render(String text) {
        return run.renderNested(text);
    }
}
