package io.dtmigrate.targets.outputs;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.ScheduleCode;
import io.dtmigrate.parse.Tokens;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.schedule.RefreshJob;
import io.dtmigrate.source.Location;
import io.dtmigrate.source.Texts;
import io.dtmigrate.targets.AirflowSetup;
import io.dtmigrate.targets.AirflowSetup.Kind;
import io.dtmigrate.targets.Capability;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.targets.DeployPlan;
import io.dtmigrate.targets.PlannedObject;
import io.dtmigrate.targets.PlannedObject.Trait;
import io.dtmigrate.targets.RelationKind;
import io.dtmigrate.targets.ScheduledTask;
import io.dtmigrate.targets.Target;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Writes one file for Airflow 3, with a DAG for each period of refreshes and for each graph of tasks. */
public final class AirflowDags {
    static final String FILE = "airflow/dtmigrate.py";
    /** Airflow takes 250 characters, and uses an id as the name of a folder of logs. */
    private static final int LONGEST_ID = 200;

    private final DeployPlan plan;
    private final Target target;
    private final AirflowSetup setup;
    private final Consumer<Finding> findings;
    private final StringBuilder dags = new StringBuilder();
    /** For each table and view, the dynamic tables that it reads, also through views. */
    private final Map<PlannedObject, Set<PlannedObject>> inputs = new IdentityHashMap<>();

    private boolean loadsFiles;

    public AirflowDags(DeployPlan plan, Target target, AirflowSetup setup, Consumer<Finding> findings) {
        this.plan = plan;
        this.target = target;
        this.setup = setup;
        this.findings = findings;
    }

    /**
     * The file by its path, unless there is nothing to run.
     *
     * @param external whether the tables have no timers of their own
     * @param project where a finding about the whole project goes
     */
    public Map<String, String> write(boolean external, Location project) {
        plan.objects().forEach(this::findInputs);
        plan.jobs().forEach(this::addRefreshes);
        TaskScripts.graphs(plan).values().forEach(this::addTasks);
        boolean timed = !external && !plan.dynamicTables().isEmpty();
        String useExternal = "To refresh the tables from Airflow, add --schedule external.";
        if (dags.isEmpty()) {
            findings.accept(ScheduleCode.NOT_IN_AIRFLOW.at(
                    project,
                    "no DAG is written, since "
                            + (timed
                                    ? "the tables refresh on their own timers"
                                    : "no table or task that can be deployed has a schedule"),
                    timed ? useExternal : "dtmigrate plan shows each table's schedule."));
            return Map.of();
        }
        if (timed) {
            findings.accept(ScheduleCode.AIRFLOW_BESIDE_TIMERS.at(
                    project,
                    "the tables refresh on their own timers, so the DAGs hold only the other jobs",
                    useExternal));
        }
        return Map.of(FILE, DagHeader.of(setup, target.title(), loadsFiles) + dags);
    }

    private void findInputs(PlannedObject reader) {
        Set<PlannedObject> tables = Collections.newSetFromMap(new IdentityHashMap<>());
        for (int position : reader.needs()) {
            PlannedObject need = plan.objects().get(position);
            if (need.kind() == RelationKind.DYNAMIC_TABLE) {
                tables.add(need);
            } else if (need.kind() == RelationKind.VIEW || need.kind() == null) {
                tables.addAll(inputs.getOrDefault(need, Set.of()));
            }
        }
        inputs.put(reader, tables);
    }

    private void addRefreshes(RefreshJob job) {
        Map<PlannedObject, String> ids = new IdentityHashMap<>();
        Set<String> taken = new HashSet<>();
        StringBuilder tasks = new StringBuilder();
        for (int position : job.tables()) {
            PlannedObject table = plan.dynamicTables().get(position);
            List<String> statements = refreshOf(table);
            if (statements.isEmpty()) {
                tasks.append(PythonText.comment(table.title() + " is left out. See the report."));
                continue;
            }
            List<String> after = inputs.getOrDefault(table, Set.of()).stream()
                    .filter(ids::containsKey)
                    .map(ids::get)
                    .sorted()
                    .toList();
            String id = idOf(table, taken);
            ids.put(table, id);
            tasks.append(heading(table.place(), table.title())).append(call("refresh", id, after, statements, ""));
        }
        if (!ids.isEmpty()) {
            addDag(Crontab.name(job), AirflowTimetables.of(job.period()), tasks);
        }
    }

    /** Empty if no SQL refreshes it. */
    private List<String> refreshOf(PlannedObject table) {
        Definition definition = table.definition();
        if (definition == null || !table.isDeployable()) {
            return List.of();
        }
        if (table.is(Trait.OVERRIDDEN) && target.has(Capability.PIPELINE_DEFINITIONS)) {
            findings.accept(ScheduleCode.NOT_IN_AIRFLOW.at(
                    table.place(),
                    "no DAG refreshes " + table.title() + ", since only the pipeline can run its hand-written SQL",
                    "Run its script in schedule/ from Airflow or from cron."));
            return List.of();
        }
        return setup.kind() != Kind.WAREHOUSE
                ? List.of(table.refreshSql())
                : target.ddl().refresh(definition, new Reporter(Tokens.none())).stream()
                        .map(statement -> target.script(List.of(statement)))
                        .toList();
    }

    private void addTasks(List<ScheduledTask> graph) {
        ScheduledTask root = graph.get(0);
        StringBuilder tasks = new StringBuilder();
        if (graph.stream().anyMatch(task -> task.newFiles() != null)) {
            loadsFiles = true;
            tasks.append(heading(root.place(), root.title()))
                    .append("    script(" + PythonText.literal(root.name()) + ")\n");
        } else {

            for (ScheduledTask task : graph) {

                String further = task.finalizer() ? "        finalizer=True,\n" : "";
                tasks.append(heading(task.place(), task.title()))
                        .append(call("run", task.name(), task.awaited(graph), task.statements(), further));
            }
        }
        addDag(root.name(), AirflowTimetables.of(Objects.requireNonNull(root.schedule())), tasks);
    }

    private void addDag(String name, String timetable, CharSequence tasks) {
        dags.append("\n\nwith scheduled(" + PythonText.literal(name) + ", " + timetable + "):\n")
                .append(tasks);
    }

    private String call(String function, String id, List<String> after, List<String> statements, String further) {
        StringBuilder call = new StringBuilder("    " + function + "(\n        " + PythonText.literal(id) + ",\n");
        statements.forEach(sql -> call.append("        " + statement(sql) + ",\n"));
        if (!after.isEmpty()) {
            call.append(after.stream()
                    .map(PythonText::literal)
                    .collect(Collectors.joining(", ", "        after=[", "],\n")));
        }
        return call + further + "    )\n";
    }

    /** A driver takes a statement without its semicolon. */
    private String statement(String sql) {
        return PythonText.literal(setup.kind() == Kind.WAREHOUSE ? sql.strip().replaceFirst(";\\z", "") : sql.strip());
    }

    private static String heading(Location place, String title) {
        return PythonText.comment(place.fileAndLine() + ": " + title);
    }

    private static String idOf(PlannedObject table, Set<String> taken) {
        return Texts.unique(table.fileStem(LONGEST_ID), "-", taken::add);
    }
}
