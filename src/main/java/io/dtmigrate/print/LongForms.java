package io.dtmigrate.print;

import io.dtmigrate.ast.Src;
import io.dtmigrate.parse.Tokens;
import io.dtmigrate.support.Secrets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the "long forms" while a query is printed: the expressions to which their own translation adds many tokens. */
final class LongForms {
    private static final int FEWEST_ADDED_TOKENS = 32;
    private static final int LONGEST_LABEL = 80;

    /** The output tokens from {@code from} up to {@code to}, which translate the source's {@code src}. */
    record Span(Src src, int from, int to) {}

    /** What {@link #leave} needs of the moment at which an expression began. */
    record Start(Src outer, int piece, int explained, int queries) {}

    private final List<Span> found = new ArrayList<>(0);
    private Src current = Src.NONE;

    /** The tokens that the operands of the current expression have added so far. */
    private int explained;

    private int queries;

    @Nullable
    Start enter(Src src, int piece) {
        if (!src.exists() || src.equals(current)) {
            return null;
        }
        Start start = new Start(current, piece, explained, queries);
        current = src;
        explained = 0;
        return start;
    }

    void leave(@Nullable Start start, int piece) {
        if (start == null) {
            return;
        }
        int added = piece - start.piece - (current.last() - current.first() + 1);
        // Around one of the author's queries, the layout stays the author's.
        if (added - explained >= FEWEST_ADDED_TOKENS && queries == start.queries) {
            found.add(new Span(current, start.piece, piece));
        }
        current = start.outer;
        explained = start.explained + added;
    }

    void noteQuery() {
        queries++;
    }

    /** In the order of the output, each before those inside it. */
    List<Span> spans() {
        found.sort(Comparator.comparingInt(Span::from).thenComparingInt(span -> -span.to));
        return found;
    }

    /** Makes the comments that name a statement's long forms, such as {@code -- Snowflake: TO_DATE(x)}. */
    static Function<Src, String> labels(Tokens tokens) {
        int base = tokens.start(0);
        String shown = Secrets.hide(tokens.file().text().substring(base, tokens.end(tokens.size() - 1)));
        return src -> {
            StringBuilder text = new StringBuilder();
            for (int at = src.first(); at <= src.last(); at++) {
                boolean spaced = at > src.first() && tokens.start(at) > tokens.end(at - 1);
                text.append(spaced && tokens.nesting(at - 1) <= 0 && tokens.nesting(at) >= 0 ? " " : "");
                // A cut inside a token could leave half a string or half a template's placeholder.
                if (text.length() + tokens.end(at) - tokens.start(at) > LONGEST_LABEL) {
                    text.append("...");
                    break;
                }
                text.append(shown, tokens.start(at) - base, tokens.end(at) - base);
            }
            return Comments.of("Snowflake: " + text.toString().replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", " "));
        };
    }
}
