package io.dtmigrate.targets;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.TypeName;
import io.dtmigrate.print.Printed;
import io.dtmigrate.support.Loops;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A table, a view or a dynamic table, with its names, types and query spelled for the target.
 *
 * @param src the CREATE's tokens, whose spacing and comments the printer restores
 * @param columns the column list, if the definition has one
 * @param output the columns that readers see, in Snowflake's types
 */
public record Definition(
        RelationKind kind,
        Src src,
        Mode mode,
        ObjectName name,
        List<ColumnSpec> columns,
        Columns output,
        Origin origin,
        Storage storage,
        Refresh refresh) {

    /** FAIL is a plain CREATE, REPLACE is OR REPLACE, and KEEP is IF NOT EXISTS. */
    public enum Mode {
        FAIL,
        REPLACE,
        KEEP
    }

    /**
     * What it is made from: {@code AS query}, {@code LIKE t}, {@code CLONE t AT (...)}, or none of them.
     *
     * @param query also for the clone of a dynamic table whose query is known
     * @param clonedColumns the columns of a cloned table with their defaults, if they are known
     * @param readsItself whether it reads the table that it replaces, also through a view
     * @param readsClock whether its query calls a clock function, also through a view
     * @param refresh whether the target can refresh its query incrementally
     */
    public record Origin(
            @Nullable Printed query,
            @Nullable ObjectName like,
            @Nullable ObjectName cloned,
            @Nullable Printed clonedAt,
            List<ColumnSpec> clonedColumns,
            boolean readsItself,
            boolean readsClock,
            RefreshVerdict refresh) {
        public static final Origin NONE = new Origin(
                null, null, null, null, List.of(), false, false, RefreshVerdict.unknown("its query is not translated"));

        public static Origin query(Printed query, boolean readsItself, boolean readsClock) {
            return new Origin(query, null, null, null, List.of(), readsItself, readsClock, NONE.refresh);
        }

        /** Made by another spelling of the same query. */
        public Origin withQuery(Printed other) {
            return new Origin(other, null, null, null, List.of(), false, readsClock, refresh);
        }

        public Origin withRefresh(RefreshVerdict other) {
            return new Origin(query, like, cloned, clonedAt, clonedColumns, readsItself, readsClock, other);
        }
    }

    /** The options that leave the rows as they are. The keys are Snowflake's expressions, as written. */
    public record Storage(
            @Nullable String comment,
            @Nullable Integer retentionDays,
            boolean changeTracking,
            boolean iceberg,
            List<Expr> clusterBy,
            List<Expr> partitionBy,
            Protection protection) {
        public static Storage plain(boolean iceberg) {
            return new Storage(null, null, false, iceberg, List.of(), List.of(), Protection.NONE);
        }

        public Storage withComment(@Nullable String text) {
            return new Storage(text, retentionDays, changeTracking, iceberg, clusterBy, partitionBy, protection);
        }

        public Storage withRetention(int days) {
            return new Storage(comment, days, changeTracking, iceberg, clusterBy, partitionBy, protection);
        }

        public Storage withChangeTracking(boolean on) {
            return new Storage(comment, retentionDays, on, iceberg, clusterBy, partitionBy, protection);
        }

        public Storage withKeys(List<Expr> clusterKeys, List<Expr> partitionKeys) {
            return new Storage(comment, retentionDays, changeTracking, iceberg, clusterKeys, partitionKeys, protection);
        }
    }

    /**
     * How a dynamic table refreshes.
     *
     * @param interval null for a table with no timer
     * @param followedTables for a table with no lag that takes its pace from its inputs, how many it has; otherwise 0
     * @param mode the value of REFRESH_MODE
     */
    public record Refresh(
            @Nullable Duration interval, int followedTables, String cluster, String mode, boolean fillsAtCreation) {
        public static final Refresh DEFAULT = new Refresh(null, 0, "default", "AUTO", true);

        public Refresh fillingAtCreation() {
            return new Refresh(interval, followedTables, cluster, mode, true);
        }
    }

    /** An object of which only the name is known. */
    public static Definition unknown(RelationKind kind, ObjectName name) {
        return new Definition(
                kind,
                Src.NONE,
                Mode.FAIL,
                name,
                List.of(),
                Columns.UNKNOWN,
                Origin.NONE,
                Storage.plain(false),
                Refresh.DEFAULT);
    }

    public @Nullable Printed query() {
        return origin.query;
    }

    public @Nullable String comment() {
        return storage.comment;
    }

    public Protection protection() {
        return storage.protection;
    }

    public Definition withProtection(Protection other) {
        return withOptions(
                new Storage(
                        storage.comment,
                        storage.retentionDays,
                        storage.changeTracking,
                        storage.iceberg,
                        storage.clusterBy,
                        storage.partitionBy,
                        other),
                refresh);
    }

    /** Whether it is made from other tables, by a query, LIKE or CLONE. */
    public boolean isDerived() {
        return origin.query != null || origin.like != null || origin.cloned != null;
    }

    public Definition withMode(Mode other) {
        return new Definition(kind, src, other, name, columns, output, origin, storage, refresh);
    }

    public Definition withName(ObjectName other) {
        return new Definition(kind, src, mode, other, columns, output, origin, storage, refresh);
    }

    public Definition withColumns(List<ColumnSpec> listed, Columns seen) {
        return new Definition(kind, src, mode, name, listed, seen, origin, storage, refresh);
    }

    public Definition withOrigin(Origin other) {
        return new Definition(kind, src, mode, name, columns, output, other, storage, refresh);
    }

    public Definition withOptions(Storage otherStorage, Refresh otherRefresh) {
        return new Definition(kind, src, mode, name, columns, output, origin, otherStorage, otherRefresh);
    }

    /** An empty table with the same columns, in place of one that is made from other tables. */
    public Definition asEmptyTable(Function<Type, TypeName> spelling) {
        List<ColumnSpec> typed = output.fields().stream()
                .map(field -> ColumnSpec.typed(field.name(), spelling.apply(field.type())))
                .toList();
        return withColumns(origin.clonedColumns.isEmpty() ? withComments(typed) : origin.clonedColumns, output)
                .withOrigin(Origin.NONE);
    }

    /** A copy that refers to no token of its CREATE, so that another statement can print it. */
    public Definition detached() {
        Origin from = new Origin(
                detach(origin.query),
                origin.like == null ? null : origin.like.detached(),
                origin.cloned == null ? null : origin.cloned.detached(),
                detach(origin.clonedAt),
                origin.clonedColumns,
                origin.readsItself,
                origin.readsClock,
                origin.refresh);
        List<ColumnSpec> listed =
                Loops.map(columns, column -> column.with(column.name(), column.type(), column.comment()));
        return new Definition(kind, Src.NONE, mode, name.detached(), listed, output, from, storage, refresh);
    }

    static @Nullable Printed detach(@Nullable Printed printed) {
        return printed == null ? null : new Printed(Src.NONE, printed.text(), printed.tables());
    }

    private List<ColumnSpec> withComments(List<ColumnSpec> typed) {
        Map<String, @Nullable String> comments = new HashMap<>();
        columns.forEach(column -> comments.put(column.name().key(), column.comment()));
        return typed.stream()
                .map(column -> column.with(
                        column.name(), column.type(), comments.get(column.name().key())))
                .toList();
    }
}
