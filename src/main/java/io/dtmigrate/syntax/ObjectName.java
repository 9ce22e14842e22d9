package io.dtmigrate.syntax;

import io.dtmigrate.source.SourceFile;
import io.dtmigrate.syntax.grammar.SnowflakeLexer;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The name of a table or another object, as written.
 *
 * @param variable for {@code IDENTIFIER($v)}, the session variable that holds the name; its only part is then {@code $v}
 */
public record ObjectName(
        Src src, List<Ident> parts, @Nullable String variable) implements Node {
    public static ObjectName of(Ident... parts) {
        return new ObjectName(Src.NONE, List.of(parts), null);
    }

    /** The name that a string spells, or null if it is none. */
    public static @Nullable ObjectName parse(String text, Src at) {
        Tokens tokens = Scanner.all(SourceFile.of("", text));
        ObjectName name = read(tokens, 0);
        if (name == null || name.src.last() != tokens.size() - 1) {
            return null;
        }
        return new ObjectName(at, name.parts.stream().map(Ident::detached).toList(), name.variable);
    }

    /** The name that starts at a token, or null if none does. */
    public static @Nullable ObjectName read(Tokens tokens, int first) {
        boolean wrapped = tokens.is(first, "IDENTIFIER") && tokens.is(first + 1, "(") && tokens.is(first + 3, ")");
        int at = wrapped ? first + 2 : first;
        Src whole = new Src(first, wrapped ? first + 3 : first);
        if (tokens.type(at) == SnowflakeLexer.VARIABLE) {
            Ident spelled = Ident.of(tokens.text(at));
            return new ObjectName(whole, List.of(spelled), spelled.key().substring(1));
        }
        if (tokens.type(at) == SnowflakeLexer.STRING) {
            return parse(tokens.string(at), whole);
        }
        if (!tokens.isName(at)) {
            return null;
        }
        List<Ident> parts = new ArrayList<>(List.of(tokens.ident(at)));
        while (tokens.is(at + 1, ".")) {
            boolean skipsSchema = tokens.is(at + 2, ".");
            int next = at + (skipsSchema ? 3 : 2);
            if (!tokens.isName(next)) {
                break;
            }
            if (skipsSchema) {
                parts.add(Ident.of("public"));
            }
            parts.add(tokens.ident(next));
            at = next;
        }
        return new ObjectName(wrapped ? whole : new Src(first, at), List.copyOf(parts), null);
    }

    public Ident last() {
        return parts.get(parts.size() - 1);
    }

    /** The same name, for use at another place. */
    public ObjectName detached() {
        return new ObjectName(Src.NONE, parts.stream().map(Ident::detached).toList(), variable);
    }

    /** The name without its last part. */
    public ObjectName parent() {
        return new ObjectName(Src.NONE, detached().parts.subList(0, parts.size() - 1), null);
    }

    /** Another name in the same schema. */
    public ObjectName beside(Ident other) {
        List<Ident> all = new ArrayList<>(parent().parts);
        all.add(other);
        return new ObjectName(Src.NONE, all, null);
    }

    public boolean isBeside(ObjectName other) {
        return parent().key().equalsIgnoreCase(other.parent().key());
    }

    /** The identities of its parts, with dots. */
    public String key() {
        return parts.size() == 1 ? parts.get(0).key() : dottedKey();
    }

    private String dottedKey() {
        StringJoiner key = new StringJoiner(".");
        parts.forEach(part -> key.add(part.key()));
        return key.toString();
    }

    @Override
    public Node map(Mapper m) {
        return this;
    }
}
