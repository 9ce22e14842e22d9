package io.dtmigrate.rewrite.numbers;

import io.dtmigrate.analysis.OutputColumns;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Window;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.table.Implementations;
import io.dtmigrate.rewrite.table.Invocation;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The forms of COUNT, COUNT_IF, GROUPING, MIN and MAX that need Java. */
final class Counts {
    private Counts() {}

    static void register(Implementations java) {
        java.rule("CountPlainValues", Counts::plainValues);
        java.rule("CountRows", Counts::rows);
        java.rule(
                "CountInGroups",
                call -> hasRows(call) ? call.cx().lowerChildren(call.call().withArguments(call.all())) : null);
        java.rule("CountByRanks", Counts::byRanks);
        java.rule("GroupingBits", Counts::groupingBits);
        java.rule(
                "CountDistinct",
                call -> withModifiers(call.call().renamed("COUNT"), Set.of(Call.Modifier.DISTINCT), call.cx()));
        java.rule("WithoutDistinct", call -> withModifiers(call.call(), Set.of(), call.cx()));
        java.rule("ExtremeOfJson", call -> {
            Expr number = call.call().withArguments(List.of(Call.of("AS_DOUBLE", call.get("x"))));
            Expr text = call.call().withArguments(List.of(Call.of("TO_JSON", call.get("x"))));
            return call.cx().call("COALESCE", Call.of("TO_VARIANT", number), Call.of("PARSE_JSON", text));
        });
        java.rule("ExtremeOfBooleans", call -> {
            String name = call.name().equals("MIN") ? "BOOLAND_AGG" : "BOOLOR_AGG";
            return withModifiers(call.call().renamed(name), Set.of(), call.cx());
        });
    }

    private static Expr withModifiers(Call call, Set<Call.Modifier> modifiers, Lowering cx) {
        return cx.<Expr>lower(
                new Call(Src.NONE, call.name(), call.arguments(), modifiers, call.withinGroup(), call.over()));
    }

    /** Turns JSON into text that is NULL for a JSON null, which Snowflake does not count. */
    private static @Nullable Expr plainValues(Invocation call) {
        Lowering cx = call.cx();
        if (!Loops.any(call.all(), value -> cx.type(value).isJson())) {
            return null;
        }
        if (isDistinct(call)) {
            // COUNT(DISTINCT v) is normally rewritten earlier. Plain text would not tell 1 from "1".
            return cx.refuse("this count of distinct semi-structured values");
        }
        List<Expr> values =
                Loops.map(call.all(), value -> cx.type(value).isJson() ? Call.of("_JSON_TO_TEXT", value) : value);
        return cx.<Expr>lower(call.call().withArguments(values));
    }

    /** Whether the aggregate always has a row. It does under a plain GROUP BY, but not in a grand total or a frame. */
    private static boolean hasRows(Invocation call) {
        Select select = call.cx().enclosing(Select.class);
        return select != null
                && select.groupBy() != null
                && !select.groupBy().keys().isEmpty()
                && !OutputColumns.hasTotals(select)
                && call.call().over() == null;
    }

    private static boolean isDistinct(Invocation call) {
        return call.call().has(Call.Modifier.DISTINCT);
    }

    /** {@code COUNT(a, b)} counts the rows in which no argument is NULL. */
    private static Expr rows(Invocation call) {
        Lowering cx = call.cx();
        List<Expr> values = cx.lowerAll(call.all());
        List<Expr> tests = new ArrayList<>();
        values.forEach(value -> tests.add(Expr.Is.notNull(value)));
        Expr row = Form.of(
                "CASE WHEN $1 THEN $2 END",
                new Expr.Chain(Src.NONE, Operator.AND, tests),
                isDistinct(call) ? new Expr.Row(Src.NONE, values) : Expr.Literal.of(1));
        return cx.<Expr>lower(NumberExprs.aggregate(call.call(), "COUNT", cx.typed(row, Type.UNKNOWN)));
    }

    /**
     * {@code COUNT(DISTINCT x) OVER (...)} is x's ascending DENSE_RANK plus its descending one, less 1, less any NULL.
     */
    private static @Nullable Expr byRanks(Invocation call) {
        Lowering cx = call.cx();
        Window over = Objects.requireNonNull(call.call().over());
        if (over.order() != null) {
            return null;
        }
        Expr x = call.lowered("x");
        Object partition = over.partition().isEmpty() ? null : cx.lower(over).partition();
        Form by = Form.of(partition == null ? "ORDER BY $2" : "PARTITION BY $1 ORDER BY $2", partition, x);
        Form ranks = Form.of("DENSE_RANK() OVER ($1) + DENSE_RANK() OVER ($1 DESC) - 1", by);
        return call.type("x").nullable()
                ? Form.of("$1 - MAX(CASE WHEN $2 IS NULL THEN 1 ELSE 0 END) $3", ranks, x, cx.lower(over))
                : ranks;
    }

    /**
     * {@code GROUPING(a, b)} is {@code GROUPING(b) + GROUPING(a) * 2}. The targets' GROUPING_ID would need every key.
     */
    private static Expr groupingBits(Invocation call) {
        List<Expr> keys = call.cx().lowerAll(call.all());
        Expr bits = Form.of("GROUPING($1)", keys.get(keys.size() - 1));
        for (int i = keys.size() - 2; i >= 0; i--) {
            bits = Form.of("$1 + GROUPING($2) * $3", bits, keys.get(i), 1L << (keys.size() - 1 - i));
        }
        return Form.of("CAST($1 AS BIGINT)", bits);
    }
}
