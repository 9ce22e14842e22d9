package io.dtmigrate.rewrite.text.regex;

import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Placeholders;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Feature;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.table.Invocation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of a REGEXP function: its subject, pattern and parameters. Its methods build Snowflake expressions. */
final class RegexCall {

    final Invocation call;
    final Lowering cx;
    final RegexFlags flags;

    /** Null where the pattern is not a constant. */
    final @Nullable Regex regex;

    private final boolean java;

    RegexCall(Invocation call) {
        this.call = call;
        cx = call.cx();
        java = cx.supports(Feature.JAVA_PATTERNS);
        flags = RegexFlags.parse(call.has("parameters") ? required("parameters") : "");
        String pattern = constant(call.get("pattern"));
        regex = pattern == null ? null : new Regex(pattern, flags, java);
    }

    /** The text of a constant, or of constants joined by {@code ||}. One with a placeholder is not known yet. */
    @Nullable
    String constant(Expr expr) {
        if (Trees.bare(expr) instanceof Expr.Chain chain && chain.operator() == Operator.CONCAT) {
            StringBuilder joined = new StringBuilder();
            for (Expr operand : chain.operands()) {
                String text = constant(operand);
                if (text == null) {
                    return null;
                }
                joined.append(text);
            }
            return joined.toString();
        }
        Expr.Literal literal = cx.literal(expr);
        if (literal == null || literal.kind() != Expr.Literal.Kind.STRING) {
            return null;
        }
        return Placeholders.inString(literal.value()).isEmpty() ? literal.value() : null;
    }

    private String required(String name) {
        String value = call.constant(name);
        if (value == null) {
            throw new UntranslatableException("the argument for its " + name + " is not a constant");
        }
        return value;
    }

    int requiredNumber(String name) {
        String digits = required(name);
        if (!digits.matches("\\d{1,4}")) {
            throw new UntranslatableException("the argument for its " + name + " is out of range");
        }
        return Integer.parseInt(digits);
    }

    boolean is(String name, int value) {
        return Integer.toString(value).equals(call.constant(name));
    }

    /** Outside RLIKE, the empty pattern matches nothing. */
    boolean matchesNothing() {
        return regex != null
                && regex.whole instanceof Term.Sequence sequence
                && sequence.parts().isEmpty();
    }

    /** The subject from where the search starts. Anchors take that place for the start of the text. */
    Expr subject() {
        Expr subject = call.get("s");
        return is("start", 1) ? subject : Call.of("_TEXT_FROM", subject, call.get("start"));
    }

    Expr pattern() {
        if (regex == null) {
            return computed("", "");
        }
        return new Expr.Literal(call.get("pattern").src(), Expr.Literal.Kind.STRING, regex.searching());
    }

    /** See {@link Regex#stretch}. */
    Expr stretch(int group, boolean after) {
        if (regex != null) {
            return Expr.Literal.of(regex.stretch(group, after));
        }
        if (group > 0) {
            throw new UntranslatableException("its pattern is not a constant, so its group cannot be found");
        }
        return after ? computed("([\\s\\S]*?(?:", "))") : computed("([\\s\\S]*?)(?:", ")");
    }

    /** A pattern that is not a constant, with our own text around it. */
    Expr computed(String before, String after) {
        String start = flags.prefix(java, true) + before;
        return joined(List.of(Expr.Literal.of(start), call.get("pattern"), Expr.Literal.of(after)));
    }

    /** The group that the call asks for, where 0 is the whole match. */
    int group() {
        boolean hasGroups = regex == null || !regex.groups.isEmpty();
        return call.has("group") ? requiredNumber("group") : flags.extracts() && hasGroups ? 1 : 0;
    }

    boolean lacks(int group) {
        return regex != null && group > regex.groups.size();
    }

    /** Warns if the target can find other matches. {@code pastFirst} is for calls that go beyond the first match. */
    void check(boolean pastFirst) {
        String target = cx.title();
        if (regex == null) {
            warnOfComputedPattern();
        } else if (regex.hasLazyQuantifier) {
            cx.warn(
                    "Snowflake has no non-greedy quantifier such as *?, so it is translated as a greedy one",
                    "Say what to stop at with a class such as [^,]* in the source.");
        } else if (LongestMatch.canDiffer(regex.whole, flags)) {
            cx.warn(
                    "where this pattern fits in several ways, POSIX takes the longest match and " + target
                            + " takes the first",
                    "Put the longer alternative first in the source.");
        } else if (pastFirst && regex.hasEmptyAndOtherMatches()) {
            cx.warn(
                    "this pattern can match an empty text, and " + target + " may count such matches differently",
                    "Use + in place of * in the source.");
        }
    }

    void warnOfComputedPattern() {
        cx.warn(
                "this pattern is not a constant, so " + cx.title() + " reads it in " + (java ? "Java's" : "RE2's")
                        + " flavour, and not as POSIX",
                "Write each pattern as a constant in the source, with a CASE if there are several.");
    }

    /** The value, or NULL where the subject is. */
    Expr unlessNull(Expr value) {
        Expr absent = Expr.Is.isNull(subject());
        return Call.of("IFF", absent, Expr.Literal.ofNull(), value);
    }

    Expr occurrenceBefore() {
        Expr occurrence = call.get("occurrence");
        String digits = call.constant("occurrence");
        return digits != null && digits.matches("\\d{1,9}")
                ? Expr.Literal.of(Integer.parseInt(digits) - 1L)
                : Expr.Binary.of(occurrence, Operator.MINUS, Expr.Literal.of(1));
    }

    /** Joins texts, without the empty constants. */
    static Expr joined(List<Expr> texts) {
        List<Expr> kept = new ArrayList<>(texts);
        kept.removeIf(
                text -> text instanceof Expr.Literal literal && literal.value().isEmpty());
        return kept.isEmpty() ? Expr.Literal.of("") : Expr.Chain.of(Operator.CONCAT, kept);
    }
}
