package io.dtmigrate.rehearse;

import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.jdbc.compare.TableRows;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.link.Reference;
import io.dtmigrate.print.Printed;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.targets.RelationKind;
import io.dtmigrate.targets.TypeFamily;
import io.dtmigrate.translate.TranslatedProject;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the tables that a rehearsal built on DuckDB, to set them beside the real target's. */
record ReferenceTables(TranslatedProject project, Sandbox sandbox) {
    private static final int RERUNS = 12;

    /** An ORDER BY whose ties decide which rows are kept: one before LIMIT, or that of ROW_NUMBER. */
    private static final Pattern BEFORE_TIES = Pattern.compile(
            "(?i)\\bORDER\\s+BY\\b(?:[^()]|\\([^()]*+\\)){1,400}?(?=\\bLIMIT\\b)"
                    + "|\\bROW_NUMBER\\(\\)\\s*OVER\\s*\\((?=[^()]*\\bORDER\\s+BY\\b)(?:[^()]++|\\([^()]*+\\))++(?=\\))");

    private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+),\\s*(\\d+)\\)");

    TableRows read(ObjectId table) throws SQLException {
        return read(name(table));
    }

    /** Whether DuckDB has the table, with at most so many rows. */
    boolean isWithin(ObjectId table, int most) {
        try {
            return sandbox.count(project.context().naming().parts(table)) <= most;
        } catch (SQLException e) {
            return false;
        }
    }

    /** The columns, in the Snowflake types that DuckDB's stand for. */
    List<Field> fields(ObjectId table) throws SQLException {
        return describe(name(table)).stream()
                .map(row -> new Field(row.get(0), type(row.get(1))))
                .toList();
    }

    /** The rows in the form that {@link InsertStatements} takes. */
    List<List<@Nullable String>> values(ObjectId table) throws SQLException {
        return sandbox.texts(fields(table).stream()
                .map(field -> (switch (field.type().kind()) {
                            case BINARY -> "HEX($x)";
                            case ARRAY -> "CAST(TO_JSON($x) AS VARCHAR)";
                            case LTZ -> "CAST($x AT TIME ZONE 'UTC' AS VARCHAR) || '+00:00'";
                            default -> "CAST($x AS VARCHAR)";
                        })
                        .replace("$x", Sandbox.DIALECT.quote(field.key())))
                .collect(Collectors.joining(", ", "SELECT ", " FROM " + name(table))));
    }

    /**
     * Runs a table's query again, with the rows of its inputs in another order, and with its ties broken by chance. A result that changes
     * depends on ties, on chance or on the clock. The sandbox is left as it was.
     */
    List<TableRows> reruns(ObjectVersion object) {
        Definition definition = project.object(object).definition();
        Printed query = definition == null ? null : definition.query();
        List<TableRows> results = new ArrayList<>();
        for (int round = 0; query != null && round < RERUNS; round++) {
            try {
                results.add(rerun(
                        object,
                        round % 3 == 0
                                ? query.text()
                                : BEFORE_TIES.matcher(query.text()).replaceAll("$0\n, RANDOM()"),
                        round));
            } catch (SQLException e) {
                // Without a rerun, a difference stands.
            }
        }
        return results;
    }

    private TableRows rerun(ObjectVersion object, String query, int round) throws SQLException {
        sandbox.execute("BEGIN");
        try {
            Set<ObjectId> shuffled = new HashSet<>();
            for (Reference read : project.context().linked().creation(object).reads()) {
                if (shuffled.add(read.name())) {
                    shuffle(read, round);
                }
            }
            sandbox.execute("CREATE TEMP TABLE dtmigrate_rerun AS " + query);
            return read("dtmigrate_rerun");
        } finally {
            sandbox.execute("ROLLBACK");
        }
    }

    private void shuffle(Reference input, int round) throws SQLException {
        String order = round == 0 ? "dtmigrate_row DESC" : "HASH(dtmigrate_row * " + (7_919 + round) + ")";
        sandbox.execute("""
                CREATE OR REPLACE TEMP TABLE %3$s AS SELECT *, ROW_NUMBER() OVER () AS dtmigrate_row FROM %1$s;
                DROP %2$s %1$s;
                CREATE %2$s %1$s AS SELECT * EXCLUDE (dtmigrate_row) FROM %3$s ORDER BY %4$s""".formatted(
                        name(input.name()),
                        input.is(RelationKind.VIEW) ? "VIEW" : "TABLE",
                        Sandbox.DIALECT.quote("input " + input.name().text()),
                        order));
    }

    private TableRows read(String table) throws SQLException {
        List<List<String>> columns = describe(table);
        List<String> names = columns.stream().map(row -> row.get(0)).toList();
        List<TypeFamily> families = columns.stream()
                .map(row -> TypeFamily.of(row.get(1), Sandbox.DIALECT))
                .toList();
        return new TableRows(names, families, sandbox.texts(TableRows.query(Sandbox.DIALECT, table, names, families)));
    }

    private List<List<String>> describe(String table) throws SQLException {
        return sandbox.texts("DESCRIBE " + table).stream()
                .map(row -> List.of(String.valueOf(row.get(0)), String.valueOf(row.get(1))))
                .toList();
    }

    private String name(ObjectId table) {
        return Sandbox.name(project.context().naming().parts(table));
    }

    private static Type type(String spelled) {
        Matcher decimal = DECIMAL.matcher(spelled);
        if (spelled.endsWith("[]")) {
            return Type.arrayOf(type(spelled.substring(0, spelled.length() - 2)));
        } else if (decimal.matches()) {
            return Type.number(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
        }
        return switch (TypeFamily.of(spelled, Sandbox.DIALECT)) {
            case EXACT -> spelled.contains("HUGE") ? Type.number(Type.MAX_PRECISION, 0) : Type.BIGINT;
            case FLOAT -> Type.FLOAT;
            case BOOLEAN -> Type.BOOLEAN;
            case DATE -> Type.DATE;
            case TIME -> Type.of(Type.Kind.TIME);
            case WALL_CLOCK -> Type.NTZ;
            case INSTANT -> Type.of(Type.Kind.LTZ);
            case BINARY -> Type.of(Type.Kind.BINARY);
            case JSON -> spelled.equals("JSON") ? Type.VARIANT : Type.TEXT;
            case TEXT, OTHER -> Type.TEXT;
        };
    }
}
