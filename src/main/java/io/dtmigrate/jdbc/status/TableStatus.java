package io.dtmigrate.jdbc.status;

import io.dtmigrate.jdbc.Database;
import io.dtmigrate.jdbc.DottedName;
import io.dtmigrate.jdbc.Table;
import io.dtmigrate.targets.Refusal;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The state of one table on the target.
 *
 * @param late whether its last good refresh began longer ago than its lag; null where that is not known
 */
public record TableStatus(
        Table table,
        @Nullable Long rows,
        @Nullable Refresh lastRefresh,
        @Nullable Boolean late,
        @Nullable String error) {
    /**
     * One entry of the target's refresh history.
     *
     * @param state such as {@code succeed}, {@code running} or {@code failed}
     * @param mode {@code full}, {@code incremental} or {@code no_data}; empty until it is known
     */
    public record Refresh(Instant time, String state, String mode, String error) {}

    public static TableStatus of(Table table, Database target, Instant now) {
        Long rows = null;
        try {
            rows = target.query("SELECT COUNT(*) FROM " + table.sql(), row -> row.getLong(1))
                    .get(0);
            Optional<String> history = table.kind() == Table.Kind.DYNAMIC
                    ? target.dialect()
                            .refreshHistory(DottedName.parse(table.sql()).parts())
                    : Optional.empty();
            return history.isPresent()
                    ? withHistory(table, rows, history(history.get(), target), now)
                    : new TableStatus(table, rows, null, null, null);
        } catch (Refusal e) {
            boolean blocked = rows == null && table.blocker() != null;
            return new TableStatus(table, rows, null, null, blocked ? "not deployed: " + table.blocker() : e.reason());
        }
    }

    /** When a dynamic table's last good refresh began, if the target tells. */
    public static Optional<Instant> lastGoodRefresh(Table table, Database target) {
        Optional<String> query =
                target.dialect().refreshHistory(DottedName.parse(table.sql()).parts());
        try {
            return query.isPresent() ? lastGood(history(query.get(), target)) : Optional.empty();
        } catch (Refusal e) {
            return Optional.empty();
        }
    }

    private static Optional<Instant> lastGood(List<Refresh> newestFirst) {
        return newestFirst.stream()
                .filter(refresh -> refresh.state().equals("succeed"))
                .map(Refresh::time)
                .findFirst();
    }

    public boolean needsAttention() {
        return error != null || Boolean.TRUE.equals(late);
    }

    private static TableStatus withHistory(Table table, long rows, List<Refresh> newestFirst, Instant now) {
        Optional<Instant> lastGood = lastGood(newestFirst);
        Long lag = table.lagSeconds();
        Boolean late = lag == null
                ? null
                : lastGood.map(time -> time.plusSeconds(lag).isBefore(now)).orElse(true);
        Refresh last = newestFirst.isEmpty() ? null : newestFirst.get(0);
        String error =
                last != null && last.state().equals("failed") ? "the last refresh failed: " + last.error() : null;
        return new TableStatus(table, rows, last, late, error);
    }

    private static List<Refresh> history(String query, Database target) throws Refusal {
        return target
                .query(query, row -> {
                    // A refresh that is still queued may have no start.
                    Timestamp start = row.getTimestamp("start_time");
                    return start == null
                            ? Optional.<Refresh>empty()
                            : Optional.of(new Refresh(
                                    start.toInstant(),
                                    word(row.getString("state")),
                                    word(row.getString("refresh_mode")),
                                    Objects.toString(row.getString("error_message"), "")));
                })
                .stream()
                .flatMap(Optional::stream)
                .sorted(Comparator.comparing(Refresh::time).reversed())
                .toList();
    }

    private static String word(@Nullable String text) {
        return Objects.toString(text, "").toLowerCase(Locale.ROOT);
    }
}
