package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.analysis.Binding;
import io.dtmigrate.analysis.OutputColumns;
import io.dtmigrate.analysis.Reads;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.PrintedSizes;
import io.dtmigrate.rewrite.Repetition;
import io.dtmigrate.rewrite.Shortening;
import io.dtmigrate.rewrite.clauses.RepeatedValues.Layer;
import io.dtmigrate.rewrite.clauses.RepeatedValues.Repeat;
import io.dtmigrate.support.Loops;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Computes once what the translation would write out at length several times. Each round adds at most one subquery to a
 * SELECT, so nested calls and chains of aliases grow linearly.
 *
 * <pre>
 * SELECT MIN(TO_DATE(day)), MAX(TO_DATE(day)) FROM t
 * SELECT MIN(t.day_as_date), MAX(t.day_as_date) FROM (SELECT *, TO_DATE(day) AS day_as_date FROM t) AS t
 * </pre>
 */
final class SharedValues {
    private static final int MOST_ROUNDS = 64;

    /** The tokens of a subquery, less its columns. */
    private static final int SUBQUERY_TOKENS = 12;

    private final Lowering cx;
    private final Set<Select> settled = Collections.newSetFromMap(new IdentityHashMap<>());

    private SharedValues(Lowering cx) {
        this.cx = cx;
    }

    static Node in(Node root, Lowering cx) {
        SharedValues pass = new SharedValues(cx);
        Node current = root;
        for (int round = 0; round < MOST_ROUNDS; round++) {
            Node next = pass.visit(current, cx.trial());
            if (next == current) {
                break;
            }
            current = next;
            cx.analyse(current);
        }
        return current;
    }

    private Node visit(Node node, Lowering trial) {
        if (!canHoldSubquery(node)) {
            return node;
        }
        if (node instanceof Query query && query.body() instanceof Select select) {
            Query changed = shortened(select, query, trial);
            return Trees.map(
                    changed == null ? query : changed,
                    part -> changed == null || part instanceof Query.With ? visit(part, trial) : part);
        }
        Query branch = node instanceof Select select ? shortened(select, Query.of(select), trial) : null;
        return branch != null ? branch.body() : Trees.map(node, child -> visit(child, trial));
    }

    /** Engines reject a subquery in FROM that reads an outer query's column, or the CTE that it defines. */
    private boolean canHoldSubquery(Node node) {
        if (node instanceof Expr.Subquery subquery) {
            return Correlation.standsAlone(Relation.Derived.of(subquery.query(), Ident.of("q")), cx);
        } else if (node instanceof Relation.Derived derived && derived.lateral()) {
            return Correlation.standsAlone(derived, cx);
        }
        return !(node instanceof Expr.Lambda || (node instanceof Query.CommonTable table && Reads.isRecursive(table)));
    }

    private @Nullable Query shortened(Select select, Query query, Lowering trial) {
        if (!settled.add(select)) {
            return null;
        }
        List<Node> clauses = ComputedFirst.clauses(select, query.order());
        List<Node> lowered = Loops.map(clauses, trial::lower);
        if (!new Repetition(lowered).mayBeWorthSharing()
                || !PrintedSizes.outgrows(lowered, clauses, Shortening.LEAST_QUERY_GROWTH)) {
            return null;
        }
        PrintedSizes sizes = new PrintedSizes(lowered);
        Select.GroupBy group = select.groupBy() == null
                ? null
                : Trees.map(select.groupBy(), key -> position((Expr) key, select, sizes, trial));
        if (group != select.groupBy()) {
            return query.withBody(select.withGroupBy(group));
        }
        if (!canWrap(select, clauses)) {
            return null;
        }
        RepeatedValues repeats = new RepeatedValues(select, query.order(), sizes, cx);
        Layer layer = repeats.firstLayer();
        if (layer != null && layer.values().stream().mapToDouble(Repeat::saving).sum() >= cost(select, clauses)) {
            List<RowValues.Value> values =
                    layer.values().stream().map(repeat -> named(repeat, select)).toList();
            return RowValues.share(select, query, values, layer.conditions(), cx);
        }
        boolean splits = repeats.savingAfterGrouping()
                >= SUBQUERY_TOKENS + 6 * select.items().size();
        return splits ? GroupValues.split(select, query, cx) : null;
    }

    /** A GROUP BY key with a long translation becomes its position in the select list. */
    private Expr position(Expr key, Select select, PrintedSizes sizes, Lowering trial) {
        if (Groupings.isList(key)
                || OutputColumns.hasTotals(select)
                || sizes.size(trial.<Expr>lower(key)) < sizes.size(key) + Shortening.LEAST_GROWTH) {
            return key;
        }
        List<Select.Item> items = select.items();
        for (int i = 0; i < items.size() && !(items.get(i).value() instanceof Expr.Star); i++) {
            if (ExprEquality.of(items.get(i).value(), key, cx)) {
                return new Expr.Literal(key.src(), Expr.Literal.Kind.NUMBER, String.valueOf(i + 1));
            }
        }
        return key;
    }

    /** Whether FROM can go into a subquery, and each name outside it still be found. */
    private boolean canWrap(Select select, List<Node> clauses) {
        Holds ownAlias = new Holds(
                node -> node instanceof Expr.Column column
                        && cx.binding(column) instanceof Binding.OfAlias alias
                        && alias.select() == select,
                cx);
        Holds hidden = new Holds(
                node -> node instanceof Expr.Column column
                        && (column.name().key().startsWith("$")
                                || column.name().key().startsWith("METADATA$")
                                || cx.environment().parameter(column.name().key()) != null),
                cx);
        boolean onlyCall =
                cx.sources(select).size() == 1 && cx.sources(select).get(0).relation() instanceof Relation.TableCall;
        return !onlyCall
                && !cx.analysis().has(select, Analysis.Fact.STAR_ARGUMENT)
                && (select.from() == null || !(ownAlias.test(select.from()) || hidden.test(select.from())))
                && clauses.stream().noneMatch(hidden);
    }

    /** Over several relations, the subquery must list each column. */
    private int cost(Select select, List<Node> clauses) {
        long columns = cx.sources(select).size() <= 1
                ? 0
                : clauses.stream()
                        .flatMap(clause -> Trees.find(clause, Expr.Column.class).stream())
                        .map(column -> column.name().key())
                        .distinct()
                        .count();
        return SUBQUERY_TOKENS + 4 * (int) columns;
    }

    /** Names a value after its select item, or after the one column that it converts, as in {@code day_as_date}. */
    private RowValues.Value named(Repeat repeat, Select select) {
        Ident alias = select.items().stream()
                .filter(item -> repeat.nodes().stream().anyMatch(node -> node == Trees.bare(item.value())))
                .map(Select.Item::alias)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        String name = alias != null && Ident.isPlain(alias.text())
                ? alias.text() + "_value"
                : name(repeat.nodes().get(0), select);
        return new RowValues.Value(repeat.definition(), repeat.nodes(), name, alias);
    }

    private String name(Expr value, Select select) {
        List<Expr.Column> read = Trees.find(value, Expr.Column.class);
        Type type = cx.type(value);
        if (read.size() != 1 || type.isUnknown() || cx.type(read.get(0)).is(type.kind())) {
            return "value";
        }
        Expr.Column column = read.get(0);
        long holders = cx.sources(select).stream()
                .filter(source -> source.columns().find(column.name().key()) != null)
                .count();
        String stem = holders > 1
                ? column.parts().stream().map(Ident::text).collect(Collectors.joining("_"))
                : column.name().text();
        String kind = type.isTimestamp() ? "timestamp" : type.kind().name().toLowerCase(Locale.ROOT);
        String name = stem + (stem.toLowerCase(Locale.ROOT).endsWith(kind) ? "_value" : "_as_" + kind);
        return Ident.isPlain(name) ? name : "value";
    }
}
