package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.analysis.Binding;
import io.dtmigrate.analysis.CommonType;
import io.dtmigrate.analysis.FromSource;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.OrderBy;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.ast.Window;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.Reshape;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns ASOF JOIN into a LEFT JOIN. Each right row gets the time of the next one, {@code next}, from LEAD. Then
 * {@code MATCH_CONDITION (a.t >= b.t)} becomes {@code ON a.t >= b.t AND (a.t < next OR next IS NULL)}.
 */
final class AsOfJoins implements Reshape<Select> {

    @Override
    public boolean applies(Select select, Lowering cx) {
        return select.from() != null && Loops.any(select.from().joins(), join -> join.kind() == From.Kind.ASOF);
    }

    @Override
    public Node apply(Select original, Select rebuilt, Lowering cx) {
        From from = Objects.requireNonNull(rebuilt.from());
        List<FromSource> sources = cx.sources(original);
        List<From.Join> joins = new ArrayList<>(from.joins());
        List<Select.Item> items = rebuilt.items();
        Map<String, Ident> leftKeys = new HashMap<>();
        for (int i = 0; i < joins.size(); i++) {
            Relation relation =
                    Objects.requireNonNull(original.from()).joins().get(i).relation();
            int index = QueryParts.indexOf(sources, relation);
            if (joins.get(i).kind() != From.Kind.ASOF || index < 0) {
                continue;
            }
            Ident next = Ident.of("asof_next_" + (i + 1));
            From.Join join = join(joins.get(i), sources.subList(0, index), sources.get(index), next, leftKeys, cx);
            if (join != null) {
                items = hide(
                        items, next, sources.get(index), !joins.get(i).using().isEmpty(), cx);
                joins.set(i, join);
            }
        }
        cx.note("ASOF JOIN is a left join here, on the span from each row's time to the next row's");
        Select result = rebuilt.withItems(items).withFrom(new From(from.src(), from.first(), joins));
        return leftKeys.isEmpty() ? result : Trees.up(result, (node, mapped) -> qualified(mapped, leftKeys, cx));
    }

    /** Null for a join that is not of the form that Snowflake documents. */
    private static From.@Nullable Join join(
            From.Join join,
            List<FromSource> left,
            FromSource right,
            Ident next,
            Map<String, Ident> leftKeys,
            Lowering cx) {
        Ident name = right.name();
        Expr match = join.match() == null ? null : Trees.bare(join.match());
        Operator beforeNext = match instanceof Expr.Binary binary ? opposite(binary.operator()) : null;
        if (name == null || beforeNext == null || !(match instanceof Expr.Binary time)) {
            return null;
        }
        List<Expr> conditions = new ArrayList<>(
                join.on() == null ? List.of() : QueryParts.conjuncts(join.on().condition()));
        List<Expr> partition = new ArrayList<>();
        for (Expr condition : conditions) {
            Expr key = rightSide(condition, right, cx);
            if (key == null) {
                return null;
            }
            partition.add(key);
        }
        for (Ident key : join.using()) {
            Ident owner = owner(key, left);
            if (owner == null) {
                return null;
            }
            leftKeys.put(key.key(), owner);
            partition.add(Expr.Column.of(key.detached()));
            conditions.add(Expr.Binary.of(
                    Expr.Column.of(owner, key.detached()),
                    Operator.EQUAL,
                    Expr.Column.of(name.detached(), key.detached())));
        }
        Expr isLast = Expr.Is.isNull(Expr.Column.of(next));
        Expr isBefore = Expr.Binary.of(QueryParts.copy(time.left()), beforeNext, Expr.Column.of(next));
        conditions.add(time);
        conditions.add(new Expr.Chain(Src.NONE, Operator.OR, List.of(isBefore, isLast)));
        boolean descending = beforeNext == Operator.GREATER || beforeNext == Operator.AT_LEAST;
        OrderBy.Key order = new OrderBy.Key(Src.NONE, QueryParts.copy(time.right()), descending, OrderBy.Nulls.LAST);
        Call lead = Call.of("LEAD", QueryParts.copy(time.right()))
                .withOver(new Window(Src.NONE, partition, new OrderBy(Src.NONE, List.of(order)), null));
        Select spans = Select.of(
                List.of(Select.Item.of(Expr.Star.of(), null), Select.Item.of(lead, next)), From.of(join.relation()));
        Relation relation = Relation.Derived.of(Query.of(spans), name.detached());
        return new From.Join(
                join.src(),
                From.Kind.LEFT,
                false,
                relation,
                null,
                QueryParts.filter(null, "ON", conditions),
                List.of());
    }

    private static @Nullable Operator opposite(Operator operator) {
        return switch (operator) {
            case AT_LEAST -> Operator.LESS;
            case GREATER -> Operator.AT_MOST;
            case AT_MOST -> Operator.GREATER;
            case LESS -> Operator.AT_LEAST;
            default -> null;
        };
    }

    /** The {@code b.k} of {@code a.k = b.k}, converted to the type in which the two are compared. */
    private static @Nullable Expr rightSide(Expr condition, FromSource right, Lowering cx) {
        if (!(Trees.bare(condition) instanceof Expr.Binary equal) || equal.operator() != Operator.EQUAL) {
            return null;
        }
        Type common = CommonType.of(cx.type(equal.left()), cx.type(equal.right()));
        for (Expr side : List.of(equal.right(), equal.left())) {
            if (Trees.find(side, Expr.Column.class).stream()
                    .anyMatch(column -> cx.analysis().relation(column) == right.relation())) {
                return QueryParts.copy(cx.convert(side, common));
            }
        }
        return null;
    }

    private static @Nullable Ident owner(Ident key, List<FromSource> left) {
        return left.stream()
                .filter(source -> left.size() == 1 || source.columns().find(key.key()) != null)
                .map(FromSource::name)
                .filter(Objects::nonNull)
                .map(Ident::detached)
                .findFirst()
                .orElse(null);
    }

    /** Once {@code USING (k)} has become ON, a bare {@code k} is ambiguous. This qualifies it with the left table. */
    private static Node qualified(Node node, Map<String, Ident> leftKeys, Lowering cx) {
        return node instanceof Expr.Column column
                        && column.parts().size() == 1
                        && leftKeys.containsKey(column.name().key())
                        && cx.binding(column) instanceof Binding.OfColumn of
                        && of.source() == null
                ? new Expr.Column(
                        column.src(),
                        List.of(leftKeys.get(column.name().key()), column.name().detached()))
                : node;
    }

    private static List<Select.Item> hide(
            List<Select.Item> items, Ident next, FromSource right, boolean using, Lowering cx) {
        if (using
                && items.stream()
                        .anyMatch(item -> item.value() instanceof Expr.Star star
                                && star.qualifier().isEmpty())) {
            QueryParts.refuseUndeclared("* over an ASOF JOIN with USING", cx);
        }
        return QueryParts.hiding(items, Objects.requireNonNull(right.name()), List.of(next));
    }
}
