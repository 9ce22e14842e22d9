package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.analysis.Binding;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Lowering;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Predicate;

/** Tells whether a tree holds a node of some kind, also behind select aliases. It visits each node once. */
final class Holds implements Predicate<Node> {
    private final Predicate<Node> wanted;
    private final Lowering cx;
    private final Map<Node, Boolean> known = new IdentityHashMap<>();

    Holds(Predicate<Node> wanted, Lowering cx) {
        this.wanted = wanted;
        this.cx = cx;
    }

    @Override
    public boolean test(Node node) {
        Boolean holds = known.get(node);
        if (holds == null) {
            holds = wanted.test(node) || below(node);
            known.put(node, holds);
        }
        return holds;
    }

    /** The same, not counting the node itself. */
    boolean below(Node node) {
        if (node instanceof Expr.Column column && cx.binding(column) instanceof Binding.OfAlias alias) {
            return test(alias.item().value());
        }
        for (Node part : Trees.childArray(node)) {
            if (test(part)) {
                return true;
            }
        }
        return false;
    }
}
