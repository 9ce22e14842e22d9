package io.dtmigrate.rehearse.generate;

import com.github.curiousoddman.rgxgen.RgxGen;
import com.github.curiousoddman.rgxgen.config.RgxGenOption;
import com.github.curiousoddman.rgxgen.config.RgxGenProperties;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A test of one value, such as {@code > 100} or {@code IS NULL}, which can also suggest values that pass. */
interface Criterion {

    boolean accepts(Object value, Draw draw);

    /** A value that is likely to pass, and keeps what it can of the current one. */
    Object suggest(Object current, Draw draw);

    default Criterion negated() {
        return new Excluded(this);
    }

    /** {@code IS NULL} or {@code IS NOT NULL}. */
    record Nullness(boolean isNull) implements Criterion {
        static final Criterion NULL = new Nullness(true);
        static final Criterion NOT_NULL = new Nullness(false);

        @Override
        public boolean accepts(Object value, Draw draw) {
            return !isNull;
        }

        @Override
        public Object suggest(Object current, Draw draw) {
            return current;
        }

        @Override
        public Criterion negated() {
            return isNull ? NOT_NULL : NULL;
        }
    }

    /** {@code = x} or {@code IN (x, y)}. */
    record Among(List<Object> values) implements Criterion {
        static final Criterion TRUE = of(true);

        static Among of(Object value) {
            return new Among(List.of(value));
        }

        @Override
        public boolean accepts(Object value, Draw draw) {
            return values.stream().anyMatch(other -> Objects.equals(Scalars.compare(value, other), 0));
        }

        @Override
        public Object suggest(Object current, Draw draw) {
            return draw.oneOf(values);
        }
    }

    /**
     * {@code > x}, {@code <= x} and so on.
     *
     * @param bound null for the middle of all values: {@code a < b} holds if a lies below it and b above
     */
    record Beyond(@Nullable Object bound, boolean above, boolean inclusive) implements Criterion {
        static final Criterion POSITIVE = new Beyond(BigDecimal.ZERO, true, false);

        private static final BigDecimal MIDDLE_NUMBER = BigDecimal.valueOf(50);

        @Override
        public boolean accepts(Object value, Draw draw) {
            Integer order = Scalars.compare(value, limit(value, draw));
            return order != null && (order == 0 ? inclusive : (order > 0) == above);
        }

        @Override
        public Object suggest(Object current, Draw draw) {
            return draw.beside(limit(current, draw), above ? 1 : -1);
        }

        @Override
        public Criterion negated() {
            return new Beyond(bound, !above, !inclusive);
        }

        private Object limit(Object value, Draw draw) {
            if (bound == null) {
                return value instanceof LocalDateTime
                        ? draw.middle()
                        : value instanceof BigDecimal ? MIDDLE_NUMBER : "M";
            }
            return bound instanceof String
                    ? Objects.requireNonNullElse(Scalars.as(Scalars.meaning(value), bound), bound)
                    : bound;
        }
    }

    /** {@code LIKE}, and the functions that look for a piece of text. */
    record Wildcards(String like, Pattern pattern) implements Criterion {
        private static final Pattern TOKEN = Pattern.compile("(?s)\\\\.|.");

        /** A backslash makes the next character plain. */
        static Wildcards of(String like, boolean ignoresCase) {
            String regex = fill(like, () -> ".*", ".", Pattern::quote);
            return new Wildcards(
                    like, Pattern.compile(regex, Pattern.DOTALL | (ignoresCase ? Pattern.CASE_INSENSITIVE : 0)));
        }

        @Override
        public boolean accepts(Object value, Draw draw) {
            return pattern.matcher(Scalars.text(value)).matches();
        }

        @Override
        public Object suggest(Object current, Draw draw) {
            String kept = Scalars.text(current);
            return fill(like, () -> draw.oneOf(List.of("", "" + draw.below(100), kept)), "1", plain -> plain);
        }

        private static String fill(String like, Supplier<String> any, String one, UnaryOperator<String> plain) {
            return TOKEN.matcher(like)
                    .replaceAll(token -> Matcher.quoteReplacement(
                            switch (token.group()) {
                                case "%" -> any.get();
                                case "_" -> one;
                                default -> plain.apply(token.group().replaceFirst("(?s)^\\\\(?=.)", ""));
                            }));
        }
    }

    /** A regular expression that the whole text must match. */
    record Expressed(Pattern pattern, RgxGen texts) implements Criterion {
        private static final Map<String, String> POSIX_CLASSES = Map.of(
                "[:digit:]",
                "0-9",
                "[:alpha:]",
                "A-Za-z",
                "[:alnum:]",
                "0-9A-Za-z",
                "[:upper:]",
                "A-Z",
                "[:lower:]",
                "a-z",
                "[:space:]",
                " ");

        /** Any text passes an expression that cannot be read. */
        static Criterion of(String written) {
            String regex = written;
            for (Map.Entry<String, String> posix : POSIX_CLASSES.entrySet()) {
                regex = regex.replace(posix.getKey(), posix.getValue());
            }
            RgxGenProperties briefly = new RgxGenProperties();
            RgxGenOption.INFINITE_PATTERN_REPETITION.setInProperties(briefly, 4);
            try {
                return new Expressed(Pattern.compile(regex), RgxGen.parse(briefly, regex));
            } catch (RuntimeException e) {
                return Nullness.NOT_NULL;
            }
        }

        @Override
        public boolean accepts(Object value, Draw draw) {
            return pattern.matcher(Scalars.text(value)).matches();
        }

        @Override
        public Object suggest(Object current, Draw draw) {
            try {
                return texts.generate(draw.random()).replaceAll("\\p{Cntrl}", " ");
            } catch (RuntimeException e) {
                // The generator knows only ASCII, so it has no letter for a class such as [^ -~].
                return current;
            }
        }
    }

    /** {@code NOT}. */
    record Excluded(Criterion inner) implements Criterion {
        @Override
        public boolean accepts(Object value, Draw draw) {
            return !inner.accepts(value, draw);
        }

        @Override
        public Object suggest(Object current, Draw draw) {
            return current instanceof Boolean truth ? !truth : draw.beside(current, draw.chance(70) ? 1 : -1);
        }

        @Override
        public Criterion negated() {
            return inner;
        }
    }

    /** A test of a function of the value, as in {@code YEAR(d) = 2024}. */
    record Through(Lens lens, Criterion inner) implements Criterion {
        @Override
        public boolean accepts(Object value, Draw draw) {
            Object seen = lens.apply(value);
            return seen != null && inner.accepts(seen, draw);
        }

        @Override
        public Object suggest(Object current, Draw draw) {
            Object seen = lens.apply(current);
            return seen == null ? current : lens.reverse(inner.suggest(seen, draw), current);
        }

        @Override
        public Criterion negated() {
            return new Through(lens, inner.negated());
        }
    }
}
