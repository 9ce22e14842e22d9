package io.dtmigrate.engine;

import io.dtmigrate.api.OutputFile;
import io.dtmigrate.api.Translation;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.apache.spark.sql.RuntimeConfig;
import org.apache.spark.sql.catalyst.plans.logical.V2CreateTableAsSelectPlan;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.pipelines.graph.AllTables$;
import org.apache.spark.sql.pipelines.graph.GraphRegistrationContext;
import org.apache.spark.sql.pipelines.graph.NoTables$;
import org.apache.spark.sql.pipelines.graph.PipelineUpdateContextImpl;
import org.apache.spark.sql.pipelines.graph.SqlGraphRegistrationContext;
import org.apache.spark.sql.pipelines.logging.PipelineEvent;
import scala.collection.immutable.Map$;
import scala.runtime.BoxedUnit;

/** A translation for Spark on real Spark, with the catalogs of its {@code spark-defaults.conf} in a folder. */
public final class SparkProject implements AutoCloseable {
    private final LocalSpark spark = new LocalSpark(ZoneId.of("UTC"));
    private final Map<String, String> files;
    private final List<String> catalogs = new ArrayList<>();
    private final Path folder;

    public SparkProject(Translation translation, Path folder) {
        this.folder = folder;
        files = new TreeMap<>(
                translation.files().stream().collect(Collectors.toMap(OutputFile::path, OutputFile::content)));
        Properties settings = new Properties();
        try {
            settings.load(new StringReader(file("spark-defaults.conf")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        RuntimeConfig conf = spark.session().conf();
        conf.set("spark.sql.pipelines.maxFlowRetryAttempts", "0");
        for (String key : settings.stringPropertyNames()) {
            if (key.matches("spark\\.sql\\.catalog\\.[^.]+")) {
                // A local catalog stands in for an outside one too.
                conf.set(key, settings.getProperty(key));
                catalogs.add(key);
                conf.set(key + ".type", "hadoop");
                conf.set(key + ".warehouse", folder.resolve(key).toString());
            } else if (key.endsWith(".default-namespace") || conf.isModifiable(key)) {
                conf.set(key, settings.getProperty(key));
            }
        }
    }

    public LocalSpark engine() {
        return spark;
    }

    public String file(String path) {
        return files.getOrDefault(path, "");
    }

    public static List<String> statements(String script) {
        return SparkEngine.statements(script);
    }

    public void execute(String script) {
        statements(script).forEach(sql -> spark.call(() -> spark.session().sql(sql)));
    }

    /** Keeps Iceberg's catalogs in memory, which is quicker and holds views. Call it before any statement. */
    public SparkProject inMemory() {
        RuntimeConfig conf = spark.session().conf();
        for (String catalog : catalogs) {
            conf.unset(catalog + ".type");
            conf.set(catalog + ".catalog-impl", "org.apache.iceberg.inmemory.InMemoryCatalog");
        }
        return this;
    }

    /** Makes every catalog Iceberg's own GlueCatalog, at a server that stands for Glue and S3. Call it before any statement. */
    public SparkProject onGlue(String endpoint, String bucket) {
        RuntimeConfig conf = spark.session().conf();
        for (String catalog : catalogs) {
            Map.of(
                            "type",
                            "glue",
                            "warehouse",
                            "s3://" + bucket + "/" + catalog,
                            "glue.endpoint",
                            endpoint,
                            "s3.endpoint",
                            endpoint,
                            "s3.path-style-access",
                            "true",
                            "client.region",
                            "us-east-1")
                    .forEach((key, value) -> conf.set(catalog + "." + key, value));
        }
        return this;
    }

    /** The columns that Spark's analyzer gives the query of a CREATE TABLE AS; empty for any other statement. */
    public String columns(String statement) {
        var state = spark.session().sessionState();
        return spark.call(() -> state.sqlParser().parsePlan(statement) instanceof V2CreateTableAsSelectPlan create
                ? state.executePlan(create.query(), CommandExecutionMode.SKIP())
                        .analyzed()
                        .schema()
                        .asNullable()
                        .toDDL()
                : "");
    }

    public Rows query(String sql) {
        return spark.rows(spark.analyze(sql));
    }

    /** Runs Spark Declarative Pipelines on the transformations. Its errors arrive only as events. */
    public void runPipeline() {
        List<PipelineEvent> events = new CopyOnWriteArrayList<>();
        spark.call(() -> {
            String catalog = spark.session().catalog().currentCatalog();
            GraphRegistrationContext graph = new GraphRegistrationContext(catalog, "default", Map$.MODULE$.empty());
            files.forEach((path, sql) -> {
                if (path.startsWith("transformations/")) {
                    new SqlGraphRegistrationContext(graph).processSqlFile(sql, path, spark.session());
                }
            });
            new PipelineUpdateContextImpl(
                            graph.toDataflowGraph(),
                            event -> {
                                events.add(event);
                                return BoxedUnit.UNIT;
                            },
                            AllTables$.MODULE$,
                            NoTables$.MODULE$,
                            folder.resolve("storage").toUri().toString().replaceFirst("^file:/+", "file:///"))
                    .pipelineExecution()
                    .runPipeline();
            return events;
        });
        for (PipelineEvent event : events) {
            if (event.error().isDefined() || event.level().toString().equals("ERROR")) {
                throw new EngineException(event.messageWithError());
            }
        }
    }

    /** Empties the session's own catalog, which all tests share. */
    @Override
    public void close() {
        spark.call(() -> {
            spark.session().sessionState().catalog().reset();
            return spark;
        });
    }
}
