package io.dtmigrate.input.dbt;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.input.Script;
import io.dtmigrate.input.SharedFindings;
import io.dtmigrate.input.text.MappedText;
import io.dtmigrate.input.text.SqlText;
import io.dtmigrate.input.values.Dict;
import io.dtmigrate.input.values.Printing;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.Unknown;
import io.dtmigrate.source.Location;
import io.dtmigrate.source.SourceFile;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Renders the statements that dbt runs around a model, and around the whole run. */
final class Hooks {
    private static final Pattern KEY = Pattern.compile("\\+?\\s*(?:(?:pre|post)[-_]hook|sql_header)");

    private final DbtProject project;
    private final Consumer<Finding> findings;
    /** The hooks that the project file sets for whole folders. */
    private final Map<Object, Location> projectWide = new IdentityHashMap<>();

    private final List<Finding> faults = new ArrayList<>();
    private final SharedFindings shared = new SharedFindings();

    Hooks(DbtProject project, Consumer<Finding> findings) {
        this.project = project;
        this.findings = findings;
        findProjectWide(project.root().settings());
    }

    /**
     * Adds the hooks under one key of a model. One that cannot be rendered is an error, and stays as a comment.
     *
     * @return where those of the project file were written
     */
    List<SharedCauses.Hook> write(Resource resource, String key, MappedText out) {
        List<SharedCauses.Hook> written = new ArrayList<>();
        for (Object hook : Dict.listOf(resource.config.unrendered(key))) {
            int start = out.length();
            write(resource, key, hook, resource.offsetOf(key), out);
            Optional.ofNullable(projectWide.get(hook))
                    .ifPresent(place -> written.add(new SharedCauses.Hook(start, out.length(), place)));
        }
        return written;
    }

    /** Reports the hooks that could not be rendered, once for each cause. */
    void reportFaults() {
        faults.stream().map(shared::of).distinct().forEach(findings);
    }

    /**
     * Adds one script with the {@code on-run-start} and {@code on-run-end} hooks. It runs first, or last if there is an
     * {@code on-run-end}.
     */
    void addRunHooks(List<Script> scripts, Resource projectItself) {
        Dict settings = project.root().settings();
        MappedText out = new MappedText();
        for (String key : List.of("on-run-start", "on-run-end")) {
            int offset = Math.max(0, projectItself.file.text().indexOf(key));
            Dict.listOf(settings.get(key)).forEach(hook -> write(projectItself, key, hook, offset, out));
        }
        if (out.length() > 0) {
            scripts.add(
                    settings.has("on-run-end") ? scripts.size() : 0, Script.plain(out.renderingOf(projectItself.file)));
        }
    }

    private void write(Resource resource, String key, Object hook, int offset, MappedText out) {
        String template = "";
        try {
            template = templateOf(hook);
            String sql = project.jinja().renderText(template, project.hookContextOf(resource, key));
            out.append(Statements.terminated(
                    new MappedText().write(Unknown.spelled(sql).strip(), offset)));
        } catch (TemplateFault fault) {
            Finding own = fault.from("in its " + key).at(offset).in(resource.file);
            faults.add(own);
            fault.macro()
                    .or(() -> Optional.ofNullable(projectWide.get(hook)))
                    .ifPresent(place -> shared.add(own, place));
            out.write(SqlText.comment(key + ", not rendered:\n" + Unknown.spelled(template)), offset);
        }
    }

    private void findProjectWide(Dict level) {
        SourceFile file = project.root().projectFile();
        level.entries().forEach((key, value) -> {
            if (KEY.matcher(key).matches()) {
                for (Object hook : Dict.listOf(value)) {
                    String line = templateOf(hook).strip().lines().findFirst().orElse("");
                    // YAML may spell the text with escapes.
                    String sought = file.text().contains(line) ? line : key;
                    int start = Math.max(0, file.text().indexOf(sought));
                    projectWide.put(hook, file.locate(start, start + sought.length()));
                }
            } else if (value instanceof Map<?, ?>) {
                findProjectWide(Dict.of(value));
            }
        });
    }

    static String templateOf(Object hook) {
        return hook instanceof Map<?, ?> ? Dict.of(hook).text("sql").orElse("") : Printing.text(hook);
    }
}
