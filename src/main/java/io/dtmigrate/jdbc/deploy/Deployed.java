package io.dtmigrate.jdbc.deploy;

import java.util.Map;

/**
 * A row of the state table: what deploy last did to one object.
 *
 * @param key see {@link Step#key}
 * @param revision counts this object's rows from 1. Rows are only added, and the highest counts.
 * @param name on Snowflake
 * @param file that defined it there
 * @param project the same random text in all rows of one project
 * @param facts mostly digests, by the keys below
 */
public record Deployed(
        String key,
        long revision,
        Step.Role role,
        String name,
        String file,
        String project,
        Map<String, String> facts) {
    /** The version of the row's format. */
    static final String FORMAT = "format";

    /** Its name on the target, as SQL spells it. */
    static final String TARGET = "target";

    /** The CREATE that ran. */
    static final String DEFINITION = "definition";

    /** The target's own description of it afterwards. A row without one was written before the CREATE was sent. */
    static final String STORED = "stored";

    /** The revision that last created it. */
    static final String CREATED = "created";

    /** The {@link Step#extras} that ran. */
    static final String EXTRAS = "extras";

    /** Empty if the row does not have it. */
    String fact(String which) {
        return facts.getOrDefault(which, "");
    }

    boolean isFinished() {
        return facts.containsKey(STORED);
    }

    public String targetName() {
        return fact(TARGET);
    }
}
