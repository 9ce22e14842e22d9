package io.dtmigrate.emit.move;

import io.dtmigrate.checks.SnowflakeText;
import io.dtmigrate.print.Dialect;
import java.util.ArrayList;
import java.util.List;

/** Writes Snowflake's side of a {@link Round}. */
final class UnloadScript {
    private static final Dialect SNOWFLAKE = new Dialect('"', Dialect.words("SELECT"), true);
    private static final String SINCE = "$" + MovedTable.SINCE;

    private final String stage;
    private final Round round;
    private final List<MovedTable> tables;

    UnloadScript(String stage, Round round, List<MovedTable> tables) {
        this.stage = stage;
        this.round = round;
        this.tables = tables;
    }

    String text() {
        StringBuilder script = new StringBuilder(
                round == Round.FULL
                        ? "-- Unloads each table to Parquet files, all as of one instant.\n"
                        : "-- Unloads the rows since unload.sql ran, and tables with no watermark whole, as of one instant.\n");
        script.append("""
                -- Run it on Snowflake in one session, with a role that no masking or row access policy holds back.
                -- Then run %s on the target. Each folder gets one extra row, which counts the others.

                SET dtmigrate_at = (SELECT CURRENT_TIMESTAMP());
                """.formatted(round.loadFile));
        if (round == Round.CATCH_UP) {
            script.append("CREATE OR REPLACE TEMPORARY FILE FORMAT " + format() + " TYPE = PARQUET;\n");
        }
        script.append("\n-- The files of earlier runs go first, so that a load never mixes two instants.\n");
        for (MovedTable table : tables) {
            oldFolders(table).forEach(folder -> script.append("REMOVE " + path(folder) + ";\n"));
        }
        for (MovedTable table : tables) {
            MovedColumn watermark = round.watermark(table);
            script.append("\n" + table.heading() + "\n")
                    .append(watermark == null ? whole(table) : since(table, watermark));
        }
        return script.toString();
    }

    /** A catch-up's files mean nothing after a new full round. */
    private List<String> oldFolders(MovedTable table) {
        List<String> folders = new ArrayList<>(List.of(round.folder(table)));
        if (round == Round.FULL && tables.stream().anyMatch(any -> any.watermark() != null)) {
            folders.add(Round.CATCH_UP.folder(table));
        }
        if (round == Round.FULL && table.watermark() != null) {
            folders.add(markFolder(table));
        }
        return folders;
    }

    /** The watermark is read first, so that it is never ahead of the rows of a table with no history. */
    private String whole(MovedTable table) {
        MovedColumn watermark = table.watermark();
        String mark = watermark == null
                ? ""
                : copy(
                        markFolder(table),
                        "SELECT "
                                + as(
                                        watermark.unloaded("MAX(" + SnowflakeText.name(watermark.key()) + ")"),
                                        MovedTable.SINCE)
                                + "\n" + from(table));
        return mark + copy(round.folder(table), rows(table, "", List.of(as("TO_VARCHAR(COUNT(*))", MovedTable.ROWS))));
    }

    /** Rows at the watermark itself are moved again, since more may have come with the same value. */
    private String since(MovedTable table, MovedColumn watermark) {
        String column = SnowflakeText.name(watermark.key());
        String since = watermark.readBack(SINCE);
        String older = "COUNT(CASE WHEN " + column + " < " + since + " THEN 1 END)";
        return "SET %s = (SELECT MAX($1:%s::VARCHAR)\n  FROM %s (FILE_FORMAT => %s));\n"
                        .formatted(
                                MovedTable.SINCE,
                                SnowflakeText.name(MovedTable.SINCE),
                                path(markFolder(table)),
                                SNOWFLAKE.string(format()))
                + copy(
                        round.folder(table),
                        rows(
                                table,
                                "\nWHERE %s >= %s\n  OR %s IS NULL OR %s IS NULL"
                                        .formatted(column, since, column, SINCE),
                                List.of(
                                        as("TO_VARCHAR(COUNT(*) - " + older + ")", MovedTable.ROWS),
                                        as("TO_VARCHAR(" + older + ")", MovedTable.OLDER),
                                        as("CAST(" + SINCE + " AS VARCHAR)", MovedTable.SINCE))));
    }

    private static String rows(MovedTable table, String filter, List<String> extraRow) {
        List<String> figures = new ArrayList<>(extraRow);
        figures.add(as(MovedTable.FORMAT_VERSION, MovedTable.FORMAT));
        List<String> items = table.columns().stream()
                .map(column -> as(column.unloaded(SnowflakeText.name(column.key())), column.field()))
                .toList();
        return Sql.select(items.isEmpty() ? List.of("*") : items) + "\n" + from(table) + filter
                + "\nUNION ALL BY NAME\n" + Sql.select(figures) + "\n" + from(table);
    }

    /** With the query's id in their names, the files of an attempt that Snowflake retries are removed. */
    private String copy(String folder, String query) {
        return "COPY INTO " + path(folder) + " FROM (\n" + query
                + "\n) FILE_FORMAT = (TYPE = PARQUET) HEADER = TRUE INCLUDE_QUERY_ID = TRUE MAX_FILE_SIZE = 256000000;\n";
    }

    private static String from(MovedTable table) {
        return "FROM " + SnowflakeText.name(table.id().knownParts())
                + (table.keepsHistory() ? " AT(TIMESTAMP => $dtmigrate_at::TIMESTAMP_LTZ)" : "");
    }

    private static String markFolder(MovedTable table) {
        return Round.folder("watermarks", table);
    }

    private String path(String folder) {
        return SNOWFLAKE.string("@" + stage + "/" + folder);
    }

    /** Beside the stage, since the session may have no schema. */
    private String format() {
        return stage.replaceFirst("(?:\"[^\"]*\"|[\\w$]+)$", "dtmigrate_parquet");
    }

    private static String as(String value, String field) {
        return value + " AS " + SnowflakeText.name(field);
    }
}
