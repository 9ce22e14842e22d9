package io.dtmigrate.rewrite.nested;

import io.dtmigrate.analysis.TableFunctions;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.OrderBy;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.ast.Unsupported;
import io.dtmigrate.rewrite.Feature;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.SelectPass;
import io.dtmigrate.rewrite.clauses.QueryParts;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lowers internal table functions such as {@code _EXPLODE}, and turns GENERATOR and SEQ4 into a range and its column.
 */
final class TableCalls implements SelectPass {
    /** How many numbers each function gives before it wraps around. */
    private static final Map<String, Long> PERIODS =
            Map.of("SEQ1", 1L << 7, "SEQ2", 1L << 15, "SEQ4", 1L << 31, "SEQ8", Long.MAX_VALUE);

    private static final Ident SEQUENCE = Ident.of("seq_");

    static @Nullable Node lower(Relation.TableCall relation, Lowering cx) {
        Call call = relation.call();
        if (call.name().src().exists() || relation.alias() == null) {
            return null;
        }
        List<Expr> arguments = new ArrayList<>(call.arguments());
        arguments.add(Expr.Column.of(relation.alias().name().detached()));
        return Form.of(relation.src().exists() ? "$1" : "\n  $1", cx.<Expr>lower(call.withArguments(arguments)));
    }

    static @Nullable Node checkOrder(From from, Lowering cx) {
        if (!cx.supports(Feature.LATERAL_JOIN) && LateralViews.firstBlocked(from) >= 0) {
            cx.refuse("this many joins between table functions");
        }
        return null;
    }

    @Override
    public boolean applies(Select select, @Nullable OrderBy order, Lowering cx) {
        return select.from() != null && Loops.any(QueryParts.relations(select.from()), TableCalls::isGenerator);
    }

    private static boolean isGenerator(Relation relation) {
        return relation instanceof Relation.TableCall function
                && function.call().name().key().equals("GENERATOR");
    }

    @Override
    public Query apply(Select original, Query query, Lowering cx) {
        Select select = (Select) query.body();
        From from = Objects.requireNonNull(select.from());
        Set<String> taken = QueryParts.sourceNames(original, cx);
        boolean starred = select.items().stream()
                .anyMatch(item -> item.value() instanceof Expr.Star star
                        && star.qualifier().isEmpty());
        if (starred) {
            return QueryParts.refused(query, "* over a GENERATOR");
        }
        List<From.Join> joins = new ArrayList<>();
        from.joins().forEach(join -> joins.add(Trees.map(join, node -> generated(node, taken, cx))));
        Relation first = (Relation) generated(from.first(), taken, cx);
        Query result = query.withBody(select.withFrom(new From(from.src(), first, joins)));
        if (!joins.isEmpty() || !(first instanceof Relation.TableCall generator) || generator.alias() == null) {
            return result;
        }
        long count = Long.parseLong(((Expr.Literal) generator.call().arguments().get(0)).value());
        Ident name = generator.alias().name();
        return Trees.map(result, node -> node instanceof Query.With ? node : numbered(node, name, count));
    }

    private static Node numbered(Node node, Ident generator, long count) {
        if (node instanceof Call call && PERIODS.getOrDefault(call.name().key(), -1L) >= count) {
            return new Expr.Column(call.src(), List.of(generator.detached(), SEQUENCE));
        }
        return node instanceof Query ? node : Trees.map(node, child -> numbered(child, generator, count));
    }

    private static Node generated(Node node, Set<String> taken, Lowering cx) {
        if (!(node instanceof Relation.TableCall relation) || !isGenerator(relation)) {
            return node;
        }
        Expr argument = TableFunctions.argument(relation.call(), "ROWCOUNT", 0);
        boolean none = argument == null || cx.type(argument).is(Kind.NULL);
        Long count = argument == null || none ? Long.valueOf(0) : folded(argument, cx);
        if (TableFunctions.argument(relation.call(), "TIMELIMIT", 1) != null || count == null || count < 0) {
            return new Unsupported(relation.src(), "a GENERATOR without a constant ROWCOUNT alone", List.of());
        }
        Relation.Alias alias =
                relation.alias() == null ? Relation.Alias.of(QueryParts.freshName("g", taken)) : relation.alias();
        return new Relation.TableCall(relation.src(), Call.of("_GENERATOR", Expr.Literal.of(count)), alias);
    }

    /** The value of a whole constant such as {@code 365 * 10 + 2}. */
    private static @Nullable Long folded(Expr expr, Lowering cx) {
        Expr bare = Trees.bare(expr);
        if (bare instanceof Expr.Cast cast && cx.type(cast).isExact()) {
            return folded(cast.value(), cx);
        }
        if (!(bare instanceof Expr.Binary binary)) {
            return ListCalls.whole(bare, cx);
        }
        Long left = folded(binary.left(), cx);
        Long right = folded(binary.right(), cx);
        if (left == null || right == null) {
            return null;
        }
        long value = switch (binary.operator()) {
            case PLUS -> left + right;
            case MINUS -> left - right;
            case TIMES -> left * right;
            case DIVIDE -> right != 0 && left % right == 0 ? left / right : Long.MAX_VALUE;
            default -> Long.MAX_VALUE;
        };
        return value == (int) value ? value : null;
    }
}
