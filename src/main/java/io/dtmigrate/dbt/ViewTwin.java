package io.dtmigrate.dbt;

import java.util.Map;
import java.util.TreeMap;

/**
 * Where a dynamic table cannot read a view, the view's model becomes ephemeral, so that dbt writes its query out in each
 * reader. A second model builds the view itself, for everyone else.
 */
final class ViewTwin {
    private ViewTwin() {}

    /** dbt wants another alias for each model, even one that builds nothing. */
    static Map<String, String> settingsOfQuery(String model) {
        return new TreeMap<>(Map.of("materialized", "'ephemeral'", "alias", JinjaText.literal(model + "_query")))
                .descendingMap();
    }

    static String nameOf(String model) {
        return model + "__view";
    }

    /** The second model, under the calls that give its settings. */
    static String text(String configs, String link, DbtRun run) {
        return JinjaText.comment("A dynamic table on " + run.targetTitle()
                        + " cannot read a view, so the query is an ephemeral model.")
                + "\n" + configs.strip() + "\n\nselect * from {{ " + link + " }}\n";
    }
}
