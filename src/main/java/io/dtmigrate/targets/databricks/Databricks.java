package io.dtmigrate.targets.databricks;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.rewrite.Feature;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.targets.AirflowSetup;
import io.dtmigrate.targets.Capabilities;
import io.dtmigrate.targets.Capability;
import io.dtmigrate.targets.DbtAdapter;
import io.dtmigrate.targets.ProjectFacts;
import io.dtmigrate.targets.Target;
import io.dtmigrate.targets.TargetProvider;
import io.dtmigrate.targets.outputs.Crontab;
import io.dtmigrate.targets.outputs.DeployScripts;
import io.dtmigrate.targets.sparksql.SparkSqlQueries;
import io.dtmigrate.validate.DatabricksValidator;
import java.util.List;
import java.util.Set;

/** Databricks, on which a dynamic table is a materialized view. */
public final class Databricks extends TargetProvider {
    /** Runs a script. */
    static final String CLIENT = "dbsqlcli -e";

    public Databricks() {
        super("databricks", "Databricks", new DatabricksLive());
    }

    @Override
    public AirflowSetup airflow() {
        String installation = """
                pip install apache-airflow-providers-databricks
                airflow connections add dtmigrate --conn-type databricks --conn-host HOST --conn-password "$TOKEN" \\
                  --conn-extra '{"http_path": "/sql/1.0/warehouses/ID"}'
                """;
        return new AirflowSetup(
                AirflowSetup.Kind.WAREHOUSE,
                "airflow.providers.databricks.operators.databricks_sql.DatabricksSqlOperator",
                "databricks_conn_id",
                installation,
                List.of());
    }

    @Override
    public Target create(ProjectFacts facts) {
        Capabilities capabilities = new Capabilities(
                Set.of(Capability.DATABASES, Capability.INCREMENTAL_REFRESH, Capability.TRACKED_SOURCES),
                DatabricksSchedule::longestWithin,
                Capabilities.UNKNOWN_ZONE,
                new Capabilities.Sample("samples.tpch", 0));
        return new Target(
                SparkSqlQueries.DIALECT,
                SparkSqlQueries.target("Databricks", "databricks", "spark").with(Feature.PLAIN_QUALIFY),
                new DatabricksDdl(),
                capabilities,
                List.of(new DeployScripts(), new Crontab(CLIENT)));
    }

    @Override
    public List<Finding> validate(SourceFile sql) {
        return DatabricksValidator.check(sql);
    }

    @Override
    public DbtAdapter dbt() {
        return new DatabricksDbt();
    }

    @Override
    public List<Finding> validateOverride(SourceFile sql) {
        return DatabricksValidator.checkHandWritten(sql);
    }
}
