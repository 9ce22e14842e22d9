package io.dtmigrate.input.modules;

import io.dtmigrate.input.jinja.Callable;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.TemplateObject;
import io.dtmigrate.input.values.Values;
import io.dtmigrate.support.Zones;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;

/** A time zone of {@code pytz}. */
record PythonZone(ZoneId id) implements TemplateObject {
    static final PythonZone UTC = new PythonZone(ZoneId.of("UTC"));

    /** The short names on which Java and Python agree. */
    private static final Set<String> ABBREVIATIONS =
            Set.of("UTC GMT BST WET WEST CET CEST EET EEST EST EDT CST CDT MST MDT PST PDT JST IST AEST AEDT NZST NZDT"
                    .split(" ", -1));

    static PythonZone named(String name) {
        return Zones.id(name)
                .map(id -> new PythonZone(ZoneId.of(id)))
                .orElseThrow(() -> new TemplateFault("there is no time zone " + name));
    }

    static PythonZone of(Object value) {
        if (value instanceof PythonZone zone) {
            return zone;
        }
        throw Values.expected("a time zone", value);
    }

    String abbreviation(Instant at) {
        String name = TimeZone.getTimeZone(id)
                .getDisplayName(id.getRules().isDaylightSavings(at), TimeZone.SHORT, Locale.ENGLISH);
        if (id instanceof ZoneOffset || !ABBREVIATIONS.contains(name)) {
            throw Modules.unsupported("the short name of the zone " + id);
        }
        return name;
    }

    @Override
    public Object attribute(String name) {
        return switch (name) {
            case "zone" -> text();
            case "localize" ->
                (Callable) call -> {
                    if (!(call.only() instanceof PythonDate naive) || naive.zone() != null) {
                        throw Values.expected("a time without a zone", call.only());
                    }
                    // Where the clocks change, pytz chooses standard time.
                    var change = id.getRules().getTransition(naive.local());
                    ZoneOffset offset = change == null
                            ? id.getRules().getOffset(naive.local())
                            : change.isGap() ? change.getOffsetBefore() : change.getOffsetAfter();
                    return new PythonDate(naive.local(), false, this, offset);
                };
            default -> throw Modules.unsupported("the attribute " + name + " of a time zone");
        };
    }

    @Override
    public String text() {
        return id.getId();
    }
}
