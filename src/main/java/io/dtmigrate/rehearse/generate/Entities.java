package io.dtmigrate.rehearse.generate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;

/**
 * Each made-up row is about a numbered entity, such as one customer with her orders. Rows of one entity have the same
 * join keys in all tables, have dates near each other, and follow one {@link Scenario}.
 */
final class Entities {
    private static final int MOST_SCENARIOS = 512;
    private static final int MOST_DAYS_BACK = 20_000;

    private final ProjectTracer project;
    private final long seed;
    private final Map<Slot, ExistingKeys.Column> existing;
    private final List<Need> goals;
    private final int[] served;
    private final List<Scenario> scenarios = new ArrayList<>();
    private final Map<Slot, Pool> pools = new HashMap<>();

    Entities(ProjectTracer project, long seed, Map<Slot, ExistingKeys.Column> existing) {
        this.project = project;
        this.seed = seed;
        this.existing = existing;
        goals = new ArrayList<>(project.goals.stream()
                .filter(goal -> goal != Need.NOTHING)
                .distinct()
                .toList());
        served = new int[goals.size()];
    }

    Random random(String subject, long number) {
        return Draw.seeded(seed, subject, number);
    }

    /** The number tells apart the draws of one subject. */
    Draw draw(String subject, int entity, long number) {
        return new Draw(random(subject, number), project.clock.latest().minusDays(entity % MOST_DAYS_BACK));
    }

    Scenario scenario(int entity) {
        while (scenarios.size() <= entity % MOST_SCENARIOS) {
            int number = scenarios.size();
            scenarios.add(new Scenario(number, goals, served, project.branches, random("scenario", number)));
        }
        return scenarios.get(entity % MOST_SCENARIOS);
    }

    Pool pool(Slot slot) {
        return pools.computeIfAbsent(slot.joined.get(0), first -> new Pool(first.joined));
    }

    /** The key that an entity has in a table which the project or a file fills. */
    Optional<Object> existing(Pool pool, int entity) {
        return pool.slots.stream()
                .map(existing::get)
                .filter(Objects::nonNull)
                .findFirst()
                .map(column -> column.of(entity));
    }
}
