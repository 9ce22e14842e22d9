package io.dtmigrate.ast;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A piece of the target's SQL, such as {@code CAST(_ AS DATE)}: fixed tokens, and slots for nodes. It is the result
 * of lowering, and is never lowered again.
 */
public record Form(Src src, Precedence precedence, List<Part> parts) implements Expr, Relation, Query.Body {
    /** The white space before a part, unless the source's own spacing is kept there. */
    public enum Gap {
        NONE,
        SPACE,
        LINE,
        INDENTED_LINE
    }

    /** A token or a slot. */
    public sealed interface Part {
        Gap gap();
    }

    /** A keyword, a number or punctuation. Never the user's text, which needs a node so that it is encoded. */
    public record Token(Gap gap, String text) implements Part {}

    /** A node, in parentheses if it binds more loosely than the slot needs. */
    public record Slot(Gap gap, Node node, Precedence needs) implements Part {}

    /** Fills a {@link SqlTemplate} whose holes are {@code $1}, {@code $2} and so on. */
    public static Form of(String template, @Nullable Object... values) {
        SqlTemplate parsed = SqlTemplate.of(template);
        List<String> holes = parsed.holes();
        @Nullable Object[] ordered = new Object[holes.size()];
        for (int i = 0; i < ordered.length; i++) {
            ordered[i] = values[Integer.parseInt(holes.get(i)) - 1];
        }
        return parsed.fill(ordered);
    }

    /** Puts a node in another's position, so that the spacing and comments around the original are kept. */
    public static Form replacing(Node original, Node replacement) {
        if (replacement instanceof Form form && !form.src.exists()) {
            return form.at(original.src());
        }
        Precedence precedence = replacement instanceof Expr expr ? expr.precedence() : Precedence.PRIMARY;
        // Loops over parts are quicker when all forms have one class of list.
        List<Part> parts = new ArrayList<>(1);
        parts.add(new Slot(Gap.NONE, replacement, Precedence.ANY));
        return new Form(original.src(), precedence, parts);
    }

    /** Nodes one after another, with no commas. */
    public static Form sequence(Gap between, List<? extends Node> nodes) {
        List<Part> parts = new ArrayList<>();
        nodes.forEach(node -> parts.add(new Slot(between, node, Precedence.ANY)));
        return new Form(Src.NONE, Precedence.ANY, parts);
    }

    public Form at(Src place) {
        return new Form(place, precedence, parts);
    }

    @Override
    public Node map(Mapper m) {
        List<Part> mapped = new ArrayList<>(parts.size());
        for (Part part : parts) {
            mapped.add(part instanceof Slot slot ? new Slot(slot.gap, m.one(slot.node), slot.needs) : part);
        }
        return new Form(src, precedence, mapped);
    }
}
