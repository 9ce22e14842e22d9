package io.dtmigrate.rewrite.nested;

import io.dtmigrate.analysis.Accumulators;
import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.analysis.Binding;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.ast.TypeName;
import io.dtmigrate.diag.QueryCode;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.table.BoundArguments;
import io.dtmigrate.rewrite.table.Invocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** TRANSFORM, FILTER and REDUCE. */
final class Lambdas {
    private Lambdas() {}

    static @Nullable Expr listed(Call call, Analysis analysis) {
        if (call.arguments().size() != 2
                || !(call.arguments().get(1) instanceof Expr.Lambda written)
                || written.parameters().size() != 1) {
            return null;
        }
        Expr list = Lists.of(call.arguments().get(0), analysis);
        Expr body = untyped(written, 0, Lists.element(list, analysis), analysis);
        Type type = analysis.type(body);
        if (call.is("FILTER")) {
            boolean truth = type.is(Kind.BOOLEAN) || type.isUnknown();
            return Call.of("_KEPT", list, with(written, truth ? body : Lists.cast(body, Type.BOOLEAN)));
        }
        return Call.of("_MAPPED", list, with(written, type.is(Kind.NULL) ? Call.of("TO_VARIANT", body) : body));
    }

    static Type reduced(BoundArguments arguments) {
        return arguments.written("f") instanceof Expr.Lambda lambda
                ? Accumulators.type(lambda, arguments.call(), arguments.analysis())
                : Type.UNKNOWN;
    }

    static @Nullable Expr reduce(Invocation call) {
        Lowering cx = call.cx();
        Analysis analysis = cx.analysis();
        if (!(call.get("f") instanceof Expr.Lambda written)
                || written.parameters().size() != 2) {
            return null;
        }
        Type total = call.result();
        Expr list = Lists.of(call.get("a"), analysis);
        Expr body = untyped(written, 1, Lists.element(list, analysis), analysis);
        Type step = analysis.type(body);
        if (total.isUnknown()
                || step.isUnknown()
                || (total.isExact() && (step.is(Kind.FLOAT) || step.scale() > total.scale()))) {
            return cx.refuse(
                    QueryCode.NO_FUNCTION,
                    "REDUCE has no translation where the type of its accumulator is not clear",
                    "Cast its start value to the type of its result, in the source.");
        }
        Expr start = total.isNumeric()
                ? Lists.cast(call.get("start"), total)
                : Lists.converted(call.get("start"), total, analysis);
        Expr next = Lists.converted(body, total, analysis);
        Expr result = Call.of("_REDUCED", list, start, with(written, next));
        boolean nullable = analysis.type(start).nullable();
        return cx.lower(nullable ? Call.of("_WHEN", Expr.Is.notNull(start), result) : result);
    }

    /** For a target whose accumulator must have the type of the elements. */
    static Expr reduceAlike(Invocation call) {
        Lowering cx = call.cx();
        if (!Lists.isHeldAs(Lists.element(call.get("a"), cx.analysis()), call.type("start"))) {
            return reducePairs(call);
        }
        return Call.of("LIST_REDUCE", call.lowered("a"), cx.call("_LAMBDA", call.get("f")), call.lowered("start"));
    }

    /** Elements and accumulator both become pairs of a total and an element. Lists of one value give the two their names. */
    private static Expr reducePairs(Invocation call) {
        Expr.Lambda lambda = (Expr.Lambda) call.get("f");
        return Form.of(
                "LIST_REDUCE(LIST_TRANSFORM($1, LAMBDA e_: STRUCT_PACK(total := $2, item := e_)),"
                        + " LAMBDA p_, q_: STRUCT_PACK(total := LIST_TRANSFORM([p_.total],"
                        + " LAMBDA $3: LIST_TRANSFORM([q_.item], LAMBDA $4: $5)[1])[1], item := q_.item),"
                        + " STRUCT_PACK(total := $2, item := NULL)).total",
                call.lowered("a"),
                call.lowered("start"),
                lambda.parameters().get(0),
                lambda.parameters().get(1),
                call.cx().lower(lambda.body()));
    }

    static Expr withKeyword(Invocation call) {
        Expr.Lambda lambda = (Expr.Lambda) call.get("f");
        return Form.of("LAMBDA $1: $2", lambda.parameters(), call.cx().lower(lambda.body()));
    }

    private static Expr.Lambda with(Expr.Lambda lambda, Expr body) {
        return new Expr.Lambda(lambda.src(), lambda.parameters(), List.of(), body);
    }

    /** Moves a parameter's type into the body: {@code x INT -> x + 1} gives {@code x::INT + 1}. */
    private static Expr untyped(Expr.Lambda lambda, int index, Type element, Analysis analysis) {
        if (lambda.types().isEmpty()) {
            return lambda.body();
        }
        TypeName declared = lambda.types().get(index);
        if (Lists.isHeldAs(element, analysis.declared(declared))) {
            return lambda.body();
        }
        return (Expr) Trees.up(lambda.body(), (original, rebuilt) -> {
            if (original instanceof Expr.Column column
                    && analysis.binding(column) instanceof Binding.OfParameter parameter
                    && parameter.lambda() == lambda
                    && parameter.index() == index) {
                Expr raw = analysis.typed(Expr.Column.of(column.name().detached()), element);
                TypeName name = new TypeName(
                        Src.NONE, declared.name(), declared.sizes(), declared.members(), declared.labels());
                return new Expr.Cast(column.src(), raw, name, Expr.Cast.Style.CAST);
            }
            return rebuilt;
        });
    }
}
