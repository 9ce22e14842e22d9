package io.dtmigrate.targets.spark;

import static io.dtmigrate.Projects.dynamic;
import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.api.OutputFile;
import io.dtmigrate.api.Status;
import io.dtmigrate.targets.sparksql.SparkSqlLive;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class SparkTargetTest {
    private static final String TABLE = "CREATE TABLE db.s.t (n INT);\n";

    private static Projects spark(String sql, String... options) {
        String[] all = Arrays.copyOf(options, options.length + 2);
        all[options.length] = "target";
        all[options.length + 1] = "spark";
        return Projects.translate(sql, all);
    }

    @Test
    void eachJobRefreshesTheDeployableTablesThatAreDue() {
        Projects project = spark(TABLE
                + dynamic("db.s.a", "DOWNSTREAM", "SELECT n FROM db.s.t")
                + dynamic("db.s.b", "7 minutes", "SELECT n FROM db.s.a")
                + dynamic("db.s.c", "1 hour", "SELECT n FROM db.s.b")
                + dynamic("db.s.d", "1 day", "SELECT SYSTEM$WAIT(1) AS n FROM db.s.b"));
        assertThat(project.file("schedule/every_5_minutes.sh")).endsWith("--refresh \\\n  's.a,s.b'\n");
        assertThat(project.file("schedule/every_1_hour.sh")).endsWith("  's.c'\n");
        assertThat(project.file("schedule/crontab"))
                .contains("*/5 * * * *", "0 * * * *")
                .doesNotContain("1_day");
        assertThat(project.result().files().stream().map(OutputFile::path))
                .contains("transformations/s.c.sql")
                .doesNotContain("transformations/s.d.sql");
        assertThat(project.diagnostics("DT801")).hasSize(1);
    }

    @Test
    void aLateTableIsNotSentToAModeThatSparkLacks() {
        Projects project = spark(TABLE
                + dynamic("db.s.a", "1 hour", "SELECT n FROM db.s.t")
                + dynamic("db.s.b", "2 hours", "SELECT n FROM db.s.a"));
        assertThat(project.diagnostics("DT201").get(0).hint())
                .contains("same lag")
                .doesNotContain("preserve-lag");
    }

    @Test
    void aJobOfManyTablesRunsThemInBatchesThatFitAnArgument() {
        StringBuilder sql = new StringBuilder(TABLE);
        for (int i = 0; i < 700; i++) {
            sql.append(dynamic("db.s." + "t".repeat(200) + i, "1 hour", "SELECT n FROM db.s.t"));
        }
        List<String> arguments = spark(sql.toString())
                .file("schedule/every_1_hour.sh")
                .lines()
                .filter(line -> line.startsWith("  '"))
                .toList();
        assertThat(arguments).hasSize(2).allMatch(argument -> argument.length() < 128 * 1024);
        assertThat(String.join(",", arguments).split(",", -1)).hasSize(700);
    }

    @Test
    void aJobNamesATableAsItsDefinitionDoes() {
        Projects project = spark(TABLE + dynamic("db.s.a", "1 hour", "SELECT n FROM db.s.t")
                + "ALTER DYNAMIC TABLE db.s.a RENAME TO db.other.b;");
        assertThat(project.file("transformations/other.b.sql")).contains("MATERIALIZED VIEW other.b");
        assertThat(project.file("schedule/every_1_hour.sh")).endsWith("  'other.b'\n");
    }

    @Test
    void aNameStaysOneWordInAJob() {
        Projects project =
                spark(TABLE + dynamic("db.s.a", "1 hour", "SELECT n FROM db.s.t"), "map", "db.s.a=s.\"it's/../x\"");
        assertThat(project.file("schedule/every_1_hour.sh")).endsWith("  's.`it'\\''s/../x`'\n");
        assertThat(project.file("transformations/s.it_s____x.sql")).contains("MATERIALIZED VIEW s.`it's/../x`");
    }

    @Test
    void setUpLeavesOutWhatNeedsADynamicTable() {
        Projects project = spark(TABLE + dynamic("db.mart.a", "1 hour", "SELECT n FROM db.s.t")
                + "CREATE VIEW db.s.v AS SELECT n FROM db.s.t; CREATE TABLE db.s.early AS SELECT n FROM db.s.v;"
                + "CREATE TABLE db.s.late AS SELECT n FROM db.mart.a;");
        assertThat(project.file("setup.sql"))
                .contains("SCHEMA IF NOT EXISTS mart", "VIEW s.v", "s.early")
                .doesNotContain("mart.a", "s.late");
        assertThat(project.deployed())
                .contains("CREATE TABLE IF NOT EXISTS mart.a AS SELECT", "s.late")
                .doesNotContain("MATERIALIZED", "DROP");
    }

    @Test
    void aTableIsNotDroppedBeforeItIsRead() {
        Projects project = spark(TABLE + "CREATE OR REPLACE TABLE db.s.t AS SELECT DISTINCT n FROM db.s.T;");
        assertThat(project.last().output())
                .containsSubsequence("CREATE TABLE s.t_while_replaced", "DROP TABLE s.t;", "RENAME TO t;");
        assertThat(spark("CREATE OR REPLACE TABLE s.t ( -- why\n n INT);").sql())
                .containsOnlyOnce("-- why")
                .contains("DROP TABLE IF EXISTS s.t;");
    }

    @Test
    void icebergKeepsItsDatabasePartitionsAndRetention() {
        Projects project = spark("""
                CREATE ICEBERG TABLE db.s.t (id INT, at DATE, v VARIANT) PARTITION BY (BUCKET(8, id), MONTH(at))
                    DATA_RETENTION_TIME_IN_DAYS = 2;
                DELETE FROM db.s.t WHERE id = 1;
                """);
        assertThat(project.deployed())
                .contains(
                        "db.s.t",
                        "USING iceberg PARTITIONED BY (bucket(8, id), months(at))",
                        "'format-version' = '3', 'history.expire.max-snapshot-age-ms' = '172800000'");
        assertThat(project.file("spark-defaults.conf")).contains("spark.sql.catalog.db.type=hadoop\n");
        assertThat(project.statuses()).containsOnly(Status.EXACT);
    }

    @Test
    void oneDeleteDoesNotChooseTheFormatAndATaskOrTheUserDoes() {
        String delete = "DELETE FROM db.s.t;";
        Projects once = spark(TABLE + delete);
        assertThat(once.deployed()).contains("CREATE TABLE IF NOT EXISTS s.t (n BIGINT);");
        assertThat(once.last().diagnostics()).anyMatch(found -> found.hint().contains("--table-format iceberg"));

        Projects chosen = Projects.translate(TABLE + delete, "target", "spark", "table-format", "iceberg");
        assertThat(chosen.deployed()).contains("CREATE TABLE IF NOT EXISTS s.t (n BIGINT) USING iceberg;");
        assertThat(chosen.file("spark-defaults.conf")).contains("spark.sql.defaultCatalog=lake\n");
        assertThat(chosen.statuses()).containsOnly(Status.EXACT);

        assertThat(spark(TABLE + "CREATE TASK db.s.tidy SCHEDULE = '60 MINUTE' AS " + delete)
                        .deployed())
                .contains("USING iceberg");
    }

    @Test
    void parquetCanBeChosenForAProjectOnIceberg() {
        Projects project = Projects.translate(
                "CREATE ICEBERG TABLE db.s.t (n INT);", "target", "spark", "table-format", "parquet");
        assertThat(project.deployed()).contains("CREATE TABLE IF NOT EXISTS s.t (n BIGINT);");
        assertThat(project.diagnostics("DT410")).hasSize(1);
    }

    @Test
    void anOutsideTableIsReadWhereItIs() {
        Projects project = spark("""
                CREATE CATALOG INTEGRATION aws CATALOG_SOURCE = GLUE CATALOG_NAMESPACE = 'bronze' TABLE_FORMAT = ICEBERG
                    GLUE_AWS_ROLE_ARN = 'arn:r' GLUE_CATALOG_ID = '12\\nspark.x=y' GLUE_REGION = 'eu-west-2' ENABLED = TRUE;
                CREATE ICEBERG TABLE db.s.people CATALOG = 'aws' CATALOG_TABLE_NAME = 'persons';
                ALTER ICEBERG TABLE db.s.people REFRESH;
                """ + dynamic("db.s.a", "1 hour", "SELECT id FROM db.s.people"));
        assertThat(project.sql()).contains("REFRESH TABLE aws.bronze.persons;", "FROM aws.bronze.persons");
        assertThat(project.file("spark-defaults.conf"))
                .contains(
                        "catalog.aws.type=glue\n",
                        "aws.glue.id=12\\nspark.x=y\n",
                        "aws.client.region=eu-west-2\n",
                        "iceberg-aws-bundle");
        assertThat(project.table("DB.S.A").blockedBy()).isEmpty();
    }

    @Test
    void aRestCatalogGetsNoSecret() {
        Projects project = spark("""
                CREATE CATALOG INTEGRATION open CATALOG_SOURCE = ICEBERG_REST TABLE_FORMAT = ICEBERG
                    REST_CONFIG = (CATALOG_URI = 'https://catalog.example/api' CATALOG_NAME = 'main')
                    REST_AUTHENTICATION = (TYPE = OAUTH OAUTH_CLIENT_ID = 'me' OAUTH_CLIENT_SECRET = 'hunter2');
                CREATE DATABASE shared LINKED_CATALOG = (CATALOG = 'open');
                """);
        assertThat(project.file("spark-defaults.conf"))
                .contains("shared.type=rest\n", "shared.uri=https://catalog.example/api\n", "shared.warehouse=main\n");
        assertThat(project.result().files()).noneMatch(file -> file.content().contains("hunter2"));
        assertThat(project.diagnostics("DT804")).hasSize(1);
    }

    @Test
    void anErrorOfTheThriftServerIsShownWithoutItsStack() {
        String message = "org.apache.hive.service.cli.HiveSQLException: Error running query: [NOT_FOUND] "
                + "org.apache.spark.sql.AnalysisException: [NOT_FOUND] No table `t`.\nCheck its name.\n"
                + "\n\tat org.apache.spark.A.b(A.scala:43)\nCaused by: the same\n\tat org.apache.spark.C.d(C.scala:1)";
        assertThat(new SparkSqlLive().plainError(message)).isEqualTo("[NOT_FOUND] No table `t`.\nCheck its name.\n");
    }
}
