package io.dtmigrate.input.scripts;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.input.Script;
import io.dtmigrate.input.files.FolderWalk;
import io.dtmigrate.input.files.Input;
import io.dtmigrate.input.values.Dict;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The SQL files of one input that are not dbt's: plain scripts, migrations, exports and DCM definitions. */
public final class ScriptFolder {
    private static final Pattern TEMPLATE_NAME = Pattern.compile("(?i)\\.(j2|jinja2?)$");

    private final Input input;
    private final Consumer<Finding> findings;
    private final ScriptRenderer renderer;
    private final List<DcmProject> dcmProjects;
    private final List<FolderSettings> scopes;
    private final List<String> migrationRoots;

    public ScriptFolder(Input input, Map<String, String> variables, Consumer<Finding> findings) {
        this.input = input;
        this.findings = findings;
        Templates templates = new Templates(variables, input.folder(), findings);
        ToolSettings tools = new ToolSettings(input, templates, findings);
        renderer = new ScriptRenderer(variables, templates, findings);
        migrationRoots = input.files().stream()
                .filter(ToolSettings::ordersMigrations)
                .map(tools::folderOf)
                .toList();
        dcmProjects = input.files().stream()
                .flatMap(file -> DcmProject.of(file, input.files(), variables.get("target.name"), findings).stream())
                .toList();
        scopes = new ArrayList<>(tools.scopes());
        dcmProjects.forEach(project -> scopes.add(project.scope()));
        scopes.sort(Comparator.comparingInt(scope -> scope.folder().length()));
    }

    /** Text that is in no folder, and so can include no file. */
    public static Script ofText(SourceFile text, Map<String, String> variables, Consumer<Finding> findings) {
        return new ScriptRenderer(variables, new Templates(variables, null, findings), findings)
                .render(Script.plain(text), List.of(), false);
    }

    /** Whether a file is a tool's macros or output, and no script. */
    public boolean hides(String path) {
        return dcmProjects.stream().anyMatch(project -> project.hides(path));
    }

    /** Whether a file holds DCM definitions. */
    public boolean isDefinitions(String path) {
        return Loops.any(dcmProjects, project -> project.defines(path));
    }

    /** The files, which come in path order, rendered and in the order in which they replay. */
    public List<Script> scripts(List<SourceFile> files) {
        List<Script> ordered = Migrations.order(Loops.map(files, Script::plain), migrationRoots, findings);
        return Loops.map(Dumps.place(ordered, FolderWalk.nameOf(input.folder())), this::render);
    }

    private Script render(Script script) {
        String path = script.file().path();
        List<FolderSettings> covering =
                scopes.stream().filter(scope -> scope.covers(path)).toList();
        if (!script.versioned()) {
            return renderer.render(
                    script,
                    covering,
                    isDefinitions(path) || TEMPLATE_NAME.matcher(path).find());
        }
        Dict session = covering.stream().map(FolderSettings::session).reduce(Dict.EMPTY, Dict::with);
        Script migration = new Script(
                script.file(),
                true,
                session.text("database").orElse(null),
                session.text("schema").orElse(null),
                null);
        return renderer.render(migration, covering, true);
    }
}
