package io.dtmigrate.rewrite;

import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.settings.Assumption;
import io.dtmigrate.support.Loops;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An expression that has a plain form under an assumption.
 *
 * @param breaks a condition in Snowflake's SQL that is true for a row on which the plain form can give another value
 * @param operands the Snowflake expression for each hole of that condition, such as {@code $s} or {@code $1}
 */
public record PlainForm(Assumption assumption, Src place, String breaks, Map<String, Expr> operands) {
    /** False for {@code breaks: FALSE}. */
    public boolean canBreak() {
        return !breaks.equals("FALSE");
    }

    /**
     * Whether an operand is a step of some rule's own work, such as a {@code _} function or a lambda's parameter that
     * the rule made up. The user's data says nothing of such a value, so the form is not offered.
     */
    public boolean testsMadeUpValue(Analysis analysis) {
        for (Expr operand : operands.values()) {
            if (canBreak() && isMadeUp(operand, analysis)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isMadeUp(Node node, Analysis analysis) {
        if (node.src().exists()) {
            return false;
        } else if (node instanceof Expr.Column column) {
            return analysis.binding(column) == null;
        } else if (node instanceof Form && Trees.children(node).isEmpty()) {
            return true;
        }
        return (node instanceof Call call && call.name().key().startsWith("_"))
                || Loops.any(Trees.children(node), child -> isMadeUp(child, analysis));
    }

    static PlainForm of(Assumption assumption, Src place, String breaks, List<Expr> operands) {
        Map<String, Expr> numbered = new HashMap<>();
        operands.forEach(operand -> numbered.put(String.valueOf(numbered.size() + 1), operand));
        return new PlainForm(assumption, place, breaks, numbered);
    }
}
