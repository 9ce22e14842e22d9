package io.dtmigrate.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A dynamic table as last defined. A figure that does not exist is null.
 *
 * @param reads the tables and views that its query names
 * @param blockedBy what must be settled before it can be deployed: object names, placeholders and policies
 * @param stalestPath the dynamic tables whose intervals add up to its worst staleness, upstream first, ending in
 *     itself, or the last 25 of a longer path; empty unless that staleness passes its lag
 * @param clockColumns the columns whose values depend on when it, or a table upstream, was refreshed
 */
public record DynamicTable(
        String name,
        String targetName,
        Status status,
        @Nullable Long lagSeconds,
        boolean downstream,
        @Nullable Long intervalSeconds,
        @Nullable Long worstStalenessSeconds,
        List<String> reads,
        List<String> blockedBy,
        List<String> stalestPath,
        List<String> clockColumns,
        Refresh refresh) {
    /** A table whose refresh has not been judged. */
    public DynamicTable(
            String name,
            String targetName,
            Status status,
            @Nullable Long lagSeconds,
            boolean downstream,
            @Nullable Long intervalSeconds,
            @Nullable Long worstStalenessSeconds,
            List<String> reads,
            List<String> blockedBy,
            List<String> stalestPath,
            List<String> clockColumns) {
        this(
                name,
                targetName,
                status,
                lagSeconds,
                downstream,
                intervalSeconds,
                worstStalenessSeconds,
                reads,
                blockedBy,
                stalestPath,
                clockColumns,
                new Refresh(Refresh.Mode.UNKNOWN, ""));
    }
}
