package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.analysis.Binding;
import io.dtmigrate.analysis.FromSource;
import io.dtmigrate.analysis.OutputColumns;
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
import io.dtmigrate.rewrite.Feature;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.Reshape;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Decorrelates a lateral subquery for a target that cannot run it. {@link Joins} refuses any that is left.
 *
 * <pre>
 * FROM a, LATERAL (SELECT b.x FROM b WHERE b.n > a.n) s
 * FROM a JOIN (SELECT b.x, k.n FROM b CROSS JOIN (SELECT DISTINCT n FROM a) k WHERE b.n > k.n) s ON s.n = a.n
 * </pre>
 */
final class LateralSubqueries implements Reshape<Select> {
    private static final Ident KEYS = Ident.of("lateral_keys");
    private static final Ident GROUPS = Ident.of("lateral_groups");
    private static final Set<String> NULL_OF_NO_ROWS = Set.of("MIN", "MAX", "SUM", "AVG");

    @Override
    public boolean applies(Select select, Lowering cx) {
        return !cx.supports(Feature.CORRELATED_GROUPS)
                && select.from() != null
                && Loops.any(select.from().joins(), join -> isLateral(join.relation()))
                && !Loops.any(select.from().joins(), From.Join::keepsRight);
    }

    private static boolean isLateral(Relation relation) {
        return relation instanceof Relation.Derived derived && derived.lateral();
    }

    @Override
    public Node apply(Select original, Select select, Lowering cx) {
        From written = Objects.requireNonNull(original.from());
        From from = Objects.requireNonNull(select.from());
        List<FromSource> sources = cx.sources(original);
        List<From.Join> joins = new ArrayList<>(from.joins());
        List<Select.Item> items = select.items();
        for (int i = 0; i < joins.size() && sources.size() == joins.size() + 1; i++) {
            From.Join join = written.joins().get(i);
            Correlation read = isLateral(join.relation()) ? Correlation.of(join.relation(), sources, cx) : null;
            if (read == null
                    || read.columns().isEmpty()
                    || !hasPlainForm(join, read, cx)
                    || isUnderstood(join, read, cx)) {
                continue;
            }
            From before = new From(Src.NONE, written.first(), written.joins().subList(0, read.reach() - 1));
            if (canRepeat(before, cx)) {
                Rewrite rewrite = new Rewrite(read, before, "lateral_" + (i + 1) + "_", new LinkedHashMap<>(), cx);
                joins.set(i, rewrite.join(joins.get(i), (Select)
                        subquery(join).query().body()));
                items = QueryParts.hiding(
                        items, Objects.requireNonNull(sources.get(i + 1).name()), rewrite.names());
            }
        }
        return select.withItems(items).withFrom(new From(from.src(), from.first(), joins));
    }

    private static Relation.Derived subquery(From.Join join) {
        return (Relation.Derived) join.relation();
    }

    /** Whether it is a single SELECT with no LIMIT or window, so that it can run for all outer values at once. */
    private static boolean hasPlainForm(From.Join join, Correlation read, Lowering cx) {
        Query query = subquery(join).query();
        Relation.Alias alias = join.relation().alias();
        if (!(query.body() instanceof Select select)
                || Stream.of(query.with(), query.order(), query.limit(), select.qualify())
                        .anyMatch(Objects::nonNull)
                || alias == null
                || !alias.columns().isEmpty()
                || join.mergesKeys()) {
            return false;
        }
        List<Expr.Column> inReach = Trees.find(select.withFrom(null), Expr.Column.class);
        return inReach.stream().filter(read.columns()::containsKey).count()
                        == read.columns().size()
                && read.columns().values().stream()
                        .map(of -> of.field().type())
                        .noneMatch(type -> type.isJson() || type.element() != null)
                && Trees.find(select, Expr.Star.class).stream().allMatch(star -> isOwn(star, select, cx))
                && !cx.analysis().holdsWindow(select)
                && groupsPlainly(select, cx);
    }

    private static boolean isUnderstood(From.Join join, Correlation read, Lowering cx) {
        Select select = (Select) subquery(join).query().body();
        return cx.supports(Feature.SUBQUERIES_IN_JOINS)
                && (!cx.analysis().has(select, Analysis.Fact.GROUPS)
                        || Trees.find(select.withWhere(null), Expr.Column.class).stream()
                                .noneMatch(read.columns()::containsKey));
    }

    private static boolean isOwn(Expr.Star star, Select select, Lowering cx) {
        return star.qualifier().isEmpty()
                || cx.sources(select).stream().map(FromSource::name).anyMatch(star::covers);
    }

    private static boolean groupsPlainly(Select select, Lowering cx) {
        if (select.groupBy() != null) {
            return !select.groupBy().keys().isEmpty() && !OutputColumns.hasTotals(select);
        }
        return select.having() == null
                && (!givesOneRow(select, cx)
                        || select.items().stream()
                                .allMatch(item -> item.alias() != null
                                        && (isCount(item) || NULL_OF_NO_ROWS.contains(function(item)))));
    }

    private static boolean givesOneRow(Select select, Lowering cx) {
        return select.groupBy() == null && cx.analysis().has(select, Analysis.Fact.GROUPS);
    }

    private static boolean isCount(Select.Item item) {
        return function(item).equals("COUNT");
    }

    private static String function(Select.Item item) {
        return Trees.bare(item.value()) instanceof Call call ? call.name().key() : "";
    }

    /** Whether the outer relations can be read a second time, to list their distinct values. Warns if that is risky. */
    private static boolean canRepeat(From before, Lowering cx) {
        List<Relation> relations = Trees.find(before, Relation.class);
        if (relations.stream().anyMatch(LateralSubqueries::isLateral)
                || !Correlation.standsAlone(new Relation.Joined(Src.NONE, before), cx)) {
            return false;
        }
        if (relations.stream()
                .anyMatch(relation -> relation instanceof Relation.Table table
                        ? cx.analysis().isCommonTable(table)
                        : !(relation instanceof Relation.Derived derived
                                && derived.query().body() instanceof Query.Values))) {
            cx.warn(
                    "what stands before this lateral subquery is computed twice, so rows lose their match if it can give other values each time",
                    "It does not matter unless that has a limit, a tie in a window, or chance.");
        }
        return true;
    }

    /** The rewrite of one subquery. {@code keys} collects the outer columns that it reads. */
    private record Rewrite(Correlation read, From before, String prefix, Map<String, Rewrite.Key> keys, Lowering cx) {
        private record Key(Ident name, Binding.OfColumn column) {}

        List<Ident> names() {
            return keys.values().stream().map(Key::name).toList();
        }

        From.Join join(From.Join join, Select original) {
            cx.note("this lateral subquery is computed for each distinct value that it reads, and joined on that");
            Relation.Derived subquery = subquery(join);
            Ident name = Objects.requireNonNull(subquery.alias()).name();
            boolean oneRow = givesOneRow(original, cx);
            Select select = perKey((Select) subquery.query().body(), oneRow || original.groupBy() != null);
            From.Kind kind = join.kind() == From.Kind.LEFT ? From.Kind.LEFT : From.Kind.INNER;
            if (oneRow && (join.on() != null || original.items().stream().anyMatch(LateralSubqueries::isCount))) {
                select = withEmptyGroups(select, original.items());
            } else if (oneRow) {
                kind = From.Kind.LEFT;
            }
            List<Expr> conditions = matches(key -> QueryParts.column(key.column, true), name);
            if (join.on() != null) {
                conditions.addAll(QueryParts.conjuncts(join.on().condition()));
            }
            Relation relation =
                    new Relation.Derived(subquery.src(), false, subquery.query().withBody(select), subquery.alias());
            Src src = join.kind() == kind ? join.src() : Src.NONE;
            return new From.Join(
                    src, kind, false, relation, null, QueryParts.filter(join.on(), "ON", conditions), List.of());
        }

        /** Joins the subquery to the distinct outer values, and adds those values to its select list. */
        private Select perKey(Select written, boolean groups) {
            Select select = QueryParts.substituted(written, name -> {
                Binding.OfColumn column = read.columns().get(name);
                return column == null ? name : new Expr.Column(name.src(), List.of(KEYS, key(column).name));
            });
            List<Select.Item> items = new ArrayList<>(QueryParts.hiding(select.items(), KEYS, names()));
            List<Expr> groupKeys = new ArrayList<>(
                    select.groupBy() == null ? List.of() : select.groupBy().keys());
            for (Ident key : names()) {
                items.add(Select.Item.of(Expr.Column.of(KEYS, key), null));
                groupKeys.add(Expr.Column.of(KEYS, key));
            }
            From own = select.from();
            List<From.Join> joins = new ArrayList<>(own == null ? List.of() : own.joins());
            joins.add(From.Join.of(From.Kind.CROSS, combinations(), null));
            Src grouping =
                    select.groupBy() == null ? Src.NONE : select.groupBy().src();
            return select.withItems(items)
                    .withFrom(own == null ? From.of(combinations()) : new From(own.src(), own.first(), joins))
                    .withGroupBy(groups ? new Select.GroupBy(grouping, groupKeys) : null);
        }

        private Key key(Binding.OfColumn column) {
            if (column.field().type().isUnknown()) {
                cx.assumeType("the join that stands for this lateral subquery");
            }
            Ident source = Objects.requireNonNull(
                    Objects.requireNonNull(column.source()).name());
            return keys.computeIfAbsent(
                    source.key() + "." + column.field().key(),
                    unused -> new Key(Ident.of(prefix + (keys.size() + 1)), column));
        }

        private Relation combinations() {
            List<Select.Item> items = keys.values().stream()
                    .map(key -> Select.Item.of(QueryParts.column(key.column, true), key.name))
                    .toList();
            Select distinct = new Select(Src.NONE, true, items, QueryParts.copy(before), null, null, null, null);
            return Relation.Derived.of(Query.of(distinct), KEYS);
        }

        /**
         * With no GROUP BY, {@code SELECT COUNT(*)} gives a row even if nothing matches. A LEFT JOIN restores that row.
         */
        private Select withEmptyGroups(Select grouped, List<Select.Item> aggregates) {
            List<Select.Item> items = new ArrayList<>();
            for (Select.Item aggregate : aggregates) {
                Ident name = Objects.requireNonNull(aggregate.alias()).detached();
                Expr value = Expr.Column.of(GROUPS, name);
                items.add(Select.Item.of(
                        isCount(aggregate) ? Call.of("COALESCE", value, Expr.Literal.of(0)) : value, name));
            }
            names().forEach(key -> items.add(Select.Item.of(Expr.Column.of(KEYS, key), null)));
            Expr on = Expr.Chain.of(Operator.AND, matches(key -> Expr.Column.of(KEYS, key.name), GROUPS));
            From.Join join = From.Join.of(From.Kind.LEFT, Relation.Derived.of(Query.of(grouped), GROUPS), on);
            return Select.of(items, new From(Src.NONE, combinations(), List.of(join)));
        }

        /** The join conditions on the outer values. A NULL must match a NULL. */
        private List<Expr> matches(Function<Key, Expr> value, Ident subquery) {
            List<Expr> conditions = new ArrayList<>();
            for (Key key : keys.values()) {
                Operator same = key.column.field().type().nullable() ? Operator.NOT_DISTINCT : Operator.EQUAL;
                conditions.add(Expr.Binary.of(Expr.Column.of(subquery.detached(), key.name), same, value.apply(key)));
            }
            return conditions;
        }
    }
}
