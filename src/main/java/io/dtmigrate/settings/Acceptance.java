package io.dtmigrate.settings;

import org.jspecify.annotations.Nullable;

/**
 * A warning that the user has accepted.
 *
 * @param code the id of a warning in the catalogue
 * @param object a name of one to three parts, as SQL spells it; null for a warning that is about no object
 */
public record Acceptance(String code, @Nullable String object, String reason) {}
