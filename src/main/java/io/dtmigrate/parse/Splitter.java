package io.dtmigrate.parse;

import io.dtmigrate.ast.Verb;
import io.dtmigrate.parse.grammar.SnowflakeLexer;
import io.dtmigrate.source.SourceFile;
import java.util.function.BiConsumer;

/** Cuts a file into statements: at semicolons outside blocks, where one is missing, and around text that is not SQL. */
public final class Splitter {
    /** Enough tokens to read any head, with a name of three parts. */
    private static final int LOOKAHEAD = 20;

    private final SourceFile file;
    private final String text;
    private final Scanner scanner;
    private final Tokens tokens;

    private Splitter(SourceFile file) {
        this.file = file;
        text = file.text();
        scanner = new Scanner(file);
        tokens = new Tokens(file, text.length());
    }

    /** Gives each fragment in order, with its tokens. A fragment that is too long has only its first few. */
    public static void split(SourceFile file, BiConsumer<Fragment, Tokens> consumer) {
        Splitter splitter = new Splitter(file);
        int offset = 0;
        while (splitter.startAt(offset)) {
            if (splitter.tokens.type(0) == SnowflakeLexer.SEMICOLON) {
                offset = splitter.tokens.end(0);
            } else {
                offset = splitter.opensStatement() ? splitter.statement(consumer) : splitter.prose(consumer);
            }
        }
    }

    private boolean startAt(int offset) {
        tokens.truncate(0);
        scanner.seek(offset);
        return scanner.next(tokens);
    }

    /** Whether there is a token at this index. It reads tokens up to there, and no further. */
    private boolean has(int index) {
        boolean more = true;
        while (more && tokens.size() <= index) {
            more = scanner.next(tokens);
        }
        return index < tokens.size();
    }

    private void lookAhead(int from) {
        int at = from;
        while (at < from + LOOKAHEAD && has(at) && tokens.type(at) != SnowflakeLexer.SEMICOLON) {
            at++;
        }
    }

    private boolean opensStatement() {
        if (Head.verbAt(tokens, 0) == Verb.NONE) {
            return false;
        }
        lookAhead(0);
        return Openings.isPlausible(tokens, 0);
    }

    private int statement(BiConsumer<Fragment, Tokens> consumer) {
        Head head = Head.read(tokens, 0);
        Nesting nesting = new Nesting(head);
        int at = 0;
        for (; has(at); at++) {
            if (!nesting.inBlock() && endsStatement(at)) {
                break;
            }
            if (at > 0
                    && !nesting.inBlock()
                    && startsLine(at)
                    && tokens.isWord(at)
                    && Head.verbAt(tokens, at) != Verb.NONE) {
                lookAhead(at);
                if (Openings.interrupts(tokens, at, head, nesting)) {
                    break;
                }
            }
            if (nesting.needsNext(tokens, at)) {
                has(at + 1);
            }
            nesting.read(tokens, at);
            if (tokens.end(at) - tokens.start(0) > Fragment.MAX_LENGTH) {
                return oversized(head, at, consumer);
            }
        }
        int end = tokens.end(at - 1);
        int after = endsStatement(at) ? tokens.end(at) : end;
        Tokens own = tokens.prefix(at);
        // A statement that breaks off early must not take its name from the next one.
        Head ownHead = head.rest() > at ? Head.read(own, 0) : head;
        consumer.accept(new Fragment(file, tokens.start(0), end, after, ownHead), own);
        return after;
    }

    /** The pipe operator {@code ->>} runs statements one after another, as a semicolon does. */
    private boolean endsStatement(int at) {
        return tokens.type(at) == SnowflakeLexer.SEMICOLON
                || (tokens.type(at) == SnowflakeLexer.PIPE && has(at + 1) && Head.verbAt(tokens, at + 1) != Verb.NONE);
    }

    /** Finds the end without keeping tokens. */
    private int oversized(Head head, int reached, BiConsumer<Fragment, Tokens> consumer) {
        Tokens first = tokens.prefix(Math.min(reached + 1, LOOKAHEAD));
        int end = tokens.end(reached);
        boolean more = startAt(end);
        while (more && tokens.type(0) != SnowflakeLexer.SEMICOLON) {
            end = tokens.end(0);
            tokens.truncate(0);
            more = scanner.next(tokens);
        }
        int after = more ? tokens.end(0) : end;
        consumer.accept(new Fragment(file, first.start(0), end, after, head), first);
        return after;
    }

    /** Passes text that is not SQL. It goes by lines and not by tokens, since an apostrophe in prose opens no string. */
    private int prose(BiConsumer<Fragment, Tokens> consumer) {
        Tokens first = tokens.prefix(1);
        boolean unclosedComment = text.startsWith("/*", first.start(0));
        int end = unclosedComment ? text.length() : lineEnd(first.start(0));
        while (text.charAt(end - 1) != ';' && continuesProse(end)) {
            end = lineEnd(tokens.start(0));
        }
        consumer.accept(new Fragment(file, first.start(0), end, end, Head.NONE), first);
        return end;
    }

    private boolean continuesProse(int offset) {
        return startAt(offset) && text.substring(offset, tokens.start(0)).isBlank() && !opensStatement();
    }

    private int lineEnd(int offset) {
        int newline = text.indexOf('\n', offset);
        int end = newline < 0 ? text.length() : newline;
        while (end > offset + 1 && Character.isWhitespace(text.charAt(end - 1))) {
            end--;
        }
        return end;
    }

    private boolean startsLine(int index) {
        for (int at = tokens.end(index - 1); at < tokens.start(index); at++) {
            if (text.charAt(at) == '\n') {
                return true;
            }
        }
        return false;
    }
}
