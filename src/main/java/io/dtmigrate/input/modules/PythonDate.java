package io.dtmigrate.input.modules;

import io.dtmigrate.input.jinja.CallArguments;
import io.dtmigrate.input.jinja.Callable;
import io.dtmigrate.input.values.None;
import io.dtmigrate.input.values.Quantity;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.Values;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Python's {@code date} and {@code datetime}.
 *
 * @param offset UTC if there is no zone. As in {@code pytz}, adding to a time keeps its offset.
 */
record PythonDate(
        LocalDateTime local, boolean dateOnly, @Nullable PythonZone zone, ZoneOffset offset) implements Quantity {
    private static final List<String> FIELDS =
            List.of("year", "month", "day", "hour", "minute", "second", "microsecond");

    PythonDate {
        if (local.getYear() < 1 || local.getYear() > 9999) {
            throw new TemplateFault("it makes a date outside the years 1 to 9999");
        }
    }

    static PythonDate naive(LocalDateTime local, boolean dateOnly) {
        return new PythonDate(dateOnly ? local.truncatedTo(ChronoUnit.DAYS) : local, dateOnly, null, ZoneOffset.UTC);
    }

    Instant instant() {
        return local.toInstant(offset);
    }

    PythonDate in(PythonZone other) {
        if (zone == null) {
            throw new TemplateFault("it converts a time without a zone, which depends on the machine that runs dbt");
        }
        ZoneOffset there = other.id().getRules().getOffset(instant());
        return new PythonDate(LocalDateTime.ofInstant(instant(), there), false, other, there);
    }

    /** {@code replace(day=1)}. It takes the same arguments as the constructors. */
    PythonDate replace(CallArguments call) {
        CallArguments named = dateOnly
                ? call.bind("year", "month", "day")
                : call.bind("year", "month", "day", "hour", "minute", "second", "microsecond", "tzinfo");
        int[] parts = FIELDS.stream()
                .mapToInt(field -> Math.toIntExact(Values.integer(named.get(field, attribute(field)))))
                .toArray();
        LocalDateTime changed;
        try {
            changed = LocalDateTime.of(
                    parts[0], parts[1], parts[2], parts[3], parts[4], parts[5], Math.multiplyExact(parts[6], 1000));
        } catch (DateTimeException e) {
            throw new TemplateFault("it makes a date that does not exist");
        }
        if (!named.has("tzinfo")) {
            return new PythonDate(changed, dateOnly, zone, offset);
        }
        if (named.get("tzinfo") != None.NONE && !named.get("tzinfo").equals(PythonZone.UTC)) {
            throw Modules.unsupported("a tzinfo other than UTC");
        }
        return new PythonDate(changed, false, named.get("tzinfo") == None.NONE ? null : PythonZone.UTC, ZoneOffset.UTC);
    }

    @Override
    public Object attribute(String name) {
        return switch (name) {
            case "year" -> (long) local.getYear();
            case "month" -> (long) local.getMonthValue();
            case "day" -> (long) local.getDayOfMonth();
            case "hour" -> (long) local.getHour();
            case "minute" -> (long) local.getMinute();
            case "second" -> (long) local.getSecond();
            case "microsecond" -> local.getLong(ChronoField.MICRO_OF_SECOND);
            case "tzinfo" -> zone == null ? None.NONE : zone;
            default -> method(name);
        };
    }

    private Callable method(String name) {
        return switch (name) {
            case "strftime" ->
                call -> DateFormats.write(this, call.bind("format").text("format"));
            case "isoformat" -> call -> iso(Values.knownText(call.bind("sep").get("sep", "T")));
            case "date" -> call -> naive(local, true);
            case "replace" -> this::replace;
            case "astimezone" -> call -> in(PythonZone.of(call.bind("tz").get("tz")));
            case "weekday" -> call -> local.getDayOfWeek().getValue() - 1L;
            case "isoweekday" -> call -> (long) local.getDayOfWeek().getValue();
            case "timestamp" ->
                call -> ChronoUnit.MICROS.between(
                                Instant.EPOCH, in(PythonZone.UTC).instant())
                        / 1e6;
            default -> throw Modules.unsupported("the attribute " + name + " of a date");
        };
    }

    @Override
    public Object apply(String operator, Object right) {
        if (right instanceof TimeDelta delta && (operator.equals("+") || operator.equals("-"))) {
            long sign = operator.equals("+") ? 1 : -1;
            LocalDateTime moved = dateOnly
                    ? local.plusDays(sign * delta.days())
                    : local.plus(sign * delta.micros(), ChronoUnit.MICROS);
            return new PythonDate(moved, dateOnly, zone, offset);
        }
        if (operator.equals("-")) {
            return new TimeDelta(ChronoUnit.MICROS.between(like(right).instant(), instant()));
        }
        throw new TemplateFault(operator + " cannot be applied to a date and " + Values.kindOf(right));
    }

    @Override
    public int order(Object other) {
        return instant().compareTo(like(other).instant());
    }

    @Override
    public boolean isLike(Object other) {
        return other instanceof PythonDate date && date.dateOnly == dateOnly && (date.zone == null) == (zone == null);
    }

    @Override
    public String text() {
        return iso(" ");
    }

    /** Such as {@code +01:00}, or nothing if it has no zone. */
    String offsetText() {
        return zone == null ? "" : offset.getId().replace("Z", "+00:00");
    }

    private String iso(String separator) {
        String day = local.toLocalDate().toString();
        return dateOnly
                ? day
                : day
                        + separator
                        + DateFormats.write(this, local.get(ChronoField.MICRO_OF_SECOND) == 0 ? "%T" : "%T.%f")
                        + offsetText();
    }

    private PythonDate like(Object other) {
        if (isLike(other)) {
            return (PythonDate) other;
        }
        throw Values.expected("a date of the same kind", other);
    }
}
