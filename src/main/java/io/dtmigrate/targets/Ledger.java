package io.dtmigrate.targets;

import io.dtmigrate.ast.Expr.Literal;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import java.util.List;

/**
 * The table that lists the files which were loaded into a table, where the target keeps no such list.
 *
 * <p>Users keep it, and this is its format 1. A release that changes the format must say so in a row whose {@code source}
 * is {@code dtmigrate_format}, with the new number in {@code modified}.
 */
public record Ledger(ObjectName table) {
    public ObjectName name() {
        return table.beside(Ident.of(table.last().text() + "_loaded_files")).detached();
    }

    /** Its name for a message. */
    public String title() {
        return Forms.lowerCase(name(), ".");
    }

    /**
     * Makes it, and refuses one of a later format. A job also refuses a table whose rows came another way, since it would
     * load them again.
     */
    public List<Node> open(boolean forJob) {
        Form create = Form.of(
                "CREATE TABLE IF NOT EXISTS $1 (source STRING, path STRING, modified BIGINT, finished BOOLEAN)",
                name());
        Form format = Form.of(
                "SELECT ASSERT_TRUE(COUNT(*) = 0, $1)\nFROM $2 WHERE source = 'dtmigrate_format' AND modified > 1",
                Literal.of("A later release of dtmigrate wrote " + title() + ". Translate with that release."),
                name());
        Form rows = Form.of(
                "SELECT ASSERT_TRUE(r.n = 0 OR l.n > 0, $1)\nFROM (SELECT COUNT(*) AS n FROM $2) r"
                        + "\nCROSS JOIN (SELECT COUNT(*) AS n FROM $3) l",
                Literal.of("The table has rows, so first list the files that they came from in " + title() + "."),
                table,
                name());
        return forJob ? List.of(create, format, rows) : List.of(create, format);
    }
}
