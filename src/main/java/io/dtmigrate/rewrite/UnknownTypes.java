package io.dtmigrate.rewrite;

import io.dtmigrate.analysis.Binding;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Trees;
import java.util.Iterator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the column to name in a warning about an unknown type. */
final class UnknownTypes {
    private UnknownTypes() {}

    /** The first column of unknown type in the expression that is being lowered, such as {@code o.patient_id}. */
    static @Nullable String firstColumn(Lowering cx) {
        Iterator<Node> path = cx.path().iterator();
        if (!path.hasNext() || !(path.next() instanceof Expr expr)) {
            return null;
        }
        return Trees.find(expr, Expr.Column.class).stream()
                .filter(column -> cx.type(column).isUnknown() && cx.binding(column) instanceof Binding.OfColumn)
                .findFirst()
                .map(column -> column.parts().stream().map(Ident::text).collect(Collectors.joining(".")))
                .orElse(null);
    }
}
