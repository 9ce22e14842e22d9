package io.dtmigrate.rehearse.generate;

import io.dtmigrate.analysis.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values of one slot, or of all the slots that joins compare with each other. Rows of one entity get one value in
 * all of them, so their joins meet.
 */
final class Pool {
    /** How often a literal may stand for different entities in a join key. More would multiply rows at each join. */
    private static final int MOST_REPEATS = 2;

    private static final int TRIES = 12;

    final List<Slot> slots;
    final Meaning meaning;

    private final Slot first;
    private final List<Criterion> rules;
    private final List<Criterion> tests;
    private final boolean takesAnyText;
    private final boolean isText;
    private final int longest;
    private final int wholeDigits;
    private final int scale;
    private final List<Object> byEntity = new ArrayList<>();
    private final Map<Object, Integer> repeats = new HashMap<>();

    Pool(List<Slot> slots) {
        this.slots = slots;
        first = slots.get(0);
        meaning = slots.stream()
                .map(Slot::meaning)
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .map(found -> found == Meaning.TIMESTAMP && has(slot -> slot.declared.is(Type.Kind.DATE))
                        ? Meaning.DATE
                        : found)
                .orElseGet(() -> first.pieces.isEmpty() ? Meaning.ofName(first.name) : Meaning.TEXT);
        rules = slots.stream().flatMap(slot -> slot.rules.stream()).distinct().toList();
        tests = slots.stream().flatMap(slot -> slot.tests.stream()).distinct().toList();
        isText = !has(slot -> !slot.declared.is(Type.Kind.TEXT));
        takesAnyText = isText && !has(Slot::isStrict);
        longest = least(type -> type.is(Type.Kind.TEXT) && type.precision() > 0, Type::precision, Integer.MAX_VALUE);
        wholeDigits = least(Type::isExact, type -> Math.min(type.wholeDigits(), 18), 18);
        boolean hasDecimals = has(slot -> slot.is(Slot.Role.FRACTIONAL) || slot.declared.is(Type.Kind.FLOAT));
        scale = least(Type::isExact, Type::scale, hasDecimals ? 3 : 0);
    }

    boolean has(Predicate<Slot> test) {
        return slots.stream().anyMatch(test);
    }

    /** Whether a query compares it with text that cannot have its meaning, as in {@code dose = '1,2'}. */
    boolean isComparedWithText() {
        return tests.stream()
                .anyMatch(test -> test instanceof Criterion.Among among
                        && among.values().stream()
                                .anyMatch(value -> value instanceof String && Scalars.as(meaning, value) == null));
    }

    boolean isJoined() {
        return slots.size() > 1;
    }

    private int least(Predicate<Type> applies, ToIntFunction<Type> size, int otherwise) {
        return slots.stream()
                .map(slot -> slot.declared)
                .filter(applies)
                .mapToInt(size)
                .min()
                .orElse(otherwise);
    }

    /** The key of an entity. Keys are made in order, as each depends on how often the earlier ones used a literal. */
    Object key(int entity, Entities entities) {
        while (byEntity.size() <= entity) {
            int next = byEntity.size();
            Draw draw = entities.draw(first.path, next, next);
            Object plain = entities.existing(this, next).map(this::fit).orElseGet(() -> distinct(next, draw));
            Scenario scenario = entities.scenario(next);
            Object value = plain;
            if (next == 0 || !has(slot -> slot.is(Slot.Role.RECURSIVE))) {
                value = settle(
                        scenario.isFree() && draw.chance(30) ? probe(plain, draw) : plain,
                        scenario.wishes(slots),
                        draw);
            }

            if (repeats.getOrDefault(value, 0) >= (scenario.followsFirstGoal(slots) ? 2 : 1) * MOST_REPEATS) {
                value = settle(plain, List.of(), draw);
            }
            repeats.merge(value, 1, Integer::sum);
            byEntity.add(value);
        }
        return byEntity.get(entity);
    }

    /** A value that no other number gives, as far as the type has room. */
    Object distinct(int number, Draw draw) {
        Object value = PlainValues.numbered(meaning, first.name, number, longest, draw);
        return Objects.requireNonNullElseGet(fit(value), () -> shrunk(value));
    }

    Object ordinary(Draw draw) {
        Object value = PlainValues.ordinary(meaning, first.name, scale, draw);
        return Objects.requireNonNullElseGet(fit(value), () -> shrunk(value));
    }

    /** A number from 5 to 10, so that a quotient of two is near 1. */
    Object modest(Draw draw) {
        BigDecimal value = BigDecimal.valueOf(5_000 + 125L * draw.below(36), 3);
        return Objects.requireNonNullElseGet(fit(value), () -> shrunk(value));
    }

    /** An awkward value that fails no query, or else the given one. */
    Object awkward(Object otherwise, Draw draw) {
        Object value = PlainValues.awkward(takesAnyText && draw.chance(50) ? Meaning.TEXT : meaning, draw);
        return Objects.requireNonNullElse(fit(value), otherwise);
    }

    /** A value on either side of one of the project's tests, or else the given one. */
    Object probe(Object otherwise, Draw draw) {
        if (tests.isEmpty()) {
            return otherwise;
        }
        Criterion test = draw.oneOf(tests);
        boolean twoSided = test instanceof Criterion.Beyond || test instanceof Criterion.Through;
        Object value = (twoSided && draw.chance(50) ? test.negated() : test).suggest(otherwise, draw);
        return Objects.requireNonNullElse(fit(value), otherwise);
    }

    /** Changes a value until it passes the rules, and then each wish that the earlier ones leave room for. */
    Object settle(Object start, List<Criterion> wishes, Draw draw) {
        Object value = start;
        List<Criterion> granted = new ArrayList<>();
        for (Criterion wish : Stream.concat(rules.stream(), wishes.stream()).toList()) {
            granted.add(wish);
            boolean passes = wish.accepts(value, draw);
            for (int attempt = 0; !passes && !(wish instanceof Criterion.Nullness) && attempt < TRIES; attempt++) {
                Object other = fit((attempt % 3 == 2 ? draw.oneOf(granted) : wish).suggest(value, draw));
                if (other != null && granted.stream().allMatch(each -> each.accepts(other, draw))) {
                    value = other;
                    passes = true;
                }
            }
            if (!passes) {
                granted.remove(granted.size() - 1);
            }
        }
        return value;
    }

    /** The value as all the slots can hold it; null if one cannot. */
    private @Nullable Object fit(Object given) {
        Object value = Scalars.as(meaning, given);
        if (value == null || (given instanceof String && isText && meaning == Meaning.BOOLEAN)) {
            // Text keeps its spelling, as 'Y' does.
            value = value != null || takesAnyText ? Scalars.text(given) : null;
        }
        if (value instanceof BigDecimal number) {
            BigDecimal rounded = number.scale() > scale ? number.setScale(scale, RoundingMode.HALF_UP) : number;
            value = rounded.abs().compareTo(BigDecimal.ONE.scaleByPowerOfTen(wholeDigits)) < 0
                    ? rounded.stripTrailingZeros()
                    : null;
        } else if (value instanceof LocalDateTime time) {
            LocalDateTime kept = meaning == Meaning.TIME ? time.with(LocalDate.EPOCH) : time;
            boolean inRange = kept.getYear() >= 1900 && kept.getYear() <= 9000;
            return !inRange
                    ? null
                    : meaning == Meaning.DATE ? kept.toLocalDate().atStartOfDay() : kept;
        }
        return value == null
                        || (meaning != Meaning.BOOLEAN
                                && longest < Integer.MAX_VALUE
                                && Scalars.text(value).length() > longest)
                ? null
                : value;
    }

    private Object shrunk(Object value) {
        if (value instanceof BigDecimal number) {
            int digits = Math.min(wholeDigits, longest);
            BigDecimal small = digits == 0 ? number.movePointLeft(2) : number;
            return small.abs()
                    .remainder(BigDecimal.ONE.scaleByPowerOfTen(digits))
                    .setScale(longest < 8 ? 0 : scale, RoundingMode.DOWN);
        }
        return value instanceof String text && text.length() > longest ? text.substring(0, longest) : value;
    }
}
