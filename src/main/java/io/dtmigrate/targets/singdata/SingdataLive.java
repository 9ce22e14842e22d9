package io.dtmigrate.targets.singdata;

import io.dtmigrate.targets.DescribeOutput;
import io.dtmigrate.targets.JdbcDriver;
import io.dtmigrate.targets.LiveTarget;
import io.dtmigrate.targets.QualifiedName;
import io.dtmigrate.targets.RefreshProbe;
import io.dtmigrate.targets.Refusal;
import io.dtmigrate.targets.StoredObject;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Singdata over JDBC. */
final class SingdataLive implements LiveTarget {
    private static final String NOT_NULL = " not null";
    private static final Pattern CAN_BE_INCREMENTAL =
            Pattern.compile("(?i)CanBeIncrementalized\\W*(?:Yes\\b|(No\\b.*))");

    @Override
    public Optional<JdbcDriver> driver() {
        return Optional.of(new JdbcDriver(
                "jdbc:clickzetta:",
                "com.clickzetta.client.jdbc.ClickZettaDriver",
                "com.clickzetta:clickzetta-java:2.0.0",
                null));
    }

    @Override
    public String template(Conversion conversion) {
        return switch (conversion) {
            case TEXT -> "CAST($x AS STRING)";
            case DATE_TEXT -> "DATE_FORMAT($x, 'yyyy-MM-dd')";
            case TIME_TEXT -> "DATE_FORMAT($x, 'HH:mm:ss.SSSSSS')";
            case WALL_CLOCK_TEXT -> "DATE_FORMAT($x, 'yyyy-MM-dd HH:mm:ss.SSSSSS')";
            case EPOCH_MICROSECONDS -> "TO_UNIX_TIMESTAMP_US($x)";
            case HEX_TEXT -> "HEX($x)";
            case HEX_NUMBER -> "CAST(CONV($x, 16, 10) AS DECIMAL(38, 0))";
            case JSON_TEXT -> "TO_JSON($x)";
        };
    }

    /** The manual promises no order, so there is no LIMIT. Singdata stores every name in lower case. */
    @Override
    public Optional<String> refreshHistory(List<String> name) {
        List<String> parts = name.stream()
                .map(part -> literal(part.toLowerCase(Locale.ROOT)))
                .toList();
        int last = parts.size() - 1;
        String schema = last == 0 ? "" : " AND schema_name = " + parts.get(last - 1);
        return Optional.of("SHOW DYNAMIC TABLE REFRESH HISTORY WHERE name = " + parts.get(last) + schema);
    }

    @Override
    public Optional<StoredObject> describe(QualifiedName name, Lookup target) throws Refusal {
        DescribeOutput output;
        try {
            output = new DescribeOutput(target.rows("DESC EXTENDED " + name));
        } catch (Refusal e) {
            if (e.reason().contains("table or view not found") || !isListed(name, target)) {
                return Optional.empty();
            }
            throw e;
        }
        String type = output.value("type").toUpperCase(Locale.ROOT).replace('_', ' ');
        return Optional.of(new StoredObject(
                List.of("VIEW", "DYNAMIC TABLE", "MATERIALIZED VIEW").contains(type) ? type : "TABLE",
                output.columns().stream().map(SingdataLive::column).toList(),
                Stream.of("view_original_text", "refresh_interval_second", "refresh_vcluster")
                        .map(output::value)
                        .collect(Collectors.joining("\n"))));
    }

    /** The manual gives neither the rows of this command nor its error. Creating a function again loses nothing. */
    @Override
    public Optional<StoredObject> describeFunction(QualifiedName name, Lookup target) {
        try {
            return Optional.of(new StoredObject(
                    "FUNCTION", List.of(), target.rows("DESC FUNCTION " + name).toString()));
        } catch (Refusal e) {
            return Optional.empty();
        }
    }

    @Override
    public List<String> widen(QualifiedName table, String column, String type) {
        return List.of("ALTER TABLE " + table + " CHANGE COLUMN " + column + " TYPE " + type);
    }

    @Override
    public String comment(QualifiedName table, @Nullable String column, String comment) {
        return "ALTER TABLE " + table + (column == null ? " SET" : " CHANGE COLUMN " + column) + " COMMENT " + comment;
    }

    @Override
    public Optional<String> overwrite(QualifiedName table, String query) {
        return Optional.of("INSERT OVERWRITE TABLE " + table + "\n" + query);
    }

    @Override
    public boolean fillsAtCreation() {
        return false;
    }

    /** The manual gives the field's name and its values, "Yes" and "No because ...", but not the layout. */
    @Override
    public Optional<RefreshProbe> refreshProbe(QualifiedName dynamicTable) {
        return Optional.of(new RefreshProbe(
                "SET cz.optimizer.explain.can.incrementalize = true",
                "EXPLAIN REFRESH DYNAMIC TABLE " + dynamicTable,
                CAN_BE_INCREMENTAL));
    }

    @Override
    public boolean deletesRows(String property) {
        return property.equalsIgnoreCase("data_lifecycle");
    }

    /** The manual does not give the error for a table whose schema is missing, so the listings decide. */
    private boolean isListed(QualifiedName name, Lookup target) throws Refusal {
        String schema = name.fromEnd(1);
        if (name.parts().size() > 2) {
            return true;
        }
        return (schema.isEmpty()
                        || target.rows("SHOW SCHEMAS").stream()
                                .anyMatch(row -> row.get(0).equals(schema)))
                && target.rows("SHOW TABLES" + (schema.isEmpty() ? "" : " IN " + quote(schema))).stream()
                        .anyMatch(row -> row.get(1).equals(name.fromEnd(0)));
    }

    /** The type reads {@code bigint} or {@code bigint not null}. */
    private static StoredObject.StoredColumn column(List<String> row) {
        String type = row.get(1).strip();
        boolean notNull = type.endsWith(NOT_NULL);
        return new StoredObject.StoredColumn(
                row.get(0), notNull ? type.substring(0, type.length() - NOT_NULL.length()) : type, notNull);
    }
}
