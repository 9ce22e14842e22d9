package io.dtmigrate.ast;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Lists a node's children. It reads the commonest nodes directly, since {@link Node#map} makes a copy of each. */
final class Children implements UnaryOperator<Node> {
    private static final Node[] NONE = {};

    private final List<Node> found = new ArrayList<>();

    private Children() {}

    static Node[] of(Node node) {
        if (node instanceof Expr.Column || node instanceof Expr.Literal || node instanceof TypeName) {
            return NONE;
        } else if (node instanceof Form form) {
            return slots(form.parts());
        } else if (node instanceof Call call && call.over() == null && call.withinGroup() == null) {
            return array(call.arguments());
        } else if (node instanceof Select.Item item) {
            return new Node[] {item.value()};
        } else if (node instanceof Expr.Cast cast) {
            return new Node[] {cast.value(), cast.type()};
        } else if (node instanceof Expr.Binary binary) {
            return new Node[] {binary.left(), binary.right()};
        }
        Children children = new Children();
        node.map(new Mapper(children));
        return array(children.found);
    }

    @Override
    public Node apply(Node child) {
        found.add(child);
        return child;
    }

    private static Node[] slots(List<Form.Part> parts) {
        int size = parts.size();
        int count = 0;
        for (int i = 0; i < size; i++) {
            count += parts.get(i) instanceof Form.Slot ? 1 : 0;
        }
        Node[] nodes = new Node[count];
        for (int i = 0, filled = 0; filled < count; i++) {
            if (parts.get(i) instanceof Form.Slot slot) {
                nodes[filled++] = slot.node();
            }
        }
        return nodes;
    }

    private static Node[] array(List<? extends Node> list) {
        Node[] nodes = new Node[list.size()];
        for (int i = 0; i < nodes.length; i++) {
            nodes[i] = list.get(i);
        }
        return nodes;
    }
}
