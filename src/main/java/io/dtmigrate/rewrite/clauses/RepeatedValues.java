package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.analysis.Collation;
import io.dtmigrate.analysis.ElementTypes;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.OrderBy;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.PrintedSizes;
import io.dtmigrate.rewrite.Shortening;
import io.dtmigrate.rewrite.clauses.ValueUses.Use;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the values of one SELECT that a subquery should compute. A value counts only for the tokens that the
 * translation adds, so what the author repeats and the target reads as it is stays in place. No value is computed for a
 * row that it could fail on, and that the author's WHERE or CASE keeps from it.
 */
final class RepeatedValues {

    /**
     * A value that is worth a column.
     *
     * @param definition the value, perhaps under a guard
     * @param saving the tokens that it saves
     */
    record Repeat(Expr definition, List<Expr> nodes, int step, double copies, double size, double saving) {}

    /** The values for one subquery, and the conditions of WHERE that go into it. */
    record Layer(List<Repeat> values, List<Expr> conditions) {}

    private final Select select;
    private final PrintedSizes sizes;
    private final Lowering cx;
    private final ValueUses uses;
    private final Holds mayFail;
    private final Holds window;
    private final Holds immovable;

    RepeatedValues(Select select, @Nullable OrderBy order, PrintedSizes sizes, Lowering cx) {
        this.select = select;
        this.sizes = sizes;
        this.cx = cx;
        uses = new ValueUses(select, order, sizes, cx);
        mayFail = new Holds(node -> Branches.mayFail(node, cx), cx);
        window = new Holds(node -> node instanceof Call call && call.over() != null, cx);
        immovable = new Holds(
                node -> node instanceof Query
                        || (node instanceof Call call && cx.analysis().isRandom(call)),
                cx);
    }

    /** The most tokens that a value of each group would save. */
    double savingAfterGrouping() {
        return uses.ofGroups().stream()
                .map(set -> repeat(set.get(0).node(), set))
                .filter(repeat -> isWorthy(repeat) && !immovable.test(repeat.definition))
                .mapToDouble(Repeat::saving)
                .max()
                .orElse(0);
    }

    /** The innermost values, since the others shrink once those are columns; null if there are none. */
    @Nullable
    Layer firstLayer() {
        List<Repeat> worthy = new ArrayList<>();
        for (List<Use> set : uses.ofRows()) {
            if (isWorthy(repeat(set.get(0).node(), set))
                    && fitsColumn(set.get(0).node())) {
                guarded(set).stream()
                        .filter(repeat -> isWorthy(repeat) && canMove(repeat))
                        .forEach(worthy::add);
            }
        }
        List<Repeat> wanted = Loops.filter(worthy, inner -> !Loops.any(worthy, outer -> takesAlong(outer, inner)));
        Set<Node> nodes = Collections.newSetFromMap(new IdentityHashMap<>());
        wanted.forEach(repeat -> nodes.addAll(repeat.nodes));
        Holds pending = new Holds(nodes::contains, cx);
        List<Repeat> ready = Loops.filter(wanted, repeat -> isInnermost(repeat, pending));
        int step = ready.stream().mapToInt(Repeat::step).min().orElse(ValueUses.LAST_STEP);
        List<Repeat> chosen = Loops.filter(ready, repeat -> repeat.step == step || !mayFail.test(repeat.definition));
        List<Expr> conditions = ValueUses.conditions(select);
        List<Expr> inside = new ArrayList<>();
        boolean joins = cx.sources(select).size() > 1;
        for (int i = 0; i < conditions.size(); i++) {
            Expr condition = conditions.get(i);
            if (i < step && pending.test(condition)) {
                return null;
            } else if (i < step || (joins && !pending.test(condition) && !mayFail.test(condition))) {
                inside.add(condition);
            }
        }
        return chosen.isEmpty() ? null : new Layer(chosen, inside);
    }

    private Repeat repeat(Expr definition, List<Use> set) {
        Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>(4));
        List<Expr> nodes = new ArrayList<>();
        double copies = 0;
        double size = 0;
        int step = ValueUses.LAST_STEP;
        for (Use use : set) {
            step = Math.min(step, use.moment().step());
            if (seen.add(use.node())) {
                nodes.add(use.node());
                copies += sizes.copies(use.node()) / use.moment().outerCopies();
                size = Math.max(size, sizes.translatedSize(use.node()));
            }
        }
        double written = sizes.size(nodes.get(0));
        double guard = sizes.size(definition) - written;
        double saving = (copies - 1) * size - (nodes.size() - 1) * written - copies * Shortening.COLUMN_TOKENS - guard;
        return new Repeat(definition, nodes, step, copies, size, saving);
    }

    private static boolean isWorthy(Repeat repeat) {
        return repeat.size >= Shortening.SMALLEST_VALUE
                && repeat.copies >= 2
                && repeat.saving >= Shortening.LEAST_SAVING;
    }

    /** One value for all uses if the first is for every row. Otherwise one for each guard. */
    private List<Repeat> guarded(List<Use> set) {
        Repeat whole = repeat(set.get(0).node(), set);
        if (!mayFail.test(whole.definition)
                || set.stream()
                        .anyMatch(use -> use.moment().step() == whole.step
                                && use.moment().guard() == Branches.ALWAYS)) {
            return List.of(whole);
        }
        List<Expr> definitions = new ArrayList<>();
        List<List<Use>> parts = new ArrayList<>();
        for (Use use : set) {
            UnaryOperator<Expr> guard = use.moment().guard();
            if (guard == null && use.moment().inKey()) {
                return List.of();
            } else if (guard != null) {
                Expr definition = guard.apply(use.node());
                int at = 0;
                while (at < parts.size()
                        && !(parts.get(at).get(0).moment().step()
                                        == use.moment().step()
                                && ExprEquality.of(definitions.get(at), definition, cx))) {
                    at++;
                }
                if (at == parts.size()) {
                    definitions.add(definition);
                    parts.add(new ArrayList<>());
                }
                parts.get(at).add(use);
            }
        }
        return IntStream.range(0, parts.size())
                .mapToObj(at -> repeat(definitions.get(at), parts.get(at)))
                .toList();
    }

    /** Whether a column of the value's type says all that rules need to know of it. */
    private boolean fitsColumn(Expr value) {
        Type type = cx.type(value);
        return !type.is(Type.Kind.NULL)
                && !type.is(Type.Kind.INTERVAL)
                && !ElementTypes.isElement(value, cx.analysis())
                && cx.analysis().collation(value).equals(Collation.NONE);
    }

    /** A QUALIFY must keep its window function. */
    private boolean canMove(Repeat repeat) {
        return !immovable.test(repeat.definition) && (select.qualify() == null || !window.test(repeat.definition));
    }

    /** Whether the inner value is repeated only as a part of the outer, which would need a column anyway. */
    private static boolean takesAlong(Repeat outer, Repeat inner) {
        double rest = outer.size - inner.size;
        return outer.copies == inner.copies
                && rest >= Shortening.SMALLEST_VALUE
                && (outer.copies - 1) * rest >= Shortening.LEAST_SAVING
                && Trees.find(outer.nodes.get(0), Expr.class).stream()
                        .anyMatch(part -> inner.nodes.stream().anyMatch(node -> node == part));
    }

    /** Whether neither the value nor its guard holds another that waits for a column. */
    private static boolean isInnermost(Repeat repeat, Holds pending) {
        boolean[] waits = {false};
        Trees.walk(repeat.definition, node -> {
            boolean isValue = node == repeat.nodes.get(0);
            boolean isGuard = !isValue
                    && (node instanceof Expr.When
                            || (node instanceof Expr.Case && !node.src().exists()));
            waits[0] |= isValue ? pending.below(node) : !isGuard && pending.test(node);
            return isGuard;
        });
        return !waits[0];
    }
}
