package io.dtmigrate.link;

import io.dtmigrate.diag.NameCode;
import io.dtmigrate.support.Graph;
import io.dtmigrate.support.Loops;
import io.dtmigrate.targets.RelationKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The statements in layers, each after all that it needs.
 *
 * @param statements in the order of the input. A need that closes a cycle is left out, and the cycle is an error.
 */
record DependencyOrder(List<Linked> statements, List<List<Linked>> layers) {
    private static final int LONGEST_CYCLE_SHOWN = 12;

    static DependencyOrder of(List<Linked> input) {
        Map<Linked, Verdict> cycles = new HashMap<>();
        List<Linked> ordered = Graph.order(
                input,
                statement -> Loops.map(
                        statement.needs(), need -> input.get(need.statement().index())),
                cycle -> report(cycle, cycles));
        List<Linked> statements = new ArrayList<>(input);
        List<List<Linked>> layers = new ArrayList<>();
        int[] depths = new int[input.size()];
        for (Linked statement : ordered) {
            List<ObjectVersion> placed = new ArrayList<>(statement.needs().size());
            int depth = 1;
            for (ObjectVersion need : statement.needs()) {
                int above = depths[need.statement().index()];
                if (above > 0) {
                    placed.add(need);
                    depth = Math.max(depth, above + 1);
                }
            }
            depths[statement.named().index()] = depth;
            if (depth > layers.size()) {
                layers.add(new ArrayList<>());
            }
            Linked acyclic =
                    statement.withNeeds(placed, statement.verdict().and(cycles.getOrDefault(statement, Verdict.CLEAN)));
            statements.set(statement.named().index(), acyclic);
            layers.get(depth - 1).add(acyclic);
        }
        return new DependencyOrder(statements, layers);
    }

    Set<ObjectVersion> feedingDynamicTables() {
        Set<ObjectVersion> feeding = new HashSet<>();
        for (int layer = layers.size() - 1; layer >= 0; layer--) {
            for (Linked reader : layers.get(layer)) {
                if (reader.isDynamicTable()
                        || (reader.kind() == RelationKind.VIEW && feeding.contains(reader.version()))) {
                    feeding.addAll(reader.needs());
                }
            }
        }
        return feeding;
    }

    private static void report(List<Linked> cycle, Map<Linked, Verdict> verdicts) {
        List<Linked> creations =
                cycle.stream().filter(statement -> statement.named().creates()).toList();
        if (creations.stream().anyMatch(statement -> statement.kind() == RelationKind.TABLE)) {
            // CREATE OR REPLACE TABLE t AS SELECT * FROM view_of_t runs its query once, on the earlier t.
            return;
        }
        String shown =
                creations.stream().limit(LONGEST_CYCLE_SHOWN).map(Linked::title).collect(Collectors.joining(" -> "))
                        + (creations.size() > LONGEST_CYCLE_SHOWN ? " -> ... -> " : " -> ")
                        + cycle.get(0).title();
        for (Linked statement : creations) {
            if (!statement.verdict().isFailure()) {
                verdicts.putIfAbsent(
                        statement,
                        Verdict.manual(NameCode.CYCLE.at(
                                statement.named().location(),
                                "these read each other in a cycle: " + shown,
                                "Break the cycle, or qualify the name that means another object.")));
            }
        }
    }
}
