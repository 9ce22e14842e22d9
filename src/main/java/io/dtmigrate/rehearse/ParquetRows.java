package io.dtmigrate.rehearse;

import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.Type;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows of a Parquet file as text, so that they are converted to a table's types as those of any other file are. */
final class ParquetRows implements TextRows {
    private final Sandbox sandbox;
    private final String source;
    private final List<Field> declared;

    /** DuckDB's type for each column of the file. */
    private final Map<String, String> types = new LinkedHashMap<>();

    ParquetRows(Path file, List<Field> declared, Sandbox sandbox) throws SQLException {
        this.sandbox = sandbox;
        this.declared = declared;
        // A folder such as day=1 in the path must not become a column.
        source = "read_parquet(" + Sandbox.string(file.toString()) + ", hive_partitioning = false)";
        sandbox.texts("DESCRIBE " + query())
                .forEach(row -> types.put(String.valueOf(row.get(0)), String.valueOf(row.get(1))));
    }

    /** The rows with the file's own types. */
    String query() {
        return "SELECT * FROM " + source;
    }

    /** Whether each column has its declared type already, with no length or precision left to apply. */
    boolean fitsAsItIs(Function<Type, String> typeNames) {
        return types.entrySet().stream().allMatch(column -> {
            Type type = RowLoader.declaredType(column.getKey(), declared);
            return !type.isUnknown()
                    && type.droppedDigits() == 0
                    && !(type.is(Type.Kind.TEXT) && type.precision() > 0)
                    && typeNames.apply(type).replace(", ", ",").equals(column.getValue());
        });
    }

    @Override
    public String place(long line) {
        return "row " + line;
    }

    @Override
    public List<String> header() {
        return List.copyOf(types.keySet());
    }

    @Override
    public void read(RowConsumer consumer) throws IOException, SQLDataException {
        List<String> names = header();
        String texts = String.join(", ", names.stream().map(this::text).toList());
        try (ResultSet rows = sandbox.open("SELECT " + texts + " FROM " + source)) {
            for (long number = 1; rows.next(); number++) {
                Map<String, @Nullable Cell> row = new LinkedHashMap<>();
                for (int at = 0; at < names.size(); at++) {
                    String text = rows.getString(at + 1);
                    row.put(names.get(at), text == null ? null : new Cell(text, null));
                }
                consumer.accept(number, row);
            }
        } catch (SQLException e) {
            throw new SQLDataException(Sandbox.reason(e), e);
        }
    }

    /** SQL for a column as text that its declared type takes. */
    private String text(String name) {
        String from = types.getOrDefault(name, "");
        Type to = RowLoader.declaredType(name, declared);
        String value = "$x";
        if (from.equals("BLOB")) {
            value = to.is(Type.Kind.BINARY) ? "HEX($x)" : "DECODE($x)";
        } else if (from.matches("(STRUCT|MAP).*|.*]") || (to.isJson() && !from.equals("VARCHAR"))) {
            value = "TO_JSON($x)";
        } else if (from.equals("BOOLEAN") && to.isExact()) {
            value = "CAST($x AS INTEGER)";
        } else if (from.matches(".*INT.*|DECIMAL.*") && to.is(Type.Kind.BOOLEAN)) {
            value = "$x <> 0";
        } else if (from.startsWith("TIMESTAMP") && to.is(Type.Kind.TIME)) {
            value = "CAST(CAST($x AS TIMESTAMP) AS TIME)";
        }
        return "CAST(" + value.replace("$x", Sandbox.DIALECT.quote(name)) + " AS VARCHAR)";
    }
}
