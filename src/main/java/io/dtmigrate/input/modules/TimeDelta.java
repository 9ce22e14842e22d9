package io.dtmigrate.input.modules;

import io.dtmigrate.input.jinja.CallArguments;
import io.dtmigrate.input.jinja.Callable;
import io.dtmigrate.input.values.Quantity;
import io.dtmigrate.input.values.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;

/** Python's {@code timedelta}. */
record TimeDelta(long micros) implements Quantity {
    private static final long SECOND = 1_000_000;
    private static final long DAY = 86_400 * SECOND;
    private static final String[] UNITS = {
        "days", "seconds", "microseconds", "milliseconds", "minutes", "hours", "weeks"
    };
    private static final long[] LENGTHS = {DAY, SECOND, 1, 1000, 60 * SECOND, 3600 * SECOND, 7 * DAY};

    static TimeDelta of(CallArguments call) {
        CallArguments named = call.bind(UNITS);
        long micros = 0;
        for (int i = 0; i < UNITS.length; i++) {
            micros = Math.addExact(micros, times(LENGTHS[i], named.get(UNITS[i], 0L)));
        }
        return new TimeDelta(micros);
    }

    long days() {
        return Math.floorDiv(micros, DAY);
    }

    @Override
    public Object attribute(String name) {
        return switch (name) {
            case "days" -> days();
            case "seconds" -> Math.floorMod(micros, DAY) / SECOND;
            case "microseconds" -> Math.floorMod(micros, SECOND);
            case "total_seconds" -> (Callable) call -> micros / (double) SECOND;
            default -> throw Modules.unsupported("the attribute " + name + " of a timedelta");
        };
    }

    @Override
    public Object apply(String operator, Object right) {
        if (right instanceof PythonDate date && operator.equals("+")) {
            return date.apply(operator, this);
        }
        return switch (operator) {
            case "+" -> new TimeDelta(Math.addExact(micros, like(right).micros));
            case "-" -> new TimeDelta(Math.subtractExact(micros, like(right).micros));
            case "*" -> new TimeDelta(times(micros, right));
            default -> throw Modules.unsupported(operator + " on a timedelta");
        };
    }

    @Override
    public int order(Object other) {
        return Long.compare(micros, like(other).micros);
    }

    @Override
    public boolean isLike(Object other) {
        return other instanceof TimeDelta;
    }

    @Override
    public boolean isZero() {
        return micros == 0;
    }

    /** Such as {@code 2 days, 1:05:00}. */
    @Override
    public String text() {
        long seconds = Math.floorMod(micros, DAY) / SECOND;
        long fraction = Math.floorMod(micros, SECOND);
        return (days() == 0 ? "" : days() + (Math.abs(days()) == 1 ? " day, " : " days, "))
                + String.format(Locale.ROOT, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60)
                + (fraction == 0 ? "" : String.format(Locale.ROOT, ".%06d", fraction));
    }

    private static TimeDelta like(Object value) {
        if (value instanceof TimeDelta delta) {
            return delta;
        }
        throw Values.expected("a timedelta", value);
    }

    private static long times(long length, Object factor) {
        return factor instanceof Double fraction
                ? new BigDecimal(fraction)
                        .multiply(BigDecimal.valueOf(length))
                        .setScale(0, RoundingMode.HALF_EVEN)
                        .longValueExact()
                : Math.multiplyExact(length, Values.integer(factor));
    }
}
