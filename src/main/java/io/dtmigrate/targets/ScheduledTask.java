package io.dtmigrate.targets;

import io.dtmigrate.schedule.TaskSchedule;
import io.dtmigrate.source.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A task whose body has a translation, in its final state. A pipe is one too where the target has no such pipe.
 *
 * @param title its name on Snowflake
 * @param name unique, and made of lower-case letters, digits and underscores: {@code task_raw_tidy}
 * @param place where its CREATE stands in the input
 * @param statements at least one, each with its semicolon, to run in order in one session
 * @param newFiles SQL that ends in a list of the files that a load has not read. If there is any, the statements run once
 *     for each file, which only the graph's script in {@code schedule/} does.
 * @param afterwards the statements that follow such a load
 * @param schedule that of its graph; null if nothing starts that
 * @param root the name of the first task of its graph, which may be its own
 * @param after the names of the tasks that must succeed first
 * @param finalizer whether it runs last in its graph, whether or not the others succeed
 * @param live whether a scheduler should run it: it is on, and nothing blocks it or a task before it
 * @param byHand whether it is no task but a COPY that needs a script, which a person runs
 * @param blockedBy what keeps a task that is on from running
 * @param remarks its warnings, as lines of comments
 */
public record ScheduledTask(
        String title,
        String name,
        Location place,
        List<String> statements,
        @Nullable String newFiles,
        List<String> afterwards,
        @Nullable TaskSchedule schedule,
        String root,
        List<String> after,
        boolean finalizer,
        boolean live,
        boolean byHand,
        List<String> blockedBy,
        String cluster,
        String remarks) {

    public boolean isRoot() {
        return root.equals(name);
    }

    /** The names of the tasks of its graph that it waits for. A finalizer waits for all that are none. */
    public List<String> awaited(List<ScheduledTask> graph) {
        return finalizer
                ? graph.stream()
                        .filter(task -> !task.finalizer)
                        .map(ScheduledTask::name)
                        .toList()
                : after;
    }
}
