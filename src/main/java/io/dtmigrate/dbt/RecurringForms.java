package io.dtmigrate.dbt;

import io.dtmigrate.input.jinja.TemplateOutline;
import io.dtmigrate.input.jinja.TemplateOutline.Part;
import io.dtmigrate.input.jinja.TemplateOutline.Role;
import io.dtmigrate.print.Dialect;
import io.dtmigrate.source.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Makes one macro of each long form that the translation wrote more than once, as in {@code {{
 * snowflake_to_date('born') }}}. A long form is one that the printer labelled. A call gives the very tokens that it
 * replaces.
 */
final class RecurringForms {
    /** A label may cover several calls, and one of fewer tokens is not worth a macro. */
    private static final int SHORTEST = 20;

    /** Stands for each character of a tag, which no form may span. */
    private static final char TAG = '\ufdd6';

    /** An operand, or a string that may be one. Those with the same text share a number. */
    private record Operand(int start, int end, int number, boolean isConstant) {}

    /**
     * One call or CASE that the translation wrote. Forms with one shape differ only in their operands.
     *
     * @param label where its label starts, if that stands directly before it, and otherwise its own start
     */
    private record LongForm(Text in, int label, int start, int end, String shape, List<Operand> operands, String name) {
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
        Map<String, List<LongForm>> byShape =
                forms.stream().collect(Collectors.groupingBy(LongForm::shape, LinkedHashMap::new, Collectors.toList()));
        byShape.values().removeIf(same -> same.size() == 1);
        Set<String> names = new HashSet<>();
        Map<Text, List<TextEdit>> edits = new LinkedHashMap<>();
        StringBuilder macros = new StringBuilder();
        for (List<LongForm> same : byShape.values()) {
            LongForm first = same.get(0);
            String name = Texts.unique(first.name, "_", free -> !isTaken.test(free) && names.add(free));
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
                        .add(TextEdit.replacing(form.label, form.end, call));
            }
        }
        edits.forEach((text, calls) -> templates.put(text.path, TextEdit.apply(text.template, calls)));
        return macros.toString();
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
        String body = TextEdit.apply(form.in.template.substring(form.start, form.end), holes);
        // Its last line closes it, and so shows how far it was indented.
        String last = body.substring(body.lastIndexOf('\n') + 1);
        String indent = " ".repeat(last.length() - last.stripLeading().length());
        boolean breaksInString = form.operands.stream()
                .anyMatch(operand ->
                        form.in.template.substring(operand.start, operand.end).contains("\n"));
        return "{% macro " + name + "(" + String.join(", ", names) + ") -%}\n  "
                + (breaksInString ? body : body.replace("\n" + indent, "\n  ")) + "\n{%- endmacro %}\n\n";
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
            Set<String> words =
                    TextToken.ofSnowflake(original).stream().map(TextToken::key).collect(Collectors.toSet());
            int[] closers = TextToken.closers(tokens);
            for (int label = 0; label + 3 < tokens.size(); label++) {
                // An operator or a keyword may stand between a label and its form.
                int first = endOfForm(label + 1, closers) > 0 ? label + 1 : label + 2;
                int last = tokens.get(label).isLabel() ? endOfForm(first, closers) : 0;
                if (last > 0 && tokens.subList(first, last).stream().allMatch(Text::canMove)) {
                    forms.add(form(tokens.get(label), first, last, words, original));
                }
            }
        }

        /** The last token of the call or CASE that starts here, with any subscript, or 0 if none does. */
        private int endOfForm(int first, int[] closers) {
            TextToken head = tokens.get(first);
            boolean isCall = head.isWord()
                    && tokens.get(first + 1).is("(")
                    && (head.key().endsWith("cast") || isName(head));
            int last = head.is("case") ? closers[first] : isCall ? closers[first + 1] : 0;
            if (last <= first + SHORTEST) {
                return 0;
            }
            return last + 1 < tokens.size() && tokens.get(last + 1).is("[") ? closers[last + 1] : last;
        }

        private static boolean canMove(TextToken token) {
            return !token.isComment() && !token.is("select") && token.text().indexOf(TAG) < 0;
        }

        private LongForm form(TextToken label, int first, int last, Set<String> words, String original) {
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
            int start = tokens.get(first).start();
            String name = nameFor(TextToken.ofSnowflake(label.text().substring(TextToken.LABEL.length())));
            // The label of INITCAP stands above the author's TRIM(INITCAP(x)) too.
            String outer = tokens.get(first).key();
            boolean isAuthors = Pattern.compile("(?i)\\b" + Pattern.quote(outer) + "\\s*+\\([^()]*\\b" + name + "\\b")
                    .matcher(original)
                    .find();
            return new LongForm(
                    this,
                    tokens.get(first - 1).equals(label) ? label.start() : start,
                    start,
                    tokens.get(last).end(),
                    shape.toString(),
                    operands,
                    "snowflake_" + (isAuthors ? JinjaText.identifier(outer) + "_" : "") + name);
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
        return name.replaceAll("[^a-z0-9_]", "").replaceAll("^_+", "");
    }
}
