package io.dtmigrate.rewrite.text;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Src;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.Rulebook;
import io.dtmigrate.rewrite.table.BoundArguments;
import io.dtmigrate.rewrite.table.Implementations;
import io.dtmigrate.rewrite.table.Invocation;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** NULLIF and DECODE, and the result types of the conditional functions. */
final class ConditionalCalls {
    private static final Map<String, Integer> FIRST_BRANCH =
            Map.of("COALESCE", 0, "NVL", 0, "IFNULL", 0, "IFF", 1, "NVL2", 1);

    private ConditionalCalls() {}

    static void register(Rulebook rules, Implementations java) {
        rules.add(Call.class, ConditionalCalls::checkChoice);
        java.result("FirstPresent", ConditionalCalls::firstPresent);
        java.result("Branches", BoundArguments::common);
        java.result("Decoded", arguments -> arguments.analysis().type(asCase(arguments.call(), true)));
        java.rule("NullIf", ConditionalCalls::nullIf);
        java.rule("DecodeAsCall", ConditionalCalls::decodeAsCall);
        java.rule("DecodeAsCase", ConditionalCalls::decodeAsCase);
    }

    /** Warns if the branches of COALESCE or IFF have unknown types. The function tables convert known ones. */
    private static @Nullable Node checkChoice(Call call, Lowering cx) {
        Integer first = FIRST_BRANCH.get(call.name().key());
        List<Expr> arguments = call.arguments();
        if (first != null
                && first < arguments.size()
                && call.src().exists()
                && cx.type(call).isUnknown()) {
            ImplicitCasts.branches(arguments.subList(first, arguments.size()), cx);
        }
        return null;
    }

    private static Type firstPresent(BoundArguments arguments) {
        return arguments.common().orNull(Loops.all(arguments.types(), Type::nullable));
    }

    private static Expr nullIf(Invocation call) {
        Lowering cx = call.cx();
        List<Expr> values = Comparisons.comparable(call.all(), false, cx);
        boolean keepsFirst = values.get(0) == call.get("a")
                && (!call.type("a").is(Kind.TEXT)
                        || call.type("b").is(Kind.TEXT)
                        || call.type("b").isUnknown());
        if (keepsFirst) {
            return cx.lowerChildren(call.call().withArguments(values));
        }
        return Form.of("IF($1 = $2, NULL, $3)", cx.lower(values.get(0)), cx.lower(values.get(1)), call.lowered("a"));
    }

    /** Without a default, Spark's DECODE takes its result for text. */
    private static @Nullable Expr decodeAsCall(Invocation call) {
        Lowering cx = call.cx();
        List<Expr> arguments = call.all();
        List<Expr> tests = new ArrayList<>(List.of(arguments.get(0)));
        List<Expr> results = new ArrayList<>();
        for (int i = 1; i < arguments.size(); i++) {
            (i % 2 == 1 && i + 1 < arguments.size() ? tests : results).add(arguments.get(i));
        }
        boolean plain = (arguments.size() % 2 == 0 || call.result().is(Kind.TEXT))
                && Comparisons.comparable(tests, false, cx) == tests
                && ImplicitCasts.branches(results, cx) == results;
        return plain ? cx.lowerChildren(call.call()) : null;
    }

    private static Expr decodeAsCase(Invocation call) {
        List<Expr> arguments = call.all();
        boolean seeksNull = false;
        for (int i = 1; i + 1 < arguments.size(); i += 2) {
            seeksNull |= call.cx().type(arguments.get(i)).nullable();
        }
        return call.cx()
                .<Expr>lower(asCase(call.call(), seeksNull && call.type("x").nullable()));
    }

    private static Expr.Case asCase(Call decode, boolean matchesNull) {
        List<Expr> arguments = decode.arguments();
        Expr subject = arguments.get(0);
        List<Expr.When> whens = new ArrayList<>();
        for (int i = 1; i + 1 < arguments.size(); i += 2) {
            Expr search = arguments.get(i);
            Expr test = matchesNull ? Expr.Binary.of(subject, Operator.NOT_DISTINCT, search) : search;
            whens.add(new Expr.When(Src.NONE, test, arguments.get(i + 1)));
        }
        Expr otherwise = arguments.size() % 2 == 0 ? arguments.get(arguments.size() - 1) : null;
        return new Expr.Case(Src.NONE, matchesNull ? null : subject, whens, otherwise);
    }
}
