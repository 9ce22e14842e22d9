package io.dtmigrate.analysis;

import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Ident;
import java.util.List;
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
}
