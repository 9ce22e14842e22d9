package io.dtmigrate.ast;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A clause of a command or of a column: a setting, a constraint or a policy.
 *
 * @param key its fixed words in upper case, such as {@code TARGET_LAG} or {@code CLUSTER BY}; empty for a bare list item
 * @param values literals, names, expressions, columns or nested options
 */
public record Clause(Src src, String key, List<Node> values) implements Node {
    /** The last option with one of these keys. */
    public static @Nullable Clause find(List<Clause> options, String... keys) {
        Clause found = null;
        for (int i = 0, count = options.size(); i < count; i++) {
            Clause option = options.get(i);
            for (String key : keys) {
                found = option.key.equals(key) ? option : found;
            }
        }
        return found;
    }

    /** The first value as text, whether it is a literal or a name; empty if it is neither. */
    public String text() {
        Node first = values.isEmpty() ? null : values.get(0);
        if (first instanceof Expr.Literal literal) {
            return literal.value();
        }
        return first instanceof ObjectName name ? name.key() : "";
    }

    /** The values of {@code FILES = ('a', 'b')} or of {@code FILES = 'a'}, leaving out empty ones. */
    public List<String> texts() {
        return Stream.concat(Stream.of(this), values(Clause.class).stream())
                .map(Clause::text)
                .filter(text -> !text.isEmpty())
                .toList();
    }

    public <T extends Node> List<T> values(Class<T> kind) {
        List<T> found = new ArrayList<>();
        for (Node value : values) {
            if (kind.isInstance(value)) {
                found.add(kind.cast(value));
            }
        }
        return found;
    }

    @Override
    public Node map(Mapper m) {
        return new Clause(src, key, m.all(values));
    }
}
