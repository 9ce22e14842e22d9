package io.dtmigrate.rehearse.generate;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.ColumnDefinition;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.link.ObjectId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The slots of one table that could be filled. */
final class SourceColumns {
    final ObjectId id;
    final Map<String, Slot> slots = new LinkedHashMap<>();

    /** The columns of each primary key and unique constraint. */
    final List<List<String>> keys = new ArrayList<>();

    /** The most tables that are joined in one relation that has this one. */
    int widestJoin = 1;

    /** The most times that one relation joins this table. */
    int mostUses = 1;

    /** Whether a query groups this table alone and tests the groups, as {@code HAVING COUNT(*) > 5} does. */
    boolean hasGroupsTested;

    SourceColumns(ObjectId id) {
        this.id = id;
    }

    Slot slot(String name, Type type) {
        return slots.computeIfAbsent(name, key -> new Slot(id, name, type));
    }

    /** Takes the keys from its {@code CREATE TABLE}. A foreign key needs nothing: only joins must meet. */
    void declare(Statement.Command creation) {
        creation.options()
                .forEach(option -> addKey(
                        option,
                        option.values(Ident.class).stream().map(Ident::key).toList()));
        for (ColumnDefinition column : creation.columns()) {
            column.options()
                    .forEach(option -> addKey(option, List.of(column.name().key())));
        }
    }

    private void addKey(Clause option, List<String> columns) {
        if (List.of("PRIMARY KEY", "UNIQUE", "IDENTITY").contains(option.key()) && !columns.isEmpty()) {
            keys.add(columns);
        }
    }
}
