package io.dtmigrate.rewrite;

import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.diag.QueryCode;

/** Refuses the names that Snowflake takes and a target cannot hold or tell apart. */
final class NameLimits {
    private NameLimits() {}

    static void check(Ident name, Reporter reporter, QueryTarget target) {
        if (name.text().indexOf('`') >= 0 && !target.features().contains(Feature.QUOTE_IN_NAME)) {
            reporter.report(
                    QueryCode.NO_CONSTRUCT,
                    name.src(),
                    "a name on " + target.title() + " cannot hold a backtick, as " + name.text() + " does",
                    "Rename it in the source.");
        }
    }

    static void refuse(Analysis.Clash clash, Reporter reporter, QueryTarget target) {
        boolean twins = clash.one().equals(clash.other());
        reporter.report(
                QueryCode.NO_CONSTRUCT,
                clash.at(),
                twins
                        ? "two relations of this query are named " + clash.one()
                        : target.title() + " ignores letter case, so it cannot tell \"" + clash.one() + "\" from \""
                                + clash.other() + "\"",
                twins ? "Give each an alias in the source." : "Rename one of them in the source.");
    }
}
