package io.dtmigrate.rehearse.generate;

import static io.dtmigrate.rehearse.generate.Criterion.Nullness.NOT_NULL;
import static io.dtmigrate.rehearse.generate.Criterion.Nullness.NULL;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the rows of one entity should hold, so that they pass the project's filters. */
final class Scenario {
    private static final int MOST_WISHES_PER_SLOT = 24;
    private static final int BRANCHES_TRIED = 8;
    private static final int MOST_GOALS = 300;

    /** A scenario tries several ways to meet each of its first few goals. */
    private static final int CAREFUL_GOALS = 8;

    private static final int TRIES = 8;
    private static final int NO_GOAL = -2;

    /** A wish, with its rank and the goal that made it. */
    private record Ranked(int rank, int goal, Criterion criterion) {}

    private final Map<Slot, List<Ranked>> wishes = new HashMap<>();
    private final boolean free;
    private final int firstGoal;
    private int count;

    /**
     * Of eight scenarios, five take on as many goals as agree with each other, starting with those that the fewest
     * scenarios have served. One drops some wishes, so that rows fail single conditions. Two are free of goals.
     *
     * @param served for each goal, how many scenarios took it on; this one adds to it
     */
    Scenario(int number, List<Need> goals, int[] served, List<Need> branches, Random random) {
        int kind = number % 8;
        free = kind == 3 || kind == 7;
        List<Integer> order =
                IntStream.range(0, free ? 0 : goals.size()).boxed().collect(Collectors.toList());
        Collections.shuffle(order, random);
        order.sort(Comparator.comparingInt(goal -> served[goal]));
        firstGoal = order.isEmpty() ? NO_GOAL : order.get(0);
        UnaryOperator<List<Need>> choose = options -> List.of(options.get(random.nextInt(options.size())));
        for (int goal : order.subList(0, Math.min(order.size(), MOST_GOALS))) {
            int tries = order.indexOf(goal) < CAREFUL_GOALS ? TRIES : 1;
            List<Need.Wish> own = bestWay(goals.get(goal), choose, tries);
            if (own != null) {
                served[goal] += kind == 6 ? 0 : 1;
                own.stream().filter(wish -> kind != 6 || random.nextInt(4) > 0).forEach(wish -> add(wish, goal));
            }
        }
        Set<Need> seen = new HashSet<>();
        for (int tried = 0; !branches.isEmpty() && tried < Math.min(BRANCHES_TRIED, 1 + branches.size() / 4); tried++) {
            branches.get(random.nextInt(branches.size())).forEachWish(seen, choose, wish -> add(wish, -1));
        }
    }

    /** Of some ways through a goal's ORs, the one that is least at odds with itself. Null if all contradict earlier goals. */
    private @Nullable List<Need.Wish> bestWay(Need goal, UnaryOperator<List<Need>> choose, int tries) {
        List<Need.Wish> best = null;
        long fewest = Long.MAX_VALUE;
        for (int tried = 0; tried < tries && fewest > 0; tried++) {
            List<Need.Wish> way = new ArrayList<>();
            goal.forEachWish(new HashSet<>(), choose, way::add);
            if (way.stream().noneMatch(this::contradicts)) {
                long clashes = clashes(way);
                best = clashes < fewest ? way : best;
                fewest = Math.min(fewest, clashes);
            }
        }
        return best;
    }

    private static long clashes(List<Need.Wish> way) {
        Map<Slot, Criterion> first = new HashMap<>();
        return way.stream()
                .filter(wish -> !wish.criterion().equals(NOT_NULL))
                .filter(wish ->
                        disagree(first.computeIfAbsent(wish.slot(), slot -> wish.criterion()), wish.criterion()))
                .count();
    }

    boolean isFree() {
        return free;
    }

    /** The wishes for any of some slots, the most important first. */
    List<Criterion> wishes(List<Slot> slots) {
        return ranked(slots).map(Ranked::criterion).distinct().toList();
    }

    /** Whether the first goal decides the value of some slots. */
    boolean followsFirstGoal(List<Slot> slots) {
        return ranked(slots)
                .filter(wish -> !(wish.criterion instanceof Criterion.Nullness))
                .map(Ranked::goal)
                .findFirst()
                .equals(Optional.of(firstGoal));
    }

    private boolean contradicts(Need.Wish wish) {
        List<Ranked> earlier = wishes.getOrDefault(wish.slot(), List.of());
        return (earlier.size() >= MOST_WISHES_PER_SLOT && namesValues(wish.criterion()))
                || earlier.stream().anyMatch(other -> disagree(other.criterion, wish.criterion()));
    }

    /** Whether two wishes ask for other literals or patterns, or only one asks for NULL. */
    private static boolean disagree(Criterion earlier, Criterion later) {
        boolean otherValues = (earlier instanceof Criterion.Among a && later instanceof Criterion.Among b)
                ? Collections.disjoint(a.values(), b.values())
                : namesValues(earlier) && namesValues(later) && !earlier.equals(later);
        return otherValues
                || excludes(earlier, later)
                || excludes(later, earlier)
                || earlier.equals(NULL) != later.equals(NULL);
    }

    private static boolean excludes(Criterion one, Criterion other) {
        return one.negated() instanceof Criterion.Among barred
                && other instanceof Criterion.Among wanted
                && barred.values().containsAll(wanted.values());
    }

    private static boolean namesValues(Criterion criterion) {
        return criterion instanceof Criterion.Among || criterion instanceof Criterion.Wildcards;
    }

    private Stream<Ranked> ranked(List<Slot> slots) {
        return slots.stream()
                .flatMap(slot -> wishes.getOrDefault(slot, List.of()).stream())
                .sorted(Comparator.comparingInt(Ranked::rank));
    }

    private void add(Need.Wish wish, int goal) {
        if (goal < 0
                && wish.slot().is(Slot.Role.MODEST)
                && (wish.criterion() instanceof Criterion.Beyond || wish.criterion() instanceof Criterion.Through)) {
            return;
        }
        List<Ranked> list = wishes.computeIfAbsent(wish.slot(), slot -> new ArrayList<>());
        if (list.size() < MOST_WISHES_PER_SLOT
                && list.stream().noneMatch(other -> other.criterion.equals(wish.criterion()))) {
            list.add(new Ranked(count++, goal, wish.criterion()));
        }
    }
}
