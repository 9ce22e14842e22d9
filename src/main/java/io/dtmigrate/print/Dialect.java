package io.dtmigrate.print;

import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Placeholders;
import io.dtmigrate.source.WordTable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * How a target spells names and strings.
 *
 * @param quote what encloses a name
 * @param reserved the words, in upper case, that need quotes as names
 * @param backslashes whether strings use backslash escapes, instead of doubling a quote
 * @param afterAs the words that are a select alias only after AS
 */
public record Dialect(char quote, WordTable reserved, boolean backslashes, WordTable afterAs) {
    public Dialect(char quote, WordTable reserved, boolean backslashes) {
        this(quote, reserved, backslashes, reserved);
    }

    public static WordTable words(String text) {
        Map<String, Integer> words = new HashMap<>();
        for (String word : text.strip().replace('\n', ' ').split(" ", -1)) {
            words.put(word, 1);
        }
        return new WordTable(words);
    }

    public String name(String text) {
        if (Ident.isPlain(text)
                ? reserved.find(text, 0, text.length(), 0) == 0
                : Ident.isPlain(Placeholders.masked(text))) {
            return text;
        }
        String mark = String.valueOf(quote);
        return mark + text.replace(mark, mark + mark) + mark;
    }

    boolean needsAs(String alias) {
        return Ident.isPlain(alias) && afterAs.find(alias, 0, alias.length(), 0) != 0;
    }

    /** A string in which each line break is written as one. */
    String lines(String value) {
        return Arrays.stream(value.split("\n", -1))
                .map(this::literal)
                .map(line -> line.substring(1, line.length() - 1))
                .collect(Collectors.joining("\n", "'", "'"));
    }

    /** DuckDB's SQL cannot hold a NUL, and Spark reads {@code \0} before digits as an octal escape. So a string is cut there. */
    public String string(String value) {
        if (value.indexOf(0) < 0) {
            return literal(value);
        }
        List<String> parts = Arrays.stream(value.split(backslashes ? "(?<=\0)(?=[0-7])" : "\0", -1))
                .map(this::literal)
                .toList();
        return parts.size() == 1
                ? parts.get(0)
                : "(" + String.join(backslashes ? " || " : " || CHR(0) || ", parts) + ")";
    }

    private String literal(String value) {
        if (!backslashes) {
            return "'" + value.replace("'", "''") + "'";
        }
        StringBuilder text = new StringBuilder(value.length() + 2).append('\'');
        int copied = 0;
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            int escape = c < ' ' || c == '\\' || c == '\'' ? "\\'\n\r\t\0".indexOf(c) : -1;
            if (escape >= 0) {
                text.append(value, copied, i).append('\\').append("\\'nrt0".charAt(escape));
                copied = i + 1;
            }
        }
        return text.append(value.substring(copied)).append('\'').toString();
    }
}
