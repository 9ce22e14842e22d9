package io.dtmigrate.rewrite.table;

import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.analysis.CommonType;
import io.dtmigrate.analysis.DatePart;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A call's arguments by their parameters' names, with defaults filled in. */
public final class BoundArguments {
    final Signature signature;
    final Expr[] written;

    private final Call call;
    private final Analysis analysis;
    private @Nullable Type common;

    BoundArguments(Call call, Signature signature, Analysis analysis) {
        this.call = call;
        this.signature = signature;
        this.analysis = analysis;
        int given = call.arguments().size();
        int count = given;
        while (count < signature.parameterCount() && signature.at(count).fallback() != null) {
            count++;
        }
        written = new Expr[count];
        for (int i = 0; i < count; i++) {
            written[i] = i < given
                    ? call.arguments().get(i)
                    : Objects.requireNonNull(signature.at(i).fallback());
        }
    }

    public Call call() {
        return call;
    }

    public Analysis analysis() {
        return analysis;
    }

    public int count() {
        return written.length;
    }

    /** The argument before any conversion; null if it is left out and has no default. */
    public @Nullable Expr written(String name) {
        int index = index(name);
        return index < written.length ? written[index] : null;
    }

    /** The type of an argument after its parameter's conversion. */
    public Type type(String name) {
        return type(index(name));
    }

    public Type type(int index) {
        if (index >= written.length) {
            return Type.of(Type.Kind.NULL);
        }
        Coercion coercion = signature.at(index).coercion();
        if (coercion == Coercion.DATEPART) {
            return Type.TEXT.orNull(false);
        }
        Type actual = analysis.type(written[index]);
        return coercion.apply(actual, coercion == Coercion.COMMON ? common() : actual);
    }

    public List<Type> types() {
        List<Type> types = new ArrayList<>();
        for (int i = 0, count = count(); i < count; i++) {
            types.add(type(i));
        }
        return types;
    }

    public @Nullable DatePart part(String name) {
        Expr argument = written(name);
        return argument == null ? null : DatePart.of(argument);
    }

    /** The type that the {@code common} arguments share. */
    public Type common() {
        if (common == null) {
            Type shared = CommonType.of(List.of());
            for (int i = 0; i < written.length; i++) {
                if (signature.at(i).coercion() == Coercion.COMMON) {
                    shared = CommonType.of(shared, analysis.type(written[i]));
                }
            }
            common = shared;
        }
        return common;
    }

    int index(String name) {
        int index = signature.indexOf(name);
        if (index < 0) {
            throw new IllegalArgumentException(call.name().key() + " has no parameter " + name);
        }
        return index;
    }
}
