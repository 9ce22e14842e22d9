package io.dtmigrate.rewrite;

import io.dtmigrate.analysis.Functions;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Select;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.apache.commons.lang3.ArrayUtils;

/** The passes and rules, in the order in which they are tried. It is filled once, and then only read. */
public final class Rulebook {

    private static final Rule<?>[] NONE = {};

    final Functions functions;
    final List<BiConsumer<Node, Lowering>> checks = new ArrayList<>();
    final List<Pass<?>> passes = new ArrayList<>();

    BiFunction<Node, Lowering, Node> shortening = (root, cx) -> root;
    Finish<Node> lastResort = (root, lowered, cx) -> lowered;

    private final Map<Class<?>, Rule<?>[]> rules = new IdentityHashMap<>();

    public Rulebook(Functions functions) {
        this.functions = functions;
    }

    record Pass<N extends Node>(Class<N> kind, Reshape<N> reshape) {}

    /** Adds a pass over one class of node: a query, a query's body, a relation or a write. */
    public <N extends Node> void reshape(Class<N> kind, Reshape<N> pass) {
        passes.add(new Pass<>(kind, pass));
    }

    /** Adds a pass over each SELECT: first those that are a whole query, then the branches of set operations. */
    public void reshape(SelectPass pass) {
        reshape(Query.class, new SelectPass.OfQuery(pass));
        reshape(Select.class, new SelectPass.OfBranch(pass));
    }

    /** Adds a step that reports on a whole tree as the author wrote it, before any pass. */
    public void check(BiConsumer<Node, Lowering> check) {
        checks.add(check);
    }

    /**
     * Sets the steps of {@link Shortening}.
     *
     * @param pass reshapes a tree whose translation is long, and leaves its result analysed
     * @param step amends a translation that is still many times its source
     */
    public void shorten(BiFunction<Node, Lowering, Node> pass, Finish<Node> step) {
        lastResort = step;
        shortening = pass;
    }

    public <N extends Node> void add(Class<N> kind, Rule<N> rule) {
        rules.put(kind, ArrayUtils.add(rules.getOrDefault(kind, NONE), rule));
    }

    /** Adds a step that post-processes the result of all rules added after it. They must keep the node's class. */
    public <N extends Node> void finish(Class<N> kind, Finish<N> step) {
        int next = rules.getOrDefault(kind, NONE).length + 1;
        add(kind, (node, cx) -> step.apply(node, kind.cast(cx.applyRules(node, next)), cx));
    }

    /** Amends a lowered node. */
    @FunctionalInterface
    public interface Finish<N extends Node> {
        N apply(N original, N lowered, Lowering cx);
    }

    Rule<?>[] rulesFor(Node node) {
        Rule<?>[] own = rules.get(node.getClass());
        return own == null ? NONE : own;
    }
}
