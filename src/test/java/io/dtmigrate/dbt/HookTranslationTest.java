package io.dtmigrate.dbt;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.api.Diagnostic;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class HookTranslationTest extends WithDbtProject {
    @Test
    void hooksAreTranslatedOrLeftAsComments() throws IOException {
        write(
                "models/a.sql",
                "{{ config(materialized='incremental', pre_hook=\"{% if is_incremental() %}delete from {{ this }} where iff(a > 1, true, false){% endif %}\") }}select 1 as a");
        write(
                "models/b.sql",
                "{{ config(materialized='table', post_hook='delete from {{ this }} where system$typeof(a) = 1') }}select 1 as a");
        Projects out = emit("on-run-end: call tidy()\n");
        assertThat(out.file("dbt/models/a.sql"))
                .contains("{% if is_incremental() %}delete from {{ this }} where if(a > 1, true, false){% endif %}");
        assertThat(out.file("dbt/models/b.sql")).contains("post_hook='{# Not translated: delete", "enabled=false");
        assertThat(out.file("dbt/dbt_project.yml")).endsWith("on-run-end: \"{# Not translated: call tidy() #}\"\n");
    }

    @Test
    void aHookKeepsAVariableOnlyIfOtherValuesTranslateAlikeAndWarnsOtherwise() throws IOException {
        String model =
                "{{ config(materialized='table', post_hook=\"delete from {{ this }} where %s) }}select 1 as a, current_date as d";
        write("models/kept.sql", model.formatted("iff(a > {{ var('n') }}, true, false)\""));
        write("models/format.sql", model.formatted("to_char(d, '{{ var('f') }}') = '2020'\""));
        write("models/joined.sql", model.formatted("iff(a > 1, true, false) and a < \" ~ var('n')"));
        write("models/years.sql", model.formatted("d < dateadd(year, a + {{ var('n') }}, d)\""));
        Projects out = emit("vars: {n: 12, f: YYYY}\n");
        assertThat(out.file("dbt/models/kept.sql")).contains("if(a > {{ var('n') }}, true, false)");
        assertThat(out.file("dbt/models/years.sql")).doesNotContain("var(");
        assertThat(out.diagnostics("DT441"))
                .extracting(Diagnostic::file)
                .containsExactlyInAnyOrder("models/format.sql", "models/joined.sql", "models/years.sql");
    }

    @Test
    void aLostHookThatOnlyReadsItsModelLeavesItEnabled() throws IOException {
        write(
                "models/a.sql",
                "{{ config(post_hook='insert into log select system$typeof(a) from {{ this }}') }}select 1 as a");
        assertThat(emit("").file("dbt/models/a.sql")).contains("Not translated").doesNotContain("enabled=false");
    }
}
