package io.dtmigrate.rewrite.nested;

import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.OrderBy;
import io.dtmigrate.ast.Src;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.clauses.ExprEquality;
import io.dtmigrate.rewrite.table.Invocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** ARRAY_AGG and its kin. */
final class ArrayAggregates {
    private ArrayAggregates() {}

    static Expr listed(Call call, Analysis analysis) {
        String name = call.name().key();
        Expr value = Lists.unwrapped(call.arguments().get(0), analysis);
        if (name.equals("ARRAY_UNION_AGG")) {
            Expr lists = collect(call, Lists.of(value, analysis), false, null);
            return Lists.of(Call.of("ARRAY_DISTINCT", Call.of("_DEFINED", Call.of("_CONCATENATED", lists))), analysis);
        }
        Type type = analysis.type(value);
        boolean distinct = call.has(Call.Modifier.DISTINCT) || name.equals("ARRAY_UNIQUE_AGG");
        if (distinct && (type.isJson() || type.element() != null)) {
            Expr keys = collect(call, JsonComparison.key(value), true, null);
            Expr values = Lists.mapped(keys, key -> Call.of("_FROM_JSON_TEXT", key), analysis);
            OrderBy order = call.withinGroup();
            return order == null
                    ? values
                    : ListCalls.ordered(values, !order.keys().get(0).descending());
        }
        return collect(call, type.is(Kind.NULL) ? Call.of("TO_VARIANT", value) : value, distinct, call.withinGroup());
    }

    private static Call collect(Call call, Expr value, boolean distinct, @Nullable OrderBy order) {
        Set<Call.Modifier> modifiers = distinct ? Set.of(Call.Modifier.DISTINCT) : Set.of();
        return new Call(Src.NONE, ObjectName.of(Ident.of("_COLLECT")), List.of(value), modifiers, order, call.over());
    }

    /** {@code ARRAY_AGG(x) WITHIN GROUP (ORDER BY x)}: collects the values, and then sorts the array. */
    static @Nullable Expr sorted(Invocation invocation) {
        Call call = invocation.call();
        List<OrderBy.Key> keys = Objects.requireNonNull(call.withinGroup()).keys();
        Expr value = invocation.get("x");
        boolean distinct = call.has(Call.Modifier.DISTINCT);
        if (!distinct && !ExprEquality.of(value, keys.get(0).value(), invocation.cx())) {
            return null;
        }
        Expr list = collect(call, value, distinct, null);
        return invocation.cx().lower(ListCalls.ordered(list, !keys.get(0).descending()));
    }

    /** For a target whose aggregates have no order: each value is collected with its keys, and sorted afterwards. */
    static Expr withKeys(Invocation invocation) {
        Lowering cx = invocation.cx();
        Call call = invocation.call();
        List<Expr> fields = new ArrayList<>();
        List<Boolean> descending = new ArrayList<>();
        for (OrderBy.Key key : Objects.requireNonNull(call.withinGroup()).keys()) {
            Expr lowered = cx.lower(key.value());
            if (cx.type(key.value()).nullable()) {
                addKey(fields, Form.of(nullsAreLargest(key) ? "$1 IS NULL" : "$1 IS NOT NULL", lowered));
                descending.add(key.descending());
            }
            addKey(fields, lowered);
            descending.add(key.descending());
        }
        Expr value = invocation.lowered("x");
        Form pairs = Form.of(
                "COLLECT_LIST(NAMED_STRUCT($1, 'v', $2)) $3",
                fields,
                value,
                call.over() == null ? null : cx.lower(call.over()));
        boolean simple = !descending.contains(!descending.get(0)) && !JsonComparison.isOpaque(invocation.type("x"), cx);
        Form list = simple
                ? Form.of(descending.get(0) ? "SORT_ARRAY($1, FALSE).v" : "SORT_ARRAY($1).v", pairs)
                : Form.of("ARRAY_SORT($1, (x_, y_) -> CASE $2 ELSE 0 END).v", pairs, comparisons(descending));
        cx.note("an array has no order of its own on " + cx.title()
                + ", so its values are collected with their keys and then sorted");
        return invocation.type("x").nullable() ? Form.of("ARRAY_COMPACT($1)", list) : list;
    }

    private static void addKey(List<Expr> fields, Expr key) {
        fields.add(Expr.Literal.of("k" + fields.size() / 2));
        fields.add(key);
    }

    private static Form comparisons(List<Boolean> descending) {
        List<Form> branches = new ArrayList<>();
        for (int i = 0; i < descending.size(); i++) {
            int less = descending.get(i) ? 1 : -1;
            branches.add(Form.of("WHEN x_.$1 < y_.$1 THEN $2 WHEN x_.$1 > y_.$1 THEN $3", "k" + i, less, -less));
        }
        return Form.sequence(Form.Gap.SPACE, branches);
    }

    /** For a target whose ARRAY_AGG has an ORDER BY with no NULLS clause, and sorts NULL first. */
    static Expr inOrder(Invocation invocation) {
        Lowering cx = invocation.cx();
        OrderBy order = Objects.requireNonNull(invocation.call().withinGroup());
        Expr value = invocation.lowered("x");
        if (order.keys().size() > 1) {
            cx.warn(
                    "the manual of " + cx.title() + " shows ARRAY_AGG with only one sort key",
                    "Run it once there, and compare the order of the elements.");
            return Form.of("ARRAY_AGG($1 $2)", value, cx.lower(order));
        }
        OrderBy.Key key = order.keys().get(0);
        Expr by = cx.lower(key.value());
        String direction = key.descending() ? "DESC" : null;
        if (!cx.type(key.value()).nullable() || !nullsAreLargest(key)) {
            return Form.of("ARRAY_AGG($1 ORDER BY $2 $3)", value, by, direction);
        }
        cx.note("NULL sorts lowest on " + cx.title() + ", so the values with a NULL key are collected apart");
        Form keyed = Form.of("ARRAY_AGG(IF($2 IS NULL, NULL, $1) ORDER BY $2 $3)", value, by, direction);
        Form unkeyed = Form.of("ARRAY_AGG(IF($2 IS NULL, $1, NULL))", value, by);
        return Form.of(key.descending() ? "CONCAT($2, $1)" : "CONCAT($1, $2)", keyed, unkeyed);
    }

    /** Collects each value with its one key, and sorts by that. Values whose key is NULL are collected apart. */
    static @Nullable Expr byKey(Invocation invocation) {
        Lowering cx = invocation.cx();
        List<OrderBy.Key> keys =
                Objects.requireNonNull(invocation.call().withinGroup()).keys();
        if (keys.size() > 1) {
            return null;
        }
        OrderBy.Key key = keys.get(0);
        Expr value = invocation.lowered("x");
        Expr by = cx.lower(key.value());
        Form pair = Form.of("IF($1 IS NULL OR $2 IS NULL, NULL, NAMED_STRUCT('k', $1, 'v', $2))", by, value);
        Form rising = Form.of("TRANSFORM(ARRAY_SORT_BY_KEY(ARRAY_AGG($1), x_ -> x_.k), x_ -> x_.v)", pair);
        Form keyed = key.descending() ? Form.of("REVERSE($1)", rising) : rising;
        if (!cx.type(key.value()).nullable()) {
            return keyed;
        }
        Form unkeyed = Form.of("ARRAY_AGG(IF($1 IS NULL, $2, NULL))", by, value);
        return Form.of(nullsAreLargest(key) == key.descending() ? "CONCAT($2, $1)" : "CONCAT($1, $2)", keyed, unkeyed);
    }

    private static boolean nullsAreLargest(OrderBy.Key key) {
        return key.nulls() == OrderBy.Nulls.UNSTATED || (key.nulls() == OrderBy.Nulls.FIRST) == key.descending();
    }
}
