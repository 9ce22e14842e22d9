package io.dtmigrate.dbt;

import io.dtmigrate.input.dbt.DbtSources;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes text and values into a template, so that Jinja gives them back unchanged. */
final class JinjaText {
    private static final Pattern OPENER = Pattern.compile("\\{[{%#]|\\{\\z");

    /** The placeholders that the reader writes for what dbt itself knows when it runs. */
    private static final Pattern OF_DBT = Pattern.compile(
            "\\{\\{ (?:target\\.\\w+|run_started_at|invocation_id|dbt_version|thread_id)(?: \\| \\w+)* }}");

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{ *([\\w.-]+)((?: \\| \\w+)*) *}}");

    private static final Pattern STRING_OR_BLANK_LINES = Pattern.compile(
            "--[^\\n]*+|/\\*.*?\\*/|'(?:[^'\\\\]++|\\\\.)*+'|\"[^\"]*+\"|(\\n(?:[ \\t]*+\\n)++)", Pattern.DOTALL);

    private JinjaText() {}

    static String escaped(String text) {
        return OPENER.matcher(text).replaceAll("{{ '$0' }}");
    }

    static String comment(String text) {
        return "{# " + text.replace("#}", "# }") + " #}";
    }

    /** A value as Jinja spells it. */
    static String literal(Object value) {
        return FlowStyle.spell(value, JinjaText::scalar);
    }

    private static String scalar(Object value) {
        if (value instanceof String text) {
            String quote = text.contains("'") && !text.contains("\"") ? "\"" : "'";
            return quote
                    + text.replace("\\", "\\\\")
                            .replace(quote, "\\" + quote)
                            .replace("\n", "\\n")
                            .replace("\r", "\\r")
                    + quote;
        }
        return value instanceof Optional<?> ? "none" : value.toString();
    }

    /** A name with placeholders, as an expression that fills them in when dbt runs. */
    static String expression(String name) {
        List<String> parts = new ArrayList<>();
        Matcher placeholder = PLACEHOLDER.matcher(name);
        int done = 0;
        for (; placeholder.find(); done = placeholder.end()) {
            parts.add(literal(name.substring(done, placeholder.start())));
            String variable = literal(placeholder.group(1));
            parts.add((OF_DBT.matcher(placeholder.group()).matches()
                            ? placeholder.group(1)
                            : "(var(" + variable + ", none) or env_var(" + variable + "))")
                    + placeholder.group(2));
        }
        parts.add(literal(name.substring(done)));
        parts.removeIf(part -> part.equals("''"));
        return parts.isEmpty() ? "''" : String.join(" ~ ", parts);
    }

    /** A name for a file, a model or a source. */
    static String identifier(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_]+", "_");
    }

    /** From each marked name to the tag that gives it. */
    static Map<String, String> tags(Map<String, String> links) {
        Map<String, String> tags = new LinkedHashMap<>();
        links.forEach((name, expression) -> tags.put(name, "{{ " + expression + " }}"));
        return tags;
    }

    /**
     * SQL as a template, with a tag in the place of each value that one gives.
     *
     * @param used is told each value that was found
     */
    static String template(String sql, Map<String, String> tags, Set<String> used) {
        List<String> values = tags.keySet().stream()
                .filter(sql::contains)
                .sorted(Comparator.comparingInt(value -> -value.length()))
                .toList();
        StringBuilder out = new StringBuilder();
        Matcher placeholder = OF_DBT.matcher(sql);
        int done = 0;
        int at = 0;
        while (at < sql.length()) {
            String value = valueAt(sql, at, values);
            if (value.isEmpty()
                    && sql.charAt(at) == '{'
                    && placeholder.region(at, sql.length()).lookingAt()) {
                value = placeholder.group();
            }
            if (!value.isEmpty()) {
                out.append(plain(sql.substring(done, at))).append(tags.getOrDefault(value, value));
                used.add(value);
                done = at + value.length();
            }
            at += Math.max(1, value.length());
        }
        return out.append(plain(sql.substring(done))).toString();
    }

    /** Rendered SQL with one empty line for each run of them that tags leave behind. Strings keep theirs. */
    static String withoutBlankLines(String sql) {
        return STRING_OR_BLANK_LINES.matcher(sql).replaceAll(found -> found.group(1) == null ? "$0" : "\n\n");
    }

    /** One template for an incremental model's first run and its later ones. */
    static String byRun(String first, String later) {
        String gap = first.contains("\n") ? "\n" : "";
        return first.equals(later)
                ? first
                : String.join(gap, "{% if is_incremental() %}", later, "{% else %}", first, "{% endif %}");
    }

    static String unmarked(String sql) {
        return sql.replaceAll(DbtSources.LINK_MARKS, "");
    }

    private static String plain(String text) {
        return escaped(unmarked(text));
    }

    private static String valueAt(String sql, int at, List<String> values) {
        for (String value : values) {
            int end = at + value.length();
            if (sql.startsWith(value, at)
                    && (value.startsWith("{{") || !(splitsWord(sql, at) || splitsWord(sql, end)))) {
                return value;
            }
        }
        return "";
    }

    private static boolean splitsWord(String sql, int at) {
        return at > 0
                && at < sql.length()
                && TextToken.isWordCharacter(sql.charAt(at - 1))
                && TextToken.isWordCharacter(sql.charAt(at));
    }
}
