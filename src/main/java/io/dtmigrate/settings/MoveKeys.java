package io.dtmigrate.settings;

import io.dtmigrate.source.Location;
import io.dtmigrate.source.UnusableException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks and collects the {@link MoveSettings}. A refused location is not repeated, since it may hold a credential. */
final class MoveKeys {
    private static final String PLAIN = "[A-Za-z_][\\w$]*+";
    private static final String PART = "(?:" + PLAIN + "|\"[^\"/\\p{Cc}]++\")";
    private static final Pattern STAGE = Pattern.compile(PART + "(?:\\." + PART + "){0,2}");
    private static final Pattern VOLUME = Pattern.compile(PLAIN + "(?:\\." + PLAIN + "){0,2}");
    /** Azure's {@code abfss://container@account} has no password, and so no colon. */
    private static final Pattern CREDENTIAL = Pattern.compile("\\?|^\\w+://[^/@]*:.*@");

    private static final Pattern PATTERN_OR_QUOTE = Pattern.compile("[*\\[\\]{}`\\\\\\p{Cc}]");

    private final List<String> tables = new ArrayList<>();
    private final Map<String, String> watermarks = new LinkedHashMap<>();
    private final Map<String, Location> places = new HashMap<>();
    private @Nullable String stage;
    private @Nullable String volume;
    private @Nullable String location;

    void set(Option option, String value) {
        switch (option) {
            case MOVE_STAGE -> stage = name(value.replaceFirst("^@", ""), STAGE, "SHOP.UTIL.OUTBOX");
            case MOVE_VOLUME -> volume = name(value, VOLUME, "util.outbox");
            case MOVE_LOCATION -> location = location(value);
            case MOVE_TABLES -> tables.add(value);
            default -> throw new IllegalArgumentException(option + " is not a single key of move");
        }
    }

    void addWatermark(String selector, String column) {
        watermarks.put(selector, SqlNames.identity(SqlNames.checked(column, 1)));
    }

    void place(Option option, String selector, Location place) {
        places.put(option + selector, place);
    }

    MoveSettings build() {
        return new MoveSettings(
                stage,
                volume,
                location,
                tables.stream().map(each -> choice(Option.MOVE_TABLES, each)).toList(),
                watermarks.entrySet().stream()
                        .map(each -> new MoveSettings.Watermark(
                                choice(Option.MOVE_WATERMARKS, each.getKey()), each.getValue()))
                        .toList());
    }

    private MoveSettings.Choice choice(Option option, String selector) {
        return new MoveSettings.Choice(selector, places.get(option + selector));
    }

    private static String name(String value, Pattern form, String example) {
        if (!form.matcher(value).matches()) {
            throw new UnusableException("give a name of one to three parts and no path, such as " + example + ".");
        }
        return value;
    }

    private static String location(String value) {
        if (CREDENTIAL.matcher(value).find()) {
            throw new UnusableException(
                    "this URL has a login or a query, which would stand in the scripts. Give the engine its credentials itself.");
        }
        if (value.isBlank() || PATTERN_OR_QUOTE.matcher(value).find()) {
            throw new UnusableException(
                    "give one folder, such as s3://bucket/outbox, with forward slashes and without * [ ] { } or `.");
        }
        return value.strip().replaceFirst("/+$", "");
    }
}
