package io.dtmigrate.translate;

import io.dtmigrate.ast.HeadModifier;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.diag.Code;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.Level;
import io.dtmigrate.diag.NameCode;
import io.dtmigrate.diag.NeighbourCode;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.link.Linked;
import io.dtmigrate.link.Named;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.link.Outcome;
import io.dtmigrate.link.Verdict;
import io.dtmigrate.parse.Head;
import io.dtmigrate.source.Location;
import io.dtmigrate.source.Texts;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Settles a statement's status: what it waits for, what the user has accepted, and what is no work any more. */
public final class StatusResolver {
    static final String LOST_POLICY = "a lost policy";

    private final Translated statement;
    private final Linked linked;
    private final Upstream upstream;
    private final ProjectContext project;

    private StatusResolver(Translated statement, Upstream upstream, ProjectContext project) {
        this.statement = statement;
        this.upstream = upstream;
        this.project = project;
        linked = statement.linked();
    }

    public static Translated settle(
            Translated statement, Upstream upstream, ProjectContext project, Acceptances acceptances) {
        return new StatusResolver(statement, upstream, project).settle(acceptances);
    }

    static Finding waiting(Named statement, List<String> waitedFor) {
        return NameCode.BLOCKED.at(
                statement.location(),
                "this waits for " + Texts.firstFew(waitedFor),
                "Settle what is reported there, and translate again.");
    }

    private Translated settle(Acceptances acceptances) {
        Verdict verdict = accepted(acceptances);
        boolean doneByHand = verdict.isFailure() && !has(verdict, Level.ERROR);
        boolean overridden =
                linked.named().creates() && statement.objects().get(0).overridden();
        List<String> waitedFor = overridden || doneByHand ? List.of() : waitedFor();
        if (verdict.outcome().isTranslated() && !waitedFor.isEmpty()) {
            verdict = verdict.plus(List.of(waiting(linked.named(), waitedFor)));
        }
        verdict = new Verdict(outcome(verdict), verdict.findings());
        List<String> causes = causes(verdict, waitedFor);
        List<TranslatedObject> objects = new ArrayList<>(1);
        for (TranslatedObject object : statement.objects()) {
            objects.add(
                    doneByHand && object.version().previous() == null
                            ? object.doneByHand()
                            : settle(object, verdict.outcome(), causes, doneByHand));
        }
        List<String> blockedBy =
                !objects.isEmpty() ? objects.get(0).blockedBy() : verdict.isFailure() ? List.of() : causes;
        if (project.linked().superseded().contains(linked.named()) && verdict.outcome() != Outcome.UNREADABLE) {
            return new Translated(
                    linked,
                    superseded(statement.verdict(), verdict),
                    statement.sql(),
                    statement.followUp(),
                    "",
                    null,
                    blockedBy,
                    objects,
                    statement.job(),
                    PlainFormUse.NONE);
        }
        return new Translated(
                linked,
                asPartOfItsObject(verdict),
                statement.sql(),
                statement.followUp(),
                statement.template(),
                statement.zoneUse(),
                blockedBy,
                objects,
                statement.job(),
                statement.plainForms());
    }

    /** The names of a statement's object, now and at the end. */
    private List<ObjectId> names() {
        ObjectVersion last = linked.versions().isEmpty()
                ? null
                : project.linked().last(linked.versions().get(0));
        return Stream.of(linked.named().name(), last == null ? null : last.id())
                .filter(Objects::nonNull)
                .toList();
    }

    private Verdict accepted(Acceptances acceptances) {
        if (statement.findings().isEmpty() || project.settings().accepted().isEmpty()) {
            return statement.verdict();
        }
        List<ObjectId> names = names();
        return new Verdict(
                statement.outcome(),
                statement.findings().stream()
                        .map(finding -> acceptances.apply(
                                finding, names, linked.named().head().kind()))
                        .toList());
    }

    /** The objects that a statement needs and that cannot be deployed. An ALTER inherits its own object's causes instead. */
    private List<String> waitedFor() {
        Head head = linked.named().head();
        List<String> titles = new ArrayList<>(0);
        for (TranslatedObject need : upstream.all()) {
            boolean altersIt = Loops.any(linked.versions(), version -> version.previous() == need.version());
            boolean endsIt = need.version() == linked.previous()
                    && !altersIt
                    && (head.verb() == Verb.DROP || head.has(HeadModifier.OR_ALTER));
            boolean isLost = EndState.isPolicy(need.version()) && need.version() != linked.previous();
            if (!need.isDeployable()
                    && !endsIt
                    && !isLost
                    && (!altersIt || need.created().isFailure())) {
                titles.add(need.version().title());
            }
        }
        return titles;
    }

    private List<String> causes(Verdict verdict, List<String> waitedFor) {
        List<String> causes = new ArrayList<>(statement.blockedBy());
        // CREATE OR ALTER keeps the policies of the object that it changes.
        TranslatedObject redeclared =
                linked.named().head().has(HeadModifier.OR_ALTER) ? upstream.find(linked.previous()) : null;
        if (verdict.has(StatementCode.POLICY_LOST)
                || (redeclared != null && redeclared.blockedBy().contains(LOST_POLICY))) {
            causes.add(LOST_POLICY);
        }
        if (verdict.has(NameCode.SOURCE_GONE)) {
            causes.add("a source that does not last");
        }
        causes.addAll(waitedFor);
        return causes.stream().distinct().toList();
    }

    private TranslatedObject settle(TranslatedObject object, Outcome outcome, List<String> causes, boolean doneByHand) {
        ObjectVersion version = object.version();
        TranslatedObject before = upstream.find(version.previous());
        Outcome created = version.previous() == null
                ? outcome
                : before == null
                        ? project.verdict(project.linked().creation(version)).outcome()
                        : before.created();
        Stream<String> inherited =
                object.blockedBy().stream().filter(cause -> !doneByHand || !cause.equals(object.changeCause()));
        // No CREATE can hold a change of columns that is done by hand, so the whole table is made by hand.
        boolean madeByHand = doneByHand && object.blockedBy().contains(object.changeCause());
        return (madeByHand ? object.doneByHand() : object)
                .withStatus(
                        created,
                        created.isFailure()
                                ? List.of()
                                : Stream.concat(causes.stream(), inherited)
                                        .distinct()
                                        .toList());
    }

    private static Outcome outcome(Verdict verdict) {
        boolean lost = verdict.outcome() == Outcome.OMITTED
                && verdict.findings().stream().anyMatch(StatusResolver::isLoss);
        return has(verdict, Level.WARNING) && (verdict.outcome() == Outcome.EXACT || lost)
                ? Outcome.REVIEW
                : verdict.outcome();
    }

    /** A statement that the target does not need is omitted. One whose effect is lost is not. */
    private static boolean isLoss(Finding finding) {
        return finding.code() == StatementCode.POLICY_LOST
                || finding.code() == StatementCode.OPTION_LOST
                || finding.code() == NeighbourCode.GRANT_NARROWER
                || finding.code() == NeighbourCode.SESSION_SETTING;
    }

    /**
     * With no translation it is omitted. With one it keeps its status, since running it can still give other values. A
     * policy that a procedure has put on some table outlasts that procedure, so its warning stays.
     */
    private Verdict superseded(Verdict unaccepted, Verdict verdict) {
        List<Location> policies = Loops.map(project.index().indirectPolicies().unplaced(linked.named()), Finding::at);
        List<Finding> undone = Loops.filter(
                (verdict.isFailure() ? unaccepted : verdict).findings(), finding -> !policies.contains(finding.at()));
        Verdict result = new Verdict(
                        verdict.isFailure() ? Outcome.OMITTED : verdict.outcome(),
                        demote(
                                undone,
                                Level.WARNING,
                                StatementCode.SUPERSEDED,
                                "this has no effect by the end, so it needs no work: "))
                .plus(Loops.filter(verdict.findings(), finding -> policies.contains(finding.at())));
        return new Verdict(outcome(result), result.findings());
    }

    /** {@code ALTER TASK t RESUME} is no further work if {@code CREATE TASK t} is manual, or written by hand. */
    private Verdict asPartOfItsObject(Verdict verdict) {
        TranslatedObject object =
                verdict.outcome() != Outcome.MANUAL || linked.named().creates()
                        ? null
                        : upstream.find(linked.previous());
        if (object == null || !(object.created().isFailure() || object.overridden())) {
            return verdict;
        }
        return new Verdict(
                Outcome.MANUAL,
                demote(
                        verdict.findings(),
                        Level.ERROR,
                        StatementCode.SAME_WORK,
                        "this is part of the work on " + object.version().title() + ": "));
    }

    private static List<Finding> demote(List<Finding> findings, Level mildest, Code note, String why) {
        return findings.stream()
                .map(finding -> finding.level().compareTo(mildest) > 0
                        ? finding
                        : note.at(
                                finding.at(),
                                why + finding.message(),
                                note == StatementCode.SAME_WORK ? finding.hint() : ""))
                .toList();
    }

    private static boolean has(Verdict verdict, Level level) {
        return Loops.any(verdict.findings(), finding -> finding.level() == level);
    }
}
