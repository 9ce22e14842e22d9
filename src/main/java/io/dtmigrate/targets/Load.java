package io.dtmigrate.targets;

import io.dtmigrate.ast.Expr.Literal;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A COPY INTO a table, in target terms.
 *
 * @param columns the columns to fill; empty if they are all those of an unknown table
 * @param fillsAll whether those are all the table's columns, in its order
 * @param scheduled whether a job repeats it
 * @param forced whether it also reads the files that it has read before
 * @param purges whether it deletes the files afterwards
 * @param goesOn whether a bad file leaves the others to load
 */
public record Load(
        ObjectName table,
        List<Ident> columns,
        boolean fillsAll,
        Files files,
        FileFormat format,
        Row row,
        boolean scheduled,
        boolean forced,
        boolean purges,
        boolean goesOn) {
    /** The column that holds one element of {@link Row#elements}. */
    public static final Ident ELEMENT = Ident.of("item");

    /**
     * Which files: those that are named, or else those that fit both the path and the pattern.
     *
     * @param stage for the table's own files, the table; null for the user's
     * @param root the path from the bucket to the stage, with a slash at its end; empty if there is none
     * @param path what a file's path in the stage starts with
     * @param pattern a regular expression for all of a slash, the root and the file's path; empty for any file
     */
    public record Files(
            @Nullable ObjectName stage, boolean ofTable, String root, List<String> names, String path, String pattern) {
        public boolean isWholeStage() {
            return names.isEmpty() && path.isEmpty() && pattern.isEmpty();
        }

        /** Whether the path is a whole folder, and not also the start of other names. */
        public boolean isInFolder() {
            return path.isEmpty() || path.endsWith("/");
        }

        /** The same choice, for a reader that is given only the files under the path. */
        public Files anywhere() {
            return new Files(stage, ofTable, root, names, "", pattern);
        }

        /** The tests that pick these files, given SQL for a file's path in the stage. */
        public List<Form> tests(Node file) {
            List<Form> tests = new ArrayList<>();
            if (!names.isEmpty()) {
                tests.add(Form.of(
                        "$1 IN ($2)", file, names.stream().map(Literal::of).toList()));
            }
            if (!path.isEmpty()) {
                tests.add(Form.of("STARTSWITH($1, $2)", file, Literal.of(path)));
            }
            if (!pattern.isEmpty()) {
                tests.add(Form.of(
                        "CONCAT($1, $2) RLIKE $3", Literal.of("/" + root), file, Literal.of("^" + pattern + "$")));
            }
            return tests;
        }
    }

    /**
     * How a row is made.
     *
     * @param fields those of the files; empty if the target finds them by name
     * @param values one a column; empty if the fields are the columns
     * @param elements a JSON array, if each of its elements gives a row
     * @param namesFile whether a value holds its file's name or time
     * @param isNumbered whether a value counts the rows of its file
     */
    public record Row(
            List<ColumnSpec> fields,
            List<Node> values,
            @Nullable Node elements,
            boolean namesFile,
            boolean isNumbered) {
        public static Row of(List<ColumnSpec> fields, List<Node> values) {
            return new Row(fields, values, null, false, false);
        }
    }

    public Ledger ledger() {
        return new Ledger(table.detached());
    }

    /** An INSERT of a query's rows into the columns. */
    public Form insert(Form query) {
        return Form.of("INSERT INTO $1 $2\n$3", table, fillsAll ? null : Form.of("($1)", columns), query);
    }
}
