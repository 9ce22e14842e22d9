package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.OutputColumns;
import io.dtmigrate.analysis.Reads;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Lowering;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The parts of one recursive CTE.
 *
 * @param columns its names and types
 * @param anchors the branches that do not read it, with those types
 * @param rounds likewise, the branches that read it
 * @param firstAnchor as analysed
 * @param round as analysed, if only one SELECT reads it
 */
record Recursion(
        Query.CommonTable table,
        Columns columns,
        List<Query.Body> anchors,
        List<Query.Body> rounds,
        Query.Body firstAnchor,
        @Nullable Select round,
        Lowering cx) {
    /**
     * A condition that ends the recursion once a moving column passes a limit, such as {@code n + 1 <= 10}.
     *
     * @param step what each round does to the column
     * @param ahead how far ahead of the previous round's value the test looks: the 1 above
     */
    record Stop(Expr condition, Counter step, long ahead, boolean inclusive, Expr limit) {}

    /** Takes the CTE as analysed, and its branches with their casts. */
    static Recursion of(Query.CommonTable written, Query.SetOperation typed, Lowering cx) {
        List<Query.Body> originals = ((Query.SetOperation) written.query().body()).branches();
        List<Query.Body> anchors = new ArrayList<>();
        List<Query.Body> rounds = new ArrayList<>();
        Query.Body last = originals.get(0);
        for (int at = 0; at < originals.size(); at++) {
            boolean recurs =
                    at > 0 && Reads.reads(originals.get(at), written.name().key());
            (recurs ? rounds : anchors).add(typed.branches().get(at));
            last = recurs ? originals.get(at) : last;
        }
        Query query = QueryParts.query(last);
        boolean single = rounds.size() == 1 && query.with() == null && query.limit() == null;
        Columns columns = OutputColumns.recurring(cx.columns(originals.get(0))).renamed(written.columns());
        return new Recursion(
                written,
                columns,
                anchors,
                rounds,
                originals.get(0),
                single && query.body() instanceof Select select ? select : null,
                cx);
    }

    /** The one place where {@link #round} reads the CTE. */
    Relation.@Nullable Table previous() {
        List<Relation.Table> reads = round == null || round.from() == null
                ? List.of()
                : Trees.find(round.from(), Relation.Table.class).stream()
                        .filter(this::isItself)
                        .toList();
        return reads.size() == 1 ? reads.get(0) : null;
    }

    /** What a round does to each column that it keeps, or moves by a constant. */
    Map<String, Counter> steps() {
        Map<String, Counter> steps = new LinkedHashMap<>();
        Relation previous = previous();
        if (round == null
                || previous == null
                || round.items().size() != columns.fields().size()
                || round.items().stream().anyMatch(item -> item.value() instanceof Expr.Star)) {
            return steps;
        }
        for (int at = 0; at < round.items().size(); at++) {
            Counter step = Counter.of(round.items().get(at).value(), previous, cx);
            if (step != null && step.column().equals(columns.fields().get(at).key())) {
                steps.put(step.column(), step);
            }
        }
        return steps;
    }

    /** The conditions that every row of a round meets. */
    List<Expr> conditions() {
        List<Expr> conditions = new ArrayList<>();
        if (round != null
                && round.from() != null
                && round.from().joins().stream().noneMatch(From.Join::keepsRight)) {
            round.from().joins().stream()
                    .filter(join -> join.kind() == From.Kind.INNER && join.on() != null)
                    .forEach(join -> conditions.addAll(QueryParts.conjuncts(
                            Objects.requireNonNull(join.on()).condition())));
        }
        if (round != null && round.where() != null) {
            conditions.addAll(QueryParts.conjuncts(round.where().condition()));
        }
        return conditions;
    }

    List<Stop> stops() {
        Map<String, Counter> steps = steps();
        List<Stop> stops = new ArrayList<>();
        for (Expr condition : conditions()) {
            if (Trees.bare(condition) instanceof Expr.Binary test) {
                boolean less = test.operator() == Operator.LESS || test.operator() == Operator.AT_MOST;
                boolean inclusive = test.operator() == Operator.AT_MOST || test.operator() == Operator.AT_LEAST;
                for (boolean onLeft : less || inclusive || test.operator() == Operator.GREATER
                        ? List.of(true, false)
                        : List.<Boolean>of()) {
                    Relation previous = previous();
                    Counter tested =
                            previous == null ? null : Counter.of(onLeft ? test.left() : test.right(), previous, cx);
                    Counter step = tested == null ? null : steps.get(tested.column());
                    if (tested != null
                            && step != null
                            && step.amount() != 0
                            && (step.amount() > 0) == (less == onLeft)
                            && (tested.amount() == 0 || tested.equals(step))) {
                        stops.add(new Stop(
                                condition, step, tested.amount(), inclusive, onLeft ? test.right() : test.left()));
                    }
                }
            }
        }
        return stops;
    }

    /** The first anchor's expression for a column; null if a star hides it, or if other anchors may differ. */
    @Nullable
    Expr start(String column) {
        return anchors.size() == 1
                        && firstAnchor instanceof Select select
                        && select.items().stream().noneMatch(item -> item.value() instanceof Expr.Star)
                ? cx.analysis()
                        .resolved(select.items()
                                .get(columns.keys().indexOf(column))
                                .value())
                : null;
    }

    /** The anchors, with the recursion's column names. */
    private Query allAnchors() {
        return named(anchors, cx.columns(firstAnchor));
    }

    /** The rounds, likewise. */
    Query allRounds() {
        return named(rounds, round == null ? Columns.UNKNOWN : cx.columns(round));
    }

    private Query named(List<Query.Body> branches, Columns given) {
        List<Ident> names = columns.fields().stream().map(Field::name).toList();
        return Outputs.conformed(Query.of(QueryParts.unionAll(branches)), given, names, List.of(), cx);
    }

    /** The first CTE that stands for the recursion. It takes the line and the comments of the author's. */
    Query.CommonTable first(Ident name) {
        Ident placed = new Ident(table.name().src(), name.text(), name.quoted());
        return new Query.CommonTable(Src.NONE, placed, List.of(), allAnchors());
    }

    /** A further one, which is indented as the author's is. */
    Query.CommonTable further(Ident name, Query query) {
        int opening = table.query().src().first();
        Query placed = new Query(new Src(opening, opening), query.with(), query.body(), query.order(), query.limit());
        return new Query.CommonTable(Src.NONE, name.detached(), List.of(), placed);
    }

    /** A copy of a part that reads another CTE in this one's place, under the name that the part uses. */
    <T extends Node> T reading(T part, Ident other) {
        @SuppressWarnings("unchecked")
        T copy = (T) Trees.up(
                QueryParts.copy(part),
                (original, rebuilt) -> rebuilt instanceof Relation.Table read && isItself(read)
                        ? new Relation.Table(
                                read.src(),
                                ObjectName.of(other),
                                false,
                                null,
                                Relation.Alias.of(Objects.requireNonNull(QueryParts.name(read))
                                        .detached()))
                        : rebuilt);
        return copy;
    }

    /** A name for a further CTE, such as {@code chain_2}. */
    Ident name(String suffix, Set<String> taken) {
        return QueryParts.freshName(
                table.name().key().toLowerCase(Locale.ROOT).replaceAll("\\W", "_") + "_" + suffix, taken);
    }

    private boolean isItself(Relation.Table read) {
        return read.name().key().equals(table.name().key());
    }
}
