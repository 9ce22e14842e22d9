package io.dtmigrate.project.link;

import io.dtmigrate.project.model.Entry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Orders statements by what they need, with no recursion, so that a chain can be of any depth. */
public final class Graph {
    private record Visit(Entry entry, Iterator<Entry> rest) {}

    private Graph() {}

    /**
     * The roots and all that they reach, each after what it needs, and otherwise in the roots' order.
     *
     * @param cycles is given each cycle that is met; the edge from its last entry to its first is then ignored
     */
    static List<Entry> order(
            List<Entry> roots, Function<Entry, List<Entry>> needs, @Nullable Consumer<List<Entry>> cycles) {
        List<Entry> ordered = new ArrayList<>();
        Map<Entry, Boolean> finished = new HashMap<>();
        Deque<Visit> path = new ArrayDeque<>();
        for (Entry root : roots) {
            if (finished.putIfAbsent(root, false) == null) {
                path.addLast(new Visit(root, needs.apply(root).iterator()));
            }
            while (!path.isEmpty()) {
                Visit visit = path.getLast();
                if (!visit.rest.hasNext()) {
                    finished.put(path.removeLast().entry, true);
                    ordered.add(visit.entry);
                    continue;
                }
                Entry next = visit.rest.next();
                Boolean state = finished.putIfAbsent(next, false);
                if (state == null) {
                    path.addLast(new Visit(next, needs.apply(next).iterator()));
                } else if (!state && cycles != null) {
                    cycles.accept(path.stream()
                            .map(Visit::entry)
                            .dropWhile(entry -> entry != next)
                            .toList());
                }
            }
        }
        return ordered;
    }

    /** The same, where a cycle needs no report. */
    public static List<Entry> order(List<Entry> roots, Function<Entry, List<Entry>> needs) {
        return order(roots, needs, null);
    }
}
