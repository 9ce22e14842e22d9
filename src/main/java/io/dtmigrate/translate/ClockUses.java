package io.dtmigrate.translate;

import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * Tells a clock that only stamps rows, as in {@code CURRENT_TIMESTAMP() AS loaded_at}, from one that decides them. A
 * stamp is followed by its name through subqueries, so a doubtful one counts as deciding.
 */
final class ClockUses {
    private final Analysis analysis;
    private final Query query;
    private final List<Node> nodes = new ArrayList<>();

    ClockUses(Query query, Analysis analysis) {
        this.analysis = analysis;
        this.query = query;
        Trees.walk(query, nodes::add);
    }

    /** The select item that is this call and nothing more, if the query only passes that item on. */
    Select.@Nullable Item stamp(Src call) {
        Select.Item item = all(Select.Item.class)
                .filter(each -> uncast(each.value()) instanceof Call found
                        && found.src().equals(call))
                .findFirst()
                .orElse(null);
        return item != null && isOnlyPassedOn(item) ? item : null;
    }

    private boolean isOnlyPassedOn(Select.Item stamp) {
        Set<Select.Item> carriers = Collections.newSetFromMap(new IdentityHashMap<>());
        Set<Expr> passed = Collections.newSetFromMap(new IdentityHashMap<>());
        Set<String> names = new HashSet<>();
        List<Select.Item> found = List.of(stamp);
        while (!found.isEmpty()) {
            for (Select.Item item : found) {
                carriers.add(item);
                passed.add(uncast(item.value()));
                names.add(name(item));
            }
            found = all(Select.Item.class)
                    .filter(item -> !carriers.contains(item) && isNamed(uncast(item.value()), names))
                    .toList();
        }
        return nodes.stream()
                .noneMatch(node -> (isNamed(node, names) && !passed.contains(node)) || hides(node, carriers, names));
    }

    /** Whether a node compares a stamp without naming it, or gives it a name that cannot be followed. */
    private boolean hides(Node node, Set<Select.Item> carriers, Set<String> names) {
        if (node instanceof Select select) {
            List<Expr> keys =
                    select.groupBy() == null ? List.of() : select.groupBy().keys();
            return (select.distinct()
                            && (gives(select, names) || select.items().stream().anyMatch(carriers::contains)))
                    || keys.stream().anyMatch(key -> carriers.contains(itemAt(key, select)));
        } else if (node instanceof Query.SetOperation operation) {
            boolean carries = operation.branches().stream().anyMatch(branch -> gives(branch, names))
                    || Trees.find(operation, Select.Item.class).stream().anyMatch(carriers::contains);
            boolean appends = operation.operators().stream().allMatch(Query.SetOperator::all);
            return carries && !(appends && (operation == query.body() || gives(operation, names)));
        } else if (node instanceof From.Join join) {
            return join.natural() || join.using().stream().anyMatch(key -> names.contains(key.key()));
        } else if (node instanceof Query.CommonTable table) {
            return !table.columns().isEmpty() && holds(table.query(), carriers);
        } else if (node instanceof Relation.Derived derived) {
            return derived.alias() != null && !derived.alias().columns().isEmpty() && holds(derived.query(), carriers);
        }
        return node instanceof Expr.Subquery subquery && holds(subquery.query(), carriers);
    }

    private boolean gives(Query.Body body, Set<String> names) {
        return analysis.columns(body).fields().stream().anyMatch(field -> names.contains(field.key()));
    }

    private boolean holds(Query inner, Set<Select.Item> carriers) {
        List<Node> within = new ArrayList<>();
        Trees.walk(inner, within::add);
        return within.stream().anyMatch(node -> node instanceof Select.Item item && carriers.contains(item));
    }

    /** The item that a key such as the 2 of {@code GROUP BY 2} stands for. */
    static Select.@Nullable Item itemAt(Expr key, Select select) {
        int position = key instanceof Expr.Literal literal && literal.kind() == Expr.Literal.Kind.NUMBER
                ? NumberUtils.toInt(literal.value())
                : 0;
        return position >= 1 && position <= select.items().size()
                ? select.items().get(position - 1)
                : null;
    }

    private static boolean isNamed(Node node, Set<String> names) {
        return node instanceof Expr.Column column
                && names.contains(column.name().key());
    }

    private static String name(Select.Item item) {
        if (item.alias() != null) {
            return item.alias().key();
        }
        return item.value() instanceof Expr.Column column ? column.name().key() : "";
    }

    private static Expr uncast(Expr expr) {
        return Trees.bare(expr) instanceof Expr.Cast cast ? uncast(cast.value()) : Trees.bare(expr);
    }

    private <T extends Node> Stream<T> all(Class<T> kind) {
        return nodes.stream().filter(kind::isInstance).map(kind::cast);
    }
}
