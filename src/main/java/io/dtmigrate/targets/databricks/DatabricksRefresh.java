package io.dtmigrate.targets.databricks;

import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.targets.RefreshFacts;
import io.dtmigrate.targets.RefreshFacts.Fact;
import io.dtmigrate.targets.RefreshRules;
import io.dtmigrate.targets.RefreshVerdict;
import org.jspecify.annotations.Nullable;

/** Which materialized views Databricks can refresh incrementally. The source is its error MATERIALIZED_VIEW_NOT_INCREMENTALIZABLE. */
final class DatabricksRefresh implements RefreshRules {
    private static final String DOUBT = ", which Databricks may not refresh incrementally";

    /** With the policy INCREMENTAL, CREATE fails unless Databricks agrees, so a table in doubt keeps the default. */
    static @Nullable String policy(Definition definition) {
        return switch (definition.refresh().mode()) {
            case "FULL" -> "REFRESH POLICY FULL";
            case "INCREMENTAL" ->
                definition.origin().refresh().outlook() == RefreshVerdict.Outlook.INCREMENTAL
                        ? "REFRESH POLICY INCREMENTAL"
                        : null;
            default -> null;
        };
    }

    @Override
    public RefreshVerdict judge(Definition definition, RefreshFacts facts) {
        return definition.refresh().mode().equals("FULL")
                ? RefreshVerdict.full("it has REFRESH_MODE = FULL")
                : facts.judge(DatabricksRefresh::judge);
    }

    private static RefreshVerdict judge(Fact fact) {
        String name = fact.name();
        return switch (fact.kind()) {
            case OUTSIDE_TABLE -> RefreshVerdict.full("it reads " + name + ", which is not a Delta table");
            case RANDOM -> RefreshVerdict.full("it has a random value");
            case UNPARTITIONED_WINDOW -> RefreshVerdict.full("it has a window with no PARTITION BY");
            case UNDECLARED_TABLE ->
                RefreshVerdict.unknown("it reads " + name + ", which needs row tracking and is not created here");
            case CLOCK_COLUMN, MOVING_CLOCK -> RefreshVerdict.unknown("it reads the clock" + DOUBT);
            case USER_FUNCTION -> RefreshVerdict.unknown("it calls the user function " + name + DOUBT);
            case LIMIT -> RefreshVerdict.unknown("it has a LIMIT" + DOUBT);
            case COMPUTED_AGGREGATE -> RefreshVerdict.unknown("it has an expression over an aggregate" + DOUBT);
            case OTHER_OPERATOR -> RefreshVerdict.unknown("it uses " + name + DOUBT);
            case SUBQUERY, IN_SUBQUERY -> RefreshVerdict.unknown("it has a subquery in an expression" + DOUBT);
            case VIEW, FUNCTION, WINDOW_FUNCTION, OUTER_JOIN_ON_INEQUALITY, FINE_GROUP_KEY ->
                RefreshVerdict.INCREMENTAL;
        };
    }

    @Override
    public void review(Definition definition, RefreshFacts facts, Reporter reporter) {
        if (definition.refresh().mode().equals("INCREMENTAL") && policy(definition) == null) {
            reporter.report(
                    StatementCode.OPTION_DROPPED,
                    facts.refreshMode(),
                    "REFRESH_MODE = INCREMENTAL is left out, since Databricks could then refuse the definition",
                    "It still refreshes incrementally where it can.");
        }
    }
}
