package io.dtmigrate.rewrite.table;

import io.dtmigrate.analysis.Alphabet;
import io.dtmigrate.analysis.DatePart;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Trees;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One condition of a row, with {@code not} before it or without: {@code x is A|B}, {@code x = a|b}, or a single word
 * about the call or the settings.
 */
record Guard(boolean negated, String subject, String relation, List<String> choices, boolean needsType) {
    private static final Set<String> OF_DISTINCT_VALUES =
            Set.of("APPROX_COUNT_DISTINCT", "APPROXIMATE_COUNT_DISTINCT", "HLL", "ARRAY_UNIQUE_AGG");
    private static final Set<String> ROUNDINGS = Set.of("ROUND", "FLOOR", "CEIL", "TRUNC", "TRUNCATE");

    /** A test of a type cannot be answered when the type is unknown. */
    enum Answer {
        YES,
        NO,
        UNKNOWN
    }

    static Guard parse(String text) {
        boolean negated = text.startsWith("not ");
        String[] words = text.substring(negated ? "not ".length() : 0).split(" ", 3);
        if (words.length == 1) {
            return new Guard(negated, words[0], "", List.of(), false);
        }
        List<String> choices = List.of(words[2].split("\\|", -1));
        boolean asksKind =
                words[1].equals("is") && choices.stream().anyMatch(choice -> Character.isUpperCase(choice.charAt(0)));
        return new Guard(negated, words[0], words[1], choices, asksKind && !choices.contains("UNKNOWN"));
    }

    Answer test(Invocation call) {
        boolean holds = relation.isEmpty() && isSet(call);
        for (int i = 0; !holds && i < choices.size(); i++) {
            holds = relation.equals("=") ? hasValue(call, choices.get(i)) : is(call, choices.get(i));
        }
        if (!holds && needsType && type(call).isUnknown()) {
            return Answer.UNKNOWN;
        }
        return holds != negated ? Answer.YES : Answer.NO;
    }

    private boolean isSet(Invocation call) {
        return switch (subject) {
            case "distinct" -> call.call().has(Call.Modifier.DISTINCT);
            case "ignoring" -> call.call().has(Call.Modifier.IGNORE_NULLS);
            case "ordered" -> call.call().withinGroup() != null;
            case "windowed" -> call.call().over() != null;
            case "mixed" -> isBesideDistinct(call);
            case "model" -> call.cx().settings().aiModel() != null;
            case "zoned" -> call.cx().settings().zonedTimestamps();
            case "zone" -> call.cx().settings().timezone() != null;
            default -> throw new IllegalArgumentException("not a guard: " + subject);
        };
    }

    private boolean hasValue(Invocation call, String choice) {
        BoundArguments arguments = call.arguments();
        if (arguments.signature.at(arguments.index(subject)).coercion() == Coercion.DATEPART) {
            return call.has(subject) && call.part(subject) == DatePart.of(choice);
        }
        return choice.replace("'", "").equalsIgnoreCase(call.constant(subject));
    }

    private boolean is(Invocation call, String choice) {
        Type type = type(call);
        return switch (choice) {
            case "absent" -> !call.has(subject);
            case "literal" -> call.constant(subject) != null;
            case "star" -> call.has(subject) && call.get(subject) instanceof Expr.Star;
            case "positive" -> call.has(subject) && Signs.least(call.get(subject), call.cx()) > 0;
            case "nonnegative" -> call.has(subject) && Signs.least(call.get(subject), call.cx()) >= 0;
            case "nonempty" -> call.constant(subject) != null && !"".equals(call.constant(subject));
            case "ascii" -> isAscii(call.constant(subject)) || isWithin(Alphabet.ASCII, call);
            case "digits" -> isWithin(Alphabet.DIGITS, call);
            case "decimals" -> isWithin(Alphabet.DECIMALS, call);
            case "hex" -> call.has(subject) && startsAsHex(call.get(subject), call);
            case "column" -> call.has(subject) && Trees.bare(call.get(subject)) instanceof Expr.Column;
            case "rounded" -> call.has(subject) && isRounded(call.get(subject), call);
            case "notnull" -> !type.nullable();
            case "whole" -> type.isExact() && type.scale() == 0;
            case "EXACT" -> type.isExact();
            case "NUMERIC" -> type.isNumeric();
            case "TIMESTAMP" -> type.isTimestamp();
            case "JSON" -> type.isJson();
            case "LIST" -> type.element() != null;
            case "SCALARS" -> type.element() != null && !type.element().isJson();
            case "dense" -> type.element() != null && !type.element().nullable();
            default -> type.is(Type.Kind.valueOf(choice));
        };
    }

    private boolean isWithin(Alphabet alphabet, Invocation call) {
        return call.has(subject)
                && call.cx().analysis().alphabet(call.get(subject)).isWithin(alphabet);
    }

    /** Whether it is a call such as {@code FLOOR(x)}, which leaves no fraction. */
    private static boolean isRounded(Expr number, Invocation call) {
        return Trees.bare(number) instanceof Call inner
                && inner.arguments().size() == 1
                && ROUNDINGS.contains(inner.name().key())
                && call.cx().environment().userFunction(inner) == null;
    }

    /** Whether it is text such as {@code '0x' || digits}. */
    private static boolean startsAsHex(Expr text, Invocation call) {
        Expr bare = call.cx().analysis().resolved(text);
        if (bare instanceof Expr.Chain chain) {
            return startsAsHex(chain.operands().get(0), call);
        } else if (bare instanceof Call joined
                && joined.is("CONCAT")
                && !joined.arguments().isEmpty()) {
            return startsAsHex(joined.arguments().get(0), call);
        }
        return bare instanceof Expr.Literal start && start.value().regionMatches(true, 0, "0x", 0, 2);
    }

    /** Whether the SELECT around the call has an aggregate of distinct values. */
    private static boolean isBesideDistinct(Invocation call) {
        Node block = Objects.requireNonNullElse(call.cx().enclosing(Select.class), call.call());
        return Trees.find(block, Call.class).stream()
                .anyMatch(other -> other.over() == null
                        && (other.has(Call.Modifier.DISTINCT)
                                || OF_DISTINCT_VALUES.contains(other.name().key())));
    }

    private static boolean isAscii(@Nullable String constant) {
        return constant != null && constant.chars().allMatch(c -> c < 128);
    }

    private Type type(Invocation call) {
        return subject.equals("result") ? call.result() : call.type(subject);
    }
}
