package io.dtmigrate.parse;

import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Unsupported;
import io.dtmigrate.parse.grammar.SnowflakeParser;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;

/** The spread operator: {@code IN (** [1, 2], 3)} is {@code IN (1, 2, 3)}. */
final class Spreads {
    private Spreads() {}

    /** Whether this token of an operand is the first of an argument, or of an item of a list. */
    static boolean startsItem(ParserRuleContext operand, int token) {
        ParserRuleContext item = operand;
        while (!(item instanceof SnowflakeParser.ExpressionContext) && item.getParent() != null) {
            item = item.getParent();
        }
        ParserRuleContext list = item.getParent();
        return item.start.getTokenIndex() == token
                && (list instanceof SnowflakeParser.ArgumentContext
                        || list instanceof SnowflakeParser.ParenthesizedContext
                        || list instanceof SnowflakeParser.ExpressionsContext);
    }

    /** The list, with the elements of each array of constants in its spread's place. Any other spread stays. */
    static List<Expr> expanded(List<Expr> items) {
        List<Expr> expanded = items;
        for (int i = items.size() - 1; i >= 0; i--) {
            if (items.get(i) instanceof Unsupported spread
                    && spread.what().equals(Unsupported.SPREAD)
                    && spread.inputs().get(0) instanceof Call array
                    && array.name().key().equals("ARRAY_CONSTRUCT")
                    && areAlike(array.arguments())) {
                expanded = expanded == items ? new ArrayList<>(items) : expanded;
                expanded.remove(i);
                expanded.addAll(i, array.arguments());
            }
        }
        return expanded;
    }

    /** Whether they are constants of one type, or NULL. The manual does not say how a mix of types is compared. */
    private static boolean areAlike(List<Expr> elements) {
        Set<Expr.Literal.Kind> kinds = EnumSet.noneOf(Expr.Literal.Kind.class);
        for (Expr element : elements) {
            Expr unsigned = element instanceof Expr.Unary signed ? signed.operand() : element;
            if (!(unsigned instanceof Expr.Literal literal)
                    || (unsigned != element && literal.kind() != Expr.Literal.Kind.NUMBER)) {
                return false;
            }
            kinds.add(literal.kind());
        }
        kinds.remove(Expr.Literal.Kind.NULL);
        return kinds.size() == 1;
    }
}
