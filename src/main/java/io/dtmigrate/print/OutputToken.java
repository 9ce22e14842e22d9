package io.dtmigrate.print;

import io.dtmigrate.ast.Form.Gap;

/** One output token. {@code opens} and {@code closes} are the first and last source tokens that it replaces, or -1. */
final class OutputToken {
    final String text;

    /** The last character of its text. */
    final char end;

    final Gap gap;
    final int opens;
    final Margin margin;

    /** Whether it is a keyword or a symbol, and not a name or a constant. */
    final boolean isSyntax;

    int closes;

    /** Where it starts in the printed text. */
    int offset;

    /**
     * How a line that starts at a token is indented.
     *
     * @param anchor the output token to whose line our own line breaks return; -1 for the start of the statement
     * @param shift the spaces that are added to the author's indentation
     */
    record Margin(int anchor, int shift) {
        static final Margin NONE = new Margin(-1, 0);
    }

    OutputToken(String text, boolean isSyntax, Gap gap, Margin margin, int opens, int closes) {
        this.text = text;
        end = text.isEmpty() ? ' ' : text.charAt(text.length() - 1);
        this.isSyntax = isSyntax;
        this.gap = gap;
        this.margin = margin;
        this.opens = opens;
        this.closes = closes;
    }

    boolean is(char symbol) {
        return end == symbol && isSyntax && text.length() == 1;
    }

    /** Whether it is this keyword, in any letter case. */
    boolean is(String keyword) {
        return isSyntax && end >= 'A' && text.length() == keyword.length() && text.equalsIgnoreCase(keyword);
    }
}
