package io.dtmigrate.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Narrows a long list to the items that can have a name, in any letter case, so that thousands of joins or columns take
 * linear time. A short list is quicker to search whole. The list may grow, and an item may be replaced by one of the same names.
 */
final class NameIndex<T> {
    private static final int FEW = 32;

    private final List<T> items;
    private final Function<T, List<String>> names;
    private final Map<String, List<Integer>> positions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private int indexed;

    NameIndex(List<T> items, Function<T, List<String>> names) {
        this.items = items;
        this.names = names;
    }

    /** In the list's order. There can be others among them. */
    List<T> candidates(String name) {
        if (items.size() <= FEW) {
            return items;
        }
        for (; indexed < items.size(); indexed++) {
            for (String own : names.apply(items.get(indexed))) {
                positions.computeIfAbsent(own, key -> new ArrayList<>(1)).add(indexed);
            }
        }
        return positions.getOrDefault(name, List.of()).stream()
                .distinct()
                .map(items::get)
                .toList();
    }
}
