package io.dtmigrate.rewrite;

import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Src;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.Level;
import io.dtmigrate.settings.Assumption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/**
 * Lowers a tree a second time if it grew much, after a pass that computes repeated values once. The findings stay those
 * of the first lowering, which saw the SQL as the author wrote it.
 */
public final class Shortening {
    /** Growth by fewer tokens than this is never worth another shape. */
    public static final int LEAST_GROWTH = 24;

    private Shortening() {}

    static Node of(Node root, Node lowered, BiFunction<Node, Lowering, Node> pass, Lowering cx) {
        int limit = PrintedSizes.count(root, Integer.MAX_VALUE) + LEAST_GROWTH;
        if (PrintedSizes.count(lowered, limit) < limit) {
            return lowered;
        }
        Lowering second = cx.trial();
        Node reshaped = pass.apply(root, second);
        if (reshaped == root) {
            return lowered;
        }
        Node shorter = second.lower(reshaped);
        // A rule can treat a column otherwise than the expression that it replaced.
        List<String> known = cx.findings().stream().map(Finding::message).toList();
        if (second.findings().stream()
                        .anyMatch(found -> found.level() != Level.NOTE && !known.contains(found.message()))
                || !assumptions(cx).containsAll(assumptions(second))) {
            return lowered;
        }
        cx.dependencies().watchAlso(second.dependencies());
        return shorter;
    }

    private static Set<Map.Entry<Assumption, Src>> assumptions(Lowering cx) {
        return cx.plainForms().taken().stream()
                .map(form -> Map.entry(form.assumption(), form.place()))
                .collect(Collectors.toSet());
    }
}
