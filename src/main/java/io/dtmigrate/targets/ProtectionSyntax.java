package io.dtmigrate.targets;

import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.ObjectName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a target puts masks and row filters on a table.
 *
 * @param alterColumn the words before a column in an ALTER TABLE
 * @param unmask the words that take a mask off
 * @param filterInCreate the words before a row filter's function in a CREATE TABLE
 * @param masksReadOtherColumns whether a mask can be given more than the column that it hides
 * @param advice what else the owner must do there
 */
public record ProtectionSyntax(
        String alterColumn, String unmask, String filterInCreate, boolean masksReadOtherColumns, String advice) {

    /** A table's columns, each with its mask. {@code identity} is as in {@link Forms#column}. */
    public static @Nullable Form columns(Definition table, String identity) {
        return Forms.columns(table.columns(), column -> {
            Protection.Rule mask = table.protection().mask(column.name());
            Form plain = Forms.column(column, identity);
            return mask == null ? plain : Form.of("$1 $2", plain, mask(mask));
        });
    }

    public @Nullable Form rowFilter(Definition table) {
        Protection.Rule filter = table.protection().rowFilter();
        return filter == null ? null : rowFilter(filter);
    }

    public Form rowFilter(Protection.Rule filter) {
        return Form.of("$1 $2 ON ($3)", filterInCreate, filter.function(), filter.columns());
    }

    /** With no mask, it takes the column's off. */
    public Form setMask(ObjectName table, Ident column, Protection.@Nullable Rule mask) {
        Form action = mask == null ? Form.of(unmask) : Form.of("SET $1", mask(mask));
        return Form.of("ALTER TABLE $1 $2 $3 $4", table.detached(), alterColumn, column.detached(), action);
    }

    /** With no filter, it takes the table's off. */
    public Form setRowFilter(ObjectName table, Protection.@Nullable Rule filter) {
        return filter == null
                ? Form.of("ALTER TABLE $1 DROP ROW FILTER", table)
                : Form.of("ALTER TABLE $1 SET ROW FILTER $2 ON ($3)", table, filter.function(), filter.columns());
    }

    public static Form mask(Protection.Rule mask) {
        List<Ident> others = mask.columns().subList(1, mask.columns().size());
        return Form.of("MASK $1 $2", mask.function(), others.isEmpty() ? null : Form.of("USING COLUMNS ($1)", others));
    }
}
