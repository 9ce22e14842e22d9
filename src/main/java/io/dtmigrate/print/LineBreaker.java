package io.dtmigrate.print;

import io.dtmigrate.ast.Src;
import io.dtmigrate.parse.Tokens;
import io.dtmigrate.print.BreakPoints.Cuts;
import io.dtmigrate.print.BreakPoints.Inside;
import io.dtmigrate.print.BreakPoints.Rank;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Lays out the long forms, and breaks any other line that the translation made too long. It breaks a line between its
 * outermost parts, then each part that is still too long, and so on.
 *
 * <pre>
 * -- Snowflake: v:a::INT
 * IF(
 *   JSON_TYPE(...) IN (...),
 *   CAST(ROUND(...) AS BIGINT),
 *   COALESCE(...)
 * ) AS a,
 * </pre>
 */
final class LineBreaker {
    /** A line of this width is too long, since a semicolon may follow it. */
    static final int LIMIT = 160;

    /** The width of a part that is read at a glance. */
    static final int SHORT = 50;

    /** The width that a broken line aims for. */
    static final int WIDTH = 120;

    private static final int DEEPEST_INDENT = 60;

    /** What follows these words at the start of a line is indented under them. */
    private static final Set<String> LEADS = Set.of(
            "SELECT",
            "FROM",
            "WHERE",
            "HAVING",
            "QUALIFY",
            "GROUP",
            "ORDER",
            "PARTITION",
            "ON",
            "WHEN",
            "THEN",
            "ELSE",
            "SET",
            "VALUES");

    private final SpacedTokens tokens;
    private final Tokens source;
    private final List<LongForms.Span> forms;
    private final BreakPoints points;
    private final boolean[] inForm;

    /** The tokens inside a long form that follow a comment and a line break. */
    private final BitSet commented = new BitSet();

    /** For each token, the width of all before it, as if they stood on one line. */
    private final int[] widths;

    LineBreaker(SpacedTokens tokens, Tokens source, List<LongForms.Span> forms) {
        this.tokens = tokens;
        this.source = source;
        this.forms = forms;
        points = new BreakPoints(tokens);
        inForm = new boolean[tokens.size() + 1];
        for (LongForms.Span form : forms) {
            // Those inside another form come after it, and are marked already.
            if (form.from() + 1 < form.to() && !inForm[form.from() + 1]) {
                Arrays.fill(inForm, form.from() + 1, form.to(), true);
            }
        }
        widths = new int[tokens.size() + 1];
        for (int i = 0; i < tokens.size(); i++) {
            if (inForm[i]) {
                tokens.closeUp(i);
                if (tokens.hasNewline(i)) {
                    commented.set(i);
                }
            }
            int gap = tokens.hasNewline(i) ? 0 : tokens.gapLength(i);
            widths[i + 1] = widths[i] + gap + tokens.width(i);
        }
    }

    void run() {
        String indent = tokens.indent(0);
        int from = 0;
        boolean holdsForm = false;
        for (int to = 1; to <= tokens.size(); to++) {
            holdsForm |= inForm[to - 1];
            if (to == tokens.size() || (tokens.hasNewline(to) && !inForm[to])) {
                line(from, to, indent, holdsForm);
                holdsForm = false;
                from = to;
                indent = to == tokens.size() ? "" : tokens.indent(to);
            }
        }
        if (!forms.isEmpty()) {
            label();
        }
    }

    private void line(int from, int to, String indent, boolean holdsForm) {
        int code = indent.length() + width(from, to);
        String remark = to < tokens.size() ? firstLine(tokens.gap(to)) : "";
        int whole = code + remark.length();
        boolean tooLong = whole >= LIMIT && whole > sourceWidth(from, to);
        if (holdsForm || (tooLong && code >= LIMIT)) {
            split(from, to, indent);
        }
        int last = tooLong && remark.strip().startsWith("--") ? Math.max(from, tokens.lineStart(to - 1)) : 0;
        if (last > 0 && tokens.indent(last).length() + width(last, to) + remark.length() > LIMIT) {
            tokens.setGap(to, tokens.gap(to).substring(remark.length()));
            tokens.commentAbove(last, remark.strip());
        }
    }

    /** The width of the longest of the author's lines that these tokens come from. */
    private int sourceWidth(int from, int to) {
        String text = source.file().text();
        int widest = 0;
        int start = 0;
        int end = 0;
        for (int i = from; i < to; i++) {
            int at = tokens.piece(i).opens < 0 ? -1 : source.start(tokens.piece(i).opens);
            if (at >= 0 && (at < start || at >= end)) {
                start = text.lastIndexOf('\n', at) + 1;
                end = text.indexOf('\n', at) < 0 ? text.length() : text.indexOf('\n', at);
                widest = Math.max(widest, end - start);
            }
        }
        return widest;
    }

    private void split(int from, int to, String indent) {
        // The text can follow other text on its first line, where a label has no place.
        boolean lacksLabel = from == 0 && forms.stream().anyMatch(form -> form.labelled() && form.from() < to);
        if (fits(from, to, WIDTH - indent.length()) && !lacksLabel) {
            return;
        }
        Cuts cuts = points.cuts(from, to);
        Inside inside = points.largest(from, to);
        boolean isOperator = cuts.rank().compareTo(Rank.AND) > 0;
        if (inside != null && (cuts.starts().isEmpty() || (isOperator && dominates(from, inside, to, indent)))) {
            open(from, innermost(from, inside, to, indent), to, indent);
        } else if (!cuts.starts().isEmpty()) {
            cut(from, cuts, to, indent);
        } else {
            commented.get(from + 1, to).stream().forEach(at -> tokens.breakBefore(from + 1 + at, deeper(indent)));
        }
    }

    /** Lets brackets that only wrap others share their lines, as in {@code CAST(ROUND(COALESCE(}. */
    private Inside innermost(int from, Inside outer, int to, String indent) {
        Inside inside = outer;
        while (!fits(inside.from(), inside.to(), WIDTH - deeper(indent).length())) {
            Inside next = points.largest(inside.from(), inside.to());
            Rank rank = points.cuts(inside.from(), inside.to()).rank();
            boolean wraps = rank == Rank.ITEM || rank.compareTo(Rank.AND) > 0;
            if (next == null || !wraps || !dominates(from, next, to, indent)) {
                break;
            }
            inside = next;
        }
        return inside;
    }

    /** Whether what stands around these brackets is short, and what they hold needs several lines anyway. */
    private boolean dominates(int from, Inside inside, int to, String indent) {
        return fits(from, inside.from(), SHORT)
                && fits(inside.to(), to, SHORT)
                && !fits(inside.from(), inside.to(), WIDTH - SHORT / 2 - indent.length());
    }

    private void open(int from, Inside inside, int to, String indent) {
        split(from, inside.from(), indent);
        tokens.breakBefore(inside.from(), deeper(indent));
        split(inside.from(), inside.to(), deeper(indent));
        if (inside.to() < to) {
            tokens.breakBefore(inside.to(), indent);
            split(inside.to(), to, indent);
        }
    }

    private void cut(int from, Cuts cuts, int to, String indent) {
        Rank rank = cuts.rank();
        String first = tokens.word(from);
        boolean continuesAuthor = rank.compareTo(Rank.AND) > 0 && !inForm[from];
        boolean hangs = rank == Rank.CONSEQUENCE
                || continuesAuthor
                || (rank.compareTo(Rank.BRANCH) > 0 && LEADS.contains(first))
                || (rank == Rank.AND && first.equals("OR"));
        String next = hangs ? deeper(indent) : indent;
        List<Integer> ends = new ArrayList<>(cuts.starts());
        ends.add(to);
        boolean fills = rank.compareTo(Rank.AND) > 0
                || (rank == Rank.ITEM && !first.equals("SELECT") && (inForm[from] || areShort(from, ends)));
        int start = from;
        for (int i = 0; i < ends.size(); i++) {
            String own = start == from ? indent : next;
            int end = ends.get(i);
            boolean takesNext = fills && end < to && fits(start, ends.get(i + 1), WIDTH - own.length());
            if (!takesNext || (rank == Rank.ITEM && width(end, ends.get(i + 1)) > SHORT)) {
                split(start, end, own);
                if (end < to) {
                    tokens.breakBefore(end, next);
                }
                start = end;
            }
        }
    }

    private boolean areShort(int from, List<Integer> ends) {
        return IntStream.range(0, ends.size())
                .allMatch(i -> width(i == 0 ? from : ends.get(i - 1), ends.get(i)) <= SHORT / 2);
    }

    /** Names each long form above its first line. Of those that start on one line, the outermost names the rest. */
    private void label() {
        Function<Src, String> labels = LongForms.labels(source);
        Set<Src> named = new HashSet<>();
        int outermostEnd = 0;
        int lastLine = 0;
        int lastEnd = 0;
        for (LongForms.Span form : forms) {
            if (form.from() >= outermostEnd) {
                outermostEnd = form.to();
                named.clear();
            }
            int line = tokens.lineStart(form.from());
            if (form.labelled() && named.add(form.src()) && line > 0 && (line != lastLine || form.from() >= lastEnd)) {
                tokens.commentAbove(line, labels.apply(form.src()));
                lastLine = line;
                lastEnd = form.to();
            }
        }
    }

    private boolean fits(int from, int to, int room) {
        int comment = commented.nextSetBit(from + 1);
        return from >= to || (width(from, to) <= room && (comment < 0 || comment >= to));
    }

    private int width(int from, int to) {
        return widths[to] - widths[from + 1] + tokens.width(from);
    }

    private static String deeper(String indent) {
        return indent.length() < DEEPEST_INDENT ? indent + "  " : indent;
    }

    private static String firstLine(String text) {
        int end = text.indexOf('\n');
        return end < 0 ? text : text.substring(0, end);
    }
}
