package io.dtmigrate.dbt;

import io.dtmigrate.diag.DbtCode;
import io.dtmigrate.input.dbt.DbtSources;
import io.dtmigrate.input.dbt.DbtSources.Rendering;
import io.dtmigrate.input.dbt.DbtSources.Scenario;
import io.dtmigrate.input.jinja.TemplateOutline;
import io.dtmigrate.input.jinja.TemplateTrace;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.support.Secrets;
import io.dtmigrate.translate.Translated;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Translates hooks. One text serves many models, so it must get one translation that is right for all of them. */
final class HookTranslation {
    static final List<String> OF_MODELS = List.of("pre_hook", "post_hook");
    static final List<String> OF_RUNS = List.of("on-run-start", "on-run-end");

    private static final Set<String> WRITES = Set.of("insert", "update", "delete", "merge", "truncate");
    private static final Set<String> BEFORE_THE_TARGET = Set.of("overwrite", "into", "from", "table", "if", "exists");

    /** A value of strings, and of names that become links: {@code "delete from " ~ this}. */
    private static final Pattern SPELLED_OUT = Pattern.compile(
            "(?s)(?:'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|(?:this|ref|source|(?i:true|false))\\b|\\W)*+");

    /** One run of a hook. The rendering is null if it failed. */
    private record Use(
            ModelFile model, Scenario scenario, @Nullable Rendering rendering, Map<String, String> links) {
        List<String> statements() {
            List<String> statements = new ArrayList<>();
            String sql = rendering == null ? "" : JinjaText.unmarked(rendering.sql());
            int start = -1;
            for (TextToken token : TextToken.code(TextToken.ofSnowflake(sql + "\n;"))) {
                if (token.is(";") && start >= 0) {
                    statements.add(sql.substring(start, Math.min(sql.length(), token.start())));
                }
                start = token.is(";") ? -1 : start < 0 ? token.start() : start;
            }
            return statements;
        }
    }

    private final DbtSources project;
    private final DbtRun run;
    private final QueryProbes probes;
    private final Map<String, List<Use>> uses = new LinkedHashMap<>();

    /** The same runs with other values of the variables. A hook that keeps its Jinja must be right for these too. */
    private final Map<String, List<Use>> withOtherNumbers = new HashMap<>();

    /** Each hook as a file, whose path is the key that it was first seen under. */
    private final Map<String, SourceFile> files = new HashMap<>();

    private final Map<String, String> translations = new HashMap<>();

    HookTranslation(DbtSources project, DbtRun run, QueryProbes probes) {
        this.project = project;
        this.run = run;
        this.probes = probes;
    }

    /** Renders the hooks of a model, from every level. */
    void ask(ModelFile model) {
        for (String key : OF_MODELS) {
            List<String> all = model.template.hooks(key);
            List<String> own = own(model, key);
            ask(model, key, all.subList(0, Math.max(0, all.size() - own.size())));
            ask(model, key, own);
        }
    }

    void ask(ModelFile model, String key, List<String> hooks) {
        for (String hook : hooks) {
            SourceFile file = files.computeIfAbsent(hook, text -> SourceFile.of(key, text));
            for (Scenario scenario : model.runs()) {
                Rendering rendering =
                        project.render(model.template, file, scenario, null).orElse(null);
                Map<String, String> links = new LinkedHashMap<>();
                model.renderings.values().forEach(outer -> links.putAll(outer.links()));
                links.putAll(rendering == null ? Map.of() : rendering.links());
                add(uses, hook, new Use(model, scenario, rendering, links));
                if (rendering != null) {
                    BranchSearch.withOtherNumbers(project, model.template, file, scenario, rendering)
                            .ifPresent(other -> add(
                                    withOtherNumbers, hook, new Use(model, scenario.withOtherNumbers(), other, links)));
                }
            }
        }
    }

    private void add(Map<String, List<Use>> byHook, String hook, Use use) {
        use.statements().stream().filter(HookTranslation::writesRows).forEach(probes::addWrite);
        byHook.computeIfAbsent(hook, text -> new ArrayList<>()).add(use);
    }

    /** Call it once the probes and the project's macros are translated. */
    void translate() {
        uses.forEach((hook, all) -> {
            String text = translated(hook, all).orElseGet(() -> leftOut(hook, all));
            if (text.contains(UnreachedSql.GUARD)) {
                report(
                        DbtCode.SQL_LEFT,
                        hook,
                        all,
                        "a branch of this hook that the project's settings never take is not translated, and dbt stops there",
                        byHand());
            }
            translations.put(hook, text);
        });
    }

    /** The new text of a hook. One that no model runs stays. */
    String of(String hook) {
        return translations.getOrDefault(hook, hook);
    }

    /** Writes the hooks that a model's own {@code config} calls add. */
    void rewriteOwn(ModelFile model) {
        for (String key : OF_MODELS) {
            List<String> own = own(model, key);
            List<String> wanted = own.stream().map(this::of).toList();
            if (!wanted.equals(own)) {
                model.text = ConfigCalls.replace(model.text, key, key, old -> {
                    if (!SPELLED_OUT.matcher(old).matches()) {
                        run.report(
                                DbtCode.JINJA_RENDERED,
                                model.template.file(),
                                Math.max(0, model.template.file().text().indexOf(key)),
                                "in dbt/, the expression that gives this hook is replaced by its value",
                                TemplateTranslation.IF_IT_CHANGES);
                    }
                    return JinjaText.literal(wanted.size() == 1 ? wanted.get(0) : wanted);
                });
                boolean holds = model.renderEdited(project)
                        .filter(rendering -> wanted.equals(rendering.hooks().get(key)))
                        .isPresent();
                if (!holds) {
                    model.disable("a macro gives it a " + key + " that is still Snowflake's SQL");
                }
            }
        }
    }

    private static List<String> own(ModelFile model, String key) {
        Rendering first = model.renderings.get(Scenario.FIRST_RUN);
        return first == null ? List.of() : first.hooks().getOrDefault(key, List.of());
    }

    private Optional<String> translated(String hook, List<Use> all) {
        Map<Use, Expansion> expansions = new LinkedHashMap<>();
        for (Use use : all) {
            Optional<Expansion> expansion = expansion(use);
            if (expansion.isPresent()) {
                expansions.put(use, expansion.get());
            } else if (use.model.reason.isEmpty()) {
                return Optional.empty();
            }
        }
        if (expansions.isEmpty()) {
            return Optional.empty();
        }
        return inPlace(hook, expansions).or(() -> {
            Optional<String> text = rendered(expansions);
            if (text.isPresent() && !jinjaIn(text.get()).containsAll(jinjaIn(hook))) {
                reportRendered(hook, all);
            }
            return text;
        });
    }

    /** Its expressions and tags, without their spacing and the style of their quotes. */
    private static List<String> jinjaIn(String template) {
        return TemplateOutline.of(template).parts().stream()
                .filter(part ->
                        part.role() == TemplateOutline.Role.EXPRESSION || part.role() == TemplateOutline.Role.TAG)
                .map(part -> part.content().replaceAll("[\\s'\"]", ""))
                .toList();
    }

    private void reportRendered(String hook, List<Use> all) {
        report(
                DbtCode.JINJA_RENDERED,
                hook,
                all,
                "the Jinja of this hook is replaced by the SQL that it gives",
                TemplateTranslation.IF_IT_CHANGES);
    }

    private Optional<Expansion> expansion(Use use) {
        if (use.rendering == null) {
            return Optional.empty();
        }
        StringBuilder sql = new StringBuilder();
        for (String statement : use.statements()) {
            Optional<Translated> translated = (writesRows(statement)
                            ? probes.write(statement)
                            : inScript(statement, use.model))
                    .filter(found -> found.outcome().isTranslated());
            if (translated.isEmpty()) {
                return Optional.empty();
            }
            sql.append(translated.get().sql()).append('\n');
        }
        Map<String, String> marks = new HashMap<>();
        use.links.keySet().stream()
                .filter(name -> name.charAt(0) == DbtSources.LINK_START)
                .forEach(name -> run.idOf(name).ifPresent(id -> marks.put(run.key(id), name)));
        String wanted = ModelQuery.linked(sql.toString().strip(), marks, run.dialect());
        wanted = use.rendering.sql().strip().endsWith(";") ? wanted : wanted.replaceFirst(";$", "");
        return Optional.of(new Expansion(
                use.scenario, use.rendering, wanted, QueryEdits.between(use.rendering.sql(), wanted, run.dialect())));
    }

    private static Optional<Translated> inScript(String statement, ModelFile model) {
        List<String> wanted = keys(statement);
        return model.statements.stream()
                .filter(candidate ->
                        keys(candidate.named().scanned().fragment().text()).equals(wanted))
                .findFirst();
    }

    private Optional<String> inPlace(String hook, Map<Use, Expansion> expansions) {
        SourceFile file = Objects.requireNonNull(files.get(hook));
        TemplateProjection projection = new TemplateProjection(file, Set.of(), path -> false);
        expansions.values().forEach(projection::add);
        if (!projection.failed.isEmpty()
                || !projection.lost.isEmpty()
                || !JinjaText.unmarked(hook).equals(hook)) {
            return Optional.empty();
        }
        SourceFile edited = SourceFile.of(
                file.path(),
                TextEdit.apply(
                        file.text(),
                        projection.own.entrySet().stream()
                                .map(part -> part.getKey().becoming(part.getValue()))
                                .toList()));
        Map<Use, Expansion> proofs = new LinkedHashMap<>(expansions);
        for (Use use : withOtherNumbers.getOrDefault(hook, List.of())) {
            Optional<Expansion> other = expansion(use);
            other.ifPresent(proof -> proofs.put(use, proof));
            // Nothing then shows that a tag which the edits repeat stands for the variable, and not for an equal
            // constant.
            if (other.isEmpty() && !jinjaIn(edited.text()).equals(jinjaIn(hook))) {
                return Optional.empty();
            }
        }
        Set<TemplateTrace.Spot> reached = new HashSet<>();
        for (Map.Entry<Use, Expansion> use : proofs.entrySet()) {
            Optional<Rendering> again = project.render(
                            use.getKey().model.template,
                            edited,
                            use.getKey().scenario,
                            run.adapter().type())
                    .filter(rendering ->
                            TextToken.sameCode(rendering.sql(), use.getValue().wanted(), run.dialect()));
            if (again.isEmpty()) {
                return Optional.empty();
            }
            reached.addAll(again.get().trace().reached());
        }
        String text = edited.text();
        return Optional.of(TextEdit.apply(
                text,
                UnreachedSql.in(edited, TemplateOutline.of(text), 0, text.length(), reached).stream()
                        .map(UnreachedSql::guard)
                        .toList()));
    }

    /** A hook with a condition is never written rendered, since it would then run in every environment. */
    private static Optional<String> rendered(Map<Use, Expansion> expansions) {
        Map<Boolean, Set<String>> texts = new TreeMap<>();
        expansions.forEach(
                (use, expansion) -> texts.computeIfAbsent(use.scenario.incremental(), later -> new HashSet<>())
                        .add(JinjaText.template(expansion.wanted(), JinjaText.tags(use.links), new HashSet<>())));
        boolean conditional = expansions.values().stream()
                .flatMap(expansion -> expansion.rendering().trace().conditions().stream())
                .anyMatch(condition -> condition.text().matches("(?s).*\\b(target|var|env_var|flags)\\b.*"));
        if (conditional || texts.values().stream().anyMatch(same -> same.size() > 1)) {
            return Optional.empty();
        }
        List<String> runs =
                texts.values().stream().flatMap(Set::stream).distinct().toList();
        return Optional.of(JinjaText.byRun(runs.get(0), runs.get(runs.size() - 1)));
    }

    private String leftOut(String hook, List<Use> all) {
        for (Use use : all) {
            if (use.statements().stream()
                    .anyMatch(statement -> use.model.version != null && writesTo(use.model, statement))) {
                use.model.disable("a hook that changes its rows has no translation");
            }
        }
        boolean rendered = all.stream().allMatch(use -> use.rendering != null);
        report(
                DbtCode.HOOK_LEFT_OUT,
                hook,
                all,
                "this hook is a comment, because "
                        + (rendered
                                ? "it has no single translation for " + run.targetTitle()
                                : "it cannot be rendered"),
                byHand());
        return JinjaText.comment(
                "Not translated: " + Secrets.hide(JinjaText.unmarked(hook).strip()));
    }

    private String byHand() {
        return "Write it for " + run.targetTitle() + " by hand if you need it.";
    }

    private void report(DbtCode code, String hook, List<Use> all, String message, String hint) {
        String start = JinjaText.unmarked(hook).strip().lines().findFirst().orElse("");
        SourceFile file = project.projectFile().text().contains(start)
                ? project.projectFile()
                : all.get(0).model.template.file();
        run.report(code, file, Math.max(0, file.text().indexOf(start)), "in dbt/, " + message, hint);
    }

    /** A hook that only reads its model, as one that logs a count does, leaves its rows alone. */
    private static boolean writesTo(ModelFile model, String statement) {
        List<String> words = keys(statement);
        List<String> name = keys(model.template.sqlName());
        List<String> rest = words.stream()
                .skip(1)
                .dropWhile(BEFORE_THE_TARGET::contains)
                .limit(name.size())
                .toList();
        return WRITES.contains(words.get(0)) && rest.equals(name);
    }

    private static boolean writesRows(String statement) {
        return WRITES.contains(TextToken.ofSnowflake(statement).get(0).key());
    }

    private static List<String> keys(String sql) {
        return TextToken.code(TextToken.ofSnowflake(sql)).stream()
                .map(TextToken::key)
                .filter(key -> !key.equals(";"))
                .toList();
    }
}
