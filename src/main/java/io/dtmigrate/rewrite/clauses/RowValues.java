package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.analysis.Binding;
import io.dtmigrate.analysis.ElementTypes;
import io.dtmigrate.analysis.FromSource;
import io.dtmigrate.analysis.OutputColumns;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.OrderBy;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Computes some expressions of a SELECT once for each input row, in a subquery around its FROM clause.
 *
 * <pre>
 * SELECT f(x, t.a) FROM t
 * SELECT f(t.value_1, t.a) FROM (SELECT *, x AS value_1 FROM t) AS t
 * </pre>
 *
 * <p>Over several relations, the subquery lists each column that the SELECT reads in place of the star.
 */
final class RowValues {
    private final Select original;
    private final Map<Node, Ident> columns = new IdentityHashMap<>();
    private final Lowering cx;
    private final List<FromSource> sources;
    private final Ident name;
    private final List<Select.Item> inner = new ArrayList<>();
    private final List<Ident> added = new ArrayList<>();
    private final Map<String, Ident> exports = new HashMap<>();
    private final Set<String> taken = new HashSet<>();
    private boolean possible = true;

    /**
     * One new column.
     *
     * @param uses the nodes that it replaces
     * @param name gets a number if it is taken, or is {@code value}
     * @param alias that of a select item with this value, which the column takes if no other can have it
     */
    record Value(
            Expr definition,
            List<Expr> uses,
            String name,
            @Nullable Ident alias) {}

    private RowValues(Select original, Lowering cx) {
        this.original = original;
        this.cx = cx;
        sources = cx.sources(original);
        Ident only = sources.size() == 1 ? sources.get(0).name() : null;
        name = only != null ? only.detached() : QueryParts.freshName("computed", QueryParts.sourceNames(original, cx));
        sources.forEach(source -> source.columns().keys().forEach(key -> taken.add(key.toUpperCase(Locale.ROOT))));
        original.items().forEach(item -> taken.add(OutputColumns.key(item).toUpperCase(Locale.ROOT)));
    }

    /** The query with these nodes of it computed first, in columns named after {@code prefix}; null if that cannot be done. */
    static @Nullable Query compute(Select original, Query query, List<Expr> values, String prefix, Lowering cx) {
        List<Value> numbered = IntStream.range(0, values.size())
                .mapToObj(i -> new Value(values.get(i), List.of(values.get(i)), prefix + "_" + (i + 1), null))
                .toList();
        return new RowValues(original, cx).compute(query, numbered, List.of());
    }

    /** The same for values with several uses. The subquery also takes these of the conditions that AND joins in WHERE. */
    static @Nullable Query share(Select original, Query query, List<Value> values, List<Expr> conditions, Lowering cx) {
        return new RowValues(original, cx).compute(query, values, conditions);
    }

    private @Nullable Query compute(Query query, List<Value> values, List<Expr> conditions) {
        Select select = (Select) query.body();
        if (sources.size() == 1) {
            inner.add(Select.Item.of(Expr.Star.of(), null));
        }
        List<Select.Item> computed = new ArrayList<>();
        for (Value value : values) {
            Ident column = name(value);
            added.add(column);
            value.uses.forEach(use -> columns.put(use, column));
            computed.add(Select.Item.of(moved(value.definition), column));
        }
        Select.Filter early = null;
        if (!conditions.isEmpty()) {
            List<Expr> rest = ValueUses.conditions(select).stream()
                    .filter(condition -> conditions.stream().noneMatch(other -> other == condition))
                    .toList();
            early = rest.isEmpty()
                    ? Trees.map(Objects.requireNonNull(select.where()), condition -> moved((Expr) condition))
                    : QueryParts.filter(
                            null, "WHERE", conditions.stream().map(this::moved).toList());
            select = select.withWhere(QueryParts.filter(select.where(), "WHERE", rest));
        }
        List<Select.Item> items = new ArrayList<>();
        for (Select.Item item : select.items()) {
            items.addAll(item.value() instanceof Expr.Star star ? star(item, star) : List.of(rewritten(item, false)));
        }
        Select outer =
                rewritten(select.withItems(List.of()).withFrom(null), false).withItems(items);
        OrderBy order = query.order() == null ? null : rewritten(query.order(), false);
        inner.addAll(computed);
        From from = From.of(
                Relation.Derived.of(Query.of(Select.of(inner, select.from()).withWhere(early)), name));
        return possible ? query.withBody(outer.withFrom(from)).withOrder(order) : null;
    }

    private Expr moved(Expr value) {
        return QueryParts.copy(ColumnNames.withoutAliases(value, original, cx));
    }

    private Ident name(Value value) {
        Ident alias = value.alias;
        if (alias != null
                && QueryParts.isOnlyName(cx.columns(original), alias.key())
                && sources.stream().allMatch(source -> lacks(source, alias))) {
            return alias.detached();
        }
        int number = 1;
        while (taken.contains("VALUE_" + number)) {
            number++;
        }
        return QueryParts.freshName(value.name.equals("value") ? "value_" + number : value.name, taken);
    }

    private static boolean lacks(FromSource source, Ident column) {
        return !source.columns().open() && source.columns().keys().stream().noneMatch(column.key()::equalsIgnoreCase);
    }

    private List<Select.Item> star(Select.Item item, Expr.Star star) {
        if (sources.size() <= 1) {
            return QueryParts.hiding(List.of(item), name, added);
        }
        List<Select.Item> listed = Stars.listed(star, star, true, cx);
        if (listed == null) {
            possible = false;
            return List.of(item);
        }
        return listed.stream()
                .map(each -> QueryParts.keepingName(each, export((Expr.Column) each.value())))
                .toList();
    }

    @SuppressWarnings("unchecked")
    private <T extends Node> T rewritten(T node, boolean inSubquery) {
        Ident computed = columns.get(node);
        if (computed != null) {
            return (T) new Expr.Column(node.src(), List.of(name, computed));
        }
        if (node instanceof Select.Item item) {
            Expr value = rewritten(item.value(), inSubquery);
            Ident own = columns.get(item.value());
            boolean isNamed = own != null && own.key().equals(OutputColumns.key(item));
            return (T) (isNamed ? new Select.Item(item.src(), value, null) : QueryParts.keepingName(item, value));
        }
        if (node instanceof Expr.Column column && sources.size() == 1 && !inSubquery && looksLikeAlias(column)) {
            return (T) new Expr.Column(column.src(), List.of(name, column.name().detached()));
        }
        if (!(node instanceof Expr.Column column) || sources.size() <= 1) {
            return Trees.map(node, child -> rewritten(child, inSubquery || node instanceof Query));
        }
        if (!(cx.binding(column) instanceof Binding.OfColumn of)
                || (of.source() != null
                        && QueryParts.indexOf(sources, of.source().relation()) < 0)) {
            return node;
        }
        // In a subquery, a column of unknown origin may be the subquery's own. An array's element would lose its
        // VARIANT rules.
        possible &= (of.source() != null || !inSubquery) && !ElementTypes.isElement(column, cx.analysis());
        return (T) export(column);
    }

    /** In {@code SELECT f(x) AS x, x FROM t} with no DDL for t, only the first x shows that the second is a column. */
    private boolean looksLikeAlias(Expr.Column column) {
        return column.parts().size() == 1
                && sources.get(0).columns().open()
                && cx.binding(column) instanceof Binding.OfColumn of
                && of.source() == sources.get(0)
                && original.items().stream()
                        .anyMatch(item -> item.alias() != null
                                && item.alias().key().equals(column.name().key()));
    }

    private Expr export(Expr.Column column) {
        String table = column.parts().size() > 1
                ? column.parts().get(column.parts().size() - 2).key()
                : "";
        Ident export = exports.computeIfAbsent(table + "." + column.name().key(), key -> {
            String own = column.name().text();
            boolean keepsName = Ident.isPlain(own)
                    && exports.values().stream().noneMatch(other -> other.text().equalsIgnoreCase(own));
            Ident alias = keepsName ? null : QueryParts.freshName("input_" + (exports.size() + 1), taken);
            inner.add(Select.Item.of(new Expr.Column(Src.NONE, Loops.map(column.parts(), Ident::detached)), alias));
            return alias == null ? column.name().detached() : alias;
        });
        return new Expr.Column(column.src(), List.of(name, export));
    }
}
