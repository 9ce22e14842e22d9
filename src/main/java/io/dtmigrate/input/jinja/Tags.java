package io.dtmigrate.input.jinja;

import com.hubspot.jinjava.Jinjava;
import com.hubspot.jinjava.interpret.Context;
import com.hubspot.jinjava.interpret.JinjavaInterpreter;
import com.hubspot.jinjava.lib.tag.SetTag;
import com.hubspot.jinjava.lib.tag.Tag;
import com.hubspot.jinjava.tree.Node;
import com.hubspot.jinjava.tree.TagNode;
import com.hubspot.jinjava.tree.parse.TagToken;
import io.dtmigrate.input.values.Printing;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.Tuple;
import io.dtmigrate.input.values.Values;
import io.dtmigrate.source.SourceFile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The tags that Jinjava lacks, or runs by other rules than Python's Jinja. */
final class Tags {
    /** The tag that stands for text, an expression or a comment. */
    static final String OUTPUT = "output";

    private record OwnTag(String name, boolean block, BiFunction<TagNode, Renderer, String> action) implements Tag {
        @Override
        public String getName() {
            return name;
        }

        @Override
        public @Nullable String getEndTagName() {
            return block ? "end" + name : null;
        }

        @Override
        public String interpret(TagNode node, JinjavaInterpreter interpreter) {
            return action.apply(node, (Renderer) interpreter);
        }
    }

    /** Jinjava's {@code set}, which can also take one list apart. */
    private static final class UnpackingSetTag extends SetTag {
        private static final long serialVersionUID = 1L;

        @Override
        public String interpret(TagNode node, JinjavaInterpreter interpreter) {
            return ((Renderer) interpreter).run().capture(() -> super.interpret(node, interpreter));
        }

        @Override
        public void executeSet(
                TagToken token, JinjavaInterpreter interpreter, String[] names, List<?> values, boolean override) {
            if (names.length == 1 && values.size() > 1) {
                super.executeSet(token, interpreter, names, List.of(new Tuple(values)), override);
            } else {
                boolean unpack = names.length > 1 && values.size() == 1;
                super.executeSet(token, interpreter, names, unpack ? Values.items(values.get(0)) : values, override);
            }
        }
    }

    private Tags() {}

    static void register(Jinjava engine) {
        List.of(
                        new UnpackingSetTag(),
                        new OwnTag(OUTPUT, false, (node, renderer) -> renderer.output(node)),
                        new OwnTag("if", true, Tags::choose),
                        new OwnTag("for", true, Loop::render),
                        new OwnTag("break", false, (node, renderer) -> jump(renderer, Renderer.Jump.BREAK)),
                        new OwnTag("continue", false, (node, renderer) -> jump(renderer, Renderer.Jump.CONTINUE)),
                        new OwnTag("macro", true, Macro::define),
                        new OwnTag("call", true, Macro::callWithBlock),
                        new OwnTag("with", true, Tags::with),
                        new OwnTag("filter", true, Tags::filter),
                        new OwnTag("snapshot", true, (node, renderer) -> renderer.renderNodes(node.getChildren())),
                        new OwnTag("include", false, Tags::include),
                        new OwnTag("import", false, Tags::importFile),
                        new OwnTag("from", false, Tags::importNames))
                .forEach(engine::registerTag);
    }

    /** Runs something with variables that end with it. */
    static <T> T scoped(Renderer renderer, Map<String, Object> variables, Supplier<T> work) {
        renderer.enterScope();
        try {
            renderer.getContext().putAll(variables);
            return work.get();
        } finally {
            renderer.leaveScope();
        }
    }

    private static String jump(Renderer renderer, Renderer.Jump jump) {
        if (!renderer.getContext().containsKey("loop")) {
            throw new TemplateFault("break and continue belong in a loop");
        }
        renderer.jump(jump);
        return "";
    }

    private static String choose(TagNode block, Renderer renderer) {
        boolean chosen = renderer.holds(block);
        List<Node> branch = new ArrayList<>();
        for (Node node : block.getChildren()) {
            if (node instanceof TagNode tag
                    && (tag.getName().equals("elif") || tag.getName().equals("else"))) {
                if (chosen) {
                    break;
                }
                renderer.visit(tag);
                chosen = tag.getName().equals("else") || renderer.holds(tag);
            } else if (chosen) {
                branch.add(node);
            }
        }
        return renderer.renderNodes(branch);
    }

    private static String with(TagNode block, Renderer renderer) {
        Expression.Invocation assignments = Macro.signature("with(" + block.getHelpers() + ")", renderer);
        Map<String, Object> variables = assignments.arguments.evaluate(renderer).keywords();
        return scoped(renderer, variables, () -> renderer.renderNodes(block.getChildren()));
    }

    private static String filter(TagNode block, Renderer renderer) {
        Map<String, Object> body =
                Map.of("_body", renderer.run().capture(() -> renderer.renderNodes(block.getChildren())));
        Object filtered = scoped(renderer, body, () -> renderer.evaluate("_body | " + block.getHelpers()));
        return renderer.fromNode(block, Printing.text(filtered));
    }

    private static String include(TagNode node, Renderer renderer) {
        Renderer inner = rendererOf(withoutContextClause(node), renderer);
        return renderer.fromNode(node, renderer.run().descend(inner::renderAll));
    }

    private static String importFile(TagNode node, Renderer renderer) {
        String[] parts = halves(node, "as");
        renderer.getContext().put(parts[1], exports(parts[0], renderer));
        return "";
    }

    private static String importNames(TagNode node, Renderer renderer) {
        String[] parts = halves(node, "import");
        Map<String, Object> exports = exports(parts[0], renderer);
        for (String entry : parts[1].split("\\s*,\\s*", -1)) {
            String[] names = entry.split("\\s+as\\s+", 2);
            renderer.getContext().put(names[names.length - 1], Access.item(exports, names[0]));
        }
        return "";
    }

    private static Map<String, Object> exports(String fileExpression, Renderer renderer) {
        Renderer inner = rendererOf(fileExpression, renderer);
        renderer.run().descend(inner::renderAll);
        return new LinkedHashMap<>(inner.getContext().getScope());
    }

    private static Renderer rendererOf(String fileExpression, Renderer outer) {
        Run run = outer.run();
        SourceFile file = run.environment().file(Values.knownText(outer.evaluate(fileExpression)));
        // Jinja drops the line break at the end of a file.
        String text = run.count(file.text()).replaceFirst("\n\\z", "");
        return new Renderer(
                run, run.jinja().parse(file, TemplatePiece.scan(text)), new Context(outer.getContext()), false);
    }

    private static String[] halves(TagNode node, String keyword) {
        String[] parts = withoutContextClause(node).split("(?<=['\"\\s])" + keyword + "\\s+", 2);
        if (parts.length < 2) {
            throw new TemplateFault("this " + node.getName() + " lacks its '" + keyword + "'");
        }
        return parts;
    }

    private static String withoutContextClause(TagNode node) {
        return node.getHelpers()
                .strip()
                .replaceFirst("\\swith(out)?\\s+context$", "")
                .strip();
    }
}
