package io.dtmigrate.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import io.dtmigrate.rehearse.MadeUpRows;
import io.dtmigrate.rehearse.RehearsalResult;
import io.dtmigrate.rehearse.TableVerdict;
import io.dtmigrate.report.JsonWriter;
import io.dtmigrate.source.Texts;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code rehearse} adds to its report under {@code --rows}. Each method adds nothing without that flag. */
final class MadeUpReport {
    private MadeUpReport() {}

    static String summary(RehearsalResult findings) {
        MadeUpRows madeUp = findings.madeUp();
        if (madeUp == null) {
            return "";
        }
        String rows = madeUp.filled().isEmpty()
                ? "No source is empty, so no rows are made up.\n"
                : "The rows of " + Texts.count(madeUp.filled().size(), "source") + " are made up, with seed "
                        + madeUp.options().seed() + ".\n";
        Map<TableVerdict.Kind, Long> counts = madeUp.verdicts().values().stream()
                .collect(Collectors.groupingBy(TableVerdict::kind, TreeMap::new, Collectors.counting()));
        long empty = findings.tables().stream()
                .filter(table -> Objects.equals(table.rows(), 0L))
                .map(table -> madeUp.verdicts().get(table.name()))
                .filter(verdict -> verdict != null && verdict.kind() == TableVerdict.Kind.AGREES)
                .count();
        StringJoiner outcomes = new StringJoiner(", ", "Tables on the target: ", ".\n")
                .setEmptyValue("No table was built on the target.\n");
        counts.forEach((kind, count) -> outcomes.add(words(kind) + " " + count
                + (kind == TableVerdict.Kind.AGREES && empty > 0 ? " (" + empty + " of them empty)" : "")));
        return madeUp.options().remote() == null ? rows : rows + outcomes;
    }

    static String remark(@Nullable MadeUpRows madeUp, String table) {
        if (madeUp == null) {
            return "";
        }
        TableVerdict verdict = madeUp.verdicts().get(table);
        return Stream.of(madeUp.filled().contains(table) ? "made up" : "", verdict == null ? "" : describe(verdict))
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("; "));
    }

    static void writeRun(JsonGenerator json, @Nullable MadeUpRows madeUp) throws IOException {
        if (madeUp != null) {
            json.writeObjectFieldStart("made_up");
            json.writeNumberField("rows", madeUp.options().count());
            json.writeNumberField("seed", madeUp.options().seed());
            json.writeEndObject();
        }
    }

    static void writeTable(JsonGenerator json, @Nullable MadeUpRows madeUp, String table) throws IOException {
        if (madeUp == null) {
            return;
        }
        json.writeBooleanField("made_up", madeUp.filled().contains(table));
        TableVerdict verdict = madeUp.verdicts().get(table);
        if (verdict != null) {
            json.writeObjectFieldStart("target");
            json.writeStringField("verdict", verdict.kind().key());
            json.writeStringField("detail", verdict.detail());
            JsonWriter.strings(json, "warnings", verdict.warnings());
            json.writeEndObject();
        }
    }

    private static String describe(TableVerdict verdict) {
        boolean wasWarned = verdict.needsAttention() && !verdict.warnings().isEmpty();
        return words(verdict.kind())
                + (verdict.detail().isEmpty() ? "" : ": " + verdict.detail())
                + (wasWarned ? " (it has the warning " + String.join(", ", verdict.warnings()) + ")" : "");
    }

    private static String words(TableVerdict.Kind kind) {
        return kind.key().replace('_', ' ');
    }
}
