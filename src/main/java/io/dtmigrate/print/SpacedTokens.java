package io.dtmigrate.print;

import java.util.List;
import java.util.Locale;

/** Printed tokens, and the white space and comments before each, which can still be changed. */
final class SpacedTokens {
    private final OutputToken[] pieces;
    private final String[] gaps;
    private final String[] words;
    private final String firstIndent;

    /** Takes apart a text that holds each token at its offset. */
    SpacedTokens(OutputToken[] pieces, String text, String firstIndent) {
        this.pieces = pieces;
        this.firstIndent = firstIndent;
        gaps = new String[pieces.length];
        words = new String[pieces.length];
        int end = 0;
        for (int i = 0; i < pieces.length; i++) {
            boolean isSpace = pieces[i].offset == end + 1 && text.charAt(end) == ' ';
            gaps[i] = isSpace ? " " : text.substring(end, pieces[i].offset);
            end = pieces[i].offset + pieces[i].text.length();
            words[i] = pieces[i].isSyntax ? upper(pieces[i].text) : "";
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

    /** A keyword or symbol in upper case; empty for a name, a constant or an index past either end. */
    String word(int index) {
        return index < 0 || index >= words.length ? "" : words[index];
    }

    String gap(int index) {
        return gaps[index];
    }

    void setGap(int index, String gap) {
        gaps[index] = gap;
    }

    boolean hasNewline(int index) {
        return gaps[index].indexOf('\n') >= 0;
    }

    /** Leaves one space at most before a token, unless a comment stands there. */
    void closeUp(int index) {
        if (gaps[index].isBlank() && !gaps[index].isEmpty()) {
            boolean tight = "([".indexOf(pieces[index - 1].end) >= 0
                    || List.of(")", "]", ",").contains(word(index));
            gaps[index] = tight ? "" : " ";
        }
    }

    /** Starts a line with this token. Comments before it stay, at the end of the last line or on their own. */
    void breakBefore(int index, String indent) {
        String gap = gaps[index];
        String line = "\n" + indent;
        String comments = gap.strip();
        if (comments.isEmpty()) {
            gaps[index] = line;
            return;
        }
        boolean ownLine = gap.substring(0, gap.indexOf(comments)).contains("\n");
        if (!comments.contains("/*")) {
            comments = comments.replaceAll("\n\\s*", line);
        }
        gaps[index] = (ownLine ? line : " ") + comments + (comments.endsWith("\\") ? " " : "") + line;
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
        return gaps[index].substring(gaps[index].lastIndexOf('\n') + 1);
    }

    /** Puts a comment on its own line, above the line of this token. */
    void commentAbove(int index, String comment) {
        int start = lineStart(index);
        gaps[start] += comment + (comment.endsWith("\\") ? " \n" : "\n") + indent(start);
    }

    /** The whole text. Each token gets its new offset. */
    String join() {
        StringBuilder out = new StringBuilder(pieces.length * 8);
        for (int i = 0; i < pieces.length; i++) {
            pieces[i].offset = out.append(gaps[i]).length();
            out.append(pieces[i].text);
        }
        return out.toString();
    }
}
