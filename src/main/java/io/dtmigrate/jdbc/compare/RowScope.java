package io.dtmigrate.jdbc.compare;

import io.dtmigrate.api.Diagnostic;
import io.dtmigrate.api.DtMigrate;
import io.dtmigrate.api.Options;
import io.dtmigrate.api.Severity;
import io.dtmigrate.api.Statement;
import io.dtmigrate.jdbc.Database;
import io.dtmigrate.jdbc.DottedName;
import io.dtmigrate.jdbc.SnowflakeLive;
import io.dtmigrate.jdbc.Table;
import io.dtmigrate.targets.LiveDialect;
import io.dtmigrate.targets.Refusal;
import io.dtmigrate.targets.TargetProvider;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rows of a table that are compared on each side: as of {@code --at}, and those that pass {@code --where}. */
final class RowScope {
    /** Stands for the table while its conditions are translated. */
    private static final String TABLE = "dtmigrate_table";

    private static final String ROWS = "dtmigrate_rows";

    private final Database snowflake;
    private final TargetProvider target;
    private final @Nullable Instant at;
    private @Nullable String zone;

    RowScope(Database snowflake, TargetProvider target, @Nullable Instant at) {
        this.snowflake = snowflake;
        this.target = target;
        this.at = at;
    }

    /** For a FROM clause on Snowflake. */
    String onSnowflake(Table table, List<RowCondition> conditions) {
        String rows =
                asOf(SnowflakeLive.DIALECT, DottedName.reported(table.name()).sql());
        return conditions.isEmpty() ? rows : "(" + query(rows, conditions) + "\n) AS " + ROWS;
    }

    /** The same on the target. The conditions are translated as any query is, and their warnings become notes. */
    String onTarget(Table table, List<RowCondition> conditions, List<ColumnPair> columns, List<String> notes)
            throws Refusal {
        String rows = asOf(target.live, table.sql());
        if (conditions.isEmpty()) {
            return rows;
        }
        List<String> names = columns.stream().map(ColumnPair::name).toList();
        if (!conditions.stream().allMatch(condition -> names.containsAll(condition.names()))) {
            throw new Refusal("it lacks a column of --where");
        }
        String declared = columns.stream().map(ColumnPair::declaration).collect(Collectors.joining(", "));
        Options options = Options.builder()
                .target(target.id)
                .set("timezone", zone())
                .set("timestamps", columns.stream().anyMatch(ColumnPair::gainedAZone) ? "zoned" : "ntz")
                .build();
        Statement translated = DtMigrate.translateSql(
                        "CREATE TABLE " + TABLE + " (" + declared + ");\n" + query(TABLE, conditions), options)
                .statements()
                .get(1);
        for (Diagnostic found : translated.diagnostics()) {
            if (found.severity() == Severity.ERROR) {
                throw new Refusal("--where has no translation: " + found.message());
            } else if (found.severity() == Severity.WARNING) {
                notes.add("--where can pick other rows on the target: " + found.message());
            }
        }
        String query =
                translated.output().strip().replaceFirst(";$", "").replaceFirst(TABLE, Matcher.quoteReplacement(rows));
        return "(" + query + "\n) AS " + ROWS;
    }

    /** A condition may end in a comment. */
    private static String query(String rows, List<RowCondition> conditions) {
        return conditions.stream()
                .map(condition -> "(" + condition.sql() + "\n)")
                .collect(Collectors.joining(" AND ", "SELECT * FROM " + rows + " AS " + ROWS + " WHERE ", ""));
    }

    private String asOf(LiveDialect dialect, String table) {
        return at == null ? table : table + " " + dialect.asOf(at).orElseThrow();
    }

    /** The zone in which Snowflake reads the conditions. */
    private String zone() throws Refusal {
        if (zone == null) {
            zone = snowflake
                    .query("SHOW PARAMETERS LIKE 'TIMEZONE' IN SESSION", row -> row.getString("value"))
                    .get(0);
        }
        return zone;
    }
}
