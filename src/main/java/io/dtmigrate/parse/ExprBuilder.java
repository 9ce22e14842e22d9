package io.dtmigrate.parse;

import static io.dtmigrate.parse.Spans.each;

import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Expr.Literal;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Precedence;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.ast.Unsupported;
import io.dtmigrate.parse.grammar.SnowflakeLexer;
import io.dtmigrate.parse.grammar.SnowflakeParser;
import io.dtmigrate.parse.runtime.Branch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds operators from the grammar's flat chains, by Snowflake's precedence. */
final class ExprBuilder {
    private final Spans spans;
    private final QueryBuilder queries;
    private final PrimaryBuilder primaries;

    ExprBuilder(Spans spans) {
        this.spans = spans;
        queries = new QueryBuilder(spans, this);
        primaries = new PrimaryBuilder(spans, this, queries);
    }

    QueryBuilder queries() {
        return queries;
    }

    PrimaryBuilder primaries() {
        return primaries;
    }

    List<Expr> expressions(SnowflakeParser.@Nullable ExpressionsContext context) {
        return context == null ? List.of() : each(context.expression(), this::expression);
    }

    @Nullable
    Expr optional(SnowflakeParser.@Nullable ExpressionContext context) {
        return context == null ? null : expression(context);
    }

    Expr expression(SnowflakeParser.ExpressionContext context) {
        if (context.first().next() == null) {
            return condition(context.first());
        }
        List<Expr> alternatives = new ArrayList<>();
        List<Expr> terms = new ArrayList<>();
        for (Branch part = context.first(); part != null; part = part.next()) {
            terms.add(condition(part));
            if (part.next() == null || part.tokenAfter().getType() == SnowflakeLexer.OR) {
                alternatives.add(chain(Operator.AND, terms));
                terms = new ArrayList<>();
            }
        }
        return chain(Operator.OR, alternatives);
    }

    private Expr condition(Branch context) {
        Expr result = value((SnowflakeParser.ValueContext) context.first());
        for (Branch part = context.first().next(); part != null; part = part.next()) {
            result = predicate(result, (SnowflakeParser.PredicateContext) part);
        }
        return prefixed(context, result);
    }

    private Expr predicate(Expr left, SnowflakeParser.PredicateContext context) {
        Src src = left.src().to(spans.of(context));
        boolean not = context.NOT() != null;
        String quantifier = context.quantifier == null ? null : spans.word(context.quantifier);
        if (context.tested != null) {
            return new Expr.Is(src, left, not, spans.word(context.tested));
        }
        if (context.right == null) {
            Expr set = primaries.subquery(context.quantifier, context.parenthesized());
            return new Expr.Binary(src, left, operator(context.op.getType()), set);
        }
        Expr right = value(context.right);
        return switch (context.op.getType()) {
            case SnowflakeLexer.IS ->
                new Expr.Binary(src, left, not ? Operator.NOT_DISTINCT : Operator.DISTINCT, right);
            case SnowflakeLexer.BETWEEN -> new Expr.Between(src, left, not, right, value(context.high));
            case SnowflakeLexer.IN -> new Expr.In(src, left, not, list(right));
            case SnowflakeLexer.RLIKE, SnowflakeLexer.REGEXP -> {
                Expr match = Call.of(src, "RLIKE", List.of(left, right));
                yield not ? new Expr.Unary(src, Operator.NOT, match) : match;
            }
            case SnowflakeLexer.LIKE, SnowflakeLexer.ILIKE ->
                new Expr.Like(
                        src,
                        left,
                        not,
                        context.op.getType() == SnowflakeLexer.ILIKE,
                        quantifier,
                        quantifier == null ? right : list(right),
                        context.escape == null ? null : primaries.primary(context.escape));
            default -> new Expr.Binary(src, left, operator(context.op.getType()), right);
        };
    }

    private static Expr list(Expr written) {
        if (Trees.bare(written) instanceof Expr.Subquery subquery) {
            return subquery;
        }
        List<Expr> items = written instanceof Expr.Row row
                ? row.items()
                : List.of(written instanceof Expr.Paren paren ? paren.inner() : written);
        return new Expr.Row(written.src(), Spreads.expanded(items));
    }

    /** {@code ||} ranks with {@code +} and {@code -}. */
    Expr value(SnowflakeParser.ValueContext context) {
        Branch part = context.first();
        Expr product = operand(part);
        if (part.next() == null) {
            return product;
        }
        List<Expr> concatenated = new ArrayList<>();
        Operator pending = Operator.CONCAT;
        for (; part != null; part = part.next()) {
            Branch right = part.next();
            Operator next =
                    right == null ? Operator.CONCAT : operator(part.tokenAfter().getType());
            if (right != null && next.precedence() == Precedence.PRODUCT) {
                product = binary(product, next, operand(right));
                continue;
            }
            if (pending != Operator.CONCAT) {
                product = binary(chain(Operator.CONCAT, concatenated), pending, product);
                concatenated = new ArrayList<>();
            }
            concatenated.add(product);
            pending = next;
            product = right == null ? product : operand(right);
        }
        return chain(Operator.CONCAT, concatenated);
    }

    private Expr operand(Branch context) {
        Expr result = primaries.primary((SnowflakeParser.PrimaryContext) context.first());
        for (Branch part = context.first().next(); part != null; part = part.next()) {
            result = suffixed(result, (SnowflakeParser.SuffixContext) part);
        }
        return prefixed(context, result);
    }

    private Expr suffixed(Expr base, SnowflakeParser.SuffixContext suffix) {
        Src src = base.src().to(spans.of(suffix));
        return switch (suffix.start.getType()) {
            case SnowflakeLexer.DOUBLE_COLON ->
                new Expr.Cast(src, base, primaries.type(suffix.dataType()), Expr.Cast.Style.SUFFIX);
            case SnowflakeLexer.COLLATE -> Call.of(src, "COLLATE", List.of(base, spans.string(suffix.STRING())));
            case SnowflakeLexer.OUTER_MARK -> new Expr.OuterMark(src, base);
            case SnowflakeLexer.OPEN_BRACKET -> path(src, base, expression(suffix.expression()));
            default -> path(src, base, Literal.of(spans.ident(suffix.anyName()).text()));
        };
    }

    private static Expr path(Src src, Expr base, Expr step) {
        if (base instanceof Expr.Path path) {
            List<Expr> steps = new ArrayList<>(path.steps());
            steps.add(step);
            return new Expr.Path(src, path.base(), steps);
        }
        return new Expr.Path(src, base, List.of(step));
    }

    /** Applies the NOTs, signs, spreads and hierarchy operators that stand before a rule's first child. */
    private Expr prefixed(Branch context, Expr operand) {
        Expr result = operand;
        for (int at = context.first().start.getTokenIndex() - 1; at >= context.start.getTokenIndex(); at--) {
            Src src = spans.of(at, at).to(result.src());
            int type = spans.tokens().type(at);
            result = switch (type) {
                case SnowflakeLexer.WORD -> Call.of(src, "PRIOR", List.of(result));
                case SnowflakeLexer.CONNECT_BY_ROOT -> Call.of(src, "CONNECT_BY_ROOT", List.of(result));
                case SnowflakeLexer.SPREAD -> {
                    if (!Spreads.startsItem(context, at)) {
                        throw SyntaxErrors.at(spans.tokens(), new Src(at, at), "** can only start an item of a list");
                    }
                    yield new Unsupported(src, Unsupported.SPREAD, List.of(result));
                }
                default -> new Expr.Unary(src, operator(type), result);
            };
        }
        return result;
    }

    private static Expr binary(Expr left, Operator operator, Expr right) {
        return new Expr.Binary(left.src().to(right.src()), left, operator, right);
    }

    private static Expr chain(Operator operator, List<Expr> operands) {
        Expr first = operands.get(0);
        Src src = first.src().to(operands.get(operands.size() - 1).src());
        return operands.size() == 1 ? first : new Expr.Chain(src, operator, operands);
    }

    private static Operator operator(int type) {
        return switch (type) {
            case SnowflakeLexer.NOT -> Operator.NOT;
            case SnowflakeLexer.EQUALS -> Operator.EQUAL;
            case SnowflakeLexer.NOT_EQUALS -> Operator.UNEQUAL;
            case SnowflakeLexer.LESS -> Operator.LESS;
            case SnowflakeLexer.AT_MOST -> Operator.AT_MOST;
            case SnowflakeLexer.GREATER -> Operator.GREATER;
            case SnowflakeLexer.AT_LEAST -> Operator.AT_LEAST;
            case SnowflakeLexer.CONCAT -> Operator.CONCAT;
            case SnowflakeLexer.PLUS -> Operator.PLUS;
            case SnowflakeLexer.DASH -> Operator.MINUS;
            case SnowflakeLexer.STAR -> Operator.TIMES;
            case SnowflakeLexer.SLASH -> Operator.DIVIDE;
            case SnowflakeLexer.PERCENT -> Operator.MODULO;
            default -> throw new IllegalArgumentException("token type " + type + " is no operator");
        };
    }
}
