package io.dtmigrate.link;

import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.parse.NameParser;
import io.dtmigrate.parse.Tokens;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.targets.RelationKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Binds the statements of a task's body. They run after the whole history, in the task's own schema, so each name means
 * its last version, or a table that an earlier statement of the body creates.
 */
record StepLinker(
        History history,
        Refreshes refreshes,
        LakeLinks catalogs,
        ObjectIndex index,
        Resolver resolver,
        Settings settings) {
    /** Procedures that call each other twice over would make a body grow without bound. */
    private static final int MOST_STEPS = 1000;

    List<Linked> link(List<Scanned> body, Named task) {
        List<Named> steps = new ArrayList<>();
        addSteps(body, task, new HashSet<>(), steps);
        Map<ObjectId, ObjectVersion> made = new HashMap<>();
        return steps.stream().map(step -> link(step, made)).toList();
    }

    /** {@code CALL p()} stands for the statements of {@code p}, if those are plain. */
    private void addSteps(List<Scanned> body, Named owner, Set<Named> callers, List<Named> steps) {
        Session session = owner.session().beside(Objects.requireNonNull(owner.name()));
        for (Scanned scanned : body) {
            Named step = resolver.complete(new Named(
                    history.steps().size(),
                    scanned,
                    session,
                    Sessions.subject(scanned.fragment().head(), session)));
            Named procedure = called(step);
            if (procedure != null && steps.size() < MOST_STEPS && callers.add(procedure)) {
                addSteps(procedure.scanned().steps(), runsAsCaller(procedure) ? owner : procedure, callers, steps);
                callers.remove(procedure);
            } else {
                steps.add(step);
            }
        }
    }

    private @Nullable Named called(Named step) {
        Tokens tokens = step.scanned().fragment().tokens();
        ObjectName name = step.head().verb() == Verb.CALL ? NameParser.read(tokens, 1) : null;
        if (name == null || name.src().last() + 3 != tokens.size()) {
            return null;
        }
        ObjectVersion procedure =
                history.end().last(new Key(ObjectType.PROCEDURE.words(), index.name(ObjectType.PROCEDURE, name, step)));
        return procedure == null || procedure.creation().scanned().steps().isEmpty() ? null : procedure.creation();
    }

    private static boolean runsAsCaller(Named procedure) {
        Tokens tokens = procedure.scanned().fragment().tokens();
        return tokens.has("EXECUTE", "AS", "CALLER") || tokens.has("EXECUTE", "AS", "RESTRICTED", "CALLER");
    }

    private Linked link(Named step, Map<ObjectId, ObjectVersion> made) {
        List<Reference> reads = history.references().reads(step).stream()
                .map(read -> catalogs.reference(read.written(), read.name(), table(read.name(), made), false))
                .toList();
        List<Reference> calls = history.references().calls(step).stream()
                .map(call ->
                        Reference.to(call.written(), call.name(), history.end().last(Key.function(call.name()))))
                .filter(call -> call.source() != null)
                .toList();
        ObjectId name = step.name();
        ObjectVersion previous =
                name == null || step.creates() || !Key.of(step, name).isRelation() ? null : table(name, made);
        boolean outside = name != null && catalogs.isOutside(step, previous);
        List<ObjectVersion> versions = List.of();
        if (name != null && step.head().is(Verb.CREATE, ObjectType.TABLE)) {
            versions = List.of(new ObjectVersion(name, RelationKind.TABLE, step, step, null, Freshness.UNSET, outside));
            made.put(name, versions.get(0));
        }
        History.Step bound = new History.Step(step, previous, versions, List.of(), null, reads, calls, outside);
        List<Named> uses = Stream.ofNullable(Uses.of(step, index, settings)).toList();
        return history.link(bound, refreshes.of(bound), uses, step.scanned().verdict());
    }

    private @Nullable ObjectVersion table(ObjectId name, Map<ObjectId, ObjectVersion> made) {
        return made.getOrDefault(name, history.end().last(Key.relation(name)));
    }

    /** A task's CREATE, which needs its predecessors, and what its body needs of the project. */
    Linked withBody(Linked creation, TaskState task) {
        Set<ObjectVersion> own = new HashSet<>();
        task.steps().forEach(step -> own.addAll(step.versions()));
        boolean isPipe = creation.named().head().type() == ObjectType.PIPE;
        List<Reference> reads = task.steps().stream()
                .flatMap(step -> step.reads().stream())
                .filter(read -> !own.contains(read.source()))
                .toList();
        return new Linked(
                creation.named(),
                creation.previous(),
                creation.versions(),
                creation.discarded(),
                null,
                isPipe ? creation.reads() : reads,
                task.steps().stream().flatMap(step -> step.calls().stream()).toList(),
                List.of(),
                Stream.concat(Stream.of(creation), task.steps().stream())
                        .flatMap(step -> step.uses().stream())
                        .distinct()
                        .toList(),
                Stream.concat(
                                Stream.concat(creation.needs().stream(), task.after().stream()),
                                task.steps().stream().flatMap(step -> step.needs().stream()))
                        .filter(need -> !own.contains(need))
                        .distinct()
                        .toList(),
                creation.outside(),
                creation.verdict());
    }
}
