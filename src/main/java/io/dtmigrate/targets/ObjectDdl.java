package io.dtmigrate.targets;

import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.schedule.TaskSchedule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A target's statements about functions, streams and clusters, and those that inspect. The defaults refuse. */
public interface ObjectDdl {
    /** Whether a function converts its arguments to their declared types. If not, the body gets casts. */
    default boolean typesParameters() {
        return true;
    }

    default List<Node> function(FunctionSpec spec, Reporter reporter) {
        return Forms.unknown(reporter, "a SQL function");
    }

    default List<Node> stream(StreamSpec spec, Reporter reporter) {
        return Forms.unknown(reporter, "a stream");
    }

    /**
     * Creates a cluster unless it exists, or changes one. What is null stays as it is.
     *
     * @param idleSeconds after which it suspends; 0 for never
     */
    default List<Node> cluster(
            Ident name,
            boolean creates,
            @Nullable Integer idleSeconds,
            @Nullable Boolean resumes,
            @Nullable String comment,
            Reporter reporter) {
        return noClusters(reporter);
    }

    default List<Node> suspendCluster(Ident name, boolean suspends, Reporter reporter) {
        return noClusters(reporter);
    }

    default List<Node> useCluster(Ident name, Reporter reporter) {
        return noClusters(reporter);
    }

    /** Drops anything but a relation or a schema. */
    default List<Node> drop(ObjectKind kind, ObjectName name, boolean ifExists, Reporter reporter) {
        return kind == ObjectKind.WAREHOUSE
                ? noClusters(reporter)
                : Forms.unknown(reporter, "dropping a " + kind.words());
    }

    /**
     * Lists objects.
     *
     * @param within their schema, or the catalog of schemas
     * @param pattern for LIKE, in lower case
     */
    default List<Node> list(ObjectKind kind, @Nullable ObjectName within, @Nullable String pattern, Reporter reporter) {
        return Forms.unknown(reporter, "this SHOW");
    }

    default List<Node> describe(ObjectKind kind, ObjectName name, Reporter reporter) {
        return Forms.unknown(reporter, "this DESCRIBE");
    }

    /** Shows the statement that creates a relation. */
    default List<Node> definition(ObjectName relation, Reporter reporter) {
        return Forms.unknown(reporter, "GET_DDL");
    }

    /** Lists the refreshes of the tables with these bare names, or of all if there are none. */
    default List<Node> refreshHistory(List<String> tables, Reporter reporter) {
        return Forms.unknown(reporter, "the history of refreshes");
    }

    /** Whether BEGIN and COMMIT make several writes one. */
    default boolean hasTransactions() {
        return false;
    }

    /** Reports where the target's own scheduler would run a job otherwise. Only the root of a graph has a schedule. */
    default void reviewJob(@Nullable TaskSchedule schedule, boolean finalizer, boolean listsFiles, Reporter reporter) {}

    /** How to set up a task by hand. */
    default String taskHint(String name, @Nullable TaskSchedule schedule) {
        return "Write it as a script, and run that from your scheduler"
                + (schedule == null ? "." : " " + schedule.words() + ".");
    }

    /** How to do by hand what RESUME, SUSPEND or EXECUTE does to a task. */
    default String taskControlHint(String name, String verb) {
        return "Do this in the scheduler that runs the task.";
    }

    private static List<Node> noClusters(Reporter reporter) {
        return Forms.needless(reporter, "this target's SQL has no clusters");
    }
}
