package io.dtmigrate.input.files;

import io.dtmigrate.source.UnusableException;
import io.dtmigrate.support.Loops;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * The {@code --exclude} globs, read as in {@code .gitignore}: a glob with no slash in it matches a name at any depth,
 * and a folder that matches is left out whole. The JDK's globs differ by platform and have neither rule.
 */
public final class Excludes {
    private final List<Pattern> patterns;

    public Excludes(List<String> globs) {
        patterns = globs.stream().map(Excludes::compile).toList();
    }

    /** Whether a path, relative to its input and with forward slashes, is left out. */
    public boolean matches(String path) {
        return Loops.any(patterns, pattern -> pattern.matcher(path).matches());
    }

    private static Pattern compile(String glob) {
        String trimmed = glob.replace('\\', '/').replaceAll("/+$", "");
        String anyDepth = trimmed.contains("/") ? "" : "(?:.*/)?";
        try {
            return Pattern.compile(anyDepth + toRegex(trimmed.replaceFirst("^\\.?/", "")), Pattern.DOTALL);
        } catch (PatternSyntaxException e) {
            throw new UnusableException("--exclude " + glob + " is not a glob: check its [ ] and { }", e);
        }
    }

    private static String toRegex(String glob) {
        return Pattern.compile("\\*\\*/|\\*+|\\[[^\\]]+]|\\{[^}]*}|.", Pattern.DOTALL)
                .matcher(glob)
                .results()
                .map(part -> partToRegex(part.group()))
                .reduce("", String::concat);
    }

    private static String partToRegex(String part) {
        return switch (part.charAt(0)) {
            case '*' -> part.endsWith("/") ? "(?:.*/)?" : part.length() == 1 ? "[^/]*" : ".*";
            case '?' -> "[^/]";
            case '[' -> part.replaceFirst("^\\[!", "[^");
            case '{' ->
                part.length() == 1
                        ? part
                        : "(?:" + toRegex(part.substring(1, part.length() - 1)).replace("\\Q,\\E", "|") + ")";
            default -> Pattern.quote(part);
        };
    }
}
