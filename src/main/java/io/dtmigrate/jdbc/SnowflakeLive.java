package io.dtmigrate.jdbc;

import io.dtmigrate.targets.LiveDialect;
import java.time.Instant;
import java.util.Optional;

/** The SQL that we send to Snowflake. */
public final class SnowflakeLive extends LiveDialect.Standard {
    public static final LiveDialect DIALECT = new SnowflakeLive();

    @Override
    public String template(Conversion conversion) {
        return switch (conversion) {
            case TEXT -> "CAST($x AS VARCHAR)";
            case DATE_TEXT -> "TO_VARCHAR($x, 'YYYY-MM-DD')";
            case TIME_TEXT -> "TO_VARCHAR($x, 'HH24:MI:SS.FF6')";
            case WALL_CLOCK_TEXT -> "TO_VARCHAR($x, 'YYYY-MM-DD HH24:MI:SS.FF6')";
            case EPOCH_MICROSECONDS -> "DATE_PART(EPOCH_MICROSECOND, $x)";
            case HEX_TEXT -> "HEX_ENCODE($x)";
            case HEX_NUMBER -> "TO_NUMBER($x, 'XXXXXXXXXXXXXXX')";
            case JSON_TEXT -> "TO_JSON($x)";
        };
    }

    @Override
    public Optional<String> asOf(Instant instant) {
        return Optional.of("AT(TIMESTAMP => TO_TIMESTAMP_LTZ(" + instant.toEpochMilli() + ", 3))");
    }
}
