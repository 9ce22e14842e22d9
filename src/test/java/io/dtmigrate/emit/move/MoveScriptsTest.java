package io.dtmigrate.emit.move;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dtmigrate.Golden;
import io.dtmigrate.Projects;
import io.dtmigrate.api.DtMigrate;
import io.dtmigrate.api.DtMigrateException;
import io.dtmigrate.api.Options;
import io.dtmigrate.api.OutputFile;
import io.dtmigrate.api.Translation;
import io.dtmigrate.compiler.Targets;
import io.dtmigrate.source.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MoveScriptsTest {
    private static final Path FOLDER =
            Path.of(System.getProperty("basedir", ""), "src/test/resources/io/dtmigrate/emit/move");
    static final Path PROJECT = FOLDER.resolve("project");

    private static final String LAYERS = """
            CREATE TABLE a (id INT, seen DATE, label VARCHAR);
            CREATE TABLE b (id INT, seen DATE, made DATE);
            CREATE TABLE unread (id INT);
            CREATE VIEW v AS SELECT id FROM a;
            DT low AS SELECT id FROM v;
            DT top AS SELECT id FROM low UNION ALL SELECT id FROM b;
            """;

    /** These two cannot be run here. */
    @ParameterizedTest
    @ValueSource(strings = {"singdata", "databricks"})
    void theScriptsAreAsRecordedAndPassTheTargetsGrammar(String target) {
        Map<String, String> scripts = scripts(DtMigrate.translate(
                List.of(PROJECT), Options.builder().target(target).build()));
        scripts.keySet().removeIf(name -> target.equals("databricks") && name.endsWith("unload.sql"));
        Golden.assertFolder(FOLDER.resolve(target), scripts);
        for (String load : List.of("load.sql", "catch-up-load.sql")) {
            assertThat(Targets.find(target).orElseThrow().validate(SourceFile.of(load, scripts.get(load))))
                    .isEmpty();
        }
    }

    @Test
    void whatDynamicTablesReadIsMovedUnlessTablesAreListed() {
        assertThat(moved(translate(LAYERS))).containsExactly("d.s.a", "d.s.b");
        assertThat(scripts(translate(LAYERS))).containsOnlyKeys("unload.sql", "load.sql");
        assertThat(moved(translate(LAYERS, "move-tables", "low"))).containsExactly("d.s.a");
        assertThat(moved(translate(LAYERS, "move-tables", "s.*"))).containsExactly("d.s.a", "d.s.b", "d.s.unread");
        assertThat(findings(translate(LAYERS, "move-tables", "nope")))
                .containsExactly("DT434: move-tables: nope matches nothing in the project");
    }

    @Test
    void aTableMadeByAQueryIsMovedAfterTheOutsideTableThatItsCreateNeeds() {
        assertThat(moved(translate("CREATE TABLE a AS SELECT id FROM z; DT d AS SELECT id FROM a;")))
                .containsExactly("d.s.z", "d.s.a");
    }

    @Test
    void theTablesOfAJobAreMovedAndThoseOfASuspendedTaskAreNot() {
        String project = """
                CREATE TABLE a (id INT); CREATE TABLE b (id INT); CREATE TABLE c (id INT); CREATE TABLE off (id INT);
                CREATE STREAM n ON TABLE a;
                CREATE STAGE inbox;
                CREATE TASK first SCHEDULE = '5 MINUTE' AS INSERT INTO b SELECT id FROM n;
                CREATE TASK fill SCHEDULE = '5 MINUTE' AS COPY INTO c FROM @inbox;
                CREATE TASK idle SCHEDULE = '5 MINUTE' AS DELETE FROM off;
                ALTER TASK first RESUME;
                ALTER TASK fill RESUME;
                """;
        assertThat(moved(translate(project))).containsExactly("d.s.a", "d.s.b", "d.s.c");
    }

    @Test
    void aTableIsMovedUnderItsLastNameWithItsLastColumns() {
        String unload = scripts(translate("""
                CREATE TABLE old (id INT, gone INT, twice INT AS (id * 2));
                ALTER TABLE old DROP COLUMN gone;
                ALTER TABLE old ADD COLUMN "a b" DATE, "a-b" BINARY, dtmigrate_rows VARCHAR;
                ALTER TABLE old RENAME TO "it's new";
                DT d AS SELECT id FROM "it's new";
                """)).get("unload.sql");
        assertThat(Projects.oneLine(unload))
                .contains("'@outbox/dtmigrate/full/d.s.it_s_new/' FROM ( SELECT TO_VARCHAR(\"ID\") AS \"id\","
                        + " TO_VARCHAR(\"a b\", 'YYYY-MM-DD') AS \"a_b\", HEX_ENCODE(\"a-b\") AS \"a_b_2\","
                        + " \"DTMIGRATE_ROWS\" AS \"dtmigrate_rows_2\" FROM \"D\".\"S\".\"it's new\" AT(");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT 1                                                | DT431: the columns of D.S.T are not known
            CREATE TABLE t (id INT, a ARRAY(TIMESTAMP_LTZ))         | DT431: in D.S.T, A can arrive changed
            CREATE TABLE t (id INT, g GEOGRAPHY)                    | DT432: the rows of D.S.T are not moved: its definition
            CREATE TABLE t (id INT WITH MASKING POLICY p)           | DT432: the rows of D.S.T are not moved: it is blocked
            CREATE VIEW t AS SELECT 1 AS id                         | DT432: no dynamic table or job reads
            CREATE TABLE t (id INT); CREATE STREAM n ON TABLE t     | DT433: the stream D.S.N will show all rows
            CREATE TABLE t (id INT AUTOINCREMENT)                   | DT433: D.S.T keeps its values of ID
            CREATE TABLE t (id INT) DATA_RETENTION_TIME_IN_DAYS = 0 | DT433: D.S.T keeps no history
            """)
    void whatIsLeftToTheUserIsSaid(String table, String finding) {
        assertThat(findings(translate(table + "; DT d AS SELECT id FROM t;")))
                .singleElement()
                .asString()
                .startsWith(finding);
    }

    @Test
    void snowflakesSampleIsMovedOnlyWhereTheTargetHasNone() {
        String project = "DT d AS SELECT r_name FROM snowflake_sample_data.tpch_sf1.region;";
        assertThat(scripts(translate(project))).isEmpty();
        Map<String, String> scripts = scripts(translate(project, "target", "duckdb"));
        assertThat(scripts.get("unload.sql"))
                .contains("TO_VARCHAR(\"R_REGIONKEY\")")
                .doesNotContain("AT(");
        assertThat(scripts.get("load.sql"))
                .containsIgnoringCase("CREATE TABLE IF NOT EXISTS tpch_sf1.region (r_regionkey ");
    }

    @Test
    void aTableOfAnOutsideCatalogIsMovedOnlyIfItIsMappedToACopy() {
        String project = """
                CREATE EXTERNAL TABLE sea.tides (height double) STORED AS PARQUET LOCATION 's3://b/t/';
                CREATE DATABASE lake LINKED_CATALOG = (CATALOG = 'glue');
                DT d.s.d AS SELECT height FROM lake.sea.tides;
                """;
        assertThat(scripts(translate(project))).isEmpty();
        assertThat(scripts(translate(project, "map", "lake.sea=mine")).get("load.sql"))
                .contains("CREATE TABLE IF NOT EXISTS mine.tides (height DOUBLE);");
    }

    @Test
    void aTablesOwnWatermarkBeatsItsSchemas() {
        String load = scripts(translate(LAYERS, "move-watermarks", "b=made", "move-watermarks", "s.*=seen"))
                .get("catch-up-load.sql");
        assertThat(load)
                .containsIgnoringCase("FROM s.a\nWHERE COALESCE(seen >=")
                .containsIgnoringCase("FROM s.b\nWHERE COALESCE(made >=");
        assertThat(findings(translate(LAYERS, "move-watermarks", "a=label", "move-watermarks", "unread=id")))
                .containsExactly(
                        "DT434: move-watermarks: a has no column LABEL that is an exact number, a date or a timestamp",
                        "DT434: move-watermarks: unread matches no table that is moved");
        assertThat(findings(translate(LAYERS, "move-tables", "a", "move-watermarks", "b=made")))
                .isEmpty();
    }

    @Test
    void theKeysThatAreMissingAreNamed() {
        Translation translation = DtMigrate.translateSql(
                withLags(LAYERS), Options.builder().set("emit", "move").build());
        assertThat(findings(translation))
                .containsExactly(
                        "DT430: the scripts in move/ say dtmigrate_move in place of move-stage and move-volume");
    }

    @ParameterizedTest
    @CsvSource({
        "move-location, s3://key:hunter2@bucket/a",
        "move-location, https://a.blob.core.windows.net/c?sig=hunter2",
        "move-location, s3://bucket/hunter2*",
        "move-stage, outbox/hunter2",
        "move-volume, a; hunter2"
    })
    void aCredentialOrMoreThanANameIsRefusedAndNotShown(String key, String value) {
        assertThatThrownBy(() -> translate(LAYERS, key, value))
                .isInstanceOf(DtMigrateException.class)
                .hasMessageContaining(key)
                .hasMessageNotContaining("hunter2");
    }

    private static Translation translate(String project, String... options) {
        Options.Builder builder = Options.builder()
                .set("emit", "move")
                .set("move-stage", "outbox")
                .set("move-volume", "s.outbox")
                .set("move-location", "abfss://container@account.dfs.core.windows.net/outbox");
        for (int at = 0; at < options.length; at += 2) {
            builder.set(options[at], options[at + 1]);
        }
        return DtMigrate.translateSql("USE SCHEMA d.s;\n" + withLags(project), builder.build());
    }

    private static String withLags(String project) {
        return project.replaceAll("\\bDT (\\S+)", "CREATE DYNAMIC TABLE $1 TARGET_LAG = '1 hour' WAREHOUSE = w");
    }

    private static Map<String, String> scripts(Translation translation) {
        return translation.files().stream()
                .filter(file -> file.path().startsWith("move/"))
                .collect(Collectors.toMap(file -> file.path().substring("move/".length()), OutputFile::content));
    }

    private static List<String> moved(Translation translation) {
        return Pattern.compile("COPY INTO '@outbox/dtmigrate/full/(.*)/'")
                .matcher(scripts(translation).get("unload.sql"))
                .results()
                .map(copy -> copy.group(1))
                .toList();
    }

    private static List<String> findings(Translation translation) {
        return translation.diagnostics().stream()
                .filter(found -> found.code().matches("DT43[0-4]"))
                .map(found -> found.code() + ": " + found.message())
                .toList();
    }
}
