package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.ast.OrderBy;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Select;
import io.dtmigrate.rewrite.Feature;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.SelectPass;
import org.jspecify.annotations.Nullable;

/**
 * For a target with no QUALIFY. {@code SELECT a FROM t QUALIFY RANK() OVER w = 1} becomes
 * {@code SELECT * EXCEPT (r) FROM (SELECT a, RANK() OVER w AS r FROM t) WHERE r = 1}.
 */
final class QualifyToSubquery implements SelectPass {
    @Override
    public boolean applies(Select select, @Nullable OrderBy order, Lowering cx) {
        if (select.qualify() == null || cx.supports(Feature.QUALIFY)) {
            return false;
        }
        return !cx.supports(Feature.PLAIN_QUALIFY)
                || select.distinct()
                || cx.analysis().has(select, Analysis.Fact.GROUPS)
                || new Holds(Query.class::isInstance, cx).test(select.qualify());
    }

    @Override
    public Query apply(Select original, Query query, Lowering cx) {
        Select select = (Select) query.body();
        return OuterFilter.of(original, query.withBody(select.withQualify(null)), select.qualify(), "qualify", cx);
    }
}
