package io.dtmigrate.rewrite.nested;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.diag.QueryCode;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.table.Implementations;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads MAP, structured OBJECT and VECTOR values, and refuses every use of one that no rule was written for. */
final class StructuredValues {
    /** These hand a value on without looking into it. */
    private static final Set<String> PASSING = Set.of(
            "ANY_VALUE",
            "COALESCE",
            "COUNT",
            "FIRST_VALUE",
            "GET",
            "IFF",
            "IFNULL",
            "LAG",
            "LAST_VALUE",
            "LEAD",
            "MAX_BY",
            "MIN_BY",
            "NVL",
            "NVL2");

    private StructuredValues() {}

    static void register(Implementations java) {
        java.result(
                "MapKeys",
                call -> call.type(0).is(Kind.MAP)
                        ? Type.listOf(call.type(0).member(0).orNull(false))
                        : Type.UNKNOWN);
        java.rule(
                "MapOfPair",
                call -> call.cx()
                        .lower(StructuredCasts.map(
                                List.of(call.get("key"), call.get("value")), call.type("m"), call.cx())));
        java.rule("StructPack", call -> {
            List<Node> fields = new ArrayList<>();
            for (int at = 0; at < call.all().size(); at += 2) {
                fields.add(Form.of(
                        "$1 := $2",
                        Ident.of(((Expr.Literal) call.all().get(at)).value()),
                        call.cx().lower(call.all().get(at + 1))));
            }
            return Form.of("STRUCT_PACK($1)", fields);
        });
    }

    /** {@code m['k']} or {@code o:city}, not yet lowered. */
    static Expr member(Expr container, Expr step, Lowering cx) {
        Type type = cx.type(container);
        Type member = type.at(step).orNull(true);
        if (type.is(Kind.MAP)) {
            return cx.analysis().typed(Call.of("_ENTRY", container, cx.convert(step, type.member(0))), member);
        }
        if (!type.is(Kind.STRUCT) || member.isUnknown()) {
            return cx.refuse("reading anything but a declared field from a " + type.describe());
        }
        Expr whole = cx.lower(container);
        return cx.typed(
                Form.of(
                        container instanceof Expr.Column ? "$1.$2" : "($1).$2",
                        whole,
                        Ident.of(((Expr.Literal) step).value())),
                member);
    }

    static @Nullable Node call(Call call, Lowering cx) {
        String name = call.name().key();
        for (Expr argument : call.arguments()) {
            Type type =
                    argument instanceof Expr.Star || argument instanceof Expr.Lambda ? Type.UNKNOWN : cx.type(argument);
            if (!type.isStructured()
                    || name.startsWith("_")
                    || name.startsWith("MAP_")
                    || name.startsWith("VECTOR_")
                    || PASSING.contains(name)
                    || cx.environment().userFunction(call) != null) {
                continue;
            }
            return name.equals("TO_VARIANT") && call.src().exists()
                    ? cx.lower(cx.cast(argument, Type.VARIANT))
                    : refuse(call.src().exists() ? name + " of" : "this use of", type, cx);
        }
        return null;
    }

    static @Nullable Node compare(Expr.Binary binary, Lowering cx) {
        Type type = cx.type(binary.left());
        return type.isStructured() ? refuse("a comparison of", type, cx) : null;
    }

    static Form refuse(String use, Type type, Lowering cx) {
        return cx.refuse(
                QueryCode.NO_CONSTRUCT,
                use + " a structured " + type.describe() + " has no translation for " + cx.title(),
                "Cast the value to VARIANT first, in the source.");
    }
}
