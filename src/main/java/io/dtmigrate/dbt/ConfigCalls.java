package io.dtmigrate.dbt;

import io.dtmigrate.input.jinja.TemplateOutline;
import io.dtmigrate.input.jinja.TemplateOutline.Part;
import io.dtmigrate.input.jinja.TemplateOutline.Role;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Edits the {@code config(...)} calls of a template, and keeps their layout. Values are Jinja's expressions. */
final class ConfigCalls {
    /** One setting of a call, as {@code key=value} or, in a mapping, as {@code 'key': value}. Any other has no key. */
    private record Argument(String key, int start, int keyStart, int keyEnd, int valueStart, int end) {}

    private record Call(Part part, List<Argument> arguments) {}

    private static final Pattern OPENING = Pattern.compile("\\{[{%][-+]?\\s*+(?:do\\s++)?config\\s*+\\(\\s*+(\\{)?");
    private static final Pattern KEY = Pattern.compile("(\\w++)\\s*+=(?!=)\\s*+|['\"]([\\w-]++)['\"]\\s*+:\\s*+");
    private static final Pattern SNAPSHOT = Pattern.compile("\\{%[-+]?\\s*+snapshot\\s++\\w++\\s*+[-+]?%}\\n?");
    private static final Pattern END_SNAPSHOT = Pattern.compile("\\{%[-+]?\\s*+endsnapshot\\b");

    private ConfigCalls() {}

    /** The calls that always run, a line each. */
    static String copies(String text) {
        return callsIn(text).stream()
                .filter(call -> alwaysRuns(call, text))
                .map(call -> text.substring(call.part.start(), call.part.end()) + "\n")
                .collect(Collectors.joining());
    }

    static Set<String> keys(String text) {
        return callsIn(text).stream()
                .flatMap(call -> call.arguments.stream())
                .map(Argument::key)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Gives a setting another key and value where it stands. */
    static String replace(String text, String key, String newKey, UnaryOperator<String> value) {
        List<TextEdit> edits = new ArrayList<>();
        callsIn(text).stream()
                .flatMap(call -> call.arguments.stream())
                .filter(argument -> argument.key.equals(key))
                .forEach(argument -> {
                    edits.add(TextEdit.replacing(argument.keyStart, argument.keyEnd, newKey));
                    edits.add(TextEdit.replacing(
                            argument.valueStart,
                            argument.end,
                            value.apply(text.substring(argument.valueStart, argument.end))));
                });
        return TextEdit.apply(text, edits);
    }

    /** A call with nothing left goes whole, since dbt refuses {@code config()}. */
    static String remove(String text, Collection<String> keys) {
        List<TextEdit> edits = new ArrayList<>();
        for (Call call : callsIn(text)) {
            List<Argument> all = call.arguments;
            int lastKept = all.size() - 1;
            while (lastKept >= 0 && keys.contains(all.get(lastKept).key)) {
                lastKept--;
            }
            if (lastKept < 0) {
                int end = call.part.end();
                while (text.startsWith("\n", end)
                        && (call.part.start() == 0 || text.charAt(call.part.start() - 1) == '\n')) {
                    end++;
                }
                edits.add(TextEdit.replacing(call.part.start(), end, ""));
                continue;
            }
            edits.add(TextEdit.replacing(all.get(lastKept).end, all.get(all.size() - 1).end, ""));
            for (int at = 0; at < lastKept; at++) {
                if (keys.contains(all.get(at).key)) {
                    edits.add(TextEdit.replacing(all.get(at).start, all.get(at + 1).start, ""));
                }
            }
        }
        return TextEdit.apply(text, edits);
    }

    /** Sets a value in the last call, or in a new one. */
    static String set(String text, String key, String value) {
        List<Call> calls = callsIn(text);
        if (calls.isEmpty()) {
            return prepend(text, call(Map.of(key, value)) + (text.startsWith("\n") ? "" : "\n"));
        }
        Call last = calls.get(calls.size() - 1);
        if (!alwaysRuns(last, text)
                || last.arguments.isEmpty()
                || last.arguments.stream().anyMatch(each -> each.key.isEmpty())) {
            return append(text, Map.of(key, value));
        }
        if (last.arguments.stream().anyMatch(argument -> argument.key.equals(key))) {
            return replace(text, key, key, old -> value);
        }
        Argument end = last.arguments.get(last.arguments.size() - 1);
        String before = text.substring(text.lastIndexOf('\n', end.start) + 1, end.start);
        String joint = text.substring(end.keyEnd, end.valueStart);
        String added =
                text.substring(end.start, end.keyStart) + key + (joint.contains("\n") ? joint.strip() : joint) + value;
        return TextEdit.apply(
                text, List.of(TextEdit.inserting(end.end, (before.isBlank() ? ",\n" + before : ", ") + added)));
    }

    /** Adds a call after all others, also those in macros, so that its values win. */
    static String append(String text, Map<String, String> settings) {
        Matcher snapshot = END_SNAPSHOT.matcher(text);
        int at = snapshot.find() ? snapshot.start() : text.length();
        return text.substring(0, at)
                + (text.startsWith("\n", at - 1) ? "" : "\n")
                + call(settings)
                + text.substring(at);
    }

    /** Puts lines at the start of a model, or of a snapshot's block. */
    static String prepend(String text, String lines) {
        Matcher snapshot = SNAPSHOT.matcher(text);
        int at = snapshot.find() ? snapshot.end() : 0;
        return text.substring(0, at) + lines + text.substring(at);
    }

    static String call(Map<String, String> settings) {
        List<String> arguments = settings.entrySet().stream()
                .map(entry -> entry.getKey() + "=" + entry.getValue())
                .toList();
        return arguments.size() < 3
                ? "{{ config(" + String.join(", ", arguments) + ") }}\n"
                : "{{ config(\n    " + String.join(",\n    ", arguments) + "\n) }}\n";
    }

    private static boolean alwaysRuns(Call call, String text) {
        return TemplateOutline.of(text).around(call.part.start()).stream()
                .allMatch(block -> block.tag().equals("snapshot"));
    }

    private static List<Call> callsIn(String text) {
        List<Call> calls = new ArrayList<>();
        for (Part part : text.contains("config") ? TemplateOutline.of(text).parts() : List.<Part>of()) {
            Matcher opening = OPENING.matcher(text).region(part.start(), part.end());
            if (part.role() != Role.TEXT && opening.lookingAt()) {
                calls.add(read(text, part, opening.end()));
            }
        }
        return calls;
    }

    private static Call read(String text, Part part, int from) {
        List<Argument> arguments = new ArrayList<>();
        int start = from;
        int depth = 0;
        char quote = 0;
        for (int at = from; at < part.end() && depth >= 0; at++) {
            char letter = text.charAt(at);
            if (quote != 0) {
                at += letter == '\\' ? 1 : 0;
                quote = letter == quote ? 0 : quote;
            } else if (letter == '\'' || letter == '"') {
                quote = letter;
            } else {
                depth += "([{".indexOf(letter) >= 0 ? 1 : ")]}".indexOf(letter) >= 0 ? -1 : 0;
                if (depth < 0 || (depth == 0 && letter == ',')) {
                    argument(text, start, at).ifPresent(arguments::add);
                    start = at + 1;
                }
            }
        }
        return new Call(part, arguments);
    }

    private static Optional<Argument> argument(String text, int from, int to) {
        String written = text.substring(from, to);
        int start = to - written.stripLeading().length();
        int end = from + written.stripTrailing().length();
        if (start >= end) {
            return Optional.empty();
        }
        Matcher key = KEY.matcher(text).region(start, end);
        if (!key.lookingAt()) {
            return Optional.of(new Argument("", start, start, start, start, end));
        }
        int group = key.group(1) == null ? 2 : 1;
        return Optional.of(new Argument(
                key.group(group).replace('-', '_'), start, key.start(group), key.end(group), key.end(), end));
    }
}
