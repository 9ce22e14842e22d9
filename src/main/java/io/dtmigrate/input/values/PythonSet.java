package io.dtmigrate.input.values;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A set. Python's order of items changes from run to run, and ours is the order in which they came. */
public final class PythonSet extends AbstractList<Object> {
    private final List<Object> items = new ArrayList<>();
    private final Set<Object> seen = new HashSet<>();

    public PythonSet(List<?> initial) {
        addAll(initial);
    }

    @Override
    public boolean add(Object item) {
        return seen.add(item instanceof Tuple ? item : Values.key(item)) && items.add(item);
    }

    @Override
    public boolean contains(Object item) {
        return seen.contains(item);
    }

    /** Those of its items that the other has, or those that it lacks. */
    public PythonSet filtered(Object other, boolean shared) {
        PythonSet others = new PythonSet(Values.items(other));
        return new PythonSet(
                items.stream().filter(item -> others.contains(item) == shared).toList());
    }

    @Override
    public Object get(int index) {
        return items.get(index);
    }

    @Override
    public int size() {
        return items.size();
    }
}
