package io.dtmigrate.api;

import java.util.List;

/**
 * A fact about its data on which the SQL of a table or a view relies.
 *
 * @param assumption its name, such as {@code iso-dates}
 * @param expressions how many have a plain form because of it
 * @param profiled whether it comes from the profile, and not from an option
 * @param hasCheck whether {@code checks.sql} has a query for it. With none and nothing unchecked, no row can break it.
 * @param unchecked what no query checks, and why
 */
public record Assumed(
        String object,
        String assumption,
        int expressions,
        boolean profiled,
        boolean hasCheck,
        List<String> unchecked) {}
