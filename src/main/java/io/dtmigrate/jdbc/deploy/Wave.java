package io.dtmigrate.jdbc.deploy;

import io.dtmigrate.jdbc.Table;
import io.dtmigrate.jdbc.deploy.Step.Role;
import io.dtmigrate.support.Selector;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The part of a project that {@code --select} chooses; without the flag, all of it. */
public final class Wave {
    final ScriptObjects objects;

    private final Set<String> selected;
    private final Set<String> withUpstream;

    public Wave(ScriptObjects objects, List<String> selectors) {
        this.objects = objects;
        this.selected = Selector.select(selectors, objects.graph());
        this.withUpstream = Selector.withUpstream(selected, objects.graph());
    }

    /** The selected objects and their schemas, in order. */
    public List<Step> steps() {
        Set<List<String>> schemas = objects.steps().stream()
                .filter(step -> has(step.name))
                .map(step -> List.of(step.target().fromEnd(2), step.target().fromEnd(1)))
                .collect(Collectors.toSet());
        return objects.steps().stream()
                .filter(step -> has(step.name)
                        || (step.role == Role.SCHEMA
                                && schemas.contains(List.of(
                                        step.target().fromEnd(1), step.target().fromEnd(0)))))
                .toList();
    }

    /** For each selected dynamic table or dbt table that the script does not make, why not. */
    public Map<String, String> blocked() {
        Map<String, String> reasons = new LinkedHashMap<>();
        for (Table table : objects.folder.all()) {
            boolean wanted = has(table.name()) && table.isComputed();
            if (wanted && table.blocker() != null) {
                reasons.put(table.name(), table.blocker());
            } else if (wanted && objects.find(table.name()).isEmpty()) {
                reasons.put(table.name(), DeployScript.FILE + " has no statement that creates " + table.targetName());
            }
        }
        return reasons;
    }

    /** The other selected tables and views that cannot be deployed yet. */
    public List<Table> leftOut() {
        return objects.folder.all().stream()
                .filter(table -> table.kind() == Table.Kind.TABLE || table.kind() == Table.Kind.VIEW)
                .filter(table -> table.blocker() != null
                        && has(table.name())
                        && objects.source(table.name()).isPresent())
                .toList();
    }

    /** The tables that must be on the target first. */
    List<Table> sources() {

        return objects.graph().keySet().stream()
                .filter(namesRead()::contains)
                .flatMap(name -> objects.source(name).stream())
                .toList();
    }

    /** What the selected objects, and those upstream of them, read. */
    Set<String> namesRead() {
        return objects.steps().stream()
                .filter(this::needs)
                .flatMap(step -> objects.reads(step.name).stream())
                .collect(Collectors.toSet());
    }

    boolean has(String name) {
        return selected.contains(name);
    }

    /** Whether it is selected, or upstream of something that is. */
    boolean needs(String name) {
        return withUpstream.contains(name);
    }

    boolean needs(Step step) {
        return needs(step.name);
    }
}
