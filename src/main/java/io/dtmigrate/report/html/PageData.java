package io.dtmigrate.report.html;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import io.dtmigrate.api.Assumed;
import io.dtmigrate.api.Diagnostic;
import io.dtmigrate.api.DtMigrate;
import io.dtmigrate.api.DynamicTable;
import io.dtmigrate.api.Explanation;
import io.dtmigrate.api.Statement;
import io.dtmigrate.api.Translation;
import io.dtmigrate.compiler.Targets;
import io.dtmigrate.report.JsonWriter;
import io.dtmigrate.report.Reliance;
import io.dtmigrate.report.Words;
import io.dtmigrate.source.Texts;
import io.dtmigrate.support.Secrets;
import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** All that the page shows, as JSON that is safe inside a script element. Entries refer to each other by index. */
final class PageData {
    /** A larger graph is no longer readable as a whole, and the page draws one table's neighbourhood. */
    private static final int MOST_NODES = 200;

    private static final int MOST_EDGES = 500;
    /** A statement that loads data can be megabytes long. */
    private static final int LONGEST_SQL = 200_000;

    private static final int LONGEST_MESSAGE = 2000;

    private final Translation translation;
    private final Lineage lineage;
    private final Reliance reliance;
    private final int[] statementOf;
    private final WorkList work;
    private final Map<String, Integer> neededBy = new HashMap<>();

    PageData(Translation translation) {
        this.translation = translation;
        statementOf = Placement.of(translation);
        lineage = new Lineage(translation);
        reliance = new Reliance(translation);
        work = new WorkList(translation, lineage, statementOf);
        translation.objects().forEach(object -> object.reads().forEach(read -> neededBy.merge(read, 1, Integer::sum)));
    }

    void write(Writer page) throws IOException {
        try (JsonGenerator json = new JsonFactory().createGenerator(page)) {
            json.setCharacterEscapes(new MarkupEscapes()).setHighestNonEscapedChar(127);
            json.writeStartObject();
            json.writeStringField(
                    "targetName", Targets.find(translation.target()).orElseThrow().title);
            int nodeWidth = GraphLayout.nodeWidth(
                    lineage.nodes().stream().map(Lineage.Node::name).toList());
            json.writeNumberField("nodeWidth", nodeWidth);
            json.writeNumberField("nodeHeight", GraphLayout.NODE_HEIGHT);
            JsonWriter.objects(json, "nodes", lineage.nodes(), this::node);
            layout(json, nodeWidth);
            JsonWriter.objects(json, "assumed", translation.assumed(), this::assumed);
            json.writeNumberField(
                    "wouldShorten",
                    translation.wouldShorten().values().stream()
                            .mapToInt(count -> count)
                            .sum());
            JsonWriter.objects(json, "statements", translation.statements(), this::statement);
            List<Integer> indexes =
                    IntStream.range(0, statementOf.length).boxed().toList();
            JsonWriter.objects(json, "diagnostics", indexes, this::diagnostic);
            JsonWriter.objects(json, "causes", work.causes(), PageData::cause);
            JsonWriter.objects(json, "waiting", List.copyOf(work.waiting().entrySet()), PageData::waiting);
            json.writeEndObject();
        }
    }

    private void node(JsonGenerator json, Lineage.Node node) throws IOException {
        json.writeStringField("name", node.name());
        json.writeStringField("targetName", node.targetName());
        json.writeStringField("kind", node.kind());
        json.writeStringField("state", node.state());
        json.writeNumberField("definition", lineage.definition(node.name()));
        numbers(json, "reads", lineage.numbers(node.reads()));
        json.writeNumberField("neededBy", neededBy.getOrDefault(node.name(), 0));
        JsonWriter.strings(json, "assumes", reliance.names(node.name()));
        DynamicTable table = node.table();
        if (table != null) {
            json.writeBooleanField("downstream", table.downstream());
            figure(json, "lag", table.lagSeconds());
            figure(json, "interval", table.intervalSeconds());
            figure(json, "staleness", table.worstStalenessSeconds());
            numbers(json, "stalestPath", lineage.numbers(table.stalestPath()));
            JsonWriter.strings(
                    json,
                    "blockedBy",
                    table.blockedBy().stream().map(lineage::finalName).toList());
            json.writeStringField("refresh", Words.of(table.refresh().mode()));
            json.writeStringField("refreshReason", table.refresh().reason());
        }
    }

    private void assumed(JsonGenerator json, Assumed assumed) throws IOException {
        json.writeStringField("object", assumed.object());
        json.writeStringField("name", assumed.assumption());
        json.writeNumberField("expressions", assumed.expressions());
        json.writeBooleanField("profiled", assumed.profiled());
        json.writeBooleanField("unchecked", !assumed.unchecked().isEmpty());
    }

    private void layout(JsonGenerator json, int nodeWidth) throws IOException {
        if (lineage.nodes().isEmpty() || lineage.nodes().size() > MOST_NODES) {
            return;
        }
        List<int[]> reads = lineage.nodes().stream()
                .map(node -> lineage.numbers(node.reads()))
                .toList();
        if (reads.stream().mapToInt(inputs -> inputs.length).sum() > MOST_EDGES) {
            return;
        }
        GraphLayout layout = GraphLayout.of(reads, nodeWidth);
        json.writeObjectFieldStart("layout");
        json.writeNumberField("width", layout.width());
        json.writeNumberField("height", layout.height());
        rows(json, "corners", layout.corners());
        rows(json, "edges", layout.edges());
        json.writeEndObject();
    }

    private void statement(JsonGenerator json, Statement statement) throws IOException {
        json.writeStringField("file", statement.file());
        json.writeNumberField("line", statement.line());
        json.writeStringField("kind", statement.kind());
        json.writeStringField("object", statement.object());
        json.writeNumberField("node", lineage.number(statement.finalName()));
        json.writeStringField("status", Words.of(statement.status()));
        json.writeBooleanField("blocked", !statement.blockedBy().isEmpty());
        json.writeBooleanField("superseded", statement.superseded());
        if (!statement.templateLines().isEmpty()) {
            numbers(
                    json,
                    "templateLines",
                    statement.templateLines().stream()
                            .mapToInt(Integer::intValue)
                            .toArray());
        }
        json.writeStringField("source", Texts.shortened(Secrets.hide(statement.source()), LONGEST_SQL));
        json.writeStringField("output", Texts.shortened(Secrets.hide(statement.output()), LONGEST_SQL));
        if (Math.max(statement.source().length(), statement.output().length()) > LONGEST_SQL) {
            json.writeBooleanField("cut", true);
        }
    }

    private void diagnostic(JsonGenerator json, int index) throws IOException {
        Diagnostic diagnostic = translation.diagnostics().get(index);
        json.writeStringField("code", diagnostic.code());
        json.writeStringField("severity", Words.of(diagnostic.severity()));
        json.writeStringField("file", diagnostic.file());
        json.writeNumberField("line", diagnostic.line());
        json.writeNumberField("statement", statementOf[index]);
        if (statementOf[index] >= 0) {
            json.writeNumberField(
                    "row", Placement.row(diagnostic, translation.statements().get(statementOf[index])));
        }
        JsonWriter.strings(json, "stops", work.stopped(index));
        json.writeStringField("message", Texts.shortened(diagnostic.message(), LONGEST_MESSAGE));
        json.writeStringField("hint", Texts.shortened(diagnostic.hint(), LONGEST_MESSAGE));
    }

    private static void waiting(JsonGenerator json, Map.Entry<String, List<String>> waiting) throws IOException {
        json.writeStringField("object", waiting.getKey());
        JsonWriter.strings(json, "readers", waiting.getValue());
    }

    private static void cause(JsonGenerator json, WorkList.Cause cause) throws IOException {
        Optional<Explanation> explanation = DtMigrate.explain(cause.code());
        json.writeStringField("code", cause.code());
        json.writeStringField("severity", Words.of(cause.severity()));
        json.writeStringField("title", explanation.map(Explanation::title).orElse(cause.code()));
        json.writeStringField("explanation", explanation.map(Explanation::text).orElse(""));
        json.writeNumberField("blocks", cause.blocks());
        JsonWriter.objects(json, "items", cause.items(), PageData::item);
    }

    private static void item(JsonGenerator json, WorkList.Item item) throws IOException {
        json.writeNumberField("blocks", item.blocks());
        numbers(
                json,
                "diagnostics",
                item.diagnostics().stream().mapToInt(Integer::intValue).toArray());
    }

    private static void figure(JsonGenerator json, String name, @Nullable Long value) throws IOException {
        if (value != null) {
            json.writeNumberField(name, value);
        }
    }

    private static void numbers(JsonGenerator json, String name, int[] values) throws IOException {
        json.writeFieldName(name);
        json.writeArray(values, 0, values.length);
    }

    private static void rows(JsonGenerator json, String name, List<int[]> rows) throws IOException {
        json.writeArrayFieldStart(name);
        for (int[] row : rows) {
            json.writeArray(row, 0, row.length);
        }
        json.writeEndArray();
    }

    /** With no angle bracket in it, the data can neither end its element nor open another. */
    private static final class MarkupEscapes extends CharacterEscapes {
        private static final long serialVersionUID = 1;

        @Override
        public int[] getEscapeCodesForAscii() {
            int[] escapes = standardAsciiEscapesForJSON();
            escapes['<'] = ESCAPE_STANDARD;
            return escapes;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int letter) {
            return null;
        }
    }
}
