package io.dtmigrate.project;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.input.Script;
import io.dtmigrate.project.assemble.ProjectWarnings;
import io.dtmigrate.project.assemble.Schemas;
import io.dtmigrate.project.assemble.Scripts;
import io.dtmigrate.project.assemble.SqlFile;
import io.dtmigrate.project.link.Linker;
import io.dtmigrate.project.link.Naming;
import io.dtmigrate.project.link.Timetable;
import io.dtmigrate.project.model.Entry;
import io.dtmigrate.project.model.Name;
import io.dtmigrate.project.neighbours.Catalogs;
import io.dtmigrate.project.statements.Overrides;
import io.dtmigrate.project.statements.Project;
import io.dtmigrate.project.statements.Verdicts;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.target.Target;
import io.dtmigrate.target.duckdb.DuckDb;
import io.dtmigrate.target.singdata.Singdata;
import io.dtmigrate.target.spark.Spark;
import io.dtmigrate.validate.DatabricksValidator;
import io.dtmigrate.validate.SingdataValidator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The phases of a translation, in order. The result is the same on any number of cores. */
public final class Compiler {
    private Compiler() {}

    public static Compilation compile(List<Script> scripts, List<Finding> inputFindings, Settings settings) {
        return compile(scripts, inputFindings, settings, Map.of());
    }

    /** The same, with columns for some of the tables that the project does not create. */
    public static Compilation compile(
            List<Script> scripts, List<Finding> inputFindings, Settings settings, Map<Name, Columns> assumed) {
        List<List<Entry>> files = Scan.of(scripts);
        List<Entry> entries = files.stream().flatMap(List::stream).toList();
        List<Finding> findings = InputFindings.attach(inputFindings, files);

        Linker linked = Linker.link(entries, settings);
        Target target = target(settings.target(), entries);
        Naming naming = new Naming(
                entries,
                linked.resolver().directory().schemas(),
                settings,
                target,
                target.ddl().lake().readsInPlace()
                        ? Catalogs.namesInPlace(entries, linked.resolver().directory())
                        : Map.of());
        naming.report(linked.objects(), findings::add);
        Timetable timetable =
                Timetable.plan(linked, settings.schedule(), target.ddl().timers());
        findings.addAll(timetable.schedule().projectFindings());

        Project project =
                new Project(settings, target, naming, linked.resolver(), assumed, validator(settings.target()));
        Batches.translate(linked.layers(), project, new Overrides(project, linked.objects(), findings::add));
        Schemas.ensure(entries, project);
        findings.addAll(ProjectWarnings.of(entries, project));
        findings.replaceAll(finding -> Verdicts.accept(finding, null, settings.accepted()));

        Map<String, String> output = assemble(scripts, files, timetable, project);
        return new Compilation(entries, timetable, naming, findings, output);
    }

    /** The first task, for the scripts that span the project, takes as long as all the others. */
    private static Map<String, String> assemble(
            List<Script> scripts, List<List<Entry>> files, Timetable timetable, Project project) {
        Map<String, String> spanning = new LinkedHashMap<>();
        String[] texts = new String[scripts.size()];
        Workers.run("Assembling", texts.length + 1, task -> {
            if (task == 0) {
                spanning.putAll(Scripts.of(timetable, project));
            } else {
                texts[task - 1] = SqlFile.of(scripts.get(task - 1).file(), files.get(task - 1));
            }
        });
        Map<String, String> output = new LinkedHashMap<>();
        for (int at = 0; at < texts.length; at++) {
            output.put("sql/" + scripts.get(at).outputPath(), texts[at]);
        }
        output.putAll(spanning);
        return output;
    }

    private static Target target(String id, List<Entry> entries) {
        return switch (id) {
            case "spark" -> spark(entries);
            case "databricks" -> Spark.DATABRICKS;
            case "duckdb" -> DuckDb.TARGET;
            default -> Singdata.TARGET;
        };
    }

    private static Function<SourceFile, List<Finding>> validator(String id) {
        return switch (id) {
            case "singdata" -> SingdataValidator::check;
            case "databricks" -> DatabricksValidator::check;
            default -> sql -> List.of();
        };
    }

    private static Target spark(List<Entry> entries) {
        if (Catalogs.usesIceberg(entries)) {
            return Spark.ON_ICEBERG;
        }
        Set<String> rowChanges = Set.of("UPDATE", "DELETE", "MERGE");
        return entries.stream()
                        .anyMatch(entry -> rowChanges.contains(entry.head().verb()))
                ? Spark.WITH_ROW_CHANGES
                : Spark.TARGET;
    }
}
