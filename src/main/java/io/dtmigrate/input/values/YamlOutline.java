package io.dtmigrate.input.values;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.CollectionNode;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/**
 * An entry of a YAML file with its place, for edits that keep the file's comments and layout.
 *
 * @param key empty for the whole file and for an item of a list
 * @param value a scalar's text, and otherwise empty
 * @param inFlow whether it stands between braces or brackets
 */
public record YamlOutline(
        String key,
        int start,
        int valueStart,
        int end,
        Shape shape,
        String value,
        boolean inFlow,
        List<YamlOutline> children) {
    /** The kinds of value. */
    public enum Shape {
        SCALAR,
        LIST,
        MAPPING
    }

    /** The whole file. One that is not valid YAML has no entries. */
    public static YamlOutline of(String text) {
        LoaderOptions options = new LoaderOptions();
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        options.setCodePointLimit(Integer.MAX_VALUE);
        Node root;
        try {
            root = new org.yaml.snakeyaml.Yaml(options).compose(new StringReader(text));
        } catch (YAMLException e) {
            root = null;
        }
        return root == null
                ? new YamlOutline("", 0, 0, 0, Shape.SCALAR, "", false, List.of())
                : new Outliner(text).entry("", 0, 0, root, false);
    }

    public Optional<YamlOutline> child(String name) {
        return children.stream().filter(child -> child.key.equals(name)).reduce((first, second) -> second);
    }

    /** The entries or items under one key. */
    public List<YamlOutline> under(String name) {
        return child(name).map(YamlOutline::children).orElse(List.of());
    }

    public String text(String name) {
        return child(name).map(YamlOutline::value).orElse("");
    }

    /** An alias shares the entries of its anchor, with their places there. */
    private static final class Outliner {
        private final String text;
        private final Map<Node, List<YamlOutline>> known = new IdentityHashMap<>();

        Outliner(String text) {
            this.text = text;
        }

        YamlOutline entry(String key, int start, int afterKey, Node node, boolean inFlow) {
            List<YamlOutline> children = childrenOf(node);
            int valueStart = offset(node.getStartMark());
            int end = offset(node.getEndMark());
            if (valueStart < afterKey) {
                valueStart = text.indexOf('*', afterKey);
                end = valueStart + 1 + String.valueOf(node.getAnchor()).length();
            } else if (!isFlow(node) && !children.isEmpty()) {
                // A block's own end lies after the comments that follow it.
                end = children.stream().mapToInt(YamlOutline::end).max().orElse(end);
            }
            while (end > valueStart && Character.isWhitespace(text.charAt(end - 1))) {
                end--;
            }
            Shape shape = node instanceof MappingNode
                    ? Shape.MAPPING
                    : node instanceof ScalarNode ? Shape.SCALAR : Shape.LIST;
            String value = node instanceof ScalarNode scalar ? scalar.getValue() : "";
            return new YamlOutline(key, start, valueStart, end, shape, value, inFlow, children);
        }

        private List<YamlOutline> childrenOf(Node node) {
            List<YamlOutline> children = new ArrayList<>();
            List<YamlOutline> earlier = known.putIfAbsent(node, List.of());
            if (earlier != null) {
                return earlier;
            }
            if (node instanceof MappingNode mapping) {
                for (NodeTuple pair : mapping.getValue()) {
                    Node key = pair.getKeyNode();
                    children.add(entry(
                            key instanceof ScalarNode name ? name.getValue() : "",
                            offset(key.getStartMark()),
                            offset(key.getEndMark()),
                            pair.getValueNode(),
                            isFlow(node)));
                }
            } else if (node instanceof SequenceNode list) {
                list.getValue()
                        .forEach(item -> children.add(entry("", offset(item.getStartMark()), 0, item, isFlow(node))));
            }
            known.put(node, children);
            return children;
        }

        private static boolean isFlow(Node node) {
            return node instanceof CollectionNode<?> many && many.getFlowStyle() == DumperOptions.FlowStyle.FLOW;
        }

        private int offset(Mark mark) {
            return text.offsetByCodePoints(0, mark.getIndex());
        }
    }
}
