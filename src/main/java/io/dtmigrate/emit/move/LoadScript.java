package io.dtmigrate.emit.move;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.print.Printer;
import io.dtmigrate.targets.LiveDialect;
import io.dtmigrate.targets.MoveDialect;
import io.dtmigrate.targets.Target;
import io.dtmigrate.targets.outputs.SchemaTracker;
import io.dtmigrate.translate.ProjectContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Writes the target's side of a {@link Round}: first a check of every table's files, and then the loads. */
final class LoadScript {
    private final Target target;
    private final LiveDialect live;
    private final MoveDialect moves;
    private final boolean zonedTimestamps;
    private final String root;
    private final Round round;

    /** Takes the volume or the location as {@code root}. */
    LoadScript(ProjectContext project, LiveDialect live, String root, Round round) {
        target = project.target();
        moves = target.ddl().moves();
        zonedTimestamps = project.settings().zonedTimestamps();
        this.live = live;
        this.root = root;
        this.round = round;
    }

    String text(List<MovedTable> tables) {
        StringBuilder script = new StringBuilder("""
                -- Replaces each table's rows with %s. It is safe to run again.
                -- Deploy before it, and again after it. Use a client that stops at an error:
                --   %s %s

                -- Nothing is changed unless the files of every table are complete.
                """.formatted(
                round == Round.FULL ? "those that unload.sql wrote" : "those of the catch-up, from its watermark on",
                moves.client(),
                round.loadFile));
        tables.forEach(table -> checks(table).forEach(check -> script.append(check + ";\n")));
        SchemaTracker schemas = new SchemaTracker(target);
        if (!tables.stream().allMatch(MovedTable::deployed)) {
            script.append(
                    "\n-- Deploy cannot make a table from one that is created below. If one is missing, deploy and run this again.\n");
        }
        for (MovedTable table : tables) {
            script.append("\n" + table.heading() + "\n");
            if (!table.deployed()) {
                script.append(schemas.before(table.name(), "\n") + create(table) + ";\n");
            }
            MovedColumn watermark = round.watermark(table);
            (watermark == null ? overwrite(table, rows(table, round)) : catchUp(table, watermark))
                    .forEach(statement -> script.append(statement + ";\n"));
        }
        return script.toString();
    }

    private List<String> checks(MovedTable table) {
        List<String> conditions = new ArrayList<>();
        conditions.add(require(
                "COUNT(NULLIF(" + MovedTable.FORMAT + ", " + MovedTable.FORMAT_VERSION + ")) = 0",
                table,
                "another release of dtmigrate wrote the unload. Use the scripts of one translation."));
        conditions.add(require(
                "COUNT(*) - 1 = " + figure(MovedTable.ROWS),
                table,
                "files are missing or doubled. Run " + round.unloadFile + " again."));
        List<String> kept = table.columns().stream()
                .filter(this::canFailToNull)
                .map(column -> "COUNT(" + field(column) + ") = COUNT(" + loaded(column, field(column)) + ")")
                .toList();
        if (!kept.isEmpty()) {
            conditions.add(require(
                    String.join("\n  AND ", kept),
                    table,
                    "a value would become NULL: an integer over 64 bits, or JSON that is not standard."));
        }
        List<String> checks = new ArrayList<>();
        conditions.forEach(condition -> checks.add("SELECT " + condition + "\nFROM " + files(table, round)));
        MovedColumn watermark = round.watermark(table);
        if (watermark != null) {
            String older = moves.deletesRows()
                    ? "FROM " + name(table) + "\nWHERE " + column(watermark) + " < " + since(table, watermark)
                    : "FROM " + files(table, Round.FULL) + "\nWHERE " + isOlderInFile(table, watermark);
            checks.add(
                    "SELECT "
                            + require(
                                    "(SELECT COUNT(*) " + older + ")\n= " + ofExtraRow(table, figure(MovedTable.OLDER)),
                                    table,
                                    "the rows before the watermark are not those on Snowflake. Run unload.sql and load.sql again."));
        }
        return checks;
    }

    private boolean canFailToNull(MovedColumn column) {
        Type type = column.type();
        return type.element() != null
                || type.isStructured()
                || (moves.failsToNull() && (type.is(Type.Kind.INTEGER) || type.isJson()));
    }

    /** Without DELETE, the older rows come from the files of the full round. */
    private List<String> catchUp(MovedTable table, MovedColumn watermark) {
        if (!moves.deletesRows()) {
            return overwrite(
                    table,
                    rows(table, Round.FULL) + " AND " + isOlderInFile(table, watermark) + "\nUNION ALL\n"
                            + rows(table, round));
        }
        return moves.together(List.of(
                "DELETE FROM " + name(table) + "\nWHERE COALESCE(" + column(watermark) + " >= "
                        + since(table, watermark) + ", TRUE)",
                "INSERT INTO " + name(table) + " " + columns(table) + "\n" + rows(table, round)));
    }

    private List<String> overwrite(MovedTable table, String query) {
        return moves.overwrite(name(table), columns(table), query);
    }

    private String create(MovedTable table) {
        String head = "CREATE TABLE IF NOT EXISTS " + name(table);
        return table.columns().isEmpty()
                ? head + " AS\n" + rows(table, round) + " LIMIT 0"
                : table.columns().stream()
                        .map(column -> column(column) + " " + typeName(column.type()))
                        .collect(Collectors.joining(", ", head + " (", ")"));
    }

    private String rows(MovedTable table, Round of) {
        List<String> values = table.columns().stream()
                .map(column -> loaded(column, field(column)))
                .toList();
        return Sql.select(
                        values.isEmpty() ? List.of(moves.allBut(List.of(MovedTable.ROWS, MovedTable.FORMAT))) : values)
                + "\nFROM " + files(table, of) + "\nWHERE " + MovedTable.ROWS + " IS NULL";
    }

    /** The value that a file's field stands for. */
    private String loaded(MovedColumn column, String field) {
        Type type = column.type();
        return switch (type.kind()) {
            case BINARY -> "UNHEX(" + field + ")";
            case VARIANT, OBJECT, ARRAY, MAP, STRUCT -> live.fromJson(field, type.isJson() ? "" : typeName(type));
            case VECTOR ->
                "CAST(" + live.fromJson(field, typeName(Type.arrayOf(type.member(0)))) + " AS " + typeName(type) + ")";
            case INTEGER, NUMBER, DATE, TIME, NTZ, LTZ, TZ -> "CAST(" + field + " AS " + typeName(type) + ")";
            case FLOAT, TEXT, BOOLEAN, NULL, UNKNOWN, INTERVAL -> field;
        };
    }

    private String typeName(Type type) {
        return target.queries()
                .types()
                .apply(zonedTimestamps && type.is(Type.Kind.NTZ) ? Type.of(Type.Kind.LTZ) : type);
    }

    private String isOlderInFile(MovedTable table, MovedColumn watermark) {
        return loaded(watermark, field(watermark)) + " < " + since(table, watermark);
    }

    private String since(MovedTable table, MovedColumn watermark) {
        return ofExtraRow(table, loaded(watermark, "MAX(" + MovedTable.SINCE + ")"));
    }

    private String ofExtraRow(MovedTable table, String aggregate) {
        return "(SELECT " + aggregate + "\n  FROM " + files(table, round) + ")";
    }

    private static String figure(String field) {
        return "CAST(MAX(" + field + ") AS BIGINT)";
    }

    private String require(String condition, MovedTable table, String fault) {
        return moves.require(condition, target.dialect().string(table.folder() + ": " + fault));
    }

    private String files(MovedTable table, Round of) {
        return moves.files(root, of.folder(table));
    }

    private String name(MovedTable table) {
        return Printer.print(table.name(), target.dialect());
    }

    private String columns(MovedTable table) {
        return table.columns().isEmpty()
                ? ""
                : table.columns().stream().map(this::column).collect(Collectors.joining(", ", "(", ")"));
    }

    private String column(MovedColumn column) {
        return Printer.print(Ident.ofKey(column.key()), target.dialect());
    }

    private String field(MovedColumn column) {
        return target.dialect().name(column.field());
    }
}
