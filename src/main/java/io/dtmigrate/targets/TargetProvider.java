package io.dtmigrate.targets;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.source.SourceFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entry point of one target's package. Every run makes all providers, so a constructor must load no tables. */
public abstract class TargetProvider {
    public final String id;
    public final String title;
    public final LiveTarget live;

    /** Takes the value of {@code --target}, and the product's full name. */
    protected TargetProvider(String id, String title, LiveTarget live) {
        this.id = id;
        this.title = title;
        this.live = live;
    }

    public abstract Target create(ProjectFacts facts);

    public abstract AirflowSetup airflow();

    /** Null if we write no dbt project for it. */
    public @Nullable DbtAdapter dbt() {
        return null;
    }

    /** What the target's strict grammar rejects in some SQL. A target with no such grammar rejects nothing. */
    public List<Finding> validate(SourceFile sql) {
        return List.of();
    }

    /** The same for an override. Syntax that the grammar merely does not know is a warning there. */
    public List<Finding> validateOverride(SourceFile sql) {
        return validate(sql);
    }
}
