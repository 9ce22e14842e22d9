package io.dtmigrate.rewrite;

import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One quick pass over lowered SQL, which rules out most trees for {@link Shortening}: those in which no long translation
 * stands several times, or in GROUP BY.
 */
public final class Repetition {
    /** A lowered tree can share nodes, and so be too large to walk. */
    private static final int MOST_TOKENS = 100_000;

    /** The translation of one of the author's expressions. Equal translations have one hash. */
    private record Value(Src src, int hash, int tokens) {}

    private final List<Value> values = new ArrayList<>();
    private int tokens;
    private boolean hasLongKey;

    public Repetition(List<Node> lowered) {
        for (Node node : lowered) {
            visit(node);
        }
    }

    /** Whether the SQL can have as many tokens as this. */
    boolean mayReach(int size) {
        return tokens >= Math.min(size, MOST_TOKENS);
    }

    public boolean mayBeWorthSharing() {
        if (hasLongKey || tokens >= MOST_TOKENS) {
            return true;
        }
        Map<Integer, Integer> copies = new HashMap<>();
        for (Value value : values) {
            int count = copies.merge(value.hash, 1, Integer::sum);
            if ((count - 1) * value.tokens - count * Shortening.COLUMN_TOKENS >= Shortening.LEAST_SAVING) {
                return true;
            }
        }
        return false;
    }

    /** Counts the node's tokens, and gives its hash. */
    private int visit(Node node) {
        int start = tokens;
        int firstValue = values.size();
        tokens += PrintedSizes.ownTokens(node);
        if (node instanceof Expr.Column column) {
            return column.name().key().hashCode();
        } else if (node instanceof Expr.Literal literal) {
            return literal.value().hashCode();
        } else if (tokens >= MOST_TOKENS) {
            return 0;
        }
        int hash = tokens - start;
        for (Node child : Trees.childArray(node)) {
            int before = tokens;
            hash = 31 * Integer.rotateLeft(hash, 7) + visit(child);
            hasLongKey |= node instanceof Select.GroupBy && tokens - before > Shortening.LEAST_GROWTH;
        }
        if (tokens - start >= Shortening.SMALLEST_VALUE && node.src().exists() && node instanceof Expr) {
            // A translation can consist of several nodes with one place, and the outermost stands for them.
            while (values.size() > firstValue
                    && values.get(values.size() - 1).src.equals(node.src())) {
                values.remove(values.size() - 1);
            }
            values.add(new Value(node.src(), hash, tokens - start));
        }
        return hash;
    }
}
