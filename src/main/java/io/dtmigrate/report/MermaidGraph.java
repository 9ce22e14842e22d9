package io.dtmigrate.report;

import io.dtmigrate.api.DynamicTable;
import io.dtmigrate.api.Source;
import io.dtmigrate.api.Translation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The pipeline as a Mermaid flowchart. */
public final class MermaidGraph {
    private final Map<String, String> ids = new HashMap<>();
    private final StringBuilder nodes = new StringBuilder();
    private final StringBuilder edges = new StringBuilder();

    private MermaidGraph() {}

    public static String render(Translation translation) {
        MermaidGraph graph = new MermaidGraph();
        translation.sources().forEach(graph::source);
        translation.dynamicTables().forEach(graph::table);
        translation.sources().forEach(source -> graph.link(source.reads(), source.name()));
        translation.dynamicTables().forEach(table -> graph.link(table.reads(), table.name()));
        return "flowchart LR\n" + graph.nodes + graph.edges + """
                  classDef late stroke:#d98a00,stroke-width:3px
                  classDef held stroke:#d03b3b,stroke-width:3px,stroke-dasharray:5
                """;
    }

    private void source(Source source) {
        boolean view = source.kind().equals("view");
        node(source.name(), view ? "([\"" : "[(\"", view ? "\"])" : "\")]");
    }

    private void table(DynamicTable table) {
        String timing = table.intervalSeconds() == null ? "no schedule" : "every " + Times.of(table.intervalSeconds());
        if (table.worstStalenessSeconds() != null) {
            timing += ", worst " + Times.of(table.worstStalenessSeconds());
        }
        String style = Readiness.isHeld(table) ? ":::held" : table.stalestPath().isEmpty() ? "" : ":::late";
        node(table.name(), "[\"", "<br>lag " + Times.lag(table) + ", " + timing + "\"]" + style);
    }

    private void link(List<String> inputs, String reader) {
        for (String input : inputs) {
            node(input, "[(\"", "\")]");
            edges.append("  " + ids.get(input) + " --> " + ids.get(reader) + "\n");
        }
    }

    private void node(String name, String before, String after) {
        if (ids.putIfAbsent(name, "n" + (ids.size() + 1)) == null) {
            nodes.append("  " + ids.get(name) + before + label(name) + after + "\n");
        }
    }

    /** Mermaid reads a label as Markdown and HTML, so all but letters, digits, dots and inner underscores are codes. */
    private static String label(String name) {
        int[] letters = TerminalText.oneLine(name).codePoints().toArray();
        StringBuilder label = new StringBuilder();
        for (int at = 0; at < letters.length; at++) {
            boolean inWord = at > 0
                    && at + 1 < letters.length
                    && Character.isLetterOrDigit(letters[at - 1])
                    && Character.isLetterOrDigit(letters[at + 1]);
            boolean plain = Character.isLetterOrDigit(letters[at]) || (inWord && "._".indexOf(letters[at]) >= 0);
            label.append(plain ? Character.toString(letters[at]) : "#" + letters[at] + ";");
        }
        return label.toString();
    }
}
