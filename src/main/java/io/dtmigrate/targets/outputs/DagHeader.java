package io.dtmigrate.targets.outputs;

import io.dtmigrate.targets.AirflowSetup;
import io.dtmigrate.targets.AirflowSetup.Kind;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** The start of the file: how to install it, and the functions that its DAGs are written with. */
final class DagHeader {
    private static final String HEADER = """
            # Airflow 3 DAGs for %1$s, written by dtmigrate. Deploy the tables first. Then copy this file among your DAGs, and:
            #
            %2$s#
            # The file's name starts the name of each DAG, and is the name of what is added above. Rename it for a second project.
            # Do not also run the same jobs from schedule/.
            from datetime import timedelta
            from pathlib import Path

            from %3$s import %4$s
            from airflow.providers.standard.operators.empty import EmptyOperator
            from airflow.sdk import DAG, literal
            from airflow.timetables.trigger import CronTriggerTimetable, DeltaTriggerTimetable

            NAME = Path(__file__).stem
            %5$s

            def scheduled(name, timetable):
                return DAG(f"{NAME}_{name}", schedule=timetable, catchup=False, max_active_runs=1, tags=[NAME])


            def run(name, *statements, after=(), finalizer=False, retries=0, **options):
                # A failed task may have written some of its rows, so it is not tried again.
                task = %4$s(
                    task_id=name,
                    %6$s=NAME,
                    sql=literal(%7$s),  # not read as Jinja
            %8$s        retries=retries,
                    trigger_rule="all_done" if finalizer else "all_success",
                    **options,
                )
                task.set_upstream([task.dag.get_task(before) for before in after])
                if finalizer:
                    # A run has the state of its last tasks, so this one keeps the finalizer from hiding a failure.
                    EmptyOperator(task_id="all_succeeded").set_upstream([task, *task.upstream_list])


            def refresh(name, *statements, after=()):
                run(name, *statements, after=after, retries=2, retry_delay=timedelta(minutes=1))
            """;

    private static final String SCRIPT = """


            # A load that lists its files runs as a script, with cz-cli. Copy schedule/ to this folder on each worker.
            SCRIPTS = "/opt/dtmigrate/schedule"


            def script(name):
                from airflow.providers.standard.operators.bash import BashOperator

                env = literal({"FILE": f"{SCRIPTS}/{name}.sh"})
                BashOperator(task_id=name, bash_command='sh "$FILE"', env=env, append_env=True, retries=0)
            """;

    private DagHeader() {}

    static String of(AirflowSetup setup, String target, boolean loadsFiles) {
        boolean spark = setup.kind() == Kind.SPARK;
        boolean takesTurns = setup.kind() != Kind.WAREHOUSE;
        String session = setup.session().stream()
                .map(sql -> "    " + PythonText.literal(sql) + ",\n")
                .collect(Collectors.joining("", "SESSION = [\n", "]\n"));
        String options = (spark ? "        name=name,\n" : "        autocommit=True,\n        do_xcom_push=False,\n")
                + (takesTurns ? "        pool=NAME,\n" : "");
        return HEADER.formatted(
                        target,
                        setup.installation().replaceAll("(?m)^", "#   "),
                        StringUtils.substringBeforeLast(setup.operator(), "."),
                        StringUtils.substringAfterLast(setup.operator(), "."),
                        spark ? session : "",
                        setup.connectionArgument(),
                        spark ? "\"\\n\".join([*SESSION, *statements])" : "list(statements)",
                        options)
                + (loadsFiles ? SCRIPT : "");
    }
}
