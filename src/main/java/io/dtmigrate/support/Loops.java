package io.dtmigrate.support;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** The commonest uses of a stream, for code that runs for each node of each tree. Setting up a stream takes several times longer. */
public final class Loops {
    private Loops() {}

    public static <T> boolean any(List<T> items, Predicate<? super T> test) {
        for (int i = 0, count = items.size(); i < count; i++) {
            if (test.test(items.get(i))) {
                return true;
            }
        }
        return false;
    }

    public static <T> boolean all(List<T> items, Predicate<? super T> test) {
        for (int i = 0, count = items.size(); i < count; i++) {
            if (!test.test(items.get(i))) {
                return false;
            }
        }
        return true;
    }

    public static <T, R> List<R> map(List<T> items, Function<? super T, ? extends R> function) {
        int count = items.size();
        List<R> results = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            results.add(function.apply(items.get(i)));
        }
        return results;
    }

    public static <T> List<T> filter(List<T> items, Predicate<? super T> test) {
        List<T> kept = new ArrayList<>();
        for (int i = 0, count = items.size(); i < count; i++) {
            T item = items.get(i);
            if (test.test(item)) {
                kept.add(item);
            }
        }
        return kept;
    }
}
