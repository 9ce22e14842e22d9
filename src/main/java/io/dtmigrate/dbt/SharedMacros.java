package io.dtmigrate.dbt;

import io.dtmigrate.dbt.TemplateProjection.Place;
import io.dtmigrate.source.SourceFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Chooses one translation for each of the project's macros. Calls can need different ones, since a translation depends
 * on types. The commonest wins, and the other calls are written rendered.
 */
final class SharedMacros {
    private final Map<Place, String> chosen = new LinkedHashMap<>();

    SharedMacros(Collection<KeptTemplate> templates) {
        Map<Map<Place, String>, Integer> votes = new LinkedHashMap<>();
        templates.forEach(template -> template.calls().values().forEach(needs -> votes.merge(needs, 1, Integer::sum)));
        votes.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .map(Map.Entry::getKey)
                .forEachOrdered(needs -> {
                    if (suits(needs)) {
                        needs.forEach(chosen::putIfAbsent);
                    }
                });
        for (KeptTemplate template : templates) {
            List<Place> outvoted = template.calls().entrySet().stream()
                    .filter(call -> !suits(call.getValue()))
                    .map(Map.Entry::getKey)
                    .toList();
            if (!outvoted.isEmpty()) {
                template.render(outvoted);
            }
        }
    }

    String translated(SourceFile file) {
        List<TextEdit> edits = new ArrayList<>();
        chosen.forEach((place, text) -> {
            if (place.path().equals(file.path())) {
                edits.add(place.becoming(text));
            }
        });
        return TextEdit.apply(file.text(), edits);
    }

    private boolean suits(Map<Place, String> needs) {
        return needs.entrySet().stream()
                .allMatch(need -> TemplateProjection.sameText(
                        chosen.getOrDefault(need.getKey(), need.getValue()), need.getValue()));
    }
}
