package io.dtmigrate.dbt;

import io.dtmigrate.diag.DbtCode;
import io.dtmigrate.input.Script;
import io.dtmigrate.input.dbt.DbtSources;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.source.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes {@code dbt/}: each dbt project of the input again, or if there is none, a new one for the plain SQL. */
public final class DbtOutput {
    private DbtOutput() {}

    public static Map<String, String> files(DbtRun run) {
        List<DbtSources> projects = run.scripts().stream()
                .map(Script::project)
                .filter(DbtSources.class::isInstance)
                .map(DbtSources.class::cast)
                .distinct()
                .toList();
        Map<String, String> written = new TreeMap<>();
        if (projects.isEmpty()) {
            written.putAll(new PlainProject(run).files());
        } else {
            projects.forEach(project -> written.putAll(new ProjectRewrite(project, run).files()));
            reportPlainObjects(run);
        }
        String folder = projects.size() == 1 ? projects.get(0).folder() : "";
        int cut = written.keySet().stream().allMatch(path -> path.startsWith(folder)) ? folder.length() : 0;
        Map<String, String> files = new LinkedHashMap<>();
        written.forEach((path, text) -> files.put("dbt/" + path.substring(cut), text));
        return files;
    }

    private static void reportPlainObjects(DbtRun run) {
        List<ObjectVersion> beside = run.project().context().timetable().deployOrder().stream()
                .filter(object -> object.kind() != null
                        && object.creation().scanned().script().project() == null)
                .toList();
        if (!beside.isEmpty()) {
            run.findings()
                    .accept(DbtCode.SETTINGS_CHANGED.at(
                            beside.get(0).creation().location(),
                            "scripts outside the dbt project create "
                                    + Texts.count(beside.size(), "table or view", "tables or views")
                                    + ", which dbt does not build",
                            "Run their translations in sql/ before dbt."));
        }
    }
}
