package io.dtmigrate.translate;

import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Placeholders;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.NameCode;
import io.dtmigrate.link.Linked;
import io.dtmigrate.link.Named;
import io.dtmigrate.link.Naming;
import io.dtmigrate.link.Reference;
import io.dtmigrate.parse.Tokens;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The placeholders of one statement that have no value, such as {@code ${env}}. One that reaches the translation blocks
 * the statement. One in a part that is left out, as in {@code WAREHOUSE = ${wh}}, does not.
 */
final class UnsetPlaceholders {
    private final Tokens tokens;
    private final Map<String, Src> places;
    private final List<String> inLag;
    private final Set<String> printed = new HashSet<>();

    UnsetPlaceholders(Linked statement, Tokens tokens, Naming naming) {
        this.tokens = tokens;
        Named named = statement.named();
        // dbt does not render a seed, so a cell such as "Dear {{ name }}" is only text.
        boolean seedRows =
                named.head().verb() == Verb.INSERT && named.scanned().script().isSeed();
        places = seedRows ? new LinkedHashMap<>() : inSource(tokens);
        // A name can also get one from USE, or from a variable with no value.
        for (Reference read : statement.reads()) {
            addFromName(naming.text(read.name()));
        }
        if (named.name() != null) {
            addFromName(naming.text(named.name()));
        }
        Clause lag = Clause.find(named.clauses(), "TARGET_LAG", "LAG");
        inLag = lag == null ? List.of() : Placeholders.inName(named.session().text(lag));
        inLag.forEach(placeholder ->
                places.put(placeholder, Objects.requireNonNull(lag).src()));
    }

    private void addFromName(String name) {
        for (String placeholder : Placeholders.inName(name)) {
            places.putIfAbsent(placeholder, new Src(0, 0));
        }
    }

    /** Extends the printer's observer, to learn which placeholders stand in the names and constants that it prints. */
    Consumer<Node> watching(Consumer<Node> observer) {
        return places.isEmpty()
                ? observer
                : observer.andThen(node -> {
                    String text = node instanceof Ident name
                            ? name.text()
                            : node instanceof Expr.Literal constant ? constant.value() : "";
                    places.keySet().stream()
                            .filter(placeholder -> text.replace(" ", "").contains(placeholder.replace(" ", "")))
                            .forEach(printed::add);
                });
    }

    List<String> needed() {
        return places.isEmpty()
                ? List.of()
                : places.keySet().stream().filter(this::isNeeded).toList();
    }

    List<Finding> findings() {
        List<Finding> findings = new ArrayList<>();
        places.forEach((placeholder, place) -> findings.add(
                isNeeded(placeholder)
                        ? NameCode.PLACEHOLDER.at(
                                tokens.locate(place),
                                placeholder + " has no value"
                                        + (inLag.contains(placeholder)
                                                ? ", so the lag is unknown and the table has no timer"
                                                : ""),
                                "Pass it with --var.")
                        : NameCode.PLACEHOLDER_UNUSED.at(
                                tokens.locate(place),
                                placeholder + " stands in a part that is left out, so it needs no value",
                                "")));
        return findings;
    }

    private boolean isNeeded(String placeholder) {
        return inLag.contains(placeholder) || printed.contains(placeholder);
    }

    private static Map<String, Src> inSource(Tokens tokens) {
        Map<String, Src> found = new LinkedHashMap<>();
        if (Placeholders.inName(tokens.text(new Src(0, tokens.size() - 1))).isEmpty()) {
            return found;
        }
        for (int at = 0; at < tokens.size(); at++) {
            Src place = new Src(at, at);
            List<String> own = tokens.isString(at)
                    ? Placeholders.inString(tokens.string(at))
                    : tokens.isWord(at)
                            ? Placeholders.inName(tokens.ident(at).key())
                            : Placeholders.inString(tokens.text(at));
            own.forEach(placeholder -> found.putIfAbsent(placeholder, place));
        }
        return found;
    }
}
