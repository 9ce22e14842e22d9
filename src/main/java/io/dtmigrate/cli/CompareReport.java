package io.dtmigrate.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import io.dtmigrate.jdbc.Table;
import io.dtmigrate.jdbc.compare.Comparison.Outcome;
import io.dtmigrate.jdbc.compare.Comparison.Result;
import io.dtmigrate.jdbc.compare.RowCondition;
import io.dtmigrate.report.JsonWriter;
import io.dtmigrate.source.Texts;
import io.dtmigrate.support.Secrets;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** What {@code compare} prints. */
final class CompareReport {
    private CompareReport() {}

    /** One line, such as {@code SHOP.RAW.ORDERS: equal, 4 rows}. */
    static String verdict(Result result) {
        String verdict = switch (result.outcome()) {
            case EQUAL -> "equal, " + Texts.count(Objects.requireNonNull(result.rows()), "row");
            case DIFFERS -> "differs";
            case UNKNOWN -> "not compared";
        };
        return result.table().name() + ": " + verdict + "\n";
    }

    static String text(Result result) {
        StringBuilder text = new StringBuilder(verdict(result));
        result.details().forEach(detail -> text.append(detail.indent(2)));
        result.conditions().forEach(each -> text.append(("note: only rows where " + each.sql()).indent(2)));
        notes(result).forEach(note -> text.append(("note: " + note).indent(2)));
        return text.toString();
    }

    static String summary(List<Result> results, List<Table> origins) {
        long equal = results.stream()
                .filter(result -> result.outcome() == Outcome.EQUAL)
                .count();
        long late = results.stream().filter(result -> result.lateness() != null).count();
        StringBuilder text =
                new StringBuilder("\n" + equal + " of " + Texts.count(results.size(), "table") + " equal.");
        text.append(late == 0 ? "\n" : " In " + late + ", one side may only be further on.\n");
        origins.forEach(origin ->
                text.append("Start with " + origin.name() + ": it differs, and nothing upstream of it does.\n"));
        return text.toString();
    }

    static String json(List<Result> results, List<Table> origins) {
        return JsonWriter.document(results, (json, all) -> {
            JsonWriter.objects(json, "tables", all, CompareReport::fields);
            JsonWriter.strings(
                    json, "start_with", origins.stream().map(Table::name).toList());
        });
    }

    private static void fields(JsonGenerator json, Result result) throws IOException {
        json.writeStringField("name", result.table().name());
        json.writeStringField("target_name", result.table().targetName());
        json.writeStringField(
                "outcome",
                result.outcome() == Outcome.UNKNOWN
                        ? "not_compared"
                        : result.outcome().name().toLowerCase(Locale.ROOT));
        json.writeObjectField("source_rows", result.rows());
        json.writeObjectField("target_rows", result.targetRows());
        json.writeBooleanField("may_be_timing", result.lateness() != null);
        texts(json, "where", result.conditions().stream().map(RowCondition::sql).toList());
        texts(json, "details", result.details());
        texts(json, "notes", notes(result));
    }

    private static void texts(JsonGenerator json, String name, List<String> texts) throws IOException {
        JsonWriter.strings(json, name, texts.stream().map(Secrets::hide).toList());
    }

    private static List<String> notes(Result result) {
        return Stream.concat(Stream.ofNullable(result.lateness()), result.notes().stream())
                .toList();
    }
}
