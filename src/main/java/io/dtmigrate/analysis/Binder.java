package io.dtmigrate.analysis;

import io.dtmigrate.analysis.Analysis.Fact;
import io.dtmigrate.analysis.Binding.Clause;
import io.dtmigrate.analysis.Binding.Position;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.OrderBy;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.support.Loops;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks a tree once, binds each name, and records the columns of each query. */
final class Binder {
    private final Analysis analysis;
    private final RelationBinder relations;

    /** Whether the node being bound is an argument of a call or a cast in its own SELECT. */
    private boolean inCall;

    Binder(Analysis analysis) {
        this.analysis = analysis;
        relations = new RelationBinder(analysis, this);
    }

    void root(Node root) {

        Scope scope = new Scope(analysis);
        if (!(root instanceof Statement.Write write)) {
            bind(root, scope);
            return;
        }
        relations.add(write.table(), scope);
        if (write instanceof Statement.Insert insert) {
            query(insert.query(), new Scope(analysis));
        } else if (write instanceof Statement.Merge merge) {
            merge(merge, scope);
        } else {
            From from = write instanceof Statement.Update update ? update.from() : ((Statement.Delete) write).using();
            if (from != null) {
                relations.add(from, scope);
            }
            bind(write, scope);
        }
        analysis.sources.put(write, scope.sources);
        analysis.bound.add(write);
    }

    /** WHEN NOT MATCHED can read only the source's columns, and the other clauses both tables'. */
    private void merge(Statement.Merge merge, Scope scope) {
        relations.add(merge.source(), scope);
        Scope unmatched = new Scope(analysis);
        unmatched.sources.addAll(scope.sources.subList(1, scope.sources.size()));
        bind(merge.on(), scope);
        merge.clauses().forEach(clause -> bind(clause, clause.values() == null ? scope : unmatched));
    }

    Columns query(Query query, Scope outer) {
        Scope tables = query.with() == null ? outer : commonTables(query.with(), outer);
        Scope scope = new Scope(tables);
        Columns columns = query.body() instanceof Select select ? select(select, scope) : body(query.body(), tables);
        if (!(query.body() instanceof Select)) {
            scope.sources.add(new FromSource(null, new Relation.Derived(query.src(), false, query, null), columns));
        }
        if (query.order() != null) {
            sortKeys(query.order(), columns, scope);
        }
        clause(query.limit(), Clause.ORDER_BY, scope);
        analysis.addBlock(query, columns);
        return columns;
    }

    private void sortKeys(OrderBy order, Columns columns, Scope scope) {
        scope.clause = Clause.ORDER_BY;
        for (OrderBy.Key key : order.keys()) {
            key(key.value(), scope);
            int position = OutputColumns.position(key.value());
            if (position > 0) {
                boolean known = !columns.open() && position <= columns.fields().size();
                analysis.nullableKeys.put(
                        key.value(),
                        !known || columns.fields().get(position - 1).type().nullable());
            } else {
                widenForTotals(key.value(), scope);
            }
        }
    }

    private void key(Expr key, Scope scope) {
        bind(key, scope, key instanceof Expr.Column ? Position.KEY : Position.PLAIN);
    }

    /** Marks an expression nullable under ROLLUP or CUBE, whose total rows have NULL in all but the aggregates. */
    private void widenForTotals(Expr expr, Scope scope) {
        if (scope.select != null
                && OutputColumns.hasTotals(scope.select)
                && !(analysis.resolved(expr) instanceof Call call && analysis.isGroupAggregate(call))) {
            analysis.typed(expr, analysis.type(expr).orNull(true));
        }
    }

    private Scope commonTables(Query.With with, Scope outer) {
        Scope scope = new Scope(outer);
        analysis.checkCase(
                with.src(), Loops.map(with.tables(), table -> table.name().key()));
        for (Query.CommonTable table : with.tables()) {
            String key = table.name().key();
            if (Reads.isRecursive(table) && table.query().body() instanceof Query.SetOperation union) {
                Columns first = body(union.branches().get(0), scope);
                scope.commonTables.put(key, OutputColumns.recurring(first).renamed(table.columns()));
            }
            scope.commonTables.put(key, query(table.query(), scope).renamed(table.columns()));
        }
        return scope;
    }

    private Columns body(Query.Body body, Scope outer) {
        Columns columns = Columns.UNKNOWN;
        if (body instanceof Select select) {
            return select(select, new Scope(outer));
        } else if (body instanceof Query.Nested nested) {
            columns = query(nested.query(), outer);
        } else if (body instanceof Query.SetOperation operation) {
            columns = body(operation.branches().get(0), outer);
            for (int i = 1; i < operation.branches().size(); i++) {
                Columns next = body(operation.branches().get(i), outer);
                columns = OutputColumns.united(
                        columns, next, operation.operators().get(i - 1).byName());
            }
        } else if (body instanceof Query.Values values) {
            bind(values, outer);
            columns = OutputColumns.of(values, analysis);
        }
        analysis.addBlock(body, columns);
        return columns;
    }

    private Columns select(Select select, Scope scope) {
        scope.select = select;
        if (select.from() != null) {
            relations.add(select.from(), scope);
        }
        if (OutputColumns.hasTotals(select)) {
            scope.makeNullable(0, scope.sources.size());
        }
        analysis.sources.put(select, scope.sources);
        scope.clause = Clause.SELECT;
        scope.aliases.clear();
        for (Select.Item item : select.items()) {
            bind(item.value(), scope);
            widenForTotals(item.value(), scope);
            if (item.alias() != null) {
                scope.aliases.putIfAbsent(item.alias().key(), item);
            }
        }
        clause(select.from(), Clause.FROM, scope);
        clause(select.where(), Clause.WHERE, scope);
        if (select.groupBy() != null) {
            scope.note(Fact.GROUPS);
            scope.clause = Clause.GROUP_BY;
            select.groupBy().keys().forEach(key -> key(key, scope));
        }
        clause(select.having(), Clause.HAVING, scope);
        clause(select.qualify(), Clause.QUALIFY, scope);
        Columns columns = OutputColumns.of(select, analysis);
        analysis.checkCase(select.src(), columns.keys());
        analysis.addBlock(select, columns);
        return columns;
    }

    private void clause(@Nullable Node node, Clause clause, Scope scope) {
        if (node != null) {
            scope.clause = clause;
            bind(node, scope);
        }
    }

    /** Binds a table function's argument, which can be a select alias: {@code SELECT v:a AS x FROM t, FLATTEN(x)}. */
    void bindAhead(Expr argument, Scope scope) {
        List<Select.Item> items = scope.select == null ? List.of() : scope.select.items();
        bindAhead(argument, items, scope);
    }

    private void bindAhead(Expr expr, List<Select.Item> items, Scope scope) {
        for (Expr.Column column : Trees.find(expr, Expr.Column.class)) {
            String key = column.name().key();
            boolean wanted = column.parts().size() == 1 && scope.lacks(key);
            for (int i = 0; wanted && i < items.size() && !scope.aliases.containsKey(key); i++) {
                Select.Item item = items.get(i);
                if (item.alias() != null && item.alias().key().equals(key)) {
                    bindAhead(item.value(), items.subList(0, i), scope);
                    scope.aliases.put(key, item);
                }
            }
        }
        bind(expr, scope);
    }

    /** Binds the expressions under a node. In a FROM clause these are only the join conditions. */
    void bind(Node root, Scope scope) {
        bind(root, scope, Position.PLAIN);
    }

    private void bind(Node root, Scope scope, Position position) {
        if (visit(root, scope, position)) {
            for (Node child : Trees.childArray(root)) {
                bind(child, scope, position);
            }
        }
    }

    /** Binds one node. Returns true if the caller must still visit its children. */
    private boolean visit(Node node, Scope scope, Position position) {
        if (node instanceof Expr.Column column) {
            Binding binding = resolve(column, scope, position);
            if (binding != null) {
                analysis.bindings.put(column, binding);
            }
            if (position == Position.IN_WINDOW && binding instanceof Binding.OfAlias && analysis.holdsWindow(column)) {
                scope.note(Fact.NESTED_WINDOW);
            }
            if (binding instanceof Binding.OfAlias alias
                    && !Trees.find(alias.item(), Query.class).isEmpty()) {
                noteSubqueryArgument(scope);
            }
            return false;
        } else if (node instanceof Expr.Literal) {
            return false;
        } else if (node instanceof Expr.Cast cast) {
            boolean outside = inCall;
            inCall = true;
            bind(cast.value(), scope, position);
            inCall = outside;
            return false;
        } else if (node instanceof Call call) {
            boolean outside = inCall;
            inCall = true;
            call(call, scope, position);
            inCall = outside;
            return false;
        } else if (node instanceof Query query) {

            if (scope.clause == Clause.FROM) {
                scope.note(Fact.SUBQUERY_IN_JOIN);
            }
            boolean isArgument = inCall;
            if (isArgument) {
                noteSubqueryArgument(scope);
            }
            inCall = false;
            query(query, scope);
            inCall = isArgument;
            return false;
        } else if (node instanceof Expr.Star star) {
            OutputColumns.expand(star, scope, analysis);
        }
        analysis.hasSubquery |= node instanceof Expr.Subquery;
        return !(node instanceof Relation) || node instanceof Relation.Joined;
    }

    private void noteSubqueryArgument(Scope scope) {
        scope.note(Fact.SUBQUERY_ARGUMENT);
        analysis.hasSubqueryArgument = true;
    }

    private @Nullable Binding resolve(Expr.Column column, Scope scope, Position position) {
        Binding binding = scope.resolve(column, position);
        boolean isOpen = binding == null
                || (binding instanceof Binding.OfColumn of && of.field().type().isUnknown());
        Field parameter = isOpen && column.parts().size() == 1
                ? analysis.catalog.parameter(column.name().key())
                : null;
        return parameter == null ? binding : new Binding.OfColumn(null, parameter);
    }

    private void call(Call call, Scope scope, Position outside) {
        Position inside = outside;
        analysis.hasCollation |= call.is("COLLATE");
        if (analysis.isRandom(call)) {
            scope.note(Fact.RANDOM);
        }
        if (call.over() != null) {
            inside = Position.IN_WINDOW;
            if (call.has(Call.Modifier.DISTINCT)) {
                scope.note(Fact.DISTINCT_WINDOW);
            }
            if (outside == Position.IN_WINDOW || call.is("CONDITIONAL_CHANGE_EVENT")) {
                scope.note(Fact.NESTED_WINDOW);
            }
        } else if (analysis.isGroupAggregate(call)) {
            inside = Position.IN_AGGREGATE;
            scope.note(Fact.GROUPS);
        }
        List<Expr> arguments = call.arguments();
        for (int i = 0; i < arguments.size(); i++) {
            Expr argument = arguments.get(i);
            if (argument instanceof Expr.Lambda lambda) {
                Scope inner = new Scope(scope);
                for (int p = 0; p < lambda.parameters().size(); p++) {
                    Binding parameter = new Binding.OfParameter(lambda, p, call);
                    inner.parameters.put(lambda.parameters().get(p).key(), parameter);
                }
                bind(lambda.body(), inner, inside);
            } else if (!(argument instanceof Expr.Column && analysis.functions.takesDatePart(call, i))) {
                bind(argument, scope, inside);
            }
            if (Trees.bare(argument) instanceof Expr.Star && !OutputColumns.countsRows(call)) {
                scope.note(Fact.STAR_ARGUMENT);
            }
        }
        if (call.withinGroup() != null) {
            bind(call.withinGroup(), scope, inside);
        }
        if (call.over() != null) {
            bind(call.over(), scope, inside);
            if (call.over().order() != null) {
                call.over().order().keys().forEach(key -> widenForTotals(key.value(), scope));
            }
        }
    }
}
