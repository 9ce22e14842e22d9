package io.dtmigrate.link;

import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.Expr;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A task as all its ALTERs leave it. A pipe counts as a task that runs its COPY.
 *
 * @param jobName the name of its files in {@code schedule/}
 * @param options by key, each with the statement that set it
 * @param steps its body, bound to the last version of each object; empty if it is not a list of plain statements
 * @param root the CREATE of the first task of its graph, which may be its own
 * @param after the predecessors that run. For a finalizer, its root.
 * @param leads whether a task that runs comes after it
 * @param unread an ALTER whose effect is not known
 */
public record TaskState(
        ObjectVersion version,
        String jobName,
        Map<String, Setting> options,
        @Nullable Expr when,
        List<Linked> steps,
        Named root,
        List<ObjectVersion> after,
        boolean leads,
        Activity activity,
        @Nullable Named unread) {

    /** An option, and the statement that holds it. */
    public record Setting(Clause clause, Named statement) {
        public String text() {
            return statement.session().text(clause);
        }
    }

    /** Whether Snowflake runs a task by itself, or why not. */
    public enum Activity {
        RUNS,
        NEVER_RESUMED,
        SUSPENDED,

        /** A clean-up drops it, or its schema or database. */
        DROPPED,

        /** It has no schedule, no WHEN and no predecessor. */
        ON_DEMAND,

        /** The root of its graph does not run. */
        ROOT_OFF,

        /** The root runs, and none of its own predecessors does. */
        PREDECESSORS_OFF
    }

    public boolean runs() {
        return activity == Activity.RUNS;
    }

    /** An option's value; empty if it has none. */
    public String text(String key) {
        Setting setting = options.get(key);
        return setting == null ? "" : setting.text();
    }
}
