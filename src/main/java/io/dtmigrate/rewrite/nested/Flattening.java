package io.dtmigrate.rewrite.nested;

import io.dtmigrate.analysis.Binding;
import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.FromSource;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.OrderBy;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Feature;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.SelectPass;
import io.dtmigrate.rewrite.clauses.QueryParts;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Replaces each FLATTEN of a SELECT by an {@link FlattenJoin}, and columns such as {@code f.index} by its expressions.
 */
final class Flattening {
    static final SelectPass PASS = new SelectPass() {
        @Override
        public boolean applies(Select select, @Nullable OrderBy order, Lowering cx) {
            return select.from() != null && Loops.any(QueryParts.relations(select.from()), FlattenJoin::isOne);
        }

        @Override
        public Query apply(Select original, Query query, Lowering cx) {
            return new Flattening(original, cx).reshape(query);
        }
    };

    private final Lowering cx;
    private final Select original;
    private final List<Relation> relations;
    private final Set<String> taken;
    private final Map<Relation, Set<String>> used = new IdentityHashMap<>();
    private final Map<Relation, FlattenJoin> expansions = new IdentityHashMap<>();
    private final List<Expr> filters = new ArrayList<>();
    private @Nullable String obstacle;

    private Flattening(Select original, Lowering cx) {
        this.cx = cx;
        this.original = original;
        relations = QueryParts.relations(Objects.requireNonNull(original.from()));
        taken = QueryParts.sourceNames(original, cx);
        relations.stream().filter(FlattenJoin::isOne).forEach(relation -> used.put(relation, new HashSet<>()));
    }

    private Query reshape(Query query) {
        Select select = (Select) query.body();
        From from = Objects.requireNonNull(select.from());
        List<Relation> rebuilt = new ArrayList<>(QueryParts.relations(from));
        findUses(query);
        for (int i = 0; i < relations.size(); i++) {
            Set<String> columns = used.get(relations.get(i));
            if (columns != null) {
                FlattenJoin expansion = new FlattenJoin((Relation.TableCall) rebuilt.get(i), columns, taken, cx);
                expansions.put(relations.get(i), expansion);
                obstacle = obstacle == null ? expansion.obstacle : obstacle;
                if (readsOuterQuery(relations.get(i)) && !cx.supports(Feature.CORRELATED_TABLE_FUNCTIONS)) {
                    obstacle = "a table function in a subquery, over a column of the outer query,";
                }
                if (i == 0) {
                    expansion.standAlone();
                }
            }
        }
        List<Select.Item> items = obstacle == null ? items(select, rebuilt) : select.items();
        From joined = obstacle == null ? from(from, rebuilt) : from;
        if (obstacle != null) {
            return QueryParts.refused(query, obstacle);
        }
        if (select.where() != null) {
            filters.add(0, select.where().condition());
        }
        Select result =
                select.withItems(items).withFrom(joined).withWhere(QueryParts.filter(select.where(), "WHERE", filters));
        return QueryParts.substituted(query.withBody(result), this::replacement);
    }

    private boolean readsOuterQuery(Relation function) {
        return Trees.find(function, Expr.Column.class).stream()
                .map(cx.analysis()::relation)
                .filter(Objects::nonNull)
                .anyMatch(relation -> !Loops.any(cx.sources(original), source -> source.relation() == relation));
    }

    private void findUses(Query query) {
        Trees.walk(query, node -> {
            if (node instanceof Expr.Column column
                    && cx.binding(column) instanceof Binding.OfColumn of
                    && of.source() != null
                    && used.containsKey(of.source().relation())) {
                String role = role(of.source(), of.field());
                Objects.requireNonNull(used.get(of.source().relation())).add(role);
                if (role.isEmpty()) {
                    obstacle = "the column " + of.field().key() + ", which this table function lacks,";
                } else if (role.equals("SEQ") && of.source().relation() != relations.get(0)) {
                    obstacle = "the SEQ column of a table function";
                }
            }
            return true;
        });
        for (Select.Item item : original.items()) {
            if (item.value() instanceof Expr.Star star) {
                used.forEach((relation, columns) -> {
                    if (covers(star, relation)) {
                        columns.addAll(FlattenJoin.columnNames((Relation.TableCall) relation));
                    }
                });
            }
        }
    }

    /**
     * Snowflake's name for a column, such as VALUE. It goes by position, since {@code f(a, b, ...)} can rename them.
     */
    private static String role(FromSource source, Field field) {
        List<String> roles = FlattenJoin.columnNames((Relation.TableCall) source.relation());
        int index = Loops.map(source.columns().fields(), Field::key).indexOf(field.key());
        return index < 0 || index >= roles.size() ? "" : roles.get(index);
    }

    private static boolean covers(Expr.Star star, Relation relation) {
        return star.covers(relation.alias() == null ? null : relation.alias().name());
    }

    private Expr replacement(Expr.Column column) {
        if (!(cx.binding(column) instanceof Binding.OfColumn of) || of.source() == null) {
            return column;
        }
        FlattenJoin expansion = expansions.get(of.source().relation());
        if (expansion == null) {
            return column;
        }
        Expr value = QueryParts.substituted(expansion.column(role(of.source(), of.field())), this::replacement);
        if (value instanceof Expr.Column other) {
            boolean unchanged = other.parts().get(0) == expansion.name
                    && other.name().key().equals(column.name().key())
                    && (column.parts().size() > 1 || expansions.size() == 1);
            return unchanged ? column : new Expr.Column(column.src(), other.parts());
        }
        return Call.of(column.src(), "_VALUE", List.of(value));
    }

    /** Expands {@code SELECT * FROM t, FLATTEN(...) f} to {@code t.*} and an expression for each column of f. */
    private List<Select.Item> items(Select select, List<Relation> rebuilt) {
        List<Select.Item> items = new ArrayList<>();
        for (Select.Item item : select.items()) {
            if (!(item.value() instanceof Expr.Star star)
                    || used.keySet().stream().noneMatch(relation -> covers(star, relation))) {
                items.add(item);
                continue;
            }
            boolean merges =
                    Objects.requireNonNull(select.from()).joins().stream().anyMatch(join -> join.mergesKeys());
            if (!star.isPlain() || (merges && star.qualifier().isEmpty())) {
                obstacle = "this form of * over a table function";
            }
            for (int i = 0; i < relations.size(); i++) {
                if (covers(star, relations.get(i))) {
                    addColumns(i, rebuilt, items);
                }
            }
        }
        return items;
    }

    private void addColumns(int index, List<Relation> rebuilt, List<Select.Item> items) {
        Relation relation = relations.get(index);
        Ident name = QueryParts.name(relation);
        FlattenJoin expansion = expansions.get(relation);
        if (expansion != null) {
            List<String> roles = FlattenJoin.columnNames((Relation.TableCall) relation);
            List<Field> fields = cx.columns(relation).fields();
            for (int i = 0; i < roles.size(); i++) {
                Select.Item named = Select.Item.of(Expr.Column.of(fields.get(i).name()), null);
                items.add(QueryParts.keepingName(named, expansion.column(roles.get(i))));
            }
            if (index > 0) {
                cx.warn(
                        "* includes the SEQ column of a table function, which is NULL on " + cx.title(),
                        "If anything reads it, use a key of the input row in its place.");
            }
        } else if (name != null) {
            items.add(Select.Item.of(Expr.Star.of(name), null));
        } else if (rebuilt.get(index) instanceof Relation.Derived derived) {
            Relation.Alias alias =
                    derived.alias() == null ? Relation.Alias.of(QueryParts.freshName("t", taken)) : derived.alias();
            rebuilt.set(index, new Relation.Derived(derived.src(), derived.lateral(), derived.query(), alias));
            items.add(Select.Item.of(Expr.Star.of(alias.name()), null));
        } else {
            obstacle = "* over a table function and a relation with no name";
        }
    }

    private From from(From from, List<Relation> rebuilt) {
        List<From.Join> joins = new ArrayList<>();
        FlattenJoin leading = expansions.get(relations.get(0));
        if (leading != null) {
            attach(leading, joins);
        }
        for (int i = 1; i < relations.size(); i++) {
            From.Join join = from.joins().get(i - 1);
            FlattenJoin expansion = expansions.get(relations.get(i));
            if (expansion != null) {
                checkJoin(join, expansion);
                attach(expansion, joins);
                continue;
            }
            if (!filters.isEmpty() && join.keepsRight()) {
                obstacle = "a " + join.kind() + " JOIN after this FLATTEN";
            }
            // A comma binds more loosely than a lateral join, and would hide the tables before it.
            boolean crosses = join.kind() == From.Kind.COMMA && cx.supports(Feature.LATERAL_JOIN);
            Src src = crosses ? Src.NONE : join.src();
            From.Kind kind = crosses ? From.Kind.CROSS : join.kind();
            joins.add(new From.Join(src, kind, join.natural(), rebuilt.get(i), join.match(), join.on(), join.using()));
        }
        return new From(from.src(), leading == null ? rebuilt.get(0) : oneRow(), joins);
    }

    private void checkJoin(From.Join join, FlattenJoin expansion) {
        Expr condition = join.on() == null ? null : join.on().condition();
        Expr.Literal constant = condition == null ? null : cx.literal(condition);
        boolean always =
                condition == null || (constant != null && constant.value().equals("TRUE"));
        boolean inner =
                join.kind() == From.Kind.COMMA || join.kind() == From.Kind.CROSS || join.kind() == From.Kind.INNER;
        if (join.mergesKeys() || !(inner || (join.kind() == From.Kind.LEFT && always))) {
            obstacle = "this kind of join to a table function";
        } else if (!inner && !expansion.isOuter()) {
            cx.warn(
                    "Snowflake's manual says that a LEFT JOIN to a table function drops the rows for which it gives "
                            + "none, and so does the translation",
                    "To keep them, use FLATTEN with OUTER => TRUE in the source.");
        } else if (condition != null && !always) {
            filters.add(condition);
        }
    }

    private void attach(FlattenJoin expansion, List<From.Join> joins) {
        for (Relation.TableCall relation : expansion.joins) {
            joins.add(new From.Join(relation.src(), From.Kind.ATTACHED, false, relation, null, null, List.of()));
        }
        if (expansion.filter != null) {
            filters.add(expansion.filter);
        }
    }

    /** A lateral join needs a table before it. */
    private Relation oneRow() {
        Select one = Select.of(List.of(Select.Item.of(Expr.Literal.of(1), Ident.of("one_"))), null);
        return Relation.Derived.of(Query.of(one), QueryParts.freshName("one_row", taken));
    }
}
