package io.dtmigrate.targets.outputs;

import io.dtmigrate.print.Comments;
import io.dtmigrate.targets.PlannedObject;
import java.util.List;

/** A script that refreshes dynamic tables in order. */
final class RefreshScript {
    private RefreshScript() {}

    /** Singdata's client misses a SET that follows a comment, so the comments before one stand after it. */
    static String of(String header, List<PlannedObject> tables) {
        StringBuilder script = new StringBuilder();
        StringBuilder comments = new StringBuilder(Comments.of(header)).append('\n');
        for (PlannedObject table : tables) {
            String sql = table.refreshSql().strip() + "\n";
            if (table.isDeployable()) {
                int start = table.forcesFullRefresh() ? sql.indexOf('\n') + 1 : 0;
                script.append(sql, 0, start).append(comments).append(sql, start, sql.length());
                comments.setLength(0);
            } else {
                comments.append(sql);
            }
        }
        return script.append(comments).toString();
    }
}
