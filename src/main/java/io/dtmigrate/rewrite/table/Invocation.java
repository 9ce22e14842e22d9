package io.dtmigrate.rewrite.table;

import io.dtmigrate.analysis.DatePart;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.rewrite.Lowering;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A call that is being lowered. Its arguments are Snowflake expressions, converted as the header says. */
public final class Invocation {
    private final BoundArguments arguments;
    private final Lowering cx;
    private final FunctionTable table;
    private final List<Expr> converted = new ArrayList<>();

    Invocation(BoundArguments arguments, Lowering cx, FunctionTable table) {
        this.arguments = arguments;
        this.cx = cx;
        this.table = table;
        for (int i = 0; i < arguments.count(); i++) {
            converted.add(convert(i));
        }
    }

    public Call call() {
        return arguments.call();
    }

    /** The name of the function, in upper case. */
    public String name() {
        return call().name().key();
    }

    public Lowering cx() {
        return cx;
    }

    public BoundArguments arguments() {
        return arguments;
    }

    public Type result() {
        return cx.type(call());
    }

    public Type type(String name) {
        return arguments.type(name);
    }

    public boolean has(String name) {
        return arguments.index(name) < converted.size();
    }

    /** An argument, which must be present. A date part is a string in lower case, such as {@code 'day'}. */
    public Expr get(String name) {
        return converted.get(arguments.index(name));
    }

    /** An argument in the target's SQL. */
    public Expr lowered(String name) {
        return cx.lower(get(name));
    }

    /** The arguments from this parameter on. */
    public List<Expr> from(String name) {
        return converted.subList(Math.min(arguments.index(name), converted.size()), converted.size());
    }

    public List<Expr> all() {
        return converted;
    }

    public DatePart part(String name) {
        return Objects.requireNonNull(arguments.part(name));
    }

    /** The value of an argument that is a constant other than NULL, before any conversion. */
    public @Nullable String constant(String name) {
        Expr written = arguments.written(name);
        Expr.Literal literal = written == null ? null : cx.literal(written);
        return literal == null || literal.kind() == Expr.Literal.Kind.NULL ? null : literal.value();
    }

    FunctionTable table() {
        return table;
    }

    private Expr convert(int index) {
        Expr written = arguments.written[index];
        Coercion coercion = arguments.signature.at(index).coercion();
        if (coercion == Coercion.ANY || written instanceof Expr.Star) {
            return written;
        }
        if (coercion == Coercion.DATEPART) {
            String name = Objects.requireNonNull(DatePart.of(written)).name();
            return written instanceof Expr.Literal literal && literal.value().equalsIgnoreCase(name)
                    ? literal
                    : new Expr.Literal(written.src(), Expr.Literal.Kind.STRING, name.toLowerCase(Locale.ROOT));
        }
        Type actual = cx.type(written);
        if (actual.isUnknown() && coercion.restsOnType()) {
            cx.assumeType(FunctionTable.title(call(), cx));
        }
        // A bare NULL has no type, and engines then pick among a function's overloads as they please.
        boolean untyped = actual.is(Type.Kind.NULL) && coercion != Coercion.COMMON;
        return untyped ? cx.cast(written, arguments.type(index)) : cx.convert(written, arguments.type(index));
    }
}
