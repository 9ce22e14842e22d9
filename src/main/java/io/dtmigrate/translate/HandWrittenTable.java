package io.dtmigrate.translate;

import io.dtmigrate.ast.Ident;
import io.dtmigrate.parse.Tokens;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What an override says of its table's columns, masks and row filter, and where in its text more of them would go. A table
 * that a query fills counts as having none, since {@code --emit dbt} takes only the query.
 */
final class HandWrittenTable {
    /** The tokens of one item in the column list. */
    private record Column(int name, int last, boolean masked) {}

    private final Map<String, Column> columns = new HashMap<>();
    private final Tokens create;
    private final List<Tokens> alters;

    /** The parenthesis that closes the column list. */
    private int close;

    /**
     * @param create no tokens unless the override has one CREATE of the table
     * @param afterName the token after the table's name there
     * @param alters the override's ALTERs of that table
     */
    HandWrittenTable(Tokens create, int afterName, List<Tokens> alters) {
        this.create = create;
        this.alters = alters;
        if (create.is(afterName, "(")) {
            readColumns(afterName);
        }
        if (close == 0 || IntStream.range(close, create.size()).anyMatch(at -> create.is(at, "AS"))) {
            columns.clear();
        }
    }

    boolean masks(Ident name) {
        Column column = find(name);
        return column != null && (column.masked || alters.stream().anyMatch(alter -> setsMask(alter, name)));
    }

    boolean filtersRows() {
        return !columns.isEmpty()
                && (create.has("ROW", "FILTER")
                        || alters.stream().anyMatch(alter -> alter.has("SET", "ROW", "FILTER")));
    }

    /** Whether it lists a column with a type that is spelled so. */
    boolean has(Ident name, String type) {
        Column column = find(name);
        if (column == null) {
            return false;
        }
        String wanted = type.replace(" ", "");
        StringBuilder written = new StringBuilder();
        int at = column.name + 1;
        while (at <= column.last && (written.length() < wanted.length() || create.is(at, "("))) {
            written.append(create.text(at++));
        }
        return wanted.equalsIgnoreCase(written.toString());
    }

    /** The offset for the mask of a column that it lists. */
    int maskOffset(Ident name) {
        return create.end(Objects.requireNonNull(find(name)).last);
    }

    /** The offset after the column list, and after any {@code USING DELTA}. */
    int rowFilterOffset() {
        return create.end(create.is(close + 1, "USING") && create.isName(close + 2) ? close + 2 : close);
    }

    private @Nullable Column find(Ident name) {
        return columns.get(name.text().toUpperCase(Locale.ROOT));
    }

    private static boolean setsMask(Tokens alter, Ident column) {
        return IntStream.range(0, alter.size())
                .anyMatch(at -> alter.is(at + 1, "SET")
                        && alter.is(at + 2, "MASK")
                        && alter.ident(at).text().equalsIgnoreCase(column.text()));
    }

    /** A type can hold commas of its own: {@code STRUCT<a: INT, b: DECIMAL(9, 2)>}. */
    private void readColumns(int open) {
        int first = open + 1;
        int depth = 0;
        int angles = 0;
        boolean masked = false;
        for (int at = first; at < create.size() && close == 0; at++) {
            depth += create.nesting(at);
            if (create.is(at, "<") && List.of("ARRAY", "MAP", "STRUCT").contains(create.word(at - 1))) {
                angles++;
            } else if (create.is(at, ">") && angles > 0) {
                angles--;
            } else if (depth < 0 || (depth + angles == 0 && create.is(at, ","))) {
                columns.putIfAbsent(
                        create.ident(first).text().toUpperCase(Locale.ROOT), new Column(first, at - 1, masked));
                first = at + 1;
                masked = false;
                close = depth < 0 ? at : 0;
            } else {
                masked |= depth + angles == 0 && at > first && create.is(at, "MASK") && create.isName(at + 1);
            }
        }
    }
}
