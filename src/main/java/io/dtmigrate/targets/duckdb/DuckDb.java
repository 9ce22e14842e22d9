package io.dtmigrate.targets.duckdb;

import io.dtmigrate.schedule.Timers;
import io.dtmigrate.targets.AirflowSetup;
import io.dtmigrate.targets.Capabilities;
import io.dtmigrate.targets.DbtAdapter;
import io.dtmigrate.targets.ProjectFacts;
import io.dtmigrate.targets.Target;
import io.dtmigrate.targets.TargetProvider;
import io.dtmigrate.targets.outputs.Crontab;
import io.dtmigrate.targets.outputs.DeployScripts;
import java.util.List;
import java.util.Set;

/** DuckDB, on which a dynamic table is a table that each refresh builds again. */
public final class DuckDb extends TargetProvider {
    /** Runs a script. */
    static final String CLIENT = "duckdb -bail lake.duckdb -f";

    public DuckDb() {
        super("duckdb", "DuckDB", new DuckDbLive());
    }

    @Override
    public AirflowSetup airflow() {
        String installation = """
                pip install apache-airflow-providers-duckdb
                airflow connections add dtmigrate --conn-type duckdb --conn-host /data/lake.duckdb
                airflow pools set dtmigrate 1 'The tasks take turns'
                """;
        return new AirflowSetup(AirflowSetup.Kind.FILE, AirflowSetup.SQL_OPERATOR, "conn_id", installation, List.of());
    }

    @Override
    public Target create(ProjectFacts facts) {
        // Only one process can open the file, so all jobs take turns on one lock.
        Crontab crontab = new Crontab("flock lake.duckdb.lock " + CLIENT);
        return new Target(
                DuckDbQueries.DIALECT,
                DuckDbQueries.TARGET,
                new DuckDbDdl(),
                new Capabilities(Set.of(), Timers.MINUTES, Capabilities.UNKNOWN_ZONE, null),
                List.of(new DeployScripts(), crontab));
    }

    @Override
    public DbtAdapter dbt() {
        return new DuckDbDbt();
    }
}
