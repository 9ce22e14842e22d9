package io.dtmigrate.translate;

import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Src;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.link.Reference;
import io.dtmigrate.settings.ScheduleSettings;
import io.dtmigrate.targets.Capability;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.targets.RefreshFacts;
import io.dtmigrate.targets.RefreshRules;
import io.dtmigrate.targets.RefreshVerdict;
import io.dtmigrate.targets.RelationKind;
import java.util.Objects;

/** Gives a dynamic table or a view its {@link RefreshVerdict}, and reports what follows from it. */
final class RefreshReview {
    private RefreshReview() {}

    /** A table has no order, and a sort of the whole result would cost its incremental refresh. */
    static Query withoutFinalOrder(Query query, StatementContext context) {
        if (query.limit() != null || !context.project.target().has(Capability.INCREMENTAL_REFRESH)) {
            return query;
        }
        Query unordered = query.body() instanceof Query.Nested nested
                ? query.withBody(new Query.Nested(nested.src(), withoutFinalOrder(nested.query(), context)))
                : query;
        if (query.order() == null) {
            return unordered;
        }
        context.reporter.report(
                StatementCode.OPTION_DROPPED,
                query.order().src(),
                "the final ORDER BY is left out: a table has no order, and the sort would make each refresh a full one",
                "");
        return unordered.withOrder(null);
    }

    /** The origin of the view that a name means. Anything else has none. */
    static Definition.Origin view(Reference read, StatementContext context) {
        Definition view = read.is(RelationKind.VIEW) ? context.upstream.definition(read.source()) : null;
        return view == null ? Definition.Origin.NONE : view.origin();
    }

    /** Call it after lowering. */
    static Definition of(Definition definition, Query prepared, Node lowered, StatementContext context) {
        boolean isTable = definition.kind() == RelationKind.DYNAMIC_TABLE;
        if (!isTable && !(definition.kind() == RelationKind.VIEW && context.feedsDynamicTable())) {
            return definition;
        }
        RefreshRules rules = context.ddl().refreshRules();
        RefreshFacts facts = RefreshFactsFinder.find(context, prepared, lowered);
        RefreshVerdict verdict = rules.judge(definition, facts);
        for (Reference read : context.linked.reads()) {
            verdict =
                    read.is(RelationKind.VIEW) ? verdict.or(view(read, context).refresh()) : verdict;
        }
        Definition judged = definition.withOrigin(definition.origin().withRefresh(verdict));
        if (isTable) {
            rules.review(judged, facts, context.reporter);
            reportClock(verdict, facts, context);
            if (definition.refresh().mode().equals("INCREMENTAL")) {
                reportDemand(verdict, facts.refreshMode(), context);
            }
        }
        return judged;
    }

    private static void reportClock(RefreshVerdict verdict, RefreshFacts facts, StatementContext context) {
        RefreshFacts.Fact clock = facts.first(RefreshFacts.Kind.MOVING_CLOCK);
        if (clock == null || !verdict.isForced()) {
            return;
        }
        String subject = "rows depend on the clock " + (clock.name().isEmpty() ? "here" : "through this view");
        if (context.settings().schedule().mode() == ScheduleSettings.Mode.EXTERNAL) {
            context.reporter.report(
                    StatementCode.FULL_REFRESH,
                    clock.at(),
                    subject + ", so the refresh scripts force a full refresh",
                    "");
            return;
        }
        ObjectVersion last = context.project.linked().last(Objects.requireNonNull(context.linked.version()));
        boolean hasJob = context.project.timetable().timer(last).interval() != null;
        context.reporter.report(
                StatementCode.REFRESH_RISK,
                clock.at(),
                subject + ", and " + context.project.target().title()
                        + "'s timer may leave them as they are until their source changes",
                hasJob
                        ? "Run the job in schedule/ that forces its full refresh, and accept this warning. Or use --schedule external."
                        : "Refresh it as refresh.sql does, which forces a full refresh.");
    }

    private static void reportDemand(RefreshVerdict verdict, Src at, StatementContext context) {
        if (verdict.isFull()) {
            context.reporter.report(
                    StatementCode.NOT_INCREMENTAL,
                    at,
                    "the source demands an incremental refresh, and each one will be full: " + verdict.reason(),
                    "Check that a full refresh fits the table's interval. If it does, accept this warning.");
        } else if (verdict.outlook() == RefreshVerdict.Outlook.UNKNOWN) {
            context.reporter.report(
                    StatementCode.FULL_REFRESH,
                    at,
                    "the source demands an incremental refresh, which is not sure: " + verdict.reason(),
                    "");
        }
    }
}
