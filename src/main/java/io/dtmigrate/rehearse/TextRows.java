package io.dtmigrate.rehearse;

import java.io.IOException;
import java.sql.SQLDataException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows whose values are text, such as those of a CSV or JSON file. They can be read more than once. */
interface TextRows {
    /**
     * One value that is not NULL.
     *
     * @param json its spelling in a JSON file, where a string has quotes; null if it comes from elsewhere
     */
    record Cell(String text, @Nullable String json) {}

    /** Takes each row in turn. */
    interface RowConsumer {
        /** The row has its values by the names of their columns, as written. A NULL is a null. */
        void accept(long line, Map<String, @Nullable Cell> row) throws IOException, SQLDataException;
    }

    /** Throws {@link SQLDataException} with a message that starts with the line, if the rows are malformed. */
    void read(RowConsumer consumer) throws IOException, SQLDataException;

    /** A row's place, for a message. */
    default String place(long line) {
        return "line " + line;
    }

    /** The names of the columns, if the source lists them apart from its rows. */
    default List<String> header() throws IOException, SQLDataException {
        return List.of();
    }
}
