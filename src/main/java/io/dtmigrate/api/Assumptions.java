package io.dtmigrate.api;

import io.dtmigrate.emit.ChecksScript;
import io.dtmigrate.settings.Assumption;
import io.dtmigrate.translate.TranslatedProject;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a project assumes of its data, and what it could, as the public records. */
final class Assumptions {
    private Assumptions() {}

    static List<Assumed> used(TranslatedProject project) {
        return ChecksScript.entries(project).stream()
                .map(entry -> new Assumed(
                        entry.object().title(),
                        entry.use().assumption().key(),
                        entry.use().expressions(),
                        entry.use().profiled(),
                        !entry.use().check().isEmpty(),
                        entry.use().gaps()))
                .toList();
    }

    static Map<String, Integer> wouldShorten(TranslatedProject project) {
        Map<Assumption, Integer> counts = new EnumMap<>(Assumption.class);
        project.statements()
                .forEach(statement -> statement
                        .plainForms()
                        .missed()
                        .forEach((assumption, count) -> counts.merge(assumption, count, Integer::sum)));
        Map<String, Integer> byName = new LinkedHashMap<>();
        counts.forEach((assumption, count) -> byName.put(assumption.key(), count));
        return Collections.unmodifiableMap(byName);
    }
}
