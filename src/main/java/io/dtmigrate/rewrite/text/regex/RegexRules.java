package io.dtmigrate.rewrite.text.regex;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Src;
import io.dtmigrate.diag.QueryCode;
import io.dtmigrate.rewrite.Feature;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.table.FunctionTable;
import io.dtmigrate.rewrite.table.Implementations;
import io.dtmigrate.support.Loops;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The regular expression functions that test, count, extract and locate. */
public final class RegexRules {
    private static final Expr ZERO = Expr.Literal.of(0);

    private RegexRules() {}

    public static void register(Implementations java) {
        add(java, "RegexLike", RegexRules::like);
        add(java, "RegexLikeByAnchors", RegexRules::likeByAnchors);
        add(java, "RegexCount", RegexRules::count);
        add(java, "RegexSubstr", RegexRules::substr);
        add(java, "RegexSubstrAll", RegexRules::substrAll);
        add(java, "RegexInstr", RegexRules::instr);
        add(java, "RegexInstrAsCall", RegexRules::instrAsCall);
        add(java, "RegexReplaceByPieces", search -> new RegexReplace(search, RegexReplace.Style.NONE).build());
        add(java, "RegexReplaceWithDollars", search -> new RegexReplace(search, RegexReplace.Style.DOLLARS).build());
        add(
                java,
                "RegexReplaceWithBackslashes",
                search -> new RegexReplace(search, RegexReplace.Style.BACKSLASHES).build());
    }

    /** Registers a rule that builds a Snowflake expression, which this then lowers. A NULL argument gives NULL. */
    private static void add(Implementations java, String name, Function<RegexCall, @Nullable Expr> rule) {
        java.rule(name, call -> {
            Lowering cx = call.cx();
            if (Loops.any(call.call().arguments(), argument -> cx.type(argument).is(Kind.NULL))) {
                return cx.lower(cx.cast(Expr.Literal.ofNull(), call.result()));
            }
            try {
                Expr built = rule.apply(new RegexCall(call));
                return built == null ? null : cx.lower(built);
            } catch (UntranslatableException e) {
                return cx.refuse(
                        QueryCode.NO_FUNCTION,
                        FunctionTable.title(call.call(), call.cx()) + " has no translation, because " + e.reason(),
                        Lowering.BY_HAND);
            }
        });
    }

    private static Expr like(RegexCall search) {
        checkLike(search);
        Lowering cx = search.cx;
        return Form.of("REGEXP_FULL_MATCH($1, $2)", cx.lower(search.call.get("s")), cx.lower(search.pattern()));
    }

    private static Expr likeByAnchors(RegexCall search) {
        checkLike(search);
        Src written = search.call.get("pattern").src();
        Expr pattern = search.regex == null
                ? search.computed("\\A(?:", ")\\z")
                : new Expr.Literal(written, Expr.Literal.Kind.STRING, search.regex.anchored());
        return Call.of("_REGEX_FINDS", search.call.get("s"), pattern);
    }

    /** Whether a whole text matches does not depend on the order of trying, and RE2 reads all of POSIX ERE. */
    private static void checkLike(RegexCall search) {
        if (search.regex == null && search.cx.supports(Feature.JAVA_PATTERNS)) {
            search.warnOfComputedPattern();
        }
        if (search.flags.multiLine()) {
            search.cx.warn(
                    "with the parameter m, the translation matches the whole text, and Snowflake may accept one line of it",
                    "If the text has only one line, nothing differs. Else use REGEXP_COUNT with ^ and $ in the source.");
        }
    }

    private static Expr count(RegexCall search) {
        search.check(true);
        return search.matchesNothing()
                ? search.unlessNull(ZERO)
                : Call.of("_REGEX_COUNT", search.subject(), search.pattern());
    }

    private static Expr substr(RegexCall search) {
        int group = search.group();
        Regex regex = search.regex;
        if (search.matchesNothing() || search.lacks(group)) {
            return search.cx.cast(Expr.Literal.ofNull(), Type.TEXT);
        }
        boolean first = search.is("occurrence", 1);
        search.check(!first);
        boolean mayBeEmpty = regex == null || (group == 0 ? regex.whole : regex.groups.get(group - 1)).mayBeEmpty();
        boolean mayBeUnset = regex != null && group > 0 && !regex.whole.alwaysSets(group);
        if (mayBeEmpty && mayBeUnset) {
            warnOfUnsetGroup(search);
        }
        Expr number = Expr.Literal.of(group);
        Expr found = first && !mayBeEmpty
                ? Call.of("_REGEX_FIRST", search.subject(), search.pattern(), number)
                : Call.of("_REGEX_NTH", search.subject(), search.pattern(), number, search.call.get("occurrence"));
        return !mayBeEmpty && (first || mayBeUnset) ? Call.of("NULLIF", found, Expr.Literal.of("")) : found;
    }

    private static Expr substrAll(RegexCall search) {
        int group = search.group();
        if (search.lacks(group)) {
            return search.cx.cast(Expr.Literal.ofNull(), search.call.result());
        }
        search.check(true);
        if (search.regex != null && group > 0 && !search.regex.whole.alwaysSets(group)) {
            warnOfUnsetGroup(search);
        }
        Expr pattern = search.matchesNothing() ? Expr.Literal.of("[^\\s\\S]") : search.pattern();
        Expr all = Call.of("_REGEX_ALL", search.subject(), pattern, Expr.Literal.of(group));
        return search.is("occurrence", 1) ? all : Call.of("_TEXTS_FROM", all, search.call.get("occurrence"));
    }

    private static void warnOfUnsetGroup(RegexCall search) {
        search.cx.warn(
                "where this group takes no part in a match, " + search.cx.title()
                        + " may not tell NULL from an empty text as Snowflake does",
                "Wrap the call in NULLIF(..., '') in the source, which gives NULL for both.");
    }

    private static @Nullable Expr instrAsCall(RegexCall search) {
        boolean plain = search.is("start", 1) && search.is("occurrence", 1) && search.is("after", 0);
        if (!plain || search.group() > 0 || search.matchesNothing()) {
            return null;
        }
        search.check(false);
        return Form.of("REGEXP_INSTR($1, $2)", search.cx.lower(search.subject()), search.cx.lower(search.pattern()));
    }

    private static Expr instr(RegexCall search) {
        int group = search.group();
        if (search.matchesNothing()) {
            return search.unlessNull(ZERO);
        }
        if (search.lacks(group)) {
            throw new UntranslatableException("its pattern has no such group");
        }
        search.check(!search.is("occurrence", 1));
        Expr occurrence = search.call.get("occurrence");
        Expr stretch = search.stretch(group, search.requiredNumber("after") != 0);
        Expr before = Call.of("_REGEX_BEFORE_MARK", search.subject(), stretch, occurrence, search.occurrenceBefore());
        Expr position = Expr.Binary.of(Call.of("LENGTH", before), Operator.PLUS, search.call.get("start"));
        search.cx.note("REGEXP_INSTR is measured as the length of the text before the match, since " + search.cx.title()
                + " has no call that counts alike");
        return Call.of("_REGEX_IF_FOUND", search.subject(), search.pattern(), occurrence, position, ZERO);
    }
}
