package io.dtmigrate.rewrite.text.regex;

import io.dtmigrate.support.Loops;
import java.util.List;
import java.util.function.Predicate;

/** A part of a parsed regular expression. */
sealed interface Term {
    int UNBOUNDED = Integer.MAX_VALUE;

    /** One character out of a set, as each flavour spells it. */
    record OneOf(String re2, String java) implements Term {}

    /** {@code ^}, {@code $}, or the letter of {@code \b} or {@code \B}. */
    record Anchor(char sign) implements Term {}

    record Group(Term body, int number) implements Term {}

    record Repeat(Term body, int least, int most, String quantifier) implements Term {}

    record Sequence(List<Term> parts) implements Term {}

    record Choice(List<Term> parts) implements Term {}

    default List<Term> parts() {
        if (this instanceof Group group) {
            return List.of(group.body());
        }
        return this instanceof Repeat repeat ? List.of(repeat.body()) : List.of();
    }

    default boolean holds(Predicate<Term> test) {
        return test.test(this) || Loops.any(parts(), part -> part.holds(test));
    }

    default boolean mayBeEmpty() {
        if (this instanceof Choice) {
            return parts().stream().anyMatch(Term::mayBeEmpty);
        }
        boolean optional = this instanceof Repeat repeat && repeat.least() == 0;
        return optional || (!(this instanceof OneOf) && parts().stream().allMatch(Term::mayBeEmpty));
    }

    /** Whether every match sets this group. */
    default boolean alwaysSets(int number) {
        if (this instanceof Group group && group.number() == number) {
            return true;
        }
        boolean optional = this instanceof Choice || (this instanceof Repeat repeat && repeat.least() == 0);
        return !optional && parts().stream().anyMatch(part -> part.alwaysSets(number));
    }
}
