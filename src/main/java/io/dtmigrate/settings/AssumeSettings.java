package io.dtmigrate.settings;

import java.util.List;
import java.util.Set;

/**
 * What a translation may take for granted about the data.
 *
 * @param entries the values of {@code --assume}, in their order
 * @param surveys whether to make the queries that {@code profile} runs, in place of the target's checks
 */
public record AssumeSettings(List<AssumeEntry> entries, Profile profile, boolean surveys) {
    /** Assumes nothing, and knows what this profile says of the account. */
    public static AssumeSettings exact(Profile profile) {
        return new AssumeSettings(List.of(), profile, false);
    }

    /** The same, for finding the expressions that have a plain form under these assumptions or beside them. */
    public static AssumeSettings surveying(Profile profile, Set<Assumption> assumed) {
        return new AssumeSettings(List.of(new AssumeEntry(null, false, assumed)), profile, true);
    }

    /** What the user says of one object. */
    public Set<Assumption> stated(String name) {
        return AssumeEntry.of(entries, name);
    }

    /** Whether the profile counts for an object, which it does not after {@code none}. */
    public boolean takesProfile(String name) {
        return entries.stream().noneMatch(entry -> entry.clears() && entry.covers(name));
    }
}
