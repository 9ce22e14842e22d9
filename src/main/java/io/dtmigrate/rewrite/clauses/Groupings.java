package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.analysis.Binding;
import io.dtmigrate.analysis.OutputColumns;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Feature;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.Reshape;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists the keys of GROUP BY ALL, and rewrites the forms of ROLLUP and CUBE that a target lacks.
 * {@code GROUP BY a, ROLLUP (b)} becomes {@code GROUP BY GROUPING SETS ((a, b), (a))}.
 */
final class Groupings implements Reshape<Select> {
    private static final int MOST_SETS = 4096;

    @Override
    public boolean applies(Select select, Lowering cx) {
        return select.groupBy() != null && (select.groupBy().keys().isEmpty() || OutputColumns.hasTotals(select));
    }

    /** Whether the keys depend on the select list, as in {@code GROUP BY ALL} and {@code GROUP BY 1}. */
    static boolean countsItems(Select select) {
        Select.GroupBy group = select.groupBy();
        return group != null && (group.keys().isEmpty() || group.keys().stream().anyMatch(Groupings::hasPosition));
    }

    private static boolean hasPosition(Expr key) {
        return isList(key)
                ? Trees.children(key).stream().anyMatch(child -> hasPosition((Expr) child))
                : OutputColumns.position(key) > 0;
    }

    /** Every key, also those inside ROLLUP and its kin. A position gives its select item's expression. */
    static List<Expr> keys(Select select) {
        List<Expr> keys = new ArrayList<>();
        if (select.groupBy() != null) {
            addKeys(select.groupBy(), select, keys);
        }
        return keys;
    }

    private static void addKeys(Node list, Select select, List<Expr> keys) {
        for (Node key : Trees.children(list)) {
            if (isList(key) || nested((Expr) key) != null) {
                addKeys(key, select, keys);
            } else {
                keys.add(atPosition((Expr) key, select));
            }
        }
    }

    /** The select item's expression for a key such as {@code 2}; any other key itself. */
    static Expr atPosition(Expr key, Select select) {
        int position = OutputColumns.position(key);
        return position < 1 || position > select.items().size()
                ? key
                : select.items().get(position - 1).value();
    }

    static boolean isList(Node key) {
        return key instanceof Select.Grouping || key instanceof Expr.Row;
    }

    @Override
    public Node apply(Select original, Select select, Lowering cx) {
        Select.GroupBy group = Objects.requireNonNull(select.groupBy());
        if (countsItems(select) && select.items().stream().anyMatch(item -> item.value() instanceof Expr.Star)) {
            QueryParts.refuseUndeclared("this GROUP BY", cx);
            return select;
        }
        if (!group.keys().isEmpty()
                && !cx.supports(Feature.TOTALS_OF_NO_ROWS)
                && group.keys().stream().allMatch(key -> sets(key).contains(List.of()))) {
            cx.warn(
                    "where there are no rows to group, " + cx.title() + " may give no row for the grand total",
                    "It does not matter if the input is never empty.");
        }
        List<Expr> keys = group.keys().isEmpty() ? all(select, cx) : totals(group.keys(), select, cx);
        if (!keys.isEmpty()) {
            return select.withGroupBy(new Select.GroupBy(group.src(), keys));
        }
        Holds varies = varying(cx);
        return select.items().stream().allMatch(varies)
                ? select.withGroupBy(null)
                : onlyWithRows(select.withGroupBy(null), group.src());
    }

    /** Constant keys give no group for no rows, where an aggregate with no GROUP BY gives one. */
    private static Select onlyWithRows(Select select, Src group) {
        Select.Filter having = select.having();
        List<Expr> conditions = new ArrayList<>(having == null ? List.of() : List.of(having.condition()));
        conditions.add(Expr.Binary.of(Call.of("COUNT", Expr.Star.of()), Operator.GREATER, Expr.Literal.of(0)));
        return select.withHaving(new Select.Filter(
                having == null ? group : having.src(), "HAVING", Expr.Chain.of(Operator.AND, conditions)));
    }

    /** Whether a value can differ between groups. A constant or the clock cannot, and as a key would cost incremental refresh. */
    private static Holds varying(Lowering cx) {
        return new Holds(
                node -> {
                    if (node instanceof Expr.Column column) {
                        Binding binding = cx.binding(column);
                        return binding instanceof Binding.OfAlias alias
                                ? alias.assumed()
                                : binding instanceof Binding.OfColumn
                                        || column.parts().size() > 1;
                    }
                    return node instanceof Query
                            || (node instanceof Call call
                                    && (call.over() != null
                                            || cx.analysis().isGroupAggregate(call)
                                            || cx.analysis().isRandom(call)));
                },
                cx);
    }

    private static List<Expr> all(Select select, Lowering cx) {
        List<Expr> keys = new ArrayList<>();
        Set<String> folded = new HashSet<>();
        Holds varies = varying(cx);
        for (int i = 0; i < select.items().size(); i++) {
            Select.Item item = select.items().get(i);
            if (folds(item.value(), folded, cx)) {
                folded.add(OutputColumns.key(item));
            } else if (item.value() instanceof Expr.Column column && cx.binding(column) instanceof Binding.OfColumn) {
                keys.add(new Expr.Column(Src.NONE, Loops.map(column.parts(), Ident::detached)));
            } else if (varies.test(item)) {
                keys.add(Expr.Literal.of(i + 1));
            }
        }
        return keys;
    }

    private static boolean folds(Expr value, Set<String> foldedAliases, Lowering cx) {
        return cx.analysis().readsOtherRows(value)
                || Trees.find(value, Expr.Column.class).stream()
                        .anyMatch(column -> cx.binding(column) instanceof Binding.OfAlias
                                && foldedAliases.contains(column.name().key()));
    }

    private static List<Expr> totals(List<Expr> written, Select select, Lowering cx) {
        List<Expr> keys =
                written.stream().map(key -> withoutPositions(key, select)).toList();
        if (keys.stream().allMatch(Groupings::isSimple) && (keys.size() == 1 || cx.supports(Feature.MIXED_GROUPING))) {
            return keys;
        }
        List<List<Expr>> sets = List.of(List.of());
        for (Expr key : keys) {
            List<List<Expr>> own = sets(key);
            if ((long) sets.size() * own.size() > MOST_SETS) {
                return List.of(cx.refuse("a GROUP BY of over " + MOST_SETS + " sets"));
            }
            sets = sets.stream()
                    .flatMap(left -> own.stream().map(right -> joined(left, right)))
                    .toList();
        }
        List<Expr> rows = sets.stream()
                .<Expr>map(set -> new Expr.Row(
                        Src.NONE, set.stream().map(QueryParts::copy).toList()))
                .toList();
        cx.note("these keys are spelled out as GROUPING SETS, which " + cx.title() + " reads alike");
        return List.of(new Select.Grouping(Src.NONE, "GROUPING SETS", rows));
    }

    private static Expr withoutPositions(Expr key, Select select) {
        return isList(key) || nested(key) != null
                ? Trees.map(key, child -> withoutPositions((Expr) child, select))
                : QueryParts.copy(atPosition(key, select));
    }

    /** False for {@code ROLLUP ((a, b))} and {@code GROUPING SETS (ROLLUP (a))}, which not every target reads. */
    private static boolean isSimple(Expr key) {
        return !(key instanceof Select.Grouping grouping)
                || grouping.keys().stream()
                        .noneMatch(inner -> grouping.words().equals("GROUPING SETS")
                                ? nested(inner) != null
                                : inner instanceof Expr.Row);
    }

    private static Select.@Nullable Grouping nested(Expr key) {
        return key instanceof Call call
                        && List.of("ROLLUP", "CUBE").contains(call.name().key())
                ? new Select.Grouping(call.src(), call.name().key(), call.arguments())
                : null;
    }

    private static List<List<Expr>> sets(Expr key) {
        Select.Grouping grouping = key instanceof Select.Grouping own ? own : nested(key);
        if (grouping == null) {
            return List.of(members(key));
        }
        List<Expr> keys = grouping.keys();
        if (grouping.words().equals("GROUPING SETS")) {
            return keys.stream().flatMap(inner -> sets(inner).stream()).toList();
        }
        List<List<Expr>> sets = new ArrayList<>(List.of(List.of()));
        for (int i = keys.size() - 1; i >= 0 && sets.size() <= MOST_SETS; i--) {
            List<Expr> first = members(keys.get(i));
            List<List<Expr>> longer =
                    sets.stream().map(rest -> joined(first, rest)).toList();
            if (grouping.words().equals("ROLLUP")) {
                sets = new ArrayList<>(List.of(List.of()));
            }
            sets.addAll(0, longer);
        }
        return sets;
    }

    private static List<Expr> members(Expr key) {
        return key instanceof Expr.Row row ? row.items() : List.of(Trees.bare(key));
    }

    private static List<Expr> joined(List<Expr> left, List<Expr> right) {
        return Stream.concat(left.stream(), right.stream()).toList();
    }
}
