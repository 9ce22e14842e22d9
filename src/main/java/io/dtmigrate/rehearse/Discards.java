package io.dtmigrate.rehearse;

import io.dtmigrate.link.Linked;
import io.dtmigrate.link.Named;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.ObjectVersion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Says when to drop each object that a statement such as {@code CREATE OR REPLACE SCHEMA} discards. A later CREATE of
 * the same name can be replayed before that statement. The old object is then dropped early, and the new one stays.
 */
final class Discards {
    private record Pending(int index, ObjectVersion object) {}

    private final Map<ObjectId, List<Pending>> byName = new HashMap<>();
    private final Set<Named> replayed = new HashSet<>();

    Discards(List<Linked> steps) {
        for (Linked step : steps) {
            for (ObjectVersion object : step.discarded()) {
                byName.computeIfAbsent(object.id(), name -> new ArrayList<>())
                        .add(new Pending(step.named().index(), object));
            }
        }
    }

    /** The objects to drop before the next step. Each is given once, and only after its CREATE. */
    List<ObjectVersion> dueAt(Linked step) {
        List<ObjectVersion> due = new ArrayList<>();
        List<ObjectId> names = Stream.concat(
                        step.discarded().stream().map(ObjectVersion::id), ReplayOrder.redefined(step).stream())
                .toList();
        for (ObjectId name : names) {
            byName.getOrDefault(name, new ArrayList<>())
                    .removeIf(pending -> pending.index <= step.named().index()
                            && replayed.contains(pending.object.creation())
                            && due.add(pending.object));
        }
        replayed.add(step.named());
        return due;
    }
}
