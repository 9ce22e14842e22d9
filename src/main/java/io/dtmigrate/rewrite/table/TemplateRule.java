package io.dtmigrate.rewrite.table;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.SqlTemplate;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.parse.SqlParser;
import io.dtmigrate.rewrite.Lowering;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A row whose action is target SQL with holes such as {@code $x}. Braces hold Snowflake SQL, which is lowered first.
 */
final class TemplateRule implements Implementations.CallRule {
    private final SqlTemplate template;
    private final List<String> holes;
    private final List<String> askedFor;
    private final Map<String, Expr> snowflake = new HashMap<>();

    TemplateRule(String text, List<Guard> guards) {
        template = new SqlTemplate(text);
        holes = template.holes();
        askedFor = guards.stream()
                .filter(guard -> !guard.negated() && guard.relation().isEmpty())
                .map(Guard::subject)
                .toList();
        for (String hole : holes) {
            if (hole.startsWith("{")) {
                snowflake.put(hole, SqlParser.expression(hole.substring(1, hole.length() - 1)));
            }
        }
    }

    @Override
    public @Nullable Expr apply(Invocation call) {
        if (!hasPlaceForModifiers(call)) {
            return null;
        }
        @Nullable Object[] values = new Object[holes.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = value(holes.get(i), call);
        }
        return template.fill(values);
    }

    private boolean hasPlaceForModifiers(Invocation invocation) {
        Call call = invocation.call();
        if (call.modifiers().isEmpty() && call.over() == null && call.withinGroup() == null) {
            return true;
        }
        boolean passedOn = snowflake.values().stream()
                .flatMap(expr -> Trees.find(expr, Call.class).stream())
                .anyMatch(invocation.table()::foldsRows);
        return passedOn
                || ((call.over() == null || holes.contains("OVER"))
                        && (call.withinGroup() == null || holes.contains("ORDER") || askedFor.contains("ordered"))
                        && (!call.has(Call.Modifier.DISTINCT)
                                || holes.contains("DISTINCT")
                                || askedFor.contains("distinct"))
                        && (!call.has(Call.Modifier.IGNORE_NULLS)
                                || holes.contains("NULLS")
                                || askedFor.contains("ignoring"))
                        && !call.has(Call.Modifier.FROM_LAST));
    }

    private @Nullable Object value(String hole, Invocation invocation) {
        Lowering cx = invocation.cx();
        Call call = invocation.call();
        return switch (hole) {
            case "OVER" -> call.over() == null ? null : cx.lower(call.over());
            case "ORDER" -> call.withinGroup() == null ? null : cx.lower(call.withinGroup());
            case "DISTINCT" -> call.has(Call.Modifier.DISTINCT) ? "DISTINCT" : null;
            case "NULLS" -> call.has(Call.Modifier.IGNORE_NULLS) ? "IGNORE NULLS" : null;
            case "TYPE" -> cx.typeName(invocation.result());
            case "NTZ" -> cx.typeName(Type.NTZ);
            case "ZONE" -> zone(cx);
            case "MODEL" ->
                Expr.Literal.of(Objects.requireNonNull(cx.settings().aiModel(), "$MODEL needs the guard model"));
            default ->
                hole.startsWith("{")
                        ? cx.lower(substitute(Objects.requireNonNull(snowflake.get(hole)), invocation))
                        : argument(hole, invocation);
        };
    }

    private static Expr zone(Lowering cx) {
        ZoneId zone = Objects.requireNonNull(cx.settings().timezone(), "$ZONE needs the guard zone");
        return Expr.Literal.of(zone.getId());
    }

    /** A date part's name in capitals, as in {@code $UNIT}, gives its keyword. */
    private static @Nullable Object argument(String hole, Invocation call) {
        String name = hole.toLowerCase(Locale.ROOT);
        if (!name.equals(hole)) {
            return call.part(name).name();
        }
        if (isVariadic(name, call)) {
            return call.cx().lowerAll(call.from(name));
        }
        return call.has(name) ? call.cx().lower(call.get(name)) : null;
    }

    private static boolean isVariadic(String name, Invocation call) {
        return call.arguments().signature.at(call.arguments().index(name)).variadic();
    }

    /** Fills the holes of Snowflake SQL in braces. An aggregate there gets the original's OVER, DISTINCT and order. */
    private static Node substitute(Node node, Invocation invocation) {
        if (node instanceof Expr.Variable hole) {
            return hole.name().equals("ZONE")
                    ? zone(invocation.cx())
                    : invocation.get(hole.name().toLowerCase(Locale.ROOT));
        }
        if (!(node instanceof Call call)) {
            return Trees.map(node, child -> substitute(child, invocation));
        }
        List<Expr> arguments = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            String name = argument instanceof Expr.Variable hole ? hole.name().toLowerCase(Locale.ROOT) : "zone";
            if (!name.equals("zone") && (isVariadic(name, invocation) || !invocation.has(name))) {
                arguments.addAll(invocation.from(name));
            } else {
                arguments.add((Expr) substitute(argument, invocation));
            }
        }
        Call original = invocation.call();
        return invocation.table().foldsRows(call)
                ? new Call(
                        call.src(),
                        call.name(),
                        arguments,
                        original.modifiers(),
                        original.withinGroup(),
                        original.over())
                : call.withArguments(arguments);
    }
}
