package io.dtmigrate.rewrite.text;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.diag.QueryCode;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.table.FunctionTable;
import io.dtmigrate.rewrite.table.Implementations;
import io.dtmigrate.rewrite.table.Invocation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * GREATEST and LEAST are NULL if any argument is, while the targets' skip NULLs. So {@code GREATEST(a, b)} becomes
 * {@code CASE WHEN a IS NOT NULL AND b IS NOT NULL THEN GREATEST(a, b) END}.
 */
final class GreatestAndLeast {
    /** These are NULL exactly where an argument is. Testing their arguments keeps nested calls from doubling in size. */
    private static final Set<String> PASS_NULLS_ON =
            Set.of("GREATEST", "LEAST", "INITCAP", "UPPER", "LOWER", "TRIM", "LENGTH", "ABS");

    private GreatestAndLeast() {}

    static void register(Implementations java) {
        java.rule("Extreme", GreatestAndLeast::guarded);
        java.rule("GreatestPresent", call -> skippingNulls(call, call.call().renamed("GREATEST")));
        java.rule("LeastPresent", call -> skippingNulls(call, call.call().renamed("LEAST")));
    }

    private static Expr skippingNulls(Invocation call, Call named) {
        Lowering cx = call.cx();
        Type first = cx.type(named.arguments().get(0));
        Type result = call.result();
        if (call.all().size() == 1) {
            return call.lowered("a");
        }
        if (result.isJson() || result.is(Kind.ARRAY)) {
            return cx.refuse(
                    QueryCode.NO_FUNCTION,
                    cx.title() + " cannot tell which of two semi-structured values is greater",
                    "Cast the arguments to their type in the source.");
        }
        if (!first.isNumeric() && !first.is(Kind.NULL) && !result.isUnknown() && !first.is(result.kind())) {
            cx.warn(
                    FunctionTable.title(call.call(), call.cx()) + " is translated as a " + result.describe()
                            + ", and Snowflake may convert every argument to the " + first.describe() + " of the first",
                    "Cast the arguments to one type in the source.");
        }
        return cx.lowerChildren(named.withArguments(call.all()));
    }

    private static Expr guarded(Invocation call) {
        Lowering cx = call.cx();
        Expr skipping = skippingNulls(call, call.call());
        Map<Object, Expr> tests = new LinkedHashMap<>();
        call.all().forEach(argument -> addTests(argument, tests, cx));
        if (tests.isEmpty() || call.all().size() == 1) {
            return skipping;
        }
        cx.note(FunctionTable.title(call.call(), call.cx()) + " is NULL if any argument is, and " + cx.title()
                + "'s skips NULLs");
        Expr present = Expr.Chain.of(Operator.AND, List.copyOf(tests.values()));
        return Form.of("CASE WHEN $1 THEN $2 END", present, skipping);
    }

    /** Adds lowered tests that all hold exactly where the value is not NULL, once for each column. */
    private static void addTests(Expr value, Map<Object, Expr> tests, Lowering cx) {
        if (!cx.type(value).nullable()) {
            return;
        }
        Expr bare = Trees.bare(value);
        if (bare instanceof Call inner
                && PASS_NULLS_ON.contains(inner.name().key())
                && inner.arguments().stream()
                        .noneMatch(argument -> cx.type(argument).isJson())) {
            inner.arguments().forEach(argument -> addTests(argument, tests, cx));
        } else {
            Object key = bare instanceof Expr.Column column
                    ? column.parts().stream().map(Ident::key).toList()
                    : new Object();
            tests.putIfAbsent(key, Expr.Is.notNull(cx.lower(value)));
        }
    }
}
