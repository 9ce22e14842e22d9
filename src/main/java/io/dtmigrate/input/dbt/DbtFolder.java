package io.dtmigrate.input.dbt;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.TemplateCode;
import io.dtmigrate.input.KnownColumns;
import io.dtmigrate.input.Script;
import io.dtmigrate.input.files.Input;
import io.dtmigrate.input.files.InputFile;
import io.dtmigrate.input.text.SqlText;
import io.dtmigrate.settings.Emit;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.source.SourceFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Finds the dbt projects in one input. */
public final class DbtFolder {
    private static final Pattern MODEL_CALL = Pattern.compile("\\{\\{-?\\s*+(?:config|ref|source)\\s*+\\(");
    private static final Pattern MACRO = Pattern.compile("\\{%-?\\s*+(?:macro|test|materialization)\\s");

    private final Input input;
    private final Settings settings;
    private final Consumer<Finding> findings;
    private final List<DbtPackage> roots = new ArrayList<>();

    public DbtFolder(Input input, Settings settings, Consumer<Finding> findings) {
        this.input = input;
        this.settings = settings;
        this.findings = findings;
        List<InputFile> projectFiles = input.files().stream()
                .filter(file -> !input.single() && file.name().equals(DbtPackage.PROJECT_FILE))
                .sorted(Comparator.comparingInt(file -> file.path().length()))
                .toList();
        for (InputFile file : projectFiles) {
            if (!owns(file.path())) {
                roots.add(DbtPackage.read(file, input.files(), findings));
            }
        }
    }

    /** Whether a file calls dbt's own functions. */
    public static boolean isModel(SourceFile file) {
        return file.text().contains("{{") && SqlText.hasInCode(MODEL_CALL, file.text());
    }

    public static boolean isModelOrMacros(SourceFile file) {
        return isModel(file) || SqlText.hasInCode(MACRO, file.text());
    }

    /**
     * Models and macros that are under no {@code dbt_project.yml}, as a project of their own.
     *
     * @param others files that may declare their sources and properties
     */
    public static List<Script> strays(
            List<SourceFile> files,
            List<InputFile> others,
            Settings settings,
            KnownColumns known,
            Consumer<Finding> findings) {
        List<SourceFile> macros = files.stream()
                .filter(file -> SqlText.hasInCode(MACRO, file.text()))
                .toList();
        List<SourceFile> models =
                files.stream().filter(file -> !macros.contains(file)).toList();
        if (models.isEmpty()) {
            return List.of();
        }
        findings.accept(TemplateCode.NO_PROJECT_FILE.at(
                models.get(0).locate(0, 0),
                "this is a dbt model, but no dbt_project.yml is above it, so folder settings such as lags are missing",
                "Give the folder that holds dbt_project.yml as the input."));
        return new DbtProject(List.of(DbtPackage.ofStrays(models, macros, others)), others, settings, known, findings)
                .scripts();
    }

    /** Whether a file belongs to a dbt project, or was written or installed by dbt, and so is no plain script. */
    public boolean owns(String path) {
        return roots.stream().anyMatch(root -> root.owns(path));
    }

    public List<Script> scripts(KnownColumns known) {
        List<Script> scripts = new ArrayList<>();
        projects(known)
                .forEach(project -> scripts.addAll(
                        settings.emits().contains(Emit.DBT) ? project.scriptsWithSources() : project.scripts()));
        return scripts;
    }

    List<DbtProject> projects(KnownColumns known) {
        List<DbtProject> projects = new ArrayList<>();
        for (DbtPackage root : roots) {
            List<DbtPackage> packages = new ArrayList<>(List.of(root));
            input.files().stream()
                    .filter(root::isInstalledProjectFile)
                    .forEach(file -> packages.add(DbtPackage.read(file, input.files(), findings)));
            projects.add(new DbtProject(packages, input.files(), settings, known, findings));
        }
        return projects;
    }
}
