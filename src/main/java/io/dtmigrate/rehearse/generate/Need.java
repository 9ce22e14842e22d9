package io.dtmigrate.rehearse.generate;

import static io.dtmigrate.rehearse.generate.Criterion.Nullness.NOT_NULL;
import static io.dtmigrate.rehearse.generate.Criterion.Nullness.NULL;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the sources must hold for a condition to be true. Needs share their parts, so each is equal only to itself. */
final class Need {
    static final Need NOTHING = new Need(List.of(), false, null);
    static final Need IMPOSSIBLE = new Need(List.of(), true, null);

    private static final int MOST_DEPTH = 64;

    /** One value that must pass one test. */
    record Wish(Slot slot, Criterion criterion) {}

    private final List<Need> parts;
    private final boolean oneIsEnough;
    private final @Nullable Wish wish;
    private @Nullable Need prevented;

    private Need(List<Need> parts, boolean oneIsEnough, @Nullable Wish wish) {
        this.parts = parts;
        this.oneIsEnough = oneIsEnough;
        this.wish = wish;
    }

    /** A JSON member with a value also needs the document around it. */
    static Need of(Slot slot, Criterion criterion) {
        slot.tested(criterion);
        Need own = new Need(List.of(), false, new Wish(slot, criterion));
        return slot.parent == null || criterion.equals(NULL) ? own : all(own, of(slot.parent, NOT_NULL));
    }

    static Need all(Need... parts) {
        return all(List.of(parts));
    }

    /** Where two parts contradict each other, the earlier wins. */
    static Need all(List<Need> parts) {
        return parts.contains(IMPOSSIBLE) ? IMPOSSIBLE : combined(parts, NOTHING);
    }

    static Need any(Need... parts) {
        return any(List.of(parts));
    }

    static Need any(List<Need> parts) {
        return combined(parts, IMPOSSIBLE);
    }

    private static Need combined(List<Need> parts, Need neutral) {
        List<Need> kept =
                parts.stream().filter(part -> part != neutral).distinct().toList();
        return kept.isEmpty() ? neutral : kept.size() == 1 ? kept.get(0) : new Need(kept, neutral.oneIsEnough, null);
    }

    /** Needs are estimates, so a filter that seems impossible must not cancel the others of its query. */
    Need ifPossible() {
        return this == IMPOSSIBLE ? NOTHING : this;
    }

    /** What keeps it from being met, as {@code NOT EXISTS} asks: on each way to it, one test of a literal must fail. */
    Need prevented() {
        return prevented(MOST_DEPTH);
    }

    private Need prevented(int depth) {
        if (prevented == null) {
            Stream<Need> ofParts = parts.stream().filter(part -> depth > 0).map(part -> part.prevented(depth - 1));
            if (wish != null) {
                prevented =
                        wish.criterion instanceof Criterion.Among ? of(wish.slot, wish.criterion.negated()) : NOTHING;
            } else if (oneIsEnough) {
                prevented = all(ofParts.toList());
            } else {
                prevented = ofParts.filter(part -> part != NOTHING).findFirst().orElse(NOTHING);
            }
        }
        return prevented;
    }

    /** Gives its wishes in order. It skips the needs that are in {@code seen}, and asks {@code choose} at each OR. */
    void forEachWish(Set<Need> seen, UnaryOperator<List<Need>> choose, Consumer<Wish> action) {
        Deque<Need> waiting = new ArrayDeque<>(List.of(this));
        while (!waiting.isEmpty()) {
            Need next = waiting.pop();
            if (!seen.add(next)) {
                continue;
            }
            if (next.wish != null) {
                action.accept(next.wish);
            }
            List<Need> chosen = next.oneIsEnough && !next.parts.isEmpty() ? choose.apply(next.parts) : next.parts;
            for (int at = chosen.size() - 1; at >= 0; at--) {
                waiting.push(chosen.get(at));
            }
        }
    }
}
