package io.dtmigrate.rewrite;

import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Trees;
import java.util.function.UnaryOperator;

/** Computes an operand once for a form that reads it several times: {@code TRANSFORM(ARRAY(a || b), s -> ...)[0]}. */
public final class NamedOperand {
    private NamedOperand() {}

    /** The form over this value, not yet lowered. A column or a constant is repeated, and any other value is named. */
    public static Expr of(Expr value, String name, UnaryOperator<Expr> form, Lowering cx) {
        Expr bare = cx.analysis().resolved(value);
        // Spark takes no subquery in a function that has a lambda.
        if (bare instanceof Expr.Column
                || bare instanceof Expr.Literal
                || !Trees.find(bare, Expr.Subquery.class).isEmpty()) {
            return form.apply(value);
        }
        Expr variable = cx.typed(Form.of(name), cx.type(value));
        Expr body = form.apply(variable);
        return cx.analysis().typed(Call.of("_WITH_NAME", value, variable, body), cx.type(body));
    }
}
