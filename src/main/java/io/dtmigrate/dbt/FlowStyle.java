package io.dtmigrate.dbt;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Maps and lists on one line, which Jinja and YAML spell alike: <code>{a: [b, c]}</code>. */
final class FlowStyle {
    private FlowStyle() {}

    static String spell(Object value, Function<Object, String> scalar) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> spell(entry.getKey(), scalar) + ": " + spell(entry.getValue(), scalar))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        if (value instanceof List<?> list) {
            return list.stream().map(item -> spell(item, scalar)).collect(Collectors.joining(", ", "[", "]"));
        }
        return scalar.apply(value);
    }
}
