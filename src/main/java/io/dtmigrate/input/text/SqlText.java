package io.dtmigrate.input.text;

import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Tells code from comments and quoted text in a template or its rendering. These need not be SQL yet, so the
 * compiler's lexer cannot do it.
 */
public final class SqlText {
    private final String text;
    private final BitSet comments = new BitSet();
    private final BitSet quoted = new BitSet();

    public SqlText(String text) {
        this.text = text;
        int at = 0;
        while (at < text.length()) {
            char first = text.charAt(at);
            int end = first > '/' || first == ' ' ? at : endOfPart(at);
            if (end > at) {
                (first == '-' || first == '/' ? comments : quoted).set(at, end);
            }
            at = Math.max(end, at + 1);
        }
    }

    /** The end of the comment or quoted text that starts here, or else the start. One that is never closed runs to the end. */
    private int endOfPart(int start) {
        return switch (text.charAt(start)) {
            case '-' -> text.startsWith("--", start) ? next("\n", start) : start;
            case '/' ->
                text.startsWith("//", start)
                        ? next("\n", start)
                        : text.startsWith("/*", start) ? after("*/", start + 2) : start;
            case '$' -> text.startsWith("$$", start) ? after("$$", start + 2) : start;
            case '"' -> after("\"", start + 1);
            case '\'' -> {
                int at = start + 1;
                while (at < text.length() && text.charAt(at) != '\'') {
                    at += text.charAt(at) == '\\' ? 2 : 1;
                }
                yield Math.min(at + 1, text.length());
            }
            default -> start;
        };
    }

    private int next(String sought, int from) {
        int found = text.indexOf(sought, from);
        return found < 0 ? text.length() : found;
    }

    private int after(String closing, int from) {
        return Math.min(next(closing, from) + closing.length(), text.length());
    }

    /** A string literal with this value. */
    public static String literal(String value) {
        String escaped = value.replace("\\", "\\\\").replace("'", "''");
        return "'" + escaped.replace("\n", "\\n").replace("\r", "\\r") + "'";
    }

    public static String quotedName(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** Any text as line comments, each with its line break. */
    public static String comment(String text) {
        return text.lines().map(line -> ("-- " + line).stripTrailing() + "\n").collect(Collectors.joining());
    }

    /** Whether a match of a pattern starts outside comments and quotes. */
    public static boolean hasInCode(Pattern pattern, String text) {
        Matcher match = pattern.matcher(text);
        if (!match.find()) {
            return false;
        }
        SqlText regions = new SqlText(text);
        return match.reset().results().anyMatch(found -> regions.isCode(found.start()));
    }

    public boolean isCode(int offset) {
        return !comments.get(offset) && !quoted.get(offset);
    }

    public boolean isQuoted(int offset) {
        return quoted.get(offset);
    }

    /** The first character from here on that is neither white space nor in a comment, or the end of the text. */
    public int skipBlanks(int from) {
        int at = from;
        while (at < text.length() && isBlank(at)) {
            at++;
        }
        return at;
    }

    /** The offset after the last character that is neither white space nor in a comment. */
    public int contentEnd() {
        int at = text.length();
        while (at > 0 && isBlank(at - 1)) {
            at--;
        }
        return at;
    }

    /** Whether this keyword starts here, in any letter case. */
    public boolean hasWord(int offset, String word) {
        int end = offset + word.length();
        return text.regionMatches(true, offset, word, 0, word.length())
                && (end == text.length() || !Character.isJavaIdentifierPart(text.charAt(end)));
    }

    private boolean isBlank(int offset) {
        return comments.get(offset) || Character.isWhitespace(text.charAt(offset));
    }
}
