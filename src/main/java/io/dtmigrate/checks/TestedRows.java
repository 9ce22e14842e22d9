package io.dtmigrate.checks;

import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.analysis.Binding;
import io.dtmigrate.analysis.OutputColumns;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.OrderBy;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the rows that one expression meets. In doubt it takes more rows, and never fewer. */
final class TestedRows {
    private final AuthorQuery query;
    private final Conjuncts conjuncts;
    private final List<RowTest> found = new ArrayList<>();

    private TestedRows(AuthorQuery query, Conjuncts conjuncts) {
        this.query = query;
        this.conjuncts = conjuncts;
    }

    /** There are several if a FROM clause uses the expression by its alias. */
    static List<RowTest> of(Operands.Site site, AuthorQuery query, Conjuncts conjuncts) {
        TestedRows rows = new TestedRows(query, conjuncts);
        Node anchor = site.anchor();
        if (anchor instanceof Expr) {
            rows.climb(anchor, site.condition());
        } else {
            rows.add(
                    anchor instanceof Relation ? rows.ofRelation(anchor) : rows.ofQuery(site),
                    anchor,
                    site.condition());
        }
        return rows.found;
    }

    private void add(Clauses clauses, Node at, Condition condition) {
        found.add(new RowTest(clauses.rows(at, condition), condition.sql()));
    }

    private Clauses ofRelation(Node relation) {
        Node child = query.parent(relation) instanceof From.Join join ? join : relation;
        return query.parent(child) instanceof From from
                ? new JoinedRows(query, conjuncts, from, child).ofRelation()
                : new Clauses(query).from(relation);
    }

    private Clauses ofQuery(Operands.Site site) {
        Node inner = site.anchor();
        if (query.reachesOutside(inner, inner.src())) {
            throw JoinedRows.outside();
        }
        String names = IntStream.rangeClosed(1, site.columns())
                .mapToObj(number -> "column" + number)
                .collect(Collectors.joining(", "));
        return new Clauses(query).from("(" + query.text(inner) + ") AS unconverted (" + names + ")", List.of(inner));
    }

    /** Goes up from an expression to the clause that gives it rows, and takes the guards on the way. */
    private void climb(Node anchor, Condition bare) {
        List<Node> path = new ArrayList<>(query.upward(anchor));
        path.removeIf(Expr.When.class::isInstance);
        Query block = (Query) path.stream()
                .skip(1)
                .filter(Query.class::isInstance)
                .findFirst()
                .orElseThrow();
        if (bare.parts().stream().anyMatch(part -> query.reachesOutside(part, block.src()))) {
            lift(block, path, bare);
            return;
        }
        Guards guards = new Guards(query, block.src());
        Condition condition = bare;
        boolean folded = false;
        for (int at = 1; ; at++) {
            Node parent = path.get(at);
            Node child = path.get(at - 1);
            if (reaches(parent, child, path, condition, folded)) {
                return;
            } else if (parent instanceof Call call && child instanceof Expr.Lambda lambda) {
                condition = guards.overElements(call, lambda, condition);
            } else if (parent instanceof Call call && (call.over() != null || query.analysis.isGroupAggregate(call))) {
                // Its result on one row holds values of others, so no guard around it excuses any of them.
                folded = true;
            } else if (!folded) {
                condition = guards.around(parent, child, condition);
            }
        }
    }

    /** A subquery's expression that reads only the outer query's columns is tested on the outer rows. */
    private void lift(Query block, List<Node> path, Condition bare) {
        Node holder = path.stream()
                .filter(node ->
                        node instanceof Expr.Subquery || (node instanceof Relation.Derived own && own.lateral()))
                .filter(node -> node != path.get(0))
                .findFirst()
                .orElseThrow(JoinedRows::outside);
        if (bare.readsOtherRows()
                || bare.parts().stream()
                        .flatMap(query::relationsRead)
                        .anyMatch(read -> !read.exists() || AuthorQuery.covers(block.src(), read))) {
            throw JoinedRows.outside();
        }
        climb(holder, bare);
    }

    /** Adds the test, if this parent decides its rows. */
    private boolean reaches(Node parent, Node child, List<Node> path, Condition condition, boolean folded) {
        Node anchor = path.get(0);
        if (parent instanceof Select select) {
            inSelect(select, anchor, condition, folded);
        } else if (parent instanceof From from) {
            JoinedRows joined = new JoinedRows(query, conjuncts, from, child);
            boolean inRelation = !(child instanceof From.Join join) || Guards.position(path, join.relation()) >= 0;
            add(inRelation ? joined.before(condition) : joined.inCondition(condition, anchor), anchor, condition);
        } else if (parent instanceof Relation.Pivot || parent instanceof Relation.Unpivot) {
            if (condition.readsOtherRows()) {
                throw new NoCheckException("it tests the groups of a PIVOT");
            }
            add(new Clauses(query).from(Trees.children(parent).get(0)), anchor, condition);
        } else if (parent instanceof Query block && child instanceof OrderBy && block.body() instanceof Select select) {
            inSelect(select, anchor, condition, folded);
        } else if (parent instanceof Query block && child instanceof OrderBy) {
            String sorted = "(" + query.text(block.body()) + ") AS unsorted";
            add(new Clauses(query).from(sorted, List.of(block.body())), anchor, condition);
        } else if (parent instanceof Query || parent instanceof Query.Values) {
            add(new Clauses(query), anchor, condition);
        } else {
            return false;
        }
        return true;
    }

    private void inSelect(Select select, Node anchor, Condition condition, boolean folded) {
        Src scope = select.src();
        Clauses clauses = new Clauses(query);
        From from = select.from();
        if (from != null) {
            if (query.reachesOutside(from, scope)) {
                throw JoinedRows.outside();
            }
            clauses.from(from);
            usesInFrom(select, from, anchor).forEach(use -> climb(use, condition));
        }
        boolean ofGroups = condition.aggregates()
                || (condition.windows() && query.analysis.has(select, Analysis.Fact.GROUPS))
                || (!folded && seesTotals(select, anchor, condition));
        boolean whole = ofGroups || condition.windows();
        clauses.filter("WHERE", own(conjuncts.narrowing(select.where(), anchor), scope, whole));
        if (ofGroups) {
            clauses.groupsOf(select).filter("HAVING", own(conjuncts.narrowing(select.having(), anchor), scope, true));
        }
        add(clauses, anchor, condition);
    }

    /** Leaves out what ties a subquery to its outer row, unless the test needs exactly the subquery's rows. */
    private List<Expr> own(List<Expr> conjuncts, Src scope, boolean whole) {
        List<Expr> own = conjuncts.stream()
                .filter(conjunct -> !query.reachesOutside(conjunct, scope))
                .toList();
        if (whole && own.size() < conjuncts.size()) {
            throw JoinedRows.outside();
        }
        return own;
    }

    /** As in {@code SELECT PARSE_JSON(UPPER(s)) AS v FROM t, FLATTEN(v)}. */
    private List<Expr.Column> usesInFrom(Select select, From from, Node anchor) {
        return Trees.find(from, Expr.Column.class).stream()
                .filter(column -> query.binding(column) instanceof Binding.OfAlias alias
                        && alias.select() == select
                        && query.contents(column).contains(anchor))
                .toList();
    }

    /** Whether it is computed from the keys of a ROLLUP, which are NULL in the rows of totals. */
    private boolean seesTotals(Select select, Node anchor, Condition condition) {
        if (!OutputColumns.hasTotals(select)) {
            return false;
        }
        Select.GroupBy group = Objects.requireNonNull(select.groupBy());
        Set<String> keys = Trees.find(group, Expr.Column.class).stream()
                .filter(column -> query.upward(column).stream()
                        .skip(1)
                        .takeWhile(outer -> outer != group)
                        .allMatch(outer -> outer instanceof Select.Grouping || outer instanceof Expr.Row))
                .map(column -> column.name().key())
                .collect(Collectors.toSet());
        return !query.contents(group).contains(anchor)
                && (select.where() == null || !query.contents(select.where()).contains(anchor))
                && condition.parts().stream()
                        .flatMap(part -> Trees.find(part, Expr.Column.class).stream())
                        .allMatch(column -> keys.contains(column.name().key()));
    }
}
