package io.dtmigrate.targets.outputs;

import io.dtmigrate.print.Comments;
import io.dtmigrate.targets.PlannedObject;
import java.util.List;

/** A script that refreshes dynamic tables in order. */
final class RefreshScript {
    private RefreshScript() {}

    static String of(String header, List<PlannedObject> tables) {
        StringBuilder script = new StringBuilder(Comments.of(header)).append('\n');
        tables.forEach(table -> script.append(table.refreshSql().strip()).append('\n'));
        return ClientSettings.aboveComments(script.toString());
    }
}
