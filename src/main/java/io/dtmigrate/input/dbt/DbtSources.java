package io.dtmigrate.input.dbt;

import io.dtmigrate.input.Script;
import io.dtmigrate.input.dbt.DbtPackage.Role;
import io.dtmigrate.input.dbt.DbtTemplate.Section;
import io.dtmigrate.input.jinja.Environment;
import io.dtmigrate.input.jinja.TemplateTrace;
import io.dtmigrate.input.values.Printing;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.Unknown;
import io.dtmigrate.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A dbt project after it was read, for writing it again for another engine. Not thread-safe. */
public final class DbtSources implements Script.Project {
    /** In a traced rendering, these two noncharacters enclose the name that a {@code ref}, a {@code source} or {@code this} gave. */
    public static final char LINK_START = '\ufdd3';

    public static final char LINK_END = '\ufdd4';
    public static final String LINK_MARKS = "[" + LINK_START + LINK_END + "]";

    /** The file of macros that {@code --emit dbt} adds, without its ending. */
    public static final String OWN_MACROS = "dtmigrate";

    /** In the project file, any other key with no plus and a mapping under it is a folder. */
    public static final Set<String> MAPPINGS = Set.of(
            "grants", "meta", "docs", "persist_docs", "column_types", "quoting", "contract", "pre_hook", "post_hook");

    /**
     * One way in which a template can run.
     *
     * @param negated the conditions that get the opposite answer
     * @param otherNumbers whether each whole number that {@code var} gives is one more
     */
    public record Scenario(boolean incremental, Set<String> negated, boolean otherNumbers) {
        public static final Scenario FIRST_RUN = new Scenario(false, Set.of(), false);
        public static final Scenario LATER_RUN = new Scenario(true, Set.of(), false);

        public Scenario withOtherNumbers() {
            return new Scenario(incremental, negated, true);
        }
    }

    /**
     * A traced rendering.
     *
     * @param links from each marked name, and each placeholder of a variable, to the expression that gives it
     * @param settings what its {@code config} calls were given, as Jinja's literals
     * @param hooks the hooks that those calls add, by key
     * @param readsNumbers whether {@code var} gave a whole number, to the template or to a macro
     */
    public record Rendering(
            String sql,
            TemplateTrace trace,
            Map<String, String> links,
            Map<String, String> settings,
            Map<String, List<String>> hooks,
            boolean readsNumbers) {}

    private final DbtProject project;
    private final DbtPackage root;
    private final Macros macros;
    private final Resources resources;
    private final ResourceNames names;

    DbtSources(DbtProject project, Macros macros, Resources resources, ResourceNames names) {
        this.project = project;
        this.root = project.root();
        this.macros = macros;
        this.resources = resources;
        this.names = names;
    }

    public SourceFile projectFile() {
        return root.projectFile();
    }

    /** The project's folder in the input, with its last slash. */
    public String folder() {
        return root.folder();
    }

    public String profile() {
        return root.settings().text("profile").orElse("default");
    }

    /** A value of the target that the project was rendered for; empty if it is not known. */
    public String target(String key) {
        String value = Printing.text(project.target().attribute(key));
        return Unknown.isIn(value) ? "" : value;
    }

    /** The first folder of macros, as a path in the input. */
    public String macroFolder() {
        return root.firstFolder(Role.MACROS);
    }

    /** The files that dbt reads, without installed packages and profiles. */
    public List<SourceFile> files() {
        return root.ownFiles();
    }

    /** The text of one of those files, with its own line endings. */
    public String verbatim(SourceFile file) {
        return file.lineEnding().equals("\n") ? file.text() : root.verbatim(file);
    }

    /** The hooks under {@code on-run-start} or {@code on-run-end}. */
    public List<String> runHooks(String key) {
        return DbtTemplate.hooksIn(root.settings().get(key));
    }

    public boolean isMacroFile(String path) {
        return path.endsWith(".sql") && root.isIn(Role.MACROS, path);
    }

    /** Disabled ones too. */
    public List<DbtTemplate> templates(List<SourceFile> files) {
        List<DbtTemplate> templates = new ArrayList<>();
        resources.all().stream()
                .filter(resource -> resource.owner.equals(root))
                .forEach(resource ->
                        templates.add(new DbtTemplate(Section.valueOf(resource.kind + "S"), resource.file, resource)));
        for (SourceFile file : files) {
            boolean test = root.isIn(Role.TESTS, file.path())
                    && !root.partsWithin(Role.TESTS, file.path()).get(0).equals("generic");
            if (file.path().endsWith(".sql") && (test || root.isIn(Role.ANALYSES, file.path()))) {
                String name = file.path().replaceAll(".*/|\\.sql$", "");
                templates.add(
                        new DbtTemplate(test ? Section.TESTS : Section.ANALYSES, file, resources.undeclared(name)));
            }
        }
        return templates;
    }

    /** What the project's own hooks, such as {@code on-run-start}, are rendered as. */
    public DbtTemplate itself() {
        return new DbtTemplate(Section.ANALYSES, projectFile(), resources.undeclared(root.name()));
    }

    /** The name of a source's table on Snowflake, as SQL spells it. Empty if it cannot be rendered. */
    public Optional<String> sourceName(String source, String table) {
        try {
            return Optional.of(
                    names.source(itself().resource(), 0, source, table).sql());
        } catch (TemplateFault fault) {
            return Optional.empty();
        }
    }

    /**
     * Renders some text in the place of a template's file. Empty if that fails.
     *
     * @param adapterType null for Snowflake. With another, it also fails if it needs what only that adapter knows.
     */
    public Optional<Rendering> render(
            DbtTemplate template, SourceFile text, Scenario scenario, @Nullable String adapterType) {
        Resource resource = template.resource();
        TemplateTrace trace = new TemplateTrace(scenario.negated());
        // The model's own table exists in a later run, and for a hook whose path is the key post_hook.
        Environment base = project.hookContextOf(resource, scenario.incremental() ? "post_hook" : text.path());
        TracedContext context = new TracedContext(base, macros, resource, scenario, trace, adapterType);
        try {
            String sql = Unknown.spelled(project.jinja().trace(text, context, trace));
            return Optional.of(
                    new Rendering(sql, trace, context.links, context.settings, context.hooks, context.readsNumbers));
        } catch (TemplateFault fault) {
            return Optional.empty();
        }
    }

    /** Later renderings use the macros of this file in the place of those with their names. */
    public void replaceMacros(SourceFile file) {
        macros.replace(project.jinja().macros(file, finding -> {}));
    }
}
