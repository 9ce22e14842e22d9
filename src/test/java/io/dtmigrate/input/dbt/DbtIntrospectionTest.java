package io.dtmigrate.input.dbt;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.api.Diagnostic;
import io.dtmigrate.api.DtMigrate;
import io.dtmigrate.api.Options;
import io.dtmigrate.api.Severity;
import io.dtmigrate.api.Status;
import io.dtmigrate.api.Translation;
import io.dtmigrate.input.Loaded;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Templates that ask for columns, the graph or the clock, and faults that many models share. */
class DbtIntrospectionTest {
    private static final String PROJECT = """
            @ profiles.yml
            shop: {target: dev, outputs: {dev: {database: db, schema: s}}}
            @ setup.sql
            USE SCHEMA db.raw;
            CREATE TABLE orders (id INT, total NUMBER(10,2), note VARCHAR(10));
            @ models/sources.yml
            sources: [{name: raw, tables: [{name: orders}, {name: events, columns: [{name: id, tests: [unique]}]}]}]
            @ dbt_project.yml
            name: shop
            profile: shop
            """;

    @TempDir
    Path folder;

    private Loaded load(String files, String... variables) {
        return Loaded.from(Loaded.write(folder, PROJECT + files), variables);
    }

    private Translation translate(String files) {
        return DtMigrate.translate(List.of(Loaded.write(folder, PROJECT + files)), Options.defaults());
    }

    private static List<String> errors(Translation translation) {
        return translation.diagnostics().stream()
                .filter(found -> found.severity() == Severity.ERROR)
                .map(found -> found.file() + ":" + found.line() + " " + found.message())
                .toList();
    }

    @Test
    void starListsTheColumnsOfModelsThatComeLaterInTheFolder() {
        Loaded project = load("""
                @ models/a.sql
                select {{ dbt_utils.star(ref('b'), 'b', except=['Note'], suffix='_2') }} from {{ ref('b') }} b
                @ models/b.sql
                select {{ dbt_utils.star(source('raw', 'orders')) }}, 1 as "one" from {{ source('raw', 'orders') }}
                """);
        assertThat(project.sql("models/a.sql"))
                .endsWith(
                        "select b.\"ID\" as \"ID_2\", b.\"TOTAL\" as \"TOTAL_2\", b.\"one\" as \"one_2\" from db.s.b b;");
    }

    @Test
    void aLongChainOfModelsAsksForColumns() {
        StringBuilder files = new StringBuilder("@ models/m200.sql\nselect 1 as x\n");
        for (int i = 0; i < 200; i++) {
            files.append("@ models/m%d.sql\nselect {{ dbt_utils.star(ref('m%d')) }} from {{ ref('m%2$d') }}\n"
                    .formatted(i, i + 1));
        }
        assertThat(load(files.toString()).sql("models/m0.sql")).endsWith("select \"X\" from db.s.m1;");
    }

    @Test
    void aColumnHasItsSnowflakeType() {
        Loaded project = load("""
                @ models/a.sql
                select '{% for c in adapter.get_columns_in_relation(source('raw', 'orders')) -%}
                {{ c.name }} {{ c.data_type }} {{ c.is_string() }}; {% endfor %}'
                """);
        assertThat(project.sql("models/a.sql"))
                .contains("ID NUMBER(38,0) False; TOTAL NUMBER(10,2) False; NOTE character varying(10) True;");
    }

    @Test
    void unionRelationsCastsWhereTheFirstTypeIsKnownAndWarnsWhereItIsNot() {
        Loaded project = load("""
                @ models/a.sql
                select id, note from {{ source('raw', 'orders') }}
                @ models/b.sql
                select kind, id from {{ source('raw', 'events') }}
                @ models/both.sql
                {{ dbt_utils.union_relations([ref('a'), ref('b')]) }}
                """);
        assertThat(project.sql("models/both.sql")).endsWith("""
                ( select cast('db.s.a' as TEXT) as _dbt_source_relation, cast("ID" as NUMBER(38,0)) as "ID", \
                cast("NOTE" as character varying(10)) as "NOTE", null as "KIND" from db.s.a ) union all \
                ( select cast('db.s.b' as TEXT) as _dbt_source_relation, cast("ID" as NUMBER(38,0)) as "ID", \
                cast(null as character varying(10)) as "NOTE", "KIND" from db.s.b );""");
        assertThat(project.codes()).containsOnlyOnce("DT037");
    }

    @Test
    void aModelExistsForOthersAndForItsPostHookButNotForItself() {
        Loaded project = load("""
                @ models/a.sql
                {{ config(post_hook="select '{{ load_relation(this) }}'") }}
                select '{{ load_relation(this) }} {{ adapter.get_relation('DB', 'S', 'B') }}'
                @ models/b.sql
                select 1 as x
                """);
        assertThat(project.sql("models/a.sql")).endsWith("select 'None db.s.b'; select 'db.s.a';");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            {{ dbt_utils.star(ref('open')) }} # columns of db.s.open, which are not known # CREATE TABLE of DB.RAW.EVENTS
            {{ dbt_utils.star(source('raw', 'events')) }} # which are not known # CREATE TABLE of DB.RAW.EVENTS
            {{ dbt_utils.star(this) }} # which is not built before it # dbt compile
            {{ adapter.get_columns_in_relation(ref('typeless'))[0].data_type }} # type of the column ID # DB.RAW.EVENTS
            {{ adapter.get_relation('db', 'raw', 'events') }} # whether db.raw.events exists # CREATE TABLE
            {{ graph.nodes.values() | selectattr('resource_type', 'eq', 'test') | list | length }} # test nodes # dbt compile
            {{ graph.exposures }} # graph.exposures # dbt compile
            {{ modules.datetime.date.today() }} # reads the clock # --var run_started_at=
            {{ run_started_at.strftime('%Y') }} # reads the clock # --var run_started_at=
            {{ modules.re.search('(a*)*\\\\1b', 'a' * 60) }} # limit # dbt compile
            """)
    void whatIsNotKnownIsNeverGuessed(String expression, String message, String hint) {
        Loaded project = load("""
                @ models/open.sql
                select 1 as x, * from {{ source('raw', 'events') }}
                @ models/typeless.sql
                select id from {{ source('raw', 'events') }}
                @ models/a.sql
                {% if execute %}select """ + expression + "{% endif %}");
        assertThat(project.script("models/a.sql").unrendered().reason()).satisfies(reason -> {
            assertThat(reason.message()).contains(message);
            assertThat(reason.hint()).contains(hint);
        });
    }

    @Test
    void aVariableSetsTheClock() {
        Loaded project = load("""
                @ models/a.sql
                select '{{ run_started_at }}', '{{ modules.datetime.date.today() }}', '{{ this.database.upper() }}'
                """, "run_started_at=2026-02-01T00:30:00+01:00");
        assertThat(project.sql("models/a.sql")).endsWith("'2026-01-31 23:30:00+00:00', '2026-01-31', 'DB';");
    }

    @Test
    void oneCauseInAMacroIsOneError() {
        Translation result = translate("""
                @ macros/m.sql
                {% macro asks() %}
                  {{ run_query('select 1') }}{% endmacro %}
                {% macro calls() %}no_such_function(1){% endmacro %}
                @ models/a.sql
                select {{ asks() }}
                @ models/b.sql
                select 1, {{ asks() }}
                @ models/c.sql
                select {{ calls() }} as x, {{ calls() }} as y
                @ models/d.sql
                select 'é😀' as w, {{
                  shop.calls() }} as x
                @ models/e.sql
                select no_such_function(1) as x
                """);
        assertThat(errors(result))
                .satisfiesExactly(
                        error -> assertThat(error)
                                .isEqualTo(
                                        "macros/m.sql:2 this cannot be rendered: it asks the database, with run_query; this affects 2 models, such as models/a.sql"),
                        error -> assertThat(error)
                                .startsWith("macros/m.sql:3 NO_SUCH_FUNCTION")
                                .endsWith("2 models, such as models/c.sql"),
                        error -> assertThat(error)
                                .startsWith("models/e.sql:1 NO_SUCH_FUNCTION")
                                .doesNotContain("affects"));
        assertThat(result.statements())
                .filteredOn(statement -> statement.file().equals("models/b.sql"))
                .singleElement()
                .satisfies(statement -> {
                    assertThat(statement.status()).isEqualTo(Status.MANUAL);
                    assertThat(statement.diagnostics())
                            .extracting(Diagnostic::file)
                            .containsExactly("macros/m.sql");
                });
    }

    @Test
    void oneCauseInAProjectWideHookIsOneError() {
        Translation result = translate("""
                models:
                  +pre-hook: "{{ run_query('select 1') }}"
                  +post-hook: "grant ownership on view {{ this }} to role r"
                @ models/a.sql
                select 1 as x
                @ models/b.sql
                select 1 as x
                @ models/c.sql
                {{ config(post_hook="{{ no_such_macro() }}") }} select 1 as x
                """);
        assertThat(errors(result))
                .satisfiesExactly(
                        error -> assertThat(error)
                                .startsWith("dbt_project.yml:4 ")
                                .contains("run_query", "3 models"),
                        error -> assertThat(error)
                                .startsWith("dbt_project.yml:5 ")
                                .contains("owner", "3 models"),
                        error -> assertThat(error).startsWith("models/c.sql:1 ").contains("no_such_macro"));
    }
}
