package io.dtmigrate.jdbc.deploy;

import io.dtmigrate.source.Texts;
import io.dtmigrate.targets.QualifiedName;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One statement for the target, without its semicolon.
 *
 * @param line in {@code deploy.sql}; 0 for a statement that deploy makes up
 * @param tokens without spaces and comments
 */
public record ScriptStatement(int line, String text, List<Lexeme> tokens) {
    /**
     * A word, a quoted name, a string or one sign.
     *
     * @param word the text in upper case; empty for a string or a quoted name
     * @param name the name that it can stand for, without quotes; empty for a string or a sign
     * @param start its offset in the statement
     */
    public record Lexeme(String text, String word, String name, int start) {
        int end() {
            return start + text.length();
        }
    }

    private static final int DIGEST_LENGTH = 13;
    private static final Pattern REPEATABLE = Pattern.compile("CREATE OR REPLACE |CREATE (\\w+ ){1,3}IF NOT EXISTS "
            + "|DROP (\\w+ ){1,2}IF EXISTS |REFRESH |COMMENT ON |GRANT |INSERT OVERWRITE |SELECT |ANALYZE "
            + "|ALTER [^(]* (SET|SUSPEND|RESUME|TYPE|(CHANGE|ALTER) COLUMN|IF NOT EXISTS) ");

    /** A short digest, to tell whether a text has changed. */
    static String digest(String text) {
        return Texts.digest(text, DIGEST_LENGTH);
    }

    /** The digest of some tokens. Spacing and comments do not count. */
    static String digest(List<Lexeme> tokens) {
        return digest(tokens.stream().map(Lexeme::text).collect(Collectors.joining(" ")));
    }

    String digest() {
        return digest(tokens);
    }

    /** Empty past either end. */
    String word(int at) {
        return at >= 0 && at < tokens.size() ? tokens.get(at).word() : "";
    }

    /** Whether these words stand at an index. */
    boolean has(int at, String... words) {
        return IntStream.range(0, words.length)
                .allMatch(offset -> word(at + offset).equals(words[offset]));
    }

    /** The words from an index on, each followed by a space. A string or a quoted name is a question mark. */
    String words(int from) {
        return tokens.stream()
                .skip(from)
                .map(token -> (token.word().isEmpty() ? "?" : token.word()) + " ")
                .collect(Collectors.joining());
    }

    /** The text from one token up to another, which is left out. */
    String text(int from, int to) {
        return from >= to
                ? ""
                : text.substring(tokens.get(from).start(), tokens.get(to - 1).end());
    }

    /** The index after a token, or after all that it opens if it is a parenthesis or a bracket. */
    int after(int at) {
        int depth = 0;
        int next = at;
        do {
            String sign = word(next++);
            depth += List.of("(", "[", "{").contains(sign)
                    ? 1
                    : List.of(")", "]", "}").contains(sign) ? -1 : 0;
        } while (depth > 0 && next < tokens.size());
        return next;
    }

    /** The dotted name at an index, which has no parts if there is none. It takes {@code 2 * parts - 1} tokens. */
    QualifiedName name(int at) {
        List<String> parts = new ArrayList<>();
        int next = at;
        while (next < tokens.size() && !tokens.get(next).name().isEmpty() && (next == at || has(next - 1, "."))) {
            parts.add(tokens.get(next).name());
            next += 2;
        }
        return new QualifiedName(text(at, next - 1), List.copyOf(parts));
    }

    /** Whether it changes only the session. */
    boolean isSetting() {
        return List.of("SET", "USE", "ATTACH", "LOAD", "INSTALL").contains(word(0)) && !has(1, "DATA");
    }

    /** Whether the text is several statements, from BEGIN to COMMIT. */
    public boolean isTransaction() {
        return has(0, "BEGIN");
    }

    boolean isInsert() {
        return has(0, "INSERT");
    }

    /** Whether running it twice does what running it once does. */
    boolean isRepeatable() {
        return REPEATABLE.matcher(words(0)).lookingAt();
    }
}
