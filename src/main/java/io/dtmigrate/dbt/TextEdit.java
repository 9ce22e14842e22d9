package io.dtmigrate.dbt;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/**
 * New text in the place of a range.
 *
 * @param side for an insertion, which neighbour it belongs to
 */
record TextEdit(int start, int end, Side side, String text) {
    /** In the order in which edits at one offset apply. */
    enum Side {
        /** After what stands to its left, as in {@code x} and {@code NULLS FIRST}. */
        LEFT,
        /** Before what stands to its right, as in {@code CAST(} and {@code x}. */
        RIGHT,
        IN_PLACE
    }

    static TextEdit replacing(int start, int end, String text) {
        return new TextEdit(start, end, Side.IN_PLACE, text);
    }

    static TextEdit inserting(int at, String text) {
        return new TextEdit(at, at, Side.RIGHT, text);
    }

    TextEdit withText(String other) {
        return new TextEdit(start, end, side, other);
    }

    /** An edit that lies within an earlier one is left out. Overlapping removals join. */
    static String apply(String text, Collection<TextEdit> edits) {
        List<TextEdit> ordered = edits.stream()
                .distinct()
                .sorted(Comparator.comparingInt(TextEdit::start)
                        .thenComparing(TextEdit::side)
                        .thenComparingInt(edit -> -edit.end))
                .toList();
        StringBuilder out = new StringBuilder();
        int done = 0;
        for (TextEdit edit : ordered) {
            if (edit.start >= done) {
                out.append(text, done, edit.start).append(edit.text);
            }
            done = Math.max(done, edit.end);
        }
        return out.append(text, done, text.length()).toString();
    }

    /** What of some edits falls in a range, counted from its start. A replacement's text goes where it starts. */
    static List<TextEdit> within(List<TextEdit> edits, int from, int to) {
        List<TextEdit> clipped = new ArrayList<>(0);
        for (TextEdit edit : edits) {
            boolean inside = switch (edit.side) {
                case LEFT -> from < edit.start && edit.start <= to;
                case RIGHT -> from <= edit.start && edit.start < to;
                case IN_PLACE -> Math.max(from, edit.start) < Math.min(to, edit.end);
            };
            if (inside) {
                clipped.add(new TextEdit(
                        Math.max(from, edit.start) - from,
                        Math.min(to, edit.end) - from,
                        edit.side,
                        edit.start < from ? "" : edit.text));
            }
        }
        return clipped;
    }
}
