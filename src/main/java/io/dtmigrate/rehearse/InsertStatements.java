package io.dtmigrate.rehearse;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.rehearse.generate.RowGenerator;
import io.dtmigrate.targets.LiveDialect;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spells rows of text as {@code INSERT} statements for any engine. */
final class InsertStatements {
    /** Characters of values in one statement, far below any engine's limit. */
    private static final int LONGEST = 200_000;

    /** A column, with its Snowflake type and the target's spelling of that. */
    record Destination(String name, Type type, String spelled) {}

    private InsertStatements() {}

    /** Values are as {@link RowGenerator} gives them. */
    static List<String> of(
            LiveDialect dialect, String table, List<Destination> columns, List<List<@Nullable String>> rows) {
        String start = "INSERT INTO " + table + list(columns.stream().map(column -> dialect.quote(column.name)))
                + IntStream.range(0, columns.size())
                        .mapToObj(at -> converted(dialect, "c" + at, columns.get(at)))
                        .collect(Collectors.joining(", ", "\nSELECT ", "\nFROM (VALUES\n"));
        String end = "\n) AS made_up" + list(IntStream.range(0, columns.size()).mapToObj(at -> "c" + at));
        // A column of bare NULLs would have no type.
        String typedNull = dialect.template(LiveDialect.Conversion.TEXT).replace("$x", "NULL");
        List<String> statements = new ArrayList<>();
        StringBuilder values = new StringBuilder();
        for (int at = 0; at < rows.size(); at++) {
            String absent = values.isEmpty() ? typedNull : "NULL";
            values.append(values.isEmpty() ? "" : ",\n")
                    .append(list(rows.get(at).stream().map(value -> value == null ? absent : dialect.literal(value))));
            if (values.length() > LONGEST || at == rows.size() - 1) {
                statements.add(start + values + end);
                values.setLength(0);
            }
        }
        return statements;
    }

    /** For DuckDB, which parses long VALUES slowly: the parameter is the rows, as a JSON array of arrays. */
    static String fromParameter(String table, List<Destination> columns) {
        return "INSERT INTO " + table + list(columns.stream().map(column -> Sandbox.DIALECT.quote(column.name)))
                + IntStream.range(0, columns.size())
                        .mapToObj(at -> converted(Sandbox.DIALECT, "cells[" + (at + 1) + "]", columns.get(at)))
                        .collect(Collectors.joining(", ", " SELECT ", ""))
                + " FROM (SELECT UNNEST(FROM_JSON(?, '[[\"VARCHAR\"]]')) AS cells)";
    }

    private static String list(Stream<String> items) {
        return items.collect(Collectors.joining(", ", " (", ")"));
    }

    private static String converted(LiveDialect dialect, String text, Destination column) {
        Type type = column.type;
        if (column.spelled.startsWith("VECTOR")) {
            return "CAST(" + dialect.fromJson(text, "ARRAY<DOUBLE>") + " AS " + column.spelled + ")";
        } else if (RowLoader.isNested(type)) {
            return dialect.fromJson(text, type.isJson() ? "" : column.spelled);
        } else if (type.is(Type.Kind.TEXT)) {
            return text;
        }
        return type.is(Type.Kind.BINARY) ? "UNHEX(" + text + ")" : "CAST(" + text + " AS " + column.spelled + ")";
    }
}
