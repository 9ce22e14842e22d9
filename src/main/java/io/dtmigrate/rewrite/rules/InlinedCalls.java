package io.dtmigrate.rewrite.rules;

import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.Routine;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Precedence;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Conversions;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.SharedTrees;
import io.dtmigrate.rewrite.clauses.QueryParts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a SQL function's body in the place of its call: {@code net(price)} becomes {@code price * (1 - 0.2)}. */
final class InlinedCalls {
    private InlinedCalls() {}

    /** Null if it must stay a call. */
    static @Nullable Form lower(Call call, Routine routine, Lowering cx) {
        Form body = routine.body();
        List<Expr> arguments = body == null || !cx.environment().inlinesFunctions() ? null : inOrder(call, routine);
        if (body == null || arguments == null) {
            return null;
        }
        Set<String> used = new HashSet<>();
        Trees.find(body, Expr.Column.class).forEach(hole -> used.add(hole.name().key()));
        Map<String, Expr> values = new HashMap<>();
        Set<String> read = new HashSet<>();
        for (int i = 0; i < arguments.size(); i++) {
            String hole = Routine.argument(i).key();
            // An aggregate that is left out would change the number of rows.
            if (!used.contains(hole) && cx.analysis().readsOtherRows(arguments.get(i))) {
                return null;
            }
            Expr value = Conversions.exactly(
                    arguments.get(i), routine.parameters().get(i).type(), cx);
            SharedTrees.find(value, Expr.Column.class)
                    .forEach(column -> read.add(column.parts().get(0).key().toUpperCase(Locale.ROOT)));
            values.put(hole, value);
        }
        cx.note("the function " + call.name().key()
                + " is written out, since a call would turn incremental refresh off on " + cx.title());
        return Trees.map(
                        withOtherVariables(body, read),
                        part -> part instanceof Expr.Column hole
                                ? Objects.requireNonNull(values.get(hole.name().key()))
                                : part)
                .at(call.src());
    }

    /** The arguments in the order of the parameters; null if they do not match. */
    private static @Nullable List<Expr> inOrder(Call call, Routine routine) {
        List<String> keys = routine.parameters().stream().map(Field::key).toList();
        Map<Integer, Expr> ordered = new TreeMap<>();
        for (int i = 0; i < call.arguments().size(); i++) {
            Expr argument = call.arguments().get(i);
            if (argument instanceof Expr.Named named) {
                ordered.put(keys.indexOf(named.name().key()), named.value());
            } else {
                ordered.put(i, argument);
            }
        }
        boolean matches = call.arguments().size() == keys.size()
                && IntStream.range(0, keys.size()).allMatch(ordered::containsKey);
        return matches && call.over() == null && call.modifiers().isEmpty() ? List.copyOf(ordered.values()) : null;
    }

    /** Renames the variables of the body's lambdas that would hide one of these names, which are in upper case. */
    private static Form withOtherVariables(Form body, Set<String> read) {
        List<String> words = body.parts().stream().map(InlinedCalls::word).toList();
        Set<String> taken = new HashSet<>(words);
        taken.addAll(read);
        Map<String, Ident> renamed = new HashMap<>();
        Set<String> ofRules = new HashSet<>();
        for (int arrow = 1; arrow < words.size(); arrow++) {
            int first =
                    words.get(arrow - 1).equals(")") ? words.subList(0, arrow).lastIndexOf("(") : arrow - 1;
            for (int i = first; words.get(arrow).equals("->") && i < arrow; i++) {
                if (read.contains(words.get(i))) {
                    renamed.computeIfAbsent(words.get(i), word -> QueryParts.freshName("element", taken));
                    // A rule's variable is a short token. The author's is a name, and can be spelled like a keyword.
                    if (body.parts().get(i) instanceof Form.Token
                            || words.get(i).length() == 1) {
                        ofRules.add(words.get(i));
                    }
                }
            }
        }
        List<Form.Part> parts = new ArrayList<>(body.parts());
        for (int i = 0; i < parts.size(); i++) {
            Ident name = renamed.get(words.get(i));
            if (name != null && (parts.get(i) instanceof Form.Slot || ofRules.contains(words.get(i)))) {
                parts.set(i, new Form.Slot(parts.get(i).gap(), name, Precedence.ANY));
            }
        }
        return new Form(body.src(), body.precedence(), parts);
    }

    private static String word(Form.Part part) {
        String text = part instanceof Form.Token token
                ? token.text()
                : ((Form.Slot) part).node() instanceof Ident name ? name.text() : "";
        return text.toUpperCase(Locale.ROOT);
    }
}
