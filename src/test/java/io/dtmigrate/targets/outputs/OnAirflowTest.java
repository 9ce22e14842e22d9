package io.dtmigrate.targets.outputs;

import static io.dtmigrate.Projects.dynamic;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.dtmigrate.Projects;
import io.dtmigrate.cli.Run;
import io.dtmigrate.engine.Program;
import io.dtmigrate.support.Bundled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs emitted DAGs on real Airflow, against DuckDB files. */
@Tag("engine")
class OnAirflowTest {
    @TempDir
    static Path home;

    private static Program airflow;

    @TempDir
    Path folder;

    @BeforeAll
    static void install() throws IOException {
        airflow = Program.findOrSkip("airflow");
        write("python/stand_in_provider.py", Bundled.text(OnAirflowTest.class, "stand_in_provider.py"));
        write(
                "python/stand_in_provider-1.dist-info/METADATA",
                "Metadata-Version: 2.1\nName: stand-in-provider\nVersion: 1\n");
        write(
                "python/stand_in_provider-1.dist-info/entry_points.txt",
                "[apache_airflow_provider]\nprovider_info = stand_in_provider:get_provider_info\n");
        assertSucceeds(airflow(home.resolve("none"), "db", "migrate"));
    }

    @Test
    void aDagGivesTheRowsOfARehearsalWhateverTheNamesAndTheText() throws IOException, SQLException {
        String project = "CREATE TABLE s.t (n INT);\n"
                + dynamic(
                        "s.\"z \"\"\"\" \\\"",
                        "5 minutes",
                        "SELECT n + 1 AS n,\n'\\x7b{ ds }} \\x7b# \"\"\" \\\\n é\n %s\"' AS text FROM s.t")
                + "CREATE VIEW s.v AS SELECT * FROM s.\"z \"\"\"\" \\\";\n"
                + dynamic("s.a", "5 minutes", "SELECT SUM(n) || text AS line FROM s.v GROUP BY text");
        String rows = "INSERT INTO s.t VALUES (1), (2);";
        deploy("shop", Projects.translate(project, "target", "duckdb", "emit", "airflow"), rows);
        assertThat(query("SELECT line FROM s.a")).isEmpty();

        assertSucceeds(airflow(folder, "dags", "test", "shop_every_5_minutes"));
        Path input = Files.writeString(folder.resolve("project.sql"), project + rows);
        Run rehearsal = Run.of("rehearse", input.toString(), "--query", "SELECT line FROM s.a", "--format", "json");
        assertThat(query("SELECT line FROM s.a"))
                .containsExactly(new ObjectMapper()
                        .readTree(rehearsal.out())
                        .at("/result/rows/0/0")
                        .asText())
                .containsExactly("5{{ ds }} {# \"\"\" \\n é\n %s\"");
    }

    @Test
    void aFailedTaskRunsOnceAndFailsItsGraphAndTheFinalizerStillRuns() throws IOException, SQLException {
        Projects project = Projects.translate("""
                CREATE TABLE s.log (step VARCHAR);
                CREATE TASK s.root SCHEDULE = 'USING CRON 0 3 * * 5L Europe/Oslo' AS INSERT INTO s.log VALUES ('root');
                CREATE TASK s.fails AFTER s.root AS BEGIN
                  INSERT INTO s.log VALUES ('begun');
                  INSERT INTO s.log SELECT step::INT FROM s.log;
                END;
                CREATE TASK s.skipped AFTER s.fails AS INSERT INTO s.log VALUES ('skipped');
                CREATE TASK s.tidy FINALIZE = s.root AS INSERT INTO s.log VALUES ('tidy');
                CREATE TASK s.uneven SCHEDULE = '90 MINUTES' AS DELETE FROM s.log;
                ALTER TASK s.uneven RESUME;
                ALTER TASK s.tidy RESUME;
                SELECT SYSTEM$TASK_DEPENDENTS_ENABLE('s.root');
                """, "target", "duckdb", "emit", "airflow");
        deploy("jobs", project, "");
        assertThat(airflow(folder, "dags", "test", "jobs_task_s_root").code()).isOne();
        assertThat(query("SELECT step FROM s.log ORDER BY rowid")).containsExactly("root", "begun", "tidy");
    }

    @Test
    void aLoadOnSingdataRunsItsScript() throws IOException {
        Projects project = Projects.translate("""
                CREATE STAGE s.files URL = 's3://bucket/in/' STORAGE_INTEGRATION = i;
                CREATE TABLE s.t (id INT, file VARCHAR);
                CREATE TASK s.load SCHEDULE = '5 MINUTES' AS
                  COPY INTO s.t FROM (SELECT $1:id::INT, METADATA$FILENAME FROM @s.files) FILE_FORMAT = (TYPE = JSON);
                ALTER TASK s.load RESUME;
                """, "emit", "airflow");
        assertThat(project.file("schedule/task_s_load.sh")).contains("each_file");
        Files.writeString(folder.resolve("task_s_load.sh"), "echo ran > \"$0.log\"\n");
        Files.writeString(
                folder.resolve("loads.py"),
                project.file(AirflowDags.FILE).replace("/opt/dtmigrate/schedule", folder.toString()));
        assertSucceeds(airflow(folder, "dags", "test", "loads_task_s_load"));
        assertThat(folder.resolve("task_s_load.sh.log")).hasContent("ran");
    }

    private void deploy(String name, Projects project, String rows) throws IOException, SQLException {
        Files.writeString(folder.resolve(name + ".py"), project.file(AirflowDags.FILE));
        try (Connection connection = open();
                Statement statement = connection.createStatement()) {
            statement.execute(project.file("deploy.sql") + rows);
        }
    }

    private List<String> query(String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Connection connection = open();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }

    private Connection open() throws SQLException {
        return DriverManager.getConnection("jdbc:duckdb:" + folder.resolve("lake.duckdb"));
    }

    /** The folder holds the DAGs and the database. */
    private static Program.Exit airflow(Path folder, String... arguments) throws IOException {
        String connection = new ObjectMapper()
                .writeValueAsString(Map.of(
                        "conn_type",
                        "duckdb",
                        "host",
                        folder.resolve("lake.duckdb").toString()));
        Map<String, String> environment = new HashMap<>();
        environment.put("AIRFLOW_HOME", home.toString());
        environment.put("AIRFLOW__CORE__LOAD_EXAMPLES", "False");
        environment.put("AIRFLOW__CORE__DAGS_FOLDER", folder.toString());
        environment.put("PYTHONPATH", home.resolve("python").toString());
        List.of("SHOP", "JOBS").forEach(name -> environment.put("AIRFLOW_CONN_" + name, connection));
        return airflow.run(home, environment, List.of(arguments));
    }

    private static void assertSucceeds(Program.Exit exit) {
        assertThat(exit.code()).as(exit.output()).isZero();
    }

    private static void write(String path, String text) throws IOException {
        Files.createDirectories(home.resolve(path).getParent());
        Files.writeString(home.resolve(path), text);
    }
}
