package io.dtmigrate.compiler;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.emit.ChecksScript;
import io.dtmigrate.emit.Planner;
import io.dtmigrate.emit.Preludes;
import io.dtmigrate.emit.ProjectWarnings;
import io.dtmigrate.emit.SqlFile;
import io.dtmigrate.emit.move.MoveScripts;
import io.dtmigrate.input.Script;
import io.dtmigrate.input.load.Inputs;
import io.dtmigrate.link.Linked;
import io.dtmigrate.link.LinkedProject;
import io.dtmigrate.link.Linker;
import io.dtmigrate.link.Naming;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.Timetable;
import io.dtmigrate.schedule.Timers;
import io.dtmigrate.schedule.Timing;
import io.dtmigrate.settings.Emit;
import io.dtmigrate.settings.ScheduleSettings.Mode;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.support.Workers;
import io.dtmigrate.targets.DeployPlan;
import io.dtmigrate.targets.ProjectFacts;
import io.dtmigrate.targets.Target;
import io.dtmigrate.targets.TargetProvider;
import io.dtmigrate.translate.Acceptances;
import io.dtmigrate.translate.OverrideDrafts;
import io.dtmigrate.translate.Overrides;
import io.dtmigrate.translate.ProjectContext;
import io.dtmigrate.translate.Translated;
import io.dtmigrate.translate.TranslatedProject;
import io.dtmigrate.translate.objects.Catalogs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The phases of a translation, in order. Each takes only what earlier ones returned, so any number of cores gives one result. */
public final class Compiler {
    private Compiler() {}

    public static Compilation compile(List<Script> scripts, List<Finding> inputFindings, Settings settings) {
        return compile(scripts, inputFindings, settings, Map.of());
    }

    /** The same, with columns for some of the tables that the project does not create. */
    public static Compilation compile(
            List<Script> scripts, List<Finding> inputFindings, Settings settings, Map<ObjectId, Columns> assumed) {
        List<Finding> findings = new ArrayList<>();
        Acceptances acceptances = new Acceptances(settings.accepted());
        TranslatedProject project = translate(scripts, inputFindings, settings, assumed, acceptances, findings);
        return emit(scripts, project, acceptances, findings);
    }

    /** The phases before the plan. The findings about the whole project are added to the last list. */
    static TranslatedProject translate(
            List<Script> scripts,
            List<Finding> inputFindings,
            Settings settings,
            Map<ObjectId, Columns> assumed,
            Acceptances acceptances,
            List<Finding> findings) {
        InputFindings scanned = InputFindings.attach(inputFindings, Scan.of(scripts));
        LinkedProject linked =
                Linker.link(scanned.files().stream().flatMap(List::stream).toList(), settings);

        TargetProvider provider = Targets.find(settings.target()).orElseThrow();
        Target target = provider.create(facts(linked, settings));
        Naming naming = new Naming(
                linked,
                settings,
                target,
                Catalogs.fixedNames(linked, target.ddl().lake()));
        Overrides overrides = new Overrides(settings, Targets.IDS, linked, naming);
        Timetable timetable = Timetable.plan(
                linked,
                AirflowEmission.schedule(overrides.schedule(target.ddl()), settings),
                target.capabilities().timers());

        ProjectContext context = ProjectContext.of(settings, target, provider, linked, naming, timetable, assumed);
        TranslatedProject translated = Batches.translate(context, overrides, acceptances);

        Stream.of(
                        scanned.rest(),
                        naming.projectFindings(),
                        timetable.schedule().projectFindings(),
                        overrides.findings(),
                        MoveScripts.findings(translated),
                        ProjectWarnings.of(translated))
                .flatMap(List::stream)
                .map(acceptances::apply)
                .forEach(findings::add);
        return translated;
    }

    /** The timing of each dynamic table, upstream first, under each value of {@code --schedule}. It translates nothing. */
    public static Map<Mode, List<Timing>> timings(List<Path> inputs, Settings settings) {
        LinkedProject linked = Linker.link(
                Scan.of(Inputs.load(inputs, settings, new CompiledColumns(settings), finding -> {})).stream()
                        .flatMap(List::stream)
                        .toList(),
                settings);
        Timers timers = Targets.find(settings.target())
                .orElseThrow()
                .create(facts(linked, settings))
                .capabilities()
                .timers();
        Map<Mode, List<Timing>> timings = new EnumMap<>(Mode.class);
        for (Mode mode : Mode.values()) {
            timings.put(
                    mode,
                    Timetable.plan(linked, settings.schedule().with(mode), timers)
                            .schedule()
                            .timings());
        }
        return timings;
    }

    /** Writes the files on every core. Task 0 makes deploy.sql and the other project-wide files, and is the slowest. */
    private static Compilation emit(
            List<Script> scripts, TranslatedProject project, Acceptances acceptances, List<Finding> findings) {
        Target target = project.context().target();
        List<String> preludes = Preludes.of(project);
        Map<Script, List<Translated>> byScript = new IdentityHashMap<>();
        project.statements()
                .forEach(statement -> byScript.computeIfAbsent(
                                statement.named().scanned().script(), script -> new ArrayList<>(1))
                        .add(statement));
        DeployPlan[] plan = new DeployPlan[1];
        Map<String, String> spanning = new LinkedHashMap<>();
        String[] texts = new String[scripts.size()];
        Workers.run("Assembling", texts.length + 1, task -> {
            if (task == 0) {
                plan[0] = Planner.plan(project);
                target.outputs().forEach(kind -> spanning.putAll(kind.write(plan[0], target)));
                spanning.putAll(ChecksScript.files(project));
                spanning.putAll(OverrideDrafts.files(project));
            } else {
                Script script = scripts.get(task - 1);
                texts[task - 1] = SqlFile.of(script.file(), byScript.getOrDefault(script, List.of()), preludes);
            }
        });
        Map<String, String> files = new LinkedHashMap<>();
        for (int at = 0; at < texts.length; at++) {
            files.put("sql/" + scripts.get(at).outputPath(), texts[at]);
        }
        files.putAll(spanning);
        files.putAll(MoveScripts.files(
                project, Targets.find(project.context().settings().target()).orElseThrow().live));
        if (project.context().settings().emits().contains(Emit.AIRFLOW)) {
            files.putAll(AirflowEmission.files(
                    project, plan[0], scripts, finding -> findings.add(acceptances.apply(finding))));
        }
        if (project.context().settings().emits().contains(Emit.DBT)) {
            files.putAll(DbtEmission.files(scripts, project, acceptances, findings));
        }
        findings.addAll(acceptances.unused());
        return new Compilation(project, plan[0], preludes, findings, files);
    }

    private static ProjectFacts facts(LinkedProject project, Settings settings) {
        return new ProjectFacts(
                Catalogs.usesIceberg(
                        project.statements().stream().map(Linked::named).toList()),
                project.tasks().values().stream()
                        .flatMap(task -> task.steps().stream())
                        .anyMatch(step -> step.named().head().verb().changesRows()),
                settings.tableFormat());
    }
}
