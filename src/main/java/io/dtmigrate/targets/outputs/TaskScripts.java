package io.dtmigrate.targets.outputs;

import io.dtmigrate.print.Comments;
import io.dtmigrate.source.Texts;
import io.dtmigrate.targets.DeployPlan;
import io.dtmigrate.targets.ScheduledTask;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The tasks in {@code schedule/}: a file of SQL for each, and for each graph a shell script.
 *
 * @param setup lines of shell that come first
 * @param command runs a file of SQL on the target, and takes its path as the last argument
 */
public record TaskScripts(String setup, String command) {
    private static final String SCRIPT = """
            #!/bin/sh
            # Runs a graph of tasks once. A task is skipped unless those that it runs after have succeeded.
            here=$(cd "$(dirname "$0")" && pwd)
            %ssucceeded=' '
            status=0

            sql() {
              %s "$here/$1.sql"
            }
            %s
            # run HOW TASK [PREDECESSOR]...
            run() {
              how=$1 task=$2
              shift 2
              for before; do
                case $succeeded in
                  *" $before "*) ;;
                  *) echo "$task is skipped, since $before did not succeed" >&2; return ;;
                esac
              done
              if "$how" "$task"; then succeeded="$succeeded$task "; else echo "$task failed" >&2; status=1; fi
            }

            %sexit $status
            """;

    /** Only Singdata's loads need this. Its client puts the value for {@code ${file}} into the SQL as it is. */
    private static final String EACH_FILE = """

            # Runs a load once for each file that it has not read, and then what follows the load.
            each_file() {
              files=$(%1$s "$here/$1.files.sql" --format text --limit 0) || { echo "$files" >&2; return 1; }
              failed=0
              while IFS= read -r line; do
                file=${line#*:*:} modified=${line#*:}
                case $line in
                  '') ;;
                  *[\\'\\"\\\\]*) echo "$1 cannot load a file with a quote or a backslash in its name: $file" >&2; failed=1 ;;
                  new:*) %1$s "$here/$1.sql" \\
                    --variable "file=$file" --variable "modified=${modified%%%%:*}" </dev/null || failed=1 ;;
                  unfinished:*) echo "$1: the load of $file broke off. See $1.files.sql." >&2; failed=1 ;;
                  *) echo "$1: $line" >&2; failed=1 ;;
                esac
              done <<FILES
            $files
            FILES
              [ $failed = 0 ] && { [ ! -f "$here/$1.then.sql" ] || sql "$1.then"; }
            }
            """;

    private static final String LISTING = """
            -- The last statement lists the files to load. If the load of one broke off, look for its rows in the table.
            -- If they are there, set finished in its row of the _loaded_files table. If not, delete that row.
            """;

    public Map<String, String> files(DeployPlan plan) {
        Map<String, String> files = new LinkedHashMap<>();
        for (ScheduledTask task : plan.tasks()) {
            if (task.live() || task.byHand() || !task.blockedBy().isEmpty()) {
                files.put(Crontab.FOLDER + task.name() + ".sql", sql(task));
                if (task.newFiles() != null) {
                    files.put(Crontab.FOLDER + task.name() + ".files.sql", LISTING + task.newFiles() + "\n");
                }
                if (!task.afterwards().isEmpty()) {
                    files.put(Crontab.FOLDER + task.name() + ".then.sql", String.join("\n", task.afterwards()) + "\n");
                }
                if (task.byHand()) {
                    files.put(Crontab.FOLDER + task.name() + ".sh", script(List.of(task)));
                }
            }
        }
        files.replaceAll((path, text) -> path.endsWith(".sql") ? ClientSettings.aboveComments(text) : text);
        graphs(plan).forEach((root, tasks) -> files.put(Crontab.FOLDER + root + ".sh", script(tasks)));
        return files;
    }

    /** The live tasks by the name of their root, which is the first of each list. */
    public static Map<String, List<ScheduledTask>> graphs(DeployPlan plan) {
        Map<String, List<ScheduledTask>> graphs = new LinkedHashMap<>();
        plan.tasks().stream()
                .filter(ScheduledTask::live)
                .forEach(task -> graphs.computeIfAbsent(task.root(), root -> new ArrayList<>())
                        .add(task));
        return graphs;
    }

    private static String sql(ScheduledTask task) {
        String when;
        if (task.byHand()) {
            when = "Runs when you run " + task.name() + ".sh";
        } else if (!task.live()) {
            when = "Nothing runs this yet. It waits for " + Texts.firstFew(task.blockedBy());
        } else if (task.isRoot()) {
            when = "Runs " + Objects.requireNonNull(task.schedule()).words();
        } else {
            when = "Runs after "
                    + (task.finalizer() ? "all of " + task.root() + ".sh" : String.join(", ", task.after()));
        }
        String heading = task.place().fileAndLine() + ": " + task.title();
        return Comments.of(heading + "\n" + when + ".") + "\n" + task.remarks() + String.join("\n", task.statements())
                + "\n";
    }

    private String script(List<ScheduledTask> graph) {
        StringBuilder runs = new StringBuilder();
        for (ScheduledTask task : graph) {
            runs.append(task.newFiles() == null ? "run sql " : "run each_file ").append(task.name());
            task.after().forEach(before -> runs.append(' ').append(before));
            runs.append('\n');
        }
        boolean listsFiles = graph.stream().anyMatch(task -> task.newFiles() != null);
        return SCRIPT.formatted(setup, command, listsFiles ? EACH_FILE.formatted(command) : "", runs);
    }
}
