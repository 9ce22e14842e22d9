package io.dtmigrate.targets;

import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.ObjectName;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's column masks and its row filter.
 *
 * @param readsProtected whether it is a view over a table that has either
 */
public record Protection(List<Rule> masks, @Nullable Rule rowFilter, boolean readsProtected) {
    public static final Protection NONE = new Protection(List.of(), null, false);
    public static final Protection OF_ITS_TABLES = new Protection(List.of(), null, true);

    /** A function, the types that it takes, and the columns that it is given. A mask's first is the one that it hides. */
    public record Rule(ObjectName function, List<String> types, List<Ident> columns) {
        boolean masks(Ident column) {
            return columns.get(0).key().equals(column.key());
        }

        Rule renaming(Ident column, Ident to) {
            return new Rule(
                    function,
                    types,
                    columns.stream()
                            .map(old -> old.key().equals(column.key()) ? to.detached() : old)
                            .toList());
        }
    }

    public boolean hidesAnything() {
        return !masks.isEmpty() || rowFilter != null || readsProtected;
    }

    public @Nullable Rule mask(Ident column) {
        return masks.stream().filter(mask -> mask.masks(column)).findFirst().orElse(null);
    }

    /** With another mask on a column, or with none. */
    public Protection withMask(Ident column, @Nullable Rule mask) {
        Stream<Rule> others = masks.stream().filter(old -> !old.masks(column));
        return new Protection(Stream.concat(others, Stream.ofNullable(mask)).toList(), rowFilter, readsProtected);
    }

    public Protection withRowFilter(@Nullable Rule filter) {
        return new Protection(masks, filter, readsProtected);
    }

    /** After a column is renamed, or with no new name, dropped. */
    Protection following(Ident column, @Nullable Ident to) {
        return to == null
                ? withMask(column, null)
                : new Protection(
                        masks.stream().map(mask -> mask.renaming(column, to)).toList(),
                        rowFilter == null ? null : rowFilter.renaming(column, to),
                        readsProtected);
    }
}
