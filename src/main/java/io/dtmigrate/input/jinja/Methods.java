package io.dtmigrate.input.jinja;

import io.dtmigrate.input.values.None;
import io.dtmigrate.input.values.PythonSet;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.Tuple;
import io.dtmigrate.input.values.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The methods of Python's lists and dictionaries. */
final class Methods {
    private Methods() {}

    /** What {@code owner.name(...)} calls. */
    @SuppressWarnings("unchecked") // Every list and map in a template holds objects.
    static Object of(Object owner, String name) {
        if (owner instanceof String text) {
            return (Callable) call -> TextMethods.apply(call.run().count(text), name, call);
        }
        if (owner instanceof PythonSet set && !name.equals("add")) {
            return (Callable) call -> onSet(call.count(set), name, call.count(Values.items(call.only())));
        }
        if (owner instanceof List<?> list) {
            return (Callable) call -> onList((List<Object>) list, name, call);
        }
        if (owner instanceof Map<?, ?> map && !(map.get(name) instanceof Callable)) {
            return (Callable) call -> onMap((Map<Object, Object>) map, name, call);
        }
        return Access.item(owner, name);
    }

    static List<Object> pairs(Map<?, ?> map) {
        List<Object> pairs = new ArrayList<>();
        map.forEach((key, value) -> pairs.add(new Tuple(List.of(key, value))));
        return pairs;
    }

    /** Adds what the arguments of {@code dict(...)} or {@code update(...)} hold. */
    static Map<Object, Object> update(Map<Object, Object> map, CallArguments call) {
        for (Object source : call.positional()) {
            for (Object pair :
                    call.run().count(source instanceof Map<?, ?> other ? pairs(other) : Values.items(source))) {
                map.put(Values.key(Access.item(pair, 0L)), Access.item(pair, 1L));
            }
        }
        map.putAll(call.keywords());
        return map;
    }

    private static Object onList(List<Object> list, String name, CallArguments call) {
        if (!name.equals("append") && !name.equals("add")) {
            call.run().count(list);
        }
        switch (name) {
            case "append", "add" -> list.add(call.only());
            case "reverse" -> Collections.reverse(list);
            case "sort" -> {
                Comparator<Object> order = Values::compare;
                list.sort(call.bind("reverse").flag("reverse") ? order.reversed() : order);
            }
            case "extend" -> list.addAll(call.run().count(Values.items(call.only())));
            case "remove" -> list.remove(indexOf(list, call.only()));
            case "insert" -> {
                CallArguments named = call.bind("index", "value");
                long index = Values.integer(named.get("index"));
                list.add(
                        (int) Math.max(0, Math.min(list.size(), index < 0 ? index + list.size() : index)),
                        named.get("value"));
            }
            default -> {
                return readList(list, name, call);
            }
        }
        return None.NONE;
    }

    private static Object onSet(PythonSet set, String name, List<Object> other) {
        return switch (name) {
            case "union" ->
                new PythonSet(Stream.concat(set.stream(), other.stream()).toList());
            case "intersection" -> set.filtered(other, true);
            case "difference" -> set.filtered(other, false);
            case "issubset" -> set.filtered(other, false).isEmpty();
            default -> throw new TemplateFault("the method " + name + " of a set is not supported");
        };
    }

    private static Object readList(List<Object> list, String name, CallArguments call) {
        return switch (name) {
            case "copy" -> new ArrayList<>(list);
            case "index" -> (long) indexOf(list, call.only());
            case "count" ->
                list.stream().filter(item -> Values.areEqual(item, call.only())).count();
            case "pop" -> {
                int index = Math.toIntExact(Values.integer(call.bind("index").get("index", -1L)));
                yield list.remove(index < 0 ? index + list.size() : index);
            }
            default -> throw new TemplateFault("the method " + name + " of a list is not supported");
        };
    }

    private static int indexOf(List<Object> list, Object item) {
        for (int i = 0; i < list.size(); i++) {
            if (Values.areEqual(list.get(i), item)) {
                return i;
            }
        }
        throw new TemplateFault("the list does not hold the item that is looked for");
    }

    private static Object onMap(Map<Object, Object> map, String name, CallArguments call) {
        return switch (name) {
            case "items" -> pairs(map);
            case "keys" -> Values.items(map);
            case "values" -> new ArrayList<>(map.values());
            case "copy" -> new LinkedHashMap<>(map);
            case "update" -> {
                update(map, call);
                yield None.NONE;
            }
            case "get", "pop", "setdefault" -> {
                CallArguments named = call.bind("key", "default");
                Object key = Values.key(named.get("key"));
                Object value = map.getOrDefault(key, named.get("default", None.NONE));
                if (name.equals("pop")) {
                    map.remove(key);
                } else if (name.equals("setdefault")) {
                    map.put(key, value);
                }
                yield value;
            }
            default -> throw new TemplateFault("the method " + name + " of a dictionary is not supported");
        };
    }
}
