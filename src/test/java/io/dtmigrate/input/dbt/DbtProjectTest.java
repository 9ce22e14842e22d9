package io.dtmigrate.input.dbt;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.input.Loaded;
import io.dtmigrate.input.Script;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DbtProjectTest {
    private static final Path BIKES = Path.of("fixtures/dbt");
    private static final String PROJECT = """
            @ profiles.yml
            shop: {target: dev, outputs: {dev: {database: db, schema: s}}}
            @ dbt_project.yml
            name: shop
            profile: shop
            """;

    @TempDir
    Path folder;

    /** The text may start with more lines of the project file. */
    private Loaded load(String files, String... variables) {
        return Loaded.from(Loaded.write(folder, PROJECT + files), variables);
    }

    @Test
    void modelsFollowTheScriptsBesideThemAndWhatTheyRead() {
        assertThat(Loaded.from(BIKES).paths())
                .containsExactly(
                        "setup/raw_tables.sql",
                        "seeds/stations.csv",
                        "models/staging/stg_rides.sql",
                        "models/staging/real_rides.sql",
                        "models/marts/station_traffic.sql",
                        "models/marts/busy_stations.sql");
    }

    @Test
    void theTargetChoosesNamesAndLags() {
        String model = "models/marts/busy_stations.sql";
        assertThat(Loaded.from(BIKES).sql(model)).contains("bikes.analytics_marts.busy_now TARGET_LAG = '5 minutes'");
        assertThat(Loaded.from(BIKES, "target.name=dev", "busy_from=9").sql(model))
                .contains("bikes_dev.sandbox_marts.busy_now TARGET_LAG = '1 hour'", ">= 9; -- quiet");
    }

    @Test
    void aTargetThatTheProfileLacksIsNamedWithThoseThatItHas() {
        assertThat(Loaded.from(BIKES, "target.name=live").findings()).anySatisfy(finding -> {
            assertThat(finding.message()).startsWith("profiles.yml has no target live");
            assertThat(finding.hint()).contains("dev", "prod");
        });
    }

    @Test
    void theNearestSettingWinsAndPointsAtItsLine() {
        Loaded project = load("""
                models:
                  +materialized: dynamic_table
                  +target_lag: 1 day
                  shop:
                    snowflake_warehouse: outer
                    gold: {+snowflake_warehouse: inner, +refresh_mode: full, m: {+initialize: on_schedule}}
                @ models/gold/p.yml
                models: [{name: m, config: {target_lag: 2 hours, refresh_mode: auto}}]
                @ models/gold/m.sql
                {{ config(
                    cluster_by=['a', 'b'], meta={'x':{'y':1}},
                    target_lag='3 minutes', transient=true) }}
                select a,
                  b from t
                """);
        assertThat(project.sql("models/gold/m.sql"))
                .isEqualTo("CREATE OR REPLACE TRANSIENT DYNAMIC TABLE db.s.m TARGET_LAG = '3 minutes' WAREHOUSE = inner"
                        + " REFRESH_MODE = AUTO INITIALIZE = ON_SCHEDULE CLUSTER BY (a, b) AS select a, b from t;");
        assertThat(project.originOf("models/gold/m.sql", "TARGET_LAG")).hasToString("models/gold/m.sql:3:5");
        assertThat(project.originOf("models/gold/m.sql", "b from")).hasToString("models/gold/m.sql:5:3");
    }

    @Test
    void aLagIsNeverGuessed() {
        Loaded project = load("""
                models: {+materialized: dynamic_table, +snowflake_warehouse: w}
                @ models/none.sql
                select 1
                @ models/later.sql
                {{ config(target_lag=env_var('PATH')) }} select '{{ var("site") }}'
                """);
        assertThat(project.sql("models/none.sql"))
                .contains("SCHEDULER = DISABLE")
                .doesNotContain("LAG");
        assertThat(project.sql("models/later.sql")).contains("TARGET_LAG = '{{ PATH }}'", "select '{{ site }}'");
    }

    @Test
    void withoutAProfileNamesLackWhatIsUnknown() {
        Loaded project = Loaded.from(Loaded.write(folder, """
                @ dbt_project.yml
                name: shop
                @ models/a.sql
                {{ config(schema='mart') }} select * from {{ ref('b') }}
                @ models/b.sql
                select {{ 1 if target.name == 'prod' else 2 }}
                """));
        assertThat(project.sql("models/a.sql"))
                .isEqualTo("CREATE OR REPLACE VIEW {{ target.schema }}_mart.a AS select * from b;");
        assertThat(project.sql("models/b.sql")).endsWith("select 1;");
        assertThat(project.codes()).containsExactly("DT023", "DT023");
    }

    @Test
    void theProjectsMacrosOverrideDbtsOwn() {
        Loaded project = load("""
                @ macros/all.sql
                {% macro generate_schema_name(custom, node) %} {{ custom or node.fqn[1] }} {% endmacro %}
                {% macro ref(name) %}{{ return(builtins.ref(name).include(database=false)) }}{% endmacro %}
                {% macro cents(x) %}{{ return(adapter.dispatch('cents')(x)) }}{% endmacro %}
                {% macro default__cents(x) %}wrong{% endmacro %}
                {% macro snowflake__cents(x) %}{{ x }} * 100{% endmacro %}
                {% macro broken() %}{% if %}{% endmacro %}
                {% test positive(model) %}select 1{% endtest %}
                @ models/gold/a.sql
                select {{ shop.cents('p') }} from {{ ref('b') }} {% if is_incremental() %}where no{% endif %}
                @ models/b.sql
                {{ config(schema='raw') }} select {{ dbt_utils.generate_surrogate_key(['x', 'y']) }}
                """);
        assertThat(project.sql("models/gold/a.sql"))
                .isEqualTo("CREATE OR REPLACE VIEW db.gold.a AS select p * 100 from raw.b;");
        assertThat(project.sql("models/b.sql"))
                .endsWith("md5(cast(coalesce(cast(x as TEXT), '_dbt_utils_surrogate_key_null_') || '-' ||"
                        + " coalesce(cast(y as TEXT), '_dbt_utils_surrogate_key_null_') as TEXT));");
    }

    @Test
    void ephemeralModelsAreInlinedOnceEachAndInOrder() {
        Loaded project = load("""
                models: {shop: {inner: {+materialized: ephemeral}}}
                @ models/inner/e1.sql
                select 1 as a -- last
                @ models/inner/e2.sql
                select a from {{ ref('e1') }}
                @ models/m.sql
                WITH RECURSIVE r AS (select a from {{ ref('e2') }}) select * from r, {{ ref('e1') }}
                """);
        assertThat(project.script("models/m.sql").file().text()).endsWith("""
                WITH RECURSIVE __dbt__cte__e1 as (
                select 1 as a -- last
                ),
                __dbt__cte__e2 as (
                select a from __dbt__cte__e1
                ),
                r AS (select a from __dbt__cte__e2) select * from r, __dbt__cte__e1;
                """);
    }

    @Test
    void onlyTheModelThatCannotBeRenderedIsManual() {
        Loaded project = load("""
                @ macros/m.sql
                {% macro columns() %}
                  {% if execute %}{{ run_query('select 1') }}{% endif %}
                {% endmacro %}
                @ models/a.sql
                {{ config(materialized='dynamic_table', alias='aa') }}
                select {{ columns() }}
                @ models/b.sql
                select * from {{ ref('a') }}
                @ models/c.sql
                {{ config(materialized='dynamic_table' target_lag='1 day') }}
                """);
        Script.Unrendered a = project.script("models/a.sql").unrendered();
        assertThat(a.kind()).isEqualTo("create_dynamic_table");
        assertThat(a.object()).isEqualTo("db.s.aa");
        assertThat(a.reason().at()).hasToString("models/a.sql:2:8");
        assertThat(a.reason().message()).contains("run_query", "macros/m.sql:2");
        assertThat(project.sql("models/b.sql")).endsWith("from db.s.aa;");
        assertThat(project.script("models/c.sql").unrendered().kind()).isEqualTo("create_dynamic_table");
    }

    @Test
    void theManifestStandsInOnlyForAnUnchangedModel() {
        Loaded project = load("""
                @ models/base.sql
                select 1 as x
                @ models/same.sql
                select {{ run_query(ref('base')) }} from {{ ref('base') }}
                @ models/edited.sql
                select {{ run_query(ref('base')) }}, 2
                @ target/compiled/shop/models/same.sql
                select 'never read'
                @ target/manifest.json
                {"metadata": {"a": [1]}, "nodes": {
                  "model.shop.base": {"relation_name": "ci.pr7.base"},
                  "model.shop.same": {"raw_code": "select {{ run_query(ref('base')) }} from {{ ref('base') }}",
                    "compiled_code": "select x from ci.pr7.base", "config": {"materialized": "view", "alias": null}},
                  "model.shop.edited": {"raw_code": "select 0", "compiled_code": "select 0"}}}
                """);
        assertThat(project.paths()).containsExactly("models/base.sql", "models/edited.sql", "models/same.sql");
        assertThat(project.sql("models/same.sql"))
                .isEqualTo("CREATE OR REPLACE VIEW db.s.same AS select x from db.s.base;");
        assertThat(project.script("models/edited.sql").unrendered().reason().hint())
                .contains("dbt compile");
        assertThat(project.codes()).containsOnlyOnce("DT031");
    }

    @Test
    void installedPackagesGiveMacrosAndTheModelsThatAreRead() {
        Loaded project = load("""
                models: {kit: {+schema: kit}}
                @ dbt_packages/kit/dbt_project.yml
                name: kit
                vars: {factor: 2}
                @ dbt_packages/kit/macros/m.sql
                {% macro twice(x) %}2 * {{ x }}{% endmacro %}
                @ dbt_packages/kit/models/used.sql
                select {{ var('factor') }} as x
                @ dbt_packages/kit/models/unused.sql
                select 0
                @ models/a.sql
                select {{ kit.twice('x') }} from {{ ref('kit', 'used') }}
                """);
        assertThat(project.paths()).containsExactly("dbt_packages/kit/models/used.sql", "models/a.sql");
        assertThat(project.sql("models/a.sql")).endsWith("select 2 * x from db.s_kit.used;");
    }

    @Test
    void hooksGrantsAndDescriptionsAreStatements() {
        Loaded project = load("""
                models:
                  +post-hook: "alter view {{ this }} set comment = 'x'"
                  +grants: {select: [reader]}
                @ models/p.yml
                models: [{name: a, description: "It's new"}]
                @ models/a.sql
                {{ config(pre_hook={'sql': 'use role r;'}, post_hook='{{ masks.apply() }}', grants={'+select': 'bi'},
                          persist_docs={'relation': true}) }}
                select 1
                """);
        assertThat(project.script("models/a.sql").file().text()).isEqualTo("""
                use role r;
                CREATE OR REPLACE VIEW db.s.a AS
                select 1;
                alter view db.s.a set comment = 'x';
                -- post_hook, not rendered:
                -- {{ masks.apply() }}
                COMMENT ON VIEW db.s.a IS 'It''s new';
                GRANT SELECT ON VIEW db.s.a TO ROLE reader;
                GRANT SELECT ON VIEW db.s.a TO ROLE bi;
                """);
        assertThat(project.codes()).contains("DT020");
    }

    @Test
    void whatDbtDoesNotBuildOnceAndForAllIsReported() {
        Loaded project = load("""
                @ models/off.sql
                {{ config(enabled=target.name == 'prod') }} select 1
                @ models/events.sql
                {{ config(materialized='incremental') }} select * from {{ ref('absent') }}, {{ ref('history') }}
                @ snapshots/any.sql
                {% snapshot history %}{{ config(target_schema='snap') }} select 1 {% endsnapshot %}
                @ tests/t.sql
                select * from {{ ref('events') }}
                """);
        assertThat(project.paths()).containsExactly("snapshots/any.sql", "models/events.sql");
        assertThat(project.sql("models/events.sql"))
                .endsWith("TABLE db.s.events AS select * from db.s.absent, db.snap.history;");
        assertThat(project.script("snapshots/any.sql").unrendered()).isNotNull();
        assertThat(project.codes()).containsExactly("DT025", "DT030", "DT032", "DT022");
    }

    @Test
    void aStatementAmongTheModelsIsTranslatedAsWritten() {
        Loaded project = load("@ models/a.sql\nCREATE VIEW v AS SELECT {{ 1 + 1 }};");
        assertThat(project.sql("models/a.sql")).isEqualTo("CREATE VIEW v AS SELECT 2;");
        assertThat(project.codes()).contains("DT036");
    }

    @Test
    void aRefFindsItsVersion() {
        Loaded project = load("""
                @ models/p.yml
                models: [{name: m, versions: [{v: 1}, {v: 2}]}]
                @ models/m_v1.sql
                select 1
                @ models/m.sql
                select 2
                @ models/r.sql
                select * from {{ ref('m') }}, {{ ref('m', v=1) }}
                """);
        assertThat(project.sql("models/r.sql")).endsWith("from db.s.m_v2, db.s.m_v1;");
    }

    /** The types are those that dbt's own CSV reader, in dbt-common 1.37, gave these values. */
    @Test
    void seedsGetTheTypesThatDbtInfers() {
        Loaded project = load("""
                seeds: {shop: {s: {+column_types: {zip: varchar(5)}}}}
                @ models/a.sql
                select 1
                @ seeds/s.csv
                zip,n,f,at,mixed,word
                007,007,1.5,2020-01-02T03:04,2020-01-02,yes
                null,"1,000",,2020-01-02T03:04:05.5+02:00,2020-01-02 03:04:05,a\\b
                """);
        assertThat(project.sql("seeds/s.csv"))
                .isEqualTo("CREATE OR REPLACE TABLE db.s.s ( zip varchar(5), n INTEGER, f FLOAT, at TIMESTAMP_NTZ,"
                        + " mixed VARCHAR, word VARCHAR ); INSERT INTO db.s.s VALUES"
                        + " ('007', 7, 1.5, '2020-01-02 03:04:00', '2020-01-02', 'yes'),"
                        + " (NULL, 1000, NULL, '2020-01-02 03:04:05.5', '2020-01-02 03:04:05', 'a\\\\b');");
        assertThat(project.originOf("seeds/s.csv", "(NULL").line()).isEqualTo(3);
    }

    @Test
    void modelsWithoutTheirProjectFileAreStillModels() {
        Loaded project = Loaded.from(Loaded.write(folder, """
                @ a.sql
                {{ config(materialized='dynamic_table', target_lag='1 day') }} select * from {{ source('app', 't') }}
                @ sources.yml
                sources: [{name: app, database: raw, tables: [{name: t, quoting: {identifier: true}}]}]
                """));
        assertThat(project.sql("a.sql")).endsWith("TARGET_LAG = '1 day' AS select * from raw.app.\"t\";");
        assertThat(project.codes()).contains("DT034");
    }

    @Test
    void aBrokenProfileIsReportedWithoutItsText() {
        Loaded project = load("""
                @ models/a.sql
                select 1
                @ profiles.yml
                shop:
                  password: *hunter2
                """);
        assertThat(project.findings().get(0).at()).hasToString("profiles.yml:2:1");
        assertThat(project.findings())
                .noneMatch(finding -> (finding.message() + finding.at().file().text()).contains("hunter2"));
    }
}
