package io.dtmigrate.emit.move;

import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.print.Comments;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table whose rows are moved.
 *
 * @param name on the target
 * @param folder of its files, within each {@link Round}
 * @param columns empty if the project does not give them
 * @param deployed whether {@code deploy.sql} creates it
 * @param keepsHistory whether Snowflake can read it as of an earlier instant
 * @param remarks what its reader must know, as in the warnings
 */
record MovedTable(
        ObjectId id,
        ObjectName name,
        String folder,
        List<MovedColumn> columns,
        @Nullable MovedColumn watermark,
        boolean deployed,
        boolean keepsHistory,
        List<String> remarks) {

    /** The field of the one extra row in each folder. That row makes a file for an empty table, and counts the others. */
    static final String ROWS = "dtmigrate_rows";

    /** That row also has the version of the files' format. */
    static final String FORMAT = "dtmigrate_format";

    /** Raise it with any change to what the files hold, so that no load misreads those of another release. */
    static final String FORMAT_VERSION = "'1'";

    /** In a catch-up, that row also has the watermark from which rows were unloaded. */
    static final String SINCE = "dtmigrate_since";

    /** And how many rows Snowflake has before it. */
    static final String OLDER = "dtmigrate_older";

    MovedTable with(MovedColumn mark) {
        return new MovedTable(id, name, folder, columns, mark, deployed, keepsHistory, remarks);
    }

    /** The comment above its statements. */
    String heading() {
        return Comments.of(
                String.join("\n", id.text(), String.join("\n", remarks)).strip());
    }
}
