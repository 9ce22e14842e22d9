package io.dtmigrate.checks;

import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.analysis.Binding;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.parse.Tokens;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A query as its author wrote it, from whose parts a check is put together. */
final class AuthorQuery {
    /** A chain of select aliases can double with each link. */
    private static final int LONGEST = 100_000;

    final Analysis analysis;

    private final Tokens tokens;
    private final Map<Node, Node> parents = new IdentityHashMap<>();
    private final Map<Src, List<Node>> bySpan = new HashMap<>();
    private final Map<Node, Set<Node>> contents = new IdentityHashMap<>();

    AuthorQuery(Query root, Tokens tokens, Analysis analysis) {
        this.tokens = tokens;
        this.analysis = analysis;
        index(root);
    }

    private void index(Node node) {
        if (node.src().exists()) {
            bySpan.computeIfAbsent(node.src(), span -> new ArrayList<>(1)).add(node);
        }
        for (Node child : Trees.children(node)) {
            parents.put(child, node);
            index(child);
        }
    }

    static boolean covers(Src outer, Src inner) {
        return inner.exists() && outer.first() <= inner.first() && inner.last() <= outer.last();
    }

    /** The outermost node of a class that has exactly this span. */
    <T extends Node> @Nullable T at(Src span, Class<T> kind) {
        return bySpan.getOrDefault(span, List.of()).stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .findFirst()
                .orElse(null);
    }

    @Nullable
    Node parent(Node node) {
        return parents.get(node);
    }

    /** The node and those around it, innermost first. */
    List<Node> upward(Node node) {
        List<Node> path = new ArrayList<>();
        for (Node step = node; step != null; step = parents.get(step)) {
            path.add(step);
        }
        return path;
    }

    /** The node and all under it, with the expression of each select alias that it uses. */
    Set<Node> contents(Node root) {
        Set<Node> known = contents.get(root);
        if (known == null) {
            known = Collections.newSetFromMap(new IdentityHashMap<>());
            collect(root, known);
            contents.put(root, known);
        }
        return known;
    }

    private void collect(Node root, Set<Node> found) {
        Trees.walk(root, node -> {
            boolean isNew = found.add(node);
            if (isNew && binding(node) instanceof Binding.OfAlias alias) {
                collect(alias.item().value(), found);
            }
            return isNew;
        });
    }

    @Nullable
    Binding binding(Node node) {
        return node instanceof Expr.Column column ? analysis.binding(column) : null;
    }

    /** The span of each relation outside the node that it reads a column of; {@link Src#NONE} if that is not known. */
    Stream<Src> relationsRead(Node node) {
        return contents(node).stream()
                .map(this::binding)
                .filter(Binding.OfColumn.class::isInstance)
                .map(binding -> ((Binding.OfColumn) binding).source())
                .map(source -> source == null ? Src.NONE : source.relation().src())
                .filter(relation -> !covers(node.src(), relation));
    }

    /** Whether it reads a column of a relation that is known to lie outside a span. */
    boolean reachesOutside(Node node, Src span) {
        return relationsRead(node).anyMatch(relation -> relation.exists() && !covers(span, relation));
    }

    /** Whether it holds an aggregate with no OVER, also through a select alias. */
    boolean holdsAggregate(Node node) {
        return Trees.find(node, Expr.class).stream()
                .anyMatch(expr -> expr instanceof Call call
                        ? analysis.isGroupAggregate(call)
                        : binding(expr) instanceof Binding.OfAlias alias && holdsAggregate(alias.item()));
    }

    String text(Node node) {
        return text(node.src(), node);
    }

    /** A span of a node's text, without comments, and with the aliases of any SELECT around it written out. */
    String text(Src span, Node holder) {
        if (!span.exists()) {
            throw new NoCheckException("a part of it has no place in the source");
        }
        Map<Integer, Expr> aliases = new HashMap<>();
        Trees.walk(holder, node -> {
            if (binding(node) instanceof Binding.OfAlias alias
                    && !covers(span, alias.select().src())) {
                aliases.put(node.src().first(), alias.item().value());
            }
            return true;
        });
        StringBuilder text = new StringBuilder();
        for (int at = span.first(); at <= span.last(); at++) {
            Expr value = aliases.get(at);
            text.append(at == span.first() ? "" : gap(at)).append(value == null ? tokens.text(at) : operand(value));
            if (text.length() > LONGEST) {
                throw new NoCheckException("its query would be too long");
            }
        }
        return text.toString();
    }

    /** The text, in parentheses unless no operator could split it. */
    String operand(Expr expr) {
        boolean whole = expr instanceof Expr.Column
                || expr instanceof Expr.Paren
                || expr instanceof Expr.Case
                || expr instanceof Expr.Cast
                || expr instanceof Expr.Path
                || expr.src().first() == expr.src().last()
                || (expr instanceof Call call && call.name().src().exists());
        return whole ? text(expr) : "(" + text(expr) + ")";
    }

    private String gap(int token) {
        String gap = tokens.file().text().substring(tokens.end(token - 1), tokens.start(token));
        int lineBreak = gap.lastIndexOf('\n');
        if (lineBreak < 0) {
            return gap.isEmpty() ? "" : " ";
        }
        String indent = gap.substring(lineBreak + 1);
        return "\n" + (indent.isBlank() ? indent : "");
    }
}
