package io.dtmigrate.dbt;

import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Src;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.Level;
import io.dtmigrate.diag.QueryCode;
import io.dtmigrate.input.Script;
import io.dtmigrate.input.dbt.DbtSources;
import io.dtmigrate.input.dbt.DbtSources.Rendering;
import io.dtmigrate.input.dbt.DbtSources.Scenario;
import io.dtmigrate.input.dbt.DbtTemplate;
import io.dtmigrate.input.jinja.TemplateTrace.Chunk;
import io.dtmigrate.input.text.MappedText;
import io.dtmigrate.link.Linked;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.parse.NameParser;
import io.dtmigrate.print.Comments;
import io.dtmigrate.print.Printed;
import io.dtmigrate.print.Printer;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.support.Workers;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.translate.Translated;
import io.dtmigrate.translate.TranslatedObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Translates renderings of templates, each as the query of one more object in the project. Unlike in {@code deploy.sql},
 * ephemeral models stay names here.
 */
final class QueryProbes {
    /** One rendering, whose query lies between {@code from} and {@code to}. */
    record Probe(DbtTemplate template, Scenario scenario, Rendering rendering, int from, int to, Script script) {}

    /** The expansion is null if the query has no translation. */
    record Answer(Probe probe, @Nullable Expansion expansion, List<Finding> findings) {}

    private final DbtRun run;
    private final List<Probe> probes = new ArrayList<>();
    private final Map<String, Script> statements = new LinkedHashMap<>();
    private final Map<Script, List<Translated>> results = new IdentityHashMap<>();

    QueryProbes(DbtRun run) {
        this.run = run;
    }

    void add(DbtTemplate template, Scenario scenario, Rendering rendering) {
        List<TextToken> code = TextToken.code(TextToken.ofSnowflake(rendering.sql()));
        int last = code.size() - 1;
        while (last >= 0 && code.get(last).is(";")) {
            last--;
        }
        int from = last < 0 ? 0 : code.get(0).start();
        int to = last < 0 ? 0 : code.get(last).end();
        boolean isRead = template.materialization().equals("ephemeral") && scenario.equals(Scenario.FIRST_RUN);
        String name = isRead ? template.cteName() : template.nameBeside("dtmigrate_probe_" + probes.size());
        String head = template.materialization().equals("dynamic_table")
                ? "CREATE DYNAMIC TABLE " + name + " TARGET_LAG = DOWNSTREAM WAREHOUSE = w AS\n"
                : (template.materialization().matches("table|incremental|snapshot") ? "CREATE TABLE " : "CREATE VIEW ")
                        + name + " AS\n";
        // The translation writes its own keywords in the letter case of the statement's first word.
        boolean lower = last >= 0
                && code.get(0).isWord()
                && code.get(0).text().equals(code.get(0).key());
        MappedText text = new MappedText().write(lower ? "create" + head.substring("CREATE".length()) : head, 0);
        int at = 0;
        for (Chunk chunk : rendering.trace().chunks()) {
            int start = Math.max(at, from);
            int end = Math.min(at + chunk.text().length(), to);
            String part = start < end ? JinjaText.unmarked(rendering.sql().substring(start, end)) : "";
            if (chunk.literal()) {
                text.copy(part, chunk.start() + start - at);
            } else {
                text.write(part, chunk.start());
            }
            at += chunk.text().length();
        }
        probes.add(new Probe(template, scenario, rendering, from, to, Script.plain(text.renderingOf(template.file()))));
    }

    /** Asks for the target's spelling of a type. */
    void addType(String type) {
        statements.computeIfAbsent(
                type, key -> plain("CREATE TABLE dtmigrate_type_" + statements.size() + " (c " + type + ")"));
    }

    /** Asks for the translation of a statement that changes rows, and no object. */
    void addWrite(String sql) {
        statements.computeIfAbsent(sql, QueryProbes::plain);
    }

    private static Script plain(String sql) {
        return Script.plain(SourceFile.of("", sql));
    }

    Optional<Translated> write(String sql) {
        return results.getOrDefault(statements.get(sql), List.of()).stream().findFirst();
    }

    /** Translates all that was added, just after the project's own models. */
    List<Answer> translate(DbtSources project) {
        List<Script> scripts = new ArrayList<>(run.scripts());
        int after = scripts.size();
        while (scripts.get(after - 1).project() != project) {
            after--;
        }
        scripts.addAll(
                after,
                Stream.concat(probes.stream().map(Probe::script), statements.values().stream())
                        .toList());
        run.bareQueries()
                .apply(scripts)
                .statements()
                .forEach(statement -> results.computeIfAbsent(
                                statement.named().scanned().script(), script -> new ArrayList<>(1))
                        .add(statement));
        return Workers.map(probes, this::answer);
    }

    Optional<String> type(String snowflakeType) {
        return definition(Objects.requireNonNull(statements.get(snowflakeType)))
                .filter(table -> table.columns().size() == 1)
                .map(table -> table.columns().get(0).type())
                .map(type -> Printer.print(type, run.dialect()));
    }

    private Optional<Definition> definition(Script script) {
        List<Translated> found = results.getOrDefault(script, List.of());
        return found.size() != 1 || found.get(0).verdict().isFailure()
                ? Optional.empty()
                : found.get(0).objects().stream().findFirst().map(TranslatedObject::definition);
    }

    private Answer answer(Probe probe) {
        List<Translated> found = results.getOrDefault(probe.script, List.of());
        List<Finding> findings = found.stream()
                .flatMap(statement -> statement.findings().stream())
                .filter(finding -> finding.level() == Level.ERROR
                        || (finding.level() == Level.WARNING && finding.code() instanceof QueryCode))
                .toList();
        Printed query = definition(probe.script).map(Definition::query).orElse(null);
        if (query == null) {
            return new Answer(probe, null, findings);
        }
        String sql = probe.rendering.sql();
        Linked linked = found.get(0).linked();
        Map<ObjectId, String> names = new HashMap<>();
        for (String marked : probe.rendering.links().keySet()) {
            ObjectName written = marked.charAt(0) == DbtSources.LINK_START
                    ? NameParser.parse(JinjaText.unmarked(marked), Src.NONE)
                    : null;
            linked.reads().stream()
                    .filter(read -> written != null && read.written().key().equals(written.key()))
                    .forEach(read -> names.put(read.name(), marked));
        }
        StringBuilder wanted = new StringBuilder();
        Comments.respell(sql, 0, probe.from, wanted);
        wanted.append(ModelQuery.of(query, names, linked.isDynamicTable(), run));
        Comments.respell(sql, probe.to, sql.length(), wanted);
        String translation = withMarkedComments(wanted.toString(), sql);
        List<TextEdit> edits = QueryEdits.between(sql, translation, run.dialect());
        return new Answer(probe, new Expansion(probe.scenario, probe.rendering, translation, edits), findings);
    }

    /** A {@code ref} in a comment stays a link, on which dbt still makes the model depend. */
    private String withMarkedComments(String translation, String source) {
        Map<String, String> marked = new HashMap<>();
        TextToken.ofSnowflake(source).stream()
                .filter(token -> token.isComment() && token.text().indexOf(DbtSources.LINK_START) >= 0)
                .forEach(comment -> marked.put(JinjaText.unmarked(comment.text()), comment.text()));
        return marked.isEmpty()
                ? translation
                : TextEdit.apply(
                        translation,
                        TextToken.of(translation, run.dialect()).stream()
                                .filter(token -> marked.containsKey(token.text()))
                                .map(token -> TextEdit.replacing(
                                        token.start(), token.end(), marked.getOrDefault(token.text(), "")))
                                .toList());
    }
}
