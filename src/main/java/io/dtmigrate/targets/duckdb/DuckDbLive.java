package io.dtmigrate.targets.duckdb;

import io.dtmigrate.targets.JdbcDriver;
import io.dtmigrate.targets.LiveDialect;
import io.dtmigrate.targets.LiveTarget;
import io.dtmigrate.targets.QualifiedName;
import io.dtmigrate.targets.Refusal;
import io.dtmigrate.targets.StoredObject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** DuckDB over JDBC. */
final class DuckDbLive extends LiveDialect.Standard implements LiveTarget {
    @Override
    public Optional<JdbcDriver> driver() {
        var embedded = new JdbcDriver.Embedded(Map.of("autoinstall_known_extensions", "false"), "duckdb.read_only");
        return Optional.of(new JdbcDriver("jdbc:duckdb:", "org.duckdb.DuckDBDriver", null, embedded));
    }

    @Override
    public String template(Conversion conversion) {
        return switch (conversion) {
            case TEXT -> "CAST($x AS VARCHAR)";
            case DATE_TEXT -> "STRFTIME($x, '%Y-%m-%d')";
            case TIME_TEXT -> "STRFTIME(DATE '2000-01-01' + $x, '%H:%M:%S.%f')";
            case WALL_CLOCK_TEXT -> "STRFTIME($x, '%Y-%m-%d %H:%M:%S.%f')";
            case EPOCH_MICROSECONDS -> "EPOCH_US($x)";
            case HEX_TEXT -> "HEX($x)";
            case HEX_NUMBER -> "CAST('0x' || $x AS BIGINT)";
            case JSON_TEXT -> "CAST(CAST($x AS JSON) AS VARCHAR)";
        };
    }

    @Override
    public String fromJson(String text, String type) {
        return "CAST(CAST(" + text + " AS JSON) AS " + (type.isEmpty() ? "JSON" : type) + ")";
    }

    @Override
    public Optional<String> asOf(Instant instant) {
        return Optional.empty();
    }

    @Override
    public boolean hasBackslashEscapes() {
        return false;
    }

    @Override
    public String plainError(String message) {
        return message.replaceFirst("^.* closed pending query result\nError: ", "");
    }

    @Override
    public Optional<StoredObject> describe(QualifiedName name, Lookup target) throws Refusal {
        List<List<String>> view =
                target.rows("SELECT sql FROM duckdb_views() WHERE NOT internal AND " + isNamed("view_name", name));
        if (!view.isEmpty()) {
            return Optional.of(
                    new StoredObject("VIEW", List.of(), stable(view.get(0).get(0))));
        }
        try {
            List<List<String>> columns = target.rows(
                    "SELECT name, type, \"notnull\" FROM pragma_table_info(" + literal(name.sql()) + ") ORDER BY cid");
            return Optional.of(new StoredObject(
                    "TABLE",
                    columns.stream()
                            .map(row ->
                                    new StoredObject.StoredColumn(row.get(0), row.get(1), Boolean.valueOf(row.get(2))))
                            .toList(),
                    ""));
        } catch (Refusal e) {
            if (e.reason().contains("does not exist")) {
                return Optional.empty();
            }
            throw e;
        }
    }

    @Override
    public Optional<StoredObject> describeFunction(QualifiedName name, Lookup target) throws Refusal {
        List<List<String>> macros = target.rows(
                "SELECT CAST(parameters AS VARCHAR), macro_definition FROM duckdb_functions() WHERE NOT internal AND "
                        + isNamed("function_name", name) + " ORDER BY ALL");
        return macros.isEmpty()
                ? Optional.empty()
                : Optional.of(new StoredObject("FUNCTION", List.of(), stable(macros.toString())));
    }

    @Override
    public String comment(QualifiedName table, @Nullable String column, String comment) {
        return "COMMENT ON " + (column == null ? "TABLE " + table : "COLUMN " + table + "." + column) + " IS "
                + comment;
    }

    /** ADD COLUMN only appends, and takes no constraint. A table with an index or a key is refused, which would lose it. */
    @Override
    public List<String> redefine(QualifiedName table, String replace, String columns) {
        return List.of(
                "SELECT error('this would lose an index or a constraint that was added by hand') FROM duckdb_tables() WHERE index_count + check_constraint_count > 0 AND "
                        + isNamed("table_name", table),
                "CREATE TEMP TABLE dtmigrate_rows AS SELECT * FROM " + table,
                replace,
                "INSERT INTO " + table + " (" + columns + ") SELECT " + columns + " FROM dtmigrate_rows",
                "DROP TABLE dtmigrate_rows");
    }

    /**
     * The settings make the commit a checkpoint, with nothing written to the log. DuckDB 1.5 cannot replay a logged ALTER
     * or COMMENT on a table whose default calls a function, so a killed deploy would leave a file that does not open.
     */
    @Override
    public Optional<String> asOneChange(List<String> statements) {
        return Optional.of("""
                BEGIN;
                SET checkpoint_threshold = '0b';
                SET auto_checkpoint_skip_wal_threshold = 0;
                %s;
                COMMIT;
                RESET checkpoint_threshold;
                RESET auto_checkpoint_skip_wal_threshold""".formatted(String.join(";\n", statements)));
    }

    @Override
    public Optional<String> overwrite(QualifiedName table, String query) {
        return Optional.empty();
    }

    @Override
    public boolean hasDynamicTables() {
        return false;
    }

    /** A type is printed as {@code DECIMAL(10, 2)} or {@code "TIME"} at first, and without spaces or quotes once it is saved. */
    private static String stable(String definition) {
        return definition.replaceAll("('[^']*+')|[\\s\"]", "$1");
    }

    /** A condition on a row of a catalog function. In {@code lake.t}, {@code lake} may also be a database. */
    private String isNamed(String column, QualifiedName name) {
        String schema = name.parts().size() > 1 ? literal(name.fromEnd(1)) : "LOWER(CURRENT_SCHEMA())";
        String database = name.parts().size() > 2 ? literal(name.fromEnd(2)) : "LOWER(CURRENT_DATABASE())";
        return "LOWER(%s) = %s AND (LOWER(database_name), LOWER(schema_name)) IN ((%s, %s), (%s, 'main'))"
                .formatted(
                        column,
                        literal(name.fromEnd(0)),
                        database,
                        schema,
                        name.parts().size() == 2 ? schema : "''");
    }
}
