package io.dtmigrate.targets.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.engine.Moto;
import io.dtmigrate.engine.SparkProject;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A project over AWS Glue on real Spark, with Iceberg's own GlueCatalog. Glue and S3 are moto's. */
@Tag("engine")
class GlueCatalogTest {
    private static final String PROJECT = """
            CREATE CATALOG INTEGRATION aws CATALOG_SOURCE = GLUE CATALOG_NAMESPACE = 'landing' TABLE_FORMAT = ICEBERG
                GLUE_REGION = 'us-east-1' ENABLED = TRUE;
            CREATE ICEBERG TABLE port.raw.calls CATALOG = 'aws' CATALOG_TABLE_NAME = 'ship_calls';
            CREATE DYNAMIC ICEBERG TABLE port.mart."Berths" TARGET_LAG = '1 hour' WAREHOUSE = w
                AS SELECT berth, MAX(tons) AS tons FROM port.raw.calls GROUP BY berth;
            CREATE VIEW port.mart.busy AS SELECT berth, tons FROM port.mart."Berths" WHERE tons > 10;
            CREATE DYNAMIC TABLE port.mart.busiest TARGET_LAG = '1 hour' WAREHOUSE = w AS SELECT MAX(tons) AS tons FROM port.mart.busy;
            ALTER ICEBERG TABLE port.raw.calls REFRESH;
            """;

    @Test
    void thePipelineAndItsViewFollowATableThatAnotherEngineWrites(@TempDir Path folder) throws Exception {
        Projects project = Projects.translate(PROJECT, "target", "spark");
        try (Moto aws = new Moto(folder);
                SparkProject spark = new SparkProject(project.result(), folder).onGlue(aws.endpoint, Moto.BUCKET)) {
            spark.execute("""
                    CREATE SCHEMA aws.landing;
                    CREATE TABLE aws.landing.ship_calls (berth STRING, tons BIGINT) USING iceberg;
                    INSERT INTO aws.landing.ship_calls VALUES ('north', 5), ('south', 20);
                    """);
            spark.execute(spark.file("deploy.sql"));
            assertThat(spark.query("SELECT * FROM spark_catalog.port_mart.busy").values())
                    .hasToString("[[south, 20]]");

            spark.execute("INSERT INTO aws.landing.ship_calls VALUES ('north', 30);"
                    + project.last().output());
            spark.runPipeline();
            assertThat(spark.query("SELECT * FROM port.mart.busiest").values()).hasToString("[[30]]");
        }
        assertThat(project.file("spark-defaults.conf")).contains("spark.sql.catalogImplementation=hive");
    }
}
