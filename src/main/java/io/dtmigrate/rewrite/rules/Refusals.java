package io.dtmigrate.rewrite.rules;

import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Unsupported;
import io.dtmigrate.diag.QueryCode;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.Rulebook;
import java.util.Map;

/** The last rules. They refuse any Snowflake-only syntax that no earlier rule translated. */
final class Refusals {
    private static final String STREAM = "Create a stream on the table and read that, in the source.";
    private static final String EARLIER = "Put the earlier query in its place, as a subquery or a CTE, in the source.";
    private static final String SCORED =
            "Run the model outside the pipeline, store its results in a table, and join that.";

    /** By the name of a construct or of a table function. */
    private static final Map<String, String> WAYS_FORWARD = Map.ofEntries(
            Map.entry("CHANGES", STREAM),
            Map.entry(Unsupported.APPENDED_ROWS, STREAM),
            Map.entry("DIRECTORY", "Keep the list of the stage's files in a table, and read that."),
            Map.entry("ERROR_TABLE", "Load into a staging table, and select the rows that break the rules from there."),
            Map.entry(
                    "MATCH_RECOGNIZE",
                    "Write the pattern with window functions: LAG marks where a run starts, and a running SUM of the marks numbers the runs."),
            Map.entry(
                    "ORDER BY ALL",
                    "List the sort keys in the source, or add the CREATE TABLE of what * reads to the input."),
            Map.entry(
                    "RESAMPLE",
                    "Make the missing times with GENERATOR, and FULL JOIN the rows to them, in the source."),
            Map.entry("RESULT_SCAN", EARLIER),
            Map.entry(
                    "SEMANTIC_VIEW",
                    "Query the tables behind the semantic view, with its joins and a GROUP BY of the dimensions, in the source."),
            Map.entry(
                    Unsupported.ALL_BY_NAME,
                    "List the columns in the source, as in UPDATE SET a = s.a, or INSERT (a) VALUES (s.a)."),
            Map.entry(
                    Unsupported.BIND_VARIABLE,
                    "Write the value in, or read a session variable such as $day and pass it with --var."),
            Map.entry(
                    Unsupported.CHANGED_FIELDS,
                    "Build the object from its fields with OBJECT_CONSTRUCT_KEEP_NULL, in the source."),
            Map.entry(
                    Unsupported.INTO_VARIABLES,
                    "Put the query where its variables are read, as a subquery, in the source."),
            Map.entry(
                    Unsupported.LOCKING,
                    "Drop it, and make the read and the change one UPDATE or MERGE, in the source."),
            Map.entry(Unsupported.METHOD, SCORED),
            Map.entry(Unsupported.MODEL_ALIAS, SCORED),
            Map.entry(
                    Unsupported.OPEN_PIVOT,
                    "A table's columns cannot follow its data. List the values in the source, as in IN ('a', 'b')."),
            Map.entry(Unsupported.PIPED_RESULT, EARLIER),
            Map.entry(
                    Unsupported.QUALIFIED_KEY,
                    "Write the join with ON in the source, or drop the table's name from USING."),
            Map.entry(Unsupported.NESTED_JOIN, "Add parentheses in the source, as in a JOIN (b JOIN c ON x) ON y."),
            Map.entry(Unsupported.SIZED_INTERVAL, "Drop the precision in the source, as in INTERVAL '100' DAY."),
            Map.entry(
                    Unsupported.SPREAD,
                    "It is translated over an array of constants of one type. List the values in the source, or test them with ARRAY_CONTAINS."),
            Map.entry(Unsupported.STAGED_FILES, "Load the files into a table with COPY INTO, and read that table."),
            Map.entry(Unsupported.VARIABLE_FUNCTION, "Write the function's name in the source."));

    private Refusals() {}

    static void register(Rulebook rules) {
        rules.add(Unsupported.class, (node, cx) -> refuse(node.what(), node.what(), cx));
        rules.add(Expr.OuterMark.class, (node, cx) -> cx.refuse("(+) outside the WHERE of a SELECT"));
        rules.add(Select.Hierarchy.class, (node, cx) -> cx.refuse("CONNECT BY in this place"));
        rules.add(Expr.Path.class, (node, cx) -> cx.refuse("this path"));
        rules.add(Expr.Interval.class, (node, cx) -> cx.refuse("an interval in this place"));
        rules.add(Expr.Named.class, (node, cx) -> cx.refuse("a named argument"));
        rules.add(Expr.Star.class, (node, cx) -> node.isPlain() ? null : cx.refuse("this form of *"));
        rules.add(Expr.Lambda.class, (node, cx) -> node.types().isEmpty() ? null : cx.refuse("a typed lambda"));
        rules.add(Relation.Pivot.class, (node, cx) -> cx.refuse("this PIVOT"));
        rules.add(Relation.Unpivot.class, (node, cx) -> cx.refuse("this UNPIVOT"));
        rules.add(Relation.TableCall.class, (node, cx) -> {
            String name = node.call().name().key();
            return refuse("the table function " + name, name, cx);
        });
    }

    private static Form refuse(String subject, String name, Lowering cx) {
        return cx.refuse(
                QueryCode.NO_CONSTRUCT,
                subject + " has no translation for " + cx.title(),
                WAYS_FORWARD.getOrDefault(name, Lowering.BY_HAND));
    }
}
