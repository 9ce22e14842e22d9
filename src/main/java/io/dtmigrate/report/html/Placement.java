package io.dtmigrate.report.html;

import io.dtmigrate.api.Diagnostic;
import io.dtmigrate.api.Statement;
import io.dtmigrate.api.Translation;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Finds the statement under which the page shows a diagnostic. */
final class Placement {
    private final List<Statement> statements;
    /** Two statements from one line of a template can have equal diagnostics. */
    private final Map<Diagnostic, Integer> owners = new IdentityHashMap<>();
    /** By file and line, the last statement that starts there. */
    private final Map<String, NavigableMap<Integer, Integer>> starts = new HashMap<>();

    private Placement(List<Statement> statements) {
        this.statements = statements;
        for (int i = 0; i < statements.size(); i++) {
            Statement statement = statements.get(i);
            starts.computeIfAbsent(statement.file(), file -> new TreeMap<>()).put(statement.line(), i);
            for (Diagnostic own : statement.diagnostics()) {
                // One that several dbt models share stands in their macro.
                if (own.file().equals(statement.file())) {
                    owners.put(own, i);
                }
            }
        }
    }

    /** For each diagnostic, the index of its statement, or -1. */
    static int[] of(Translation translation) {
        return translation.diagnostics().stream()
                .mapToInt(new Placement(translation.statements())::statementOf)
                .toArray();
    }

    /** A diagnostic about a file or the whole project goes to the statement that holds its line. */
    private int statementOf(Diagnostic diagnostic) {
        Integer owner = owners.get(diagnostic);
        if (owner != null) {
            return owner;
        }
        Map.Entry<Integer, Integer> before =
                starts.getOrDefault(diagnostic.file(), new TreeMap<>()).floorEntry(diagnostic.line());
        return before != null && statements.get(before.getValue()).endLine() >= diagnostic.line()
                ? before.getValue()
                : -1;
    }
}
