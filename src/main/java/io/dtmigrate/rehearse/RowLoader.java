package io.dtmigrate.rehearse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.rehearse.TextRows.Cell;
import io.dtmigrate.source.Texts;
import io.dtmigrate.support.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Adds rows of text to a table. Each value is converted by its column's declared type, and the engine guesses nothing. */
final class RowLoader {
    private static final int LONGEST_SHOWN = 60;

    private final Sandbox sandbox;
    private final List<String> table;

    /** By name in upper case. A field's key is its name in the sandbox. */
    private final Map<String, Field> columns = new LinkedHashMap<>();

    /** The columns that some row names, with their keys in the staged file. The others keep their defaults. */
    private final Map<Field, String> named = new LinkedHashMap<>();

    /** For a table that exists. A column that is not declared takes its text by the engine's own cast. */
    RowLoader(Sandbox sandbox, List<String> table, List<Field> declared) throws SQLException {
        this.sandbox = sandbox;
        this.table = table;
        for (String name : sandbox.query("SELECT * FROM " + Sandbox.name(table) + " LIMIT 0")
                .columns()) {

            columns.put(name.toUpperCase(Locale.ROOT), new Field(name, declaredType(name, declared)));
        }
    }

    /** The names that rows may use, in upper case. */
    Set<String> names() {
        return columns.keySet();
    }

    /**
     * Adds all the rows, or none if one does not fit.
     *
     * @param staged a file that the sandbox may read, to hold the converted rows
     */
    void load(TextRows rows, Path staged) throws IOException, SQLException {
        named.clear();
        for (String name : rows.header()) {
            column(name, "the header");
        }
        try (JsonGenerator out = new JsonFactory().createGenerator(Files.newOutputStream(staged))) {
            rows.read((line, row) -> stage(rows.place(line), row, out));
        }
        if (!named.isEmpty()) {
            sandbox.execute(insert(staged));
        }
        Files.delete(staged);
    }

    /** A user's text for a message: short, on one line, and in quotes. */
    static String shown(String text) {
        return "'"
                + Texts.shortened(text, LONGEST_SHOWN)
                        .replaceAll("\\p{Cc}", " ")
                        .replace("'", "''") + "'";
    }

    private void stage(String place, Map<String, @Nullable Cell> row, JsonGenerator out)
            throws IOException, SQLDataException {
        out.writeStartObject();
        for (Map.Entry<String, @Nullable Cell> entry : row.entrySet()) {
            Field column = column(entry.getKey(), place);
            out.writeStringField(
                    named.computeIfAbsent(column, key -> "c" + named.size()), convert(entry.getValue(), column, place));
        }
        out.writeEndObject();
        out.writeRaw('\n');
    }

    private Field column(String name, String place) throws SQLDataException {
        Field column = columns.get(name.toUpperCase(Locale.ROOT));
        if (column == null) {
            throw new SQLDataException(place + " names " + Secrets.hide(shown(name))
                    + ", which is no column of the table. Its columns are " + Texts.firstFew(List.copyOf(names())));
        }
        return column;
    }

    private static @Nullable String convert(@Nullable Cell cell, Field column, String place) throws SQLDataException {
        Type type = column.type();
        String text = cell == null ? null : isNested(type) && cell.json() != null ? cell.json() : cell.text();
        // Many programs put quotes around every field, and "" is no value of any other type than text.
        if (text == null || (text.isEmpty() && !type.is(Type.Kind.TEXT) && !type.is(Type.Kind.BINARY))) {
            if (!type.nullable()) {
                throw new SQLDataException(place + ", column " + column.key() + ": it is NOT NULL, and has no value");
            }
            return null;
        }
        try {
            return TextValues.convert(text, type);
        } catch (SQLDataException e) {
            throw new SQLDataException(
                    place + ", column " + Secrets.hide(column.key() + ": " + shown(text)) + " " + e.getMessage(), e);
        }
    }

    private String insert(Path staged) {
        StringJoiner targets = new StringJoiner(", ");
        StringJoiner values = new StringJoiner(", ");
        StringJoiner texts = new StringJoiner(", ");
        named.forEach((column, key) -> {
            targets.add(Sandbox.DIALECT.quote(column.key()));
            values.add(isNested(column.type()) ? key + "::JSON" : key);
            texts.add(key + ": 'VARCHAR'");
        });
        return "INSERT INTO " + Sandbox.name(table) + " (" + targets + ") SELECT " + values + " FROM read_json("
                + Sandbox.string(staged.toString()) + ", format = 'newline_delimited', columns = {" + texts + "})";
    }

    static Type declaredType(String column, List<Field> declared) {
        return declared.stream()
                .filter(field -> field.key().equalsIgnoreCase(column))
                .findFirst()
                .map(Field::type)
                .orElse(Type.UNKNOWN);
    }

    /** Whether its values travel as JSON. */
    static boolean isNested(Type type) {
        return type.isJson() || type.is(Type.Kind.ARRAY) || type.isStructured();
    }
}
