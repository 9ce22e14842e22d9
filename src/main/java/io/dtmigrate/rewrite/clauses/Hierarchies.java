package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.analysis.Binding;
import io.dtmigrate.analysis.FromSource;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.OrderBy;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.diag.QueryCode;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.SelectPass;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites CONNECT BY as a recursive CTE, which {@link CommonTables} then translates.
 *
 * <pre>
 * FROM staff START WITH boss IS NULL CONNECT BY boss = PRIOR id
 *
 * FROM (WITH RECURSIVE tree AS (
 *         SELECT staff.id, staff.boss, 1 AS level FROM staff WHERE boss IS NULL
 *         UNION ALL
 *         SELECT staff.id, staff.boss, parent.level + 1 FROM staff JOIN tree AS parent ON staff.boss = parent.id)
 *       SELECT * FROM tree) AS staff
 * </pre>
 */
public final class Hierarchies implements SelectPass {
    private static final Ident LEVEL = Ident.of("level");

    @Override
    public boolean applies(Select select, @Nullable OrderBy order, Lowering cx) {
        return select.where() != null
                && select.where().condition() instanceof Expr.Chain chain
                && chain.operands().get(0) instanceof Select.Hierarchy;
    }

    @Override
    public Query apply(Select original, Query query, Lowering cx) {
        List<FromSource> sources = cx.sources(original);
        if (sources.size() != 1) {
            return QueryParts.refused(query, "CONNECT BY over a join, outside a subquery,");
        }
        FromSource source = sources.get(0);
        boolean starred = original.items().stream().anyMatch(item -> item.value() instanceof Expr.Star);
        if (starred && source.columns().open()) {
            return query.withBody(QueryParts.refuseUndeclared("* with CONNECT BY", cx));
        }
        if (source.columns().find(LEVEL.key()) != null) {
            return QueryParts.refused(query, "CONNECT BY over a table with a column named LEVEL");
        }
        Expr.Chain conditions =
                (Expr.Chain) Objects.requireNonNull(original.where()).condition();
        Stream<Node> moved = Stream.concat(
                Stream.of(conditions.operands().get(0)),
                Trees.find(original, Call.class).stream()
                        .filter(call -> call.is("CONNECT_BY_ROOT") || call.is("SYS_CONNECT_BY_PATH")));
        if (moved.flatMap(part -> Trees.find(part, Expr.Column.class).stream())
                .anyMatch(column -> !Tree.isLevel(column) && QueryParts.usesAlias(column, cx))) {
            return QueryParts.refused(query, "CONNECT BY that uses an alias of the select list");
        }
        return new Tree(source, query, starred, cx).query();
    }

    /** One query's rewrite. */
    private static final class Tree {
        private final Lowering cx;
        private final Query written;
        private final Ident child;
        private final Ident parent;
        private final Ident tree;
        private final Set<String> taken = new HashSet<>();
        private final List<Select.Item> roots = new ArrayList<>();
        private final List<Select.Item> children = new ArrayList<>();
        private final List<Ident> added = new ArrayList<>();

        Tree(FromSource source, Query written, boolean starred, Lowering cx) {
            this.cx = cx;
            this.written = written;
            Map<String, Ident> carried = new LinkedHashMap<>();
            if (starred) {
                source.columns().fields().forEach(field -> carried.put(field.key(), field.name()));
            }
            Trees.walk(written, node -> {
                if (node instanceof Expr.Column column) {
                    taken.add(column.name().key().toUpperCase(Locale.ROOT));
                    if (cx.analysis().relation(column) == source.relation() && !isLevel(column)) {
                        carried.putIfAbsent(column.name().key(), column.name().detached());
                    }
                } else if (node instanceof Relation relation && QueryParts.name(relation) != null) {
                    taken.add(Objects.requireNonNull(QueryParts.name(relation))
                            .key()
                            .toUpperCase(Locale.ROOT));
                    taken.add(
                            node instanceof Relation.Table table ? table.name().key() : "");
                }
                return true;
            });
            taken.addAll(source.columns().keys());
            child = source.name() == null
                    ? QueryParts.freshName("child", taken)
                    : source.name().detached();
            parent = QueryParts.freshName("parent", taken);
            tree = QueryParts.freshName("tree", taken);
            for (Ident name : carried.values()) {
                roots.add(Select.Item.of(Expr.Column.of(child, name), null));
                children.add(Select.Item.of(Expr.Column.of(child, name), null));
            }
            add(LEVEL, Expr.Literal.of(1), nextLevel());
        }

        Query query() {
            Query outer = Trees.map(written, node -> node instanceof Query.With ? node : withColumns(node));
            Select select = (Select) outer.body();
            Select.Filter where = Objects.requireNonNull(select.where());
            List<Expr> conditions = ((Expr.Chain) where.condition()).operands();
            Select.Hierarchy hierarchy = (Select.Hierarchy) conditions.get(0);
            List<Expr> filters = conditions.subList(1, conditions.size());
            List<Expr> links = new ArrayList<>(QueryParts.conjuncts(hierarchy.link()));
            // WHERE LEVEL <= 3 would drop deeper rows anyway, and it tells how deep to go.
            filters.stream()
                    .flatMap(filter -> QueryParts.conjuncts(filter).stream())
                    .filter(Tree::limitsLevel)
                    .forEach(links::add);
            links.replaceAll(link -> (Expr) ofRow(link, child));

            Relation table = Objects.requireNonNull(select.from()).first();
            Relation named = table instanceof Relation.Derived derived && derived.alias() == null
                    ? Relation.Derived.of(derived.query(), child)
                    : table;
            Select first = Select.of(roots, From.of(named))
                    .withWhere(
                            hierarchy.start() == null ? null : new Select.Filter(Src.NONE, "WHERE", hierarchy.start()));
            From.Join step =
                    From.Join.of(From.Kind.INNER, QueryParts.table(tree, parent), Expr.Chain.of(Operator.AND, links));
            Select next = Select.of(children, new From(Src.NONE, QueryParts.copy(named), List.of(step)));
            Query.CommonTable recursive = new Query.CommonTable(
                    Src.NONE, tree, List.of(), Query.of(QueryParts.unionAll(List.of(first, next))));
            Query rows = new Query(
                    Src.NONE,
                    new Query.With(Src.NONE, true, List.of(recursive)),
                    QueryParts.everything(tree),
                    null,
                    null);
            return outer.withBody(select.withItems(QueryParts.hiding(select.items(), child, added))
                    .withFrom(From.of(Relation.Derived.of(rows, child)))
                    .withWhere(QueryParts.filter(where, "WHERE", filters)));
        }

        /** Replaces CONNECT_BY_ROOT and SYS_CONNECT_BY_PATH by new columns of the tree. */
        private Node withColumns(Node node) {
            if (node instanceof Query || node instanceof Select.Hierarchy || node instanceof From) {
                return node;
            }
            if (node instanceof Call call
                    && call.is("CONNECT_BY_ROOT")
                    && call.arguments().size() == 1) {
                Ident name = QueryParts.freshName("root", taken);
                add(name, atRoot(call.arguments().get(0)), Expr.Column.of(parent, name));
                return new Expr.Column(call.src(), List.of(child, name));
            }
            if (node instanceof Call call
                    && call.is("SYS_CONNECT_BY_PATH")
                    && call.arguments().size() == 2) {
                Ident name = QueryParts.freshName("path", taken);
                Expr value = call.arguments().get(0);
                if (cx.type(value).nullable()) {
                    cx.report(
                            QueryCode.VALUES_DIFFER,
                            call.src(),
                            "a NULL here makes the whole path NULL, and Snowflake's manual does not say that it does",
                            "Wrap the value in COALESCE in the source, or declare its column NOT NULL.");
                }
                Expr own =
                        Expr.Chain.of(Operator.CONCAT, List.of(call.arguments().get(1), atRoot(value)));
                add(
                        name,
                        own,
                        Expr.Chain.of(
                                Operator.CONCAT,
                                List.of(
                                        Expr.Column.of(parent, name),
                                        call.arguments().get(1),
                                        (Expr) ofRow(value, child))));
                return new Expr.Column(call.src(), List.of(child, name));
            }
            return Trees.map(node, this::withColumns);
        }

        private Expr atRoot(Expr value) {
            Node first = Trees.up(
                    value,
                    (original, rebuilt) ->
                            rebuilt instanceof Expr.Column column && isLevel(column) ? Expr.Literal.of(1) : rebuilt);
            return (Expr) ofRow(first, child);
        }

        /** Qualifies each column with the row that it means: under PRIOR the parent, and elsewhere the child. */
        private Node ofRow(Node node, Ident row) {
            if (node instanceof Call call && call.is("PRIOR")) {
                return ofRow(call.arguments().get(0), parent);
            } else if (node instanceof Expr.Column column && isLevel(column)) {
                return row == parent ? Expr.Column.of(parent, LEVEL) : nextLevel();
            } else if (node instanceof Expr.Column column && cx.binding(column) instanceof Binding.OfColumn) {
                boolean isOwn = column.parts().size() == 1
                        || column.parts().get(column.parts().size() - 2).key().equals(child.key());
                return isOwn ? Expr.Column.of(row, column.name().detached()) : column;
            }
            return node instanceof Query ? node : Trees.map(node, inner -> ofRow(inner, row));
        }

        private void add(Ident name, Expr atRoot, Expr below) {
            added.add(name);
            roots.add(Select.Item.of(atRoot, name));
            children.add(Select.Item.of(below, name));
        }

        private Expr nextLevel() {
            return Expr.Binary.of(Expr.Column.of(parent, LEVEL), Operator.PLUS, Expr.Literal.of(1));
        }

        private static boolean limitsLevel(Expr filter) {
            return Trees.bare(filter) instanceof Expr.Binary test
                    && (test.operator() == Operator.LESS || test.operator() == Operator.AT_MOST)
                    && test.left() instanceof Expr.Column column
                    && isLevel(column)
                    && test.right() instanceof Expr.Literal;
        }

        private static boolean isLevel(Expr.Column column) {
            return column.parts().size() == 1 && column.name().key().equals(LEVEL.key());
        }
    }
}
