package io.dtmigrate.targets;

import io.dtmigrate.rewrite.Reporter;

/** How one engine refreshes a dynamic table. The defaults are for an engine that runs the whole query each time. */
public interface RefreshRules {
    /** The verdict on a dynamic table, or on a view for the tables that read it. */
    default RefreshVerdict judge(Definition definition, RefreshFacts facts) {
        return RefreshVerdict.full("this engine runs the whole query at each refresh");
    }

    /** Reports what the engine may not refresh correctly. */
    default void review(Definition definition, RefreshFacts facts, Reporter reporter) {}
}
