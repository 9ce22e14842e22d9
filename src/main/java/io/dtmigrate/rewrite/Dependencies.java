package io.dtmigrate.rewrite;

import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Src;
import io.dtmigrate.diag.QueryCode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a statement's values depend on besides its tables: the time zone, the clock and random numbers. */
public final class Dependencies {
    private final Reporter reporter;
    private final List<Src> clockReads = new ArrayList<>();
    private final Map<Node, Src> randomCalls = new IdentityHashMap<>(2);
    private final Map<Node, Src> printed = new IdentityHashMap<>(2);
    private final Set<Src> repeated = new HashSet<>();
    private @Nullable Src zoneUse;

    Dependencies(Reporter reporter) {
        this.reporter = reporter;
    }

    /** Records that a value here follows the engine's own time zone. */
    public void useZone(Src at) {
        zoneUse = zoneUse == null ? at : zoneUse;
    }

    public void readClock(Src at) {
        clockReads.add(at);
    }

    public void addRandom(Node lowered, Src at) {
        randomCalls.put(lowered, at);
    }

    /** Looks out for the random calls of another lowering of the same tree too. */
    void watchAlso(Dependencies other) {
        randomCalls.putAll(other.randomCalls);
    }

    /** The first place that follows the engine's zone. */
    public @Nullable Src zoneUse() {
        return zoneUse;
    }

    public List<Src> clockReads() {
        return clockReads;
    }

    public List<Src> randomCalls() {
        return randomCalls.isEmpty()
                ? List.of()
                : randomCalls.values().stream()
                        .sorted(Comparator.comparingInt(Src::first))
                        .toList();
    }

    /** The places of the random calls that the target would compute more than once. */
    public Set<Src> repeatedCalls() {
        return repeated;
    }

    /** Must be shown each node of the output, once for each time that it is printed. */
    public void observe(Node node) {
        if (randomCalls.isEmpty()) {
            return;
        }
        Src at = randomCalls.get(node);
        if (at != null && printed.put(node, at) != null) {
            repeat(at);
        }
        for (Node operand : rereadOperands(node)) {
            SharedTrees.find(operand, Node.class).stream()
                    .map(randomCalls::get)
                    .filter(Objects::nonNull)
                    .forEach(this::repeat);
        }
    }

    private void repeat(Src at) {
        repeated.add(at);
        reporter.report(
                QueryCode.EVALUATED_TWICE,
                at,
                "the translation repeats this call, and each copy can give another value",
                "Compute it once, in a subquery, in the source.");
    }

    /** The operands that are printed once but can be computed again, as {@code x} is in {@code CASE x WHEN ...}. */
    private static List<Node> rereadOperands(Node node) {
        if (node instanceof Expr.Case choice
                && choice.subject() != null
                && choice.whens().size() > 1) {
            return List.of(choice.subject());
        } else if (node instanceof Expr.Between between) {
            return List.of(between.value());
        } else if (node instanceof Call call && (call.is("DECODE") || call.is("NULLIF"))) {
            return List.of(call.arguments().get(0));
        }
        List<Node> operands = new ArrayList<>();
        String word = "";
        for (Form.Part part : node instanceof Form form ? form.parts() : List.<Form.Part>of()) {
            if (part instanceof Form.Slot slot && (word.equals("CASE") || word.equals("NULLIF"))) {
                operands.add(slot.node());
            }
            String text = part instanceof Form.Token token ? token.text() : "";
            word = text.equals("(") ? word : text;
        }
        return operands;
    }
}
