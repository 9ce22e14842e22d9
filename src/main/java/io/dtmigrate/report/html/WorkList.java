package io.dtmigrate.report.html;

import io.dtmigrate.api.Diagnostic;
import io.dtmigrate.api.DynamicTable;
import io.dtmigrate.api.Severity;
import io.dtmigrate.api.Statement;
import io.dtmigrate.api.Translation;
import io.dtmigrate.report.Readiness;
import io.dtmigrate.support.Graph;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The diagnostics by cause, ranked by how many dynamic tables each keeps from being deployed. */
final class WorkList {
    /** The diagnostics of one code. */
    record Cause(String code, Severity severity, int blocks, List<Item> items) {}

    /** The indexes of the diagnostics that say the same thing. */
    record Item(int blocks, List<Integer> diagnostics) {}

    private static final String WAITS_FOR_ANOTHER = "DT125";
    /** A placeholder with no value, a source that does not last, and a lost policy. */
    private static final Set<String> BLOCKING_WARNINGS = Set.of("DT126", "DT129", "DT405");

    private final Translation translation;
    private final Lineage lineage;
    private final int[] statementOf;
    /** The dynamic tables that cannot be deployed. */
    private final Set<String> held = new HashSet<>();
    /** For an object, the others that wait for it. */
    private final Map<String, List<String>> waiting = new LinkedHashMap<>();
    /** All that something is blocked by. */
    private final Set<String> blockers = new HashSet<>();

    /** For an error in a dbt macro, the objects that it stops. */
    private final Map<Diagnostic, List<String>> sharing = new IdentityHashMap<>();

    WorkList(Translation translation, Lineage lineage, int[] statementOf) {
        this.translation = translation;
        this.lineage = lineage;
        this.statementOf = statementOf;
        for (DynamicTable table : translation.dynamicTables()) {
            if (Readiness.isHeld(table)) {
                held.add(table.name());
                waitsFor(table.name(), table.reads());
                waitsFor(table.name(), table.blockedBy());
                blockers.addAll(table.blockedBy());
            }
        }
        translation.sources().forEach(source -> waitsFor(source.name(), source.reads()));
        for (int i = 0; i < translation.statements().size(); i++) {
            Statement statement = translation.statements().get(i);
            String object = statement.finalName();
            if (object != null && (statement.kind().startsWith("alter") || lineage.definition(object) == i)) {
                waitsFor(object, statement.blockedBy());
                blockers.addAll(statement.blockedBy());
                statement.diagnostics().stream()
                        .filter(own ->
                                own.severity() == Severity.ERROR && !own.file().equals(statement.file()))
                        .forEach(own -> sharing.computeIfAbsent(own, key -> new ArrayList<>())
                                .add(object));
            }
        }
    }

    List<Cause> causes() {
        Map<String, Map<String, List<Integer>>> byCode = new LinkedHashMap<>();
        for (int i = 0; i < statementOf.length; i++) {
            Diagnostic diagnostic = translation.diagnostics().get(i);
            // What it waits for has an entry of its own.
            if (!diagnostic.code().equals(WAITS_FOR_ANOTHER)) {
                byCode.computeIfAbsent(diagnostic.severity() + diagnostic.code(), code -> new LinkedHashMap<>())
                        .computeIfAbsent(diagnostic.message(), message -> new ArrayList<>())
                        .add(i);
            }
        }
        return byCode.values().stream()
                .map(byMessage -> cause(byMessage.values()))
                .sorted(Comparator.comparingInt((Cause cause) -> -cause.blocks())
                        .thenComparing(Cause::severity)
                        .thenComparingInt(cause -> -cause.items().stream()
                                .mapToInt(item -> item.diagnostics().size())
                                .sum()))
                .toList();
    }

    private Cause cause(Collection<List<Integer>> alike) {
        List<Item> items = alike.stream()
                .map(diagnostics -> new Item(tablesBlockedBy(diagnostics), diagnostics))
                .sorted(Comparator.comparingInt(item -> -item.blocks()))
                .toList();
        List<Integer> all = alike.stream().flatMap(List::stream).toList();
        Diagnostic first = translation.diagnostics().get(all.get(0));
        return new Cause(first.code(), first.severity(), tablesBlockedBy(all), items);
    }

    private int tablesBlockedBy(List<Integer> diagnostics) {
        List<String> stopped =
                diagnostics.stream().flatMap(index -> stopped(index).stream()).toList();
        List<String> reached = Graph.order(stopped, object -> waiting.getOrDefault(object, List.of()));
        return (int) reached.stream().filter(held::contains).count();
    }

    /** The objects that a diagnostic stops by itself. */
    List<String> stopped(int index) {
        Diagnostic diagnostic = translation.diagnostics().get(index);
        Statement statement =
                statementOf[index] < 0 ? null : translation.statements().get(statementOf[index]);
        String object = statement == null ? null : statement.finalName();
        if (statement == null || object == null || sharing.containsKey(diagnostic)) {
            return sharing.getOrDefault(diagnostic, List.of());
        }
        boolean isNeeded = lineage.definition(object) == statementOf[index]
                || blockers.contains("the change at " + statement.file() + ":" + statement.line());
        return BLOCKING_WARNINGS.contains(diagnostic.code()) || (diagnostic.severity() == Severity.ERROR && isNeeded)
                ? List.of(object)
                : List.of();
    }

    /** For an object, the others that wait for it. */
    Map<String, List<String>> waiting() {
        return waiting;
    }

    private void waitsFor(String reader, List<String> objects) {
        objects.forEach(object -> waiting.computeIfAbsent(lineage.finalName(object), name -> new ArrayList<>())
                .add(reader));
    }
}
