package io.dtmigrate.parse.runtime;

import io.dtmigrate.parse.runtime.Automaton.State;
import org.antlr.v4.runtime.Token;

/** Reads the tokens of a string from any offset, with no object for each. Offsets count UTF-16 units. */
public final class TextScanner {
    private final Automaton automaton;
    private final String text;
    private int start;
    private int end;

    public TextScanner(Automaton automaton, String text) {
        this.automaton = automaton;
        this.text = text;
    }

    public int start() {
        return start;
    }

    /** The offset after the current token, where the search for the next one begins. */
    public int end() {
        return end;
    }

    public void seek(int offset) {
        end = offset;
    }

    /** Moves past spaces and comments to the next token, and gives its type; {@link Token#EOF} after the last. */
    public int next() {
        for (start = afterSpaces(); start < text.length(); start = afterSpaces()) {
            State match = longestMatch();
            if (match.accepts == automaton.wordType) {
                return automaton.keywords.find(text, start, end, match.accepts);
            } else if (!match.skips) {
                return match.accepts;
            }
        }
        return Token.EOF;
    }

    /** Half of all matches would be of these. */
    private int afterSpaces() {
        int at = end;
        for (int length = text.length(); at < length; at++) {
            char next = text.charAt(at);
            if (next != ' ' && next != '\n') {
                break;
            }
        }
        end = at;
        return at;
    }

    private State longestMatch() {
        int length = text.length();
        State state = automaton.start;
        State match = state;
        int last = start;
        for (int at = start; at <= length && !state.isDead; at++) {
            state = automaton.step(state, at < length ? text.charAt(at) : Token.EOF);
            if (state.accepts != Token.INVALID_TYPE) {
                match = state;
                last = at;
            }
        }
        end = Math.min(last + 1, length);
        return match;
    }
}
