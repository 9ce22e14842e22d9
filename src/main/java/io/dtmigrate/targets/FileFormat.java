package io.dtmigrate.targets;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * How files are laid out, with Snowflake's defaults filled in. All but the type and the compression are for CSV.
 *
 * @param compression in lower case; empty for none, and {@code auto} if it is not known
 * @param lineEnd empty for a line break
 * @param quote empty if fields are never enclosed
 * @param escape empty if a quote is doubled
 * @param nullText what stands for NULL besides an empty field; empty if nothing does
 * @param zone that of timestamps that name none; empty if no field needs one, or if it is not known
 */
public record FileFormat(
        Kind kind,
        String compression,
        String separator,
        String lineEnd,
        boolean hasHeader,
        String quote,
        String escape,
        String nullText,
        String zone) {
    /** {@code LINES} gives each line whole, as one field of text, and {@code DOCUMENT} each file. */
    public enum Kind {
        CSV,
        LINES,
        DOCUMENT,
        PARQUET,
        ORC;

        public boolean isJson() {
            return this == LINES || this == DOCUMENT;
        }

        public boolean isText() {
            return this == CSV || isJson();
        }

        /** The word for the reader that reads it. */
        public String reader() {
            return isText() ? "CSV" : name();
        }
    }

    public FileFormat in(String timeZone) {
        return new FileFormat(kind, compression, separator, lineEnd, hasHeader, quote, escape, nullText, timeZone);
    }

    public FileFormat quoted() {
        return new FileFormat(kind, compression, separator, lineEnd, hasHeader, "\"", escape, nullText, zone);
    }

    public Map<String, String> writeOptions() {
        Map<String, String> options = options();
        options.remove("multiLine");
        return options;
    }

    /** The options that Singdata and Databricks name alike. JSON is read as CSV, with delimiters that it cannot hold. */
    public Map<String, String> options() {
        Map<String, String> options = new LinkedHashMap<>();
        if (kind.isJson()) {
            options.put("sep", "\1");
            options.put("lineSep", kind == Kind.DOCUMENT ? "\2" : "");
            options.put("quote", "\0");
        } else if (kind == Kind.CSV) {
            options.put("sep", separator.equals(",") ? "" : separator);
            options.put("lineSep", lineEnd);
            options.put("header", hasHeader ? "true" : "");
            options.put("quote", quote.isEmpty() ? "\0" : quote);
            options.put("escape", escape.isEmpty() ? quote : escape);
            options.put("multiLine", quote.isEmpty() ? "" : "true");
            options.put("nullValue", nullText);
            options.put("timeZone", zone);
        }
        options.values().removeIf(String::isEmpty);
        return options;
    }
}
