package io.dtmigrate.dbt;

import io.dtmigrate.diag.DbtCode;
import io.dtmigrate.source.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes the target's adapter add rows to an incremental model as Snowflake's does, and warns where it cannot. */
final class IncrementalModels {
    private static final String STRATEGY = "incremental_strategy";

    private final DbtRun run;

    /** By what differs. */
    private final Map<String, List<ModelFile>> differing = new LinkedHashMap<>();

    IncrementalModels(DbtRun run) {
        this.run = run;
    }

    /**
     * On Snowflake, {@code insert_overwrite} replaces all rows. Other adapters replace only the clusters or partitions
     * that get new rows, so such a model must have none.
     */
    static boolean overwritesAll(ModelFile model) {
        return model.is("incremental") && model.template.setting(STRATEGY).equals("insert_overwrite");
    }

    /** The settings that the model needs for its strategy. Snowflake merges by default, and appends if there is no key. */
    Map<String, String> settle(ModelFile model) {
        if (!model.is("incremental")) {
            return Map.of();
        }
        String written = model.template.setting(STRATEGY);
        String strategy = written.isEmpty() ? "merge" : written;
        List<String> offered = run.adapter().incrementalStrategies();
        boolean hasKey = has(model, "unique_key");
        if (!offered.contains(strategy)) {
            model.disable("dbt-" + run.adapter().type() + " has no incremental strategy " + strategy);
        } else if (hasKey && model.isEnabled()) {
            run.adapter()
                    .keyDifferences(strategy, has(model, "incremental_predicates"))
                    .forEach(difference -> differing
                            .computeIfAbsent(difference, key -> new ArrayList<>())
                            .add(model));
        }
        return written.isEmpty() && hasKey && !offered.get(0).equals(strategy)
                ? Map.of(STRATEGY, JinjaText.literal(strategy))
                : Map.of();
    }

    void report() {
        differing.forEach((difference, models) -> run.report(
                DbtCode.ADDS_ROWS_OTHERWISE,
                models.get(0).template.file(),
                0,
                "in dbt/, later runs of "
                        + Texts.firstFew(models.stream()
                                .map(model -> model.template.name())
                                .toList())
                        + " can leave other rows: " + difference,
                "Check that this cannot happen there, or compare the table after a second run."));
    }

    private static boolean has(ModelFile model, String key) {
        return !model.template.setting(key).matches("|\\[]");
    }
}
