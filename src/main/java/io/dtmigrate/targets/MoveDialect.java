package io.dtmigrate.targets;

import java.util.List;

/** A target's SQL for loading the Parquet files that Snowflake unloads. The defaults are Spark's and Singdata's. */
public interface MoveDialect {
    /** Whether files are read through a volume. If not, they are read at a URL or a path. */
    default boolean readsVolume() {
        return false;
    }

    /** The rows of the files in a folder of the volume or location, for a FROM clause. */
    String files(String root, String folder);

    /** A client's command that runs a script and stops at its first error. */
    String client();

    /** An expression that raises an error unless the condition is true. */
    default String require(String condition, String message) {
        return "ASSERT_TRUE(" + condition + ",\n  " + message + ")";
    }

    /** Every column but some. */
    default String allBut(List<String> columns) {
        return "* EXCEPT (" + String.join(", ", columns) + ")";
    }

    /**
     * Replaces a table's rows with a query's.
     *
     * @param columns a list in parentheses, or empty for the columns of the query
     */
    default List<String> overwrite(String table, String columns, String query) {
        return List.of(
                "INSERT OVERWRITE TABLE " + table + (columns.isEmpty() ? " BY NAME" : " " + columns) + "\n" + query);
    }

    /** Statements about one table, as one transaction if the engine has them. */
    default List<String> together(List<String> statements) {
        return statements;
    }

    /** Whether tables take DELETE. */
    default boolean deletesRows() {
        return true;
    }

    /** Whether a conversion that fails gives NULL instead of an error. */
    default boolean failsToNull() {
        return false;
    }

    /** Whether an identity column is one on the target too. */
    default boolean numbersRows() {
        return true;
    }
}
