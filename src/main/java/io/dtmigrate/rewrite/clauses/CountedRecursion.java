package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.analysis.Binding;
import io.dtmigrate.analysis.DatePart;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Lowering;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Rewrites a recursion that only counts, such as a date spine. Every round's input is known in advance, so the recursive
 * branch runs once over all of them.
 *
 * <pre>
 * days AS (SELECT lo AS d FROM t UNION ALL SELECT d + 1 FROM days WHERE d &lt; '2025-01-31')
 *
 * days_start AS (SELECT lo AS d FROM t),
 * days_before AS (SELECT DATEADD(day, step.index, d) AS d FROM days_start, FLATTEN(0 up to the days left) step),
 * days AS (SELECT * FROM days_start UNION ALL SELECT d + 1 FROM days_before AS days WHERE d &lt; '2025-01-31')
 * </pre>
 */
final class CountedRecursion {
    private static final int DAYS_IN_EVERY_MONTH = 28;

    private final Recursion recursion;
    private final Map<String, Counter> steps;
    private final Lowering cx;

    CountedRecursion(Recursion recursion) {
        this.recursion = recursion;
        steps = recursion.steps();
        cx = recursion.cx();
    }

    /** The CTEs to stand in its place; none if it does more than count. */
    List<Query.CommonTable> tables(Set<String> taken) {
        Select round = recursion.round();
        Relation.Table previous = recursion.previous();
        List<Recursion.Stop> stops = recursion.stops();
        if (round == null || previous == null || stops.isEmpty() || !onlyCounts(round, stops)) {
            return List.of();
        }
        Ident start = recursion.name("start", taken);
        Ident before = recursion.name("before", taken);
        Query.Body later = recursion.reading(recursion.rounds().get(0), name -> QueryParts.table(before, name));
        cx.note("this recursion only counts, so it becomes a generated sequence");
        return List.of(
                recursion.part(start, recursion.anchors(), cx.columns(recursion.firstAnchor())),
                new Query.CommonTable(
                        Src.NONE,
                        before,
                        List.of(),
                        inputs(start, Objects.requireNonNull(QueryParts.name(previous)), stops.get(0))),
                new Query.CommonTable(
                        recursion.table().src(),
                        recursion.table().name(),
                        List.of(),
                        Query.of(QueryParts.unionAll(List.of(QueryParts.everything(start), later)))));
    }

    /** Once a condition fails it must fail in every later round, so only stops may read a column that moves. */
    private boolean onlyCounts(Select round, List<Recursion.Stop> stops) {
        boolean rowByRow = Objects.requireNonNull(round.from()).joins().isEmpty()
                && round.from().first() == recursion.previous()
                && !round.distinct()
                && round.qualify() == null
                && !cx.analysis().has(round, Analysis.Fact.GROUPS)
                && !cx.analysis().has(round, Analysis.Fact.RANDOM)
                && !cx.analysis().holdsWindow(round);
        Stream<Expr> steady = recursion.conditions().stream()
                .map(condition -> stops.stream()
                        .filter(stop -> stop.condition() == condition)
                        .map(Recursion.Stop::limit)
                        .findFirst()
                        .orElse(condition));
        return rowByRow
                && steps.keySet().containsAll(columnsRead(round))
                && steady.flatMap(expr -> columnsRead(expr).stream())
                        .allMatch(column ->
                                Objects.requireNonNull(steps.get(column)).amount() == 0);
    }

    private Set<String> columnsRead(Node root) {
        Set<String> read = new HashSet<>();
        Trees.walk(root, node -> {
            if (node instanceof Expr.Column column && cx.binding(column) instanceof Binding.OfAlias alias) {
                read.addAll(columnsRead(alias.item()));
            } else if (node instanceof Expr.Column column && cx.analysis().relation(column) == recursion.previous()) {
                read.add(column.name().key());
            }
            return true;
        });
        return read;
    }

    /** Each anchor row as it is before each round. The limit can be a subquery, so a select list computes it. */
    private Query inputs(Ident start, Ident alias, Recursion.Stop stop) {
        Set<String> columns = new HashSet<>(recursion.columns().keys());
        Ident count = QueryParts.freshName("rounds", columns);
        Ident row = Ident.of("start_row");
        Ident round = Ident.of("step");
        Expr counted = stop.step().valuesUpTo(column(alias, stop.step().column()), QueryParts.copy(stop.limit()));
        List<Select.Item> first = new ArrayList<>();
        List<Select.Item> moved = new ArrayList<>();
        for (Counter step : steps.values()) {
            Expr.Column value = column(row, step.column());
            counted = checked(counted, step, alias);
            first.add(Select.Item.of(column(alias, step.column()), null));
            moved.add(
                    step.amount() == 0
                            ? Select.Item.of(value, null)
                            : Select.Item.of(
                                    step.after(value, Expr.Column.of(round, Ident.of("index"))),
                                    value.name().detached()));
        }
        first.add(Select.Item.of(counted, count));
        Relation rows = Relation.Derived.of(Query.of(Select.of(first, From.of(QueryParts.table(start, alias)))), row);
        Call numbers =
                Call.of("FLATTEN", Call.of("ARRAY_GENERATE_RANGE", Expr.Literal.of(0), Expr.Column.of(row, count)));
        From.Join each = From.Join.of(
                From.Kind.COMMA, new Relation.TableCall(Src.NONE, numbers, Relation.Alias.of(round)), null);
        return Query.of(Select.of(moved, new From(Src.NONE, rows, List.of(each))));
    }

    private Expr checked(Expr count, Counter step, Ident alias) {
        Expr start = recursion.start(step.column());
        if (!step.canLoseDays() || (start != null && isEarlyInMonth(start))) {
            return count;
        }
        cx.note(
                "steps of months from a day after the 28th lose days round by round, so the query fails on such a start");
        Expr late = Expr.Binary.of(
                Call.of("DAY", column(alias, step.column())), Operator.GREATER, Expr.Literal.of(DAYS_IN_EVERY_MONTH));
        return Call.of("_UNLESS", late, Expr.Literal.of("a sequence of months starts after the 28th"), count);
    }

    private boolean isEarlyInMonth(Expr start) {
        if (start instanceof Expr.Cast cast) {
            return isEarlyInMonth(cx.analysis().resolved(cast.value()));
        } else if (start instanceof Call call
                && call.is("DATE_TRUNC")
                && !call.arguments().isEmpty()) {
            DatePart unit = DatePart.of(call.arguments().get(0));
            return unit != null && unit.compareTo(DatePart.MONTH) <= 0;
        } else if (start instanceof Call call
                && (call.is("TO_DATE") || call.is("DATE"))
                && call.arguments().size() == 1) {
            return isEarlyInMonth(call.arguments().get(0));
        }
        Expr.Literal text = cx.literal(start);
        return text != null && text.value().matches("\\d{4}-\\d\\d-([01]\\d|2[0-8])( .*)?");
    }

    private Expr.Column column(Ident table, String key) {
        return Expr.Column.of(
                table, Objects.requireNonNull(recursion.columns().find(key)).name());
    }
}
