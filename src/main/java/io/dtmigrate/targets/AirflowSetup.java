package io.dtmigrate.targets;

import java.util.List;

/**
 * How Airflow runs SQL on a target.
 *
 * @param operator the full name of its class
 * @param connectionArgument the name under which the operator takes the connection
 * @param installation shell commands that prepare Airflow, with no secret in them
 * @param session the statements that each task starts with
 */
public record AirflowSetup(
        Kind kind, String operator, String connectionArgument, String installation, List<String> session) {
    public static final String SQL_OPERATOR = "airflow.providers.common.sql.operators.sql.SQLExecuteQueryOperator";

    public enum Kind {
        /** A service with timers of its own, which takes one statement at a time. */
        WAREHOUSE,
        /** A file that one process at a time can open. */
        FILE,
        /** The program {@code spark-sql}, whose writes a reader must not overlap. */
        SPARK
    }
}
