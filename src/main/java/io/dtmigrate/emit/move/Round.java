package io.dtmigrate.emit.move;

import org.jspecify.annotations.Nullable;

/** A pair of scripts, with files of its own. */
enum Round {
    FULL("full", ""),
    /** Of a table with a watermark, the rows since the full round; of any other, all rows again. */
    CATCH_UP("catch-up", "catch-up-");

    final String unloadFile;
    final String loadFile;
    private final String folder;

    Round(String folder, String prefix) {
        this.folder = folder;
        unloadFile = prefix + "unload.sql";
        loadFile = prefix + "load.sql";
    }

    /** All that the scripts write or remove is under {@code dtmigrate/}, whatever else the stage holds. */
    static String folder(String part, MovedTable table) {
        return "dtmigrate/" + part + "/" + table.folder() + "/";
    }

    String folder(MovedTable table) {
        return folder(folder, table);
    }

    /** The column that picks the table's rows in this round; null for all rows. */
    @Nullable
    MovedColumn watermark(MovedTable table) {
        return this == CATCH_UP ? table.watermark() : null;
    }
}
