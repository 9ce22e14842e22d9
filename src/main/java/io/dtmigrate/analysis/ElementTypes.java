package io.dtmigrate.analysis;

import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.support.Loops;
import java.util.Set;

/** Finds numbers that are read from an array, as in {@code [1, 2][0]}. On Snowflake they are VARIANTs. */
public final class ElementTypes {
    private static final Set<String> READERS = Set.of("GET", "ARRAY_MAX", "ARRAY_MIN");

    private static final Set<String> DIVIDERS =
            Set.of("AVG", "DIV0", "DIV0NULL", "VARIANCE", "VARIANCE_SAMP", "VARIANCE_POP", "VAR_SAMP", "VAR_POP");

    private ElementTypes() {}

    public static boolean isElement(Expr expr, Analysis analysis) {
        if (!analysis.type(expr).isExact()) {
            return false;
        }
        Expr value = analysis.resolved(expr);
        if (!(value instanceof Expr.Column column)) {
            return (value instanceof Expr.Path path
                            && !analysis.type(path.base()).isStructured())
                    || (value instanceof Call call
                            && READERS.contains(call.name().key()));
        }
        Binding binding = analysis.binding(column);
        if (binding instanceof Binding.OfParameter parameter) {
            return parameter.lambda().types().isEmpty();
        }
        return binding instanceof Binding.OfColumn of
                && analysis.relation(column) instanceof Relation.TableCall
                && of.field().key().equals("VALUE");
    }

    /** Whether an array's element is divided, as in {@code a[0] / 3}. Snowflake then gives a FLOAT. */
    public static boolean dividesElement(Expr.Binary binary, Analysis analysis) {
        return binary.operator() == Operator.DIVIDE
                && (isElement(binary.left(), analysis) || isElement(binary.right(), analysis));
    }

    public static boolean dividesElement(Call call, Analysis analysis) {
        return DIVIDERS.contains(call.name().key())
                && Loops.any(call.arguments(), argument -> isElement(argument, analysis));
    }
}
