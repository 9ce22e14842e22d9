package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.analysis.Binding;
import io.dtmigrate.analysis.DatePart;
import io.dtmigrate.analysis.Type;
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
 * days_before AS (SELECT DATEADD(day, step.value, d) AS d FROM days_start, FLATTEN(0 up to the days left) step),
 * days AS (SELECT * FROM days_start UNION ALL SELECT d + 1 FROM days_before AS days WHERE d &lt; '2025-01-31')
 * </pre>
 */
final class CountedRecursion {
    private static final Set<From.Kind> JOINS = Set.of(From.Kind.COMMA, From.Kind.CROSS, From.Kind.INNER);
    private static final int DAYS_IN_EVERY_MONTH = 28;

    private final Recursion recursion;
    private final Map<String, Counter> steps;
    private final Lowering cx;

    /** The CTEs that stand before it in its WITH. */
    private final List<Query.CommonTable> earlier;

    CountedRecursion(Recursion recursion, List<Query.CommonTable> earlier) {
        this.earlier = earlier;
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
        cx.note("this recursion only counts, so it becomes a generated sequence");
        steps.values().forEach(this::checkType);
        Query.SetOperation union =
                (Query.SetOperation) recursion.table().query().body();
        Query.Body all = new Query.SetOperation(
                Src.NONE,
                List.of(
                        QueryParts.everything(start),
                        recursion.reading(recursion.rounds().get(0), before)),
                List.of(union.operators().get(union.operators().size() - 1)));
        From starts = recursion.reading(Objects.requireNonNull(round.from()), start);
        Ident alias = Objects.requireNonNull(QueryParts.name(previous)).detached();
        return List.of(
                recursion.first(start),
                recursion.further(
                        before, inputs(new From(Src.NONE, starts.first(), starts.joins()), alias, stops.get(0))),
                recursion.further(recursion.table().name(), Query.of(all)));
    }

    private void checkType(Counter step) {
        Type type =
                Objects.requireNonNull(recursion.columns().find(step.column())).type();
        DatePart unit = step.unit();
        if (unit != null && type.isUnknown()) {
            cx.assumeType("this sequence");
        } else if (unit != null && !unit.isTimeOfDay() && type.isTimestamp() && !type.is(Type.Kind.NTZ)) {
            cx.warn(
                    "this sequence keeps its time of day, which Snowflake moves for good once daylight saving skips it",
                    "Count in DATE or TIMESTAMP_NTZ, in the source.");
        }
    }

    /** Whether the round reads the CTE alone, or beside single rows such as {@code SELECT MAX(d) AS hi FROM t}. */
    private boolean keepsItsRows(From from) {
        List<Relation> relations = QueryParts.relations(from);
        return relations.stream().anyMatch(relation -> relation == recursion.previous())
                && relations.stream().allMatch(relation -> relation == recursion.previous() || isSingleRow(relation))
                && from.joins().stream()
                        .allMatch(join -> JOINS.contains(join.kind())
                                && !join.natural()
                                && join.using().isEmpty());
    }

    private boolean isSingleRow(Relation relation) {
        Stream<Query> queries = relation instanceof Relation.Table table
                ? earlier.stream()
                        .filter(common ->
                                common.name().key().equals(table.name().key()))
                        .map(Query.CommonTable::query)
                : relation instanceof Relation.Derived derived && !derived.lateral()
                        ? Stream.of(derived.query())
                        : Stream.empty();
        return queries.anyMatch(query -> query.body() instanceof Select select
                && select.groupBy() == null
                && (select.from() == null || cx.analysis().has(select, Analysis.Fact.GROUPS))
                && !cx.analysis().has(select, Analysis.Fact.RANDOM));
    }

    /** Once a condition fails it must fail in every later round, so only stops may read a column that moves. */
    private boolean onlyCounts(Select round, List<Recursion.Stop> stops) {
        boolean rowByRow = keepsItsRows(Objects.requireNonNull(round.from()))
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
                && !QueryParts.usesAlias(stops.get(0).limit(), cx)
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
    private Query inputs(From starts, Ident alias, Recursion.Stop stop) {
        Set<String> columns = new HashSet<>(recursion.columns().keys());
        Ident count = QueryParts.freshName("steps", columns);
        Ident row = Ident.of("start_row");
        Ident round = Ident.of("step");
        Expr counted = stop.step().stepsUpTo(column(alias, stop.step().column()), QueryParts.copy(stop.limit()));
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
                                    step.after(value, Expr.Column.of(round, Ident.of("value"))),
                                    value.name().detached()));
        }
        first.add(Select.Item.of(counted, count));
        Relation rows = Relation.Derived.of(Query.of(Select.of(first, starts)), row);
        Call numbers = Call.of("FLATTEN", Call.of("_UP_TO", Expr.Column.of(row, count)));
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
