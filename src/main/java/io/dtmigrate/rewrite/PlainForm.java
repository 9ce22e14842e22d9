package io.dtmigrate.rewrite;

import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Src;
import io.dtmigrate.settings.Assumption;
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
    static PlainForm of(Assumption assumption, Src place, String breaks, List<Expr> operands) {
        Map<String, Expr> numbered = new HashMap<>();
        operands.forEach(operand -> numbered.put(String.valueOf(numbered.size() + 1), operand));
        return new PlainForm(assumption, place, breaks, numbered);
    }
}
