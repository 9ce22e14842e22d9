package io.dtmigrate.print;

import io.dtmigrate.ast.Src;
import io.dtmigrate.parse.Tokens;
import io.dtmigrate.support.Secrets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds the "long forms" while a query is printed: the expressions to which their own translation adds many tokens. */
final class LongForms {
    private static final int FEWEST_ADDED_TOKENS = 32;
    private static final int LONGEST_LABEL = 80;
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    /** The output tokens from {@code from} up to {@code to}, which translate the source's {@code src}. */
    record Span(Src src, int from, int to, boolean labelled) {}

    /** What {@link #leave} needs of the moment at which an expression began. */
    record Start(Src outer, int piece, int explained, int queries, Operands operands) {}

    /** What is known of the operands of one expression, as far as they are printed. */
    private static final class Operands {
        int lastStart = -1;
        boolean reordered;
        boolean startLines;
    }

    private final List<Span> found = new ArrayList<>(0);
    private Src current = Src.NONE;

    /** The tokens that the operands of the current expression have added so far. */
    private int explained;

    private int queries;
    private Operands operands = new Operands();

    @Nullable
    Start enter(Src src, int piece, TokenWriter out) {
        if (!src.exists() || src.equals(current)) {
            return null;
        }
        noteOperand(src, out);
        Start start = new Start(current, piece, explained, queries, operands);
        operands = new Operands();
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
        boolean isLong = added - explained >= FEWEST_ADDED_TOKENS;
        if ((isLong || (operands.reordered && operands.startLines)) && queries == start.queries) {
            found.add(new Span(current, start.piece, piece, isLong));
        }
        operands = start.operands;
        current = start.outer;
        explained = start.explained + added;
    }

    /** The author's line breaks make no sense once the operands after them change places, or are repeated. */
    void noteOperand(Src src, TokenWriter out) {
        if (src.exists() && src.first() > current.first() && src.last() <= current.last()) {
            operands.reordered |= src.first() <= operands.lastStart;
            operands.startLines = operands.startLines || out.startsLine(src);
            operands.lastStart = src.first();
        }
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
            return Comments.of("Snowflake: "
                    + (StringUtils.isAsciiPrintable(text)
                            ? text
                            : UNPRINTABLE.matcher(text).replaceAll(" ")));
        };
    }
}
