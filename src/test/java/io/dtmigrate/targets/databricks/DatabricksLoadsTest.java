package io.dtmigrate.targets.databricks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dtmigrate.Projects;
import io.dtmigrate.engine.LocalSpark;
import io.dtmigrate.engine.SparkProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs loads on Spark, over real files. Spark has no volumes, read_files or COPY INTO, so a table over the same folder with
 * the same options stands in for each reader, and the ledger is an Iceberg table.
 */
@Tag("engine")
class DatabricksLoadsTest {
    private static final Pattern READ = Pattern.compile("read_files\\( ?'([^']*)',([^)]*)\\)");
    private static final Pattern COPY = Pattern.compile(
            "COPY INTO (\\S+) FROM \\( ?(SELECT .*) FROM '([^']*)' ?\\) FILEFORMAT = (\\w+) FORMAT_OPTIONS \\((.*)\\)");
    private static final Pattern OPTION = Pattern.compile("(\\w+)'? =>? '([^']*)'");

    private final LocalSpark spark = new LocalSpark(ZoneId.of("Asia/Shanghai"));
    private int readers;

    @TempDir
    private Path folder;

    @AfterEach
    void dropTables() {
        sql("DROP SCHEMA IF EXISTS loads CASCADE");
    }

    private static Projects translate(String sql) {
        return Projects.translate("USE SCHEMA spark_catalog.loads; CREATE STAGE s;\n" + sql, "target", "databricks");
    }

    private List<String> sql(String statement) {
        return spark.call(() -> spark.session().sql(statement).collectAsList()).stream()
                .map(row -> row.mkString("|"))
                .toList();
    }

    private Path staged(String path) {
        return folder.resolve("Volumes/spark_catalog/loads/s").resolve(path);
    }

    private void stage(String path, String text) throws IOException {
        Files.createDirectories(staged(path).getParent());
        Files.writeString(staged(path), text);
    }

    private void stageParquet(String path, String query) {
        spark.call(
                () -> spark.session().sql("INSERT OVERWRITE DIRECTORY '" + staged(path) + "' USING PARQUET " + query));
    }

    private void run(String script) {
        spark.session().conf().set("spark.sql.catalog.ledgers", "org.apache.iceberg.spark.SparkCatalog");
        spark.session().conf().set("spark.sql.catalog.ledgers.type", "hadoop");
        spark.session().conf().set("spark.sql.catalog.ledgers.warehouse", folder + "/ledgers");
        for (String written : SparkProject.statements(script)) {
            String statement = Projects.oneLine(written)
                    .replaceAll("spark_catalog(\\.loads\\.\\w+_loaded_files)", "ledgers$1")
                    .replace("DIRECTORY '/", "DIRECTORY '" + folder + "/");
            Matcher copy = COPY.matcher(statement);
            if (copy.matches()) {
                String files = reader(copy.group(3), "format = '" + copy.group(4) + "', " + copy.group(5));
                sql("INSERT INTO " + copy.group(1) + " BY NAME " + copy.group(2) + " FROM " + files);
            } else if (!statement.contains(" VOLUME ")) {
                sql(READ.matcher(statement).replaceAll(read -> reader(read.group(1), read.group(2))));
            }
        }
    }

    private String reader(String path, String arguments) {
        Map<String, String> options = new LinkedHashMap<>(Map.of("recursiveFileLookup", "true"));
        OPTION.matcher(arguments).results().forEach(option -> options.put(option.group(1), option.group(2)));
        String schema = options.remove("schema");
        String format = options.remove("format");
        if (options.remove("skipRows") != null) {
            options.put("header", "true");
        }
        String name = "loads.reader_" + readers++;
        sql("CREATE TABLE %s %s USING %s OPTIONS (%s) LOCATION '%s'"
                .formatted(
                        name,
                        schema == null ? "" : "(" + schema + ")",
                        format,
                        options.entrySet().stream()
                                .map(option -> option.getKey() + " '" + option.getValue() + "'")
                                .collect(Collectors.joining(", ")),
                        folder + path));
        return name;
    }

    @Test
    void aJobLoadsEachMatchingFileOnceAndStopsAfterALoadThatBrokeOff() {
        Projects project = translate("""
                CREATE TABLE t (id INT, city VARCHAR, tags ARRAY, day VARCHAR);
                CREATE TASK k SCHEDULE = '1 HOUR' AS COPY INTO t FROM (
                  SELECT $1:id, UPPER($1:home.city), $1:tags, SPLIT_PART(METADATA$FILENAME, '/', 2) FROM @s/people/)
                  FILE_FORMAT = (TYPE = PARQUET) PATTERN = '.*/day [^/]*/.*';
                ALTER TASK k RESUME;""");
        String row = "SELECT %d AS id, NAMED_STRUCT('city', 'Oslo') AS home, ARRAY(1, 2) AS tags";
        String job = project.file("schedule/task_loads_k.sql");
        stageParquet("people/day 1+", row.formatted(1));
        stageParquet("people/drafts", row.formatted(9));
        run(project.sql() + job);
        stageParquet("people/day 2", row.formatted(2));
        run(job);
        assertThat(sql("SELECT * FROM loads.t")).containsExactlyInAnyOrder("1|OSLO|[1,2]|day 1+", "2|OSLO|[1,2]|day 2");
        sql("UPDATE ledgers.loads.t_loaded_files SET finished = FALSE");
        assertThatThrownBy(() -> run(job)).hasMessageContaining("An earlier load broke off");
        sql("DELETE FROM ledgers.loads.t_loaded_files");
        assertThatThrownBy(() -> run(job)).hasMessageContaining("The table has rows");
        sql("INSERT INTO ledgers.loads.t_loaded_files VALUES ('dtmigrate_format', '', 2, TRUE)");
        assertThatThrownBy(() -> run(job)).hasMessageContaining("A later release of dtmigrate");
    }

    @Test
    void anInstantInParquetLoadsAsTheTimeInUtc() {
        stageParquet("", "SELECT TIMESTAMP'2026-03-01 10:00:00Z' AS a, TIMESTAMP_NTZ'2026-03-01 11:00:00' AS b");
        run(translate("""
                CREATE TABLE t (a TIMESTAMP_NTZ, b TIMESTAMP_NTZ);
                COPY INTO t FROM @s FILE_FORMAT = (TYPE = PARQUET) MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE""").sql());
        assertThat(sql("SELECT * FROM loads.t")).containsExactly("2026-03-01T10:00|2026-03-01T11:00");
    }

    @Test
    void textFilesLoadByPositionByNameAndByElement() throws IOException {
        stage("csv/a.csv", "1;\"x;\"\"y\"\"\";3/1/2026\n2.5;\\N;\n");
        stage("lines/a.json", "{\"Id\": 4, \"note\": \"a,b\"}\n\n{\"ID\": 5}\n");
        stage("arrays/a.json", "[\n {\"id\": 6, \"note\": \"p\"},\n {\"id\": 7, \"note\": null}\n]\n");
        run(translate("""
                CREATE TABLE t (id INT, note VARCHAR, day DATE);
                COPY INTO t FROM @s/csv/ FILE_FORMAT = (FIELD_DELIMITER = ';' FIELD_OPTIONALLY_ENCLOSED_BY = '"');
                COPY INTO t FROM @s/lines/ FILE_FORMAT = (TYPE = JSON) MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE;
                COPY INTO t (id, note) FROM (SELECT $1:id, $1:note || METADATA$FILE_ROW_NUMBER FROM @s/arrays/)
                  FILE_FORMAT = (TYPE = JSON STRIP_OUTER_ARRAY = TRUE);""").sql());
        assertThat(sql("SELECT * FROM loads.t ORDER BY id"))
                .containsExactly(
                        "1|x;\"y\"|2026-03-01", "3|null|null", "4|a,b|null", "5|null|null", "6|p1|null", "7|null|null");
    }

    @Test
    void anUnloadLeavesOtherFilesAlone() throws IOException {
        stage("out/keep.txt", "kept");
        run(translate("COPY INTO @s/out/ FROM (SELECT ' a,b' AS x, NULL::INT AS y) HEADER = TRUE OVERWRITE = TRUE")
                .sql());
        assertThat(staged("out/keep.txt")).exists();
        assertThat(sql("SELECT * FROM text.`" + staged("out/data_0") + "`")).containsExactly("x,y", "\" a,b\",\\N");
    }
}
