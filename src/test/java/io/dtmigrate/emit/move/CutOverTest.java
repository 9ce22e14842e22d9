package io.dtmigrate.emit.move;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dtmigrate.api.DtMigrate;
import io.dtmigrate.api.Options;
import io.dtmigrate.cli.Run;
import io.dtmigrate.compiler.Targets;
import io.dtmigrate.engine.Engine;
import io.dtmigrate.engine.SparkProject;
import io.dtmigrate.engine.standin.StandIn;
import io.dtmigrate.jdbc.Backend;
import io.dtmigrate.jdbc.Database;
import io.dtmigrate.jdbc.DuckDb;
import io.dtmigrate.jdbc.EngineDriver;
import io.dtmigrate.jdbc.FakeTarget;
import io.dtmigrate.jdbc.LoginSources;
import io.dtmigrate.jdbc.Snowflake;
import io.dtmigrate.jdbc.StandInSnowflake;
import io.dtmigrate.jdbc.StandInUnloads;
import io.dtmigrate.jdbc.TranslatedFolder;
import io.dtmigrate.jdbc.compare.CompareOptions;
import io.dtmigrate.jdbc.compare.Comparison;
import io.dtmigrate.jdbc.compare.RowCondition;
import io.dtmigrate.targets.LiveDialect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From the stand-in for Snowflake, through real Parquet files, to real DuckDB and Spark. */
@Tag("engine")
class CutOverTest {
    private static final String ORDERS = "dtmigrate/full/shop.raw.orders/";

    private static final Pattern VOLUME = Pattern.compile("VOLUME util\\.outbox USING PARQUET SUBDIRECTORY '([^']+)'");

    /** In DuckDB's SQL, on which the stand-in keeps its rows. */
    private static final String ACCOUNT = """
            CREATE SCHEMA SHOP.RAW; CREATE SCHEMA SHOP.CRM; CREATE SCHEMA SHOP.MART;
            CREATE TABLE SHOP.RAW.ORDERS (ID DECIMAL(38, 0), BIG DECIMAL(38, 0), PRICE DECIMAL(38, 20), RATIO DOUBLE,
              NOTE VARCHAR, PAID BOOLEAN, BYTES BLOB, DAY DATE, OPENS TIME, SEEN TIMESTAMP, SENT TIMESTAMPTZ,
              LOADED_AT TIMESTAMPTZ, BODY JSON, ADDRESS JSON, ITEMS JSON, TAGS JSON, "order, by" VARCHAR);
            INSERT INTO SHOP.RAW.ORDERS VALUES
              (1, '99999999999999999999999999999999999999', '-123456789012345678.12345678901234567891', 0.1234567890123456,
               'NOK', TRUE, '\\x00\\xFFa', '0001-01-01', '10:00:00', '2024-03-31 02:30:00.000001',
               '2024-10-27 02:30:00.123456+02', '2025-01-01 10:00:00+01',
               '{"city": "Zürich", "n": [1, 2.5, null], "q": "a\\"b"}', '{"a": {}}', '[1, "b"]', '["x", ""]', e'a\\nb ''c'' 😀'),
              (-9223372036854775808, '-1', '0.00000000000000000001', -1e300, '', FALSE, '', '9999-12-31', '23:59:59.99999',
               '9999-12-31 23:59:59.999999', '1969-12-31 23:59:59.5+00', '2025-01-02 10:00:00.000001+01', 'null', '{}', '[]',
               '[]', ' '),
              (3, 0, 0, 0, '\\N', NULL, NULL, '1582-10-04', '00:00:00', '1900-01-01', NULL, '2025-01-02 10:00:00.000001+01',
               '"text"', NULL, NULL, NULL, 'NULL');
            INSERT INTO SHOP.RAW.ORDERS (ID) VALUES (4);
            CREATE TABLE SHOP.RAW.RATES AS SELECT 'NOK' AS CURRENCY, CAST(0.0853 AS DECIMAL(10, 4)) AS RATE;
            CREATE TABLE SHOP.RAW.REFUNDS (ID DECIMAL(38, 0), DAY DATE);
            CREATE TABLE SHOP.RAW.TALLIES AS SELECT 7 AS N;
            CREATE TABLE SHOP.CRM.PEOPLE AS SELECT CAST(1 AS DECIMAL(38, 0)) AS ID, 'Ada' AS NAME;
            CREATE VIEW SHOP.MART.SALES AS
            SELECT o.ID, o.LOADED_AT, o.BODY ->> 'city' AS CITY, o.OPENS = TIME '10:00:00' AS AT_TEN, r.RATE, p.NAME
            FROM SHOP.RAW.ORDERS AS o LEFT JOIN SHOP.RAW.RATES AS r ON r.CURRENCY = o.NOTE
            LEFT JOIN SHOP.CRM.PEOPLE AS p ON p.ID = o.ID WHERE o.ID NOT IN (SELECT ID FROM SHOP.RAW.REFUNDS);
            """;

    private static Path driver;

    @RegisterExtension
    final StandInSnowflake snowflake = new StandInSnowflake();

    @TempDir
    Path temp;

    private Path out;
    private StandInUnloads session;
    private Backend lake;
    private SparkProject spark;
    private List<Object> login;

    @BeforeAll
    static void buildDriver(@TempDir Path workshop) throws IOException {
        driver = FakeTarget.buildJar(workshop);
    }

    @AfterEach
    void emptySpark() {
        if (spark != null) {
            spark.close();
        }
    }

    @ParameterizedTest
    @CsvSource({"duckdb, ''", "spark, ''", "spark, table-format: iceberg"})
    void rowsOfEveryTypeArriveAndCatchUp(String target, String setting) throws Exception {
        start(target, setting);
        assertThat(command("deploy").err()).contains("SHOP.CRM.PEOPLE");
        // This row comes while the unload runs, and has the same watermark as the last before it.
        unload("unload.sql", "INSERT INTO SHOP.RAW.ORDERS (ID, LOADED_AT) VALUES (5, '2025-01-02 10:00:00.000001+01')");
        load("load.sql");
        load("load.sql");
        assertDone(command("deploy"));
        assertThat(column("SELECT COUNT(*) FROM raw.orders")).containsExactly("4");
        assertThat(column("SELECT CAST(opens AS STRING) FROM raw.orders WHERE id <> 4 ORDER BY id"))
                .containsExactly("23:59:59.99999", "10:00:00", "00:00:00");
        assertThat(compare("--where", "id <> 5").out()).endsWith("5 of 5 tables equal.\n");
        snowflake.account().load("INSERT INTO SHOP.RAW.TALLIES SELECT COUNT(*) FROM SHOP.RAW.RATES WHERE RATE > 0");
        run(out.resolve("schedule/task_raw_tally.sql"));
        assertThat(compare("--select", "tallies").out()).startsWith("SHOP.RAW.TALLIES: equal, 2 rows");

        snowflake.account().load("INSERT INTO SHOP.RAW.ORDERS (ID, LOADED_AT) VALUES (6, '2025-01-03 00:30:00+01')");
        assertThat(compare("--select", "orders").out())
                .contains("rows 6 on Snowflake, 4 on the target", "may only be rows that came later: LOADED_AT");
        // In UTC, this would be an hour later, and take in two more rows.
        assertDone(compare("--select", "orders sales", "--where", "loaded_at < '2025-01-02 09:30:00'"));

        snowflake
                .account()
                .load("INSERT INTO SHOP.RAW.REFUNDS VALUES (3, '2025-01-03'); UPDATE SHOP.RAW.RATES SET RATE = 1");
        unload("catch-up-unload.sql", "SELECT 1");
        assertThat(new DuckDb(temp.resolve("files.duckdb"))
                        .run("SELECT id FROM '" + temp + "/bucket/dtmigrate/catch-up/shop.raw.orders/*.parquet'"))
                .containsExactlyInAnyOrder("-9223372036854775808", "3", "4", "5", "6", null);
        load("catch-up-load.sql");
        load("catch-up-load.sql");
        assertDone(command("deploy"));
        assertThat(compare().out()).contains("ORDERS: equal, 6 rows").endsWith("5 of 5 tables equal.\n");

        if (target.equals("spark") && !setting.isEmpty()) {
            Instant then = snowflake.account().remember();
            snowflake.account().load("DELETE FROM SHOP.RAW.RATES");
            lake.run("UPDATE raw.rates SET rate = 2");
            assertThat(compare("--select", "rates", "--at", then, "--where", "rate > 0")
                            .out())
                    .startsWith("SHOP.RAW.RATES: equal, 1 row");
        }
    }

    @Test
    void aLoadThatWouldBeWrongChangesNothing() throws Exception {
        start("duckdb", "");
        command("deploy");
        unload("unload.sql", "SELECT 1");
        unload("unload.sql", "SELECT 1");
        load("load.sql");

        Path file = session.files(ORDERS).get(1);
        Path twin = Files.copy(file, file.resolveSibling("twin.parquet"));
        assertThatThrownBy(() -> load("load.sql"))
                .hasMessageContaining("shop.raw.orders: files are missing or doubled");
        Files.delete(twin);
        Files.delete(file);
        assertThatThrownBy(() -> load("load.sql"))
                .hasMessageContaining("shop.raw.orders: files are missing or doubled");

        // An old row with a new watermark would be there twice.
        snowflake.account().load("UPDATE SHOP.RAW.ORDERS SET LOADED_AT = '2026-01-01' WHERE ID = 1");
        unload("catch-up-unload.sql", "SELECT 1");
        assertThatThrownBy(() -> load("catch-up-load.sql")).hasMessageContaining("rows before the watermark");
        assertThat(column("SELECT COUNT(*) FROM raw.orders")).containsExactly("4");

        unload("unload.sql", "SELECT 1");
        assertThatThrownBy(() -> load("catch-up-load.sql")).hasMessageContaining("No files found");
        load("load.sql");
        assertDone(compare("--select", "orders"));
    }

    @Test
    void singdatasScriptsGiveTheSameRowsOnTheModelOfItsManual() throws Exception {
        start("singdata", "");
        Engine model = new StandIn(StandIn.DEFAULT_ZONE);
        model.execute(Files.readString(out.resolve("deploy.sql"))
                .replaceAll("(?s)^SET .*?;|CREATE OR REPLACE DYNAMIC.*", ""));
        unload("unload.sql", "INSERT INTO SHOP.RAW.ORDERS (ID, LOADED_AT) VALUES (6, '2025-01-03 00:30:00+01')");
        loadOnModel(model, "load.sql");
        assertThat(differencesOnModel(model)).containsExactly("rows 5 on Snowflake, 4 on the target");
        assertThat(differencesOnModel(model, "loaded_at < '2025-01-03'")).isEmpty();
        unload("catch-up-unload.sql", "SELECT 1");
        loadOnModel(model, "catch-up-load.sql");
        assertThat(differencesOnModel(model)).isEmpty();

        // Singdata's CAST gives NULL where the others fail.
        snowflake.account().load("INSERT INTO SHOP.RAW.REFUNDS (ID) VALUES (9223372036854775808)");
        unload("unload.sql", "SELECT 1");
        assertThatThrownBy(() -> loadOnModel(model, "load.sql")).hasMessageContaining("a value would become NULL");
    }

    private void start(String target, String setting) throws IOException {
        snowflake.account().load(ACCOUNT);
        session = new StandInUnloads(snowflake.account(), temp.resolve("bucket"));
        out = temp.resolve("out");
        Path config = Files.writeString(
                temp.resolve("dtmigrate.yml"),
                Files.readString(MoveScriptsTest.PROJECT.resolve("dtmigrate.yml"))
                                .replace("s3://bucket/outbox", temp + "/bucket")
                        + "target: " + target + "\n" + setting);
        assertDone(Run.of("translate", MoveScriptsTest.PROJECT, "--config", config, "-o", out, "--no-html"));
        if (target.equals("spark")) {
            Options options = Options.builder().config(config).build();
            spark = new SparkProject(DtMigrate.translate(List.of(MoveScriptsTest.PROJECT), options), temp).inMemory();
        }
        lake = spark == null ? Backend.duckDb("jdbc:duckdb:") : Backend.spark(spark.engine());
        new FakeTarget(temp).backend = lake;
        login = List.of("--url", "jdbc:other:", "--driver", driver);
    }

    private void unload(String script, String meanwhile) throws IOException, SQLException {
        session.run(
                Files.readString(out.resolve("move/" + script)),
                () -> snowflake.account().load(meanwhile));
    }

    private void load(String script) throws IOException, SQLException {
        run(out.resolve("move/" + script));
    }

    private void run(Path script) throws IOException, SQLException {
        for (String statement : SparkProject.statements(Files.readString(script))) {
            lake.run(statement);
        }
    }

    /** The model has no volumes, so a table with the files' rows stands for each folder. */
    private void loadOnModel(Engine model, String script) throws IOException, SQLException {
        String sql = Files.readString(out.resolve("move/" + script));
        LiveDialect singdata = Targets.find("singdata").orElseThrow().live;
        for (String folder :
                VOLUME.matcher(sql).results().map(files -> files.group(1)).collect(Collectors.toSet())) {
            Backend.Answer files = lake.run("FROM '" + temp + "/bucket/" + folder + "*.parquet'");
            List<String> rows = new ArrayList<>();
            for (List<String> row : files.rows()) {
                StringJoiner items = new StringJoiner(", ", "SELECT ", "");
                for (int at = 0; at < row.size(); at++) {
                    Database.Column column = files.columns().get(at);
                    items.add("CAST(%s AS %s) AS `%s`"
                            .formatted(
                                    row.get(at) == null ? "NULL" : singdata.literal(row.get(at)),
                                    column.type().replace("VARCHAR", "STRING"),
                                    column.name()));
                }
                rows.add(items.toString());
            }
            model.execute("DROP TABLE IF EXISTS %s; CREATE TABLE %1$s AS %s"
                    .formatted(asTable(folder), String.join(" UNION ALL ", rows)));
        }
        for (String statement :
                SparkProject.statements(VOLUME.matcher(sql).replaceAll(files -> asTable(files.group(1))))) {
            if (statement.startsWith("SELECT")) {
                model.query(statement);
            } else {
                model.execute(statement);
            }
        }
    }

    private static String asTable(String folder) {
        return "raw." + folder.replaceAll("\\W", "_");
    }

    private List<String> differencesOnModel(Engine model, String... conditions) {
        TranslatedFolder folder = new TranslatedFolder(out);
        CompareOptions options = new CompareOptions(
                List.of(),
                List.of(),
                Stream.of(conditions)
                        .map(text -> RowCondition.parse(text, folder.all()))
                        .toList(),
                null,
                null);
        LoginSources nobody = new LoginSources(Map.of(), temp, question -> Optional.empty());
        try (Database from = Snowflake.at(snowflake.url(), nobody).connect()) {
            Comparison comparison = new Comparison(from, EngineDriver.open("singdata", model), folder, options);
            return folder.tables(List.of("raw.* crm.*")).stream()
                    .flatMap(table -> comparison.of(table).details().stream())
                    .toList();
        }
    }

    private List<String> column(String query) throws SQLException {
        return lake.run(query).rows().stream().map(row -> row.get(0)).toList();
    }

    private Run compare(Object... flags) {
        return command(
                "compare",
                Stream.concat(Stream.of("--source-url", snowflake.url()), Stream.of(flags))
                        .toArray());
    }

    private Run command(String name, Object... flags) {
        return Run.of(Stream.of(List.of(name, out), login, List.of(flags))
                .flatMap(List::stream)
                .toArray());
    }

    private static void assertDone(Run run) {
        assertThat(run.code()).as(run.out() + run.err()).isZero();
    }
}
