package io.dtmigrate.link;

import io.dtmigrate.ast.AlterAction;
import io.dtmigrate.ast.HeadModifier;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.input.Script;
import io.dtmigrate.parse.Head;
import io.dtmigrate.source.Texts;
import io.dtmigrate.targets.RelationKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Replays CREATE, ALTER and DROP in order, to find which version of an object each name has at each statement. */
final class History {
    /** What one statement did, with its names bound to the versions of that moment. {@link Linked} explains the parts. */
    record Step(
            Named named,
            @Nullable ObjectVersion previous,
            List<ObjectVersion> versions,
            List<ObjectVersion> discarded,
            @Nullable ObjectId otherName,
            List<Reference> reads,
            List<Reference> calls,
            boolean outside) {}

    private final Namespace names = new Namespace();
    private final List<Step> steps = new ArrayList<>();
    private final Map<Named, Verdict> verdicts = new HashMap<>();
    private final Resolver resolver;
    private final LakeLinks catalogs;
    private final ReferenceFinder references;

    /**
     * The clean-ups so far. A clean-up is a DROP or a SUSPEND that nothing later undoes, as at the end of a demo script.
     * deploy.sql ignores it. A versioned migration has none.
     */
    private final Map<Key, List<Named>> cleanUps = new LinkedHashMap<>();

    History(List<Named> statements, Resolver resolver, LakeLinks catalogs) {
        this.resolver = resolver;
        this.catalogs = catalogs;
        references = new ReferenceFinder(statements, names, resolver, catalogs);
        statements.forEach(statement -> steps.add(replay(statement)));
        List.copyOf(steps).forEach(this::applyEarlyPolicy);
        cleanUps.values().forEach(list -> list.forEach(this::noteCleanUp));
        steps.forEach(this::warnOfOtherFiles);
    }

    List<Step> steps() {
        return steps;
    }

    Step step(Named statement) {
        return steps.get(statement.index());
    }

    Verdict verdict(Named statement) {
        return verdicts.getOrDefault(statement, Verdict.CLEAN);
    }

    boolean isCleanUp(Named statement) {
        return verdict(statement).has(StatementCode.CLEAN_UP);
    }

    ReferenceFinder references() {
        return references;
    }

    /** The names as the history leaves them. */
    Namespace end() {
        return names;
    }

    /** Completes a step with the dynamic tables that it refreshes and the definitions that it uses. */
    Linked link(Step step, List<Reference> refreshed, List<Named> uses, Verdict verdict) {
        Set<ObjectVersion> needs = new LinkedHashSet<>();
        uses.forEach(used -> needs.addAll(step(used).versions()));
        for (List<Reference> named : List.of(step.reads(), step.calls(), refreshed)) {
            named.forEach(reference -> needs.add(reference.source()));
        }
        needs.add(step.previous());
        step.versions().forEach(version -> needs.add(version.previous()));
        needs.remove(null);
        return new Linked(
                step.named(),
                step.previous(),
                step.versions(),
                step.discarded(),
                step.otherName(),
                step.reads(),
                step.calls(),
                refreshed,
                uses,
                List.copyOf(needs),
                step.outside(),
                verdict);
    }

    private Step replay(Named statement) {
        List<Reference> reads = references.reads(statement);
        List<Reference> calls = references.calls(statement);
        ObjectId name = statement.name();
        if (name == null) {
            return new Step(statement, null, List.of(), List.of(), null, reads, calls, false);
        }
        Key key = Key.of(statement, name);
        if (statement.creates()) {
            return create(statement, key, reads, calls);
        }
        ignoreEarlyCleanUp(statement, key);
        ObjectVersion before = names.current(key);
        ObjectId otherName = otherName(statement, key);
        List<ObjectVersion> versions = List.of();
        List<ObjectVersion> discarded = List.of();
        switch (statement.head().verb()) {
            case ALTER, COMMENT ->
                versions = otherName == null ? alter(statement, key) : move(statement, key, Key.relation(otherName));
            case DROP -> discarded = drop(statement, key);
            case UNDROP -> {
                cleanUps.remove(key);
                names.undrop(key);
            }
            default -> {}
        }
        if (before == null
                && key.isRelation()
                && statement.head().has(HeadModifier.IF_EXISTS)
                && statement.head().verb() != Verb.DROP) {
            skipIfGone(statement, key);
        }
        return new Step(
                statement, before, versions, discarded, otherName, reads, calls, catalogs.isOutside(statement, before));
    }

    /** An ALTER after a clean-up, as in {@code cleanup.sql} and then {@code policies.sql}, changes the table in deploy.sql. */
    private void ignoreEarlyCleanUp(Named statement, Key key) {
        ObjectVersion kept = key.isRelation() && names.current(key) == null ? names.last(key) : null;
        if (kept != null
                && statement.head().verb() == Verb.ALTER
                && (!statement.head().has(HeadModifier.IF_EXISTS) || statement.setsPolicy())) {
            names.put(key, kept);
        }
    }

    private Step create(Named statement, Key key, List<Reference> reads, List<Reference> calls) {
        Head head = statement.head();
        RelationKind kind = statement.relationKind();
        ObjectVersion existing = names.current(key);
        ObjectVersion altered = kind != null && head.has(HeadModifier.OR_ALTER) ? existing : null;
        boolean outside = catalogs.isOutside(statement, null);
        ObjectVersion cloned = kind == RelationKind.DYNAMIC_TABLE
                        && statement.option("CLONE") != null
                        && reads.get(0).is(kind)
                ? reads.get(0).source()
                : null;

        // A clone starts suspended, with the lag of its original unless it sets its own.
        Freshness freshness =
                freshness(cloned != null ? cloned.freshness().withSuspended(true) : Freshness.UNSET, statement, kind);
        // CREATE OR ALTER TABLE keeps the rows, so it makes the next version of the same object.
        ObjectVersion version =
                altered != null && altered.kind() == RelationKind.TABLE && head.type() == ObjectType.TABLE
                        ? altered.next(statement, key.name(), freshness)
                        : new ObjectVersion(key.name(), kind, statement, statement, null, freshness, outside);
        List<ObjectVersion> discarded = List.of();
        cleanUps.remove(key);
        if (key.name().object().isEmpty()) {
            names.confirmDrop(key);
            Map<Key, ObjectVersion> contents =
                    head.has(HeadModifier.OR_REPLACE) ? names.contents(key, statement) : new HashMap<>();
            contents.remove(key);
            discarded = List.copyOf(contents.values());
            cleanUps.keySet().removeAll(contents.keySet());
            names.drop(key, contents, false);
        } else if (existing != null && kind != null && head.has(HeadModifier.OR_REPLACE)) {
            // The replaced table is dropped, so an UNDROP can bring it back.
            names.drop(key, Map.of(key, existing), true);
        }
        if (existing == null || !head.has(HeadModifier.IF_NOT_EXISTS)) {
            names.put(key, version);
        }
        if (cloned != null) {
            // The clone has the same query, so from now on it reads what its original reads.
            Step original = step(cloned.creation());
            return new Step(
                    statement, cloned, List.of(version), discarded, null, original.reads(), original.calls(), outside);
        }
        return new Step(statement, altered, List.of(version), discarded, null, reads, calls, outside);
    }

    private List<ObjectVersion> alter(Named statement, Key key) {
        ObjectVersion before = names.current(key);
        AlterAction action = statement.action();
        if (action instanceof AlterAction.SetSuspended set) {
            return statement.relationKind() == null ? List.of() : suspend(statement, key, set.suspended());
        }
        if (action == null || action instanceof AlterAction.Refresh || before == null || before.kind() == null) {
            return List.of();
        }
        return List.of(names.put(
                key, before.next(statement, key.name(), freshness(before.freshness(), statement, before.kind()))));
    }

    /** A {@code policies.sql} often sorts before {@code tables.sql}. Its tables must not be deployed unprotected for that. */
    private void applyEarlyPolicy(Step step) {
        Named statement = step.named();
        ObjectId name = statement.name();
        ObjectVersion last = name == null ? null : names.last(Key.relation(name));
        if (last != null
                && step.previous() == null
                && statement.relationKind() != null
                && last.creation().index() > statement.index()
                && !FinalBindings.isInOrder(statement)
                && statement.setsPolicy()) {
            ObjectVersion next = names.put(Key.relation(last.id()), last.next(statement, last.id(), last.freshness()));
            steps.set(
                    statement.index(),
                    new Step(
                            statement,
                            last,
                            List.of(next),
                            List.of(),
                            null,
                            step.reads(),
                            step.calls(),
                            last.outside()));
        }
    }

    private List<ObjectVersion> suspend(Named statement, Key key, boolean suspends) {
        Key suspension = new Key("SUSPEND", key.name());
        ObjectVersion before = names.current(key);
        if (!suspends) {
            cleanUps.remove(suspension);
        }
        if ((suspends && addCleanUp(suspension, statement))
                || before == null
                || before.freshness().suspended() == suspends) {
            return List.of();
        }
        return List.of(names.put(
                key, before.next(statement, key.name(), before.freshness().withSuspended(suspends))));
    }

    private Freshness freshness(Freshness before, Named statement, @Nullable RelationKind kind) {
        return before.after(statement, kind, fault -> verdicts.put(statement, Verdict.unreadable(fault)));
    }

    /** In {@code ALTER TABLE d.s.t RENAME TO u}, the other name is {@code d.s.u}. */
    private @Nullable ObjectId otherName(Named statement, Key own) {
        if (!own.isRelation()) {
            return null;
        }
        if (statement.action() instanceof AlterAction.RenameTo rename) {
            return resolver.withDatabase(statement.session().beside(own.name()).object(rename.name()));
        }
        return statement.action() instanceof AlterAction.SwapWith swap
                ? statement
                        .session()
                        .visible(resolver.complete(
                                statement.session().beside(own.name()).object(swap.name())))
                : null;
    }

    /** A rename moves one table to another name, and a swap moves two. */
    private List<ObjectVersion> move(Named statement, Key from, Key to) {
        ObjectVersion own = names.remove(from);
        ObjectVersion other = statement.action() instanceof AlterAction.SwapWith ? names.remove(to) : null;
        List<ObjectVersion> versions = new ArrayList<>(2);
        if (other != null) {
            versions.add(names.put(from, other.next(statement, from.name(), other.freshness())));
        }
        if (own != null) {
            // The statement's own table comes first.
            cleanUps.remove(to);
            versions.add(0, names.put(to, own.next(statement, to.name(), own.freshness())));
        }
        return versions;
    }

    private List<ObjectVersion> drop(Named statement, Key key) {
        Map<Key, ObjectVersion> contents = names.contents(key, statement);
        ObjectVersion object = names.current(key);
        boolean mayBeCleanUp =
                (object == null || !object.creation().head().has(HeadModifier.TEMPORARY)) && addCleanUp(key, statement);
        names.drop(key, contents, mayBeCleanUp);
        contents.remove(key);
        return List.copyOf(contents.values());
    }

    /** {@code ALTER TABLE IF EXISTS t} does nothing once {@code t} is gone, and no target can spell that. */
    private void skipIfGone(Named statement, Key key) {
        if (names.wasUsedBefore(key, statement)) {
            Finding note = StatementCode.NOT_NEEDED.at(
                    statement.location(), statement.title() + " no longer exists here, so this does nothing", "");
            verdicts.put(statement, new Verdict(Outcome.OMITTED, List.of(note)));
        }
    }

    /** Says whether the statement can be a clean-up, which in a versioned migration it cannot. */
    private boolean addCleanUp(Key key, Named statement) {
        boolean possible = !statement.scanned().script().versioned();
        if (possible) {
            cleanUps.computeIfAbsent(key, unused -> new ArrayList<>()).add(statement);
        }
        return possible;
    }

    /** The order of plain files is our guess, so it must not take an object out of deploy.sql in silence. */
    private void warnOfOtherFiles(Step step) {
        Script script = step.named().scanned().script();
        List<String> lost = step.discarded().stream()
                .filter(object -> !script.versioned()
                        && object.kind() != null
                        && object.creation().scanned().script() != script
                        && names.last(Key.relation(object.id())) == null)
                .map(ObjectVersion::title)
                .toList();
        if (!lost.isEmpty()) {
            Finding warning = StatementCode.EFFECT_DIFFERS.at(
                    step.named().location(),
                    "this drops what earlier files create, so deploy.sql does not have " + Texts.firstFew(lost),
                    "If this file should run before them, give the inputs in that order.");
            verdicts.put(step.named(), verdict(step.named()).plus(List.of(warning)));
        }
    }

    private void noteCleanUp(Named statement) {
        Finding note = StatementCode.CLEAN_UP.at(
                statement.location(),
                "nothing later undoes this, so deploy.sql and rehearse take it for clean-up and ignore it",
                "If " + statement.title() + " should not be deployed, leave its definition out with --exclude.");
        verdicts.put(statement, Verdict.CLEAN.plus(List.of(note)));
    }
}
