package io.dtmigrate.targets.singdata;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.schedule.Timers;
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
import io.dtmigrate.validate.SingdataValidator;
import java.util.List;
import java.util.Set;

/** Singdata Lakehouse. */
public final class Singdata extends TargetProvider {
    /** Runs a script. By default it would give up on a statement after five minutes, and free a job's lock in mid-refresh. */
    static final String CLIENT = "cz-cli sql --sync --write --timeout 86400 -f";

    public Singdata() {
        super("singdata", "Singdata Lakehouse", new SingdataLive());
    }

    @Override
    public AirflowSetup airflow() {
        String installation = """
                pip install apache-airflow-providers-jdbc
                export AIRFLOW__PROVIDERS_JDBC__ALLOW_DRIVER_CLASS_IN_EXTRA=true  # on each worker
                export AIRFLOW__PROVIDERS_JDBC__ALLOW_DRIVER_PATH_IN_EXTRA=true
                airflow connections add dtmigrate --conn-type jdbc --conn-login USER --conn-password "$PASSWORD" \\
                  --conn-host 'jdbc:clickzetta://INSTANCE.REGION.api.singdata.com/WORKSPACE?virtualCluster=default' \\
                  --conn-extra '{"driver_class": "com.clickzetta.client.jdbc.ClickZettaDriver", "driver_path": "JAR"}'
                """;
        return new AirflowSetup(
                AirflowSetup.Kind.WAREHOUSE, AirflowSetup.SQL_OPERATOR, "conn_id", installation, List.of());
    }

    @Override
    public Target create(ProjectFacts facts) {
        Capabilities capabilities = new Capabilities(
                Set.of(
                        Capability.CLUSTERS,
                        Capability.INLINED_VIEWS,
                        Capability.INLINED_FUNCTIONS,
                        Capability.INCREMENTAL_REFRESH),
                Timers.MINUTES,
                "UTC+8",
                new Capabilities.Sample("clickzetta_sample_data.tpch_100g", 100));

        return new Target(
                SingdataQueries.DIALECT,
                SingdataQueries.TARGET,
                new SingdataDdl(),
                capabilities,
                List.of(new DeployScripts(), new Crontab(CLIENT), new StudioTasks()));
    }

    @Override
    public List<Finding> validate(SourceFile sql) {
        return SingdataValidator.check(sql);
    }

    @Override
    public DbtAdapter dbt() {
        return new SingdataDbt();
    }

    @Override
    public List<Finding> validateOverride(SourceFile sql) {
        return SingdataValidator.checkHandWritten(sql);
    }
}
