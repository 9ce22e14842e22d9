package io.dtmigrate.translate;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.Level;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.input.files.Excludes;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.settings.Acceptance;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;

/** Applies the entries under {@code accept} in {@code dtmigrate.yml}, and finds those that match nothing. */
public final class Acceptances {
    private final List<Acceptance> entries;
    private final Map<Acceptance, Excludes> files = new HashMap<>();

    /** Threads only add to it, so their order does not matter. */
    private final Set<Acceptance> used = ConcurrentHashMap.newKeySet();

    public Acceptances(List<Acceptance> entries) {
        this.entries = entries;
        entries.stream()
                .filter(entry -> entry.file() != null)
                .forEach(entry -> files.put(entry, new Excludes(List.of(entry.file(), entry.file() + "/**"))));
    }

    /** For a finding that belongs to no statement. */
    public Finding apply(Finding finding) {
        return apply(finding, List.of(), "");
    }

    /** The finding as a note if an entry accepts it. Its object can have several names, through renames. */
    Finding apply(Finding finding, List<ObjectId> names, String kind) {
        List<Acceptance> matching = entries.stream()
                .filter(entry -> matches(entry, finding, names, kind))
                .toList();
        if (matching.isEmpty()) {
            return finding;
        }
        used.addAll(matching);
        Acceptance entry = matching.get(0);
        String verdict = finding.level() == Level.ERROR ? " is done by hand (" : " is accepted (";
        return StatementCode.ACCEPTED.at(
                finding.at(), entry.code() + verdict + entry.reason() + "): " + finding.message(), "");
    }

    /** Call it once every finding has been through {@link #apply}. */
    public List<Finding> unused() {
        return entries.stream()
                .filter(entry -> !used.contains(entry))
                .map(entry -> StatementCode.UNUSED_SETTING.at(
                        entry.place(),
                        "no " + entry.code() + " matches this entry"
                                + Stream.of(entry.object(), entry.kind(), entry.file())
                                        .filter(Objects::nonNull)
                                        .map(part -> " for " + part)
                                        .collect(Collectors.joining(",")),
                        entry.object() == null
                                ? "Remove it, or say what it is for: object: '*' stands for every object."
                                : "Check the name, or remove the entry. For all objects of a schema, write SCHEMA.*"))
                .toList();
    }

    private boolean matches(Acceptance entry, Finding finding, List<ObjectId> names, String kind) {
        if (!entry.code().equals(finding.code().entry().id())) {
            return false;
        }
        Excludes glob = files.get(entry);
        boolean anyObject = entry.object() == null
                ? entry.kind() != null || glob != null || names.isEmpty()
                : entry.object().equals("*");
        return (anyObject || (entry.object() != null && names.stream().anyMatch(name -> entry.fitsObject(name.text()))))
                && (entry.kind() == null || FilenameUtils.wildcardMatch(kind, entry.kind(), IOCase.INSENSITIVE))
                && (glob == null || glob.matches(finding.at().file().path()));
    }
}
