package io.dtmigrate.support;

import java.time.ZoneId;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Finds a time zone by its name, in any letter case. */
public final class Zones {
    private static final Map<String, String> IDS = ids();

    private Zones() {}

    /** {@code europe/paris} gives {@code Europe/Paris}. */
    public static Optional<String> id(String name) {
        return Optional.ofNullable(IDS.get(name));
    }

    private static Map<String, String> ids() {
        Map<String, String> ids = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        ZoneId.getAvailableZoneIds().forEach(id -> ids.put(id, id));
        return Collections.unmodifiableMap(ids);
    }
}
