package io.dtmigrate.targets.spark;

import io.dtmigrate.parse.Tokens;
import io.dtmigrate.print.Printer;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.schedule.RefreshJob;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.targets.DeployPlan;
import io.dtmigrate.targets.OutputKind;
import io.dtmigrate.targets.PlannedObject;
import io.dtmigrate.targets.PlannedObject.Trait;
import io.dtmigrate.targets.RelationKind;
import io.dtmigrate.targets.Target;
import io.dtmigrate.targets.outputs.Crontab;
import io.dtmigrate.targets.outputs.DeployScripts;
import io.dtmigrate.targets.outputs.TaskCronLines;
import io.dtmigrate.targets.outputs.TaskScripts;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The project that {@code spark-pipelines run} takes, and the jobs that run it. */
final class SparkPipeline implements OutputKind {
    private static final int LONGEST_FILE_NAME = 120;

    /** Linux passes a program no argument of over 128 KB. */
    private static final int LONGEST_ARGUMENT = 100_000;

    private static final String SPEC = """
            # In this folder: export SPARK_CONF_DIR="$PWD"; spark-sql -f setup.sql; spark-pipelines run
            name: dtmigrate
            # On a cluster, this must be a path that every machine reaches.
            storage: file:///tmp/dtmigrate-pipeline
            libraries:
              - glob:
                  include: transformations/**
            """;
    private static final String DEFAULT_SCHEMA = """
            -- The pipeline starts in this schema.
            CREATE SCHEMA IF NOT EXISTS default;

            """;
    private static final String JOB = """
            #!/bin/sh
            # A run empties its tables first, so all jobs take turns on one lock. Arguments go to spark-pipelines.
            set -eu
            cd "$(dirname "$0")/.."
            export SPARK_CONF_DIR="${SPARK_CONF_DIR:-$PWD}"
            """;
    private static final String RUN = "flock schedule/pipeline.lock spark-pipelines run \"$@\" --refresh \\\n  '%s'\n";
    private static final String CRONTAB = """
            # Copy the output folder to the machine that runs the pipeline, and set SCRIPTS to this folder's path there.
            # flock skips a run while the previous run of the same script still holds its lock.
            SCRIPTS=/opt/dtmigrate/schedule
            PATH=/opt/spark/bin:/usr/local/bin:/usr/bin:/bin

            """;

    private static final TaskScripts TASKS = new TaskScripts(
            "cd \"$here/..\" || exit\nexport SPARK_CONF_DIR=\"${SPARK_CONF_DIR:-$PWD}\"\n",
            "flock schedule/pipeline.lock spark-sql -f");

    private final boolean iceberg;

    SparkPipeline(boolean iceberg) {

        this.iceberg = iceberg;
    }

    @Override
    public Map<String, String> write(DeployPlan plan, Target target) {
        Map<String, String> files = new LinkedHashMap<>();
        boolean ownDefault = iceberg && SparkSettings.usesDefaultCatalog(plan);
        files.put(
                "spark-pipeline.yml",
                SPEC + (ownDefault ? "catalog: " + SparkSettings.DEFAULT_CATALOG + "\ndatabase: default\n" : ""));
        files.put("spark-defaults.conf", SparkSettings.of(plan, iceberg));
        files.put(
                "setup.sql",
                (ownDefault ? DEFAULT_SCHEMA : "")
                        + DeployScripts.deploy(plan.objects(), target, neededFirst(plan.objects())::get));
        for (PlannedObject table : plan.dynamicTables()) {
            Definition definition = table.definition();
            if (definition != null && table.isDeployable()) {
                String sql = table.is(Trait.OVERRIDDEN)
                        ? table.createSql()
                        : target.script(target.ddl().create(definition, new Reporter(Tokens.none())));
                // Tables whose names give one path share the file.
                files.merge(
                        "transformations/" + table.fileStem(LONGEST_FILE_NAME) + ".sql",
                        table.heading() + table.remarks() + sql + "\n",
                        String::concat);
            }
        }
        StringBuilder crontab = new StringBuilder();
        for (RefreshJob job : plan.jobs()) {
            List<String> due = job.tables().stream()
                    .map(plan.dynamicTables()::get)
                    .filter(table -> table.isDeployable() && table.definition() != null)
                    .map(table -> Printer.print(table.name(), target.dialect()))
                    .toList();
            if (!due.isEmpty()) {
                files.put(Crontab.FOLDER + Crontab.name(job) + ".sh", script(due));
                crontab.append(new Crontab("sh").line(job, ".sh"));
            }
        }
        files.putAll(TASKS.files(plan));
        crontab.append(TaskCronLines.of(plan));
        if (!crontab.isEmpty()) {
            files.put(Crontab.FILE, CRONTAB + crontab);
        }
        return files;
    }

    /**
     * The positions of the objects that {@code setup.sql} creates before the first run. It leaves out whatever needs a
     * dynamic table, and the views that nothing reads.
     */
    private static BitSet neededFirst(List<PlannedObject> objects) {
        BitSet first = new BitSet();
        for (int at = 0; at < objects.size(); at++) {
            first.set(
                    at,
                    objects.get(at).kind() != RelationKind.DYNAMIC_TABLE
                            && objects.get(at).needs().stream().allMatch(first::get));
        }
        BitSet read = new BitSet();
        for (int at = objects.size() - 1; at >= 0; at--) {
            PlannedObject object = objects.get(at);
            if (object.kind() == RelationKind.VIEW && !read.get(at)) {
                first.clear(at);
            } else {
                object.needs().stream()
                        .filter(need -> object.kind() != RelationKind.DYNAMIC_TABLE
                                || !objects.get(need).is(Trait.INLINED))
                        .forEach(read::set);
            }
        }
        return first;
    }

    /** The tables stand upstream first, so a later run reads what an earlier one wrote. */
    private static String script(List<String> due) {
        StringBuilder script = new StringBuilder(JOB);
        StringJoiner batch = new StringJoiner(",");
        for (String name : due) {
            if (batch.length() > LONGEST_ARGUMENT) {
                script.append(RUN.formatted(batch));
                batch = new StringJoiner(",");
            }
            batch.add(name.replace("'", "'\\''"));
        }
        return script + "exec " + RUN.formatted(batch);
    }
}
