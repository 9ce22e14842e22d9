package io.dtmigrate.input.modules;

import io.dtmigrate.input.jinja.CallArguments;
import io.dtmigrate.input.jinja.Callable;
import io.dtmigrate.input.values.None;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.TemplateObject;
import io.dtmigrate.input.values.Tuple;
import io.dtmigrate.input.values.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What {@code modules.re.search} returns. */
record RegexMatch(PythonPattern pattern, String subject, MatchResult found) implements TemplateObject {
    private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(?:g<(\\w+)>|([1-9]\\d?)|(.))");

    @Override
    public Object attribute(String name) {
        // match[1] is match.group(1).
        return name.matches("\\d{1,3}") || pattern.names.containsKey(name) ? group(name, None.NONE) : method(name);
    }

    private Callable method(String name) {
        return switch (name) {
            case "group" ->
                call -> {
                    List<Object> asked = call.positional().isEmpty() ? List.of(0L) : call.positional();
                    Tuple texts = new Tuple(
                            asked.stream().map(key -> group(key, None.NONE)).toList());
                    return asked.size() == 1 ? texts.get(0) : texts;
                };
            case "groups" -> call -> groups(call.bind("default").get("default", None.NONE));
            case "groupdict" ->
                call -> {
                    Object absent = call.bind("default").get("default", None.NONE);
                    Map<Object, Object> texts = new LinkedHashMap<>();
                    pattern.names.keySet().forEach(key -> texts.put(key, group(key, absent)));
                    return texts;
                };
            case "start" -> call -> position(found.start(number(call)));
            case "end" -> call -> position(found.end(number(call)));
            case "span" ->
                call -> new Tuple(List.of(position(found.start(number(call))), position(found.end(number(call)))));
            default -> throw Modules.unsupported("the attribute " + name + " of a match");
        };
    }

    Tuple groups(Object absent) {
        return new Tuple(IntStream.rangeClosed(1, found.groupCount())
                .mapToObj(number -> group((long) number, absent))
                .toList());
    }

    /** Fills in {@code \1} and {@code \g<name>}. */
    String expand(String replacement, CallArguments call) {
        return ESCAPE.matcher(replacement).replaceAll(escape -> {
            String letter = escape.group(3);
            if (letter == null) {
                Object text = group(escape.group(1) == null ? escape.group(2) : escape.group(1), "");
                return Matcher.quoteReplacement(call.count(text.toString()));
            }
            int known = "ntrf\\".indexOf(letter);
            if (known < 0 && letter.matches("[A-Za-z0]")) {
                throw Modules.unsupported(escape.group() + " in a replacement");
            }
            return Matcher.quoteReplacement(known < 0 ? escape.group() : "\n\t\r\f\\".substring(known, known + 1));
        });
    }

    private Object group(Object key, Object absent) {
        int number = number(key);
        return found.start(number) < 0 ? absent : subject.substring(found.start(number), found.end(number));
    }

    private int number(CallArguments call) {
        return number(call.bind("group").get("group", 0L));
    }

    private int number(Object key) {
        String name = Values.knownText(key);
        int number = name.matches("\\d{1,3}") ? Integer.parseInt(name) : pattern.group(name);
        if (number > found.groupCount()) {
            throw new TemplateFault("a regular expression has no group " + name);
        }
        return number;
    }

    private Long position(int offset) {
        return offset < 0 ? -1L : subject.codePointCount(0, offset);
    }
}
