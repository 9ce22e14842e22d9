package io.dtmigrate.rewrite.nested;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.OrderBy;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Window;
import io.dtmigrate.diag.QueryCode;
import io.dtmigrate.rewrite.Collations;
import io.dtmigrate.rewrite.Feature;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.table.Invocation;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compares and sorts JSON by its text: {@code v = w} becomes, in effect, {@code TO_JSON(v) = TO_JSON(w)}. A type is
 * called opaque if the target cannot compare it as Snowflake does: JSON everywhere, and arrays on some targets.
 */
final class JsonComparison {
    private static final Set<String> COUNTERS = Set.of("COUNT", "APPROX_COUNT_DISTINCT", "HLL");

    /** For each aggregate that compares values, the index of the argument that it compares. */
    private static final Map<String, Integer> COMPARED =
            Map.of("MIN", 0, "MAX", 0, "MODE", 0, "MIN_BY", 1, "MAX_BY", 1);

    private JsonComparison() {}

    static boolean isOpaque(Type type, Lowering cx) {
        return type.isJson()
                || (type.element() != null && (!cx.supports(Feature.ARRAY_KEYS) || isOpaque(type.element(), cx)));
    }

    static boolean isOpaque(Expr value, Lowering cx) {
        return isOpaque(cx.type(value), cx);
    }

    /** Text that two values share when they are equal. */
    static Expr key(Expr value) {
        return Call.of(value.src(), "_JSON_KEY", List.of(Call.of("TO_VARIANT", value)));
    }

    /** Whether the target must group, partition or sort this value by a key: it is opaque, or has a collation. */
    static boolean needsKey(Expr value, Lowering cx) {
        return isOpaque(value, cx) || Collations.applies(value, cx);
    }

    /** The key of a value that {@link #needsKey}; any other value itself. */
    static Expr keyIfNeeded(Expr value, Lowering cx) {
        return isOpaque(value, cx) ? key(value) : Collations.applies(value, cx) ? Collations.key(value, cx) : value;
    }

    /** The comparison text of a JSON value. 5.0 gives {@code 5}, since Snowflake holds the two equal. */
    static Expr keyOfJson(Invocation call) {
        Expr text = Call.of("TO_JSON", call.get("x"));
        Type type = call.cx().type(Lists.unwrapped(call.get("x"), call.cx().analysis()));
        return call.cx()
                .lower(type.is(Kind.VARIANT) || type.is(Kind.FLOAT) ? Call.of("_WITHOUT_POINT_ZERO", text) : text);
    }

    static @Nullable Node compare(Expr.Binary binary, Lowering cx) {
        Operator operator = binary.operator();
        if (!operator.compares() || !meetAsJson(cx.type(binary.left()), cx.type(binary.right()), cx)) {
            return null;
        }
        Expr left = binary.left();
        Expr right = binary.right();
        return switch (operator) {
            case EQUAL, UNEQUAL, DISTINCT, NOT_DISTINCT ->
                cx.<Expr>lower(new Expr.Binary(binary.src(), key(left), operator, key(right)));
            default ->
                cx.call(
                        "COALESCE",
                        Expr.Binary.of(number(left, cx), operator, number(right, cx)),
                        Expr.Binary.of(text(left, cx), operator, text(right, cx)));
        };
    }

    /** Whether both sides are compared as JSON. In {@code v = 1} they are not: the VARIANT converts to a number. */
    private static boolean meetAsJson(Type a, Type b, Lowering cx) {
        boolean nested = (a.isJson() || a.is(Kind.ARRAY)) && (b.isJson() || b.is(Kind.ARRAY));
        return nested && (isOpaque(a, cx) || !Lists.isHeldAs(a, b));
    }

    static @Nullable Node in(Expr.In in, Lowering cx) {
        Type type = cx.type(in.value());
        if (!type.isJson() && !type.is(Kind.ARRAY)) {
            return null;
        }
        Expr set = null;
        if (in.set() instanceof Expr.Row row
                && row.items().stream().allMatch(item -> meetAsJson(type, cx.type(item), cx))) {
            set = new Expr.Row(
                    row.src(), row.items().stream().map(JsonComparison::key).toList());
        } else if (in.set() instanceof Expr.Subquery subquery && meetAsJson(type, cx.type(subquery), cx)) {
            Query query = subquery.query();
            if (!(query.body() instanceof Select select)
                    || select.items().get(0).value() instanceof Expr.Star
                    || select.groupBy() != null
                    || query.order() != null) {
                return cx.refuse("IN over this subquery of semi-structured values");
            }
            Select.Item item = select.items().get(0);
            Select keyed = select.withItems(List.of(new Select.Item(item.src(), key(item.value()), null)));
            set = new Expr.Subquery(subquery.src(), subquery.prefix(), query.withBody(keyed));
        }
        return set == null ? null : cx.<Expr>lower(new Expr.In(in.src(), key(in.value()), in.negated(), set));
    }

    /** Rewrites JSON keys in OVER and WITHIN GROUP, and in {@code COUNT(DISTINCT v)}. */
    static @Nullable Node call(Call call, Lowering cx) {
        List<Expr> given = call.arguments();
        String name = call.name().key();
        int compared = COMPARED.getOrDefault(name, given.size());
        if (compared < given.size() && isOpaque(given.get(compared), cx) && !isExtremeOfJson(call, cx)) {
            return cx.refuse(
                    QueryCode.NO_FUNCTION,
                    name + " cannot compare semi-structured values on " + cx.title(),
                    "Cast the value to its type in the source.");
        }
        if (call.over() == null
                && call.withinGroup() == null
                && call.modifiers().isEmpty()) {
            return null;
        }
        Window over = call.over() == null ? null : window(call.over(), cx);
        boolean distinct = call.has(Call.Modifier.DISTINCT);
        // With DISTINCT the order is that of the values, and a percentile's key is its value.
        boolean sortsRows = !distinct && !call.name().key().startsWith("PERCENTILE");
        OrderBy order = call.withinGroup() != null && sortsRows ? order(call.withinGroup(), cx) : call.withinGroup();
        List<Expr> arguments = call.arguments();
        if (distinct
                && COUNTERS.contains(call.name().key())
                && arguments.stream().anyMatch(argument -> needsKey(argument, cx))) {
            arguments = arguments.stream()
                    .map(argument -> keyIfNeeded(withoutJsonNull(argument, cx), cx))
                    .toList();
        } else if (distinct
                && !cx.analysis().collation(arguments).isBinary()
                && !name.equals("MIN")
                && !name.equals("MAX")) {
            Collations.warnIgnored("DISTINCT in this aggregate", cx);
        }
        if (over == call.over() && order == call.withinGroup() && arguments == call.arguments()) {
            return null;
        }
        return cx.<Expr>lower(new Call(call.src(), call.name(), arguments, call.modifiers(), order, over));
    }

    /** MIN and MAX of JSON have rows of their own in the function tables. */
    private static boolean isExtremeOfJson(Call call, Lowering cx) {
        return call.arguments().size() == 1 && !call.is("MODE") && cx.type(call).isJson();
    }

    /** COUNT skips JSON null. */
    private static Expr withoutJsonNull(Expr value, Lowering cx) {
        return cx.type(value).is(Kind.VARIANT) ? Call.of("STRIP_NULL_VALUE", value) : value;
    }

    private static Window window(Window window, Lowering cx) {
        OrderBy order = window.order() == null ? null : order(window.order(), cx);
        if (order == window.order() && !Loops.any(window.partition(), key -> needsKey(key, cx))) {
            return window;
        }
        List<Expr> partition = Loops.map(window.partition(), key -> keyIfNeeded(key, cx));
        return new Window(window.src(), partition, order, window.frame());
    }

    static OrderBy order(OrderBy order, Lowering cx) {
        if (!Loops.any(order.keys(), key -> needsKey(key.value(), cx))) {
            return order;
        }
        List<OrderBy.Key> keys = new ArrayList<>();
        for (OrderBy.Key key : order.keys()) {
            if (isOpaque(key.value(), cx)) {
                keys.add(new OrderBy.Key(key.src(), number(key.value(), cx), key.descending(), key.nulls()));
                keys.add(new OrderBy.Key(Src.NONE, text(key.value(), cx), key.descending(), key.nulls()));
            } else {
                keys.add(new OrderBy.Key(key.src(), keyIfNeeded(key.value(), cx), key.descending(), key.nulls()));
            }
        }
        return new OrderBy(order.src(), keys);
    }

    private static Expr number(Expr value, Lowering cx) {
        return Call.of("_SORT_NUMBER", Lists.json(value, cx.analysis()));
    }

    private static Expr text(Expr value, Lowering cx) {
        return Call.of("_JSON_TO_TEXT", Lists.json(value, cx.analysis()));
    }
}
