package io.dtmigrate.emit.move;

import java.util.List;

/** The layout that the scripts share. */
final class Sql {
    private Sql() {}

    static String select(List<String> items) {
        return items.size() == 1 ? "SELECT " + items.get(0) : "SELECT\n  " + String.join(",\n  ", items);
    }
}
