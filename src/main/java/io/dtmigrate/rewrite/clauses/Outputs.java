package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.analysis.Binding;
import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.OutputColumns;
import io.dtmigrate.analysis.Type;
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
import io.dtmigrate.diag.QueryCode;
import io.dtmigrate.rewrite.Lowering;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Renames and casts a query's columns to match a declared column list. For {@code (total NUMBER(10, 2))},
 * {@code SELECT a + b} becomes {@code SELECT CAST(a + b AS NUMBER(10, 2)) AS total}. Where that would disturb another
 * clause, an outer SELECT does it.
 */
public final class Outputs {
    private final List<Ident> names;
    private final List<@Nullable Type> types;
    private final Columns columns;
    private final Lowering cx;

    private Outputs(List<Ident> names, List<@Nullable Type> types, Columns columns, Lowering cx) {
        this.names = names;
        this.types = types;
        this.columns = columns;
        this.cx = cx;
    }

    /**
     * The Snowflake query whose columns have these names and types. It leaves {@code cx} analysed for the result.
     *
     * @param prepared a query of the tree that {@code cx} has prepared
     * @param names empty to keep them
     * @param types empty to keep them all; a null keeps one
     */
    public static Query conform(Query prepared, List<Ident> names, List<@Nullable Type> types, Lowering cx) {
        Query result = conformed(prepared, cx.columns(prepared), names, types, cx);
        if (result != prepared) {
            cx.analyse(result);
        }
        return result;
    }

    /** The same, for a caller that analyses a larger tree afterwards. */
    static Query conformed(Query query, Columns columns, List<Ident> names, List<@Nullable Type> types, Lowering cx) {
        return new Outputs(names, types, columns, cx).query(query);
    }

    /** A branch of a set operation, with these types. */
    static Query.Body conformed(Query.Body branch, Columns columns, List<@Nullable Type> types, Lowering cx) {
        Query query = QueryParts.query(branch);
        Query result = conformed(query, columns, List.of(), types, cx);
        if (result == query) {
            return branch;
        }
        return branch instanceof Query.Nested ? new Query.Nested(branch.src(), result) : result.body();
    }

    private Query query(Query query) {
        int count = Math.max(names.size(), types.size());
        if (count > 0 && !columns.open() && count != columns.fields().size()) {
            cx.refuse(
                    QueryCode.NO_CONSTRUCT,
                    "the query gives " + columns.fields().size() + " columns, where " + count + " are expected",
                    "Correct it in the source: Snowflake rejects it too.");
            return query;
        }
        boolean casts = IntStream.range(0, count).anyMatch(this::isCast);
        if (!casts && IntStream.range(0, count).noneMatch(this::isRenamed)) {
            return query;
        }
        if (query.body() instanceof Select select && fitsInPlace(select, query.order())) {
            return query.withBody(inPlace(select));
        }
        if (query.body() instanceof Select select && query.order() == null && select.groupBy() == null) {
            List<Select.Item> listed = onlyStar(select);
            if (listed != null && !(casts && select.distinct())) {
                return query.withBody(inPlace(select.withItems(listed)));
            }
        }
        if (!casts
                && query.order() == null
                && query.body() instanceof Query.SetOperation operation
                && operation.operators().stream().noneMatch(Query.SetOperator::byName)
                && operation.branches().get(0) instanceof Select first
                && fitsInPlace(first, null)) {
            List<Query.Body> branches = new ArrayList<>(operation.branches());
            branches.set(0, inPlace(first));
            return query.withBody(new Query.SetOperation(operation.src(), branches, operation.operators()));
        }
        return outerSelect(query, count);
    }

    /** The columns of {@code SELECT * FROM t}, listed; null for any other select list. */
    private @Nullable List<Select.Item> onlyStar(Select select) {
        Select.Item first = select.items().get(0);
        List<Select.Item> listed = select.items().size() == 1
                        && select.qualify() == null
                        && cx.sources(select).size() == 1
                        && first.value() instanceof Expr.Star star
                ? Stars.listed(star, star, false, cx)
                : null;
        return listed == null ? null : Stars.placed(listed, first);
    }

    private @Nullable Field field(int index) {
        return columns.open() ? null : columns.fields().get(index);
    }

    private boolean isRenamed(int index) {
        Field field = field(index);
        return index < names.size()
                && (field == null || !field.key().equals(names.get(index).key()));
    }

    private boolean isCast(int index) {
        Type to = index < types.size() ? types.get(index) : null;
        Field field = field(index);
        return to != null && !to.isUnknown() && (field == null || !isHeldAs(field.type(), to));
    }

    /** Whether the target stores both in the same type, so that no cast is needed. */
    private static boolean isHeldAs(Type from, Type to) {
        if (from.isJson() && to.isJson()) {
            return true;
        }
        return from.kind() == to.kind()
                && from.droppedDigits() == to.droppedDigits()
                && (!to.isExact() || (from.precision() == to.precision() && from.scale() == to.scale()))
                && Objects.equals(from.element(), to.element())
                && from.members().equals(to.members());
    }

    private Expr cast(Expr value, int index) {
        return isCast(index) ? QueryParts.cast(value, Objects.requireNonNull(types.get(index)), cx) : value;
    }

    /** Whether the select list can be edited in place: no DISTINCT, position or alias depends on what changes. */
    private boolean fitsInPlace(Select select, @Nullable OrderBy order) {
        if (columns.open() || select.items().stream().anyMatch(item -> item.value() instanceof Expr.Star)) {
            return false;
        }
        Set<String> changed = new HashSet<>();
        Set<String> sureColumns = new HashSet<>();
        boolean casts = false;
        for (int i = 0; i < select.items().size(); i++) {
            casts |= isCast(i);
            Select.Item item = select.items().get(i);
            if (isCast(i) || isRenamed(i)) {
                changed.add(OutputColumns.key(item));
                changed.add(i < names.size() ? names.get(i).key() : "");
            }
            if (item.alias() == null
                    && item.value() instanceof Expr.Column column
                    && cx.binding(column) instanceof Binding.OfColumn) {
                sureColumns.add(column.name().key());
            }
        }
        if (casts && (select.distinct() || usesPositions(select, order))) {
            return false;
        }
        // SELECT x shows that x is a column even with no DDL, and before HAVING a column wins over an alias.
        Set<String> doubtful = new HashSet<>(changed);
        doubtful.removeIf(key -> sureColumns.contains(key) && isOnlyKeptName(key, select));
        Select early = select.withHaving(null).withQualify(null);
        return !mentions(early, doubtful, false)
                && Stream.of(select.having(), select.qualify())
                        .noneMatch(late -> late != null && mentions(late, changed, false))
                && (order == null || !mentions(order, changed, true));
    }

    /** Whether one item has this name, and no item gains or loses it. */
    private boolean isOnlyKeptName(String key, Select select) {
        return QueryParts.isOnlyName(columns, key)
                && IntStream.range(0, select.items().size())
                        .noneMatch(i -> isRenamed(i)
                                && (names.get(i).key().equals(key)
                                        || OutputColumns.key(select.items().get(i))
                                                .equals(key)));
    }

    private static boolean usesPositions(Select select, @Nullable OrderBy order) {
        return Groupings.countsItems(select)
                || (order != null && order.keys().stream().anyMatch(key -> OutputColumns.position(key.value()) > 0));
    }

    /** Whether one of these names is used where it could mean a select alias. In ORDER BY, aliases win over columns. */
    private boolean mentions(Node root, Set<String> keys, boolean aliasesWin) {
        List<Node> found = new ArrayList<>();
        Trees.walk(root, node -> {
            if (node instanceof Expr.Column column
                    && column.parts().size() == 1
                    && keys.contains(column.name().key())
                    && (aliasesWin || !isKnownColumn(column))) {
                found.add(node);
            }
            return found.isEmpty();
        });
        return !found.isEmpty();
    }

    private boolean isKnownColumn(Expr.Column column) {
        return cx.binding(column) instanceof Binding.OfColumn of
                && of.source() != null
                && of.source().columns().find(of.field().key()) != null;
    }

    private Select inPlace(Select select) {
        List<Select.Item> items = new ArrayList<>(select.items());
        for (int i = 0; i < items.size(); i++) {
            Select.Item item = items.get(i);
            if (isRenamed(i)) {
                items.set(
                        i,
                        new Select.Item(
                                item.src(), cast(item.value(), i), names.get(i).detached()));
            } else if (isCast(i)) {
                items.set(i, QueryParts.keepingName(item, cast(item.value(), i)));
            }
        }
        return select.withItems(items);
    }

    private Query outerSelect(Query query, int count) {
        boolean named = QueryParts.isNamed(columns);
        List<Ident> inner = new ArrayList<>();
        List<Select.Item> items = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Field field = field(i);
            Ident own = field == null || field.key().isEmpty() ? Ident.of("column" + (i + 1)) : field.name();
            Ident wanted = i < names.size() ? names.get(i).detached() : own;
            inner.add(named ? own : names.isEmpty() ? Ident.of("column" + (i + 1)) : wanted);
            boolean same = !isCast(i) && inner.get(i).key().equals(wanted.key());
            items.add(Select.Item.of(cast(Expr.Column.of(inner.get(i)), i), same ? null : wanted));
        }
        Relation.Alias alias = new Relation.Alias(Src.NONE, Ident.of("unconverted"), named ? List.of() : inner);
        return Query.of(Select.of(items, From.of(new Relation.Derived(Src.NONE, false, query, alias))));
    }
}
