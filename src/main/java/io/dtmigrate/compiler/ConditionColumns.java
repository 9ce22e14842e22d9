package io.dtmigrate.compiler;

import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.parse.SqlParser;
import io.dtmigrate.parse.SyntaxException;
import io.dtmigrate.source.UnusableException;
import io.dtmigrate.support.Workers;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds the columns that a condition in Snowflake's SQL names, with the parser alone. */
public final class ConditionColumns {
    private ConditionColumns() {}

    /** Each name once, as Snowflake stores it. Throws unless the text is one expression over the columns of one row. */
    public static Set<String> of(String condition) {
        Set<String> names = new LinkedHashSet<>();
        List<String> faults = new ArrayList<>();
        // The parser needs a worker's deep stack.
        Workers.run("Parsing", 1, only -> {
            try {
                Expr parsed = SqlParser.expression(condition);
                if (!Trees.find(parsed, Query.class).isEmpty()) {
                    faults.add("a condition cannot have a subquery");
                }
                for (Expr.Column column : Trees.find(parsed, Expr.Column.class)) {
                    if (column.parts().size() > 1) {
                        faults.add("name the column " + column.name().text() + " without its table");
                    }
                    names.add(column.name().key());
                }
            } catch (SyntaxException e) {
                faults.add(e.finding().message());
            }
        });
        if (!faults.isEmpty()) {
            throw new UnusableException(faults.get(0));
        }
        return names;
    }
}
