package io.dtmigrate.ast;

import io.dtmigrate.ast.Form.Gap;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Target SQL of ours with holes: {@code $name}, or anything in braces. The operators beside a hole decide whether its
 * value gets parentheses. A string is written with {@code ''} for a quote and no other escape; the dialect encodes it.
 */
public final class SqlTemplate {
    private static final Pattern TOKEN = Pattern.compile("(\\s*)(\\$\\w+|\\{(?:'[^']*'|[^}'])*+}|(?:'[^']*')++"
            + "|\\d+(?:\\.\\d+)?\\w*|\\w+|<=>|->>|->|=>|:=|::|<>|<=|>=|<<|>>|\\|\\||//|\\S)");
    private static final Map<String, SqlTemplate> PARSED = new ConcurrentHashMap<>();

    /** One piece of the template: a hole with its name, or a fixed token. */
    private record Entry(Gap gap, String text, Precedence needs, Form.@Nullable Part fixed) {
        static Entry of(Gap gap, String token, Precedence needs) {
            char first = token.charAt(0);
            if (token.length() > 1 && (first == '$' || first == '{')) {
                return new Entry(gap, first == '$' ? token.substring(1) : token, needs, null);
            } else if (token.length() > 1 && first == '\'') {
                String value = token.substring(1, token.length() - 1).replace("''", "'");
                return new Entry(gap, token, needs, new Form.Slot(gap, Expr.Literal.of(value), Precedence.ANY));
            }
            return new Entry(gap, token, needs, new Form.Token(gap, token));
        }
    }

    private final Entry[] entries;
    private final List<String> holes = new ArrayList<>();

    /** For each entry that is a hole, its index among the holes. */
    private final int[] holeIndexes;

    private final Precedence precedence;

    /** For text that is not a constant of ours, and so must not be cached. */
    public SqlTemplate(String text) {
        List<String> tokens = new ArrayList<>();
        List<Gap> gaps = new ArrayList<>();
        for (Matcher token = TOKEN.matcher(text); token.find(); ) {
            gaps.add(gap(token.group(1)));
            tokens.add(token.group(2));
        }
        Precedence loosest = Precedence.PRIMARY;
        int depth = 0;
        entries = new Entry[tokens.size()];
        holeIndexes = new int[entries.length];
        for (int i = 0; i < tokens.size(); i++) {
            String token = tokens.get(i);
            depth += nesting(token);
            Precedence operator = operator(token);
            if (depth == 0 && operator != null && operator.compareTo(loosest) < 0) {
                loosest = operator;
            }
            entries[i] = Entry.of(gaps.get(i), token, needs(tokens, i));
            if (entries[i].fixed == null && !holes.contains(entries[i].text)) {
                holes.add(entries[i].text);
            }
            holeIndexes[i] = holes.indexOf(entries[i].text);
        }
        precedence = loosest;
    }

    public static SqlTemplate of(String text) {
        SqlTemplate known = PARSED.get(text);
        return known != null ? known : PARSED.computeIfAbsent(text, SqlTemplate::new);
    }

    /** The holes in order, each once: a name without its dollar sign, or braces with what is in them. */
    public List<String> holes() {
        return Collections.unmodifiableList(holes);
    }

    /**
     * Fills each hole with a node, a list of nodes (which get commas), a number, a string of our own keywords, or
     * nothing for null.
     */
    public Form fill(Function<String, @Nullable Object> values) {
        return fill(Loops.map(holes, values).toArray());
    }

    /** The same, with a value for each of the {@link #holes}. */
    public Form fill(@Nullable Object[] values) {
        List<Form.Part> parts = new ArrayList<>(entries.length);
        for (int i = 0; i < entries.length; i++) {
            Entry entry = entries[i];
            if (entry.fixed == null) {
                add(parts, entry, values[holeIndexes[i]]);
            } else {
                parts.add(entry.fixed);
            }
        }
        boolean lone = parts.size() == 1 && parts.get(0) instanceof Form.Slot slot && slot.node() instanceof Expr;
        return new Form(Src.NONE, lone ? ((Expr) ((Form.Slot) parts.get(0)).node()).precedence() : precedence, parts);
    }

    private static void add(List<Form.Part> parts, Entry hole, @Nullable Object value) {
        if (value instanceof Node node) {
            parts.add(new Form.Slot(hole.gap, node, hole.needs));
        } else if (value instanceof Number number) {
            parts.add(new Form.Slot(hole.gap, Expr.Literal.of(number.longValue()), hole.needs));
        } else if (value instanceof List<?> nodes) {
            for (int i = 0; i < nodes.size(); i++) {
                if (i > 0) {
                    parts.add(new Form.Token(Gap.NONE, ","));
                }
                parts.add(new Form.Slot(i == 0 ? hole.gap : Gap.SPACE, (Node) nodes.get(i), hole.needs));
            }
        } else if (value instanceof String words) {
            Entry[] tokens = of(words).entries;
            for (int i = 0; i < tokens.length; i++) {
                parts.add(new Form.Token(i == 0 ? hole.gap : tokens[i].gap, tokens[i].text));
            }
        } else if (value != null) {
            throw new IllegalArgumentException("a template cannot hold a " + value.getClass());
        }
    }

    private static Gap gap(String space) {
        if (space.contains("\n")) {
            return space.endsWith("\n") ? Gap.LINE : Gap.INDENTED_LINE;
        }
        return space.isEmpty() ? Gap.NONE : Gap.SPACE;
    }

    private static int nesting(String token) {
        return switch (token) {
            case "(", "[", "CASE" -> 1;
            case ")", "]", "END" -> -1;
            default -> 0;
        };
    }

    private static Precedence needs(List<String> tokens, int hole) {
        String before = hole > 0 ? tokens.get(hole - 1) : "";
        String after = hole + 1 < tokens.size() ? tokens.get(hole + 1) : "";
        if (before.equals("INTERVAL") || after.equals("[") || after.equals("::") || after.equals(".")) {
            return Precedence.PRIMARY;
        }
        Precedence left = before.equals("FROM") ? Precedence.COMPARISON : operator(before);
        Precedence right = after.equals("NOT") ? Precedence.COMPARISON : operator(after);
        Precedence fromLeft = left == null ? Precedence.ANY : operand(left, left.rightOperand());
        Precedence fromRight = right == null ? Precedence.ANY : operand(right, right.leftOperand());
        return fromLeft.compareTo(fromRight) > 0 ? fromLeft : fromRight;
    }

    private static Precedence operand(Precedence operator, Precedence usual) {
        return operator == Precedence.ANY ? Precedence.PRIMARY : usual;
    }

    /** An operator's precedence. One that engines rank differently gets parentheses around it and around its operands. */
    private static @Nullable Precedence operator(String token) {
        return switch (token) {
            case "&", "|", "^", "~", "<<", ">>", "->>", "AT", "ZONE" -> Precedence.ANY;
            case "OR" -> Precedence.OR;
            case "AND" -> Precedence.AND;
            case "NOT" -> Precedence.NOT;
            case "=", "<>", "<", "<=", ">", ">=", "<=>", "IS", "IN", "BETWEEN", "LIKE", "ILIKE", "RLIKE", "ESCAPE" ->
                Precedence.COMPARISON;
            case "||" -> Precedence.CONCAT;
            case "+", "-", "INTERVAL" -> token.length() == 1 ? Precedence.SUM : Precedence.SIGN;
            case "*", "/", "%", "//", "DIV" -> Precedence.PRODUCT;
            default -> null;
        };
    }
}
