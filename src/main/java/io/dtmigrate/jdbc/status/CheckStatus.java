package io.dtmigrate.jdbc.status;

import io.dtmigrate.api.Assumed;
import io.dtmigrate.jdbc.Database;
import io.dtmigrate.jdbc.Table;
import io.dtmigrate.jdbc.TranslatedFolder;
import io.dtmigrate.jdbc.deploy.StoredChecks;
import io.dtmigrate.source.OwnFiles;
import io.dtmigrate.support.Selector;
import io.dtmigrate.targets.Refusal;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Whether the target's rows keep one assumption of one table.
 *
 * @param breakingRows null if no query counted them
 * @param error why its query did not
 */
public record CheckStatus(
        Assumed assumed,
        @Nullable Long breakingRows,
        @Nullable String error) {

    /** Runs the checks of the chosen objects and of the views that they read, or all if none is chosen. */
    public static List<CheckStatus> of(TranslatedFolder folder, List<String> selectors, Database database) {
        Set<String> chosen = new HashSet<>();
        for (String name : selectors.isEmpty() ? Set.<String>of() : Selector.select(selectors, folder.graph())) {
            chosen.add(name);
            folder.reads(name).stream()
                    .filter(read -> folder.find(read)
                            .filter(table -> table.kind() == Table.Kind.VIEW)
                            .isPresent())
                    .forEach(chosen::add);
        }
        List<Assumed> wanted = folder.assumed().stream()
                .filter(assumed -> selectors.isEmpty() || chosen.contains(assumed.object()))
                .toList();
        if (wanted.isEmpty()) {
            return List.of();
        }
        StoredChecks script = new StoredChecks(folder);
        return wanted.stream().map(assumed -> run(assumed, script, database)).toList();
    }

    private static CheckStatus run(Assumed assumed, StoredChecks script, Database database) {
        Optional<String> query = script.query(assumed);
        if (query.isEmpty()) {
            String missing = OwnFiles.CHECKS + " no longer has its query. Translate again.";
            return new CheckStatus(assumed, null, assumed.hasCheck() ? missing : null);
        }
        try {
            List<List<String>> rows = database.rows(query.get());
            return rows.size() == 1 && rows.get(0).get(0).matches("\\d{1,18}")
                    ? new CheckStatus(assumed, Long.valueOf(rows.get(0).get(0)), null)
                    : new CheckStatus(assumed, null, "its query does not give one count");
        } catch (Refusal e) {
            return new CheckStatus(assumed, null, e.getMessage());
        }
    }

    public boolean isBroken() {
        return breakingRows != null && breakingRows > 0;
    }

    /** What could not be checked never passes. */
    public boolean needsAttention() {
        return isBroken() || error != null || !assumed.unchecked().isEmpty();
    }
}
