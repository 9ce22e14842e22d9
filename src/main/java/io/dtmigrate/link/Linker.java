package io.dtmigrate.link;

import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Binds every name in the project to a version of an object, and orders the statements by what they need. */
public final class Linker {
    private Linker() {}

    public static LinkedProject link(List<Scanned> scanned, Settings settings) {
        List<Named> asWritten = Sessions.replay(scanned, settings);
        Lake lake = new Lake(asWritten);
        List<Named> withAthenaNames = lake.nameAthenaTables(asWritten);
        Resolver resolver = new Resolver(withAthenaNames, lake);
        List<Named> statements = TemporaryTables.separate(Loops.map(withAthenaNames, resolver::complete));
        ObjectIndex index = new ObjectIndex(statements, resolver);

        LakeLinks catalogs = new LakeLinks(statements, index, settings);
        History history = new History(statements, resolver, catalogs);
        FinalBindings bindings = new FinalBindings(history, index, catalogs);
        List<History.Step> steps = Loops.map(history.steps(), bindings::bind);

        Set<Named> bypassed = catalogs.bypassed(steps);
        Refreshes refreshes = new Refreshes(steps, history, resolver);
        Map<Named, Verdict> rolledBack = Transactions.rolledBack(statements);
        List<Linked> linked = new ArrayList<>(steps.size());
        for (History.Step step : steps) {
            Named statement = step.named();
            List<Named> uses = Stream.of(
                            catalogs.uses(step, bypassed),
                            Stream.ofNullable(Uses.of(statement, index, settings)),
                            Uses.policies(statement, index))
                    .flatMap(Function.identity())
                    .distinct()
                    .toList();
            Verdict verdict = statement
                    .scanned()
                    .verdict()
                    .and(history.verdict(statement))
                    .and(rolledBack.getOrDefault(statement, Verdict.CLEAN))
                    .plus(index.indirectPolicies().unplaced(statement));
            linked.add(history.link(step, refreshes.of(step), uses, verdict));
        }

        StepLinker bodies = new StepLinker(history, refreshes, catalogs, index, resolver, settings);
        Map<Named, TaskState> tasks = new TaskHistory(statements, resolver, history).finalStates(history.end(), bodies);
        tasks.forEach((task, state) -> linked.set(task.index(), bodies.withBody(linked.get(task.index()), state)));

        Map<Named, ObjectVersion> lastByCreation = new LinkedHashMap<>();
        history.end().objects().forEach(object -> lastByCreation.put(object.creation(), object));
        DependencyOrder order = DependencyOrder.of(linked);
        return new LinkedProject(
                order.statements(),
                order.layers(),
                lastByCreation,
                relations(history),
                changedSources(steps, history, bindings),
                LaterWrite.byCopy(linked),
                Liveness.superseded(linked, lastByCreation, index),
                order.feedingDynamicTables(),
                bypassed,
                tasks,
                index,
                resolver);
    }

    private static Map<ObjectId, ObjectVersion> relations(History history) {
        Map<ObjectId, ObjectVersion> relations = new HashMap<>();
        history.end().objects().stream()
                .filter(object -> object.kind() != null)
                .forEach(object -> relations.put(object.id(), object));
        return relations;
    }

    private static Map<Named, ChangedSource> changedSources(
            List<History.Step> steps, History history, FinalBindings bindings) {
        Map<Named, ChangedSource> changedSources = new HashMap<>();
        for (History.Step step : steps) {
            if (step.named().head().is(Verb.CREATE, ObjectType.TABLE)
                    && !(step.reads().isEmpty() && step.calls().isEmpty())) {
                changedSources.computeIfAbsent(
                        step.named(), copy -> ChangedSource.of(copy, steps, history.end(), bindings));
            }
        }
        return changedSources;
    }
}
