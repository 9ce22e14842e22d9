package io.dtmigrate.targets.sparksql;

import io.dtmigrate.targets.MoveDialect;

/** Loads on Spark and Databricks, which read a folder of Parquet files as a table. */
public record SparkSqlMoves(String client, boolean deletesRows, boolean numbersRows) implements MoveDialect {
    @Override
    public String files(String root, String folder) {
        return "parquet.`" + root + "/" + folder + "`";
    }
}
