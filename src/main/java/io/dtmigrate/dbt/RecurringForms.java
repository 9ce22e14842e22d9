package io.dtmigrate.dbt;

import io.dtmigrate.dbt.TokenAlignment.Match;
import io.dtmigrate.input.jinja.TemplateOutline;
import io.dtmigrate.input.jinja.TemplateOutline.Part;
import io.dtmigrate.input.jinja.TemplateOutline.Role;
import io.dtmigrate.print.Dialect;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Makes one macro of each long form that the translation wrote more than once with other operands, as in {@code {{
 * snowflake_to_date('born') }}}. A call gives the very tokens that it replaces.
 */
final class RecurringForms {
    /** The characters that a translation must have added. */
    private static final int LONG = 80;

    /** Stands for each character of a tag, which no form may span. */
    private static final char TAG = '\ufdd6';

    /** An operand, or a string that may be one. Those with the same text share a number. */
    private record Operand(int start, int end, int number, boolean isConstant) {}

    /** One call or CASE that the translation wrote. Forms with one shape differ only in their operands. */
    private record LongForm(Text in, int start, int end, String shape, List<Operand> operands, String name) {
        String operand(int number) {
            Operand found = operands.stream()
                    .filter(operand -> operand.number == number)
                    .findFirst()
                    .orElseThrow();
            return in.expression(found.start, found.end);
        }
    }

    private final Dialect dialect;
    private final List<LongForm> forms = new ArrayList<>();

    RecurringForms(Dialect dialect) {
        this.dialect = dialect;
    }

    /** Takes a template, and the Snowflake text that it was translated from. */
    void add(String path, String original, String translated) {
        if (!original.equals(translated) && !translated.contains("endraw")) {
            new Text(path, translated).findForms(original);
        }
    }

    /** Puts calls into the templates, and returns the macros. */
    String extract(Map<String, String> templates, Predicate<String> isTaken) {
        Map<String, List<LongForm>> byShape = outermost(forms);
        List<LongForm> left = forms;
        while (byShape.values().stream().anyMatch(same -> same.size() == 1)) {
            Map<String, List<LongForm>> counted = byShape;
            left = left.stream()
                    .filter(form -> counted.getOrDefault(form.shape, List.of()).size() != 1)
                    .toList();
            byShape = outermost(left);
        }
        Set<String> names = new HashSet<>();
        Map<Text, List<TextEdit>> edits = new LinkedHashMap<>();
        StringBuilder macros = new StringBuilder();
        for (List<LongForm> same : byShape.values()) {
            LongForm first = same.get(0);
            String name = first.name;
            for (int copy = 2; isTaken.test(name) || !names.add(name); copy++) {
                name = first.name + "_" + copy;
            }
            List<Integer> parameters = first.operands.stream()
                    .filter(operand -> !operand.isConstant
                            || same.stream()
                                    .anyMatch(other ->
                                            !other.operand(operand.number).equals(first.operand(operand.number))))
                    .map(Operand::number)
                    .distinct()
                    .toList();
            macros.append(macro(name, first, parameters));
            for (LongForm form : same) {
                String call = parameters.stream()
                        .map(form::operand)
                        .collect(Collectors.joining(", ", "{{ " + name + "(", ") }}"));
                edits.computeIfAbsent(form.in, text -> new ArrayList<>())
                        .add(TextEdit.replacing(form.start, form.end, call));
            }
        }
        edits.forEach((text, calls) -> templates.put(text.path, TextEdit.apply(text.template, calls)));
        return macros.toString();
    }

    private static Map<String, List<LongForm>> outermost(List<LongForm> forms) {
        Map<String, List<LongForm>> byShape = new LinkedHashMap<>();
        LongForm last = null;
        for (LongForm form : forms) {
            if (last == null || last.in != form.in || last.end <= form.start) {
                byShape.computeIfAbsent(form.shape, shape -> new ArrayList<>()).add(form);
                last = form;
            }
        }
        return byShape;
    }

    private static String macro(String name, LongForm form, List<Integer> parameters) {
        List<String> names = IntStream.range(0, parameters.size())
                .mapToObj(at -> at == 0 ? "value" : "value" + (at + 1))
                .toList();
        List<TextEdit> holes = form.operands.stream()
                .filter(operand -> parameters.contains(operand.number))
                .map(operand -> TextEdit.replacing(
                        operand.start - form.start,
                        operand.end - form.start,
                        "{{ " + names.get(parameters.indexOf(operand.number)) + " }}"))
                .toList();
        return "{% macro " + name + "(" + String.join(", ", names) + ") -%}\n  "
                + TextEdit.apply(form.in.template.substring(form.start, form.end), holes) + "\n{%- endmacro %}\n\n";
    }

    /** One template, read as SQL. */
    private final class Text {
        private final String path;
        private final String template;
        private final List<Part> jinja;
        private final List<TextToken> tokens;

        Text(String path, String template) {
            this.path = path;
            this.template = template;
            jinja = TemplateOutline.of(template).parts().stream()
                    .filter(part -> part.role() != Role.TEXT)
                    .toList();
            char[] masked = template.toCharArray();
            for (Part part : jinja) {
                boolean trims = masked[part.start() + 2] == '-' || masked[part.end() - 3] == '-';
                Arrays.fill(
                        masked,
                        part.start(),
                        part.end(),
                        part.role() == Role.EXPRESSION && !trims ? TextToken.JINJA : TAG);
            }
            tokens = TextToken.of(new String(masked).replaceAll("(?<=" + TAG + ")" + TAG, " "), dialect);
        }

        void findForms(String original) {
            List<TextToken> written = TextToken.ofSnowflake(original);
            Set<String> words = written.stream().map(TextToken::key).collect(Collectors.toSet());
            NavigableMap<Integer, Integer> kept = new TreeMap<>(Map.of(-1, -1, tokens.size(), written.size()));
            for (Match match : TokenAlignment.of(written, tokens)) {
                kept.put(match.after(), match.before());
            }
            int[] closers = TextToken.closers(tokens);
            for (int at = 0; at + 1 < tokens.size(); at++) {
                TextToken head = tokens.get(at);
                boolean isCall = head.isWord()
                        && tokens.get(at + 1).is("(")
                        && (head.key().endsWith("cast") || isName(head));
                int last = head.is("case") ? closers[at] : isCall ? closers[at + 1] : at;
                boolean isOurs = !kept.containsKey(at) || head.key().endsWith("cast");
                if (last > at + 1 && isOurs && isLong(at, last, kept.keySet())) {
                    List<TextToken> replaced = written.subList(
                            kept.lowerEntry(at).getValue() + 1,
                            kept.higherEntry(last).getValue());
                    String name = nameFor(
                            labelled(at)
                                    ? TextToken.ofSnowflake(
                                            tokens.get(at - 1).text().substring(TextToken.LABEL.length()))
                                    : replaced);
                    forms.add(form(at, last, words, name));
                }
            }
        }

        private boolean labelled(int first) {
            return first > 0 && tokens.get(first - 1).isLabel();
        }

        private boolean isLong(int first, int last, Set<Integer> kept) {
            int added = 0;
            int all = 0;
            for (int at = first; at <= last; at++) {
                TextToken token = tokens.get(at);
                if (token.isComment() || token.is("select") || token.text().indexOf(TAG) >= 0) {
                    return false;
                }
                int length = token.text().indexOf(TextToken.JINJA) >= 0
                        ? 1
                        : token.text().length();
                all += length;
                added += kept.contains(at) ? 0 : length;
            }
            return added >= LONG && added * 3 >= all * 2;
        }

        private LongForm form(int first, int last, Set<String> words, String name) {
            StringJoiner shape = new StringJoiner(" ");
            List<Operand> operands = new ArrayList<>();
            List<String> seen = new ArrayList<>();
            int at = first;
            while (at <= last) {
                TextToken token = tokens.get(at);
                boolean hasJinja = token.text().indexOf(TextToken.JINJA) >= 0;
                boolean isConstant = token.text().startsWith("'") && !hasJinja;
                boolean isColumn = at > first
                        && at < last
                        && !tokens.get(at + 1).is("(")
                        && !tokens.get(at - 1).is("as")
                        && ((isName(token) && words.contains(token.key()))
                                || token.text().charAt(0) == dialect.quote());
                while (isColumn && tokens.get(at + 1).is(".") && at + 2 < last) {
                    at += 2;
                }
                if (hasJinja || isConstant || isColumn) {
                    String text =
                            template.substring(token.start(), tokens.get(at).end());
                    if (!seen.contains(text)) {
                        seen.add(text);
                    }
                    operands.add(new Operand(token.start(), tokens.get(at).end(), seen.indexOf(text), isConstant));
                    shape.add((isConstant ? "'" : "?") + seen.indexOf(text));
                } else {
                    shape.add(token.key());
                }
                at++;
            }
            return new LongForm(
                    this, tokens.get(first).start(), tokens.get(last).end(), shape.toString(), operands, name);
        }

        private boolean isName(TextToken token) {
            return token.isWord() && dialect.name(token.text()).equals(token.text());
        }

        /** A range of the template as one Jinja expression. */
        String expression(int from, int to) {
            List<String> parts = new ArrayList<>();
            int done = from;
            for (Part part : jinja) {
                if (from <= part.start() && part.end() <= to) {
                    if (done < part.start()) {
                        parts.add(JinjaText.literal(template.substring(done, part.start())));
                    }
                    parts.add(part.content().matches("[\\w.]+") ? part.content() : "(" + part.content() + ")");
                    done = part.end();
                }
            }
            if (done < to) {
                parts.add(JinjaText.literal(template.substring(done, to)));
            }
            return String.join(" ~ ", parts);
        }
    }

    /** After the function, the cast or the operator that the author wrote. */
    private static String nameFor(List<TextToken> written) {
        String name = "expression";
        int[] closers = TextToken.closers(written);
        for (int at = 0; at < written.size(); at = closers[at] + 1) {
            TextToken token = written.get(at);
            TextToken next = written.get(Math.min(at + 1, written.size() - 1));
            if (token.is("::")) {
                name = "cast_to_" + next.key();
            } else if (token.is("/") || token.is(":")) {
                name = token.is("/") ? "divide" : "path";
            } else if (name.equals("expression") && token.isWord() && next.is("(")) {
                name = token.key();
            }
        }
        return "snowflake_" + name.replaceAll("[^a-z0-9_]", "").replaceAll("^_+", "");
    }
}
