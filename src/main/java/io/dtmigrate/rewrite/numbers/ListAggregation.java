package io.dtmigrate.rewrite.numbers;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.OrderBy;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.clauses.ExprEquality;
import io.dtmigrate.rewrite.table.Implementations;
import io.dtmigrate.rewrite.table.Invocation;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** LISTAGG, where a target's own aggregate cannot sort as Snowflake's does. */
final class ListAggregation {
    private ListAggregation() {}

    static void register(Implementations java) {
        java.rule("JoinSortedSet", ListAggregation::sortedSet);
        java.rule("GroupConcat", ListAggregation::groupConcat);
        java.rule("JoinSortedList", ListAggregation::sortedList);
        java.rule("JoinBesideDistincts", ListAggregation::besideDistincts);
    }

    /** Spark's optimizer fails on a sorted LISTAGG in a query that has two DISTINCT aggregates. */
    private static @Nullable Expr besideDistincts(Invocation call) {
        Node block = Objects.requireNonNullElse(call.cx().enclosing(Query.class), call.call());
        long distincts = Trees.find(block, Call.class).stream()
                .filter(other -> other.has(Call.Modifier.DISTINCT))
                .count();
        return distincts < 2 ? null : sortedList(call);
    }

    private static Expr sortedList(Invocation call) {
        Call plain = NumberExprs.aggregate(call.call(), "_COLLECT", call.get("x"));
        Call list = new Call(
                plain.src(),
                plain.name(),
                plain.arguments(),
                plain.modifiers(),
                call.call().withinGroup(),
                plain.over());
        return call.cx().call("_JOIN_TEXTS", list, call.get("separator"));
    }

    /** With DISTINCT, the only sort key is the value itself, which sorts by its own type and not as text. */
    private static Expr sortedSet(Invocation call) {
        Lowering cx = call.cx();
        OrderBy.Key key =
                Objects.requireNonNull(call.call().withinGroup()).keys().get(0);
        Expr written = call.call().arguments().get(0);
        Type keyType = cx.type(key.value());
        if (!keyType.isUnknown() && keyType.kind() != cx.type(written).kind()) {
            return cx.refuse("a LISTAGG(DISTINCT) that is sorted by another value");
        }
        Expr value = keyType.isJson() ? call.get("x") : written;
        Type type = cx.type(value);
        Expr set = NumberExprs.aggregate(call.call(), "_SORTED_SET", value, Expr.Literal.of(!key.descending()));
        if (!type.is(Kind.TEXT)) {
            Expr item = cx.typed(Form.of("item"), type.orNull(false));
            set = Call.of("_EACH_ITEM", set, cx.cast(item, Type.TEXT));
        }
        return cx.call("_JOIN_TEXTS", set, call.get("separator"));
    }

    /** The manual shows one sort key there, with no NULLS clause, and NULL sorts as the smallest value. */
    private static @Nullable Expr groupConcat(Invocation call) {
        Lowering cx = call.cx();
        OrderBy order = call.call().withinGroup();
        Expr.Literal constant = cx.literal(call.get("separator"));
        if (constant == null || constant.kind() != Expr.Literal.Kind.STRING) {
            return null;
        }
        Expr separator = Expr.Literal.of(constant.value());
        Expr x = call.lowered("x");
        if (order == null || order.keys().size() > 1) {
            if (order != null) {
                cx.warn(
                        "the manual of " + cx.title() + " shows GROUP_CONCAT with only one sort key",
                        "Check that the statement is accepted, and compare this column on both engines.");
            }
            return concatenation(x, order == null ? null : cx.lower(order), separator, call);
        }
        OrderBy.Key key = order.keys().get(0);
        Expr k = cx.lower(key.value());
        Form sorted = Form.of("ORDER BY $1 $2", k, key.descending() ? "DESC" : null);
        boolean nullsFirst =
                key.nulls() == OrderBy.Nulls.UNSTATED ? key.descending() : key.nulls() == OrderBy.Nulls.FIRST;
        if (nullsFirst != key.descending()
                || !cx.type(key.value()).nullable()
                || ExprEquality.of(key.value(), call.call().arguments().get(0), cx)) {
            return concatenation(x, sorted, separator, call);
        }
        cx.note("GROUP_CONCAT takes no NULLS clause, so the values whose sort key is NULL are joined apart");
        String item = "CASE WHEN $1 IS $2 THEN CONCAT($3, $4) END";
        Expr keyed = concatenation(Form.of(item, k, "NOT NULL", separator, x), sorted, Expr.Literal.of(""), call);
        Expr unkeyed = concatenation(Form.of(item, k, "NULL", separator, x), null, Expr.Literal.of(""), call);
        return Form.of(
                "SUBSTR(CONCAT($1), $2)",
                nullsFirst ? List.of(unkeyed, keyed) : List.of(keyed, unkeyed),
                constant.value().codePointCount(0, constant.value().length()) + 1);
    }

    private static Expr concatenation(Expr value, @Nullable Node order, Expr separator, Invocation call) {
        boolean distinct = call.call().has(Call.Modifier.DISTINCT);
        return Form.of(
                distinct
                        ? "COALESCE(GROUP_CONCAT(DISTINCT $1 $2 SEPARATOR $3) $4, '')"
                        : "COALESCE(GROUP_CONCAT($1 $2 SEPARATOR $3) $4, '')",
                value,
                order,
                separator,
                NumberExprs.over(call));
    }
}
