package io.dtmigrate.analysis;

import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Ident;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The signature and behaviour of a function that the project creates.
 *
 * @param columns those of a table function
 * @param readsClock whether its value depends on the time
 * @param isRandom whether it gives another value each time
 * @param body its translation, if that can stand in the place of a call. Each column in it is an {@link #argument}.
 */
public record Routine(
        List<Field> parameters,
        Columns columns,
        boolean readsClock,
        boolean isRandom,
        @Nullable Form body) {
    public Routine(List<Field> parameters, Columns columns, boolean readsClock, boolean isRandom) {
        this(parameters, columns, readsClock, isRandom, null);
    }

    /** The name of a parameter inside {@link #body}, which no variable of a lambda can hide. */
    public static Ident argument(int index) {
        return Ident.of("ARGUMENT$" + index);
    }

    public Routine withBody(@Nullable Form other) {
        return new Routine(parameters, columns, readsClock, isRandom, other);
    }

    /** {@code f(b => 2, a => 1)} gives 1, 2. Arguments that do not name each parameter once stay as they are. */
    public List<Expr> inOrder(List<Expr> arguments) {
        Map<String, Expr> byName = new HashMap<>();
        for (int at = 0; at < arguments.size() && arguments.size() == parameters.size(); at++) {
            if (arguments.get(at) instanceof Expr.Named named) {
                byName.put(named.name().key(), named.value());
            } else {
                byName.put(parameters.get(at).key(), arguments.get(at));
            }
        }
        return parameters.stream().allMatch(parameter -> byName.containsKey(parameter.key())) && !parameters.isEmpty()
                ? parameters.stream()
                        .map(parameter -> byName.get(parameter.key()))
                        .toList()
                : arguments;
    }
}
