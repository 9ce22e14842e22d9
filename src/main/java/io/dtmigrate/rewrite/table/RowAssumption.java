package io.dtmigrate.rewrite.table;

import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.SqlTemplate;
import io.dtmigrate.rewrite.PlainForm;
import io.dtmigrate.settings.Assumption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The lines {@code assume: NAME} and {@code breaks: CONDITION}, which make a row a plain form.
 *
 * @param parameters those that the condition has holes for
 */
record RowAssumption(Assumption assumption, String breaks, List<String> parameters) {
    static final String ASSUME = "assume: ";
    static final String BREAKS = "breaks: ";

    /** Null for a row that is exact. */
    static @Nullable RowAssumption parse(String place, List<String> remarks) {
        String name = after(ASSUME, remarks);
        String breaks = after(BREAKS, remarks);
        if (name == null && breaks == null) {
            return null;
        } else if (name == null || breaks == null) {
            throw new IllegalArgumentException(place + ": a plain form needs both assume: and breaks:");
        }
        return new RowAssumption(
                Assumption.named(name)
                        .orElseThrow(() -> new IllegalArgumentException(place + ": no assumption is named " + name)),
                breaks,
                new SqlTemplate(breaks).holes());
    }

    /** Null if the data says nothing of an operand. */
    @Nullable
    PlainForm form(Invocation call) {
        Map<String, Expr> operands = new HashMap<>();
        for (String name : parameters) {
            operands.put(name, call.has(name) ? call.get(name) : Expr.Literal.ofNull());
        }
        PlainForm form = new PlainForm(assumption, call.cx().place(), breaks, operands);
        return form.testsMadeUpValue(call.cx().analysis()) ? null : form;
    }

    private static @Nullable String after(String label, List<String> remarks) {
        return remarks.stream()
                .filter(remark -> remark.startsWith(label))
                .map(remark -> remark.substring(label.length()))
                .findFirst()
                .orElse(null);
    }
}
