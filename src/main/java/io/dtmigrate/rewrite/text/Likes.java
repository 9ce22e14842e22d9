package io.dtmigrate.rewrite.text;

import io.dtmigrate.analysis.Collation;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Src;
import io.dtmigrate.diag.QueryCode;
import io.dtmigrate.rewrite.Collations;
import io.dtmigrate.rewrite.Feature;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.Rulebook;
import io.dtmigrate.rewrite.table.Implementations;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** LIKE and ILIKE, which have no escape character unless they name one. */
final class Likes {
    private Likes() {}

    static void register(Rulebook rules, Implementations java) {
        rules.add(Expr.Like.class, Likes::lower);
        java.rule("LikeCall", call -> {
            boolean ignoresCase = call.call().name().key().equals("ILIKE");
            Expr escape = call.has("escape") ? call.get("escape") : null;
            Expr like = new Expr.Like(Src.NONE, call.get("s"), false, ignoresCase, null, call.get("pattern"), escape);
            return call.cx().lower(like);
        });
    }

    private static Node lower(Expr.Like like, Lowering cx) {
        Expr.Literal escape = like.escape() == null ? null : cx.literal(like.escape());
        if (like.escape() != null && (escape == null || escape.value().length() != 1)) {
            return cx.refuse("an ESCAPE that is not one constant character");
        }
        Expr.Like collated = withKeys(like, escape, cx);
        if (collated != null) {
            return lower(collated, cx);
        }
        Expr value = text(like.value(), cx);
        if (like.quantifier() == null || !(like.pattern() instanceof Expr.Row list)) {
            Expr pattern = pattern(like.pattern(), escape, cx);
            return new Expr.Like(like.src(), value, like.negated(), like.ignoresCase(), null, pattern, escape);
        }
        if (like.negated()) {
            return cx.refuse(
                    QueryCode.NO_CONSTRUCT,
                    "NOT LIKE " + like.quantifier() + " can be read in two ways, and Snowflake's manual has neither",
                    "Put NOT before the whole test in the source.");
        }
        List<Expr> patterns =
                list.items().stream().map(item -> pattern(item, escape, cx)).toList();
        if (escape == null
                && cx.supports(Feature.LIKE_ANY)
                && patterns.stream().allMatch(item -> item instanceof Expr.Literal)) {
            Expr row = new Expr.Row(list.src(), patterns);
            return new Expr.Like(like.src(), value, false, like.ignoresCase(), like.quantifier(), row, null);
        }
        List<Expr> tests = new ArrayList<>();
        List<Expr> present = new ArrayList<>();
        for (int i = 0; i < patterns.size(); i++) {
            tests.add(new Expr.Like(Src.NONE, value, false, like.ignoresCase(), null, patterns.get(i), escape));
            if (cx.type(list.items().get(i)).nullable()) {
                present.add(Expr.Is.notNull(patterns.get(i)));
            }
        }
        if (like.quantifier().equals("ALL")) {
            return Expr.Chain.of(Operator.AND, tests);
        } else if (present.isEmpty()) {
            return Expr.Chain.of(Operator.OR, tests);
        }
        cx.warn(
                "a NULL pattern makes LIKE ANY NULL, as Snowflake's manual says, but accounts are reported to skip it",
                "If no pattern can be NULL, nothing differs.");
        return Form.of(
                "CASE WHEN $1 THEN $2 END", Expr.Chain.of(Operator.AND, present), Expr.Chain.of(Operator.OR, tests));
    }

    /** The test over collation keys; null if it needs none, or if a key would change a pattern's spaces or its escape. */
    private static Expr.@Nullable Like withKeys(Expr.Like like, Expr.@Nullable Literal escape, Lowering cx) {
        List<Expr> patterns = like.pattern() instanceof Expr.Row list ? list.items() : List.of(like.pattern());
        Collation collation = cx.analysis()
                .collation(Stream.concat(Stream.of(like.value()), patterns.stream())
                        .toList());
        if (collation.isBinary()) {
            return null;
        }
        if (CollatedCalls.trims(collation)
                || (escape != null && Character.isLetter(escape.value().charAt(0)))) {
            Collations.warnIgnored("this LIKE", cx);
            return null;
        }
        List<Expr> keys = Loops.map(patterns, pattern -> key(pattern, collation, cx));
        Expr pattern = like.pattern() instanceof Expr.Row list ? new Expr.Row(list.src(), keys) : keys.get(0);
        return new Expr.Like(
                like.src(),
                Collations.key(like.value(), collation, cx),
                like.negated(),
                like.ignoresCase(),
                like.quantifier(),
                pattern,
                like.escape());
    }

    /** A constant pattern stays a constant, so that its escapes can still be checked. */
    private static Expr key(Expr pattern, Collation collation, Lowering cx) {
        Expr key = Collations.key(pattern, collation, cx);
        String folded = pattern instanceof Expr.Literal text ? CollatedCalls.folded(text.value(), collation) : null;
        return folded != null && cx.type(pattern).is(Kind.TEXT)
                ? new Expr.Literal(pattern.src(), Expr.Literal.Kind.STRING, folded)
                : key;
    }

    private static Expr text(Expr value, Lowering cx) {
        return cx.lower(cx.type(value).is(Kind.NULL) ? cx.cast(value, Type.TEXT) : cx.convert(value, Type.TEXT));
    }

    private static Expr pattern(Expr written, Expr.@Nullable Literal escape, Lowering cx) {
        Expr.Literal constant = cx.literal(written);
        boolean doubles = escape == null && cx.supports(Feature.BACKSLASH_IN_LIKE);
        if (constant == null || constant.kind() != Expr.Literal.Kind.STRING) {
            return doubles ? Form.of("REPLACE($1, '\\', '\\\\')", text(written, cx)) : text(written, cx);
        }
        String pattern = doubles ? constant.value().replace("\\", "\\\\") : constant.value();
        if (escape != null) {
            pattern = withoutIdleEscapes(pattern, escape.value().charAt(0), cx);
        }
        return new Expr.Literal(written.src(), Expr.Literal.Kind.STRING, pattern);
    }

    /** Most targets fail on an escape before an ordinary character. */
    private static String withoutIdleEscapes(String pattern, char escape, Lowering cx) {
        StringBuilder kept = new StringBuilder();
        boolean escaped = false;
        for (int i = 0; i < pattern.length(); i++) {
            char c = pattern.charAt(i);
            if (escaped && (c == '%' || c == '_' || c == escape)) {
                kept.append(escape);
            }
            escaped = !escaped && c == escape;
            if (!escaped) {
                kept.append(c);
            }
        }
        if (kept.length() < pattern.length()) {
            cx.warn(
                    "this pattern has its escape character before no wildcard, where the translation drops it",
                    "Double it in the source if it stands for itself, or else remove it.");
        }
        return kept.toString();
    }
}
