package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Lowering;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Says for which rows an engine computes an operand. {@code IFF(ok, TO_DATE(x), NULL)} never fails on a row that is not
 * ok, so its date can be computed elsewhere only as {@code CASE WHEN ok THEN TO_DATE(x) END}.
 */
final class Branches {
    /** The guard of an operand that is computed for every row. */
    static final UnaryOperator<Expr> ALWAYS = value -> value;

    private static final int MOST_CONDITIONS = 50;

    /** @param guard makes a value NULL for the rows that do not reach this operand; null if no such CASE is known */
    record Operand(Node node, @Nullable UnaryOperator<Expr> guard) {}

    private Branches() {}

    static List<Operand> operands(Node parent) {
        List<Operand> operands = new ArrayList<>();
        if (parent instanceof Expr.Case choice) {
            addBranches(choice, operands);
        } else if (parent instanceof Call call
                && call.is("IFF")
                && call.arguments().size() == 3) {
            List<Expr> parts = call.arguments();
            Expr.When when = new Expr.When(Src.NONE, parts.get(0), parts.get(1));
            addBranches(new Expr.Case(Src.NONE, null, List.of(when), parts.get(2)), operands);
        } else {
            List<Node> children = Trees.children(parent);
            for (int i = 0; i < children.size(); i++) {
                operands.add(new Operand(children.get(i), i == 0 ? ALWAYS : guard(parent, i)));
            }
        }
        return operands;
    }

    private static void addBranches(Expr.Case choice, List<Operand> operands) {
        Expr subject = choice.subject();
        if (subject != null) {
            operands.add(new Operand(subject, ALWAYS));
        }
        List<Expr> tests = choice.whens().stream().map(Expr.When::condition).toList();
        for (int i = 0; i < tests.size(); i++) {
            operands.add(new Operand(
                    tests.get(i), i == 0 ? ALWAYS : after(subject, tests.subList(0, i), test -> test, null)));
            operands.add(new Operand(
                    choice.whens().get(i).result(), after(subject, tests.subList(0, i), test -> test, tests.get(i))));
        }
        if (choice.otherwise() != null) {
            operands.add(new Operand(choice.otherwise(), after(subject, tests, test -> test, null)));
        }
    }

    private static @Nullable UnaryOperator<Expr> guard(Node parent, int index) {
        if (parent instanceof Expr.Chain chain && chain.operator() != Operator.CONCAT) {
            return after(
                    null,
                    chain.operands().subList(0, index),
                    test -> chain.operator() == Operator.OR ? test : new Expr.Unary(Src.NONE, Operator.NOT, test),
                    null);
        } else if (!(parent instanceof Call call)) {
            return ALWAYS;
        } else {
            UnaryOperator<Expr> isGiven = value -> new Expr.Is(Src.NONE, value, true, "NULL");
            return switch (call.name().key()) {
                case "COALESCE", "NVL", "IFNULL" -> after(null, call.arguments().subList(0, index), isGiven, null);
                case "NVL2" ->
                    after(null, call.arguments().subList(0, 1), index == 1 ? Expr.Is::isNull : isGiven, null);
                case "DECODE" -> null;
                default -> ALWAYS;
            };
        }
    }

    /** The guard of a branch that is taken if none of the earlier ones is, and if its own test holds. */
    private static @Nullable UnaryOperator<Expr> after(
            @Nullable Expr subject, List<Expr> earlier, UnaryOperator<Expr> isTaken, @Nullable Expr own) {
        if (earlier.size() > MOST_CONDITIONS) {
            return null;
        }
        return value -> {
            List<Expr.When> whens = new ArrayList<>();
            earlier.forEach(test -> whens.add(new Expr.When(Src.NONE, isTaken.apply(test), Expr.Literal.ofNull())));
            if (own != null) {
                whens.add(new Expr.When(Src.NONE, own, value));
            }
            return new Expr.Case(Src.NONE, subject, whens, own == null ? value : null);
        };
    }

    /** Whether this node could fail on operands that do not. When in doubt, it could. */
    static boolean mayFail(Node node, Lowering cx) {
        if (node instanceof Call call) {
            return !call.name().key().startsWith("TRY_") || cx.environment().routine(call) != null;
        } else if (node instanceof Expr.Cast cast) {
            return cast.style() != Expr.Cast.Style.TRY_CAST;
        } else if (node instanceof Expr.Binary binary) {
            Type left = cx.type(binary.left());
            return !binary.operator().compares()
                    || left.isUnknown()
                    || !cx.type(binary.right()).is(left.kind());
        } else if (node instanceof Expr.Chain || node instanceof Expr.Like || node instanceof Expr.Unary) {
            boolean takesText = node instanceof Expr.Like
                    || (node instanceof Expr.Chain chain && chain.operator() == Operator.CONCAT);
            return !Trees.children(node).stream()
                    .allMatch(child -> child instanceof Expr operand
                            && cx.type(operand).is(takesText ? Type.Kind.TEXT : Type.Kind.BOOLEAN));
        }
        return node instanceof Expr
                && !(node instanceof Expr.Column
                        || node instanceof Expr.Literal
                        || node instanceof Expr.Paren
                        || node instanceof Expr.Is);
    }
}
