package io.dtmigrate.checks;

import io.dtmigrate.analysis.OutputColumns;
import io.dtmigrate.analysis.Reads;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Collects the clauses of one {@link RowSet}, and adds the common tables that they read. */
final class Clauses {
    private final AuthorQuery query;
    private final StringBuilder text = new StringBuilder();
    private final List<Node> used = new ArrayList<>();

    Clauses(AuthorQuery query) {
        this.query = query;
    }

    Clauses from(String sql, List<? extends Node> nodes) {
        used.addAll(nodes);
        text.append("\nFROM ").append(sql);
        return this;
    }

    Clauses from(Node node) {
        return from(query.text(node), List.of(node));
    }

    /** WHERE or HAVING; nothing if there is no condition. */
    Clauses filter(String keyword, List<Expr> conjuncts) {
        used.addAll(conjuncts);
        for (Expr conjunct : conjuncts) {
            text.append(conjunct == conjuncts.get(0) ? "\n" + keyword + " " : "\n  AND ")
                    .append(query.text(conjunct));
        }
        return this;
    }

    /** A SELECT's GROUP BY, spelled so that it needs no select list. */
    Clauses groupsOf(Select select) {
        if (select.groupBy() == null) {
            return this;
        }
        List<Expr> keys = select.groupBy().keys();
        if (keys.isEmpty()) {
            keys = select.items().stream()
                    .map(Select.Item::value)
                    .filter(value -> !query.holdsAggregate(value) && !query.analysis.holdsWindow(value))
                    .toList();
        }
        boolean all = select.groupBy().keys().isEmpty();
        String list =
                keys.stream().map(key -> all ? value(key) : key(key, select)).collect(Collectors.joining(", "));
        text.append(list.isEmpty() ? "" : "\nGROUP BY " + list);
        return this;
    }

    private String key(Expr key, Select select) {
        if (key instanceof Select.Grouping || key instanceof Expr.Row) {
            return (key instanceof Select.Grouping grouping ? grouping.words() + " " : "")
                    + Trees.children(key).stream()
                            .map(inner -> key((Expr) inner, select))
                            .collect(Collectors.joining(", ", "(", ")"));
        }
        int position = OutputColumns.position(key);
        List<Select.Item> items = select.items();
        if (position == 0) {
            return value(key);
        } else if (position > items.size() || items.stream().anyMatch(item -> item.value() instanceof Expr.Star)) {
            throw starInKeys();
        }
        return value(items.get(position - 1).value());
    }

    private String value(Expr key) {
        if (key instanceof Expr.Star) {
            throw starInKeys();
        }
        used.add(key);
        // A bare number would be a position in the select list.
        return OutputColumns.position(query.analysis.resolved(key)) > 0
                ? "CAST(" + query.text(key) + " AS INT)"
                : query.text(key);
    }

    private static NoCheckException starInKeys() {
        return new NoCheckException("its GROUP BY takes keys from a star");
    }

    /** The rows, for a condition that is tested at this node. */
    RowSet rows(Node at, Condition condition) {
        Set<String> needed = new HashSet<>();
        condition.parts().forEach(part -> addTables(part, needed));
        used.forEach(node -> addTables(node, needed));
        List<String> tables = new ArrayList<>();
        Set<String> defined = new HashSet<>();
        boolean recursive = false;
        for (Query.CommonTable table : visible(at)) {
            if (needed.contains(table.name().key())) {
                if (!defined.add(table.name().key())) {
                    throw new NoCheckException(
                            "it reads two common tables named " + table.name().key());
                }
                addTables(table, needed);
                recursive |= Reads.isRecursive(table);
                tables.add(0, query.text(table));
            }
        }
        String with =
                tables.isEmpty() ? "" : (recursive ? "WITH RECURSIVE " : "WITH ") + String.join(",\n", tables) + "\n";
        return new RowSet(with, text.toString(), condition.aggregates());
    }

    /** The common tables that a node can read, the nearest first. */
    private List<Query.CommonTable> visible(Node at) {
        List<Query.CommonTable> tables = new ArrayList<>();
        Src place = at.src();
        for (Node outer : query.upward(at)) {
            if (outer != at && outer instanceof Query block && block.with() != null) {
                int start = tables.size();
                for (Query.CommonTable table : block.with().tables()) {
                    if (table.src().last() < place.first()
                            || (AuthorQuery.covers(table.src(), place) && Reads.isRecursive(table))) {
                        tables.add(start, table);
                    }
                }
            }
        }
        return tables;
    }

    private void addTables(Node node, Set<String> names) {
        for (Node part : query.contents(node)) {
            if (part instanceof Relation.Table table && query.analysis.isCommonTable(table)) {
                names.add(table.name().key());
            }
        }
    }
}
