package io.dtmigrate.jdbc.compare;

import io.dtmigrate.jdbc.TranslatedFolder;
import io.dtmigrate.source.UnusableException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the flags of {@code compare} ask for.
 *
 * @param keys by which to show rows that differ
 * @param skips columns whose values are not compared
 * @param at null for now
 * @param tolerance the relative difference allowed in numbers with a fraction; null for rounding in floats alone
 */
public record CompareOptions(
        List<ColumnChoice> keys,
        List<ColumnChoice> skips,
        List<RowCondition> conditions,
        @Nullable Instant at,
        @Nullable Double tolerance) {

    /** Reads the value of {@code --at}. The offset is required, since the two sides would each fill in their own zone. */
    public static Instant instant(String value, TranslatedFolder folder) {
        try {
            Instant instant = OffsetDateTime.parse(
                            value.strip().replaceFirst(" ", "T").replace(" ", ""))
                    .toInstant()
                    .truncatedTo(ChronoUnit.MILLIS);
            if (folder.target().live.asOf(instant).isEmpty()) {
                throw new UnusableException("--at: " + folder.target().title
                        + " cannot read a table as it was. Leave out the newer rows with --where.");
            }
            return instant;
        } catch (DateTimeParseException e) {
            throw new UnusableException(
                    "--at: '" + value + "' is not a time with an offset, such as 2026-01-05T10:00:00Z or"
                            + " 2026-01-05T11:00:00+01:00.",
                    e);
        }
    }

    /** Reads the value of {@code --tolerance}. */
    public static double fraction(String value) {
        double fraction = value.matches("(?i)[0-9]*\\.?[0-9]+(e-?[0-9]+)?") ? Double.parseDouble(value) : 1;
        if (fraction >= 1) {
            throw new UnusableException(
                    "--tolerance: '" + value + "' is not a fraction below 1, such as 0.001 or 1e-6.");
        }
        return fraction;
    }
}
