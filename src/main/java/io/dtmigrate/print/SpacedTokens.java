package io.dtmigrate.print;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Printed tokens, and the white space and comments before each, which can still be changed. */
final class SpacedTokens {
    private final OutputToken[] pieces;
    private final String text;

    /** The gaps that were changed. The others are read from the text, since most lines stay as they are. */
    private final @Nullable String[] gaps;

    private final @Nullable String[] words;
    private final boolean[] hasNewline;
    private final int[] widths;
    private final String firstIndent;

    /** Takes apart a text that holds each token at its offset. */
    SpacedTokens(OutputToken[] pieces, String text, String firstIndent) {
        this.pieces = pieces;
        this.text = text;
        this.firstIndent = firstIndent;
        gaps = new String[pieces.length];
        words = new String[pieces.length];
        hasNewline = new boolean[pieces.length];
        widths = new int[pieces.length];
        int newline = text.indexOf('\n');
        for (int i = 0; i < pieces.length; i++) {
            int offset = pieces[i].offset;
            hasNewline[i] = newline >= 0 && newline < offset;
            newline = hasNewline[i] ? text.indexOf('\n', offset) : newline;
            int end = offset + pieces[i].text.length();
            boolean hasLines = newline >= 0 && newline < end;
            widths[i] = (hasLines ? newline : end) - offset;
            newline = hasLines ? text.indexOf('\n', end) : newline;
        }
    }

    private static String upper(String text) {
        return text.length() == 1 && text.charAt(0) < 'a' ? text : text.toUpperCase(Locale.ROOT);
    }

    int size() {
        return pieces.length;
    }

    OutputToken piece(int index) {
        return pieces[index];
    }

    /** The width of a token, or of its first line if it has several. */
    int width(int index) {
        return widths[index];
    }

    /** A keyword or symbol in upper case; empty for a name, a constant or an index past either end. */
    String word(int index) {
        if (index < 0 || index >= words.length || !pieces[index].isSyntax) {
            return "";
        }
        String word = words[index];
        if (word == null) {
            word = upper(pieces[index].text);
            words[index] = word;
        }
        return word;
    }

    String gap(int index) {
        String changed = gaps[index];
        return changed != null ? changed : text.substring(gapStart(index), pieces[index].offset);
    }

    int gapLength(int index) {
        String changed = gaps[index];
        return changed != null ? changed.length() : pieces[index].offset - gapStart(index);
    }

    private int gapStart(int index) {
        return index == 0 ? 0 : pieces[index - 1].offset + pieces[index - 1].text.length();
    }

    void setGap(int index, String gap) {
        gaps[index] = gap;
        hasNewline[index] = gap.indexOf('\n') >= 0;
    }

    boolean hasNewline(int index) {
        return hasNewline[index];
    }

    /** Leaves one space at most before a token, unless a comment stands there. */
    void closeUp(int index) {
        int length = gapLength(index);
        boolean isSpace = length == 1 && gaps[index] == null && text.charAt(pieces[index].offset - 1) == ' ';
        if (isSpace || (length > 0 && gap(index).isBlank())) {
            boolean tight = "([".indexOf(pieces[index - 1].end) >= 0
                    || pieces[index].is(')')
                    || pieces[index].is(']')
                    || pieces[index].is(',');
            if (tight || !isSpace) {
                setGap(index, tight ? "" : " ");
            }
        }
    }

    /** Starts a line with this token. Comments before it stay, at the end of the last line or on their own. */
    void breakBefore(int index, String indent) {
        String gap = gap(index);
        String line = "\n" + indent;
        String comments = gap.strip();
        if (comments.isEmpty()) {
            setGap(index, line);
            return;
        }
        boolean ownLine = gap.substring(0, gap.indexOf(comments)).contains("\n");
        if (!comments.contains("/*")) {
            comments = comments.replaceAll("\n\\s*", line);
        }
        setGap(index, (ownLine ? line : " ") + comments + (comments.endsWith("\\") ? " " : "") + line);
    }

    /** The first token of this token's line. */
    int lineStart(int index) {
        int at = index;
        while (at > 0 && !(hasNewline(at) && afterNewline(at).isBlank())) {
            at--;
        }
        return at;
    }

    /** The white space at the start of the line that begins in the gap before this token. */
    String indent(int index) {
        if (!hasNewline(index)) {
            return firstIndent;
        }
        String last = afterNewline(index);
        return last.substring(0, last.length() - last.stripLeading().length());
    }

    private String afterNewline(int index) {
        String gap = gap(index);
        return gap.substring(gap.lastIndexOf('\n') + 1);
    }

    /** Puts a comment on its own line, above the line of this token. */
    void commentAbove(int index, String comment) {
        int start = lineStart(index);
        setGap(start, gap(start) + comment + (comment.endsWith("\\") ? " \n" : "\n") + indent(start));
    }

    /** The whole text. Each token gets its new offset. */
    String join() {
        StringBuilder out = new StringBuilder(text.length() * 3 / 2);
        int copied = 0;
        int end = 0;
        for (int i = 0; i < pieces.length; i++) {
            int offset = pieces[i].offset;
            String changed = gaps[i];
            if (changed != null) {
                out.append(text.substring(copied, end)).append(changed);
                copied = offset;
            }
            end = offset + pieces[i].text.length();
            pieces[i].offset = out.length() + offset - copied;
        }
        return out.append(text.substring(copied, end)).toString();
    }
}
