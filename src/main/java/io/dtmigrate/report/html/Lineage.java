package io.dtmigrate.report.html;

import io.dtmigrate.api.DynamicTable;
import io.dtmigrate.api.ProjectObject;
import io.dtmigrate.api.Source;
import io.dtmigrate.api.Statement;
import io.dtmigrate.api.Status;
import io.dtmigrate.api.Translation;
import io.dtmigrate.report.Readiness;
import io.dtmigrate.report.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tables and views of a project as one numbered graph. */
final class Lineage {
    /**
     * A table or a view.
     *
     * @param kind {@code dynamic}, or the kind of a source
     * @param state a status, {@code blocked}, or {@code external} if no statement defines it
     */
    record Node(
            String name,
            String targetName,
            String kind,
            String state,
            List<String> reads,
            @Nullable DynamicTable table) {}

    private final List<Statement> statements;
    private final List<Node> nodes = new ArrayList<>();
    private final Map<String, Integer> numbers = new HashMap<>();
    private final Map<String, Integer> definitions = new HashMap<>();

    private final Map<String, ProjectObject> objects = new HashMap<>();
    private final Map<String, String> finalNames = new HashMap<>();

    Lineage(Translation translation) {
        statements = translation.statements();
        translation.objects().forEach(object -> objects.put(object.name(), object));
        for (int i = 0; i < statements.size(); i++) {
            Statement statement = statements.get(i);
            if (statement.finalName() != null && statement.kind().startsWith("create")) {
                definitions.put(statement.finalName(), i);
            }
            if (statement.finalName() != null && statement.object() != null) {
                finalNames.put(statement.object(), statement.finalName());
            }
        }
        for (DynamicTable table : translation.dynamicTables()) {
            String state = state(table.status(), table.blockedBy());
            add(new Node(table.name(), table.targetName(), "dynamic", state, table.reads(), table));
        }
        Set<String> outside = translation.sources().stream()
                .filter(source -> source.kind().equals("external"))
                .map(Source::name)
                .collect(Collectors.toSet());
        for (Source source : translation.sources()) {
            String state = source.kind().equals("external") ? "external" : state(source.name());
            // A table made by a query has an edge from each outside source, which would otherwise stand alone.
            ProjectObject object = source.kind().equals("table") ? objects.get(source.name()) : null;
            List<String> reads = object == null
                    ? source.reads()
                    : object.reads().stream().filter(outside::contains).toList();
            add(new Node(source.name(), source.targetName(), source.kind(), state, reads, null));
        }
        for (Node reader : List.copyOf(nodes)) {
            reader.reads().forEach(name -> add(new Node(name, "", "other", state(name), List.of(), null)));
        }
    }

    List<Node> nodes() {
        return nodes;
    }

    /** The number of the node with this name, or -1. */
    int number(@Nullable String name) {
        return numbers.getOrDefault(name, -1);
    }

    /** The numbers of these nodes, each once. */
    int[] numbers(List<String> names) {
        return names.stream()
                .mapToInt(this::number)
                .filter(number -> number >= 0)
                .distinct()
                .toArray();
    }

    /** The index of the statement whose definition this object has at the end, or -1. */
    int definition(@Nullable String name) {
        return definitions.getOrDefault(name, -1);
    }

    /** What an object is called at the end. What waits for it can know it by a name from before a rename. */
    String finalName(String name) {
        return definitions.containsKey(name) ? name : finalNames.getOrDefault(name, name);
    }

    private void add(Node node) {
        if (numbers.putIfAbsent(node.name(), nodes.size()) == null) {
            nodes.add(node);
        }
    }

    private String state(String name) {
        Statement definition = definition(name) < 0 ? null : statements.get(definition(name));
        ProjectObject object = objects.get(name);
        // An ALTER can block a table whose CREATE is fine.
        return definition == null
                ? "external"
                : state(definition.status(), object == null ? definition.blockedBy() : object.blockedBy());
    }

    private static String state(Status status, List<String> blockedBy) {
        return Readiness.isFailure(status) || blockedBy.isEmpty() ? Words.of(status) : "blocked";
    }
}
