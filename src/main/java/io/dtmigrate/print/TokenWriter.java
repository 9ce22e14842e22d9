package io.dtmigrate.print;

import io.dtmigrate.ast.Form.Gap;
import io.dtmigrate.ast.Src;
import io.dtmigrate.parse.Tokens;
import java.util.ArrayList;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Collects output tokens, and matches each to its source token, so that {@code select} stays in lower case and keeps
 * its line. A wrong match can look odd but cannot change the meaning: the source supplies only letter case, synonyms
 * and spacing.
 */
final class TokenWriter {
    private static final int MAX_PIECES = 3_000_000;

    private static final int MOST_SHIFT = 40;

    /** How many dropped or replaced words a match can step over. */
    private static final int SKIPPED_WORDS = 2;

    final ArrayList<OutputToken> pieces = new ArrayList<>(128);

    private final Tokens tokens;
    private final boolean lowerCase;
    private Gap gap = Gap.SPACE;
    private OutputToken.Margin margin = OutputToken.Margin.NONE;
    private int opens = -1;
    private int cursor = 0;
    private int first = 0;
    private int last = -1;

    TokenWriter(Tokens tokens) {
        this.tokens = tokens;
        String opening = tokens.text(0);
        lowerCase = tokens.isWord(0) && opening.equals(opening.toLowerCase(Locale.ROOT));
    }

    /** What {@link #leave} restores. */
    record Outer(int cursor, int first, int last, int opens, int pieces) {}

    /** Starts matching within a node's source span. A node that a rule built has none, and keeps its parent's. */
    @Nullable
    Outer enter(Src src) {
        if (!src.exists()) {
            return null;
        }
        Outer outer = new Outer(cursor, first, last, opens, pieces.size());
        cursor = src.first();
        first = src.first();
        last = src.last();
        opens = opens < 0 ? first : opens;
        return outer;
    }

    void leave(@Nullable Outer outer) {
        if (outer == null) {
            return;
        }
        if (pieces.size() > outer.pieces) {
            pieces.get(pieces.size() - 1).closes = last;
        } else {
            opens = outer.opens;
        }
        cursor = first >= outer.first && last <= outer.last ? last + 1 : outer.cursor;
        first = outer.first;
        last = outer.last;
    }

    /** Sets the whitespace before the next token. The source's own wins where there is any. */
    TokenWriter gap(Gap next) {
        gap = next;
        return this;
    }

    /** Makes our own line breaks return to the line of the last token. Returns what {@link #restore} takes. */
    OutputToken.Margin anchor() {
        return anchorAt(pieces.size() - 1);
    }

    /** The same, for the line of an earlier token. */
    OutputToken.Margin anchorAt(int piece) {
        OutputToken.Margin outer = margin;
        margin = new OutputToken.Margin(piece, outer.shift());
        return outer;
    }

    OutputToken.Margin margin() {
        return margin;
    }

    /** Indents the author's lines by one more level. Returns what {@link #restore} takes. */
    OutputToken.Margin shift() {
        OutputToken.Margin outer = margin;
        margin = new OutputToken.Margin(outer.anchor(), Math.min(outer.shift() + 2, MOST_SHIFT));
        return outer;
    }

    void restore(OutputToken.Margin outer) {
        margin = outer;
    }

    TokenWriter tight() {
        return gap(Gap.NONE);
    }

    /** A keyword or symbol, in the author's letter case. */
    void token(String text) {
        int match = find(text);
        if (match < 0) {
            fresh(text);
        } else {
            cursor = match + 1;
            boolean same = (text.length() == 1 && text.charAt(0) < 'A')
                    || tokens.file().text().startsWith(text, tokens.start(match));
            add(same ? text : tokens.text(match), true, match);
        }
    }

    /** A keyword that a rewrite added, which must not be matched to a source token. */
    void fresh(String text) {
        add(lowerCase ? text.toLowerCase(Locale.ROOT) : text, true, -1);
    }

    /** A keyword matched to the token just before a node, as FROM is after a select list that was rewritten. */
    void tokenBefore(String word, Src next) {
        if (next.first() > first && next.first() <= last && tokens.is(next.first() - 1, word)) {
            cursor = next.first() - 1;
        }
        token(word);
    }

    void words(String text) {
        int start = 0;
        for (int space = text.indexOf(' '); space >= 0; space = text.indexOf(' ', start)) {
            token(text.substring(start, space));
            start = space + 1;
        }
        token(text.substring(start));
    }

    /** A noise word, such as OUTER in {@code LEFT OUTER JOIN}. It is printed only if the author wrote it. */
    void optional(String word) {
        if (isNext(word)) {
            token(word);
        }
    }

    /** Whether the author began a line with this node. */
    boolean startsLine(Src src) {
        String source = tokens.file().text();
        int at = src.exists() ? tokens.start(src.first()) - 1 : -1;
        while (at >= 0 && (source.charAt(at) == ' ' || source.charAt(at) == '\t')) {
            at--;
        }
        return at >= 0 && source.charAt(at) == '\n';
    }

    boolean isNext(String word) {
        return cursor <= last && tokens.is(cursor, word);
    }

    /** A name or a constant, already quoted and escaped. */
    void text(String text) {
        add(text, false, -1);
    }

    private int find(String text) {
        for (int at = cursor; at <= Math.min(last, cursor + SKIPPED_WORDS); at++) {
            if (tokens.is(at, text)) {
                return at;
            }
            if (!tokens.isWord(at)) {
                break;
            }
        }
        return first == 0 && last == tokens.size() - 1 && text.equals(")") ? closingParenthesis() : -1;
    }

    /** Finds the {@code )} of a CREATE TABLE's column list, past any constraints that the translation left out. */
    private int closingParenthesis() {
        int depth = 0;
        for (int at = cursor; at <= last; at++) {
            depth += tokens.nesting(at);
            if (depth < 0) {
                return at;
            }
        }
        return -1;
    }

    private void add(String text, boolean isSyntax, int match) {
        if (pieces.size() == MAX_PIECES) {
            throw new TooLargeException();
        }
        pieces.add(new OutputToken(text, isSyntax, gap, margin, opens >= 0 ? opens : match, match));
        opens = -1;
        gap = Gap.SPACE;
    }
}
