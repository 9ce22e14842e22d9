package io.dtmigrate.rewrite.nested;

import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.table.Invocation;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Translates paths. Constant steps become one JSON path: {@code v:a.b[0]} gives {@code '$.a.b[0]'}. */
final class PathAccess {
    /** What every target can hold between quotes in a path. */
    private static final Pattern QUOTABLE_KEY = Pattern.compile("[\\p{L}\\p{N}_ .:/@#$%&+=()-]+");

    private static final Pattern STEP = Pattern.compile("(?:^|[.:])(?:\"((?:[^\"]|\"\")*+)\"|([^.:\\[\\]\"'\\s]+))"
            + "|\\[\\s*(?:(\\d{1,9})|'([^'\\\\]*)'|\"([^\"\\\\]*)\")\\s*]");

    private final Lowering cx;
    private final StringBuilder bracketed = new StringBuilder();
    private final StringBuilder quoted = new StringBuilder();
    private Expr value;

    private PathAccess(Expr base, Lowering cx) {
        this.cx = cx;
        value = base;
    }

    static Node lower(Expr.Path path, Lowering cx) {
        return cx.lower(calls(path.base(), path.steps(), cx));
    }

    static Expr get(Invocation call) {
        return call.cx().lower(calls(call.get("x"), List.of(call.get("step")), call.cx()));
    }

    static @Nullable Expr getPath(Invocation call) {
        Expr calls = expanded(call.call(), call.cx());
        return calls == null ? null : call.cx().lower(calls);
    }

    /**
     * For {@code v:a::TEXT} and the like: calls {@code function} on the path, instead of extracting JSON and converting
     * it.
     */
    static @Nullable Expr read(Invocation call, String function) {
        return expanded(Trees.bare(call.get("x")), call.cx()) instanceof Call last && last.is("_EXTRACT")
                ? call.cx().<Expr>lower(last.renamed(function))
                : null;
    }

    /** The values of an object or the elements of an array, as an array. */
    static Expr values(Invocation call) {
        Expr base = call.get("x");
        String path = "$";
        if (expanded(Trees.bare(base), call.cx()) instanceof Call last && last.is("_EXTRACT")) {
            base = last.arguments().get(0);
            path = ((Expr.Literal) last.arguments().get(1)).value();
        }
        Expr every = Expr.Literal.of(path + "[*]");
        return call.cx().call("_EXTRACT", base, every, every);
    }

    /** The steps of a path that is given as text, such as {@code a.b[0]}; null if it is not one. */
    static @Nullable List<Expr> steps(String path) {
        List<Expr> steps = new ArrayList<>();
        Matcher step = STEP.matcher(path).useAnchoringBounds(false);
        for (int at = 0; at < path.length(); at = step.end()) {
            if (!step.region(at, path.length()).lookingAt()) {
                return null;
            }
            if (step.group(3) != null) {
                steps.add(Expr.Literal.of(Long.parseLong(step.group(3))));
            } else if (step.group(1) != null) {
                steps.add(Expr.Literal.of(step.group(1).replace("\"\"", "\"")));
            } else {
                steps.add(Expr.Literal.of(step.group(step.group(2) != null ? 2 : step.group(4) != null ? 4 : 5)));
            }
        }
        return steps;
    }

    private static @Nullable Expr expanded(Expr expr, Lowering cx) {
        if (expr instanceof Expr.Path path) {
            return calls(path.base(), path.steps(), cx);
        }
        if (!(expr instanceof Call call) || call.arguments().size() != 2) {
            return null;
        }
        Expr base = call.arguments().get(0);
        Expr.Literal path = call.is("GET_PATH") ? cx.literal(call.arguments().get(1)) : null;
        List<Expr> steps = path == null ? null : steps(path.value());
        if (steps != null) {
            return calls(Lists.json(base, cx.analysis()), steps, cx);
        }
        return call.is("GET") ? calls(base, call.arguments().subList(1, 2), cx) : null;
    }

    private static Expr calls(Expr base, List<Expr> steps, Lowering cx) {
        PathAccess paths = new PathAccess(base, cx);
        for (Expr step : steps) {
            paths.step(step);
        }
        return paths.flushed();
    }

    private void step(Expr step) {
        Analysis analysis = cx.analysis();
        Type kind = cx.type(step);
        Type container = bracketed.isEmpty() ? cx.type(value) : Type.VARIANT;
        if (container.isStructured()) {
            value = StructuredValues.member(value, step, cx);
            return;
        }
        boolean listed = container.is(Kind.ARRAY)
                && Trees.bare(value) instanceof Call call
                && ArrayCalls.listed(call, analysis) != null;
        if (container.element() != null || (listed && kind.isNumeric())) {
            Expr index = kind.is(Kind.TEXT) ? Expr.Literal.ofNull() : step;
            value = Call.of("_AT", Lists.of(value, analysis), index);
            return;
        }
        value = bracketed.isEmpty() ? Lists.json(value, analysis) : value;
        if (addConstant(step)) {
            return;
        }
        Expr json = flushed();
        if (kind.is(Kind.TEXT)) {
            value = Call.of("_MEMBER", json, step);
        } else if (kind.isNumeric() || kind.is(Kind.NULL)) {
            value = Call.of("_AT", Call.of("_ELEMENTS", json), step);
        } else {
            Expr text = Call.of("TO_VARCHAR", step);
            Expr element = Call.of("_AT", Call.of("_ELEMENTS", json), Call.of("TRY_TO_NUMBER", text));
            value = Call.of("COALESCE", Call.of("_MEMBER", json, text), element);
        }
    }

    private boolean addConstant(Expr step) {
        Expr.Literal literal = cx.literal(step);
        if (literal != null && literal.kind() == Expr.Literal.Kind.STRING) {
            String key = literal.value();
            if (Ident.isPlain(key)) {
                return add("." + key, "." + key);
            }
            return QUOTABLE_KEY.matcher(key).matches() && add("['" + key + "']", ".\"" + key + "\"");
        }
        Long index = ListCalls.whole(step, cx);
        return index != null && index >= 0 && add("[" + index + "]", "[" + index + "]");
    }

    private boolean add(String inBrackets, String inQuotes) {
        bracketed.append(inBrackets);
        quoted.append(inQuotes);
        return true;
    }

    private Expr flushed() {
        if (!bracketed.isEmpty()) {
            value = Call.of("_EXTRACT", value, Expr.Literal.of("$" + bracketed), Expr.Literal.of("$" + quoted));
            bracketed.setLength(0);
            quoted.setLength(0);
        }
        return value;
    }
}
