package io.dtmigrate.checks;

import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.analysis.Binding;
import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.FromSource;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.ast.TypeName;
import io.dtmigrate.ast.Window;
import io.dtmigrate.rewrite.PlainForm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Spells the condition of one plain form in the author's terms. Rules see the query after it was reshaped, so an
 * operand can be a column that a pass made up, or a cast that a rule put around the author's expression.
 */
final class Operands {
    /**
     * A condition, and where it is to be tested.
     *
     * @param anchor the expression whose rows it tests; or a relation or a query, if it tests a column of theirs
     * @param columns how many columns such a query gives, which the condition names by their numbers
     */
    record Site(Condition condition, Node anchor, int columns) {}

    private static final Pattern HOLE = Pattern.compile("'[^']*'|\\$(\\w+)");

    private final AuthorQuery query;
    private final Analysis reshaped;
    private final Set<Node> reshapedNodes;
    private final List<Node> parts = new ArrayList<>();
    private final List<Node> holders = new ArrayList<>();
    private boolean aggregates;
    private boolean windows;
    private int columns;

    /** Takes the analysis and the nodes of the tree that was lowered. */
    Operands(AuthorQuery query, Analysis reshaped, Set<Node> reshapedNodes) {
        this.query = query;
        this.reshaped = reshaped;
        this.reshapedNodes = reshapedNodes;
    }

    Site site(PlainForm form) {
        String sql = HOLE.matcher(form.breaks())
                .replaceAll(hole -> Matcher.quoteReplacement(
                        hole.group(1) == null
                                ? hole.group()
                                : text(Objects.requireNonNull(form.operands().get(hole.group(1))))));
        Condition condition = new Condition(sql, List.of(), aggregates, windows).within(sql, parts, query);
        return new Site(condition, anchor(form.place()), columns);
    }

    private Node anchor(Src place) {
        Expr written = query.at(place, Expr.class);
        List<Node> inside = parts.stream()
                .filter(part -> written != null && AuthorQuery.covers(place, part.src()))
                .toList();
        if (!holders.isEmpty()) {
            // The cell of a PIVOT has both: the author's value, and the input's key.
            boolean alone = parts.isEmpty() || query.parent(holders.get(0)) instanceof Relation.Pivot;
            if (alone && holders.stream().allMatch(holder -> holder == holders.get(0))) {
                return holders.get(0);
            }
            throw untraceable();
        }
        Node anchor = !inside.isEmpty() ? around(inside) : written != null || parts.isEmpty() ? written : around(parts);
        if (!(anchor instanceof Expr) || parts.stream().anyMatch(part -> block(part) != block(anchor))) {
            throw untraceable();
        }
        return anchor;
    }

    /** The innermost node that holds them all. */
    private @Nullable Node around(List<Node> nodes) {
        return query.upward(nodes.get(0)).stream()
                .filter(outer -> nodes.stream().allMatch(node -> AuthorQuery.covers(outer.src(), node.src())))
                .findFirst()
                .orElse(null);
    }

    private @Nullable Node block(Node node) {
        return query.upward(node).stream()
                .filter(Query.class::isInstance)
                .findFirst()
                .orElse(null);
    }

    private String text(Expr expr) {
        Expr written = query.at(expr.src(), Expr.class);
        if (written != null && standsFor(expr, written)) {
            parts.add(written);
            return query.operand(written);
        } else if (expr instanceof Expr.Column column) {
            return column(column);
        } else if (expr instanceof Expr.Literal literal) {
            return SnowflakeText.literal(literal);
        } else if (expr instanceof Expr.Cast cast) {
            String word = cast.style() == Expr.Cast.Style.TRY_CAST ? "TRY_CAST" : "CAST";
            return word + "(" + text(cast.value()) + " AS " + type(cast.type()) + ")";
        } else if (expr instanceof Call call) {
            return call(call);
        } else if (expr instanceof Expr.Paren paren) {
            return text(paren.inner());
        }
        return operation(expr);
    }

    /** A pass keeps a node's place for one of the same value. A rule may lend it to any node that it builds. */
    private boolean standsFor(Expr expr, Expr written) {
        if (reshapedNodes.contains(expr)) {
            return !(expr instanceof Expr.Cast) || written instanceof Expr.Cast;
        }
        return expr instanceof Expr.Column || expr instanceof Form || expr.equals(written);
    }

    private String operation(Expr expr) {
        if (expr instanceof Expr.Binary binary) {
            return "(" + text(binary.left()) + " " + binary.operator().spelling() + " " + text(binary.right()) + ")";
        } else if (expr instanceof Expr.Chain chain) {
            return "("
                    + join(chain.operands(), this::text, " " + chain.operator().spelling() + " ") + ")";
        } else if (expr instanceof Expr.Unary unary) {
            return "(" + unary.operator().spelling() + " " + text(unary.operand()) + ")";
        } else if (expr instanceof Expr.Is is) {
            return "(" + text(is.value()) + (is.negated() ? " IS NOT " : " IS ") + is.word() + ")";
        } else if (expr instanceof Expr.Path path) {
            return text(path.base()) + join(path.steps(), step -> "[" + text(step) + "]", "");
        } else if (expr instanceof Expr.Case choice) {
            return "CASE" + (choice.subject() == null ? "" : " " + text(choice.subject()))
                    + join(
                            choice.whens(),
                            when -> " WHEN " + text(when.condition()) + " THEN " + text(when.result()),
                            "")
                    + (choice.otherwise() == null ? "" : " ELSE " + text(choice.otherwise())) + " END";
        } else if (expr instanceof Form form
                && form.parts().size() == 1
                && form.parts().get(0) instanceof Form.Slot slot
                && slot.node() instanceof Expr inner
                && (inner instanceof Form || reshapedNodes.contains(inner))) {
            return text(inner);
        }
        throw untraceable();
    }

    private String call(Call call) {
        if (call.name().key().startsWith("_")
                || call.withinGroup() != null
                || !Set.of(Call.Modifier.DISTINCT).containsAll(call.modifiers())) {
            throw untraceable();
        }
        aggregates |= reshaped.isGroupAggregate(call);
        return call.name().key() + (call.has(Call.Modifier.DISTINCT) ? "(DISTINCT " : "(")
                + join(call.arguments(), this::text, ", ") + ")" + (call.over() == null ? "" : over(call.over()));
    }

    private String over(Window window) {
        windows = true;
        List<String> clauses = new ArrayList<>();
        if (!window.partition().isEmpty()) {
            clauses.add("PARTITION BY " + join(window.partition(), this::text, ", "));
        }
        for (Node clause : Arrays.asList(window.order(), window.frame())) {
            if (clause != null) {
                Node written = query.at(clause.src(), clause.getClass());
                if (written == null) {
                    throw untraceable();
                }
                parts.add(written);
                clauses.add(query.text(written));
            }
        }
        return " OVER (" + String.join(" ", clauses) + ")";
    }

    /** A column that the author did not write: one of a star's, or one of a subquery that a pass made. */
    private String column(Expr.Column column) {
        Binding binding = reshaped.binding(column);
        if (binding instanceof Binding.OfAlias alias) {
            return text(alias.item().value());
        }
        if (!(binding instanceof Binding.OfColumn of) || of.source() == null) {
            throw untraceable();
        }
        FromSource source = of.source();
        String key = of.field().key();
        Relation written = query.at(source.relation().src(), Relation.class);
        if (written != null && written.getClass() == source.relation().getClass()) {
            holders.add(written);
            Relation.Alias alias = written.alias();
            return (alias == null ? "" : SnowflakeText.name(alias.name().key()) + ".") + SnowflakeText.name(key);
        }
        int index = source.columns().keys().indexOf(key);
        if (!(source.relation() instanceof Relation.Derived derived) || index < 0) {
            throw untraceable();
        }
        if (derived.query().body() instanceof Select select
                && select.items().stream().noneMatch(item -> Trees.bare(item.value()) instanceof Expr.Star)) {
            return text(select.items().get(index).value());
        }
        return columnOfQuery(derived.query(), index, source.columns().fields().size());
    }

    private String columnOfQuery(Query wrapped, int index, int count) {
        Query written = query.at(wrapped.src(), Query.class);
        Node holder = written != null ? written : query.at(wrapped.src(), Query.Body.class);
        if (holder == null) {
            throw untraceable();
        }
        Columns own = query.analysis.columns(holder);
        if (!own.open() && own.fields().size() != count) {
            throw untraceable();
        }
        holders.add(holder);
        columns = count;
        return "column" + (index + 1);
    }

    private static String type(TypeName type) {
        String inner = join(type.sizes(), String::valueOf, ", ") + join(type.members(), Operands::type, ", ");
        return type.name() + (inner.isEmpty() ? "" : "(" + inner + ")");
    }

    private static <T> String join(List<T> items, Function<T, String> text, String between) {
        return items.stream().map(text).collect(Collectors.joining(between));
    }

    private static NoCheckException untraceable() {
        return new NoCheckException("the value to test arises only in the translation");
    }
}
