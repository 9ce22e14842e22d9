package io.dtmigrate.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import io.dtmigrate.rehearse.RehearsalResult;
import io.dtmigrate.report.JsonWriter;
import io.dtmigrate.report.TextTable;
import io.dtmigrate.source.Texts;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code rehearse} prints. */
final class RehearsalReport {
    private RehearsalReport() {}

    static String summary(RehearsalResult findings) {
        List<RehearsalResult.Table> dynamic = findings.tables().stream()
                .filter(RehearsalResult.Table::dynamic)
                .toList();
        long built = dynamic.stream().filter(table -> table.error() == null).count();
        long guessed = dynamic.stream()
                .filter(table -> table.error() == null && !table.guessed().isEmpty())
                .count();
        long skipped = findings.tables().stream()
                .filter(table -> !table.skipped().isEmpty())
                .count();
        return "Built " + built + " of " + Texts.count(dynamic.size(), "dynamic table") + " on DuckDB"
                + (guessed == 0
                        ? ""
                        : ", " + guessed + " of them over " + (findings.madeUp() == null ? "empty " : "")
                                + "sources with guessed columns")
                + (skipped == 0
                        ? ""
                        : ". " + Texts.count(skipped, "table")
                                + " may hold other rows than on Snowflake, since a statement did not run")
                + ".\n" + MadeUpReport.summary(findings);
    }

    static String text(RehearsalResult findings) {
        List<List<String>> tables = new ArrayList<>();
        for (RehearsalResult.Table table : findings.tables()) {
            Long rows = table.rows();
            tables.add(List.of(
                    table.name(),
                    table.dynamic() ? "dynamic" : "",
                    rows == null ? "-" : Texts.count(rows, "row"),
                    Stream.of(MadeUpReport.remark(findings.madeUp(), table.name()), remark(table), skipped(table))
                            .filter(text -> !text.isEmpty())
                            .collect(Collectors.joining("; "))));
        }
        RehearsalResult.Result result = findings.result();
        if (result == null) {
            return TextTable.of(tables, column -> false);
        }
        List<List<String>> answer = new ArrayList<>(List.of(result.columns()));
        result.rows()
                .forEach(row -> answer.add(
                        row.stream().map(value -> text(value, "NULL")).toList()));
        return TextTable.of(tables, column -> false)
                + (tables.isEmpty() ? "" : "\n")
                + TextTable.of(answer, column -> false);
    }

    /** A line for each table that failed, or lacks the effect of a statement. */
    static List<String> faults(RehearsalResult findings) {
        return findings.tables().stream()
                .filter(table -> table.error() != null || !table.skipped().isEmpty())
                .map(table -> table.name() + ": " + Objects.requireNonNullElse(table.error(), skipped(table)))
                .toList();
    }

    private static String skipped(RehearsalResult.Table table) {
        return table.skipped().isEmpty() ? "" : "its rows lack the effect of the " + Texts.firstFew(table.skipped());
    }

    private static String remark(RehearsalResult.Table table) {
        String guess = "rests on guessed columns of " + String.join(", ", table.guessed());
        if (table.guessed().isEmpty() || table.guessed().contains(table.name())) {
            return Objects.requireNonNullElse(table.error(), "");
        }
        return table.error() == null ? guess : table.error() + " (" + guess + ")";
    }

    /** The query's result if there was a query, and otherwise the tables. */
    static String csv(RehearsalResult findings) {
        RehearsalResult.Result result = findings.result();
        List<List<@Nullable Object>> rows = new ArrayList<>();
        if (result != null) {
            rows.add(new ArrayList<>(result.columns()));
            rows.addAll(result.rows());
        } else {
            rows.add(List.of("name", "dynamic", "rows", "error", "guessed"));
            findings.tables()
                    .forEach(table -> rows.add(Arrays.asList(
                            table.name(),
                            table.dynamic(),
                            table.rows(),
                            table.error(),
                            table.guessed().isEmpty() ? null : String.join(" ", table.guessed()))));
        }
        return rows.stream()
                .map(row -> row.stream().map(RehearsalReport::field).collect(Collectors.joining(",", "", "\n")))
                .collect(Collectors.joining());
    }

    static String json(RehearsalResult findings) {
        return JsonWriter.document(findings, (json, all) -> {
            JsonWriter.objects(json, "tables", all.tables(), (out, table) -> {
                out.writeStringField("name", table.name());
                out.writeBooleanField("dynamic", table.dynamic());
                out.writeObjectField("rows", table.rows());
                out.writeStringField("error", table.error());
                JsonWriter.strings(out, "guessed", table.guessed());
                JsonWriter.strings(out, "skipped", table.skipped());
                MadeUpReport.writeTable(out, all.madeUp(), table.name());
            });
            MadeUpReport.writeRun(json, all.madeUp());
            RehearsalResult.Result result = all.result();
            if (result == null) {
                json.writeNullField("result");
                return;
            }
            json.writeObjectFieldStart("result");
            JsonWriter.strings(json, "columns", result.columns());
            json.writeFieldName("rows");
            write(json, result.rows());
            json.writeEndObject();
        });
    }

    private static void write(JsonGenerator json, @Nullable Object value) throws IOException {
        if (value instanceof List<?> values) {
            json.writeStartArray();
            for (Object element : values) {
                write(json, element);
            }
            json.writeEndArray();
        } else if (value instanceof BigDecimal number) {
            json.writeNumber(number.toPlainString());
        } else {
            json.writeObject(value);
        }
    }

    /** NULL is an empty field, and empty text is a pair of quotes. */
    private static String field(@Nullable Object value) {
        String text = text(value, "");
        boolean quoted = value != null && (text.isEmpty() || text.chars().anyMatch(c -> ",\"\r\n".indexOf(c) >= 0));
        return quoted ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }

    private static String text(@Nullable Object value, String forNull) {
        return value == null ? forNull : value instanceof BigDecimal number ? number.toPlainString() : value.toString();
    }
}
