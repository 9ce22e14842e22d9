package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import io.dtmigrate.diag.QueryCode;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Writes a recursion out as one CTE for each level: {@code chain_1} is the anchor, and {@code chain_2} is the recursive
 * branch over {@code chain_1}. Unless the query itself stops there, it fails if a further level would have rows.
 */
final class UnrolledRecursion {
    private UnrolledRecursion() {}

    /** The CTEs to stand in its place; none if nothing says how deep it goes. */
    static List<Query.CommonTable> tables(Recursion recursion, Set<String> taken) {
        Lowering cx = recursion.cx();
        long stated = recursion.stops().stream()
                .mapToLong(stop -> levels(stop, recursion))
                .min()
                .orElse(Long.MAX_VALUE);
        boolean ends = stated <= Settings.MOST_RECURSION_DEPTH;
        long depth = ends ? stated : cx.settings().recursionDepth();
        if (depth == 0) {
            cx.refuse(
                    QueryCode.NO_CONSTRUCT,
                    cx.title()
                            + "'s manual shows no recursion, and nothing says how many levels of this one to write out",
                    "Pass --recursion-depth N, or limit a level counter in the source, as in WHERE level < 10.");
            return List.of();
        }
        cx.note("this recursion is written out to " + depth + " levels"
                + (ends ? "" : ", and the query fails on deeper data"));
        List<Query.CommonTable> tables = new ArrayList<>();
        tables.add(recursion.first(recursion.name("1", taken)));
        Query round = recursion.allRounds();
        while (tables.size() < (ends ? depth : depth + 1)) {
            Ident above = tables.get(tables.size() - 1).name().detached();
            tables.add(recursion.further(
                    recursion.name(tables.size() < depth ? String.valueOf(tables.size() + 1) : "too_deep", taken),
                    recursion.reading(round, above)));
        }
        Query all = Query.of(QueryParts.unionAll(tables.stream()
                .limit(depth)
                .map(level -> QueryParts.everything(level.name().detached()))
                .toList()));
        Query.CommonTable written = recursion.table();
        String fault = written.name().key() + " has more than " + depth
                + " levels: translate it with a greater --recursion-depth";
        tables.add(recursion.further(
                written.name(),
                ends ? all : failingOnRows(all, tables.get(tables.size() - 1).name(), fault)));
        return tables;
    }

    /** How many levels a counter with a constant start and limit allows. */
    private static long levels(Recursion.Stop stop, Recursion recursion) {
        Expr start = recursion.start(stop.step().column());
        Long first = start == null
                ? null
                : recursion.cx().wholeConstant(start instanceof Expr.Cast cast ? cast.value() : start);
        Long limit = recursion.cx().wholeConstant(stop.limit());
        if (first == null || limit == null || stop.step().unit() != null) {
            return Long.MAX_VALUE;
        }
        long room = (limit - first - stop.ahead()) * Long.signum(stop.step().amount()) - (stop.inclusive() ? 0 : 1);
        return room < 0 ? 1 : room / Math.abs(stop.step().amount()) + 2;
    }

    /** The test counts rows, since an optimizer may move a bare RAISE_ERROR to where it fails on any row. */
    private static Query failingOnRows(Query all, Ident tooDeep, String message) {
        Expr any = Expr.Binary.of(Call.of("COUNT", Expr.Star.of()), Operator.GREATER, Expr.Literal.of(0));
        Select test = Select.of(
                List.of(Select.Item.of(Call.of("_UNLESS", any, Expr.Literal.of(message), Expr.Literal.of(0)), null)),
                From.of(QueryParts.table(tooDeep, null)));
        Expr passes =
                Expr.Binary.of(new Expr.Subquery(Src.NONE, null, Query.of(test)), Operator.EQUAL, Expr.Literal.of(0));
        return Query.of(Select.of(List.of(Select.Item.of(Expr.Star.of(), null)), QueryParts.from(all, "levels"))
                .withWhere(new Select.Filter(Src.NONE, "WHERE", passes)));
    }
}
