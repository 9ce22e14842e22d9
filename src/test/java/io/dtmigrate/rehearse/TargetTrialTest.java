package io.dtmigrate.rehearse;

import static io.dtmigrate.Projects.dynamic;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dtmigrate.cli.Run;
import io.dtmigrate.compiler.Targets;
import io.dtmigrate.engine.Engines;
import io.dtmigrate.jdbc.DuckDb;
import io.dtmigrate.jdbc.EngineDriver;
import io.dtmigrate.rehearse.TableVerdict.Kind;
import io.dtmigrate.settings.Flags;
import io.dtmigrate.settings.Option;
import io.dtmigrate.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code rehearse --rows --url}. */
@Tag("engine")
class TargetTrialTest {
    private static final String PROJECT = """
            CREATE TABLE raw.orders (id INT, who TEXT, price NUMBER(9, 2), weight FLOAT, paid BOOLEAN, day DATE,
              at TIMESTAMP_NTZ, seen TIMESTAMP_LTZ, hour TIME, doc VARIANT, sizes ARRAY(INT), bytes BINARY);
            CREATE VIEW mart.orders AS SELECT orders.*, doc:kind::TEXT AS kind FROM raw.orders WHERE price > 3;
            """
            + dynamic(
                    "mart.totals",
                    "1 hour",
                    "SELECT kind, SUM(price) AS total, CURRENT_TIMESTAMP() AS made FROM mart.orders GROUP BY kind")
            + dynamic("mart.top", "1 hour", "SELECT MAX(total) AS most FROM mart.totals");

    @TempDir
    Path folder;

    @Test
    void provesAPipelineOnADuckDbFileAndLeavesItAsItWas() {
        DuckDb lake = new DuckDb(folder.resolve("lake.duckdb"));
        lake.run("CREATE SCHEMA raw; CREATE TABLE raw.orders AS SELECT 7 AS id");
        Run run = Run.piping(
                PROJECT + "CREATE FUNCTION mart.twice(x INT) RETURNS INT AS 'x * 2';"
                        + dynamic(
                                "mart.doubled",
                                "1 hour",
                                "SELECT mart.twice(id) AS id, UUID_STRING() AS token FROM raw.orders"),
                "rehearse",
                "-",
                "--rows",
                20,
                "--url",
                lake.url());
        assertThat(run.out())
                .containsPattern("RAW.ORDERS .*made up; loaded")
                .containsPattern("MART.TOTALS .*agrees: without the clock in made")
                .containsPattern("MART.DOUBLED .*unsettled: row order or chance decides token; the rest agrees");
        assertThat(run.err()).contains("Tables on the target: loaded 1, agrees 3, unsettled 1.");
        assertThat(run.code()).isZero();
        assertThat(lake.run("SELECT schema_name FROM duckdb_schemas() WHERE NOT internal"))
                .containsExactly("raw");
        assertThat(lake.run("FROM raw.orders")).containsExactly("7");
    }

    @Test
    void refusesAScratchSchemaThatExists() {
        DuckDb lake = new DuckDb(folder.resolve("lake.duckdb"));
        lake.run("CREATE SCHEMA mine; CREATE TABLE mine.orders AS SELECT 7 AS id");
        Run run = Run.piping(PROJECT, "rehearse", "-", "--rows", 5, "--url", lake.url(), "--scratch", "MINE");
        assertThat(run.err()).contains("the scratch schema MINE cannot be created", "--scratch");
        assertThat(run.code()).isEqualTo(2);
        assertThat(lake.run("FROM mine.orders")).containsExactly("7");
    }

    /** Spark reads a path of a stored VARIANT only with generated code, which the tests' session has off. */
    @BeforeAll
    static void generateCode() {
        Engines.forTarget("spark").execute("SET spark.sql.codegen.factoryMode = FALLBACK");
    }

    @AfterAll
    static void stopGeneratingCode() {
        Engines.forTarget("spark").execute("SET spark.sql.codegen.factoryMode = NO_CODEGEN");
    }

    @ParameterizedTest
    @ValueSource(strings = {"spark", "singdata"})
    void provesAPipelineOn(String target) throws IOException {
        List<String> sent = new ArrayList<>();
        Map<String, Kind> verdicts = tryOn(target, PROJECT, sql -> {
            sent.add(sql);
            return sql;
        });
        assertThat(verdicts)
                .isEqualTo(Map.of(
                        "RAW.ORDERS",
                        Kind.LOADED,
                        "MART.ORDERS",
                        Kind.AGREES,
                        "MART.TOTALS",
                        Kind.AGREES,
                        "MART.TOP",
                        Kind.AGREES));
        assertThat(sent)
                .allMatch(sql -> sql.contains("trial"))
                .noneMatch(sql -> sql.matches("(?is).*\\b(raw|mart)\\..*"));
        assertSchemaIsGone(target);
    }

    @Test
    void aWrongOrRejectedTableIsNamedAndItsReadersAreStillCompared() throws IOException {
        assertThat(tryOn("singdata", PROJECT, sql -> sql.replace("SUM(price)", "MIN(price)")))
                .containsEntry("MART.TOTALS", Kind.DIFFERS)
                .containsEntry("MART.TOP", Kind.AGREES);
        assertThat(tryOn("singdata", PROJECT, sql -> sql.replace("SUM(price)", "SUM(nothing)")))
                .containsEntry("MART.TOTALS", Kind.FAILED)
                .containsEntry("MART.TOP", Kind.AGREES);
    }

    @Test
    void aTableThatRowOrderDecidesIsNoFault() throws IOException {
        String project = PROJECT
                + dynamic(
                        "mart.first",
                        "1 hour",
                        "SELECT id, COUNT(*) AS n FROM raw.orders GROUP BY id ORDER BY n * 0 LIMIT 2")
                + dynamic("mart.some", "1 hour", "SELECT id FROM raw.orders LIMIT 3")
                + dynamic(
                        "mart.tied",
                        "1 hour",
                        "SELECT id FROM raw.orders QUALIFY ROW_NUMBER() OVER (ORDER BY id * 0) = 1");
        assertThat(tryOn(
                        "singdata",
                        project,
                        sql -> sql.replace("LIMIT 3", "ORDER BY id DESC LIMIT 3")
                                .replace("n * 0", "n * 0, id DESC")
                                .replace("id * 0", "id * 0, id DESC")))
                .containsEntry("MART.FIRST", Kind.UNSETTLED)
                .containsEntry("MART.SOME", Kind.UNSETTLED)
                .containsEntry("MART.TIED", Kind.UNSETTLED);
    }

    @Test
    void sparkTakesACorrelatedSubqueryOverAViewOfAUnion() throws IOException {
        String project = """
                CREATE TABLE raw.a (id INT);
                CREATE TABLE raw.b (id INT);
                CREATE VIEW mart.both AS SELECT id FROM raw.a UNION ALL SELECT id FROM raw.b;
                CREATE VIEW mart.later AS SELECT id FROM mart.both WHERE id > 1;
                """
                + dynamic(
                        "mart.seen",
                        "1 hour",
                        "SELECT *, EXISTS (SELECT 1 FROM raw.a WHERE a.id = l.id) AS seen FROM mart.later l");
        assertThat(tryOn("spark", project, sql -> sql)).containsEntry("MART.SEEN", Kind.AGREES);
    }

    @Test
    void theSchemaIsDroppedAfterALostConnection() {
        assertThatThrownBy(() -> tryOn("singdata", PROJECT, sql -> {
                    if (sql.contains("SUM(price)")) {
                        throw new IllegalStateException(new SQLException("reset", "08S01"));
                    }
                    return sql;
                }))
                .hasMessageContaining("the connection to the target was lost");
        assertSchemaIsGone("singdata");
    }

    private static void assertSchemaIsGone(String target) {
        assertThatThrownBy(() -> Engines.forTarget(target).execute("DROP SCHEMA trial"))
                .hasMessageContaining("trial");
    }

    /** Each statement passes through {@code onTheWay}, which can watch it or spoil it. */
    private Map<String, Kind> tryOn(String target, String project, UnaryOperator<String> onTheWay) throws IOException {
        List<Path> inputs = List.of(Files.writeString(folder.resolve("project.sql"), project));
        Settings settings = Flags.none(Targets.IDS).with(Option.TARGET, target).settingsFor(inputs);
        RowOptions.Remote remote = new RowOptions.Remote(
                settings, "trial", () -> EngineDriver.open(target, Engines.forTarget(target), onTheWay));
        Map<String, Kind> kinds = new HashMap<>();
        new Rehearsal(
                        inputs,
                        Targets.on("duckdb", settings),
                        null,
                        null,
                        null,
                        List.of(),
                        new RowOptions(20, 1, remote))
                .run()
                .madeUp()
                .verdicts()
                .forEach((table, verdict) -> kinds.put(table, verdict.kind()));
        return kinds;
    }
}
