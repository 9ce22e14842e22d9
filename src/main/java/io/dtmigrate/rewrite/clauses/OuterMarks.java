package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.analysis.FromSource;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.ast.Unsupported;
import io.dtmigrate.diag.QueryCode;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.Reshape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Rewrites {@code FROM a, b WHERE a.k = b.k(+)} as {@code FROM a LEFT JOIN b ON a.k = b.k}. */
public final class OuterMarks implements Reshape<Select> {
    @Override
    public boolean applies(Select select, Lowering cx) {
        return select.from() != null
                && !select.from().joins().isEmpty()
                && select.where() != null
                && !Trees.find(select.where(), Expr.OuterMark.class).isEmpty();
    }

    @Override
    public Node apply(Select original, Select select, Lowering cx) {
        From from = Objects.requireNonNull(select.from());
        if (from.joins().stream().anyMatch(join -> join.kind() != From.Kind.COMMA || join.on() != null)
                || cx.sources(original).size() != from.joins().size() + 1) {
            return refused(select, "(+) beside a JOIN", cx);
        }
        List<FromSource> sources = cx.sources(original);
        Map<Integer, List<Expr>> conditions = new HashMap<>();
        Map<Integer, Set<Integer>> needs = new HashMap<>();
        List<Expr> filters = new ArrayList<>();
        for (Expr condition :
                QueryParts.conjuncts(Objects.requireNonNull(select.where()).condition())) {
            Set<Integer> marked = new HashSet<>();
            Trees.find(condition, Expr.OuterMark.class).forEach(mark -> marked.addAll(tables(mark, sources, cx)));
            if (marked.isEmpty()) {
                filters.add(condition);
                continue;
            }
            Set<Integer> read = tables(condition, sources, cx);
            if (marked.size() > 1 || read.contains(-1)) {
                return refused(select, "(+) in a condition whose columns do not each name their table", cx);
            }
            int optional = marked.iterator().next();
            read.remove(optional);
            needs.computeIfAbsent(optional, table -> new HashSet<>()).addAll(read);
            conditions.computeIfAbsent(optional, table -> new ArrayList<>()).add(unmarked(condition));
        }
        List<Integer> order = order(sources.size(), needs);
        boolean moved = !order.equals(order.stream().sorted().toList());
        if (order.size() < sources.size() || needs.containsValue(Set.of())) {
            return refused(select, "(+) that joins a table to no other, or in a circle,", cx);
        }
        if (moved && sources.stream().anyMatch(source -> source.name() == null || isLateral(source.relation()))) {
            return refused(select, "(+) beside a table function or an unnamed subquery", cx);
        }
        List<Relation> relations = QueryParts.relations(from);
        List<From.Join> joins = new ArrayList<>();
        for (int table : order.subList(1, order.size())) {
            List<Expr> on = conditions.get(table);
            joins.add(
                    on == null
                            ? From.Join.of(From.Kind.COMMA, relations.get(table), null)
                            : From.Join.of(From.Kind.LEFT, relations.get(table), Expr.Chain.of(Operator.AND, on)));
        }
        return select.withItems(moved ? withStarsByTable(select.items(), sources) : select.items())
                .withFrom(new From(from.src(), relations.get(order.get(0)), joins))
                .withWhere(QueryParts.filter(select.where(), "WHERE", filters));
    }

    /** The positions in FROM of the tables whose columns a node reads; -1 for a column of unknown origin. */
    private static Set<Integer> tables(Node node, List<FromSource> sources, Lowering cx) {
        Set<Integer> tables = new HashSet<>();
        for (Expr.Column column : Trees.find(node, Expr.Column.class)) {
            Relation relation = cx.analysis().relation(column);
            if (cx.binding(column) != null) {
                tables.add(relation == null ? -1 : QueryParts.indexOf(sources, relation));
            }
        }
        return tables;
    }

    /** The written order, but with each optional table after those that it is joined to. A circle is left out. */
    private static List<Integer> order(int count, Map<Integer, Set<Integer>> needs) {
        List<Integer> order = new ArrayList<>();
        for (int table = 0; table < count; table++) {
            if (!order.contains(table) && order.containsAll(needs.getOrDefault(table, Set.of()))) {
                order.add(table);
                table = -1;
            }
        }
        return order;
    }

    private static boolean isLateral(Relation relation) {
        return relation instanceof Relation.TableCall
                || (relation instanceof Relation.Derived derived && derived.lateral());
    }

    /** {@code *} lists the tables in the order in which they were written. */
    private static List<Select.Item> withStarsByTable(List<Select.Item> items, List<FromSource> sources) {
        List<Select.Item> listed = new ArrayList<>();
        for (Select.Item item : items) {
            if (!(item.value() instanceof Expr.Star star) || !star.qualifier().isEmpty()) {
                listed.add(item);
            } else if (star.isPlain()) {
                sources.forEach(source -> listed.add(Select.Item.of(
                        Expr.Star.of(Objects.requireNonNull(source.name()).detached()), null)));
            } else {
                listed.add(Select.Item.of(new Unsupported(star.src(), "this form of * beside (+)", List.of()), null));
            }
        }
        return listed;
    }

    private static Expr unmarked(Expr condition) {
        return (Expr) Trees.up(
                condition, (original, rebuilt) -> rebuilt instanceof Expr.OuterMark mark ? mark.column() : rebuilt);
    }

    private static Select refused(Select select, String what, Lowering cx) {
        cx.refuse(
                QueryCode.NO_CONSTRUCT,
                what + " has no translation for " + cx.title(),
                "Write LEFT JOIN ... ON in the source.");
        return select.withWhere(null);
    }
}
