package io.dtmigrate.rehearse;

import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Src;
import io.dtmigrate.jdbc.Database;
import io.dtmigrate.jdbc.compare.TableRows;
import io.dtmigrate.link.Linked;
import io.dtmigrate.link.LinkedProject;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.print.Printer;
import io.dtmigrate.source.Texts;
import io.dtmigrate.source.UnusableException;
import io.dtmigrate.targets.LiveDialect;
import io.dtmigrate.targets.Refusal;
import io.dtmigrate.targets.Target;
import io.dtmigrate.targets.TypeFamily;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A schema on the real target that exists for one rehearsal. It is dropped when closed, also after Ctrl-C. */
final class ScratchSchema implements AutoCloseable {
    private static final Pattern NAME = Pattern.compile("([A-Za-z_]\\w*\\.)?[A-Za-z_]\\w*");

    private final Database database;
    private final Target target;
    private final ObjectName name;
    private final Thread atExit = new Thread(this::drop);
    private volatile boolean dropped;

    /** Creates it. The statement has no {@code IF NOT EXISTS}, so a schema that is someone else's is never used or dropped. */
    ScratchSchema(Database database, Target target, String written) {
        this.database = database;
        this.target = target;
        name = new ObjectName(Src.NONE, parts(written).stream().map(Ident::of).toList(), null);
        try {
            execute(Form.of("CREATE SCHEMA $1", name));
        } catch (Refusal e) {
            throw new UnusableException("the scratch schema " + written + " cannot be created: " + e.reason()
                    + "\nIt must not exist yet. Name another with --scratch.");
        }
        Runtime.getRuntime().addShutdownHook(atExit);
    }

    static List<String> parts(String written) {
        if (!NAME.matcher(written).matches()) {
            throw new UnusableException(
                    "--scratch must be SCHEMA or CATALOG.SCHEMA, in letters, digits and underscores");
        }
        return List.of(written.toLowerCase(Locale.ROOT).split("\\.", -1));
    }

    /** The {@code --map} rules that move every object of a project, and all that it reads, into the schema. */
    static Map<String, String> renames(LinkedProject project, String schema) {
        Set<ObjectId> objects = new LinkedHashSet<>();
        for (Linked statement : project.statements()) {
            statement.versions().forEach(version -> objects.add(version.id()));
            statement.reads().forEach(read -> objects.add(read.name()));
        }
        Map<String, String> renames = new LinkedHashMap<>();
        Set<String> taken = new HashSet<>();
        objects.stream().filter(object -> !object.object().isEmpty()).forEach(object -> {
            String own = object.object()
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[^a-z0-9_]", "_")
                    .replaceFirst("^(?=\\d)", "t");

            renames.put(
                    Sandbox.name(object.knownParts()),
                    String.join(".", parts(schema)) + "." + Texts.unique(own, "_", taken::add));
        });
        return renames;
    }

    /** Whether a name of the target lies in this schema. */
    boolean holds(List<String> parts) {
        return parts.subList(0, parts.size() - 1)
                .equals(name.parts().stream().map(Ident::text).toList());
    }

    LiveDialect dialect() {
        return database.dialect();
    }

    String quoted(List<String> parts) {
        return parts.stream().map(database.dialect()::quote).collect(Collectors.joining("."));
    }

    void execute(Node statement) throws Refusal {
        execute(Printer.print(statement, target.dialect()));
    }

    void execute(String statement) throws Refusal {
        if (dropped) {
            throw new UnusableException("the rehearsal was interrupted");
        }
        database.execute(statement, false);
    }

    /** Reads a table. Under {@code --timestamps zoned}, an instant there shows the wall clock that DuckDB holds. */
    TableRows read(List<String> parts, List<TypeFamily> expected, int most) throws Refusal {
        List<Database.Column> columns = database.columns(quoted(parts));
        List<TypeFamily> families = new ArrayList<>();
        for (Database.Column column : columns) {
            TypeFamily family = TypeFamily.of(column.type(), database.dialect());
            boolean wasWallClock =
                    families.size() < expected.size() && expected.get(families.size()) == TypeFamily.WALL_CLOCK;
            families.add(family == TypeFamily.INSTANT && wasWallClock ? TypeFamily.WALL_CLOCK : family);
        }
        List<String> names = columns.stream().map(Database.Column::name).toList();
        String query = TableRows.query(database.dialect(), quoted(parts), names, families) + " LIMIT " + most;
        return new TableRows(names, families, database.rowsWithNulls(query));
    }

    @Override
    public void close() {
        try {
            drop();
        } finally {
            try {
                Runtime.getRuntime().removeShutdownHook(atExit);
            } catch (IllegalStateException e) {
                // The JVM is stopping, and has run the hook.
            }
        }
    }

    private synchronized void drop() {
        if (dropped) {
            return;
        }
        dropped = true;
        try {
            for (Node statement : target.ddl().dropSchema(name, true)) {
                database.execute(Printer.print(statement, target.dialect()), true);
            }
        } catch (Refusal | UnusableException e) {
            throw new UnusableException("the scratch schema " + Printer.print(name, target.dialect())
                    + " is left on the target, so drop it by hand: " + e.getMessage());
        }
    }
}
