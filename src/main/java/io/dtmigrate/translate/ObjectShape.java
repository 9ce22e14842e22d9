package io.dtmigrate.translate;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.Routine;
import io.dtmigrate.analysis.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the statements that read or call an object need to know of it.
 *
 * @param clockColumns those of a view or a dynamic table whose values come from the clock
 * @param inlinedQuery for a view, the query that stands in its place inside a dynamic table
 * @param result the type that a function returns
 */
public record ObjectShape(
        Columns columns,
        List<String> clockColumns,
        @Nullable InlinedView inlinedQuery,
        Type result,
        @Nullable Routine routine) {
    public static final ObjectShape UNKNOWN = of(Columns.UNKNOWN);

    public static ObjectShape of(Columns columns) {
        return new ObjectShape(columns, List.of(), null, Type.UNKNOWN, null);
    }

    public static ObjectShape ofFunction(Type result, Routine routine) {
        return new ObjectShape(Columns.UNKNOWN, List.of(), null, result, routine);
    }

    ObjectShape withColumns(Columns others) {
        return new ObjectShape(others, clockColumns, inlinedQuery, result, routine);
    }

    ObjectShape notInlined() {
        return new ObjectShape(columns, clockColumns, null, result, routine == null ? null : routine.withBody(null));
    }
}
