package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.Field;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Feature;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.Reshape;
import io.dtmigrate.rewrite.Rulebook;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites joins that targets read differently: {@code a, b JOIN c ON x} becomes {@code a CROSS JOIN b JOIN c ON x}.
 */
final class Joins implements Reshape<Select> {
    static void register(Rulebook rules) {
        rules.reshape(Select.class, new Joins());
        rules.add(Select.class, Joins::checkKeys);
        rules.add(From.Join.class, Joins::checkRandom);
        rules.add(From.Join.class, Joins::join);
        rules.add(Relation.Derived.class, Joins::derived);
        rules.finish(From.class, Joins::from);
    }

    @Override
    public boolean applies(Select select, Lowering cx) {
        return !cx.supports(Feature.SUBQUERIES_IN_JOINS) && cx.analysis().has(select, Analysis.Fact.SUBQUERY_IN_JOIN);
    }

    /** Moves subqueries from an inner join's ON to WHERE. That is safe unless a RIGHT or FULL JOIN follows. */
    @Override
    public Node apply(Select original, Select select, Lowering cx) {
        From from = Objects.requireNonNull(select.from());
        List<From.Join> joins = new ArrayList<>(from.joins());
        List<Expr> filters = new ArrayList<>();
        for (int i = joins.size() - 1; i >= 0 && !joins.get(i).keepsRight(); i--) {
            From.Join join = joins.get(i);
            if (join.kind() == From.Kind.INNER && join.on() != null && holdsQuery(join.on())) {
                Map<Boolean, List<Expr>> parts = QueryParts.conjuncts(join.on().condition()).stream()
                        .collect(Collectors.partitioningBy(Joins::holdsQuery));
                filters.addAll(0, parts.getOrDefault(true, List.of()));
                joins.set(
                        i,
                        with(
                                join,
                                join.kind(),
                                QueryParts.filter(join.on(), "ON", parts.getOrDefault(false, List.of()))));
            }
        }
        if (filters.isEmpty()) {
            return select;
        }
        cx.note("a join condition on " + cx.title() + " cannot hold a subquery, so it moved to WHERE");
        if (select.where() != null) {
            filters.addAll(0, QueryParts.conjuncts(select.where().condition()));
        }
        return select.withFrom(new From(from.src(), from.first(), joins))
                .withWhere(QueryParts.filter(select.where(), "WHERE", filters));
    }

    static boolean holdsQuery(Node node) {
        return !Trees.find(node, Query.class).isEmpty();
    }

    private static From.Join with(From.Join join, From.Kind kind, Select.@Nullable Filter on) {
        // Drop a comma's source position, or a, b would print as aCROSS JOIN b.
        Src src = join.kind() == From.Kind.COMMA ? Src.NONE : join.src();
        return new From.Join(src, kind, join.natural(), join.relation(), null, on, join.using());
    }

    private static @Nullable Node checkRandom(From.Join join, Lowering cx) {
        if (!cx.supports(Feature.RANDOM_ANYWHERE)
                && join.on() != null
                && Loops.any(Trees.find(join.on(), Call.class), cx.analysis()::isRandom)) {
            cx.warn(
                    cx.title() + " can reject a random value in a join's ON",
                    "Compute it as a column of a subquery in the source, and join on that column.");
        }
        return null;
    }

    /** Warns if the keys of USING or NATURAL can differ in type, since no CAST can be written there. */
    private static @Nullable Node checkKeys(Select select, Lowering cx) {
        if (cx.analysis().has(select, Analysis.Fact.MIXED_JOIN_KEYS)) {
            cx.warn(
                    "the columns that USING or NATURAL joins have different types, which " + cx.title()
                            + " converts in its own way",
                    "Join with ON in the source.");
        }
        for (From.Join join :
                select.from() == null ? List.<From.Join>of() : select.from().joins()) {
            Columns right = cx.columns(join.relation());
            boolean unknown = join.natural()
                    ? right.open()
                            || Loops.any(
                                    cx.sources(select),
                                    source -> source.columns().open())
                    : Loops.any(join.using(), key -> !isTyped(key, right, select, cx));
            if (unknown) {
                cx.assumeType("a join with USING or NATURAL");
            }
        }
        return null;
    }

    /** Whether the types of a key are known on both sides. */
    private static boolean isTyped(Ident key, Columns right, Select select, Lowering cx) {
        List<Field> fields = cx.sources(select).stream()
                .map(source -> source.columns().find(key.key()))
                .filter(Objects::nonNull)
                .toList();
        return right.find(key.key()) != null
                && fields.size() > 1
                && fields.stream().noneMatch(field -> field.type().isUnknown());
    }

    private static @Nullable Node join(From.Join join, Lowering cx) {
        if (join.kind() != From.Kind.ASOF) {
            return null;
        }
        return From.Join.of(From.Kind.CROSS, cx.refuse("this form of ASOF JOIN"), null);
    }

    private static @Nullable Node derived(Relation.Derived derived, Lowering cx) {
        if (!derived.lateral() || cx.supports(Feature.SUBQUERIES_IN_JOINS)) {
            return null;
        }
        return Correlation.standsAlone(derived, cx)
                ? new Relation.Derived(derived.src(), false, cx.lower(derived.query()), derived.alias())
                : cx.refuse("this form of lateral subquery");
    }

    private static From from(From original, From from, Lowering cx) {
        Relation first = from.first();
        if (first instanceof Relation.Derived derived
                && derived.alias() == null
                && !cx.supports(Feature.UNNAMED_SUBQUERIES)) {
            first = new Relation.Derived(derived.src(), false, derived.query(), Relation.Alias.of(Ident.of("unnamed")));
        }
        if (from.joins().isEmpty() && first == from.first()) {
            return from;
        }
        List<From.Join> joins = new ArrayList<>(from.joins());
        boolean joinFollows = false;
        boolean outerFollows = false;
        for (int i = joins.size() - 1; i >= 0; i--) {
            From.Join join = joins.get(i);
            boolean comma = join.kind() == From.Kind.COMMA && join.on() == null;
            if (comma && outerFollows) {
                cx.warn(
                        "a RIGHT or FULL JOIN after a comma is read as joining all that stands before it",
                        "Write CROSS JOIN or parentheses in the source to say which is meant.");
            }
            // Engines disagree on whether a JOIN sees past a comma.
            joins.set(i, comma && joinFollows ? with(join, From.Kind.CROSS, null) : completed(join, cx));
            joinFollows |= !comma && join.kind() != From.Kind.ATTACHED;
            outerFollows |= join.keepsRight();
        }
        return new From(from.src(), first, joins);
    }

    /** Completes a join with no condition, which Snowflake allows: {@code a LEFT JOIN b} gets {@code ON TRUE}. */
    private static From.Join completed(From.Join join, Lowering cx) {
        boolean crosses = join.kind() == From.Kind.COMMA || join.kind() == From.Kind.CROSS;
        if (join.on() != null) {
            if (!cx.supports(Feature.SUBQUERIES_IN_JOINS) && holdsQuery(join.on())) {
                cx.refuse("a subquery in the condition of this join");
            }
            return crosses ? with(join, From.Kind.INNER, join.on()) : join;
        }
        if (crosses || join.kind() == From.Kind.ATTACHED || join.mergesKeys()) {
            return join;
        }
        return join.kind() == From.Kind.INNER
                ? with(join, From.Kind.CROSS, null)
                : with(join, join.kind(), new Select.Filter(Src.NONE, "ON", Expr.Literal.of(true)));
    }
}
