package io.dtmigrate.rewrite;

import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * How often each expression of the source stands in some lowered clauses, and about how many tokens it has there.
 * Subqueries are left out. The figures are doubles, since they can grow exponentially.
 */
public final class PrintedSizes {
    private final Map<Node, Double> sizes = new IdentityHashMap<>();
    private final List<Node> childrenFirst = new ArrayList<>();
    private final Map<Src, Double> sizesAt = new HashMap<>();
    private final Map<Src, Double> copiesAt = new HashMap<>();

    public PrintedSizes(List<Node> lowered) {
        Map<Node, Double> copies = new IdentityHashMap<>();
        Map<Node, Src> within = new IdentityHashMap<>();
        for (Node clause : lowered) {
            size(clause);
            copies.merge(clause, 1.0, Double::sum);
        }
        for (int i = childrenFirst.size() - 1; i >= 0; i--) {
            Node node = childrenFirst.get(i);
            double count = copies.getOrDefault(node, 0.0);
            Src outer = within.getOrDefault(node, Src.NONE);
            boolean opens =
                    node instanceof Expr && node.src().exists() && !node.src().equals(outer);
            if (opens) {
                copiesAt.merge(node.src(), count, Double::sum);
                sizesAt.merge(node.src(), size(node), Math::max);
            }
            for (Node child : children(node)) {
                copies.merge(child, count, Double::sum);
                within.putIfAbsent(child, opens ? node.src() : outer);
            }
        }
    }

    /** The tokens of any tree, lowered or not. */
    public double size(Node node) {
        Double known = sizes.get(node);
        if (known == null) {
            double sum = ownTokens(node);
            for (Node child : children(node)) {
                sum += size(child);
            }
            known = sum;
            sizes.put(node, known);
            childrenFirst.add(node);
        }
        return known;
    }

    /** The tokens of an expression's translation; 0 if a rule merged it into its parent's. */
    public double translatedSize(Expr original) {
        return sizesAt.getOrDefault(original.src(), 0.0);
    }

    public double copies(Expr original) {
        return copiesAt.getOrDefault(original.src(), 0.0);
    }

    /** The tokens of a tree with its subqueries, counted only until they reach {@code most}. */
    public static int count(Node root, int most) {
        int count = ownTokens(root);
        for (Node child : Trees.childArray(root)) {
            if (count >= most) {
                break;
            }
            count += count(child, most - count);
        }
        return count;
    }

    /** Whether some lowered clauses have at least so many more tokens than their sources. It is quicker than an instance. */
    public static boolean outgrows(List<Node> lowered, List<Node> sources, int tokens) {
        int missing = tokens;
        for (Node source : sources) {
            missing += count(source, Integer.MAX_VALUE);
        }
        for (int i = 0; i < lowered.size() && missing > 0; i++) {
            missing -= count(lowered.get(i), missing);
        }
        return missing <= 0;
    }

    private static Node[] children(Node node) {
        return node instanceof Query ? new Node[0] : Trees.childArray(node);
    }

    static int ownTokens(Node node) {
        if (node instanceof Expr.Column column) {
            return 2 * column.parts().size() - 1;
        } else if (node instanceof Form form) {
            int tokens = 0;
            for (int i = 0, count = form.parts().size(); i < count; i++) {
                tokens += form.parts().get(i) instanceof Form.Token ? 1 : 0;
            }
            return tokens;
        } else if (node instanceof Call call) {
            return 2 + Math.max(1, call.arguments().size());
        } else if (node instanceof Expr.Chain chain) {
            return chain.operands().size() - 1;
        } else if (node instanceof Expr.Cast) {
            return 4;
        }
        return node instanceof Expr.Case || node instanceof Expr.When || node instanceof Expr.Paren ? 2 : 1;
    }
}
