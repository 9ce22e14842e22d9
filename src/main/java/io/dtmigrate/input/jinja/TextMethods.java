package io.dtmigrate.input.jinja;

import io.dtmigrate.input.values.Dict;
import io.dtmigrate.input.values.None;
import io.dtmigrate.input.values.Printing;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.Tuple;
import io.dtmigrate.input.values.Unknown;
import io.dtmigrate.input.values.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The methods of Python's strings. */
final class TextMethods {
    private TextMethods() {}

    /** The methods listed here also work on text with a placeholder in it. The others need the whole text. */
    static Object apply(String text, String name, CallArguments call) {
        return switch (name) {
            case "upper" -> Unknown.filtered(text, name, part -> part.toUpperCase(Locale.ROOT));
            case "lower" -> Unknown.filtered(text, name, part -> part.toLowerCase(Locale.ROOT));
            case "strip", "lstrip", "rstrip" ->
                strip(text, name, call.bind("chars").get("chars", None.NONE));
            case "join" -> join(text, call.run().count(Values.items(call.only())));
            case "format" -> Formats.braces(text, call);
            default -> onKnownText(Values.knownText(text), name, call);
        };
    }

    static String join(String separator, List<Object> items) {
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < items.size(); i++) {
            Values.checkSize(out.append(i == 0 ? "" : separator)
                    .append(Printing.text(items.get(i)))
                    .length());
        }
        return out.toString();
    }

    /** Puts each match of a pattern in lower case, with a capital first. */
    static String capitalize(String text, String word) {
        return Pattern.compile(word).matcher(text).replaceAll(match -> {
            int second = match.group().offsetByCodePoints(0, 1);
            return Matcher.quoteReplacement(match.group().substring(0, second).toUpperCase(Locale.ROOT)
                    + match.group().substring(second).toLowerCase(Locale.ROOT));
        });
    }

    private static Object onKnownText(String text, String name, CallArguments call) {
        return switch (name) {
            case "startswith" ->
                Dict.listOf(call.only()).stream().map(Values::knownText).anyMatch(text::startsWith);
            case "endswith" ->
                Dict.listOf(call.only()).stream().map(Values::knownText).anyMatch(text::endsWith);
            case "replace" -> {
                CallArguments named = call.bind("old", "new", "count");
                yield join(Printing.text(named.get("new")), split(text, named.text("old"), named.get("count", -1L)));
            }
            case "split" -> {
                CallArguments named = call.bind("sep", "maxsplit");
                yield named.get("sep", None.NONE) == None.NONE
                        ? words(text, Values.integer(named.get("maxsplit", -1L)))
                        : split(text, named.text("sep"), named.get("maxsplit", -1L));
            }
            case "splitlines" -> Values.items(text.lines().toList());
            case "count" -> split(text, Values.knownText(call.only()), -1L).size() - 1L;
            case "find" -> {
                int at = text.indexOf(Values.knownText(call.only()));
                yield at < 0 ? -1L : text.codePointCount(0, at);
            }
            case "title" -> capitalize(text, "\\p{L}+");
            case "capitalize" -> capitalize(text, "(?s).+");
            case "partition" -> {
                String separator = Values.knownText(call.only());
                List<Object> halves = split(text, separator, 1L);
                yield new Tuple(
                        halves.size() == 1 ? List.of(text, "", "") : List.of(halves.get(0), separator, halves.get(1)));
            }
            case "ljust", "rjust" -> {
                CallArguments named = call.bind("width", "fillchar");
                long missing = Values.integer(named.get("width")) - text.codePointCount(0, text.length());
                Object padding = Operators.apply(named.get("fillchar", " "), "*", missing);
                yield name.equals("ljust") ? text + padding : padding + text;
            }
            case "isalpha" -> text.matches("\\p{L}+");
            case "isnumeric" -> text.matches("\\p{N}+");
            case "isdigit" -> text.matches("\\p{Nd}+");
            case "removeprefix" -> text.replaceFirst("^" + Pattern.quote(Values.knownText(call.only())), "");
            case "removesuffix" -> text.replaceFirst(Pattern.quote(Values.knownText(call.only())) + "\\z", "");
            case "zfill" -> {
                long missing = Values.integer(call.only()) - text.codePointCount(0, text.length());
                yield text.replaceFirst("^[-+]?", "$0" + Operators.apply("\\0", "*", missing));
            }
            default -> throw new TemplateFault("the method " + name + " of a text is not supported");
        };
    }

    private static String strip(String text, String side, Object letters) {
        String set = letters == None.NONE ? null : Values.knownText(letters);
        String whole = set == null ? text : Values.knownText(text);
        String rest = side.equals("rstrip") ? whole : StringUtils.stripStart(whole, set);
        return side.equals("lstrip") ? rest : StringUtils.stripEnd(rest, set);
    }

    private static List<Object> split(String text, String separator, Object most) {
        if (separator.isEmpty()) {
            throw new TemplateFault("an empty text cannot be searched for");
        }
        return Values.items(List.of(text.split(Pattern.quote(separator), limit(Values.integer(most)))));
    }

    private static List<Object> words(String text, long most) {
        List<Object> words = new ArrayList<>(List.of(text.stripLeading().split("\\s+", limit(most))));
        words.remove("");
        return words;
    }

    private static int limit(long splits) {
        return splits < 0 ? -1 : (int) Math.min(splits, Values.MAX_SIZE) + 1;
    }
}
