package io.dtmigrate.input.jinja;

import io.dtmigrate.input.values.None;
import io.dtmigrate.input.values.Printing;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.Undefined;
import io.dtmigrate.input.values.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Jinja's filters for lists and dictionaries. */
final class ListFilters {
    private ListFilters() {}

    static Object apply(String name, Object value, CallArguments call) {
        return switch (name) {
            case "list" -> Values.items(value);
            case "length", "count" -> (long) Values.items(value).size();
            case "first" -> Access.item(Values.items(value), 0L);
            case "last" -> Access.item(Values.items(value), -1L);
            case "reverse" -> Access.slice(value, List.of(None.NONE, None.NONE, -1L));
            case "attr" -> Access.item(value, call.only());
            case "items" -> Methods.pairs(Values.dictionary(value));
            case "join" -> {
                CallArguments named = call.bind("d", "attribute");
                yield TextMethods.join(Printing.text(named.get("d", "")), listOf(attributes(value, named)));
            }
            case "sum" -> {
                CallArguments named = call.bind("attribute", "start");
                yield attributes(value, named)
                        .reduce(named.get("start", 0L), (a, b) -> call.run().count(Operators.apply(a, "+", b)));
            }
            case "sort" -> {
                CallArguments named = call.bind("reverse", "case_sensitive", "attribute");
                yield sorted(Values.items(value), sortKey(named), named);
            }
            case "dictsort" -> {
                CallArguments named = call.bind("case_sensitive", "by", "reverse");
                long side = named.get("by", "key").equals("key") ? 0 : 1;
                yield sorted(
                        Methods.pairs(Values.dictionary(value)),
                        sortKey(named).compose(pair -> Access.item(pair, side)),
                        named);
            }
            case "min", "max" -> {
                Comparator<Object> order =
                        Comparator.comparing(sortKey(call.bind("case_sensitive", "attribute")), Values::compare);
                yield Values.items(value).stream()
                        .min(name.equals("min") ? order : order.reversed())
                        .orElse(Undefined.blank(name));
            }
            case "unique" -> {
                Function<Object, Object> key = sortKey(call.bind("case_sensitive", "attribute"));
                Set<Object> seen = new HashSet<>();
                yield listOf(Values.items(value).stream().filter(item -> seen.add(Values.key(key.apply(item)))));
            }
            case "map" ->
                listOf(Values.items(value).stream().map(item -> call.run().count(map(item, call))));
            case "select", "reject", "selectattr", "rejectattr" ->
                listOf(Values.items(value).stream()
                        .filter(item -> passes(item, name.endsWith("attr"), call) == name.startsWith("select")));
            case "batch" ->
                batches(
                        Values.items(value),
                        Values.integer(call.bind("linecount").get("linecount")));
            default -> throw new TemplateFault("the filter " + name + " is not supported");
        };
    }

    private static List<Object> batches(List<Object> items, long size) {
        if (size < 1) {
            throw new TemplateFault("a batch cannot have " + size + " items");
        }
        List<Object> batches = new ArrayList<>();
        for (long at = 0; at < items.size(); at += size) {
            batches.add(new ArrayList<>(items.subList((int) at, (int) Math.min(items.size(), at + size))));
        }
        return batches;
    }

    private static Stream<Object> attributes(Object list, CallArguments call) {
        return Values.items(list).stream().map(item -> attribute(item, call));
    }

    private static Object attribute(Object item, CallArguments call) {
        return call.has("attribute") ? Access.path(item, call.get("attribute")) : item;
    }

    private static Function<Object, Object> sortKey(CallArguments call) {
        return item -> {
            Object key = call.run().count(attribute(item, call));
            return key instanceof String text && !call.flag("case_sensitive")
                    ? Values.knownText(text).toLowerCase(Locale.ROOT)
                    : key;
        };
    }

    private static List<Object> sorted(List<Object> items, Function<Object, Object> key, CallArguments call) {
        Comparator<Object> order = Comparator.comparing(key, Values::compare);
        return listOf(items.stream().sorted(call.flag("reverse") ? order.reversed() : order));
    }

    private static Object map(Object item, CallArguments call) {
        if (call.positional().isEmpty()) {
            Object value = attribute(item, call.bind("attribute", "default"));
            return value instanceof Undefined ? call.get("default", value) : value;
        }
        return Filters.apply(Values.knownText(call.positional().get(0)), item, after(1, call));
    }

    private static boolean passes(Object item, boolean byAttribute, CallArguments call) {
        Object subject = byAttribute ? Access.path(item, call.positional().get(0)) : item;
        int testAt = byAttribute ? 1 : 0;
        return call.positional().size() == testAt
                ? Values.isTrue(subject)
                : Tests.holds(Values.knownText(call.positional().get(testAt)), subject, after(testAt + 1, call));
    }

    private static CallArguments after(int used, CallArguments call) {
        return new CallArguments(
                call.run(), call.positional().subList(used, call.positional().size()), call.keywords());
    }

    private static List<Object> listOf(Stream<Object> items) {
        return new ArrayList<>(items.toList());
    }
}
