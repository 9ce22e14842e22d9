package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.PrintedSizes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * The last resort where no subquery can compute a repeated operand, as in a join's ON or an UPDATE. It gives the operand
 * a name with a lambda: {@code TRANSFORM(ARRAY(x), operand_1 -> ...)[0]}.
 */
final class BoundOperands {
    private static final int SMALLEST_OPERAND = 60;

    private final Lowering cx;
    private final Holds query;
    private final Holds otherRows;
    private final PrintedSizes sizes = new PrintedSizes(List.of());
    private final Map<Node, Expr> originals = new IdentityHashMap<>();
    private final Map<Node, Node> rebuilt = new IdentityHashMap<>();
    private final Set<String> taken = new HashSet<>();
    private final Map<Integer, String> names = new HashMap<>();

    private BoundOperands(Lowering cx) {
        this.cx = cx;
        query = new Holds(Query.class::isInstance, cx);
        otherRows = new Holds(this::readsOtherRows, cx);
    }

    /** Amends the tree to which {@code cx} has lowered {@code root}. */
    static Node in(Node root, Node lowered, Lowering cx) {
        BoundOperands pass = new BoundOperands(cx);
        Trees.walk(root, node -> {
            if (node instanceof Expr.Column column) {
                column.parts().forEach(part -> pass.taken.add(part.key().toUpperCase(Locale.ROOT)));
            } else if (ValueUses.isComputed(node) && cx.isLowered(node) && !pass.query.test(node)) {
                pass.originals.put(cx.lower(node), (Expr) node);
            }
            return true;
        });
        return pass.rebuild(lowered);
    }

    private Node rebuild(Node lowered) {
        Node result = rebuilt.get(lowered);
        if (result == null) {
            Expr original = originals.get(lowered);
            List<Expr> operands = new ArrayList<>();
            if (original != null) {
                findRepeated(original, lowered, operands);
            }
            result = original == null || operands.isEmpty() || needsRows(original, operands)
                    ? Trees.map(lowered, this::rebuild)
                    : bound(original, (Expr) lowered, operands);
            rebuilt.put(lowered, result);
        }
        return result;
    }

    /** The long operands that are computed for every row, and that the parent's translation holds more than once. */
    private void findRepeated(Node parent, Node lowered, List<Expr> found) {
        for (Branches.Operand operand : Branches.operands(parent)) {
            if (operand.guard() != Branches.ALWAYS
                    || !(operand.node() instanceof Expr value)
                    || value instanceof Expr.Lambda) {
                continue;
            }
            int copies = cx.isLowered(value) ? copies(cx.lower(value), lowered, new IdentityHashMap<>()) : 0;
            if (copies == 0) {
                findRepeated(value, lowered, found);
            } else if (copies > 1 && sizes.size(rebuild(cx.<Expr>lower(value))) >= SMALLEST_OPERAND) {
                found.add(value);
            }
        }
    }

    /** None, one, or two for more. */
    private static int copies(Node wanted, Node within, Map<Node, Integer> known) {
        Integer count = within == wanted ? Integer.valueOf(1) : known.get(within);
        if (count == null) {
            count = 0;
            for (Node child : Trees.children(within)) {
                count = Math.min(2, count + copies(wanted, child, known));
            }
            known.put(within, count);
        }
        return count;
    }

    /** Whether an aggregate or a window function would end up inside the lambda. */
    private boolean needsRows(Node node, List<Expr> operands) {
        if (operands.stream().anyMatch(operand -> operand == node) || !otherRows.test(node)) {
            return false;
        }
        return node instanceof Expr.Column
                || readsOtherRows(node)
                || Trees.children(node).stream().anyMatch(child -> needsRows(child, operands));
    }

    private boolean readsOtherRows(Node node) {
        return node instanceof Call call
                && (call.over() != null || cx.analysis().isGroupAggregate(call));
    }

    private Node bound(Expr original, Expr lowered, List<Expr> operands) {
        Map<Node, Node> replaced = new IdentityHashMap<>();
        for (int i = 0; i < operands.size(); i++) {
            replaced.put(cx.<Expr>lower(operands.get(i)), variable(i));
        }
        Expr named = Trees.map(lowered, child -> replace(child, replaced));
        Expr result = Trees.map(named, this::rebuild);
        for (int i = 0; i < operands.size(); i++) {
            Type type = cx.type(operands.get(i));
            Expr value = (Expr) rebuild(cx.<Expr>lower(operands.get(i)));
            result = cx.call(
                    "_WITH_NAME",
                    cx.typed(value, type),
                    cx.typed(variable(i), type),
                    cx.typed(result, cx.type(original)));
        }
        return Form.replacing(original, result);
    }

    private Node replace(Node node, Map<Node, Node> replaced) {
        Node result = replaced.get(node);
        if (result == null) {
            result = Trees.map(node, child -> replace(child, replaced));
            replaced.put(node, result);
        }
        return result;
    }

    private Form variable(int index) {
        return Form.of(names.computeIfAbsent(
                index,
                key -> QueryParts.freshName("operand_" + (index + 1), taken).text()));
    }
}
