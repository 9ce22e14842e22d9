package io.dtmigrate.targets.spark;

import io.dtmigrate.schedule.Timers;
import io.dtmigrate.settings.TableFormat;
import io.dtmigrate.targets.AirflowSetup;
import io.dtmigrate.targets.Capabilities;
import io.dtmigrate.targets.Capability;
import io.dtmigrate.targets.ProjectFacts;
import io.dtmigrate.targets.Target;
import io.dtmigrate.targets.TargetProvider;
import io.dtmigrate.targets.outputs.DeployScripts;
import io.dtmigrate.targets.sparksql.SparkSqlLive;
import io.dtmigrate.targets.sparksql.SparkSqlQueries;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Apache Spark, on which a dynamic table is a materialized view of a declarative pipeline. */
public final class Spark extends TargetProvider {
    public Spark() {
        super("spark", "Spark", new SparkSqlLive());
    }

    @Override
    public AirflowSetup airflow() {
        String installation = """
                pip install apache-airflow-providers-apache-spark
                airflow connections add dtmigrate --conn-type spark_sql --conn-host spark://HOST --conn-port 7077
                airflow pools set dtmigrate 1 'The tasks take turns'
                """;
        return new AirflowSetup(
                AirflowSetup.Kind.SPARK,
                "airflow.providers.apache.spark.operators.spark_sql.SparkSqlOperator",
                "conn_id",
                installation,
                SparkSettings.SESSION);
    }

    /**
     * Unless the user chooses, tables are Parquet in the session's catalog. Parquet cannot run an UPDATE, so a project whose
     * tasks have one gets a single Iceberg catalog. A project that uses Iceberg itself gets one for each database.
     */
    @Override
    public Target create(ProjectFacts facts) {
        boolean iceberg = facts.tableFormat() == null
                ? facts.usesIceberg() || facts.tasksChangeRows()
                : facts.tableFormat() == TableFormat.ICEBERG;
        // A pipeline does not see through a view, so it would refresh the tables on both sides of one in any order.
        Set<Capability> traits = EnumSet.of(
                Capability.INLINED_VIEWS,
                Capability.PIPELINE_DEFINITIONS,
                Capability.CASE_SENSITIVE_NAMES,
                Capability.CATALOGS_IN_SETTINGS);
        if (iceberg && facts.usesIceberg()) {
            traits.add(Capability.DATABASES);
        }
        return new Target(
                SparkSqlQueries.DIALECT,
                SparkSqlQueries.target("Spark", "spark"),
                new SparkDdl(iceberg),
                new Capabilities(traits, Timers.NONE_AT_ALL, Capabilities.UNKNOWN_ZONE, null),
                List.of(new DeployScripts(), new SparkPipeline(iceberg)));
    }
}
