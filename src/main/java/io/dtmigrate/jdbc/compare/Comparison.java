package io.dtmigrate.jdbc.compare;

import io.dtmigrate.jdbc.Database;
import io.dtmigrate.jdbc.DottedName;
import io.dtmigrate.jdbc.Table;
import io.dtmigrate.jdbc.TranslatedFolder;
import io.dtmigrate.targets.Refusal;
import io.dtmigrate.targets.TypeFamily;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares tables on Snowflake with those on the target. Each database computes aggregates, so few rows are fetched. */
public final class Comparison {
    /** The verdict on a table. */
    public enum Outcome {
        EQUAL,
        DIFFERS,
        /** It could not be compared. */
        UNKNOWN
    }

    /**
     * What was found of one table.
     *
     * @param rows on Snowflake
     * @param conditions those that picked its rows
     * @param details how it differs, or why it could not be compared
     * @param lateness why the difference may only be that one side is further on
     * @param notes what was left out of the comparison
     */
    public record Result(
            Table table,
            Outcome outcome,
            @Nullable Long rows,
            @Nullable Long targetRows,
            List<RowCondition> conditions,
            List<String> details,
            @Nullable String lateness,
            List<String> notes) {}

    private final Database snowflake;
    private final Database target;
    private final CompareOptions options;
    private final RowScope scope;
    private final Lateness lateness;

    public Comparison(Database snowflake, Database target, TranslatedFolder folder, CompareOptions options) {
        this.snowflake = snowflake;
        this.target = target;
        this.options = options;
        scope = new RowScope(snowflake, folder.target(), options.at());
        lateness = new Lateness(snowflake, target, folder, options.at() == null);
    }

    public Result of(Table table) {
        if (table.blocker() != null) {
            return unknown(table, "not deployed: " + table.blocker());
        }
        List<String> details = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        List<RowCondition> conditions = List.of();
        String asking = "on Snowflake: ";
        try {
            List<Database.Column> sourceColumns =
                    snowflake.columns(DottedName.reported(table.name()).sql());
            conditions = options.conditions().stream()
                    .filter(condition -> condition.appliesTo(table, sourceColumns))
                    .toList();
            Side from = new Side(snowflake, scope.onSnowflake(table, conditions));
            if (!conditions.isEmpty()) {
                // Snowflake is the judge of its own SQL, and says so before any table is scanned.
                snowflake.columns(from.table());
            }
            asking = "on the target: ";
            List<ColumnPair> pairs = paired(sourceColumns, target.columns(table.sql()), details);
            Side to = new Side(target, scope.onTarget(table, conditions, pairs, notes));
            List<ColumnPair> columns = pairs.stream()
                    .filter(column -> isCompared(column, table, notes))
                    .toList();
            Side.Profile targetProfile = to.profile(columns);
            asking = "on Snowflake: ";
            Side.Profile sourceProfile = from.profile(columns);
            List<String> values = differences(columns, sourceProfile, targetProfile);
            if (values.isEmpty()) {
                values = new JsonSample(from, to, columns).differences(sourceProfile.rows(), notes);
            }
            String late = values.isEmpty() || !details.isEmpty()
                    ? null
                    : lateness.of(table, columns, sourceProfile, targetProfile).orElse(null);
            details.addAll(values);
            if (!values.isEmpty()) {
                long rows = Math.max(sourceProfile.rows(), targetProfile.rows());
                key(table, columns, notes)
                        .ifPresent(key -> details.addAll(rows(new RowSearch(from, to, columns, key), rows)));
            }
            Outcome outcome = details.isEmpty() ? Outcome.EQUAL : Outcome.DIFFERS;
            return new Result(
                    table, outcome, sourceProfile.rows(), targetProfile.rows(), conditions, details, late, notes);
        } catch (Refusal e) {
            return new Result(
                    table, Outcome.UNKNOWN, null, null, conditions, List.of(asking + e.reason()), null, List.of());
        }
    }

    /** The tables that differ although nothing upstream of them does. Takes results upstream first. */
    public static List<Table> origins(List<Result> results, TranslatedFolder folder) {
        Set<String> tainted = new HashSet<>();
        List<Table> origins = new ArrayList<>();
        for (Result result : results) {
            if (folder.reads(result.table().name()).stream().anyMatch(tainted::contains)) {
                tainted.add(result.table().name());
            } else if (result.outcome() == Outcome.DIFFERS) {
                tainted.add(result.table().name());
                origins.add(result.table());
            }
        }
        return origins;
    }

    private List<ColumnPair> paired(List<Database.Column> from, List<Database.Column> to, List<String> details) {
        List<ColumnPair> pairs = new ArrayList<>();
        List<Database.Column> unpaired = new ArrayList<>(to);
        List<Database.Column> order = new ArrayList<>();
        for (Database.Column column : from) {
            Optional<Database.Column> namesake = unpaired.stream()
                    .filter(other -> other.name().equalsIgnoreCase(column.name()))
                    .findFirst();
            if (namesake.isEmpty()) {
                details.add(column.name() + ": only on Snowflake");
                continue;
            }
            unpaired.remove(namesake.get());
            order.add(namesake.get());
            ColumnPair pair = new ColumnPair(column, namesake.get(), target.dialect(), options.tolerance());
            pairs.add(pair);
            if (!pair.typesAgree()) {
                details.add(column.name() + ": type " + pair.types());
            }
        }
        unpaired.forEach(column -> details.add(column.name() + ": only on the target"));
        if (!to.stream().filter(order::contains).toList().equals(order)) {
            details.add("the columns are in another order");
        }
        return pairs;
    }

    private boolean isCompared(ColumnPair column, Table table, List<String> notes) {
        Stream<String> skipped =
                options.skips().stream().filter(skip -> skip.isFor(table)).flatMap(skip -> skip.columns().stream());
        if (skipped.anyMatch(column.name()::equalsIgnoreCase)) {
            notes.add(column.name() + " is skipped, as asked");
            return false;
        }
        if (table.clockColumns().stream().anyMatch(column.name()::equalsIgnoreCase)) {
            notes.add(column.name() + " is skipped: it reads the clock");
            return false;
        }
        if (column.family() == TypeFamily.FLOAT) {
            notes.add(column.name() + (column.isDecimal() ? " has a tolerance" : " is floating point")
                    + ", so only its NULLs, sum and extremes are compared");
        } else if (column.family() == TypeFamily.OTHER && column.typesAgree()) {
            notes.add(column.name() + " is " + column.types() + ", so only its NULLs are compared");
        }
        return true;
    }

    private static List<String> differences(List<ColumnPair> columns, Side.Profile from, Side.Profile to) {
        if (from.rows() != to.rows()) {
            // Every column's aggregates then differ too, so listing them would not help.
            return List.of(ColumnPair.sides("rows", from.rows(), to.rows()));
        }
        List<String> details = new ArrayList<>();
        for (int at = 0; at < columns.size(); at++) {
            List<String> found = columns.get(at)
                    .differences(from.columns().get(at), to.columns().get(at));
            if (!found.isEmpty()) {
                details.add(columns.get(at).name() + ": " + String.join("; ", found));
            }
        }
        if (details.isEmpty() && !from.checksum().equals(to.checksum())) {
            details.add("each column has the same values, but not in the same rows");
        }
        return details;
    }

    /** A key that is given for this table beats one for all tables. */
    private Optional<List<ColumnPair>> key(Table table, List<ColumnPair> columns, List<String> notes) {
        List<ColumnChoice> choices = options.keys().stream()
                .filter(choice -> choice.isFor(table))
                .sorted(Comparator.comparing(choice -> choice.table().isEmpty()))
                .toList();
        for (ColumnChoice choice : choices) {
            List<ColumnPair> key = columns.stream()
                    .filter(column -> column.family().hasText())
                    .filter(column -> choice.columns().stream().anyMatch(column.name()::equalsIgnoreCase))
                    .toList();
            if (key.size() == choice.columns().size()) {
                return Optional.of(key);
            }
        }
        if (!choices.isEmpty()) {
            notes.add("no rows are shown: it has no such key among the columns that are compared exactly");
        }
        return Optional.empty();
    }

    private static List<String> rows(RowSearch search, long rowCount) {
        try {
            return search.find(rowCount);
        } catch (Refusal e) {
            return List.of("no rows are shown: " + e.reason());
        }
    }

    public static Result unknown(Table table, String reason) {
        return new Result(table, Outcome.UNKNOWN, null, null, List.of(), List.of(reason), null, List.of());
    }
}
