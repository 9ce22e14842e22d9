package io.dtmigrate.input.load;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.input.KnownColumns;
import io.dtmigrate.input.Script;
import io.dtmigrate.input.dbt.DbtFolder;
import io.dtmigrate.input.files.Excludes;
import io.dtmigrate.input.files.Input;
import io.dtmigrate.input.files.InputFile;
import io.dtmigrate.input.files.UnreadDefinitions;
import io.dtmigrate.input.scripts.ScriptFolder;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.support.Loops;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.FilenameUtils;

/** Turns what the user points at into scripts, in the order in which they replay. */
public final class Inputs {
    private static final Pattern RUNS_LAST =
            Pattern.compile("(?i)post[_ -]?(deploy|script)|clean[_ -]?up|tear[_ -]?down");

    private static final Pattern INCLUDE =
            Pattern.compile("\\{%[-+]?\\s*+(?:include|import|from)\\s++['\"](?:[^'\"\\n]*/)?([^'\"/\\n]++)");

    private Inputs() {}

    /**
     * Reads files and folders as one project. Findings arrive on the calling thread, in a fixed order.
     *
     * @param known is given the scripts, and answers the dbt models that ask for a table's columns
     * @throws io.dtmigrate.source.UnusableException if an input is missing or holds no SQL
     */
    public static List<Script> load(
            List<Path> inputs, Settings settings, KnownColumns known, Consumer<Finding> findings) {
        List<Script> scripts = new ArrayList<>();
        List<Path> skipped = settings.overrides() == null ? List.of() : List.of(settings.overrides());
        for (Input input : Input.listAll(inputs, new Excludes(settings.excludes()), skipped, findings)) {
            List<Script> read = load(input, settings, known, findings);
            known.replay(read);
            scripts.addAll(read);
        }
        return scripts;
    }

    /** Reads text that is in no file, such as standard input. */
    public static List<Script> ofText(
            String name, String text, Settings settings, KnownColumns known, Consumer<Finding> findings) {
        SourceFile file = SourceFile.of(name, text.startsWith("\ufeff") ? text.substring(1) : text);
        return DbtFolder.isModel(file)
                ? DbtFolder.strays(List.of(file), List.of(), settings, known, findings)
                : List.of(ScriptFolder.ofText(file, settings.variables(), findings));
    }

    private static List<Script> load(Input input, Settings settings, KnownColumns known, Consumer<Finding> findings) {
        DbtFolder dbt = new DbtFolder(input, settings, findings);
        ScriptFolder folder = new ScriptFolder(input, settings.variables(), findings);
        List<InputFile> unclaimed =
                Loops.filter(input.sqlFiles(), file -> !dbt.owns(file.path()) && !folder.hides(file.path()));
        List<SourceFile> files = InputFile.readAll(unclaimed, findings);
        Set<String> included = includedNames(files);
        files = Loops.filter(
                files, file -> !file.path().endsWith(".j2") || !included.contains(FilenameUtils.getName(file.path())));
        if (!input.single()) {
            UnreadDefinitions.in(Loops.filter(
                            input.files(),
                            file -> !file.isSql()
                                    && !dbt.owns(file.path())
                                    && !folder.hides(file.path())
                                    && !included.contains(file.name())))
                    .forEach(findings);
        }
        boolean hasStrays = Loops.any(files, DbtFolder::isModel);
        Map<Boolean, List<SourceFile>> byDbt =
                files.stream().collect(Collectors.partitioningBy(file -> hasStrays && DbtFolder.isModelOrMacros(file)));
        List<Script> plain = folder.scripts(byDbt.getOrDefault(false, List.of()));
        known.replay(Loops.filter(plain, script -> !runsLast(script)));
        List<Script> models = new ArrayList<>(dbt.scripts(known));
        if (hasStrays) {
            List<InputFile> others = Loops.filter(input.files(), file -> !dbt.owns(file.path()));
            models.addAll(DbtFolder.strays(byDbt.getOrDefault(true, List.of()), others, settings, known, findings));
        }
        return aroundProjects(plain, models, folder);
    }

    /**
     * Plain scripts run before the dbt models or DCM definitions beside them, unless they are named like {@code
     * post_deploy.sql} or {@code cleanup.sql}.
     */
    private static List<Script> aroundProjects(List<Script> scripts, List<Script> models, ScriptFolder folder) {
        List<Script> ordered = new ArrayList<>();
        List<Script> definitions = new ArrayList<>();
        List<Script> last = new ArrayList<>();
        boolean managed = !models.isEmpty()
                || scripts.stream()
                        .anyMatch(script -> folder.isDefinitions(script.file().path()));
        for (Script script : scripts) {
            String path = script.file().path();
            boolean follows = managed && runsLast(script);
            (folder.isDefinitions(path) ? definitions : follows ? last : ordered).add(script);
        }
        List.of(definitions, models, last).forEach(ordered::addAll);
        return ordered;
    }

    private static boolean runsLast(Script script) {
        return !script.versioned() && RUNS_LAST.matcher(script.file().path()).find();
    }

    /** The file names in tags such as {@code {% include 'columns.sql.j2' %}}. Such a file is part of another script. */
    private static Set<String> includedNames(List<SourceFile> files) {
        return files.stream()
                .filter(file -> file.text().contains("{%"))
                .flatMap(file -> INCLUDE.matcher(file.text()).results())
                .map(tag -> tag.group(1))
                .collect(Collectors.toSet());
    }
}
