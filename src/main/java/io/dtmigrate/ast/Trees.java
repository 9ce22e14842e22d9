package io.dtmigrate.ast;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Traversals, all derived from {@link Node#map}. */
public final class Trees {
    private Trees() {}

    /** A copy of the node with each child mapped; the node itself if no child changed. */
    @SuppressWarnings("unchecked")
    public static <T extends Node> T map(T node, UnaryOperator<Node> function) {
        if (isLeaf(node)) {
            return node;
        }
        Mapper mapper = new Mapper(function);
        Node mapped = node.map(mapper);
        return mapper.changed() ? (T) mapped : node;
    }

    private static boolean isLeaf(Node node) {
        return node instanceof Expr.Column || node instanceof Expr.Literal;
    }

    /** Rewrites bottom up. The function gets each original node, and a copy whose children are already rewritten. */
    public static Node up(Node node, BinaryOperator<Node> function) {
        return new UnaryOperator<Node>() {
            @Override
            public Node apply(Node original) {
                return function.apply(original, map(original, this));
            }
        }.apply(node);
    }

    /** Visits top down, and enters a node's children where the visitor returns true. */
    public static void walk(Node node, Predicate<Node> visitor) {
        new Walk(visitor).apply(node);
    }

    /** The same, but once for each form. A lowered tree shares them, and can hold one a billion times. */
    public static void walkLowered(Node node, Predicate<Node> visitor) {
        Map<Node, Node> entered = new IdentityHashMap<>(0);
        walk(node, each -> !(each instanceof Form && entered.put(each, each) != null) && visitor.test(each));
    }

    /** One mapper serves a whole walk, since it changes nothing. */
    private static final class Walk implements UnaryOperator<Node> {
        private final Predicate<Node> visitor;
        private final Mapper mapper = new Mapper(this);

        Walk(Predicate<Node> visitor) {
            this.visitor = visitor;
        }

        @Override
        public Node apply(Node node) {
            if (visitor.test(node) && !isLeaf(node)) {
                node.map(mapper);
            }
            return node;
        }
    }

    public static List<Node> children(Node node) {
        List<Node> children = new ArrayList<>();
        map(node, child -> {
            children.add(child);
            return child;
        });
        return children;
    }

    /** The nodes of one class at or under a node, outside any subquery of it. */
    public static <T extends Node> List<T> find(Node root, Class<T> kind) {
        List<T> found = new ArrayList<>();
        walkLowered(root, node -> {
            if (kind.isInstance(node)) {
                found.add(kind.cast(node));
            }
            return node == root || !(node instanceof Query);
        });
        return found;
    }

    /** The expression inside any parentheses. */
    public static Expr bare(Expr expr) {
        Expr inner = expr;
        while (inner instanceof Expr.Paren paren) {
            inner = paren.inner();
        }
        return inner;
    }
}
