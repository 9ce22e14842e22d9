package io.dtmigrate.validate;

import io.dtmigrate.support.Bundled;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** What to write in place of a name that Singdata lacks. */
final class Replacements {
    private static final Map<String, String> ADVICE = load();

    private Replacements() {}

    /** Advice written for this upper-case name of a "type" or a "function", or else the known name nearest to it. */
    static Optional<String> advise(String kind, String name, Collection<String> known) {
        return Optional.ofNullable(ADVICE.get(kind + " " + name))
                .or(() -> nearest(name, known).map(near -> "Did you mean " + near + "?"));
    }

    /** Whether the name is known to be another dialect's. */
    static boolean isForeign(String kind, String name) {
        return ADVICE.containsKey(kind + " " + name);
    }

    private static Optional<String> nearest(String name, Collection<String> known) {
        LevenshteinDistance edits = new LevenshteinDistance(Math.min(3, name.length() / 3));
        return known.stream()
                .filter(candidate -> edits.apply(name, candidate) >= 0)
                .sorted()
                .min(Comparator.comparing(candidate -> edits.apply(name, candidate)));
    }

    private static Map<String, String> load() {
        Map<String, String> advice = new HashMap<>();
        for (String line : Bundled.dataLines(Replacements.class, "replacements.txt")) {
            String[] fields = line.split(" \\| ", 3);
            for (String name : fields[1].split(" ", -1)) {
                advice.put(fields[0] + " " + name, fields[2]);
            }
        }
        return advice;
    }
}
