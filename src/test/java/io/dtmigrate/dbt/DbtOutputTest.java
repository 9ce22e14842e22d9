package io.dtmigrate.dbt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dtmigrate.Golden;
import io.dtmigrate.Projects;
import io.dtmigrate.api.Diagnostic;
import io.dtmigrate.api.DtMigrate;
import io.dtmigrate.api.Options;
import io.dtmigrate.api.Translation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DbtOutputTest extends WithDbtProject {
    private static final Path RESOURCES =
            Path.of(System.getProperty("basedir", ""), "src/test/resources/io/dtmigrate/dbt");
    private static final String DYNAMIC =
            "{{ config(materialized='dynamic_table', snowflake_warehouse='w', target_lag='1 hour') }}\n";

    @ParameterizedTest
    @ValueSource(strings = {"shop", "plain"})
    void outputIsAsRecorded(String project) {
        Translation result = DtMigrate.translate(
                List.of(RESOURCES.resolve(project)),
                Options.builder().set("emit", "dbt").build());
        Map<String, String> files = new TreeMap<>();
        result.files().stream()
                .filter(file -> file.path().startsWith("dbt/"))
                .forEach(file -> files.put(file.path().substring("dbt/".length()), file.content()));
        assertThat(files.values()).noneMatch(text -> text.contains("not-for-the-output"));
        Golden.assertFolder(RESOURCES.resolve(project + "-singdata"), files);
    }

    @ParameterizedTest
    @ValueSource(strings = {"shop-singdata", "plain-singdata"})
    void aWrittenProjectIsNotTranslatedAgain(String project) {
        assertThatThrownBy(() -> DtMigrate.translate(
                        List.of(RESOURCES.resolve(project)), Options.builder().build()))
                .hasMessageContaining("dbt_project.yml is not a project for Snowflake: its profile is for clickzetta");
    }

    @Test
    void norIsItWithoutItsProfile() throws IOException {
        write("models/a.sql", "{{ config(materialized='dynamic_table') }} select 1 as a");
        assertThatThrownBy(() -> emit("models: {+refresh_vc: default}"))
                .hasMessageContaining("its model a has Singdata's setting refresh_vc");
        write("macros/dtmigrate.sql", "");
        assertThatThrownBy(() -> emit("")).hasMessageContaining("the macros that dtmigrate writes");
        assertThat(emit("", "var", "target.type=snowflake").file("dbt/models/a.sql"))
                .contains("select 1 as a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"snowflake", "\"{{ env_var('ADAPTER') }}\""})
    void oneTargetThatMayBeSnowflakesIsEnough(String type) throws IOException {
        write("models/a.sql", "select 1 as a");
        write("profiles.yml", "default: {target: dev, outputs: {dev: {type: duckdb}, prod: {type: " + type + "}}}");
        assertThat(emit("").diagnostics("DT038")).isEmpty();
    }

    @Test
    void aProfileForAnotherEngineDrawsAWarning() throws IOException {
        write("models/a.sql", "select 1 as a");
        write("profiles.yml", "default: {target: ci, outputs: {ci: {type: duckdb}}}");
        Projects project = emit("");
        assertThat(project.file("dbt/models/a.sql")).contains("select 1 as a");
        assertThat(project.diagnostics("DT038"))
                .singleElement()
                .satisfies(found -> assertThat(found.message()).contains("profile is for duckdb"));
    }

    @Test
    void sparkIsSentToItsPipeline() {
        Projects spark = Projects.translate(
                Projects.dynamic("s.d", "1 hour", "SELECT 1 AS a"), "target", "spark", "emit", "dbt");
        assertThat(spark.diagnostics("DT446")).hasSize(1);
        assertThat(spark.result().files()).noneMatch(file -> file.path().startsWith("dbt/"));
    }

    @Test
    void aMacroGetsItsCommonestTranslationAndOtherCallsAreRendered() throws IOException {
        write("setup.sql", "CREATE TABLE db.s.t (d DATE, e DATE, ts TIMESTAMP_NTZ);");
        write("macros/m.sql", "{% macro next(x) %}dateadd(day, 1, {{ x }}){% endmacro %}");
        write("models/a.sql", "select {{ next('d') }} as d, {{ next('e') }} as e from db.s.t");
        write("models/b.sql", "select {{ next('ts') }} as ts from db.s.t");
        Projects out = emit("");
        assertThat(out.file("dbt/macros/m.sql")).contains("date_add({{ x }}, 1)");
        assertThat(out.file("dbt/models/a.sql"))
                .isEqualTo("select {{ next('d') }} as d, {{ next('e') }} as e from s.t");
        assertThat(out.file("dbt/models/b.sql")).doesNotContain("{{", "date_add(ts, 1)");
        assertThat(out.diagnostics("DT441")).extracting(Diagnostic::file).containsExactly("models/b.sql");
    }

    @Test
    void aBranchWithNoTranslationStopsDbt() throws IOException {
        write("models/a.sql", "select 1 as a {% if target.name == 'dev' %}, system$typeof(1) as b{% endif %}");
        Projects out = emit("");
        assertThat(out.file("dbt/models/a.sql")).contains("%}{{ dtmigrate_untranslated() }}, system$typeof(1)");
        assertThat(out.file("dbt/macros/dtmigrate.sql")).contains("raise_compiler_error");
        assertThat(out.diagnostics("DT442")).hasSize(1);
    }

    @Test
    void aBranchForSnowflakeIsNotLeftForTheOtherAdapterToSkip() throws IOException {
        write(
                "models/a.sql",
                "select {% if target.type == 'snowflake' %}zeroifnull(1){% else %}2{% endif %} as a from {{ ref('b') }}");
        write("models/b.sql", "select 1 as b");
        assertThat(emit("").file("dbt/models/a.sql").strip())
                .isEqualTo("select coalesce(1, 0) as a from {{ ref('b') }}");
    }

    @Test
    void anIncrementalRunWithNoTranslationDisablesTheModel() throws IOException {
        write(
                "models/a.sql",
                "{{ config(materialized='incremental') }}select 1 as a {% if is_incremental() %}where system$typeof(1) = ''{% endif %}");
        Projects out = emit("");
        assertThat(out.file("dbt/models/a.sql")).contains("config(materialized='incremental', enabled=false)");
        assertThat(out.diagnostics("DT301")).hasSize(1);
    }

    @Test
    void aModelWithNoTimerInheritsNoneFromItsFolder() throws IOException {
        write("models/read.sql", "select 1 as a");
        write("models/unread.sql", "select 2 as a");
        write("models/top.sql", "{{ config(target_lag='2 hours') }}\nselect a from {{ ref('read') }}");
        String settings =
                "models:\n  +materialized: dynamic_table\n  +target_lag: downstream\n  +snowflake_warehouse: w\n";
        Projects singdata = emit(settings);
        assertThat(singdata.file("dbt/dbt_project.yml"))
                .endsWith("  +refresh_interval: \"1 HOUR\"\n  +refresh_vc: default\n");
        assertThat(singdata.file("dbt/models/read.sql")).isEqualTo("select 1 as a");
        assertThat(singdata.file("dbt/models/unread.sql")).startsWith("{{ config(refresh_interval=none) }}");
        Projects databricks = emit(settings, "target", "databricks");
        assertThat(databricks.file("dbt/dbt_project.yml")).endsWith("models:\n  +materialized: materialized_view\n");
        assertThat(databricks.file("dbt/models/read.sql")).startsWith("{{ config(schedule={'every': '1 HOUR'}) }}");
        assertThat(databricks.file("dbt/models/unread.sql")).isEqualTo("select 2 as a");
    }

    @Test
    void whatAsksTheDatabaseIsWrittenOutWithItsLinksAndBothRuns() throws IOException {
        write("models/b.sql", "select 1 as x, 2 as y");
        write("models/star.sql", "select {{ dbt_utils.star(ref('b'), except=['y']) }} from {{ ref('b') }}");
        write("models/united.sql", "{{ dbt_utils.union_relations([ref('b')]) }}");
        write(
                "models/log.sql",
                "{{ config(materialized='incremental') }}\n{% set old = adapter.get_relation(this.database, this.schema, this.name) %}"
                        + "select x from {{ ref('b') }}{% if old %} where x > (select max(x) from {{ this }}){% endif %}");
        Projects out = emit("");
        assertThat(out.file("dbt/models/star.sql")).matches("(?is)select\\s+`?x`?\\s+from \\{\\{ ref\\('b'\\) }}");
        assertThat(out.file("dbt/models/united.sql"))
                .contains("from {{ ref('b') }}")
                .doesNotContain("union_relations");
        assertThat(out.file("dbt/models/log.sql"))
                .contains("{% if is_incremental() %}select x from {{ ref('b') }} where x >", "{% else %}");
    }

    @Test
    void settingsAreFoundInMappingsAnchorsAndMacros() throws IOException {
        write("macros/m.sql", "{% macro hourly() %}" + DYNAMIC + "{% endmacro %}");
        write("models/by_macro.sql", "{{ hourly() }}select 1 as a\n");
        write(
                "models/by_mapping.sql",
                "{{ config({'materialized': 'dynamic_table', 'target_lag': '1 hour', 'snowflake_warehouse': 'w'}) }}select 1 as a");
        Projects out = emit(
                "models:\n  p:\n    x: &cheap\n      +transient: true\n    y: *cheap\n    z: {+secure: true, +tags: a, +copy_grants: true}\n",
                "target",
                "databricks");
        assertThat(out.file("dbt/dbt_project.yml")).endsWith("    x: &cheap {}\n    y: *cheap\n    z: {+tags: a}\n");
        assertThat(out.file("dbt/macros/m.sql")).doesNotContain("target_lag", "snowflake_warehouse");
        assertThat(out.file("dbt/models/by_macro.sql"))
                .contains("schedule={'every': '1 HOUR'}")
                .endsWith("{{ config(materialized='materialized_view') }}\n");
        assertThat(out.file("dbt/models/by_mapping.sql"))
                .startsWith("{{ config({'materialized': 'materialized_view', 'schedule': {'every': '1 HOUR'}}) }}");
    }

    @Test
    void aMacrosVariableIsNotTakenForAnEqualConstantOfTheTranslation() throws IOException {
        write("macros/m.sql", "{% macro later() %}dateadd(year, a + {{ var('n') }}, d){% endmacro %}");
        write(
                "models/a.sql",
                "select {{ later() }} as d, {{ var('k', 3) }} as k from (select 1 as a, current_date as d) t");
        Projects out = emit("vars: {n: 12}\n");
        assertThat(out.file("dbt/models/a.sql")).contains("(a + 12) * 12").doesNotContain("later");
        assertThat(out.diagnostics("DT441")).hasSize(1);
    }

    @Test
    void aModelThatWouldLoseItsPolicyIsDisabled() throws IOException {
        write("models/a.sql", "{{ config(materialized='table', row_access_policy='p on (a)') }}select 1 as a");
        assertThat(emit("").file("dbt/models/a.sql")).contains("config(materialized='table', enabled=false)");
    }

    @Test
    void soIsOneThatAHookOfTheRunMasks() throws IOException {
        write("models/a.sql", "{{ config(materialized='table') }}select 'x' as a");
        Projects out = emit("""
                on-run-start: "create masking policy db.s.p as (v text) returns text -> '*'"
                on-run-end: alter table db.s.a modify column a set masking policy db.s.p
                """);
        assertThat(out.file("dbt/models/a.sql")).contains("enabled=false");
    }

    @Test
    void aPythonModelIsDisabledInPython() throws IOException {
        write("models/a.py", "def model(dbt, session):\n\n  return session.table('t')\n");
        write("models/b.sql", "select * from {{ ref('a') }}");
        Projects out = emit("");
        assertThat(out.file("dbt/models/a.py"))
                .startsWith("def model(dbt, session):\n  dbt.config(enabled=False)  # Disabled");
        assertThat(out.file("dbt/models/b.sql")).contains("enabled=false");
    }

    @Test
    void anOverrideBecomesTheModelsQuery() throws IOException {
        write("models/a.sql", "{{ config(materialized='table') }}select system$typeof(b) as a from {{ ref('b') }}");
        write("models/b.sql", "select 1 as b");
        write("by-hand/DB.S.A.sql", "CREATE TABLE s.a AS SELECT typeof(b) AS a FROM s.b;");
        assertThat(emit("", "overrides", folder.resolve("by-hand").toString()).file("dbt/models/a.sql"))
                .isEqualTo("{{ config(materialized='table') }}\n\nSELECT typeof(b) AS a FROM {{ ref('b') }}\n");
    }

    @Test
    void mappedNamesReachSourcesAndModels() throws IOException {
        write("models/s.yml", "sources:\n  - {name: raw, database: other, tables: [{name: t}]}\n");
        write("models/a.sql", "select * from {{ source('raw', 't') }}");
        Projects out = emit("", "map", "other.raw=ws2.landing", "map", "db.s.a=b");
        assertThat(out.file("dbt/models/s.yml")).contains("{name: raw, schema: landing, database: ws2, tables");
        assertThat(out.file("dbt/macros/dtmigrate.sql")).contains("generate_alias_name", "'A': {'models/': 'b'}");
    }

    @Test
    void lineEndingsStayAndSeedsAreCopiedAsTheyAre() throws IOException {
        write("models/a.sql", "select\r\n  iff(true, 1, 2) as a\r\n");
        write("seeds/s.csv", "a,b\r\n1,\"two\nlines\"\r\n");
        Projects out = emit("");
        assertThat(out.file("dbt/models/a.sql")).isEqualTo("select\r\n  if(true, 1, 2) as a\r\n");
        assertThat(out.file("dbt/seeds/s.csv")).isEqualTo("a,b\r\n1,\"two\nlines\"\r\n");
    }

    @Test
    void databricksGetsNoModelThatEndsInALimit() throws IOException {
        write("models/a.sql", DYNAMIC + "select 1 as a limit 1");
        assertThat(emit("", "target", "databricks").file("dbt/models/a.sql")).endsWith(") AS limited");
    }

    @Test
    void aDatabaseThatJoinsItsSchemaKeepsItsJinja() throws IOException {
        write("macros/m.sql", "{% macro rows(chain) %}select * from {{ chain }}_raw.core.t{% endmacro %}");
        write("models/a.sql", "{{ rows('one') }} union all {{ rows('two') }}");
        Projects out = emit("");
        assertThat(out.file("dbt/macros/m.sql")).contains("from {{ chain }}_raw_core.t");
        assertThat(out.diagnostics("DT441")).isEmpty();
    }

    @Test
    void aRefStaysWhateverTheProjectsOwnRefAsks() throws IOException {
        write(
                "macros/ref.sql",
                "{% macro ref(name) %}{% set found = adapter.get_relation('db', 's', name) %}{{ return(builtins.ref(name)) }}{% endmacro %}");
        write("models/a.sql", "select iff(true, 1, 2) as a from {{ ref('b') }}");
        write("models/b.sql", "select 1 as b");
        Projects out = emit("");
        assertThat(out.file("dbt/models/a.sql")).isEqualTo("select if(true, 1, 2) as a from {{ ref('b') }}");
        assertThat(out.diagnostics("DT441")).isEmpty();
        assertThat(out.diagnostics("DT445")).hasSize(1);
    }

    @Test
    void aCallThatIsWrittenOutKeepsBothRunsAndItsNeighbours() throws IOException {
        write(
                "macros/m.sql",
                "{% macro recent() %}{% if is_incremental() %}{{ dbt.length('a') }} > 1{% else %}{{ dbt.length('a') }} > 0{% endif %}{% endmacro %}");
        write(
                "models/a.sql",
                "{{ config(materialized='incremental') }}select {{ var('n', 7) }} as n from (select 'x' as a) t where {{ recent() }}");
        assertThat(emit("").file("dbt/models/a.sql"))
                .contains("{{ var('n', 7) }} as n")
                .endsWith("where {% if is_incremental() %}length(a) > 1{% else %}length(a) > 0{% endif %}");
    }

    @Test
    void aRefInACommentStays() throws IOException {
        String model = "-- depends_on: {{ ref('b') }}\nselect 1 as a\n-- from {{ ref('b') }}\nwhere true\n";
        write("models/a.sql", model);
        write("models/b.sql", "select 1 as b");
        assertThat(emit("").file("dbt/models/a.sql")).isEqualTo(model);
    }

    @Test
    void aDamagedProjectKeepsItsFilesAndShowsNoMarks() throws IOException {
        Map<String, String> files = Golden.contents(RESOURCES.resolve("shop"));
        for (Map.Entry<String, String> file : files.entrySet()) {
            write(file.getKey(), file.getValue());
        }
        List<String> paths = files.keySet().stream()
                .filter(path -> !path.startsWith("setup/"))
                .toList();
        List<String> slips = List.of(
                "",
                "{{",
                "}}",
                "{%",
                "{#",
                "'",
                "\"",
                "(",
                ")",
                ",",
                ":",
                ";",
                "\n",
                "--",
                "/*",
                "[]",
                "{}",
                "{{ x }}",
                "{{ this }}",
                "{% else %}",
                "&a",
                "*a");
        Random random = new Random(Long.getLong("seed", 1));
        for (int round = 0; round < Integer.getInteger("rounds", 12); round++) {
            String path = paths.get(random.nextInt(paths.size()));
            StringBuilder damaged = new StringBuilder(files.get(path));
            int at = random.nextInt(damaged.length());
            write(
                    path,
                    damaged.replace(at, at + random.nextInt(12), slips.get(random.nextInt(slips.size())))
                            .toString());
            assertThatCode(() -> {
                        Projects out = new Projects(DtMigrate.translate(
                                List.of(folder),
                                Options.builder().set("emit", "dbt").build()));
                        paths.forEach(
                                kept -> assertThat(out.file("dbt/" + kept)).doesNotContainPattern("[\ufdd0-\ufdd6]"));
                    })
                    .as("%s:%n%s", path, damaged)
                    .doesNotThrowAnyException();
            write(path, files.get(path));
        }
    }
}
