package io.dtmigrate.rewrite;

import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Src;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.Level;
import io.dtmigrate.settings.Assumption;
import io.dtmigrate.support.Loops;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Lowers a tree a second time if it grew much, after a pass that computes repeated values once. The findings stay those
 * of the first lowering, which saw the SQL as the author wrote it.
 */
public final class Shortening {
    /** Growth by fewer tokens than this is never worth another shape. */
    public static final int LEAST_GROWTH = 24;

    /** What is worth sharing stands at least twice, so a query that has such a value grows by this much. */
    public static final int LEAST_QUERY_GROWTH = 46;

    /** The fewest tokens of a value that is worth a column, and the fewest that the column must save. */
    public static final int SMALLEST_VALUE = 16;

    public static final int LEAST_SAVING = 40;

    /** The tokens of a column that replaces a value, as in {@code t.value_1}. */
    public static final int COLUMN_TOKENS = 3;

    private static final int MOST_TIMES = 8;
    private static final int LONG = 500;

    private Shortening() {}

    static Node of(Node root, Node lowered, Rulebook rules, Lowering cx) {
        Repetition repetition = new Repetition(List.of(lowered));
        boolean mayShare = repetition.mayBeWorthSharing();
        if (!mayShare && !repetition.mayReach(LONG)) {
            return lowered;
        }
        int size = PrintedSizes.count(root, Integer.MAX_VALUE);
        if (!mayShare) {
            return repetition.mayReach(MOST_TIMES * size + LONG) ? lastResort(root, size, lowered, rules, cx) : lowered;
        }
        if (!reaches(lowered, size + LEAST_QUERY_GROWTH)) {
            return lowered;
        }
        Lowering second = cx.trialFromHere();
        Node reshaped = rules.shortening.apply(root, second);
        Node shorter = reshaped == root ? null : second.lower(reshaped);
        if (shorter == null || !agree(cx, second)) {
            return lastResort(root, size, lowered, rules, cx);
        }
        cx.dependencies().watchAlso(second.dependencies());
        return lastResort(reshaped, size, shorter, rules, second);
    }

    private static Node lastResort(Node root, int size, Node lowered, Rulebook rules, Lowering cx) {
        // A repeated random call is found by its identity, which a rebuilt one lacks.
        return reaches(lowered, MOST_TIMES * size + LONG)
                        && cx.dependencies().randomCalls().isEmpty()
                ? rules.lastResort.apply(root, lowered, cx)
                : lowered;
    }

    private static boolean reaches(Node lowered, int tokens) {
        return PrintedSizes.count(lowered, tokens) >= tokens;
    }

    /** A rule can treat a column otherwise than the expression that it replaced. */
    private static boolean agree(Lowering first, Lowering second) {
        List<String> known = Loops.map(first.findings(), Finding::message);
        return Loops.all(second.findings(), found -> found.level() == Level.NOTE || known.contains(found.message()))
                && assumptions(first).containsAll(assumptions(second));
    }

    private static Set<Map.Entry<Assumption, Src>> assumptions(Lowering cx) {
        return cx.plainForms().taken().stream()
                .map(form -> Map.entry(form.assumption(), form.place()))
                .collect(Collectors.toSet());
    }
}
