package io.dtmigrate.input.jinja;

import com.hubspot.jinjava.tree.Node;
import com.hubspot.jinjava.tree.TagNode;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.source.SourceFile;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * A template, parsed by Jinjava. Text and expressions are given to it as tags too, so that each node maps to one {@link
 * TemplatePiece}, which knows its offset.
 */
final class Template {
    /** Blocks whose output becomes a value in the template, and so must not hold the marks of {@link Origins}. */
    private static final Set<String> CAPTURING = Set.of("macro", "call", "filter", "set");

    private static final Set<String> BLOCKS = Set.of("if", "for", "with", "macro", "call", "filter", "snapshot");

    /** The tags without a body that a template may use. */
    private static final Set<String> STATEMENTS = Set.of("set", "do", "break", "continue", "include", "import", "from");

    private final SourceFile file;
    private final Node root;
    private final Map<Node, TemplatePiece> pieces = new IdentityHashMap<>();
    private final Map<Node, Boolean> captured = new IdentityHashMap<>();

    Template(SourceFile file, List<TemplatePiece> all, Function<String, Node> parser) {
        this.file = file;
        checkBlocks(all);
        StringBuilder tags = new StringBuilder();
        for (TemplatePiece piece : all) {
            String tag = piece.kind() == TemplatePiece.Kind.TAG ? piece.content() : Tags.OUTPUT;
            tags.append("{% ").append(tag).append(" %}");
        }
        root = parser.apply(tags.toString());
        pair(root, all.stream().filter(piece -> !piece.name().startsWith("end")).iterator(), false);
    }

    SourceFile file() {
        return file;
    }

    List<Node> nodes() {
        return root.getChildren();
    }

    TemplatePiece pieceOf(Node node) {
        TemplatePiece piece = pieces.get(node);
        return piece != null ? piece : new TemplatePiece(TemplatePiece.Kind.TEXT, 0, "");
    }

    boolean isCaptured(Node node) {
        return captured.getOrDefault(node, true);
    }

    private void pair(Node parent, Iterator<TemplatePiece> remaining, boolean inCapture) {
        for (Node node : parent.getChildren()) {
            if (node instanceof TagNode) {
                pieces.put(node, remaining.next());
                captured.put(node, inCapture);
                pair(node, remaining, inCapture || CAPTURING.contains(node.getName()));
            }
        }
    }

    /** Checks that blocks are known and balanced. Jinjava would too, but with offsets into our rewritten text. */
    private static void checkBlocks(List<TemplatePiece> all) {
        Deque<TemplatePiece> open = new ArrayDeque<>();
        for (TemplatePiece piece : all) {
            String name = piece.name();
            String within = open.isEmpty() ? "" : open.peek().name();
            if (name.startsWith("end") || name.equals("else") || name.equals("elif")) {
                boolean branch = name.startsWith("el") && (within.equals("if") || (within + name).equals("forelse"));
                if (!within.isEmpty() && name.equals("end" + within)) {
                    open.pop();
                } else if (!branch) {
                    throw new TemplateFault("this " + name + " belongs to no open block").at(piece.offset());
                }
            } else if (BLOCKS.contains(name)
                    || (name.equals("set") && !piece.content().contains("="))) {
                open.push(piece);
            } else if (piece.kind() == TemplatePiece.Kind.TAG && !STATEMENTS.contains(name)) {
                throw new TemplateFault("the tag '" + name + "' is not supported").at(piece.offset());
            }
        }
        if (!open.isEmpty()) {
            throw new TemplateFault("this " + open.peek().name() + " is never closed")
                    .at(open.peek().offset());
        }
    }
}
