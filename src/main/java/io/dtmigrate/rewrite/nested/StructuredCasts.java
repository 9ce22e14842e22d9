package io.dtmigrate.rewrite.nested;

import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Lowering;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Casts to and from MAP, structured OBJECT and VECTOR. Each member is converted by a cast of its own, by Snowflake's rules. */
final class StructuredCasts {
    private StructuredCasts() {}

    static @Nullable Node lower(Expr.Cast cast, Lowering cx) {
        Type from = cx.type(cast.value());
        Type to = cx.type(cast);
        if ((!from.isStructured() && !to.isStructured()) || from.is(Kind.NULL) || to.isUnknown()) {
            return null;
        }
        Expr result = from.orNull(true).equals(to.orNull(true))
                ? cast.value()
                : to.isStructured() ? into(cast.value(), to, cx) : outOf(cast.value(), to, cx);
        return result == null
                ? cx.refuse("a cast of " + from.describe() + " to this " + to.describe())
                : cx.lower(result);
    }

    private static @Nullable Expr into(Expr value, Type to, Lowering cx) {
        Analysis analysis = cx.analysis();
        Type from = cx.type(value);
        Map<String, Expr> written = writtenMembers(value);
        if (to.is(Kind.VECTOR)) {
            boolean isArray = from.is(Kind.ARRAY) || from.is(Kind.VARIANT);
            return isArray
                    ? analysis.typed(
                            Call.of("_VECTOR", Lists.withElements(Lists.of(value, analysis), to.member(0), analysis)),
                            to)
                    : null;
        } else if (!from.isJson() && !from.isUnknown() && !(from.is(Kind.STRUCT) && to.is(Kind.STRUCT))) {
            return null;
        } else if (from.isUnknown()) {
            cx.assumeType("a cast to " + to.describe());
        }
        List<Expr> pairs = new ArrayList<>();
        if (to.is(Kind.STRUCT)) {
            for (Type.Member member : to.members()) {
                Expr name = Expr.Literal.of(member.name());
                Expr given = written == null
                        ? new Expr.Path(Src.NONE, value, List.of(name))
                        : written.getOrDefault(member.name(), Expr.Literal.ofNull());
                pairs.addAll(List.of(name, Lists.cast(given, member.type())));
            }
            Expr struct = analysis.typed(Call.of(Src.NONE, "_STRUCT", pairs), to);
            return written != null
                    ? struct
                    : Call.of(
                            "_WHEN",
                            from.isStructured() ? Expr.Is.notNull(value) : Call.of("IS_OBJECT", value),
                            struct);
        }
        if (written != null
                && !written.isEmpty()
                && written.values().stream().noneMatch(member -> cx.type(member).nullable())) {
            written.forEach((key, member) -> pairs.addAll(List.of(Expr.Literal.of(key), member)));
            return map(pairs, to, cx);
        }
        // A list inside the lambda would need a lambda of its own, with the same parameter.
        if (to.member(1).isStructured() || to.member(1).is(Kind.ARRAY)) {
            return null;
        }
        Expr keys = Call.of("OBJECT_KEYS", value);
        Expr values = Lists.mapped(keys, key -> Lists.cast(Call.of("GET", value, key), to.member(1)), analysis);
        return analysis.typed(Call.of("_MAP", Lists.withElements(keys, to.member(0), analysis), values), to);
    }

    /** A map of this type, from keys and values in turn. */
    static Expr map(List<Expr> pairs, Type type, Lowering cx) {
        List<List<Expr>> sides = List.of(new ArrayList<>(), new ArrayList<>());
        for (int at = 0; at < pairs.size(); at++) {
            sides.get(at % 2).add(Lists.cast(pairs.get(at), type.member(at % 2)));
        }
        return cx.analysis()
                .typed(
                        Call.of(
                                "_MAP",
                                Call.of(Src.NONE, "_NATIVE_ARRAY", sides.get(0)),
                                Call.of(Src.NONE, "_NATIVE_ARRAY", sides.get(1))),
                        type);
    }

    private static @Nullable Expr outOf(Expr value, Type to, Lowering cx) {
        Type from = cx.type(value);
        if (from.is(Kind.VECTOR)) {
            return to.is(Kind.ARRAY)
                    ? cx.convert(cx.analysis().typed(Call.of("_VECTOR", value), Type.arrayOf(from.member(0))), to)
                    : null;
        } else if (!to.is(Kind.VARIANT) && !to.is(Kind.OBJECT)) {
            return null;
        } else if (from.is(Kind.MAP)) {
            Expr keys = Lists.withElements(Call.of("MAP_KEYS", value), Type.TEXT, cx.analysis());
            Expr values = cx.analysis().typed(Call.of("_MAP_VALUES", value), Type.arrayOf(from.member(1)));
            return from.member(1).isStructured() ? null : Call.of("ARRAYS_TO_OBJECT", keys, values);
        }
        List<Expr> pairs = new ArrayList<>();
        for (Type.Member member : from.members()) {
            Expr field = StructuredValues.member(value, Expr.Literal.of(member.name()), cx);
            pairs.addAll(List.of(
                    Expr.Literal.of(member.name()),
                    member.type().isStructured() ? cx.cast(field, Type.VARIANT) : field));
        }
        return Call.of("_WHEN", Expr.Is.notNull(value), Call.of(Src.NONE, "OBJECT_CONSTRUCT_KEEP_NULL", pairs));
    }

    /** The members of an object constant, such as <code>{'a': 1}</code>; null for any other value. */
    private static @Nullable Map<String, Expr> writtenMembers(Expr value) {
        if (!(Trees.bare(value) instanceof Call call)
                || !call.is("OBJECT_CONSTRUCT")
                || call.arguments().size() % 2 != 0) {
            return null;
        }
        Map<String, Expr> members = new LinkedHashMap<>();
        for (int at = 0; at < call.arguments().size(); at += 2) {
            if (!(call.arguments().get(at) instanceof Expr.Literal key) || key.kind() != Expr.Literal.Kind.STRING) {
                return null;
            }
            members.put(key.value(), call.arguments().get(at + 1));
        }
        return members;
    }
}
