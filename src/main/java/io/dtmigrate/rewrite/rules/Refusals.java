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
    private static final Map<String, String> WAYS_FORWARD = Map.of(
            "MATCH_RECOGNIZE",
            "Write the pattern with window functions: LAG marks where a run starts, and a running SUM of the marks numbers the runs.",
            Unsupported.OPEN_PIVOT,
            "A table's columns cannot follow its data. List the values in the source, as in IN ('a', 'b').",
            Unsupported.PIPED_RESULT,
            "Put the earlier query in its place, as a subquery or a CTE, in the source.");

    private Refusals() {}

    static void register(Rulebook rules) {
        rules.add(Unsupported.class, Refusals::unsupported);
        rules.add(Expr.OuterMark.class, (node, cx) -> cx.refuse("(+) outside the WHERE of a SELECT"));
        rules.add(Select.Hierarchy.class, (node, cx) -> cx.refuse("CONNECT BY in this place"));
        rules.add(Expr.Path.class, (node, cx) -> cx.refuse("this path"));
        rules.add(Expr.Interval.class, (node, cx) -> cx.refuse("an interval in this place"));
        rules.add(Expr.Named.class, (node, cx) -> cx.refuse("a named argument"));
        rules.add(Expr.Star.class, (node, cx) -> node.isPlain() ? null : cx.refuse("this form of *"));
        rules.add(Expr.Lambda.class, (node, cx) -> node.types().isEmpty() ? null : cx.refuse("a typed lambda"));
        rules.add(Relation.Pivot.class, (node, cx) -> cx.refuse("this PIVOT"));
        rules.add(Relation.Unpivot.class, (node, cx) -> cx.refuse("this UNPIVOT"));
        rules.add(
                Relation.TableCall.class,
                (node, cx) ->
                        cx.refuse("the table function " + node.call().name().key()));
    }

    private static Form unsupported(Unsupported node, Lowering cx) {
        return cx.refuse(
                QueryCode.NO_CONSTRUCT,
                node.what() + " has no translation for " + cx.title(),
                WAYS_FORWARD.getOrDefault(node.what(), Lowering.BY_HAND));
    }
}
