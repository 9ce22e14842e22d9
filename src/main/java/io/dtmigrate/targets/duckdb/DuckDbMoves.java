package io.dtmigrate.targets.duckdb;

import io.dtmigrate.targets.MoveDialect;
import java.util.ArrayList;
import java.util.List;

/** Loads on DuckDB, which replaces a table's rows in a transaction. */
final class DuckDbMoves implements MoveDialect {
    /** Otherwise a folder such as {@code env=prod} in the path would give its value to the column of that name. */
    @Override
    public String files(String root, String folder) {
        return "READ_PARQUET(" + DuckDbQueries.DIALECT.string(root + "/" + folder + "*.parquet")
                + ", hive_partitioning = false)";
    }

    @Override
    public String client() {
        return DuckDb.CLIENT;
    }

    @Override
    public String require(String condition, String message) {
        return "CASE WHEN " + condition + " THEN 'ok'\n  ELSE ERROR(" + message + ") END AS checked";
    }

    @Override
    public String allBut(List<String> columns) {
        return "* EXCLUDE (" + String.join(", ", columns) + ")";
    }

    @Override
    public List<String> overwrite(String table, String columns, String query) {
        return together(List.of(
                "DELETE FROM " + table,
                "INSERT INTO " + table + " " + (columns.isEmpty() ? "BY NAME" : columns) + "\n" + query));
    }

    @Override
    public List<String> together(List<String> statements) {
        List<String> transaction = new ArrayList<>(List.of("BEGIN"));
        transaction.addAll(statements);
        transaction.add("COMMIT");
        return transaction;
    }
}
