package io.dtmigrate.parse;

import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Src;
import io.dtmigrate.parse.grammar.SnowflakeLexer;
import io.dtmigrate.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads an object's name, such as {@code db.s."t"} or {@code IDENTIFIER($v)}. */
public final class NameParser {
    /** The schema that {@code db..t} leaves out. */
    static final Ident PUBLIC = Ident.of("public");

    private NameParser() {}

    /** Whether {@code IDENTIFIER(?)} or {@code IDENTIFIER(:t)} starts at a token. Only its caller knows such a name. */
    public static boolean isBound(Tokens tokens, int at) {
        return tokens.type(at) == SnowflakeLexer.IDENTIFIER
                && tokens.is(at + 1, "(")
                && (tokens.is(at + 2, "?") || tokens.is(at + 2, ":"));
    }

    /** The name that a string spells, or null if it is none. */
    public static @Nullable ObjectName parse(String text, Src at) {
        Tokens tokens = Scanner.all(SourceFile.of("", text));
        ObjectName name = read(tokens, 0);
        if (name == null || name.src().last() != tokens.size() - 1) {
            return null;
        }
        return new ObjectName(at, name.parts().stream().map(Ident::detached).toList(), name.variable());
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
        if (!tokens.isName(at) || isBound(tokens, first)) {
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
                parts.add(PUBLIC);
            }
            parts.add(tokens.ident(next));
            at = next;
        }
        return new ObjectName(wrapped ? whole : new Src(first, at), List.copyOf(parts), null);
    }
}
