package io.dtmigrate.rewrite.rules;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Expr.Cast;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.TypeName;
import io.dtmigrate.diag.QueryCode;
import io.dtmigrate.rewrite.Feature;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.Rulebook;
import io.dtmigrate.rewrite.table.FunctionTable;
import java.util.List;

/** Lowers type names and casts. {@code x::DATE} is lowered as {@code TO_DATE(x)}, so both share the function's rows. */
final class Casts {
    private Casts() {}

    static void register(Rulebook rules, FunctionTable functions) {
        rules.add(TypeName.class, Casts::typeName);
        rules.add(Cast.class, (cast, cx) -> cast(cast, cx, functions));
    }

    private static Node typeName(TypeName name, Lowering cx) {
        Type type = cx.analysis().declared(name);
        String target = cx.title();
        if (type.isUnknown()) {
            cx.report(
                    QueryCode.NO_TYPE,
                    "the type " + name.name() + (name.members().isEmpty() ? "" : " with these members")
                            + " has no translation for " + target,
                    Lowering.BY_HAND);
            return name;
        }
        if (type.is(Kind.TZ)) {
            cx.report(
                    QueryCode.TYPE_DIFFERS,
                    target + " keeps the instant of a TIMESTAMP_TZ but not its offset, so its hour and date can differ",
                    "If the offset matters, keep it in a column of its own.");
        } else if (type.is(Kind.TIME) && !cx.supports(Feature.TIME_TYPE)) {
            cx.report(
                    QueryCode.TYPE_DIFFERS,
                    target + " has no TIME, so this is text such as 13:05:00",
                    "Load it as text in that form, which compares and sorts as the times do.");
        } else if (type.isJson() && !cx.supports(Feature.JSON_DECIMALS)) {
            cx.report(
                    QueryCode.TYPE_DIFFERS,
                    "JSON on " + target + " holds a number with a point as a DOUBLE, so digits past the 15th are lost,"
                            + " and its text can differ, as 10.0 does from 10",
                    "If such numbers matter, load them as JSON strings.");
        }
        return new TypeName(name.src(), cx.typeName(type).name(), name.sizes(), name.members());
    }

    private static Node cast(Cast cast, Lowering cx, FunctionTable functions) {
        Type from = cx.type(cast.value());
        Type to = cx.type(cast);
        if (to.isUnknown()) {
            cx.lower(cast.type());
            return cast;
        }
        TypeName spelled = new TypeName(cast.type().src(), cx.typeName(to).name(), List.of(), List.of());
        boolean tries = cast.style() == Cast.Style.TRY_CAST;
        if ((from.is(Kind.NULL) && !to.is(Kind.NTZ)) || (!tries && isUnchanged(from, to))) {
            return new Cast(cast.src(), cx.lower(cast.value()), spelled, style(cast, to));
        }
        String name = (tries ? "TRY_" : "") + function(to);
        Call conversion = Call.of(functions.has(name) ? name : "_" + name, cast.value());
        Expr result = cx.<Expr>lower(cx.analysis().typed(conversion, to));
        // Where the target's own cast will do, it stays as the author wrote it.
        return result instanceof Cast plain
                        && cast.src().exists()
                        && (plain.style() == Cast.Style.TRY_CAST) == tries
                        && plain.type().name().equals(spelled.name())
                ? new Cast(
                        cast.src(),
                        plain.value(),
                        spelled,
                        plain.value() instanceof Expr.Literal || cast.style() != Cast.Style.PREFIX
                                ? style(cast, to)
                                : Cast.Style.CAST)
                : result;
    }

    private static boolean isUnchanged(Type from, Type to) {
        if (from.isExact() && to.isExact()) {
            return from.scale() <= to.scale();
        }
        return from.kind() == to.kind() && !from.is(Kind.ARRAY);
    }

    private static Cast.Style style(Cast cast, Type to) {
        boolean hasLiterals = to.is(Kind.DATE) || to.isTimestamp();
        return cast.style() == Cast.Style.PREFIX && !hasLiterals ? Cast.Style.CAST : cast.style();
    }

    private static String function(Type to) {
        return switch (to.kind()) {
            case INTEGER, NUMBER -> "TO_NUMBER";
            case FLOAT -> "TO_DOUBLE";
            case TEXT -> "TO_VARCHAR";
            case NTZ, LTZ, TZ -> "TO_TIMESTAMP_" + to.kind();
            default -> "TO_" + to.kind();
        };
    }
}
