package io.dtmigrate.settings;

import io.dtmigrate.source.UnusableException;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One value of {@code --assume}: {@code iso-dates,json-types} for the project, or {@code MART.*=all} for some tables.
 *
 * @param tables a name of one to three parts, in which {@code *} stands for any characters; null for the whole project
 * @param clears whether it says {@code none}, which takes back what earlier entries said of these tables
 */
public record AssumeEntry(@Nullable String tables, boolean clears, Set<Assumption> assumptions) {
    private static final String ALL = "all";
    private static final String NONE = "none";

    static AssumeEntry parse(String value) {
        int sign = SqlNames.equalsSign(value);
        String tables = sign < 0 ? null : value.substring(0, sign).strip();
        if (tables != null) {
            SqlNames.checked(tables.replace('*', '_'), 3);
        }
        Set<Assumption> assumptions = EnumSet.noneOf(Assumption.class);
        boolean clears = false;
        for (String written : value.substring(sign + 1).split(",", -1)) {
            String word = written.strip().toLowerCase(Locale.ROOT);
            clears |= word.equals(NONE);
            if (word.equals(ALL)) {
                assumptions.addAll(EnumSet.allOf(Assumption.class));
            } else if (!word.equals(NONE)) {
                assumptions.add(Assumption.named(word).orElseThrow(() -> unknown(written.strip())));
            }
        }
        return new AssumeEntry(tables, clears, Collections.unmodifiableSet(assumptions));
    }

    /** What the entries, in their order, assume of one object. A statement with no object has an empty name. */
    public static Set<Assumption> of(List<AssumeEntry> entries, String name) {
        Set<Assumption> assumed = EnumSet.noneOf(Assumption.class);
        for (AssumeEntry entry : entries) {
            if (entry.covers(name)) {
                assumed.removeIf(earlier -> entry.clears);
                assumed.addAll(entry.assumptions);
            }
        }
        return assumed;
    }

    public boolean covers(String name) {
        return tables == null || SqlNames.fits(tables, name);
    }

    private static UnusableException unknown(String word) {
        List<String> known = Stream.concat(Stream.of(Assumption.values()).map(Assumption::key), Stream.of(ALL, NONE))
                .toList();
        return new UnusableException("unknown assumption '" + word + "'. " + Spelling.suggest(word, known));
    }
}
