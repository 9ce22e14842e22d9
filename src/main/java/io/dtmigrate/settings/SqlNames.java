package io.dtmigrate.settings;

import io.dtmigrate.source.UnusableException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks the dotted names that options hold. A part may be quoted, and may hold a template's placeholder. */
final class SqlNames {
    private static final Pattern PART = Pattern.compile(
            "(?:\"[^\"\\p{Cc}]*+\")++|`[^`\\p{Cc}]++`|(?:\\{\\{[\\w .]*+}}|[\\p{L}\\p{M}\\p{N}_$&{}<>%-])++");

    private SqlNames() {}

    /** Returns the name, or throws unless it has from one to {@code mostParts} parts. */
    static String checked(String name, int mostParts) {
        Matcher part = PART.matcher(name);
        int start = 0;
        for (int count = 0;
                count < mostParts && part.region(start, name.length()).lookingAt();
                count++) {
            if (part.end() == name.length()) {
                return name;
            }
            if (name.charAt(part.end()) != '.') {
                break;
            }
            start = part.end() + 1;
        }
        throw new UnusableException("'" + name + "' is not a name of "
                + (mostParts == 1 ? "one part" : "one to three parts")
                + ". Put double quotes around a part that holds spaces or punctuation.");
    }

    /** A key that is equal for all spellings of one Snowflake name, such as {@code a.b} and {@code "A".B}. */
    static String identity(String name) {
        return PART.matcher(name).replaceAll(part -> {
            String text = part.group();
            return Matcher.quoteReplacement(
                    text.startsWith("\"") ? text.substring(1, text.length() - 1) : text.toUpperCase(Locale.ROOT));
        });
    }

    /** Whether a name with {@code *} for any characters fits the last parts of a Snowflake name. */
    static boolean fits(String written, String name) {
        String pattern = identity(written);
        String regex = Stream.of(pattern.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining("[^.]*"));
        return name.matches("(?s)(.*\\.)?" + regex + (pattern.endsWith(".*") ? ".*" : ""));
    }

    /** Where the first equals sign outside double quotes is, or -1. */
    static int equalsSign(String pair) {
        boolean quoted = false;
        for (int at = 0; at < pair.length(); at++) {
            quoted ^= pair.charAt(at) == '"';
            if (!quoted && pair.charAt(at) == '=') {
                return at;
            }
        }
        return -1;
    }
}
