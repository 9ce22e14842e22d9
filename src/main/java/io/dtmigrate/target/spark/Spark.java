package io.dtmigrate.target.spark;

import io.dtmigrate.schedule.JobRunner;
import io.dtmigrate.target.Ddl;
import io.dtmigrate.target.Target;
import org.jspecify.annotations.Nullable;

/** Apache Spark, and Databricks, which shares its queries. */
public final class Spark {
    private static final JobRunner PIPELINE = new JobRunner("sh", false);

    /** For a project with no Iceberg: its tables are in the session's catalog, in the default format. */
    public static final Target TARGET = target("spark", "Spark", new SparkDdl(false), PIPELINE, false, null);

    /** For one that changes rows in place, which Parquet cannot: the same names, in one Iceberg catalog. */
    public static final Target WITH_ROW_CHANGES = target("spark", "Spark", new SparkDdl(true), PIPELINE, false, null);

    /** For a project with Iceberg: each database is an Iceberg catalog. */
    public static final Target ON_ICEBERG = target("spark", "Spark", new SparkDdl(true), PIPELINE, true, null);

    public static final Target DATABRICKS = target(
            "databricks",
            "Databricks",
            new DatabricksDdl(),
            new JobRunner("dbsqlcli -e", false),
            true,
            new Target.Sample("samples.tpch", 0));

    private Spark() {}

    private static Target target(
            String id, String title, Ddl ddl, JobRunner runner, boolean keepsDatabases, Target.@Nullable Sample tpch) {
        return new Target(id, SparkQueries.DIALECT, SparkQueries.target(title), ddl, runner, keepsDatabases, tpch);
    }
}
