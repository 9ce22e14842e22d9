package io.dtmigrate.analysis;

import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Trees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The tables and functions that a statement uses, in source order. It needs no catalog, so linking can use it.
 *
 * @param tables without those that are common tables
 * @param functions each name once
 */
public record Reads(List<Relation.Table> tables, List<ObjectName> functions) {
    public static Reads of(Node root) {
        Reads reads = new Reads(new ArrayList<>(), new ArrayList<>());
        reads.collect(root, new HashSet<>(), new HashSet<>());
        return reads;
    }

    /** Snowflake needs no RECURSIVE: a common table is recursive if a later branch of its union reads it. */
    public static boolean isRecursive(Query.CommonTable table) {
        return table.query().body() instanceof Query.SetOperation union
                && union.branches().stream()
                        .skip(1)
                        .anyMatch(branch -> reads(branch, table.name().key()));
    }

    /** Whether a query names this table outside its select lists. */
    public static boolean reads(Node node, String key) {
        if (node instanceof Relation.Table table) {
            return table.name().key().equals(key);
        }
        return !(node instanceof Select.Item) && Trees.children(node).stream().anyMatch(child -> reads(child, key));
    }

    private void collect(Node root, Set<String> common, Set<String> called) {
        Trees.walk(root, node -> {
            if (node instanceof Relation.Table table
                    && !common.contains(table.name().key())) {
                tables.add(table);
            } else if (node instanceof Call call && called.add(call.name().key())) {
                functions.add(call.name());
            } else if (node instanceof Relation.TableCall function) {
                collect(function.call(), common, called);
                return false;
            } else if (node instanceof Query query && query.with() != null) {
                List<String> added = new ArrayList<>();
                for (Query.CommonTable table : query.with().tables()) {
                    String key = table.name().key();
                    boolean isNew = !common.contains(key);
                    if (isRecursive(table)) {
                        common.add(key);
                    }
                    collect(table.query(), common, called);
                    common.add(key);
                    if (isNew) {
                        added.add(key);
                    }
                }
                collect(new Query(query.src(), null, query.body(), query.order(), query.limit()), common, called);
                added.forEach(common::remove);
                return false;
            }
            return !(node instanceof Expr.Column || node instanceof Expr.Literal);
        });
    }
}
