package io.dtmigrate.ast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Traversals. All meet the children that {@link Node#map} does, in its order. */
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
        if (visitor.test(node)) {
            for (Node child : childArray(node)) {
                walk(child, visitor);
            }
        }
    }

    /** The same, but once for each form. A lowered tree shares them, and can hold one a billion times. */
    public static void walkLowered(Node node, Predicate<Node> visitor) {
        walkLowered(node, visitor, new IdentityHashMap<>());
    }

    private static void walkLowered(Node node, Predicate<Node> visitor, Map<Node, Node> entered) {
        if (!(node instanceof Form && entered.put(node, node) != null) && visitor.test(node)) {
            for (Node child : childArray(node)) {
                walkLowered(child, visitor, entered);
            }
        }
    }

    public static List<Node> children(Node node) {
        return Arrays.asList(childArray(node));
    }

    /** The same, for a loop that runs for every node. */
    public static Node[] childArray(Node node) {
        return Children.of(node);
    }

    /** The nodes of one class at or under a node, outside any subquery of it. */
    public static <T extends Node> List<T> find(Node root, Class<T> kind) {
        List<T> found = new ArrayList<>();
        walkLowered(
                root,
                node -> {
                    if (kind.isInstance(node)) {
                        found.add(kind.cast(node));
                    }
                    return node == root || !(node instanceof Query);
                },
                new IdentityHashMap<>(0));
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
