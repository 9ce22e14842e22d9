package io.dtmigrate.input.modules;

import io.dtmigrate.input.values.TemplateFault;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Rewrites one of Python's regular expressions as Java's, where the two differ. */
final class PythonPattern {
    static final long IGNORECASE = 2;
    static final long MULTILINE = 8;
    static final long DOTALL = 16;
    static final long UNICODE = 32;
    static final long VERBOSE = 64;
    static final long ASCII = 256;

    private static final Pattern LEADING_FLAGS = Pattern.compile("\\(\\?([aimsux]+)\\)");

    private static final Pattern PIECE = Pattern.compile(
            "(?s)\\\\0[0-7]{0,2}|\\\\.|\\[\\^?]?(?:[^]\\\\]|\\\\.)*+]|\\(\\?P<(?<name>\\w+)>|\\(\\?P=(?<again>\\w+)\\)"
                    + "|\\(\\?#[^)]*\\)|\\(\\?|\\{(?:\\d+|\\d*,\\d*)}|.");

    private static final Pattern IN_CLASS = Pattern.compile("(?s)\\\\0[0-7]{0,2}|\\\\.|[]\\[&]");

    /** The number of each named group. Java takes no underscore in such a name. */
    final Map<String, Integer> names = new LinkedHashMap<>();

    final String source;
    final Pattern compiled;
    private int groups;

    PythonPattern(String source, long givenFlags) {
        this.source = source;
        Matcher leading = LEADING_FLAGS.matcher(source);
        String letters = leading.lookingAt() ? leading.group(1) : "";
        long flags = givenFlags;
        for (int i = 0; i < letters.length(); i++) {
            flags |= 1L << "-i-msux-a".indexOf(letters.charAt(i));
        }
        String rest = letters.isEmpty() ? source : source.substring(leading.end());
        try {
            compiled = Pattern.compile(
                    rewritten(rest, (flags & VERBOSE) != 0, (flags & MULTILINE) != 0),
                    Pattern.UNIX_LINES
                            | ((flags & ASCII) == 0 ? Pattern.UNICODE_CHARACTER_CLASS : 0)
                            | ((flags & IGNORECASE) != 0 ? Pattern.CASE_INSENSITIVE : 0)
                            | ((flags & MULTILINE) != 0 ? Pattern.MULTILINE : 0)
                            | ((flags & DOTALL) != 0 ? Pattern.DOTALL : 0));
        } catch (PatternSyntaxException e) {
            throw new TemplateFault("a regular expression is not valid, or not supported");
        }
    }

    int group(String name) {
        Integer number = names.get(name);
        if (number == null) {
            throw new TemplateFault("a regular expression has no group " + name);
        }
        return number;
    }

    private String rewritten(String python, boolean verbose, boolean multiline) {
        StringBuilder out = new StringBuilder();
        boolean inComment = false;
        for (Matcher piece = PIECE.matcher(python); piece.find(); ) {
            String text = piece.group();
            inComment = verbose && (inComment ? !text.equals("\n") : text.equals("#"));
            if (inComment || (verbose && text.isBlank()) || text.startsWith("(?#")) {
                continue;
            }
            if (piece.group("name") != null) {
                names.put(piece.group("name"), ++groups);
                out.append('(');
            } else if (piece.group("again") != null) {
                out.append("(?:\\").append(group(piece.group("again"))).append(')');
            } else {
                groups += text.equals("(") ? 1 : 0;
                out.append(text.length() > 2 && text.startsWith("[") ? characterClass(text) : spelled(text, multiline));
            }
        }
        return out.toString();
    }

    /** In Python, a bracket or an ampersand inside a class is a plain character. */
    private static String characterClass(String text) {
        String inside = IN_CLASS.matcher(text.substring(1, text.length() - 1)).replaceAll(part -> {
            String found = part.group();
            return Matcher.quoteReplacement(
                    found.length() == 1 ? "\\" + found : found.equals("\\b") ? "\\x08" : escape(found));
        });
        return "[" + inside + "]";
    }

    private static String spelled(String piece, boolean multiline) {
        return switch (piece) {
            case "{" -> "\\{";
            // Between lines, Java's ^ matches neither in an empty text nor after a last line break.
            case "^" -> multiline ? "(?<![^\\n])" : piece;
            case "\\Z" -> "\\z";
            default -> piece.startsWith("{,") ? "{0" + piece.substring(1) : escape(piece);
        };
    }

    private static String escape(String piece) {
        return piece.startsWith("\\0") ? "\\00" + piece.substring(2) : piece.equals("\\v") ? "\\x0B" : piece;
    }
}
