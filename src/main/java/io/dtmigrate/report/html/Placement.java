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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the statement under which the page shows a diagnostic. */
final class Placement {
    private static final Pattern WORD = Pattern.compile("\\w+");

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

    /**
     * Which of a statement's lines a diagnostic stands under, from 0. A template's line can render to several, and then it
     * is the first that has the marked word.
     */
    static int row(Diagnostic diagnostic, Statement statement) {
        List<Integer> origins = statement.templateLines();
        if (origins.isEmpty()) {
            return diagnostic.line() - statement.line();
        }
        int origin = origins.stream()
                .filter(line -> line <= diagnostic.line())
                .max(Integer::compare)
                .orElse(origins.get(0));
        String line = diagnostic.sourceLine();
        int column = Math.min(diagnostic.column() - 1, line.codePointCount(0, line.length()));
        Matcher word = WORD.matcher(line.substring(line.offsetByCodePoints(0, column)));
        String marked = word.lookingAt() ? word.group() : "";
        String[] rows = statement.source().split("\n", -1);
        return IntStream.range(0, origins.size())
                .filter(row -> origins.get(row) == origin && !rows[row].isBlank() && rows[row].contains(marked))
                .findFirst()
                .orElse(origins.indexOf(origin));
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
