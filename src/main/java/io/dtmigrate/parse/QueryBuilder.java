package io.dtmigrate.parse;

import static io.dtmigrate.parse.Spans.each;

import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.OrderBy;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Unsupported;
import io.dtmigrate.parse.grammar.SnowflakeParser;
import io.dtmigrate.parse.runtime.Branch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Builds queries and their clauses. */
final class QueryBuilder {
    private final Spans spans;
    private final ExprBuilder exprs;
    private final RelationBuilder relations;

    QueryBuilder(Spans spans, ExprBuilder exprs) {
        this.spans = spans;
        this.exprs = exprs;
        relations = new RelationBuilder(spans, exprs, this);
    }

    RelationBuilder relations() {
        return relations;
    }

    /** A query that is a whole statement. */
    Query query(SnowflakeParser.DataStatementContext context) {
        Query query = query(context.query());
        return context.locking() == null
                ? query
                : query.withBody(
                        new Unsupported(spans.of(context.locking()), Unsupported.LOCKING, List.of(query.body())));
    }

    Query query(SnowflakeParser.QueryContext context) {
        return query(
                context,
                context.with(),
                context.queryTerm(),
                context.queryTerm().select(),
                context.queryRest());
    }

    Query query(SnowflakeParser.BareQueryContext context) {
        SnowflakeParser.QueryTermContext term = context.queryTerm();
        return query(
                context, context.with(), term, term == null ? context.select() : term.select(), context.queryRest());
    }

    Query query(SnowflakeParser.LookupContext context) {
        From from = relations.from(context.from().joins());
        return Query.of(new Select(
                spans.of(context),
                false,
                List.of(item(context.item())),
                from,
                filter(context.where()),
                null,
                null,
                null));
    }

    private Query query(
            ParserRuleContext whole,
            SnowflakeParser.@Nullable WithContext with,
            SnowflakeParser.QueryTermContext term,
            SnowflakeParser.@Nullable SelectContext select,
            SnowflakeParser.QueryRestContext rest) {
        Src src = spans.of(whole);
        Query.With tables = with == null
                ? null
                : new Query.With(spans.of(with), with.RECURSIVE() != null, each(with.commonTable(), this::commonTable));
        if (select != null && select.TOP() != null && rest.setOperator().isEmpty() && rest.limit() == null) {
            return new Query(src, tables, select(select), orderBy(rest.orderBy()), top(select));
        }
        return query(src, tables, select == null ? term(term) : branch(select), rest);
    }

    Query query(Src src, Query.@Nullable With with, Query.Body first, SnowflakeParser.QueryRestContext rest) {
        Query.Body body = first;
        List<SnowflakeParser.QueryTermContext> terms = rest.queryTerm();
        if (!terms.isEmpty()) {
            List<Query.Body> branches = each(terms, this::term);
            branches.add(0, first);
            Src span = spans.of(terms.get(terms.size() - 1));
            body = new Query.SetOperation(first.src().to(span), branches, each(rest.setOperator(), this::setOperator));
        }
        SnowflakeParser.LimitContext limit = rest.limit();
        return new Query(
                src,
                with,
                body,
                orderBy(rest.orderBy()),
                limit == null ? null : new Query.Limit(spans.of(limit), amount(limit.count), amount(limit.skip)));
    }

    /** NULL and the empty string stand for no limit. */
    private @Nullable Expr amount(SnowflakeParser.@Nullable PrimaryContext context) {
        if (context == null) {
            return null;
        }
        Expr amount = exprs.primaries().primary(context);
        if (amount instanceof Expr.Column column && Ident.isPlain(column.name().text())) {
            throw spans.error(context, "a number of rows must be a constant");
        }
        boolean none = amount instanceof Expr.Literal literal
                && (literal.kind() == Expr.Literal.Kind.NULL || literal.value().isEmpty());
        return none ? null : amount;
    }

    private Query.Limit top(SnowflakeParser.SelectContext select) {
        String count = spans.text(select.NUMBER().getSymbol());
        return new Query.Limit(Src.NONE, new Expr.Literal(Src.NONE, Expr.Literal.Kind.NUMBER, count), null);
    }

    private Query.SetOperator setOperator(SnowflakeParser.SetOperatorContext context) {
        String word = context.MINUS() == null ? spans.word(context.kind) : "EXCEPT";
        return new Query.SetOperator(spans.of(context), word, context.ALL() != null, context.BY() != null);
    }

    private Query.CommonTable commonTable(SnowflakeParser.CommonTableContext context) {
        return new Query.CommonTable(
                spans.of(context),
                spans.ident(context.identifier()),
                spans.names(context.names()),
                context.MODEL() == null
                        ? query(context.query())
                        : Query.of(new Unsupported(spans.of(context), Unsupported.MODEL_ALIAS, List.of())));
    }

    private Query.Body term(SnowflakeParser.QueryTermContext context) {
        if (context.select() != null) {
            return branch(context.select());
        }
        return context.values() != null
                ? values(context.values())
                : new Query.Nested(spans.of(context), query(context.query()));
    }

    private Query.Body branch(SnowflakeParser.SelectContext context) {
        Query.Body select = select(context);
        return context.TOP() == null
                ? select
                : new Query.Nested(select.src(), new Query(select.src(), null, select, null, top(context)));
    }

    Query.Values values(SnowflakeParser.ValuesContext context) {
        return new Query.Values(spans.of(context), each(context.row(), this::row));
    }

    Expr.Row row(SnowflakeParser.RowContext context) {
        return new Expr.Row(spans.of(context), exprs.expressions(context.expressions()));
    }

    private Select select(SnowflakeParser.SelectContext context) {
        List<Select.Item> items = each(context.item(), this::item);
        if (context.variables() != null) {
            Src into = spans.of(context.variables());
            items.add(new Select.Item(into, new Unsupported(into, Unsupported.INTO_VARIABLES, List.of()), null));
        }
        Select select = new Select(
                spans.of(context),
                context.DISTINCT() != null,
                items,
                context.from() == null ? null : relations.from(context.from().joins()),
                filter(context.where()),
                groupBy(context.groupBy()),
                filter(context.having()),
                filter(context.qualify()));
        return context.hierarchy().isEmpty() ? select : connected(select, context.hierarchy());
    }

    private Select connected(Select select, List<SnowflakeParser.HierarchyContext> clauses) {
        Map<Boolean, Expr> byIsStart = new HashMap<>();
        for (SnowflakeParser.HierarchyContext clause : clauses) {
            Expr condition = Expr.Chain.of(Operator.AND, exprs.expressions(clause.expressions()));
            if (byIsStart.put(clause.START() != null, condition) != null) {
                throw spans.error(clause, "the query has this clause already");
            }
        }
        Expr link = byIsStart.get(false);
        if (link == null) {
            throw spans.error(clauses.get(0), "START WITH needs a CONNECT BY");
        }
        List<Expr> conditions =
                new ArrayList<>(List.of(new Select.Hierarchy(spans.of(clauses.get(0)), byIsStart.get(true), link)));
        Select.Filter where = select.where();
        if (where != null) {
            conditions.add(where.condition());
        }
        return select.withWhere(new Select.Filter(
                where == null ? Src.NONE : where.src(), "WHERE", new Expr.Chain(Src.NONE, Operator.AND, conditions)));
    }

    Select.Item item(SnowflakeParser.ItemContext context) {
        if (context.first() instanceof SnowflakeParser.StarContext star) {
            return new Select.Item(spans.of(context), star(star), null);
        }
        Branch alias = context.first().next();
        return new Select.Item(
                spans.of(context), exprs.expression(context.expression()), alias == null ? null : spans.ident(alias));
    }

    Expr.Star star(SnowflakeParser.StarContext context) {
        List<Ident> qualifier = new ArrayList<>();
        List<Ident> excluded = new ArrayList<>(spans.names(context.names()));
        int asterisk = context.STAR().getSymbol().getTokenIndex();
        for (SnowflakeParser.IdentifierContext name : context.identifier()) {
            if (name.start.getTokenIndex() < asterisk) {
                spans.addPart(name, qualifier);
            } else {
                excluded.add(spans.ident(name));
            }
        }
        return new Expr.Star(
                spans.of(context),
                qualifier,
                context.STRING() == null ? null : spans.string(context.STRING()).value(),
                excluded,
                each(context.replacements, this::renaming),
                each(context.renames, this::renaming));
    }

    private Select.Item renaming(SnowflakeParser.RenamingContext context) {
        return new Select.Item(
                spans.of(context), exprs.expression(context.expression()), spans.ident(context.identifier()));
    }

    Select.@Nullable Filter filter(@Nullable ParserRuleContext clause) {
        if (clause == null) {
            return null;
        }
        Expr condition = exprs.expression(clause.getRuleContext(SnowflakeParser.ExpressionContext.class, 0));
        return new Select.Filter(spans.of(clause), spans.word(clause.start), condition);
    }

    private Select.@Nullable GroupBy groupBy(SnowflakeParser.@Nullable GroupByContext context) {
        return context == null ? null : new Select.GroupBy(spans.of(context), each(context.groupKey(), this::groupKey));
    }

    private Expr groupKey(SnowflakeParser.GroupKeyContext context) {
        if (context.SETS() != null) {
            return new Select.Grouping(spans.of(context), "GROUPING SETS", exprs.expressions(context.expressions()));
        }
        Expr key = exprs.expression(context.expression());
        if (key instanceof Call call
                && List.of("ROLLUP", "CUBE").contains(call.name().key())) {
            return new Select.Grouping(call.src(), call.name().key(), call.arguments());
        }
        return key;
    }

    @Nullable
    OrderBy orderBy(SnowflakeParser.@Nullable OrderByContext context) {
        return context == null ? null : new OrderBy(spans.of(context), each(context.sortKey(), this::sortKey));
    }

    private OrderBy.Key sortKey(SnowflakeParser.SortKeyContext context) {
        Src src = spans.of(context);
        return new OrderBy.Key(
                src,
                context.ALL() == null
                        ? exprs.expression(context.expression())
                        : new Unsupported(src, "ORDER BY ALL", List.of()),
                context.DESC() != null,
                context.nulls == null ? OrderBy.Nulls.UNSTATED : OrderBy.Nulls.valueOf(spans.word(context.nulls)));
    }
}
