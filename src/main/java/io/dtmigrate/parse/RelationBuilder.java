package io.dtmigrate.parse;

import static io.dtmigrate.parse.Spans.each;

import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.OrderBy;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Relation.Alias;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Unsupported;
import io.dtmigrate.parse.grammar.SnowflakeLexer;
import io.dtmigrate.parse.grammar.SnowflakeParser;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Builds what stands after FROM. */
record RelationBuilder(Spans spans, ExprBuilder exprs, QueryBuilder queries) {

    From from(SnowflakeParser.JoinsContext context) {
        return from(spans.of(context), source(context.source()), context.join());
    }

    private From from(Src src, Relation first, List<SnowflakeParser.JoinContext> written) {
        List<From.Join> joins = new ArrayList<>();
        for (SnowflakeParser.JoinContext join : written) {
            joins.add(join(join, first, joins));
        }
        return new From(src, first, joins);
    }

    /** DIRECTED and its FIRST or LAST only choose which table Snowflake scans first. */
    private From.Join join(SnowflakeParser.JoinContext context, Relation first, List<From.Join> earlier) {
        if (context.readOrder() != null && context.DIRECTED() == null) {
            throw spans.error(context.readOrder(), "only a DIRECTED join takes FIRST or LAST");
        }
        From.Kind unstated = context.JOIN() == null ? From.Kind.COMMA : From.Kind.INNER;
        Select.Filter on = context.on == null
                ? null
                : new Select.Filter(
                        spans.of(context.ON().getSymbol()).to(spans.of(context.on)),
                        "ON",
                        exprs.expression(context.on));
        Relation relation = source(context.source());
        for (SnowflakeParser.QualifiedNameContext key : context.qualifiedName()) {
            if (!key.anyName().isEmpty() && !needsNoTable(key, first, earlier)) {
                relation = new Unsupported(spans.of(key), Unsupported.QUALIFIED_KEY, List.of(relation));
                break;
            }
        }
        if (!context.outerOn().isEmpty()) {
            relation = new Unsupported(spans.of(context.outerOn(0)), Unsupported.NESTED_JOIN, List.of(relation));
        }
        return new From.Join(
                spans.of(context),
                context.kind == null ? unstated : From.Kind.valueOf(spans.word(context.kind)),
                context.NATURAL() != null,
                relation,
                exprs.optional(context.match),
                on,
                each(context.qualifiedName(), spans::lastPart));
    }

    /**
     * Whether {@code USING (t.k)} is {@code USING (k)}. Snowflake runs it, but its manual does not say whether it heeds
     * the t. So t must be the first table, and each earlier join must have kept t's k as the only k.
     */
    private boolean needsNoTable(SnowflakeParser.QualifiedNameContext key, Relation first, List<From.Join> earlier) {
        Ident table = nameOf(first);
        String column = spans.lastPart(key).key();
        return table != null
                && key.anyName().size() == 1
                && spans.ident(key).key().equals(table.key())
                && earlier.stream()
                        .allMatch(join -> !join.keepsRight()
                                && join.using().stream()
                                        .anyMatch(name -> name.key().equals(column)));
    }

    private static @Nullable Ident nameOf(Relation relation) {
        return relation.alias() != null
                ? relation.alias().name()
                : relation instanceof Relation.Table table ? table.name().last() : null;
    }

    Relation source(SnowflakeParser.SourceContext context) {
        SnowflakeParser.UnquotedSourceContext unquoted = context.unquotedSource();
        return unquoted == null
                ? new Unsupported(spans.of(context), Unsupported.STAGED_FILES, List.of())
                : source(unquoted);
    }

    private Relation source(SnowflakeParser.UnquotedSourceContext context) {
        List<SnowflakeParser.ReshapingContext> steps = context.reshaping();
        int first = context.start.getTokenIndex();
        Src src = steps.isEmpty()
                ? spans.of(context)
                : spans.of(first, steps.get(0).start.getTokenIndex() - 1);
        Relation relation = base(context, src, alias(context.alias()));
        if (!context.changes().isEmpty()) {
            SnowflakeParser.ChangesContext changes = context.changes(0);
            boolean appended =
                    changes.point() == null && spans.tokens().is(changes.stop.getTokenIndex() - 1, "APPEND_ONLY");
            relation = new Unsupported(
                    spans.of(changes), appended ? Unsupported.APPENDED_ROWS : "CHANGES", List.of(relation));
        }
        for (SnowflakeParser.ReshapingContext step : steps) {
            relation = reshaped(relation, step, spans.of(context, step));
        }
        return relation;
    }

    private Relation base(SnowflakeParser.UnquotedSourceContext context, Src src, @Nullable Alias alias) {
        boolean lateral = context.LATERAL() != null;
        if (context.objectName() != null) {
            ObjectName name = spans.objectName(context.objectName());
            if (isPosition(spans.text(context.objectName().start))) {
                return new Unsupported(src, Unsupported.PIPED_RESULT, List.of());
            }
            if (context.call() != null && name.variable() != null) {
                return new Unsupported(src, Unsupported.VARIABLE_FUNCTION, List.of());
            }
            return context.call() == null
                    ? new Relation.Table(src, name, false, point(context.point(0)), alias)
                    : called(src, exprs.primaries().call(name, context.call()), alias);
        } else if (context.bareQuery() != null) {
            return new Relation.Derived(src, lateral, queries.query(context.bareQuery()), alias);
        } else if (context.values() != null) {
            return new Relation.Derived(src, lateral, Query.of(queries.values(context.values())), alias);
        } else if (context.unquotedSource() != null) {
            return parenthesized(context, src, alias);
        } else if (context.STAGE() != null) {
            return new Unsupported(src, Unsupported.STAGED_FILES, List.of());
        } else if (context.SEMANTIC_VIEW() != null) {
            return new Unsupported(src, "SEMANTIC_VIEW", List.of());
        } else if (context.bind() != null) {
            return new Unsupported(src, Unsupported.BIND_VARIABLE, List.of());
        } else if (context.reference() == null) {
            ObjectName name =
                    spans.objectName((context.STRING() == null ? context.VARIABLE() : context.STRING()).getSymbol());
            return new Relation.Table(src, name, false, point(context.point(0)), alias);
        }
        if (context.reference().start.getType() == SnowflakeLexer.IDENTIFIER) {
            ObjectName name = spans.objectName(context.reference());
            if (name.src().equals(spans.of(context.reference()))) {
                return new Relation.Table(src, name, false, point(context.point(0)), alias);
            }
        }
        Expr inner = exprs.primaries().reference(context.reference());
        if (inner instanceof Expr.Column name) {
            return new Relation.Table(src, new ObjectName(name.src(), name.parts(), null), false, null, alias);
        }
        return inner instanceof Call call ? called(src, call, alias) : (Unsupported) inner;
    }

    private static Relation called(Src src, Call call, @Nullable Alias alias) {
        if (call.name().key().equals("DYNAMIC_TABLE_REFRESH_BOUNDARY")
                && call.arguments().size() == 1
                && call.arguments().get(0) instanceof Expr.Column name) {
            return new Relation.Table(src, new ObjectName(name.src(), name.parts(), null), true, null, alias);
        }
        return new Relation.TableCall(src, call, alias);
    }

    /** Parentheses around joins, around VALUES, or around a query that itself starts with a parenthesis. */
    private Relation parenthesized(SnowflakeParser.UnquotedSourceContext context, Src src, @Nullable Alias alias) {
        SnowflakeParser.UnquotedSourceContext opening = context.unquotedSource();
        List<SnowflakeParser.JoinContext> joins = context.join();
        From from = from(
                spans.of(opening, joins.isEmpty() ? opening : joins.get(joins.size() - 1)), source(opening), joins);
        SnowflakeParser.QueryRestContext rest = context.queryRest();
        boolean lateral = context.LATERAL() != null;
        if (from.joins().isEmpty() && from.first() instanceof Relation.Derived inner) {
            if (rest.getChildCount() == 0) {
                return new Relation.Derived(src, lateral, inner.query(), alias == null ? inner.alias() : alias);
            }
            Query.Nested first = new Query.Nested(inner.src(), inner.query());
            Query query = queries.query(inner.src().to(spans.of(rest)), null, first, rest);
            return new Relation.Derived(src, lateral, query, alias);
        }
        if (rest.getChildCount() > 0) {
            throw spans.error(rest, "only a query can stand before this");
        }
        if (alias == null) {
            boolean lists = from.joins().stream()
                    .anyMatch(
                            join -> join.kind() == From.Kind.COMMA && !(join.relation() instanceof Relation.TableCall));
            return lists
                    ? new Unsupported(src, "a comma between tables in parentheses", List.of(from))
                    : new Relation.Joined(src, from);
        }
        Select all = Select.of(List.of(Select.Item.of(Expr.Star.of(), null)), from);
        return new Relation.Derived(src, lateral, Query.of(all), alias);
    }

    private Relation reshaped(Relation input, SnowflakeParser.ReshapingContext step, Src src) {
        Alias alias = alias(step.alias());
        SnowflakeParser.PivotContext pivot = step.pivot();
        SnowflakeParser.UnpivotContext unpivot = step.unpivot();
        if (pivot != null && !pivot.chosen.isEmpty()) {
            return new Relation.Pivot(
                    src,
                    input,
                    queries.item(pivot.aggregate),
                    new Expr.Column(spans.of(pivot.qualifiedName()), List.of(spans.lastPart(pivot.qualifiedName()))),
                    each(pivot.chosen, queries::item),
                    exprs.optional(pivot.fallback),
                    alias);
        }
        if (unpivot != null) {
            return new Relation.Unpivot(
                    src,
                    input,
                    unpivot.INCLUDE() != null,
                    spans.ident(unpivot.identifier(0)),
                    spans.ident(unpivot.identifier(1)),
                    each(unpivot.item(), queries::item),
                    alias);
        }
        if (step.sample() != null) {
            return sampled(input, step.sample(), src, alias);
        }
        String what = pivot == null ? spans.word(step.start) : Unsupported.OPEN_PIVOT;
        return new Unsupported(spans.of(step), what, List.of(input));
    }

    /** {@code t SAMPLE (5 ROWS)} is {@code (SELECT * FROM t ORDER BY chance LIMIT 5) t}, and a percentage is a filter. */
    private Relation sampled(Relation input, SnowflakeParser.SampleContext sample, Src src, @Nullable Alias alias) {
        Expr size = exprs.primaries().primary(sample.size);
        Select all = Select.of(List.of(Select.Item.of(Expr.Star.of(), null)), From.of(input));
        Query query;
        if (sample.ROWS() == null) {
            List<Expr> arguments = sample.seed == null
                    ? List.of(size)
                    : List.of(size, exprs.primaries().primary(sample.seed));
            query = Query.of(all.withWhere(
                    new Select.Filter(Src.NONE, "WHERE", Call.of(spans.of(sample), "_SAMPLED", arguments))));
        } else {
            OrderBy.Key chance = new OrderBy.Key(
                    Src.NONE, Call.of(spans.of(sample), "_SAMPLE_ORDER", List.of()), false, OrderBy.Nulls.UNSTATED);
            query = new Query(
                    Src.NONE, null, all, new OrderBy(Src.NONE, List.of(chance)), new Query.Limit(Src.NONE, size, null));
        }
        Ident name = nameOf(input);
        return new Relation.Derived(
                src, false, query, alias != null || name == null ? alias : Alias.of(name.detached()));
    }

    Relation.@Nullable Point point(SnowflakeParser.@Nullable PointContext context) {
        return context == null
                ? null
                : new Relation.Point(
                        spans.of(context),
                        context.BEFORE() != null,
                        spans.ident(context.identifier()).key(),
                        exprs.expression(context.expression()));
    }

    @Nullable
    Alias alias(SnowflakeParser.@Nullable AliasContext context) {
        if (context == null) {
            return null;
        }
        Ident name = spans.ident(context.AS() == null ? context.plainName() : context.identifier());
        return new Alias(spans.of(context), name, spans.names(context.names()));
    }

    private static boolean isPosition(String name) {
        return name.startsWith("$") && StringUtils.isNumeric(name.substring(1));
    }
}
