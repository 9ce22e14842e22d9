package io.dtmigrate.parse.runtime;

import io.dtmigrate.source.WordTable;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.ATNSimulator;
import org.antlr.v4.runtime.atn.LexerATNSimulator;
import org.antlr.v4.runtime.atn.PredictionContextCache;
import org.antlr.v4.runtime.dfa.DFA;
import org.antlr.v4.runtime.dfa.DFAState;
import org.jspecify.annotations.Nullable;

/**
 * A generated lexer as a table of states, filled in as characters are met and shared by all threads. The lexer must
 * have one mode, no predicate, no action but {@code skip}, a rule that skips spaces, and one that takes any character.
 */
public final class Automaton {
    private static final int ASCII = 128;

    final State start;
    final int wordType;
    final WordTable keywords;

    private final Learner learner;
    private final Map<DFAState, State> states = new IdentityHashMap<>();

    /** A token of the word type takes the type that the keywords give its text. */
    public Automaton(ATN lexer, int wordType, Map<String, Integer> keywords) {
        this.wordType = wordType;
        this.keywords = new WordTable(keywords);
        learner = new Learner(lexer);
        start = state(learner.start());
    }

    /** The state after a character, or after {@link Token#EOF}. */
    State step(State from, int character) {
        State known = character >= 0 && character < ASCII ? from.ascii[character] : from.others.get(character);
        return known != null ? known : learn(from, character);
    }

    private synchronized State learn(State from, int character) {
        State to = state(learner.step(from.learnt, character));
        if (character >= 0 && character < ASCII) {
            from.ascii[character] = to;
        } else {
            from.others.put(character, to);
        }
        return to;
    }

    private State state(DFAState learnt) {
        return states.computeIfAbsent(learnt, State::new);
    }

    /** A state of the lexer. Its fields are final, so that other threads can read it without a lock. */
    static final class State {
        /** The type of a token that ends here, or {@link Token#INVALID_TYPE}. */
        final int accepts;

        final boolean skips;
        final boolean isDead;

        private final DFAState learnt;
        private final @Nullable State[] ascii = new State[ASCII];
        private final Map<Integer, State> others = new ConcurrentHashMap<>();

        private State(DFAState learnt) {
            this.learnt = learnt;
            accepts = learnt.isAcceptState ? learnt.prediction : Token.INVALID_TYPE;
            skips = learnt.lexerActionExecutor != null;
            isDead = learnt == ATNSimulator.ERROR;
        }
    }

    /** Reaches the steps of ANTLR's lexer, which are protected methods. They would read the input only for a predicate. */
    private static final class Learner extends LexerATNSimulator {
        private final CharStream unread = CharStreams.fromString("");

        Learner(ATN lexer) {
            super(lexer, new DFA[] {new DFA(lexer.modeToStartState.get(0))}, new PredictionContextCache());
        }

        DFAState start() {
            return addDFAState(computeStartState(unread, atn.modeToStartState.get(0)));
        }

        DFAState step(DFAState from, int character) {
            return computeTargetState(unread, from, character);
        }
    }
}
