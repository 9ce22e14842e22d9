package io.dtmigrate.jdbc.compare;

import io.dtmigrate.jdbc.Database;
import io.dtmigrate.jdbc.DottedName;
import io.dtmigrate.jdbc.Table;
import io.dtmigrate.jdbc.TranslatedFolder;
import io.dtmigrate.jdbc.status.TableStatus;
import io.dtmigrate.targets.Refusal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Says when two tables with the same columns may differ only because one side is further on. */
record Lateness(Database snowflake, Database target, TranslatedFolder folder, boolean isNow) {

    Optional<String> of(Table table, List<ColumnPair> columns, Side.Profile from, Side.Profile to) {
        if (!table.isComputed()) {
            return newerRows(columns, from, to);
        }
        if (folder.reads(table.name()).isEmpty()) {
            return Optional.empty();
        }
        List<String> times = new ArrayList<>();
        if (isNow && table.kind() == Table.Kind.DYNAMIC) {
            dataTime(table).ifPresent(time -> times.add("Snowflake's rows are as of " + inSeconds(time)));
            TableStatus.lastGoodRefresh(table, target)
                    .ifPresent(time -> times.add("the target's last refresh began at " + inSeconds(time)));
        }
        return Optional.of("this may only be one side's later refresh"
                + (times.isEmpty() ? "" : ": " + String.join(", and ", times))
                + ". Refresh both from the same rows, and compare again.");
    }

    /** A table that is written to is taken to be ahead where it has more rows and a later time in some column. */
    private static Optional<String> newerRows(List<ColumnPair> columns, Side.Profile from, Side.Profile to) {
        boolean sourceIsAhead = from.rows() > to.rows();
        for (int at = 0; at < columns.size() && from.rows() != to.rows(); at++) {
            ColumnPair column = columns.get(at);
            String ahead = (sourceIsAhead ? from : to).columns().get(at).get(ColumnPair.Figure.GREATEST);
            String behind = (sourceIsAhead ? to : from).columns().get(at).get(ColumnPair.Figure.GREATEST);
            if (ahead != null && behind != null && column.isLater(ahead, behind)) {
                return Optional.of("this may only be rows that came later: " + column.name() + " goes up to "
                        + column.shown(ahead) + (sourceIsAhead ? " on Snowflake" : " on the target") + ", and to "
                        + column.shown(behind) + (sourceIsAhead ? " on the target" : " on Snowflake")
                        + ". Leave them out with --where.");
            }
        }
        return Optional.empty();
    }

    /** The time is a courtesy, and a role may not be allowed to see it. */
    private Optional<Instant> dataTime(Table table) {
        DottedName name = DottedName.reported(table.name());
        if (name.parts().size() < 3) {
            return Optional.empty();
        }
        String sql = "SELECT DATE_PART(EPOCH_MICROSECOND, MAX(DATA_TIMESTAMP)) FROM TABLE("
                + name.parent().parent().sql() + ".INFORMATION_SCHEMA.DYNAMIC_TABLE_REFRESH_HISTORY(NAME => "
                + snowflake.dialect().literal(name.toString()) + ")) WHERE STATE = 'SUCCEEDED'";
        try {
            return Optional.of(snowflake.rows(sql).get(0).get(0))
                    .filter(micros -> !micros.isEmpty())
                    .map(CommonSql::instant);
        } catch (Refusal e) {
            return Optional.empty();
        }
    }

    private static Instant inSeconds(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS);
    }
}
