package io.dtmigrate.targets.singdata;

import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Node;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.targets.RefreshFacts;
import io.dtmigrate.targets.RefreshFacts.Fact;
import io.dtmigrate.targets.RefreshFacts.Kind;
import io.dtmigrate.targets.RefreshRules;
import io.dtmigrate.targets.RefreshVerdict;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Which dynamic tables Singdata refreshes in full, or not correctly. The source is its manual's SQL support matrix. */
final class SingdataRefresh implements RefreshRules {
    private static final String FORCE = "SET cz.optimizer.incremental.force.full.refresh = $1";
    private static final String UNLISTED = ", which the manual does not list as incremental";

    private static final Set<String> UNLISTED_AGGREGATES = Set.of(
            "ANY_VALUE",
            "APPROX_COUNT_DISTINCT",
            "APPROX_HISTOGRAM",
            "APPROX_PERCENTILE",
            "APPROX_TOP_K",
            "CORR",
            "COVAR_POP",
            "COVAR_SAMP",
            "FIRST_VALUE",
            "GROUP_CONCAT",
            "JSON_MERGE_AGG",
            "LAST_VALUE",
            "PERCENTILE_APPROX");
    private static final Set<String> LISTED_WINDOWS = Set.of(
            "AVG",
            "COLLECT_LIST",
            "COLLECT_SET",
            "COUNT",
            "CUME_DIST",
            "DENSE_RANK",
            "FIRST_VALUE",
            "LAG",
            "LAST_VALUE",
            "LEAD",
            "MAX",
            "MIN",
            "NTH_VALUE",
            "NTILE",
            "PERCENT_RANK",
            "RANK",
            "ROW_NUMBER",
            "SUM");

    /** The setting lasts for the connection, so it is turned off again. */
    static List<Node> forcingFull(Node refresh) {
        return List.of(Form.of(FORCE, "true"), refresh, Form.of(FORCE, "false"));
    }

    @Override
    public RefreshVerdict judge(Definition definition, RefreshFacts facts) {
        return facts.judge(SingdataRefresh::judge);
    }

    private static RefreshVerdict judge(Fact fact) {
        String name = fact.name();
        return switch (fact.kind()) {
            case MOVING_CLOCK -> new RefreshVerdict(RefreshVerdict.Outlook.FORCED_FULL, "its rows depend on the clock");
            case VIEW -> RefreshVerdict.full("it reads the view " + name);
            case OUTSIDE_TABLE -> RefreshVerdict.full("it reads " + name + " in an outside catalog");
            case USER_FUNCTION -> RefreshVerdict.full("it calls the user function " + name);
            case CLOCK_COLUMN ->
                RefreshVerdict.unknown("it has a column from the clock, on which the manual's pages disagree");
            case RANDOM -> RefreshVerdict.unknown("it has a random value");
            case LIMIT -> RefreshVerdict.unknown("it has a LIMIT, on which the manual's pages disagree");
            case OUTER_JOIN_ON_INEQUALITY ->
                RefreshVerdict.unknown("it has an outer join on an inequality, which may refresh in full");
            case FINE_GROUP_KEY -> RefreshVerdict.unknown("it groups by a timestamp or a float" + UNLISTED);
            case OTHER_OPERATOR -> RefreshVerdict.unknown("it uses " + name + UNLISTED);
            case SUBQUERY -> RefreshVerdict.unknown("it has a subquery in an expression" + UNLISTED);
            case FUNCTION ->
                UNLISTED_AGGREGATES.contains(name)
                        ? RefreshVerdict.unknown("it uses " + name + UNLISTED)
                        : RefreshVerdict.INCREMENTAL;
            case WINDOW_FUNCTION ->
                LISTED_WINDOWS.contains(name)
                        ? RefreshVerdict.INCREMENTAL
                        : RefreshVerdict.unknown("it uses " + name + " over a window" + UNLISTED);
            case UNPARTITIONED_WINDOW ->
                RefreshVerdict.unknown(
                        "it has a window with no PARTITION BY, so any change computes all its rows again");
            case UNDECLARED_TABLE, COMPUTED_AGGREGATE, IN_SUBQUERY -> RefreshVerdict.INCREMENTAL;
        };
    }

    @Override
    public void review(Definition definition, RefreshFacts facts, Reporter reporter) {
        facts.of(Kind.VIEW)
                .forEach(view -> reporter.report(
                        StatementCode.REFRESH_RISK,
                        view.at(),
                        view.name() + " is a view, and Singdata refreshes a table over a view in full or refuses it",
                        "Read the view's tables directly, or make the view a dynamic table."));
        facts.of(Kind.OUTSIDE_TABLE)
                .forEach(table -> reporter.report(
                        StatementCode.REFRESH_RISK,
                        table.at(),
                        table.name()
                                + " is in an outside catalog, so Singdata refreshes in full at best, and may miss its changes",
                        "Copy it into a Singdata table on a schedule, and point --map at the copy."));
        if (!definition.origin().refresh().isForced()) {
            reviewIncremental(facts, reporter);
        }
        if (!definition.refresh().mode().equals("AUTO")) {
            reporter.report(
                    StatementCode.OPTION_DROPPED,
                    facts.refreshMode(),
                    "REFRESH_MODE = " + definition.refresh().mode()
                            + " is left out: Singdata picks the mode at each refresh",
                    "SHOW DYNAMIC TABLE REFRESH HISTORY tells which it picked.");
        }
    }

    private static void reviewIncremental(RefreshFacts facts, Reporter reporter) {
        Optional.ofNullable(facts.first(Kind.RANDOM))
                .ifPresent(call -> reporter.report(
                        StatementCode.REFRESH_RISK,
                        call.at(),
                        "this gives another value each time, and Singdata's incremental refresh can then keep or lose rows",
                        "Compute it when the source row is written."));
        Optional.ofNullable(facts.first(Kind.CLOCK_COLUMN))
                .ifPresent(call -> reporter.report(
                        StatementCode.REMARK,
                        call.at(),
                        "each row keeps the time of the refresh that last computed it",
                        ""));
    }
}
