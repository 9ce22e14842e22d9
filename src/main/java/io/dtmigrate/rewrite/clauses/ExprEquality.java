package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.analysis.Binding;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.OrderBy;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.ast.TypeName;
import io.dtmigrate.ast.Window;
import io.dtmigrate.rewrite.Lowering;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells whether two expressions are the same but for layout, parentheses and qualifiers. When in doubt, they are not. */
public final class ExprEquality {
    private ExprEquality() {}

    public static boolean of(Node first, Node second, Lowering cx) {
        Node a = first instanceof Expr expr ? cx.analysis().resolved(expr) : first;
        Node b = second instanceof Expr expr ? cx.analysis().resolved(expr) : second;
        if (a == b || a.getClass() != b.getClass()) {
            return a == b;
        }
        Object label = label(a, cx);
        if (label == null || !label.equals(label(b, cx))) {
            return false;
        }
        Node[] left = Trees.childArray(a);
        Node[] right = Trees.childArray(b);
        boolean equal = left.length == right.length;
        for (int i = 0; equal && i < left.length; i++) {
            equal = of(left[i], right[i], cx);
        }
        return equal;
    }

    /** What must match besides the children, such as a call's name; null for a node that is never compared. */
    private static @Nullable Object label(Node node, Lowering cx) {
        if (node instanceof Expr.Column column) {
            Ident source = cx.binding(column) instanceof Binding.OfColumn of && of.source() != null
                    ? of.source().name()
                    : null;
            return List.of(source == null ? "" : source.key(), column.name().key());
        } else if (node instanceof Expr.Literal literal) {
            return List.of(literal.kind(), literal.value());
        } else if (node instanceof Call call) {
            return List.of(call.name().key(), call.modifiers());
        } else if (node instanceof Expr.Binary binary) {
            return binary.operator();
        } else if (node instanceof Expr.Unary unary) {
            return unary.operator();
        } else if (node instanceof Expr.Chain chain) {
            return chain.operator();
        } else if (node instanceof Expr.Cast cast) {
            return cast.style() == Expr.Cast.Style.TRY_CAST;
        } else if (node instanceof TypeName type) {
            return cx.analysis().declared(type);
        } else if (node instanceof Expr.Is is) {
            return List.of(is.negated(), is.word());
        } else if (node instanceof Expr.Between || node instanceof Expr.In) {
            return ((Expr.Test) node).negated();
        } else if (node instanceof Expr.Like like) {
            return List.of(like.negated(), like.ignoresCase(), String.valueOf(like.quantifier()));
        } else if (node instanceof Expr.Interval interval) {
            return List.of(interval.text(), interval.qualified());
        } else if (node instanceof Expr.Variable variable) {
            return variable.name();
        } else if (node instanceof OrderBy.Key key) {
            return List.of(key.descending(), key.nulls());
        }
        boolean hasOnlyChildren = node instanceof Expr.Case
                || node instanceof Expr.When
                || node instanceof Expr.Path
                || node instanceof Expr.Row
                || node instanceof Window
                || node instanceof OrderBy;
        return hasOnlyChildren ? "" : null;
    }
}
