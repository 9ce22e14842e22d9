package io.dtmigrate.input.jinja;

import com.hubspot.jinjava.tree.Node;
import com.hubspot.jinjava.tree.TagNode;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.TemplateObject;
import io.dtmigrate.input.values.Undefined;
import io.dtmigrate.input.values.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import jinjava.de.odysseus.el.tree.impl.ast.AstChoice;
import jinjava.de.odysseus.el.tree.impl.ast.AstNode;
import jinjava.de.odysseus.el.tree.impl.ast.AstNull;

/** The {@code for} tag, and its variable {@code loop}. Unlike in Jinjava, each round starts with a fresh scope. */
record Loop(List<Object> items, int index) implements TemplateObject {
    private static final Pattern IN = Pattern.compile("(?<=[\\s)])in\\b");
    private static final Pattern AROUND_NAMES = Pattern.compile("[\\s()]");

    static String render(TagNode block, Renderer renderer) {
        String[] header = IN.split(block.getHelpers(), 2);
        if (header.length < 2) {
            throw new TemplateFault("this for lacks its 'in'");
        }
        List<String> names =
                List.of(AROUND_NAMES.matcher(header[0]).replaceAll("").split(",", -1));
        List<Object> items = items(renderer.run().jinja().expression(header[1]), names, renderer);
        List<Node> nodes = List.copyOf(block.getChildren());
        int bodyEnd = (int)
                nodes.stream().takeWhile(node -> !node.getName().equals("else")).count();
        if (items.isEmpty()) {
            return renderer.renderNodes(nodes.subList(Math.min(bodyEnd + 1, nodes.size()), nodes.size()));
        }
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < items.size(); i++) {
            renderer.visit(block);
            Map<String, Object> variables = assign(names, items.get(i));
            variables.put("loop", new Loop(items, i));
            out.append(Tags.scoped(renderer, variables, () -> renderer.renderNodes(nodes.subList(0, bodyEnd))));
            if (renderer.jump(Renderer.Jump.NONE) == Renderer.Jump.BREAK) {
                break;
            }
        }
        return out.toString();
    }

    @Override
    public Object attribute(String name) {
        return switch (name) {
            case "index" -> index + 1L;
            case "index0" -> (long) index;
            case "revindex" -> (long) items.size() - index;
            case "revindex0" -> items.size() - index - 1L;
            case "length" -> (long) items.size();
            case "first" -> index == 0;
            case "last" -> index == items.size() - 1;
            case "previtem" -> index > 0 ? items.get(index - 1) : Undefined.blank("loop.previtem");
            case "nextitem" -> index + 1 < items.size() ? items.get(index + 1) : Undefined.blank("loop.nextitem");
            case "cycle" ->
                (Callable)
                        call -> call.positional().get(index % call.positional().size());
            default -> throw new TemplateFault("loop." + name + " is not supported");
        };
    }

    /**
     * The items to loop over. In {@code for x in xs if x > 1}, Jinjava parses the filter as a conditional with no else.
     */
    private static List<Object> items(AstNode source, List<String> names, Renderer renderer) {
        if (!(source instanceof AstChoice choice && choice.getChild(2) instanceof AstNull)) {
            return renderer.run().count(Values.items(renderer.evaluate(source)));
        }
        return renderer.run().count(Values.items(renderer.evaluate(choice.getChild(1)))).stream()
                .filter(item -> Tags.scoped(
                        renderer, assign(names, item), () -> Values.isTrue(renderer.evaluate(choice.getChild(0)))))
                .toList();
    }

    private static Map<String, Object> assign(List<String> names, Object item) {
        List<Object> parts = names.size() == 1 ? List.of(item) : Values.items(item);
        if (parts.size() != names.size()) {
            throw new TemplateFault("a loop has " + names.size() + " names for " + parts.size() + " values");
        }
        Map<String, Object> variables = new HashMap<>();
        for (int i = 0; i < names.size(); i++) {
            variables.put(names.get(i), parts.get(i));
        }
        return variables;
    }
}
