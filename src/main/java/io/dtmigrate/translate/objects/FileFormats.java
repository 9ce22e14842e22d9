package io.dtmigrate.translate.objects;

import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.diag.NeighbourCode;
import io.dtmigrate.link.Named;
import io.dtmigrate.targets.FileFormat;
import io.dtmigrate.translate.StatementContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects a load's file format from the COPY, a named file format or the stage. Targets need it written in each load. */
final class FileFormats {
    private static final Set<String> READ = Set.of(
            "TYPE",
            "FORMAT_NAME",
            "COMMENT",
            "COMPRESSION",
            "FIELD_DELIMITER",
            "RECORD_DELIMITER",
            "SKIP_HEADER",
            "PARSE_HEADER",
            "FIELD_OPTIONALLY_ENCLOSED_BY",
            "ESCAPE",
            "NULL_IF",
            "STRIP_OUTER_ARRAY",
            "FILE_EXTENSION");

    /** Options that are harmless at these values, which are their defaults. The default of any other is FALSE or AUTO. */
    private static final Map<String, String> DEFAULTS = Map.of(
            "EMPTY_FIELD_AS_NULL", "TRUE",
            "ERROR_ON_COLUMN_COUNT_MISMATCH", "TRUE",
            "SKIP_BYTE_ORDER_MARK", "TRUE",
            "MULTI_LINE", "TRUE",
            "BINARY_AS_TEXT", "TRUE",
            "BINARY_FORMAT", "HEX",
            "ENCODING", "UTF-?8",
            "ESCAPE_UNENCLOSED_FIELD", "\\\\|NONE");

    private final StatementContext context;
    private final Map<String, Clause> options = new LinkedHashMap<>();

    /** Reports an error if the format is not in the project. */
    FileFormats(StatementContext context, @Nullable Named stage) {
        this.context = context;
        Named owner = context.named.option("FILE_FORMAT") != null || stage == null ? context.named : stage;
        Clause format = owner.option("FILE_FORMAT");
        List<Clause> inline = format == null ? List.of() : format.values(Clause.class);
        Clause named = inline.isEmpty() ? format : Clause.find(inline, "FORMAT_NAME", "");
        Named definition =
                named == null ? null : context.project.index().findBeside(ObjectType.FILE_FORMAT, named, owner);
        if (definition != null
                && definition.scanned().outline() != null
                && !context.project.index().isAltered(definition)) {
            definition.clauses().forEach(option -> options.put(option.key(), option));
        } else if (named != null) {
            context.manual(
                    "the file format " + owner.session().text(named)
                            + " is not defined in the project, or is altered there",
                    "Add its CREATE FILE FORMAT, with its final options, to the input.");
        }
        inline.forEach(option -> options.put(option.key(), option));
        options.remove("");
    }

    private String text(String key, String ifAbsent) {
        Clause option = options.get(key);
        String text = option == null ? ifAbsent : option.text();
        return text.equalsIgnoreCase("NONE") ? "" : text;
    }

    String type() {
        return text("TYPE", "CSV").toUpperCase(Locale.ROOT);
    }

    /** The format of a load. It warns of each option that is lost. With COMPRESSION = AUTO, a .gz in the names means gzip. */
    FileFormat read(String fileNames) {
        String header = text("SKIP_HEADER", "0");
        if (!header.matches("[01]")) {
            refuse("SKIP_HEADER = " + header);
        }
        reportLost();
        boolean hasHeader = header.equals("1") || text("PARSE_HEADER", "").equalsIgnoreCase("TRUE");
        return format(fileNames.contains(".gz") ? "gzip" : "auto", hasHeader, nullText());
    }

    /** The format of an unload, which writes NULL as the first text of NULL_IF. */
    FileFormat written(boolean hasHeader) {
        if (!type().matches("CSV|PARQUET")) {
            context.manual("an unload has a translation only to CSV and Parquet", "Write one of those.");
        }
        reportLost();
        Clause nulls = options.get("NULL_IF");
        String nullText =
                nulls == null ? "\\N" : nulls.texts().stream().findFirst().orElse("");
        FileFormat format = format("gzip", hasHeader, nullText);
        // Snowflake escapes a delimiter in a bare field, and the targets can only quote one.
        return format.quote().isEmpty() ? format.quoted() : format;
    }

    private FileFormat format(String usualCompression, boolean hasHeader, String nullText) {
        String separator = text("FIELD_DELIMITER", ",");
        String lineEnd = text("RECORD_DELIMITER", "\n").replaceFirst("^\r?\n$", "");
        String compression = text("COMPRESSION", "AUTO").toLowerCase(Locale.ROOT);
        FileFormat.Kind kind = switch (type()) {
            case "PARQUET", "ORC" -> FileFormat.Kind.valueOf(type());
            case "JSON" ->
                text("STRIP_OUTER_ARRAY", "").equalsIgnoreCase("TRUE")
                        ? FileFormat.Kind.DOCUMENT
                        : FileFormat.Kind.LINES;
            default -> FileFormat.Kind.CSV;
        };
        if (!type().matches("CSV|JSON|PARQUET|ORC")) {
            refuse(type() + " files");
        } else if (separator.isEmpty() || separator.length() > 2 || lineEnd.length() > 2) {
            refuse("this delimiter");
        } else if (kind.isText() && !compression.matches("auto|gzip|zstd|")) {
            refuse("the compression " + compression);
        }
        return new FileFormat(
                kind,
                compression.equals("auto") ? usualCompression : compression,
                separator,
                lineEnd,
                hasHeader,
                text("FIELD_OPTIONALLY_ENCLOSED_BY", ""),
                text("ESCAPE", ""),
                nullText,
                "");
    }

    private String nullText() {
        Clause listed = options.get("NULL_IF");
        List<String> texts = listed == null
                ? List.of("\\N")
                : listed.texts().stream().distinct().toList();
        if (listed != null && texts.size() > (type().equals("CSV") ? 1 : 0)) {
            context.report(
                    NeighbourCode.LOAD_DIFFERS,
                    "NULL_IF carries over only for CSV, and for its first value, so other such text loads as it is",
                    "Turn it into NULL with NULLIF in a SELECT.");
        }
        return texts.isEmpty() ? "" : texts.get(0);
    }

    private void reportLost() {
        List<String> lost = options.values().stream()
                .filter(option -> !READ.contains(option.key())
                        && !option.text().matches("(?i)" + DEFAULTS.getOrDefault(option.key(), "FALSE|AUTO")))
                .map(Clause::key)
                .toList();
        if (!lost.isEmpty()) {
            context.report(
                    NeighbourCode.LOAD_DIFFERS,
                    "the file format loses " + String.join(", ", lost)
                            + ", so a field can load as other text, or as NULL",
                    "Convert those fields in a SELECT, and compare a sample of the rows.");
        }
    }

    private void refuse(String what) {
        context.manual(
                "a COPY with " + what + " has no translation for " + context.targetTitle(),
                "Convert the files to plain CSV, JSON or Parquet.");
    }
}
