package io.dtmigrate.input.modules;

import io.dtmigrate.input.jinja.CallArguments;
import io.dtmigrate.input.jinja.Callable;
import io.dtmigrate.input.values.None;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.TemplateObject;
import io.dtmigrate.input.values.Values;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.Supplier;

/** {@code modules.datetime}. The machine that runs dbt is taken to be on UTC. */
record DateTimeModule(Supplier<PythonDate> clock) implements TemplateObject {
    /** The class {@code date} or {@code datetime}. */
    private record DateClass(boolean dateOnly, Supplier<PythonDate> clock) implements TemplateObject, Callable {
        @Override
        public Object apply(CallArguments call) {
            return PythonDate.naive(LocalDateTime.of(1, 1, 1, 0, 0), dateOnly).replace(call);
        }

        @Override
        public Callable attribute(String name) {
            return switch (name) {
                case "today", "utcnow" -> call -> PythonDate.naive(clock.get().local(), dateOnly);
                case "now" ->
                    call -> {
                        Object zone = call.bind("tz").get("tz", None.NONE);
                        return zone == None.NONE
                                ? PythonDate.naive(clock.get().local(), false)
                                : clock.get().in(PythonZone.of(zone));
                    };
                case "strptime" ->
                    call -> {
                        CallArguments named = call.bind("text", "format");
                        return DateFormats.read(named.text("text"), named.text("format"));
                    };
                case "fromisoformat" ->
                    call -> fromIso(Values.knownText(call.only()))
                            .map(date -> dateOnly ? PythonDate.naive(date.local(), true) : date)
                            .orElseThrow(() -> new TemplateFault("a text is not a date in ISO format"));
                case "strftime" ->
                    call -> {
                        CallArguments named = call.bind("date", "format");
                        if (named.get("date") instanceof PythonDate date) {
                            return DateFormats.write(date, named.text("format"));
                        }
                        throw Values.expected("a date", Values.known(named.get("date")));
                    };
                default -> throw Modules.unsupported("the function " + name + " of modules.datetime");
            };
        }
    }

    @Override
    public Object attribute(String name) {
        return switch (name) {
            case "date", "datetime" -> new DateClass(name.equals("date"), clock);
            case "timedelta" -> (Callable) TimeDelta::of;
            default -> throw Modules.unsupported("modules.datetime." + name);
        };
    }

    /** Reads {@code 2026-01-31}, {@code 2026-01-31 06:00} or {@code 2026-01-31T06:00:00+01:00}. */
    static Optional<PythonDate> fromIso(String text) {
        String whole = text.length() == "2026-01-31".length() ? text + "T00:00" : text.replace(' ', 'T');
        try {
            var parsed = DateTimeFormatter.ISO_DATE_TIME.parseBest(whole, OffsetDateTime::from, LocalDateTime::from);
            LocalDateTime local = LocalDateTime.from(parsed).truncatedTo(ChronoUnit.MICROS);
            if (parsed instanceof OffsetDateTime zoned) {
                ZoneOffset offset = zoned.getOffset();
                PythonZone zone = offset.equals(ZoneOffset.UTC) ? PythonZone.UTC : new PythonZone(offset);
                return Optional.of(new PythonDate(local, false, zone, offset));
            }
            return Optional.of(PythonDate.naive(local, false));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }
}
