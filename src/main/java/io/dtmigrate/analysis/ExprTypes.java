package io.dtmigrate.analysis;

import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.List;

/** Infers the type of one expression from those of its parts. */
final class ExprTypes {
    private ExprTypes() {}

    static Type infer(Expr expr, Analysis analysis) {
        if (expr instanceof Expr.Column column) {
            return column(column, analysis);
        } else if (expr instanceof Expr.Literal literal) {
            return literal(literal);
        } else if (expr instanceof Call call) {
            Type own = ElementTypes.dividesElement(call, analysis) ? Type.FLOAT : analysis.catalog.userFunction(call);
            return own != null ? own : analysis.functions.result(call, analysis);
        } else if (expr instanceof Expr.Binary binary) {
            return binary(binary, analysis);
        } else if (expr instanceof Expr.Cast cast) {
            return cast(cast, analysis);
        } else if (expr instanceof Expr.Paren paren) {
            return analysis.type(paren.inner());
        } else if (expr instanceof Expr.Chain chain) {
            Type kind = chain.operator() == Operator.CONCAT ? concatenation(chain, analysis) : Type.BOOLEAN;
            return kind.orNull(Loops.any(analysis.types(chain.operands()), type -> type.nullable() || type.isJson()));
        } else if (expr instanceof Expr.Test) {
            return Type.BOOLEAN.orNull(!(expr instanceof Expr.Is));
        } else if (expr instanceof Expr.Case choice) {
            return choice(choice, analysis);
        } else if (expr instanceof Expr.Unary unary) {
            Type operand = analysis.type(unary.operand());
            return unary.operator() == Operator.NOT
                    ? Type.BOOLEAN.orNull(operand.nullable())
                    : ArithmeticTypes.operand(operand);
        }
        return rarer(expr, analysis);
    }

    private static Type rarer(Expr expr, Analysis analysis) {
        if (expr instanceof Expr.Path path) {
            Type type = analysis.type(path.base());
            for (Expr step : path.steps()) {
                type = type.at(step);
            }
            return type.orNull(true);
        } else if (expr instanceof Expr.Subquery subquery) {
            Columns columns = analysis.columns(subquery.query());
            if ("EXISTS".equals(subquery.prefix())) {
                return Type.BOOLEAN.orNull(false);
            }
            return columns.open() || columns.fields().size() != 1
                    ? Type.UNKNOWN
                    : columns.fields().get(0).type().orNull(true);
        } else if (expr instanceof Expr.Named named) {
            return analysis.type(named.value());
        } else if (expr instanceof Expr.Lambda lambda) {
            return analysis.type(lambda.body());
        } else if (expr instanceof Expr.Variable variable) {
            Expr value = analysis.catalog.variable(variable.name());
            return value == null ? Type.UNKNOWN : analysis.type(value);
        }
        return expr instanceof Expr.Interval ? Type.of(Kind.INTERVAL).orNull(false) : Type.UNKNOWN;
    }

    /** The type of {@code container[0]}: the element type of a native array, and VARIANT for anything else. */
    static Type element(Type container) {
        Type element = container.element();
        return element == null ? Type.VARIANT : element;
    }

    private static Type column(Expr.Column column, Analysis analysis) {
        Binding binding = analysis.binding(column);
        if (binding instanceof Binding.OfColumn of) {
            return of.field().type();
        } else if (binding instanceof Binding.OfAlias of) {
            return analysis.type(of.item().value());
        } else if (binding instanceof Binding.OfParameter of) {
            if (of.index() == 0 && of.call().arguments().size() == 3) {
                return Accumulators.type(of.lambda(), of.call(), analysis);
            }
            return of.lambda().types().isEmpty()
                    ? element(analysis.type(of.call().arguments().get(0)))
                    : analysis.declared(of.lambda().types().get(of.index()));
        }
        return Type.UNKNOWN;
    }

    private static Type literal(Expr.Literal literal) {
        return switch (literal.kind()) {
            case NULL -> Type.of(Kind.NULL);
            case BOOLEAN -> Type.BOOLEAN.orNull(false);
            case NUMBER -> ArithmeticTypes.literal(literal.value()).orNull(false);
            case STRING -> Type.TEXT.orNull(false);
            case BINARY -> Type.of(Kind.BINARY).orNull(false);
        };
    }

    private static Type cast(Expr.Cast cast, Analysis analysis) {
        Type from = analysis.type(cast.value());
        Type to = analysis.declared(cast.type());
        boolean keepsElements = to.is(Kind.ARRAY) && to.element() == null && from.is(Kind.ARRAY);
        boolean nullable = from.nullable() || from.isJson() || cast.style() == Expr.Cast.Style.TRY_CAST;
        return (keepsElements ? from : to).orNull(nullable);
    }

    private static Type concatenation(Expr.Chain chain, Analysis analysis) {
        return analysis.type(chain.operands().get(0)).is(Kind.BINARY) ? Type.of(Kind.BINARY) : Type.TEXT;
    }

    private static Type binary(Expr.Binary binary, Analysis analysis) {
        Type left = analysis.type(binary.left());
        Type right = analysis.type(binary.right());
        Operator operator = binary.operator();
        if (operator.compares()) {
            boolean nullSafe = operator == Operator.DISTINCT || operator == Operator.NOT_DISTINCT;
            return Type.BOOLEAN.orNull(!nullSafe && (left.nullable() || right.nullable()));
        }
        if (ElementTypes.dividesElement(binary, analysis)) {
            return Type.FLOAT;
        }
        if (Trees.bare(binary.right()) instanceof Expr.Interval interval) {
            return shifted(left, interval);
        }
        return Trees.bare(binary.left()) instanceof Expr.Interval interval
                ? shifted(right, interval)
                : ArithmeticTypes.binary(
                        operator,
                        ArithmeticTypes.operand(binary.left(), right, analysis),
                        ArithmeticTypes.operand(binary.right(), left, analysis));
    }

    private static Type shifted(Type start, Expr.Interval interval) {
        // A DATE plus INTERVAL '1' DAY is a timestamp, although a DATE plus INTERVAL '1 day' is a DATE.
        boolean hasTime = IntervalPart.parse(interval.text()).stream()
                .anyMatch(part -> part.unit().isTimeOfDay() || (interval.qualified() && part.unit() == DatePart.DAY));
        boolean becomesTimestamp = start.is(Kind.TEXT) || start.is(Kind.VARIANT) || (start.is(Kind.DATE) && hasTime);
        return becomesTimestamp ? Type.NTZ.orNull(start.nullable() || start.isJson()) : start;
    }

    private static Type choice(Expr.Case choice, Analysis analysis) {
        List<Type> results = new ArrayList<>();
        choice.whens().forEach(when -> results.add(analysis.type(when.result())));
        results.add(choice.otherwise() == null ? Type.of(Kind.NULL) : analysis.type(choice.otherwise()));
        return CommonType.of(results);
    }
}
