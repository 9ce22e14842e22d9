package io.dtmigrate.input.jinja;

import io.dtmigrate.input.values.TemplateFault;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/** The parts of a template with their places, for code that edits it. */
public record TemplateOutline(List<Part> parts, List<Block> blocks) {
    private static final Set<String> BLOCKS =
            Set.of("if", "for", "with", "macro", "call", "filter", "snapshot", "test", "materialization", "docs");

    /** What a part is: SQL, {@code {{ x }}}, {@code {% x %}} or {@code {# x #}}. */
    public enum Role {
        TEXT,
        EXPRESSION,
        TAG,
        COMMENT
    }

    /** One part. Its range includes its delimiters, and its content does not. */
    public record Part(Role role, int start, int end, String content) {}

    /** A tag such as {@code for}, from its start to the end of its {@code endfor}. */
    public record Block(String tag, int start, int end) {
        public boolean holds(int offset) {
            return start <= offset && offset < end;
        }
    }

    /** Throws a {@link io.dtmigrate.input.values.TemplateFault} if a delimiter is never closed. */
    public static TemplateOutline of(String text) {
        List<Part> parts = new ArrayList<>();
        List<Block> blocks = new ArrayList<>();
        Deque<TemplatePiece> open = new ArrayDeque<>();
        for (TemplatePiece piece : TemplatePiece.scan(text)) {
            int end = endOf(piece, text);
            parts.add(new Part(Role.valueOf(piece.kind().name()), piece.offset(), end, piece.content()));
            String tag = piece.name();
            if (BLOCKS.contains(tag) || (tag.equals("set") && !piece.content().contains("="))) {
                open.push(piece);
            } else if (!open.isEmpty() && tag.equals("end" + open.peek().name())) {
                blocks.add(new Block(tag.substring("end".length()), open.pop().offset(), end));
            }
        }
        return new TemplateOutline(parts, blocks);
    }

    public static boolean isWellFormed(String text) {
        try {
            TemplatePiece.scan(text);
            return true;
        } catch (TemplateFault fault) {
            return false;
        }
    }

    /** The blocks around an offset, innermost first. */
    public List<Block> around(int offset) {
        return blocks.stream().filter(block -> block.holds(offset)).toList();
    }

    static int endOf(TemplatePiece piece, String text) {
        if (piece.kind() == TemplatePiece.Kind.TEXT) {
            return piece.offset() + piece.content().length();
        }
        int content = text.indexOf(piece.content(), piece.offset() + 2);
        String closer = switch (piece.kind()) {
            case EXPRESSION -> "}}";
            case TAG -> "%}";
            default -> "#}";
        };
        return text.indexOf(closer, content + piece.content().length()) + 2;
    }
}
