package io.dtmigrate.output;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** File work on every core. */
final class Parallel {
    /** Work on one item. */
    interface Work<T> {
        void on(T item) throws IOException;
    }

    private Parallel() {}

    /**
     * Takes the items one by one from the last, where callers have the largest. It returns or throws only when no work
     * is running, so that the caller can clean up after a failure.
     */
    static <T> void forEach(List<T> items, Work<T> work) throws IOException {
        AtomicReference<IOException> failure = new AtomicReference<>();
        AtomicInteger left = new AtomicInteger(items.size());
        IntConsumer worker = core -> {
            try {
                for (int at = left.decrementAndGet(); at >= 0 && failure.get() == null; at = left.decrementAndGet()) {
                    work.on(items.get(at));
                }
            } catch (IOException e) {
                failure.compareAndSet(null, e);
            }
        };
        IntStream.range(0, Runtime.getRuntime().availableProcessors())
                .parallel()
                .forEach(worker);
        IOException first = failure.get();
        if (first != null) {
            throw first;
        }
    }
}
