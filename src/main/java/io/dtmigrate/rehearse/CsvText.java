package io.dtmigrate.rehearse;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Brings CSV as people save it into the one form that the engine reads. No value changes. */
final class CsvText {
    private static final int MOST_TITLE_LINES = 10;

    private CsvText() {}

    /**
     * The text from its header on, with one kind of line ending and no line of spaces alone.
     *
     * @param columns the table's, in upper case. What stands above the line that names them is a title.
     */
    static String tidied(String text, Set<String> columns) {
        List<String> rows = rows(text);
        int header = 0;
        int mostNamed = 0;
        // A title can be a column's name too, so the line that names the most wins.
        for (int at = 0; at < Math.min(rows.size(), MOST_TITLE_LINES + 1); at++) {
            int named = (int) names(rows.get(at)).stream()
                    .distinct()
                    .filter(columns::contains)
                    .count();
            if (named > mostNamed) {
                header = at;
                mostNamed = named;
            }
        }
        List<String> kept = new ArrayList<>(rows.subList(header, rows.size()));
        if (!kept.isEmpty() && names(kept.get(0)).size() > 1) {
            kept.removeIf(row -> row.chars().allMatch(letter -> letter == ' '));
        }
        return String.join("\n", kept) + "\n";
    }

    /** A line break inside quotes belongs to its value. */
    private static List<String> rows(String text) {
        List<String> rows = new ArrayList<>();
        boolean quoted = false;
        int start = 0;
        for (int at = 0; at < text.length(); at++) {
            char letter = text.charAt(at);
            quoted ^= letter == '"';
            if (!quoted && (letter == '\r' || letter == '\n')) {
                if (at > start || !text.startsWith("\r\n", at - 1)) {
                    rows.add(text.substring(start, at));
                }
                start = at + 1;
            }
        }
        if (start < text.length()) {
            rows.add(text.substring(start));
        }
        return rows;
    }

    private static List<String> names(String row) {
        return Stream.of(row.split("[,;|\t]"))
                .map(name -> name.replace("\"", "").strip().toUpperCase(Locale.ROOT))
                .toList();
    }
}
