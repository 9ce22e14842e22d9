package io.dtmigrate.print;

import io.dtmigrate.ast.Form.Gap;
import io.dtmigrate.ast.Src;
import io.dtmigrate.parse.Tokens;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Joins the output tokens, with the author's whitespace and comments between them.
 *
 * <p>"Gap n" is the text between source tokens n - 1 and n. Where two output tokens were neighbours in the source too,
 * their gap is copied. A comment whose neighbours were rewritten away is an "orphan": it is printed before the next
 * token that survives. Each comment is printed exactly once. Below, the call is rewritten and the comment stays beside
 * it:
 *
 * <pre>
 * SELECT ZEROIFNULL(a) -- in cents      SELECT COALESCE(a, 0) -- in cents
 * FROM t                                FROM t
 * </pre>
 */
final class Layout {
    private static final String OPERATORS = "+-*/<>=!|&^~%";

    private static final int DEEPEST = 50;
    private static final Pattern LINE_START = Pattern.compile("\n(?!\n)");

    private final Tokens tokens;
    private final String source;
    private final StringBuilder out;
    private final BitSet unprinted = new BitSet();
    private final BitSet orphans = new BitSet();
    private final BitSet used = new BitSet();
    private final String indent;

    /**
     * Prints the comments inside {@code span}, except those in {@code taken}: the parts that were printed separately.
     */
    Layout(Tokens tokens, Src span, List<Src> taken) {
        this.tokens = tokens;
        source = tokens.file().text();
        for (int gap = span.first() + 1; span.exists() && gap <= span.last(); gap++) {
            int from = tokens.end(gap - 1);
            int to = tokens.start(gap);
            if (to - from > 1 && Comments.holdsComment(source, from, to)) {
                unprinted.set(gap);
            }
        }
        out = new StringBuilder(span.exists() ? (tokens.end(span.last()) - tokens.start(span.first())) * 3 / 2 : 64);
        for (Src inner : taken) {
            unprinted.clear(inner.first() + 1, inner.last() + 1);
        }
        indent = span.exists() ? indentAt(tokens.start(span.first())) : "";
    }

    /** The text. In a query, a comment that no token follows goes above its line; else above the statement. */
    String join(OutputToken[] pieces, List<LongForms.Span> forms, boolean isQuery) {
        for (int i = 1; i < pieces.length; i++) {
            if (areNeighbours(pieces[i - 1], pieces[i])) {
                used.set(pieces[i].opens);
            }
        }
        orphans.or(unprinted);
        orphans.andNot(used);
        for (int i = 0; i < pieces.length; i++) {
            if (i > 0) {
                int before = out.length();
                // The comments on a definition's options end the line of our own options, not that of the AS.
                boolean flushed = i + 1 < pieces.length
                        && !orphans.isEmpty()
                        && pieces[i].gap == Gap.LINE
                        && pieces[i].opens < 0
                        && pieces[i].text.equalsIgnoreCase("AS")
                        && flushOrphans(pieces[i + 1].opens - 1);
                if (flushed) {
                    out.append(indent);
                } else {
                    between(pieces[i - 1], pieces[i], pieces);
                }
                separate(pieces[i - 1], before, pieces[i]);
            }
            pieces[i].offset = out.length();
            if (pieces[i].text.length() == 1) {
                out.append(pieces[i].end);
            } else {
                out.append(pieces[i].text);
            }
        }
        String text = out.toString();
        if (pieces.length == 0) {
            return unprinted.stream().mapToObj(gap -> comments(gap) + " \n").collect(Collectors.joining());
        } else if (forms.isEmpty() && unprinted.isEmpty() && !hasLongLine(text)) {
            return text;
        }
        SpacedTokens spaced = new SpacedTokens(pieces, text, indent);
        new LineBreaker(spaced, tokens, forms).run();
        // At the end of the text, a line comment would swallow the semicolon.
        unprinted.stream().forEach(gap -> spaced.commentAbove(isQuery ? nearest(gap, pieces) : 0, comments(gap)));
        return spaced.join();
    }

    private boolean hasLongLine(String text) {
        int start = -indent.length();
        for (int end = text.indexOf('\n');
                end >= 0 && end - start < LineBreaker.LIMIT;
                end = text.indexOf('\n', start)) {
            start = end + 1;
        }
        return text.length() - start >= LineBreaker.LIMIT;
    }

    /** The output token whose source is the last before this gap. */
    private static int nearest(int gap, OutputToken[] pieces) {
        int nearest = 0;
        for (int i = 1; i < pieces.length; i++) {
            nearest = pieces[i].opens < gap && pieces[i].opens > pieces[nearest].opens ? i : nearest;
        }
        return nearest;
    }

    private String comments(int gap) {
        StringBuilder comments = new StringBuilder();
        Comments.respell(source, tokens.end(gap - 1), tokens.start(gap), comments);
        return comments.toString().strip();
    }

    private static boolean areNeighbours(OutputToken a, OutputToken b) {
        return a.closes >= 0 && a.closes + 1 == b.opens;
    }

    private void between(OutputToken a, OutputToken b, OutputToken[] pieces) {
        int start = out.length();
        boolean keepsBreak = b.opens > 0 && !used.get(b.opens) && hasNewline(b.opens);
        if (keepsBreak) {
            used.set(b.opens);
            orphans.clear(b.opens);
        }
        boolean flushed = b.opens >= 0 && !orphans.isEmpty() && flushOrphans(b.opens);
        if (keepsBreak || areNeighbours(a, b)) {
            replay(b.opens, flushed);
        } else if (flushed) {
            out.append(indentAt(tokens.start(b.opens)));
        } else if (b.gap == Gap.INDENTED_LINE && a.end == '(' && b.opens > 0 && hasNewline(b.opens)) {
            // A further copy of a block is indented as the first.
            out.append('\n').append(indentAt(tokens.start(b.opens)));
        } else if (b.gap == Gap.LINE || b.gap == Gap.INDENTED_LINE) {
            String margin = b.margin.anchor() < 0 ? indent : indentOfLine(pieces[b.margin.anchor()].offset);
            out.append('\n').append(margin).append(b.gap == Gap.LINE || margin.length() > DEEPEST ? "" : "  ");
            return;
        } else if (b.gap == Gap.SPACE && a.end != '(' && a.end != '[') {
            out.append(' ');
        }
        if (b.margin.shift() > 0 && out.indexOf("\n", start) >= 0 && out.indexOf("/*", start) < 0) {
            String shifted = LINE_START.matcher(out.substring(start)).replaceAll("\n" + " ".repeat(b.margin.shift()));
            out.replace(start, out.length(), shifted);
        }
    }

    private void replay(int gap, boolean onNewLine) {
        int from = tokens.end(gap - 1);
        int to = tokens.start(gap);
        if (to == from && !onNewLine) {
            return;
        } else if (to - from == 1 && source.charAt(from) == ' ' && !onNewLine) {
            out.append(' ');
        } else if (unprinted.get(gap)) {
            unprinted.clear(gap);
            Comments.respell(source, from, to, out);
        } else if (onNewLine) {
            out.append(indentAt(to));
        } else if (!Comments.holdsComment(source, from, to)) {
            Comments.respell(source, from, to, out);
        } else {
            out.append(hasNewline(gap) ? "\n" + indentAt(to) : " ");
        }
    }

    /** Prints the orphaned comments up to this gap, each followed by a newline. Returns whether there were any. */
    private boolean flushOrphans(int upTo) {
        boolean any = false;
        for (int gap = orphans.nextSetBit(0); gap >= 0 && gap <= upTo; gap = orphans.nextSetBit(gap)) {
            orphans.clear(gap);
            unprinted.clear(gap);
            String text = comments(gap);
            out.append(any ? indentAt(tokens.start(gap)) : " ").append(text);
            out.append(text.endsWith("\\") ? " \n" : "\n");
            any = true;
        }
        return any;
    }

    /** Inserts a space where two tokens would fuse, as {@code -} and {@code -1} would into the comment {@code --1}. */
    private void separate(OutputToken a, int end, OutputToken b) {
        if (a.end == '(' || a.end == ',' || a.end == '.' || a.end == ')') {
            return;
        }
        char right = end < out.length() ? out.charAt(end) : b.text.charAt(0);
        if (right > ' ' && (isWordOrQuote(a.end) ? isWordOrQuote(right) : isOperator(a.end) && isOperator(right))) {
            out.insert(end, ' ');
        }
    }

    private static boolean isOperator(char c) {
        return OPERATORS.indexOf(c) >= 0;
    }

    private static boolean isWordOrQuote(char c) {
        return Character.isLetterOrDigit(c) || c == '_' || c == '\'' || c == '`' || c == '"' || c == '}' || c == '{';
    }

    private boolean hasNewline(int gap) {
        for (int at = tokens.end(gap - 1); at < tokens.start(gap); at++) {
            if (source.charAt(at) == '\n') {
                return true;
            }
        }
        return false;
    }

    /** The indentation of the output's line that holds this offset. */
    private String indentOfLine(int offset) {
        int start = out.lastIndexOf("\n", offset) + 1;
        int text = start;
        while (text < offset && (out.charAt(text) == ' ' || out.charAt(text) == '\t')) {
            text++;
        }
        return start == 0 ? indent : out.substring(start, text);
    }

    /** The spaces before an offset, if nothing else stands before it on its line. */
    private String indentAt(int offset) {
        int start = offset;
        while (start > 0 && (source.charAt(start - 1) == ' ' || source.charAt(start - 1) == '\t')) {
            start--;
        }
        return start == 0 || source.charAt(start - 1) == '\n' ? source.substring(start, offset) : "";
    }
}
