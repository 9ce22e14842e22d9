package io.dtmigrate.dbt;

import io.dtmigrate.input.dbt.DbtSources;
import io.dtmigrate.print.Dialect;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A token of Snowflake's or a target's SQL, for comparing two texts. The compiler's lexer reads neither a target's
 * strings nor marked names.
 *
 * @param key equal for tokens that mean the same
 */
record TextToken(int start, int end, String text, String key) {
    /** Stands for each character of a Jinja expression, where a template is read as SQL. */
    static final char JINJA = '\ufdd5';

    /** Starts the comment that the printer puts above a long form. */
    static final String LABEL = "-- Snowflake: ";

    private static final String ESCAPED_STRING = "'(?:[^'\\\\]++|\\\\.|'')*+'";
    private static final String OTHERS = "|--[^\\n]*+|/\\*.*?\\*/|\"(?:[^\"]++|\"\")*+\"|`(?:[^`]++|``)*+`"
            + "|" + DbtSources.LINK_START + "[^" + DbtSources.LINK_END + "]*+" + DbtSources.LINK_END
            + "|\\d++\\.\\d++|(?:[\\p{L}\\p{M}\\p{N}_$" + JINJA + "]++|\\{\\{[^{}\\n]*+}})++"
            + "|::|<=>|<=|>=|<>|!=|\\|\\||=>|->>?|\\S";

    private static final Pattern SNOWFLAKE =
            Pattern.compile(ESCAPED_STRING + "|//[^\\n]*+|\\$\\$.*?\\$\\$" + OTHERS, Pattern.DOTALL);
    private static final Pattern WITH_BACKSLASHES = Pattern.compile(ESCAPED_STRING + OTHERS, Pattern.DOTALL);
    private static final Pattern STANDARD = Pattern.compile("'(?:[^']++|'')*+'" + OTHERS, Pattern.DOTALL);

    static List<TextToken> ofSnowflake(String sql) {
        return scan(SNOWFLAKE, sql);
    }

    static List<TextToken> of(String sql, Dialect dialect) {
        return scan(dialect.backslashes() ? WITH_BACKSLASHES : STANDARD, sql);
    }

    /** Whether two texts of a target differ only in spacing, comments and the letter case of bare words. */
    static boolean sameCode(String one, String other, Dialect dialect) {
        return codeKeys(of(one, dialect)).equals(codeKeys(of(other, dialect)));
    }

    static List<TextToken> code(List<TextToken> tokens) {
        return tokens.stream().filter(token -> !token.isComment()).toList();
    }

    static boolean isWordCharacter(char letter) {
        return Character.isLetterOrDigit(letter) || letter == '_' || letter == '$' || letter == JINJA;
    }

    boolean is(String word) {
        return key.equals(word);
    }

    boolean isWord() {
        return isWordCharacter(text.charAt(0));
    }

    boolean isComment() {
        return isLineComment() || text.startsWith("/*");
    }

    boolean isLabel() {
        return text.startsWith(LABEL);
    }

    boolean isLineComment() {
        return text.startsWith("--") || text.startsWith("//");
    }

    /** 1 for what opens a bracket or a CASE, and -1 for what closes one. */
    int nesting() {
        return switch (key) {
            case "(", "[", "case" -> 1;
            case ")", "]", "end" -> -1;
            default -> 0;
        };
    }

    /** For each token that opens a bracket or a CASE, the index of what closes it. For any other, its own. */
    static int[] closers(List<TextToken> tokens) {
        int[] closers = new int[tokens.size()];
        Deque<Integer> open = new ArrayDeque<>();
        for (int at = 0; at < closers.length; at++) {
            closers[at] = at;
            TextToken token = tokens.get(at);
            if (token.nesting() > 0) {
                open.push(at);
            } else if (token.nesting() < 0
                    && !open.isEmpty()
                    && tokens.get(open.peek()).is("case") == token.is("end")) {
                closers[open.pop()] = at;
            }
        }
        return closers;
    }

    private static List<String> codeKeys(List<TextToken> tokens) {
        return code(tokens).stream().map(TextToken::key).toList();
    }

    private static List<TextToken> scan(Pattern pattern, String sql) {
        return pattern.matcher(sql)
                .results()
                .map(found -> {
                    String text = found.group();
                    String key = isWordCharacter(text.charAt(0)) ? text.toLowerCase(Locale.ROOT) : text.stripTrailing();
                    return new TextToken(found.start(), found.end(), text, key);
                })
                .toList();
    }
}
