package io.dtmigrate.input.dbt;

import io.dtmigrate.input.jinja.CallArguments;
import io.dtmigrate.input.jinja.Callable;
import io.dtmigrate.input.values.Dict;
import io.dtmigrate.input.values.None;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.TemplateObject;
import io.dtmigrate.input.values.Values;

/**
 * A model's settings as a template sees them: {@code config(...)} and {@code config.get(...)}.
 *
 * @param recording whether calls set values, which they do in the first of dbt's two passes
 */
record ConfigObject(Resource model, boolean recording) implements TemplateObject, Callable {
    @Override
    public Object apply(CallArguments call) {
        Config config = model.config;
        if (recording) {
            call.positional().forEach(settings -> config.addAll(Dict.of(settings)));
            config.addAll(new Dict(call.keywords()));
        }
        return "";
    }

    @Override
    public Object attribute(String name) {
        Config config = model.config;
        return switch (name) {
            case "get", "require", "meta_get", "meta_require" ->
                (Callable) call -> read(name, call.bind("name", "default", "validator"));
            case "set" ->
                (Callable) call -> {
                    CallArguments named = call.bind("name", "value");
                    if (recording) {
                        config.add(named.text("name"), named.get("value"));
                    }
                    return "";
                };
            case "meta" -> config.dict(name).entries();
            case "tags" -> Dict.listOf(config.get(name));
            case "materialized" -> config.text(name).orElse(model.materialization);
            case "enabled" -> config.flag(name, true);
            default -> config.get(name);
        };
    }

    private Object read(String method, CallArguments call) {
        String key = call.text("name");
        Object value = method.startsWith("meta") ? model.config.dict("meta").get(key) : attribute(key);
        if (Values.isAbsent(value) && method.endsWith("require") && !recording) {
            throw new TemplateFault("it requires the setting " + key);
        }
        return Values.isAbsent(value) ? call.get("default", None.NONE) : value;
    }
}
