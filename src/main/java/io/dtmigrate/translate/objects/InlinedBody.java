package io.dtmigrate.translate.objects;

import io.dtmigrate.analysis.Binding;
import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.Routine;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.parse.Tokens;
import io.dtmigrate.print.Printer;
import io.dtmigrate.rewrite.Conversions;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.PrintedSizes;
import io.dtmigrate.rewrite.clauses.QueryParts;
import io.dtmigrate.translate.StatementContext;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prepares a SQL function's body to stand in the place of its calls. A body that reads a table stays a function. */
final class InlinedBody {
    /** Functions that call functions several times over would otherwise grow without end. */
    private static final int MOST_TOKENS = 5_000;

    private InlinedBody() {}

    /** The body as one expression, also if it is written as {@code SELECT x + 1}; null if it needs a query. */
    static @Nullable Expr expression(Node body) {
        Node value = body instanceof Expr expr
                        && Trees.bare(expr) instanceof Expr.Subquery subquery
                        && subquery.prefix() == null
                ? subquery.query()
                : body;
        if (value instanceof Query query
                && Trees.children(query).size() == 1
                && query.body() instanceof Select select
                && Trees.children(select).size() == 1) {
            value = select.items().get(0).value();
        }
        return value instanceof Expr expr && Trees.find(expr, Query.class).isEmpty() ? expr : null;
    }

    /** The {@link Routine#body} of a function with this expression; null if it cannot be written out. */
    static @Nullable Form of(Expr body, Tokens tokens, List<Field> parameters, Type result, StatementContext function) {
        Lowering named = function.over(tokens, parameters).cx;
        named.analyse(body);
        List<String> keys = parameters.stream().map(Field::key).toList();
        Expr numbered = QueryParts.substituted(
                body,
                column -> named.binding(column) instanceof Binding.OfColumn of
                        ? new Expr.Column(
                                column.src(),
                                List.of(Routine.argument(keys.indexOf(of.field().key()))))
                        : column);
        List<Field> arguments = IntStream.range(0, keys.size())
                .mapToObj(i ->
                        new Field(Routine.argument(i).key(), parameters.get(i).type()))
                .toList();
        StatementContext inner = function.inliningBody(tokens, arguments);
        Lowering cx = inner.cx;
        Expr value = cx.prepare(numbered);
        // A bare number would be a position in GROUP BY.
        boolean mayBeNumber =
                result.isNumeric() && (cx.literal(value) != null || Trees.bare(value) instanceof Expr.Column);
        Expr lowered = mayBeNumber && !Conversions.isNeeded(cx.type(value), result)
                ? cx.targetCast(cx.lower(value), result)
                : Conversions.exactly(value, result, cx);
        if (inner.reporter.hasErrors()
                || cx.analysis().readsOtherRows(value)
                || PrintedSizes.count(lowered, MOST_TOKENS) >= MOST_TOKENS
                || Trees.find(lowered, Call.class).stream()
                        .anyMatch(call -> call.name().parts().size() > 1)) {
            return null;
        }
        Columns holes = Columns.of(arguments);
        return Printer.template(
                lowered,
                tokens,
                function.project.target().dialect(),
                column -> holes.find(column.name().key()) != null);
    }
}
