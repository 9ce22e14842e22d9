package io.dtmigrate.targets.sparksql;

import io.dtmigrate.targets.DescribeOutput;
import io.dtmigrate.targets.LiveTarget;
import io.dtmigrate.targets.QualifiedName;
import io.dtmigrate.targets.Refusal;
import io.dtmigrate.targets.StoredObject;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spark over JDBC, which Databricks extends. */
public class SparkSqlLive implements LiveTarget {
    @Override
    public String template(Conversion conversion) {
        return switch (conversion) {
            case TEXT -> "CAST($x AS STRING)";
            case DATE_TEXT -> "DATE_FORMAT($x, 'yyyy-MM-dd')";
            case TIME_TEXT -> "DATE_FORMAT($x, 'HH:mm:ss.SSSSSS')";
            case WALL_CLOCK_TEXT -> "DATE_FORMAT($x, 'yyyy-MM-dd HH:mm:ss.SSSSSS')";
            case EPOCH_MICROSECONDS -> "UNIX_MICROS($x)";
            case HEX_TEXT -> "HEX($x)";
            case HEX_NUMBER -> "CAST(CONV($x, 16, 10) AS DECIMAL(38, 0))";
            case JSON_TEXT -> "TO_JSON($x)";
        };
    }

    /** Spark's driver fails on a VARIANT, and has one name for both timestamps and for all arrays. */
    @Override
    public boolean describesQueries() {
        return true;
    }

    /** Spark's server puts the names of exceptions before the message, and its stack after it. */
    @Override
    public String plainError(String message) {
        return message.replaceFirst("(?s)\\n\\tat .*", "")
                .replaceFirst("^[\\w.]+: Error running query: (\\[[\\w.]+] )?[\\w.]+: ", "");
    }

    @Override
    public Optional<StoredObject> describe(QualifiedName name, Lookup target) throws Refusal {
        return rowsIfFound("DESCRIBE TABLE EXTENDED " + name, target)
                .map(DescribeOutput::new)
                .map(output -> new StoredObject(
                        switch (output.value("Type")) {
                            case "VIEW" -> "VIEW";
                            case "MATERIALIZED_VIEW" -> "MATERIALIZED VIEW";
                            default -> "TABLE";
                        },
                        output.columns().stream()
                                .map(row -> new StoredObject.StoredColumn(row.get(0), row.get(1), null))
                                .toList(),
                        output.value("View Text") + output.value("Refresh Schedule")));
    }

    @Override
    public Optional<StoredObject> describeFunction(QualifiedName name, Lookup target) throws Refusal {
        return rowsIfFound("DESCRIBE FUNCTION EXTENDED " + name, target)
                .map(rows -> new StoredObject("FUNCTION", List.of(), rows.toString()));
    }

    @Override
    public String comment(QualifiedName table, @Nullable String column, String comment) {
        return column == null
                ? "COMMENT ON TABLE " + table + " IS " + comment
                : "ALTER TABLE " + table + " ALTER COLUMN " + column + " COMMENT " + comment;
    }

    @Override
    public Optional<String> overwrite(QualifiedName table, String query) {
        return Optional.of("INSERT OVERWRITE TABLE " + table + " BY NAME\n" + query);
    }

    /** Iceberg's do, and Parquet's do not. */
    @Override
    public boolean replacesTables() {
        return false;
    }

    /** A materialized view exists only inside a pipeline. */
    @Override
    public boolean hasDynamicTables() {
        return false;
    }

    /** Every message has the name of its error condition, whatever the driver. */
    private static Optional<List<List<String>>> rowsIfFound(String sql, Lookup target) throws Refusal {
        try {
            return Optional.of(target.rows(sql));
        } catch (Refusal e) {
            if (Stream.of("TABLE_OR_VIEW_NOT_FOUND", "SCHEMA_NOT_FOUND", "UNRESOLVED_ROUTINE", "ROUTINE_NOT_FOUND")
                    .anyMatch(e.reason()::contains)) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
