package io.dtmigrate.rehearse.generate;

import io.dtmigrate.analysis.Columns;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which entity each row of one table is about, and keeps the table's keys unique. */
final class TableFiller {
    /** The rows of the busiest entity, which should pass a test such as {@code HAVING COUNT(*) > 5}. */
    private static final int MOST_ROWS_OF_ONE = 12;

    /** Keys repeat less often in a table that is joined with more tables than this, as each join multiplies them. */
    private static final int NARROW_JOIN = 6;

    /** Joined four times, the busiest entity gives 13^4 rows. */
    private static final int MOST_USES_OF_BUSY = 4;

    private static final int TRIES = 20;

    private final SourceColumns table;
    private final List<Slot> slots;
    private final Entities entities;
    private final Random random;
    private final Set<List<@Nullable Object>> takenKeys = new HashSet<>();

    TableFiller(SourceColumns table, Columns columns, Entities entities) {
        this.table = table;
        this.entities = entities;
        slots = columns.fields().stream()
                .map(field -> table.slot(field.key(), field.type()))
                .toList();
        random = entities.random(table.id.text(), 0);
        slots.stream()
                .filter(slot -> table.keys.stream().anyMatch(key -> key.contains(slot.name)))
                .forEach(slot -> slot.roles.add(Slot.Role.REQUIRED));
    }

    /**
     * Two thirds of the rows are about the first entities, which every table has. Most others repeat one of those,
     * and a few are about entities that other tables lack.
     */
    List<List<@Nullable String>> rows(int count) {
        int shared = count - count / 3;
        int busiest = 4 * random.nextInt(Math.max(1, shared / 4));
        int busyRows = Math.min(extraRowsOfBusiest(), count / 10);
        double repeatedShare = repeatedShare();
        List<List<@Nullable String>> rows = new ArrayList<>();
        for (int number = 0; number < count; number++) {
            int entity = number;
            if (number >= shared && number < shared + busyRows) {
                entity = busiest;
            } else if (number >= shared && (repeatedShare >= 1 || random.nextDouble() < repeatedShare)) {
                entity = random.nextInt(4) > 0 ? random.nextInt(shared) : shared + random.nextInt(count);
            }
            List<@Nullable String> row =
                    row(new CellWriter(entities, entity, number, number >= shared && entity < shared));
            for (int attempt = 1; !claimsKeys(row) && attempt < TRIES; attempt++) {
                int other = attempt == 1 ? number : shared + random.nextInt(4 * count);
                row = row(new CellWriter(entities, other, attempt == 1 ? number : other, false));
            }
            rows.add(row);
        }
        return rows;
    }

    /** A key that a table has twice gives 2^n rows where it is joined n times. */
    private double repeatedShare() {
        return table.mostUses > NARROW_JOIN ? 0 : Math.pow((double) NARROW_JOIN / table.widestJoin, 2);
    }

    private int extraRowsOfBusiest() {
        if (table.widestJoin <= NARROW_JOIN || (table.hasGroupsTested && table.mostUses <= MOST_USES_OF_BUSY)) {
            return MOST_ROWS_OF_ONE;
        }
        return MOST_ROWS_OF_ONE * NARROW_JOIN / table.widestJoin / (table.mostUses * table.mostUses);
    }

    private List<@Nullable String> row(CellWriter writer) {
        List<@Nullable String> row = new ArrayList<>();
        Set<Pool> used = new HashSet<>();
        for (Slot slot : slots) {
            Pool pool = entities.pool(slot);
            boolean isKey = table.keys.contains(List.of(slot.name));
            boolean isSecond = !used.add(pool);
            int entity = writer.entity();
            boolean recursive = pool.has(each -> each.is(Slot.Role.RECURSIVE));
            if (isSecond && recursive) {
                // Parents come before their children, so there is no cycle.
                boolean isRoot = entity == 0 || random.nextInt(8) == 0;
                row.add(
                        isRoot && slot.declared.nullable()
                                ? null
                                : writer.about(isRoot ? entity + 10_000 : entity / 3)
                                        .text(slot, true));
                continue;
            }
            boolean strays = isSecond
                    ? random.nextInt(3) > 0
                    : writer.repeats() && pool.isJoined() && !recursive && random.nextInt(5) == 0;
            row.add((strays ? writer.about(random.nextInt(entity + 2)) : writer).text(slot, isKey));
        }
        return row;
    }

    private boolean claimsKeys(List<@Nullable String> row) {
        List<List<@Nullable Object>> keys = new ArrayList<>();
        for (List<String> names : table.keys) {
            List<@Nullable Object> key = new ArrayList<>(List.of(names));
            for (int at = 0; at < slots.size(); at++) {
                key.add(names.contains(slots.get(at).name) ? row.get(at) : null);
            }
            keys.add(key);
        }
        boolean isNew = keys.stream().noneMatch(takenKeys::contains);
        if (isNew) {
            takenKeys.addAll(keys);
        }
        return isNew;
    }
}
