package io.dtmigrate.dbt;

import io.dtmigrate.input.dbt.DbtSources;
import io.dtmigrate.input.dbt.DbtSources.Rendering;
import io.dtmigrate.input.dbt.DbtSources.Scenario;
import io.dtmigrate.input.dbt.DbtTemplate;
import io.dtmigrate.input.jinja.TemplateOutline;
import io.dtmigrate.input.jinja.TemplateTrace.Condition;
import io.dtmigrate.input.jinja.TemplateTrace.Spot;
import io.dtmigrate.source.SourceFile;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds further ways to render a template, which reach the branches that the project's own settings do not. */
final class BranchSearch {
    private static final int MOST_PER_TEMPLATE = 8;

    private final DbtSources project;
    private final Set<Spot> reached = new HashSet<>();
    private final Set<Spot> tried = new HashSet<>();
    private final Map<String, TemplateOutline> outlines = new HashMap<>();

    BranchSearch(DbtSources project) {
        this.project = project;
    }

    /** Notes what a rendering with the project's own settings runs. */
    void saw(Rendering rendering) {
        reached.addAll(rendering.trace().reached());
    }

    Map<Scenario, Rendering> beyond(DbtTemplate template, Map<Scenario, Rendering> known) {
        Map<Scenario, Rendering> found = new LinkedHashMap<>();
        Deque<Map.Entry<Scenario, Rendering>> pending = new ArrayDeque<>(known.entrySet());
        while (!pending.isEmpty()) {
            Map.Entry<Scenario, Rendering> from = pending.remove();
            for (Condition condition : from.getValue().trace().conditions()) {
                String path = condition.file().path();
                Set<String> negated = new HashSet<>(from.getKey().negated());
                if (found.size() < MOST_PER_TEMPLATE
                        && (path.equals(template.file().path()) || project.isMacroFile(path))
                        && negated.add(condition.text())
                        && hidesSql(condition)
                        && tried.add(new Spot(path, condition.offset()))) {
                    Scenario scenario = new Scenario(from.getKey().incremental(), negated, false);
                    project.render(template, template.file(), scenario, null).ifPresent(rendering -> {
                        saw(rendering);
                        found.put(scenario, rendering);
                        pending.add(Map.entry(scenario, rendering));
                    });
                }
            }
        }
        known.forEach((scenario, rendering) -> withOtherNumbers(project, template, template.file(), scenario, rendering)
                .ifPresent(varied -> found.put(scenario.withOtherNumbers(), varied)));
        return found;
    }

    /** A rendering again with other numbers from {@code var}, if that changes its SQL and not its branches. */
    static Optional<Rendering> withOtherNumbers(
            DbtSources project, DbtTemplate template, SourceFile text, Scenario scenario, Rendering rendering) {
        return !rendering.readsNumbers()
                ? Optional.empty()
                : project.render(template, text, scenario.withOtherNumbers(), null)
                        .filter(varied -> !varied.sql().equals(rendering.sql())
                                && varied.trace()
                                        .reached()
                                        .equals(rendering.trace().reached()));
    }

    private boolean hidesSql(Condition condition) {
        TemplateOutline outline = outlines.computeIfAbsent(
                condition.file().path(),
                path -> TemplateOutline.of(condition.file().text()));
        return outline.around(condition.offset()).stream()
                .findFirst()
                .filter(block -> !UnreachedSql.in(condition.file(), outline, block.start(), block.end(), reached)
                        .isEmpty())
                .isPresent();
    }
}
