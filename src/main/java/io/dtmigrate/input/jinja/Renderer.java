package io.dtmigrate.input.jinja;

import com.hubspot.jinjava.interpret.Context;
import com.hubspot.jinjava.interpret.JinjavaInterpreter;
import com.hubspot.jinjava.tree.Node;
import com.hubspot.jinjava.tree.TagNode;
import io.dtmigrate.input.values.Printing;
import io.dtmigrate.input.values.Undefined;
import io.dtmigrate.input.values.Values;
import java.util.List;
import jinjava.de.odysseus.el.tree.impl.ast.AstNode;

/** Jinjava's interpreter for one template or one call of a macro, with expressions evaluated by Python's rules. */
final class Renderer extends JinjavaInterpreter {
    /** What a {@code break} or {@code continue} asks of the blocks around it. */
    enum Jump {
        NONE,
        CONTINUE,
        BREAK
    }

    private final Run run;
    private final Template template;
    private final boolean marksOrigins;
    private Jump jump = Jump.NONE;

    Renderer(Run run, Template template, Context variables, boolean marksOrigins) {
        super(run.jinja().engine(), variables, run.jinja().engine().getGlobalConfig());
        this.run = run;
        this.template = template;
        this.marksOrigins = marksOrigins;
    }

    Run run() {
        return run;
    }

    Template template() {
        return template;
    }

    String renderAll() {
        return renderNodes(template.nodes());
    }

    String renderNodes(List<Node> nodes) {
        StringBuilder out = new StringBuilder();
        for (Node node : nodes) {
            if (jump == Jump.NONE) {
                out.append(run.count(node.render(this).getValue()));
            }
        }
        return out.toString();
    }

    /** The output of a piece of text, an expression or a comment. */
    String output(Node node) {
        TemplatePiece piece = template.pieceOf(node);
        if (piece.kind() == TemplatePiece.Kind.COMMENT && !isMarked(node)) {
            return "";
        }
        boolean expression = piece.kind() == TemplatePiece.Kind.EXPRESSION;
        return fromNode(node, expression ? Printing.text(evaluate(piece.content())) : piece.content());
    }

    /**
     * A node's output, marked with its place in the template unless a block such as {@code set} captures it as a value.
     */
    String fromNode(Node node, String text) {
        TemplateTrace trace = run.trace();
        if (trace != null) {
            trace.record(template.file(), template.pieceOf(node), text);
        }
        return isMarked(node) ? Origins.marked(template.pieceOf(node), text) : text;
    }

    /** Tests the condition of an {@code if} or an {@code elif}. */
    boolean holds(TagNode tag) {
        boolean value = Values.isTrue(evaluate(tag.getHelpers()));
        TemplateTrace trace = run.trace();
        return trace == null
                ? value
                : trace.decide(template.file(), template.pieceOf(tag).offset(), tag.getHelpers(), value);
    }

    void visit(Node node) {
        run.visit(template.file(), template.pieceOf(node).offset());
    }

    /** Sets the pending jump, and returns the one before. */
    Jump jump(Jump next) {
        Jump pending = jump;
        jump = next;
        return pending;
    }

    Object variable(String name) {
        Object value = getContext().get(name);
        if (value != null) {
            return value;
        }
        Object outer = run.environment().lookUp(name);
        Callable global = Globals.FUNCTIONS.get(name);
        return outer instanceof Undefined && global != null ? global : outer;
    }

    Object evaluate(String expression) {
        return evaluate(run.jinja().expression(expression));
    }

    Object evaluate(AstNode expression) {
        return Expression.valueOf(expression, this);
    }

    @Override
    public Object resolveELExpression(String expression, int lineNumber) {
        return evaluate(expression);
    }

    private boolean isMarked(Node node) {
        return marksOrigins && !template.isCaptured(node);
    }
}
