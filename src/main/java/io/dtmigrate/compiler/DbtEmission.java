package io.dtmigrate.compiler;

import io.dtmigrate.dbt.DbtOutput;
import io.dtmigrate.dbt.DbtRun;
import io.dtmigrate.diag.DbtCode;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.input.Script;
import io.dtmigrate.link.LinkedProject;
import io.dtmigrate.link.Linker;
import io.dtmigrate.link.Timetable;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.targets.DbtAdapter;
import io.dtmigrate.targets.Target;
import io.dtmigrate.translate.Acceptances;
import io.dtmigrate.translate.Overrides;
import io.dtmigrate.translate.ProjectContext;
import io.dtmigrate.translate.TranslatedProject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes the dbt project, for which queries are translated a second time, each without its CREATE. */
final class DbtEmission {
    private DbtEmission() {}

    /** Adds to the project's findings, unless it or a statement has the same already. */
    static Map<String, String> files(
            List<Script> scripts, TranslatedProject project, Acceptances acceptances, List<Finding> findings) {
        ProjectContext context = project.context();
        DbtAdapter adapter =
                Targets.find(context.settings().target()).orElseThrow().dbt();
        List<Finding> added = new ArrayList<>();
        Map<String, String> files = Map.of();
        if (adapter != null) {
            files = DbtOutput.files(
                    new DbtRun(scripts, project, adapter, again -> bareQueries(again, context), added::add));
        } else if (!scripts.isEmpty()) {
            added.add(DbtCode.NO_ADAPTER.at(
                    scripts.get(0).file().locate(0, 0),
                    "no dbt project is written for " + context.target().title()
                            + ": its pipeline is the way to run these tables",
                    "Run the pipeline in the output folder, and leave out --emit dbt."));
        }
        Set<List<Object>> known = new HashSet<>();
        project.statements().forEach(statement -> statement.findings().forEach(finding -> known.add(key(finding))));
        added.stream()
                .map(acceptances::apply)
                .filter(finding -> known.add(key(finding)))
                .forEachOrdered(findings::add);
        return files;
    }

    private static List<Object> key(Finding finding) {
        return List.of(finding.at().file().path(), finding.at().line(), finding.message());
    }

    private static TranslatedProject bareQueries(List<Script> scripts, ProjectContext first) {
        Settings settings = first.settings();
        Target target = first.target().withBareQueries();
        LinkedProject linked =
                Linker.link(Scan.of(scripts).stream().flatMap(List::stream).toList(), settings);
        Overrides overrides = new Overrides(settings, Targets.IDS, linked, first.naming());
        Timetable timetable = Timetable.plan(
                linked, overrides.schedule(target.ddl()), target.capabilities().timers());
        return Batches.translate(
                ProjectContext.of(
                        settings, target, first.provider(), linked, first.naming(), timetable, first.assumed()),
                overrides,
                new Acceptances(settings.accepted()));
    }
}
