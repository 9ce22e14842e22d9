package io.dtmigrate.dbt;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.api.Diagnostic;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class IncrementalModelsTest extends WithDbtProject {
    @Test
    void sqlInAModelsOwnSettingsIsCounted() throws IOException {
        String model = "{{ config(materialized='incremental', %s) }}select 1 as a, 2 as b";
        write("models/names.sql", model.formatted("unique_key=['a', 'b']"));
        assertThat(emit("models:\n  +unique_key: [a]\n").diagnostics("DT442")).isEmpty();
        write("models/key.sql", model.formatted("unique_key='a::text || b'"));
        write("models/rows.sql", model.formatted("unique_key='a', incremental_predicates=['b / 2 > 1']"));
        assertThat(emit("").diagnostics("DT442"))
                .singleElement()
                .extracting(Diagnostic::message)
                .asString()
                .contains("2 settings");
    }

    @Test
    void aModelThatOverwritesItsTableGetsNoClustersOnDatabricks() throws IOException {
        write("models/adds.sql", "select 1 as a");
        write("models/inherits.sql", "{{ config(incremental_strategy='insert_overwrite') }}select 1 as a");
        write("models/own.sql", "{{ config(incremental_strategy='insert_overwrite', cluster_by='a') }}select 1 as a");
        Projects out = emit("models:\n  +materialized: incremental\n  +cluster_by: [a]\n", "target", "databricks");
        assertThat(out.file("dbt/models/adds.sql")).contains("liquid_clustered_by=['a']");
        assertThat(out.file("dbt/dbt_project.yml")
                        + out.file("dbt/models/inherits.sql")
                        + out.file("dbt/models/own.sql"))
                .doesNotContain("cluster");
    }

    @Test
    void whereDatabricksMatchesKeysOtherwiseTheModelsAreNamed() throws IOException {
        write("models/appends.sql", "select 1 as a");
        write("models/merges.sql", "{{ config(unique_key='a') }}select 1 as a");
        write(
                "models/replaces.sql",
                "{{ config(unique_key='a', incremental_strategy='delete+insert', incremental_predicates=['a > 0']) }}select 1 as a");
        String settings = "models:\n  +materialized: incremental\n";
        assertThat(emit(settings, "target", "databricks").diagnostics("DT447"))
                .extracting(Diagnostic::message)
                .satisfiesExactly(
                        nulls -> assertThat(nulls).contains("of merges, replaces can", "NULL"),
                        predicates -> assertThat(predicates).contains("of replaces can", "incremental_predicates"));
        assertThat(emit(settings, "target", "duckdb").diagnostics("DT447")).isEmpty();
    }
}
