package io.dtmigrate.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import io.dtmigrate.jdbc.Table;
import io.dtmigrate.jdbc.deploy.Deployed;
import io.dtmigrate.jdbc.status.CheckStatus;
import io.dtmigrate.jdbc.status.TableStatus;
import io.dtmigrate.report.JsonWriter;
import io.dtmigrate.report.TextTable;
import io.dtmigrate.report.Words;
import io.dtmigrate.source.Texts;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code status} prints. */
final class StatusReport {
    private StatusReport() {}

    static String text(List<TableStatus> tables, List<Deployed> retired) {
        List<List<String>> rows =
                new ArrayList<>(tables.stream().map(StatusReport::row).toList());
        retired.forEach(object -> rows.add(List.of(
                object.name(),
                "retired",
                "-",
                "the project no longer has the " + object.role() + " " + object.targetName())));
        return TextTable.of(rows, column -> column == 2);
    }

    /** Takes null if the checks were not asked for. */
    static String checks(@Nullable List<CheckStatus> checks) {
        if (checks == null) {
            return "";
        }
        List<List<String>> rows = checks.stream()
                .map(check -> List.of(check.assumed().object(), check.assumed().assumption(), outcome(check)))
                .toList();
        return "\n"
                + (rows.isEmpty()
                        ? "Nothing is assumed, so there is nothing to check.\n"
                        : TextTable.of(rows, column -> false));
    }

    static String json(List<TableStatus> tables, List<Deployed> retired, @Nullable List<CheckStatus> checks) {
        return JsonWriter.document(tables, (json, all) -> {
            JsonWriter.objects(json, "tables", all, StatusReport::table);
            JsonWriter.objects(json, "retired", retired, (out, object) -> {
                out.writeStringField("name", object.name());
                out.writeStringField("target_name", object.targetName());
            });
            if (checks != null) {
                JsonWriter.objects(json, "checks", checks, StatusReport::check);
            }
            json.writeNullField("result");
        });
    }

    private static String outcome(CheckStatus check) {
        StringJoiner outcome = new StringJoiner("; ").setEmptyValue("kept");
        if (check.isBroken()) {
            outcome.add("broken by " + Texts.count(Objects.requireNonNull(check.breakingRows()), "row"));
        }
        Stream.concat(Objects.toString(check.error(), "").lines().limit(1), check.assumed().unchecked().stream())
                .forEach(why -> outcome.add("not checked: " + why));
        return outcome.toString();
    }

    private static void check(JsonGenerator json, CheckStatus check) throws IOException {
        json.writeStringField("object", check.assumed().object());
        json.writeStringField("assumption", check.assumed().assumption());
        json.writeObjectField("breaking_rows", check.breakingRows());
        json.writeStringField("error", check.error());
        JsonWriter.strings(json, "unchecked", check.assumed().unchecked());
    }

    private static List<String> row(TableStatus status) {
        Long rows = status.rows();
        return List.of(
                status.table().name(),
                status.table().kind() == Table.Kind.REBUILT
                        ? "table"
                        : Words.of(status.table().kind()),
                rows == null ? "-" : Texts.count(rows, "row"),
                remarks(status));
    }

    private static String remarks(TableStatus status) {
        StringJoiner remarks = new StringJoiner("; ");
        TableStatus.Refresh last = status.lastRefresh();
        if (last != null) {
            remarks.add((last.time().truncatedTo(ChronoUnit.SECONDS) + " " + last.state() + " " + last.mode()).strip());
        }
        if (Boolean.TRUE.equals(status.late())) {
            remarks.add(last == null ? "no refresh on record" : "later than its lag");
        }
        Objects.toString(status.error(), "").lines().findFirst().ifPresent(remarks::add);
        return remarks.toString();
    }

    private static void table(JsonGenerator json, TableStatus status) throws IOException {
        json.writeStringField("name", status.table().name());
        json.writeBooleanField("dynamic", status.table().kind() == Table.Kind.DYNAMIC);
        json.writeObjectField("rows", status.rows());
        json.writeStringField("error", status.error());
        json.writeObjectField("late", status.late());
        TableStatus.Refresh last = status.lastRefresh();
        if (last == null) {
            json.writeNullField("last_refresh");
        } else {
            json.writeObjectFieldStart("last_refresh");
            json.writeStringField("time", last.time().toString());
            json.writeStringField("state", last.state());
            json.writeStringField("mode", last.mode().isEmpty() ? null : last.mode());
            json.writeEndObject();
        }
    }
}
