package io.dtmigrate.report;

import io.dtmigrate.api.Assumed;
import io.dtmigrate.api.ProjectObject;
import io.dtmigrate.api.Translation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The assumptions on which each object's rows rely: its own, and those of the views that it reads. */
public final class Reliance {
    private final Map<String, Set<String>> byObject = new HashMap<>();

    public Reliance(Translation translation) {
        for (Assumed assumed : translation.assumed()) {
            of(assumed.object()).add(assumed.assumption());
        }
        Map<String, Set<String>> ofViews = new HashMap<>();
        for (ProjectObject object : byObject.isEmpty() ? List.<ProjectObject>of() : translation.objects()) {
            object.reads().forEach(read -> of(object.name()).addAll(ofViews.getOrDefault(read, Set.of())));
            if (object.kind().equals("view")) {
                ofViews.put(object.name(), of(object.name()));
            }
        }
    }

    public List<String> names(String object) {
        return List.copyOf(byObject.getOrDefault(object, Set.of()));
    }

    private Set<String> of(String object) {
        return byObject.computeIfAbsent(object, name -> new TreeSet<>());
    }
}
