package io.dtmigrate.report;

import com.fasterxml.jackson.core.JsonGenerator;
import io.dtmigrate.api.Assumed;
import io.dtmigrate.api.Diagnostic;
import io.dtmigrate.api.DynamicTable;
import io.dtmigrate.api.ProjectObject;
import io.dtmigrate.api.Source;
import io.dtmigrate.api.Statement;
import io.dtmigrate.api.Translation;
import java.io.IOException;
import java.util.List;

/** {@code report.json}. Users' scripts read it, so fields may be added, but never changed or removed. */
public final class JsonReport {
    private JsonReport() {}

    public static String render(Translation translation) {
        return JsonWriter.document(translation, JsonReport::report);
    }

    /** What {@code validate} prints. */
    public static String render(List<Diagnostic> diagnostics) {
        return JsonWriter.document(diagnostics, (json, all) -> {
            json.writeNumberField("format", 1);
            JsonWriter.objects(json, "diagnostics", all, JsonReport::diagnostic);
        });
    }

    private static void report(JsonGenerator json, Translation translation) throws IOException {
        json.writeNumberField("format", 1);
        json.writeStringField("target", translation.target());
        JsonWriter.objects(json, "statements", translation.statements(), JsonReport::statement);
        Reliance reliance = new Reliance(translation);
        JsonWriter.objects(json, "dynamic_tables", translation.dynamicTables(), (out, table) -> {
            table(out, table);
            JsonWriter.strings(out, "assumes", reliance.names(table.name()));
        });
        JsonWriter.objects(json, "sources", translation.sources(), JsonReport::source);
        JsonWriter.objects(json, "objects", translation.objects(), JsonReport::object);
        JsonWriter.objects(json, "assumptions", translation.assumed(), JsonReport::assumed);
        json.writeNumberField(
                "accepted",
                translation.diagnostics().stream().filter(Readiness::isAccepted).count());
        JsonWriter.objects(json, "diagnostics", translation.diagnostics(), JsonReport::diagnostic);
    }

    private static void statement(JsonGenerator json, Statement statement) throws IOException {
        json.writeStringField("file", statement.file());
        json.writeNumberField("line", statement.line());
        json.writeNumberField("end_line", statement.endLine());
        json.writeStringField("kind", statement.kind());
        json.writeStringField("object", statement.object());
        json.writeStringField("status", Words.of(statement.status()));
    }

    private static void table(JsonGenerator json, DynamicTable table) throws IOException {
        json.writeStringField("name", table.name());
        json.writeStringField("target_name", table.targetName());
        json.writeStringField("status", Words.of(table.status()));
        json.writeObjectField("lag_seconds", table.lagSeconds());
        json.writeBooleanField("downstream", table.downstream());
        json.writeObjectField("interval_seconds", table.intervalSeconds());
        json.writeObjectField("worst_staleness_seconds", table.worstStalenessSeconds());
        JsonWriter.strings(json, "reads", table.reads());
        JsonWriter.strings(json, "blocked_by", table.blockedBy());
        JsonWriter.strings(json, "clock_columns", table.clockColumns());
        json.writeStringField("refresh", Words.of(table.refresh().mode()));
        json.writeStringField("refresh_reason", table.refresh().reason());
    }

    private static void source(JsonGenerator json, Source source) throws IOException {
        json.writeStringField("name", source.name());
        json.writeStringField("target_name", source.targetName());
        json.writeStringField("kind", source.kind());
        JsonWriter.strings(json, "reads", source.reads());
    }

    private static void object(JsonGenerator json, ProjectObject object) throws IOException {
        json.writeStringField("name", object.name());
        json.writeStringField("target_name", object.targetName());
        json.writeStringField("kind", object.kind());
        json.writeBooleanField("ready", object.ready());
        json.writeBooleanField("rebuilt", object.rebuilt());
        JsonWriter.strings(json, "reads", object.reads());
        JsonWriter.strings(json, "blocked_by", object.blockedBy());
        JsonWriter.strings(json, "former_names", object.formerNames());
        JsonWriter.strings(json, "former_columns", object.formerColumns());
    }

    private static void assumed(JsonGenerator json, Assumed assumed) throws IOException {
        json.writeStringField("object", assumed.object());
        json.writeStringField("assumption", assumed.assumption());
        json.writeNumberField("expressions", assumed.expressions());
        json.writeBooleanField("profiled", assumed.profiled());
        json.writeBooleanField("has_check", assumed.hasCheck());
        JsonWriter.strings(json, "unchecked", assumed.unchecked());
    }

    private static void diagnostic(JsonGenerator json, Diagnostic diagnostic) throws IOException {
        json.writeStringField("code", diagnostic.code());
        json.writeStringField("severity", Words.of(diagnostic.severity()));
        json.writeStringField("file", diagnostic.file());
        json.writeNumberField("line", diagnostic.line());
        json.writeNumberField("column", diagnostic.column());
        json.writeStringField("message", diagnostic.message());
        json.writeStringField("hint", diagnostic.hint());
    }
}
