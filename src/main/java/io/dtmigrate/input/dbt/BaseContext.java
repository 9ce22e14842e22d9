package io.dtmigrate.input.dbt;

import io.dtmigrate.input.jinja.CallArguments;
import io.dtmigrate.input.jinja.Callable;
import io.dtmigrate.input.jinja.Environment;
import io.dtmigrate.input.jinja.EnvironmentVariables;
import io.dtmigrate.input.jinja.Macro;
import io.dtmigrate.input.modules.Modules;
import io.dtmigrate.input.values.Dict;
import io.dtmigrate.input.values.PythonJson;
import io.dtmigrate.input.values.PythonSet;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.Tuple;
import io.dtmigrate.input.values.Undefined;
import io.dtmigrate.input.values.Unknown;
import io.dtmigrate.input.values.Values;
import io.dtmigrate.input.values.Yaml;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.lang3.function.Failable;

/**
 * What dbt offers to every template, those in its settings files too.
 *
 * @param given what {@code --var} says
 * @param owner the package whose file is rendered
 */
record BaseContext(Map<String, String> given, DbtPackage root, DbtPackage owner, Supplier<Object> target)
        implements Environment {
    @Override
    public Object lookUp(String name) {
        return switch (name) {
            case "var" -> (Callable) this::variable;
            case "doc" -> (Callable) this::doc;
            case "env_var" -> new EnvironmentVariables(given, "var");
            case "target" -> target.get();
            case "project_name" -> root.name();
            case "return" -> Macro.RETURN;
            case "log", "print" -> (Callable) call -> "";
            case "fromyaml", "fromjson" ->
                (Callable) call -> Yaml.parse(call.bind("value", "default").text("value"));
            case "zip", "zip_strict" -> (Callable) BaseContext::zip;
            case "tojson", "toyaml" -> (Callable) call -> written(name, call.bind("value", "default", "sort_keys"));
            case "set", "set_strict" ->
                (Callable) call -> new PythonSet(
                        call.count(Values.items(call.bind("value", "default").get("value"))));
            case "local_md5" -> (Callable) call -> md5(call.count(Values.knownText(call.only())));
            case "modules" -> new Modules(given.get(Unknown.CLOCK));
            case Unknown.CLOCK -> new Modules(given.get(name)).runStartedAt();
            case "flags" -> Map.of("FULL_REFRESH", false, "WHICH", "run", "STORE_FAILURES", false, "EMPTY", false);
            case "invocation_id", "dbt_version", "thread_id" -> given.getOrDefault(name, Unknown.named(name));
            case "invocation_args_dict", "dbt_metadata_envs", "context" ->
                throw new TemplateFault("it uses " + name + ", which only dbt itself has");
            default -> Undefined.blank(name);
        };
    }

    private Object variable(CallArguments call) {
        CallArguments named = call.bind("var_name", "default");
        String name = named.text("var_name");
        String option = given.get(name);
        if (option != null) {
            return Yaml.ofOption(option);
        }
        Dict ofRoot = root.settings().dict("vars");
        Dict ofOwner = owner.settings().dict("vars");
        for (Dict scope : List.of(ofRoot.dict(owner.name()), ofRoot, ofOwner.dict(owner.name()), ofOwner)) {
            Object value = scope.entries().get(name);
            if (value != null) {
                return value instanceof String text ? call.render(text) : value;
            }
        }
        return named.get("default", Unknown.named(name));
    }

    private static String written(String function, CallArguments call) {
        boolean sorted = call.flag("sort_keys");
        return function.equals("tojson")
                ? PythonJson.of(call.get("value"), sorted, "")
                : Yaml.write(call.get("value"), sorted);
    }

    private static String md5(String text) {
        MessageDigest digest = Failable.get(() -> MessageDigest.getInstance("MD5"));
        return HexFormat.of().formatHex(digest.digest(text.getBytes(StandardCharsets.UTF_8)));
    }

    private String doc(CallArguments call) {
        String name = Values.knownText(call.only());
        return owner.doc(name)
                .or(() -> root.doc(name))
                .map(text -> call.render(text).strip())
                .orElseThrow(() -> new TemplateFault("there is no docs block " + name));
    }

    private static Object zip(CallArguments call) {
        List<List<Object>> lists = call.positional().stream().map(Values::items).toList();
        List<Object> rows = new ArrayList<>();
        int length = lists.stream().mapToInt(List::size).min().orElse(0);
        for (int i = 0; i < length; i++) {
            int row = i;
            rows.add(new Tuple(lists.stream().map(list -> list.get(row)).toList()));
        }
        return rows;
    }
}
