package io.dtmigrate.parse;

import static io.dtmigrate.parse.Spans.each;

import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Expr.Cast;
import io.dtmigrate.ast.Expr.Literal;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.ast.TypeName;
import io.dtmigrate.ast.Unsupported;
import io.dtmigrate.ast.Window;
import io.dtmigrate.parse.grammar.SnowflakeLexer;
import io.dtmigrate.parse.grammar.SnowflakeParser;
import io.dtmigrate.parse.runtime.Branch;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.apache.commons.lang3.StringUtils;

/** Builds what operators apply to: constants, names, calls and bracketed forms. */
record PrimaryBuilder(Spans spans, ExprBuilder exprs, QueryBuilder queries) {
    private static final Set<String> NEED_NO_PARENTHESES =
            Set.of("CURRENT_DATE", "CURRENT_TIME", "CURRENT_TIMESTAMP", "CURRENT_USER", "LOCALTIME", "LOCALTIMESTAMP");
    private static final Set<String> DECIMALS = Set.of("NUMBER", "DECIMAL", "DEC", "NUMERIC");
    private static final int LONGEST_SIZE = 9;

    Expr primary(SnowflakeParser.PrimaryContext context) {
        if (context instanceof SnowflakeParser.NamedContext) {
            return reference((SnowflakeParser.ReferenceContext) context.first());
        } else if (context instanceof SnowflakeParser.LiteralContext) {
            return literal(context.start);
        }
        Src src = spans.of(context);
        if (context instanceof SnowflakeParser.BracketedContext bracketed) {
            return parenthesized(bracketed.parenthesized());
        } else if (context instanceof SnowflakeParser.CaseWhenContext c) {
            return new Expr.Case(
                    src, exprs.optional(c.subject), each(c.when(), this::when), exprs.optional(c.otherwise));
        } else if (context instanceof SnowflakeParser.CastContext c) {
            Cast.Style style = c.CAST() == null ? Cast.Style.TRY_CAST : Cast.Style.CAST;
            Expr value = exprs.expression(c.expression());
            return c.FIELDS() == null
                    ? new Cast(src, value, type(c.dataType()), style)
                    : new Unsupported(src, Unsupported.CHANGED_FIELDS, List.of(value));
        } else if (context instanceof SnowflakeParser.TypedLiteralContext c) {
            TypeName type = new TypeName(spans.of(c.start), spans.word(c.start), List.of(), List.of());
            return new Cast(src, spans.string(c.STRING()), type, Cast.Style.PREFIX);
        } else if (context instanceof SnowflakeParser.IntervalContext c) {
            List<String> units = c.TIME_UNIT().stream()
                    .map(unit -> " " + spans.word(unit.getSymbol()))
                    .toList();
            String text = ((Literal) literal(c.amount)).value() + String.join(" TO", units);
            return c.digits().isEmpty()
                    ? new Expr.Interval(src, text, !units.isEmpty())
                    : new Unsupported(src, Unsupported.SIZED_INTERVAL, List.of());
        } else if (context instanceof SnowflakeParser.ExistsContext c) {
            return subquery(c.start, c.parenthesized());
        } else if (context instanceof SnowflakeParser.ArrayContext c) {
            return Call.of(src, "ARRAY_CONSTRUCT", exprs.expressions(c.expressions()));
        } else if (context instanceof SnowflakeParser.ObjectContext c) {
            return object(c);
        } else if (context instanceof SnowflakeParser.BindVariableContext) {
            return new Unsupported(src, Unsupported.BIND_VARIABLE, List.of());
        } else if (context instanceof SnowflakeParser.TableReferenceContext) {
            return new Unsupported(src, Unsupported.TABLE_REFERENCE, List.of());
        }
        ObjectName name = new ObjectName(spans.of(context.start), List.of(spans.ident(context)), null);
        return call(name, ((SnowflakeParser.KeywordCallContext) context).call());
    }

    Expr literal(Token token) {
        Src src = spans.of(token);

        return switch (token.getType()) {
            case SnowflakeLexer.STRING -> new Literal(src, Literal.Kind.STRING, StringValues.decode(spans.text(token)));
            case SnowflakeLexer.NUMBER -> new Literal(src, Literal.Kind.NUMBER, spans.text(token));
            case SnowflakeLexer.NULL -> new Literal(src, Literal.Kind.NULL, "NULL");
            case SnowflakeLexer.TRUE, SnowflakeLexer.FALSE -> new Literal(src, Literal.Kind.BOOLEAN, spans.word(token));
            case SnowflakeLexer.BINARY ->
                new Literal(
                        src, Literal.Kind.BINARY, spans.text(token).substring(1).replace("'", ""));
            default ->
                new Expr.Variable(src, Ident.of(spans.text(token).substring(1)).key());
        };
    }

    private Expr.When when(SnowflakeParser.WhenContext context) {
        return new Expr.When(
                spans.of(context), exprs.expression(context.expression(0)), exprs.expression(context.expression(1)));
    }

    private Expr object(SnowflakeParser.ObjectContext context) {
        List<Expr> arguments = new ArrayList<>();
        if (context.star() != null) {
            arguments.add(queries.star(context.star()));
        }
        List<SnowflakeParser.ExpressionContext> values = context.expression();
        List<TerminalNode> keys = context.STRING();
        for (int i = 0; i < keys.size(); i++) {
            arguments.add(spans.string(keys.get(i)));
            arguments.add(exprs.expression(values.get(i)));
        }
        return Call.of(spans.of(context), "OBJECT_CONSTRUCT", arguments);
    }

    Expr subquery(Token prefix, SnowflakeParser.ParenthesizedContext context) {
        if (Trees.bare(parenthesized(context)) instanceof Expr.Subquery subquery) {
            return new Expr.Subquery(spans.of(prefix).to(spans.of(context)), spans.word(prefix), subquery.query());
        }
        throw spans.error(context, "expected a query after " + spans.word(prefix));
    }

    /** In GROUP BY, {@code ()} is allowed: it is the group of all rows. */
    private static boolean isInGroupBy(ParserRuleContext context) {
        return Stream.iterate(context, Objects::nonNull, ParserRuleContext::getParent)
                .anyMatch(SnowflakeParser.GroupByContext.class::isInstance);
    }

    private Expr parenthesized(SnowflakeParser.ParenthesizedContext context) {
        Src src = spans.of(context);
        if (context.bareQuery() != null) {
            return new Expr.Subquery(src, null, queries.query(context.bareQuery()));
        }
        List<Expr> items = each(context.expression(), exprs::expression);
        SnowflakeParser.QueryRestContext rest = context.queryRest();
        if (items.isEmpty() && !isInGroupBy(context)) {
            throw SyntaxErrors.at(spans.tokens(), src, "expected an expression between these parentheses");
        }
        if (rest == null) {
            return new Expr.Row(src, items);
        }
        if (rest.getChildCount() == 0) {
            return new Expr.Paren(src, items.get(0));
        }
        if (Trees.bare(items.get(0)) instanceof Expr.Subquery first) {
            Query.Nested nested = new Query.Nested(first.src(), first.query());
            return new Expr.Subquery(src, null, queries.query(first.src().to(spans.of(rest)), null, nested, rest));
        }
        throw spans.error(rest, "only a query can stand before this");
    }

    Expr reference(SnowflakeParser.ReferenceContext context) {
        Branch name = context.first();
        List<Ident> parts = parts(name);
        if (context.method != null) {
            return new Unsupported(spans.of(context), Unsupported.METHOD, List.of());
        }
        Ident last = parts.get(parts.size() - 1);
        Src src = parts.size() == 1 ? last.src() : spans.of(name);
        if (name.next() instanceof SnowflakeParser.CallContext call) {
            if (call.next() instanceof SnowflakeParser.CallContext arguments) {
                return callByIdentifier(context, arguments);
            }
            // Snowflake finds a built-in function under a quoted name in any letter case, as in "row_number"().
            boolean loose = parts.size() == 1 && last.quoted() && last.text().matches("[a-z][a-z_0-9]*");
            return call(new ObjectName(src, loose ? List.of(new Ident(src, last.text(), false)) : parts, null), call);
        }
        return parts.size() == 1 && !last.quoted() && NEED_NO_PARENTHESES.contains(last.key())
                ? new Call(src, new ObjectName(src, parts, null), List.of(), Set.of(), null, null)
                : new Expr.Column(src, parts);
    }

    /** {@code IDENTIFIER('f')(x)}. */
    private Expr callByIdentifier(SnowflakeParser.ReferenceContext context, SnowflakeParser.CallContext arguments) {
        ObjectName name = spans.objectName(context);
        if (spans.tokens().type(name.src().last()) != SnowflakeLexer.CLOSE) {
            throw spans.error(arguments, "unexpected `(` after a call");
        }
        Call call = call(name, arguments);
        return name.variable() == null
                ? call
                : new Unsupported(call.src(), Unsupported.VARIABLE_FUNCTION, List.copyOf(call.arguments()));
    }

    private List<Ident> parts(Branch name) {
        Branch second = name.first().next();
        if (second == null) {
            return List.of(spans.ident(name.first()));
        } else if (second.next() == null && !spans.skipsSchema(name.first())) {
            return List.of(spans.ident(name.first()), spans.ident(second));
        }
        List<Ident> parts = new ArrayList<>();
        for (Branch part = name.first(); part != null; part = part.next()) {
            spans.addPart(part, parts);
        }
        return parts;
    }

    Call call(ObjectName name, SnowflakeParser.CallContext context) {
        List<Expr> arguments = Spreads.expanded(each(context.argument(), this::argument));
        if (context.bareQuery() != null) {
            arguments.add(new Expr.Subquery(spans.of(context.bareQuery()), null, queries.query(context.bareQuery())));
        } else if (context.extracted != null) {
            if (!name.key().equals("EXTRACT") && !name.key().equals("DATE_PART")) {
                throw spans.error(context, "only EXTRACT and DATE_PART take FROM among their arguments");
            }
            arguments.add(exprs.expression(context.extracted));
        } else if (arguments.size() == 1
                && arguments.get(0) instanceof Expr.In in
                && name.key().equals("POSITION")) {
            arguments = List.of(
                    in.value(), in.set() instanceof Expr.Row row ? row.items().get(0) : in.set());
        }
        return new Call(
                name.src().to(spans.of(context)),
                name,
                arguments,
                modifiers(context),
                queries.orderBy(context.orderBy()),
                context.window() == null ? null : window(context.window()));
    }

    private static Set<Call.Modifier> modifiers(SnowflakeParser.CallContext context) {
        List<Call.Modifier> modifiers = new ArrayList<>(0);
        if (Branch.after(context.start).getType() == SnowflakeLexer.DISTINCT) {
            modifiers.add(Call.Modifier.DISTINCT);
        }
        for (SnowflakeParser.NullTreatmentContext treatment : context.nullTreatment()) {
            if (treatment.IGNORE() != null) {
                modifiers.add(Call.Modifier.IGNORE_NULLS);
            }
        }
        if (context.window() != null && context.LAST() != null) {
            modifiers.add(Call.Modifier.FROM_LAST);
        }
        return modifiers.isEmpty() ? Set.of() : EnumSet.copyOf(modifiers);
    }

    private Expr argument(SnowflakeParser.ArgumentContext context) {
        SnowflakeParser.ExpressionContext expression = context.expression();
        if (expression != null && expression.start == context.start) {
            return exprs.expression(expression);
        }
        Src src = spans.of(context);
        if (expression == null) {
            if (context.star() != null) {
                return queries.star(context.star());
            }
            if (context.lookup() != null) {
                return new Expr.Subquery(src, null, queries.query(context.lookup()));
            }
            return new Unsupported(
                    src, context.STAGE() != null ? Unsupported.STAGED_FILES : Unsupported.TYPE_ARGUMENT, List.of());
        }
        Expr value = exprs.expression(expression);

        SnowflakeParser.ParametersContext parameters = context.parameters();
        if (parameters == null) {
            return new Expr.Named(src, spans.ident(context.identifier()), value);
        }
        List<Ident> names = each(parameters.identifier(), spans::ident);
        List<TypeName> types = each(parameters.dataType(), this::type);
        if (!types.isEmpty() && types.size() != names.size()) {
            return new Unsupported(src, "a lambda with a type on only some parameters", List.of(value));
        }
        return new Expr.Lambda(src, names, types, value);
    }

    private Window window(SnowflakeParser.WindowContext context) {
        SnowflakeParser.FrameContext frame = context.frame();
        return new Window(
                spans.of(context.start.getTokenIndex() - 1, context.stop.getTokenIndex()),
                exprs.expressions(context.expressions()),
                queries.orderBy(context.orderBy()),
                frame == null
                        ? null
                        : new Window.Frame(
                                spans.of(frame),
                                frame.RANGE() != null,
                                bound(frame.bound(0)),
                                frame.BETWEEN() == null ? null : bound(frame.bound(1))));
    }

    private Window.Bound bound(SnowflakeParser.BoundContext context) {
        Window.Side side =
                context.CURRENT() != null ? Window.Side.CURRENT : Window.Side.valueOf(spans.word(context.stop));
        return new Window.Bound(spans.of(context), context.primary() == null ? null : primary(context.primary()), side);
    }

    TypeName type(SnowflakeParser.DataTypeContext context) {
        StringBuilder name = new StringBuilder();
        for (ParseTree part : context.children()) {
            if (part instanceof TerminalNode leaf
                    && spans.tokens().isWord(leaf.getSymbol().getTokenIndex())) {
                name.append(name.isEmpty() ? "" : " ").append(spans.word(leaf.getSymbol()));
            }
        }
        List<Integer> sizes = new ArrayList<>();
        List<TypeName> members = new ArrayList<>();
        List<String> labels = new ArrayList<>();
        for (SnowflakeParser.TypeArgumentContext argument : context.typeArgument()) {
            String text = spans.text(argument.start);
            if (argument.NUMBER() == null) {
                members.add(type(argument.dataType()));
                if (argument.identifier() != null) {
                    labels.add(spans.ident(argument.identifier()).text());
                }
            } else if (text.length() <= LONGEST_SIZE && StringUtils.isNumeric(text)) {
                sizes.add(Integer.valueOf(text));
            } else {
                throw spans.error(argument, "this is not a size that a type can have");
            }
        }
        if (DECIMALS.contains(name.toString()) && !sizes.isEmpty() && !fitsDecimal(sizes)) {
            throw spans.error(context, "a number has 1 to 38 digits, its decimal places included");
        }
        return new TypeName(spans.of(context), name.toString(), sizes, members, labels);
    }

    private static boolean fitsDecimal(List<Integer> sizes) {
        int precision = sizes.get(0);
        return precision >= 1 && precision <= 38 && Loops.all(sizes, size -> size <= precision);
    }
}
