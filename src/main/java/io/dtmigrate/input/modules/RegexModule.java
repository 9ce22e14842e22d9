package io.dtmigrate.input.modules;

import io.dtmigrate.input.jinja.CallArguments;
import io.dtmigrate.input.jinja.Callable;
import io.dtmigrate.input.values.None;
import io.dtmigrate.input.values.Printing;
import io.dtmigrate.input.values.TemplateObject;
import io.dtmigrate.input.values.Tuple;
import io.dtmigrate.input.values.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** {@code modules.re}. Each character that a search reads counts as work, so a runaway pattern ends at the limit. */
final class RegexModule implements TemplateObject {
    /** The parameters of each function, between its pattern and its flags. */
    private static final Map<String, List<String>> PARAMETERS = Map.of(
            "match", List.of("string"),
            "fullmatch", List.of("string"),
            "search", List.of("string"),
            "findall", List.of("string"),
            "finditer", List.of("string"),
            "split", List.of("string", "maxsplit"),
            "sub", List.of("repl", "string", "count"),
            "subn", List.of("repl", "string", "count"));

    /** What {@code compile} returns. */
    private record Compiled(PythonPattern pattern) implements TemplateObject {
        @Override
        public Object attribute(String name) {
            return name.equals("pattern")
                    ? pattern.source
                    : (Callable) call ->
                            run(name, pattern, call.bind(parameters(name).toArray(String[]::new)));
        }
    }

    private record CountedText(String text, CallArguments call) implements CharSequence {
        @Override
        public char charAt(int index) {
            return call.count(text.charAt(index));
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }

    @Override
    public Object attribute(String name) {
        return switch (name) {
            case "I", "IGNORECASE" -> PythonPattern.IGNORECASE;
            case "M", "MULTILINE" -> PythonPattern.MULTILINE;
            case "S", "DOTALL" -> PythonPattern.DOTALL;
            case "U", "UNICODE" -> PythonPattern.UNICODE;
            case "X", "VERBOSE" -> PythonPattern.VERBOSE;
            case "A", "ASCII" -> PythonPattern.ASCII;
            case "compile" -> (Callable) call -> new Compiled(pattern(call.bind("pattern", "flags")));
            case "escape" ->
                (Callable) call -> Values.knownText(call.only()).replaceAll("[]\\[(){}?*+|^$\\\\.&~#\\s-]", "\\\\$0");
            default ->
                (Callable) call -> {
                    CallArguments named = call.bind(Stream.of(List.of("pattern"), parameters(name), List.of("flags"))
                            .flatMap(List::stream)
                            .toArray(String[]::new));
                    return run(name, pattern(named), named);
                };
        };
    }

    private static List<String> parameters(String function) {
        List<String> parameters = PARAMETERS.get(function);
        if (parameters == null) {
            throw Modules.unsupported("modules.re." + function);
        }
        return parameters;
    }

    private static PythonPattern pattern(CallArguments call) {
        return call.get("pattern") instanceof Compiled compiled
                ? compiled.pattern
                : new PythonPattern(call.count(call.text("pattern")), Values.integer(call.get("flags", 0L)));
    }

    private static Object run(String function, PythonPattern pattern, CallArguments call) {
        String subject = call.text("string");
        Matcher matcher = pattern.compiled.matcher(new CountedText(subject, call));
        if (function.equals("search") || function.endsWith("match")) {
            boolean found = function.equals("search")
                    ? matcher.find()
                    : function.equals("match") ? matcher.lookingAt() : matcher.matches();
            return found ? new RegexMatch(pattern, subject, matcher.toMatchResult()) : None.NONE;
        }
        long most = Values.integer(call.get("count", call.get("maxsplit", 0L)));
        List<RegexMatch> matches = new ArrayList<>();
        while ((most == 0 || matches.size() < most) && matcher.find()) {
            call.step();
            matches.add(new RegexMatch(pattern, subject, matcher.toMatchResult()));
        }
        return switch (function) {
            case "finditer" -> matches;
            case "findall" ->
                Values.items(matches.stream().map(RegexModule::listed).toList());
            case "split" -> split(subject, matches);
            case "sub" -> replaced(subject, matches, call);
            default -> new Tuple(List.of(replaced(subject, matches, call), (long) matches.size()));
        };
    }

    /** What {@code findall} gives for a match: its text, its one group, or all its groups. */
    private static Object listed(RegexMatch match) {
        Tuple groups = match.groups("");
        return groups.isEmpty() ? match.found().group() : groups.size() == 1 ? groups.get(0) : groups;
    }

    private static List<Object> split(String subject, List<RegexMatch> matches) {
        List<Object> parts = new ArrayList<>();
        int done = 0;
        for (RegexMatch match : matches) {
            parts.add(subject.substring(done, match.found().start()));
            parts.addAll(match.groups(None.NONE));
            done = match.found().end();
        }
        parts.add(subject.substring(done));
        return parts;
    }

    private static String replaced(String subject, List<RegexMatch> matches, CallArguments call) {
        StringBuilder out = new StringBuilder();
        int done = 0;
        for (RegexMatch match : matches) {
            out.append(subject, done, match.found().start())
                    .append(
                            call.get("repl") instanceof Callable macro
                                    ? Printing.text(call.invoke(macro, match))
                                    : match.expand(Printing.text(call.get("repl")), call));
            Values.checkSize(out.length());
            done = match.found().end();
        }
        return out.append(subject, done, subject.length()).toString();
    }
}
