package io.dtmigrate.targets.databricks;

import static org.assertj.core.api.Assertions.assertThat;

import io.delta.sql.DeltaSparkSessionExtension;
import io.dtmigrate.Projects;
import io.dtmigrate.engine.LocalSpark;
import io.dtmigrate.engine.SparkProject;
import java.time.ZoneId;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import scala.runtime.BoxedUnit;

/** The statements for Databricks' base tables, on open-source Delta, which shares its table features. */
@Tag("engine")
class DeltaTablesTest {
    private static final String HISTORY = """
            CREATE TABLE delta_test.crates (id INT NOT NULL, sealed BOOLEAN, kilos NUMBER(5, 1) DEFAULT 1, note TEXT COMMENT 'by hand')
                CLUSTER BY (sealed, id) DATA_RETENTION_TIME_IN_DAYS = 40 COMMENT = 'in the yard';
            INSERT INTO delta_test.crates (id, sealed) VALUES (1, TRUE);
            ALTER TABLE delta_test.crates ADD COLUMN seen TIMESTAMP_NTZ;
            ALTER TABLE delta_test.crates ADD COLUMN "last owner" TEXT;
            ALTER TABLE delta_test.crates ADD COLUMN label VARIANT;
            ALTER TABLE delta_test.crates ALTER COLUMN kilos SET DATA TYPE NUMBER(9, 1);
            ALTER TABLE delta_test.crates RENAME COLUMN note TO remark;
            ALTER TABLE delta_test.crates DROP COLUMN sealed;
            ALTER TABLE delta_test.crates SET CHANGE_TRACKING = TRUE;
            """;

    @Test
    void theHistoryAndTheFoldedDefinitionBothRunAndGiveOneTable() {
        Projects project = Projects.translate(HISTORY, "target", "databricks");
        SparkSession spark = deltaSession();
        try {
            SparkProject.statements(project.sql()).forEach(spark::sql);
            assertThat(spark.sql("SELECT id, kilos FROM delta_test.crates").collectAsList())
                    .hasToString("[[1,1.0]]");
            String columns = spark.table("delta_test.crates").schema().catalogString();

            spark.sql("DROP TABLE delta_test.crates");
            SparkProject.statements(project.file("deploy.sql")).forEach(spark::sql);
            assertThat(spark.table("delta_test.crates").schema().catalogString())
                    .isEqualTo(columns)
                    .contains("kilos:decimal(9,1)");
            Row detail = spark.sql("DESCRIBE DETAIL delta_test.crates").first();
            assertThat(detail.<String>getList(detail.fieldIndex("clusteringColumns")))
                    .containsExactly("id");
        } finally {
            spark.sql("DROP SCHEMA IF EXISTS delta_test CASCADE");
        }
    }

    /** A session with Delta's extensions, beside the one that the other tests share. */
    private static SparkSession deltaSession() {
        SparkSession shared = new LocalSpark(ZoneId.of("UTC")).session();
        SparkSession spark = SparkSession.builder()
                .withExtensions(extensions -> {
                    new DeltaSparkSessionExtension().apply(extensions);
                    return BoxedUnit.UNIT;
                })
                .config("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
                .config("spark.sql.sources.default", "delta")
                .config("spark.databricks.delta.snapshotPartitions", "1")
                .create();
        assertThat(spark.sparkContext()).isSameAs(shared.sparkContext());
        SparkSession.setActiveSession(spark);
        return spark;
    }
}
