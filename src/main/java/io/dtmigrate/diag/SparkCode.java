package io.dtmigrate.diag;

/** DT8xx: Spark and Databricks. */
public enum SparkCode implements Code {
    RECOMPUTED("DT801", Level.WARNING, "A Spark pipeline empties each table before it fills it", """
            A run of Spark Declarative Pipelines empties the tables that it refreshes, and computes them in full. A \
            reader sees no rows meanwhile, and a failed run leaves them empty. On Iceberg, `refresh.sql` replaces \
            each table's rows in one commit instead."""),
    CATALOG_NEEDED("DT802", Level.WARNING, "A statement needs more than the local catalog offers", """
            The statement is valid Spark SQL, but Iceberg's Hadoop catalog holds no views and renames no tables, and a \
            Parquet table's rows cannot be changed. Choose another catalog in `spark-defaults.conf`, or another \
            `--table-format`."""),
    CATALOG_SETTINGS("DT803", Level.NOTE, "An outside catalog becomes Spark settings", """
            Spark reaches a catalog by settings, and not by statements. They are in `spark-defaults.conf`. Credentials are \
            never copied there."""),
    CATALOG_LOGIN("DT804", Level.WARNING, "Spark logs in to an outside catalog as someone else", """
            The catalog's settings are in `spark-defaults.conf`, with no login. Give Spark one that has the rights of the \
            login that Snowflake used."""),
    NOT_DATABRICKS("DT805", Level.ERROR, "Not Databricks syntax", """
            A statement about a materialized view, a volume or a `COPY` has no form in Databricks' manual, or its \
            schedule is out of range. The check is a strict grammar written from that manual, not Databricks' own \
            parser, and it does not read the query.""");

    private final Entry entry;

    SparkCode(String id, Level level, String title, String explanation) {
        entry = new Entry(id, level, title, explanation);
    }

    @Override
    public Entry entry() {
        return entry;
    }
}
