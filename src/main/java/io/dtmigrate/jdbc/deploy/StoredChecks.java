package io.dtmigrate.jdbc.deploy;

import io.dtmigrate.api.Assumed;
import io.dtmigrate.jdbc.TranslatedFolder;
import io.dtmigrate.source.OwnFiles;
import io.dtmigrate.source.UnusableException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The queries of {@code checks.sql}, which has the headings of {@code deploy.sql}. */
public final class StoredChecks {
    private final Map<String, List<ScriptStatement>> byHeading = new HashMap<>();

    public StoredChecks(TranslatedFolder folder) {
        String text = folder.text(OwnFiles.CHECKS);
        try {
            DeployScript.parse(text, folder.target().live, folder::isPlace)
                    .forEach(section -> byHeading.put(section.object(), section.statements()));
        } catch (UnusableException e) {
            throw new UnusableException(String.valueOf(e.getMessage()).replace(DeployScript.FILE, OwnFiles.CHECKS), e);
        }
    }

    /** Nothing unless its heading stands over exactly one SELECT. */
    public Optional<String> query(Assumed assumed) {
        String heading = assumed.object() + " assumes " + assumed.assumption();
        List<ScriptStatement> statements =
                byHeading.getOrDefault(heading.replace('\r', ' ').replace('\n', ' '), List.of());
        return statements.size() == 1 && statements.get(0).has(0, "SELECT")
                ? Optional.of("SELECT "
                        + statements.get(0).text(1, statements.get(0).tokens().size()))
                : Optional.empty();
    }
}
