package io.dtmigrate.dbt;

import io.dtmigrate.input.dbt.DbtSources.Rendering;
import io.dtmigrate.input.dbt.DbtSources.Scenario;
import java.util.List;

/**
 * One way in which a template runs, with its translation.
 *
 * @param wanted what the rewritten template must give. The names from {@code ref} stay marked, as in the rendering.
 * @param edits what turns the rendering into that
 */
record Expansion(Scenario scenario, Rendering rendering, String wanted, List<TextEdit> edits) {
    /** Whether dbt takes this way with the project's own settings. Any other is a branch that they do not reach. */
    boolean isRequired() {
        return scenario.negated().isEmpty() && !scenario.otherNumbers();
    }
}
