package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.analysis.Binding;
import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.FromSource;
import io.dtmigrate.analysis.OutputColumns;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.ast.Unsupported;
import io.dtmigrate.diag.QueryCode;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.source.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Helpers with which the passes build and inspect the parts of a query. */
public final class QueryParts {
    private QueryParts() {}

    static Expr.Column column(Binding.OfColumn column, boolean qualified) {
        Ident source = column.source() == null ? null : column.source().name();
        return qualified && source != null
                ? Expr.Column.of(source.detached(), column.field().name())
                : Expr.Column.of(column.field().name());
    }

    /** Whether exactly one column has this name, ignoring letter case. */
    static boolean isOnlyName(Columns columns, String key) {
        return !key.isEmpty()
                && columns.fields().stream()
                                .filter(field -> field.key().equalsIgnoreCase(key))
                                .count()
                        == 1;
    }

    /** Whether each column is known, and has a name of its own. */
    public static boolean isNamed(Columns columns) {
        Set<String> keys = new HashSet<>(Set.of(""));
        return !columns.open()
                && columns.fields().stream()
                        .allMatch(field -> keys.add(field.key().toUpperCase(Locale.ROOT)));
    }

    /** A copy with new column nodes. Analysis binds by node identity, so one node cannot be used in two scopes. */
    @SuppressWarnings("unchecked")
    static <T extends Node> T copy(T node) {
        return (T) Trees.up(
                node,
                (original, rebuilt) -> rebuilt instanceof Expr.Column column
                        ? new Expr.Column(column.src(), column.parts())
                        : rebuilt);
    }

    /** Whether a name in it means an alias of the select list, which another SELECT would not have. */
    static boolean usesAlias(Node node, Lowering cx) {
        return Trees.find(node, Expr.Column.class).stream()
                .anyMatch(column -> cx.binding(column) instanceof Binding.OfAlias);
    }

    public static List<Expr> conjuncts(Expr condition) {
        return Trees.bare(condition) instanceof Expr.Chain chain && chain.operator() == Operator.AND
                ? chain.operands().stream()
                        .flatMap(operand -> conjuncts(operand).stream())
                        .toList()
                : List.of(condition);
    }

    /** A WHERE or ON with these conditions, at the source position of {@code earlier}; null if there are none. */
    public static Select.@Nullable Filter filter(
            Select.@Nullable Filter earlier, String keyword, List<Expr> conditions) {
        return conditions.isEmpty()
                ? null
                : new Select.Filter(
                        earlier == null ? Src.NONE : earlier.src(), keyword, Expr.Chain.of(Operator.AND, conditions));
    }

    static Expr.Star without(Expr.Star star, List<Ident> names) {
        List<Ident> excluded = new ArrayList<>(star.excluded());
        names.forEach(name -> excluded.add(name.detached()));
        return new Expr.Star(star.src(), star.qualifier(), star.ilike(), excluded, star.replaced(), star.renamed());
    }

    /** Hides helper columns that a rewrite added: {@code *} becomes {@code * EXCLUDE (added)}. */
    static List<Select.Item> hiding(List<Select.Item> items, Ident relation, List<Ident> added) {
        return items.stream()
                .map(item -> item.value() instanceof Expr.Star star && star.covers(relation)
                        ? new Select.Item(item.src(), without(star, added), null)
                        : item)
                .toList();
    }

    /** The index of a relation among the sources, or -1. It compares by identity, since two nodes can be equal. */
    static int indexOf(List<FromSource> sources, Relation wanted) {
        return IntStream.range(0, sources.size())
                .filter(at -> sources.get(at).relation() == wanted)
                .findFirst()
                .orElse(-1);
    }

    /** A select list of these columns, which the caller may add to. */
    public static List<Select.Item> items(List<Field> fields) {
        List<Select.Item> items = new ArrayList<>();
        fields.forEach(field -> items.add(Select.Item.of(Expr.Column.of(field.name()), null)));
        return items;
    }

    static Query query(Query.Body body) {
        return body instanceof Query.Nested nested ? nested.query() : Query.of(body);
    }

    public static From from(Query query, String name) {
        return From.of(Relation.Derived.of(query, Ident.of(name)));
    }

    /** A Snowflake cast at the value's source position. A string constant gives {@code DATE '2024-01-01'}. */
    static Expr cast(Expr value, Type to, Lowering cx) {
        Expr.Cast cast = (Expr.Cast) cx.cast(value, to);
        boolean typedLiteral = value instanceof Expr.Literal literal
                && literal.kind() == Expr.Literal.Kind.STRING
                && (to.is(Type.Kind.DATE) || to.isTimestamp());
        Expr.Cast.Style style = typedLiteral ? Expr.Cast.Style.PREFIX : cast.style();
        return cx.analysis().typed(new Expr.Cast(value.src(), value, cast.type(), style), cx.type(cast));
    }

    /** Refuses a construct that needs the column list of a table with no CREATE TABLE. */
    static Form refuseUndeclared(String what, Lowering cx) {
        return cx.refuse(
                QueryCode.NO_CONSTRUCT,
                what + " needs the name of every column, and they are not known",
                declareHint(cx));
    }

    static String declareHint(Lowering cx) {
        return cx.declareHint("Give each column a name of its own in the source.");
    }

    /** Marks the query's body as unsupported, so that lowering reports it. */
    public static Query refused(Query query, String what) {
        return query.withBody(new Unsupported(query.body().src(), what, List.of()));
    }

    /** The item with a new value and its old name: {@code x} with the value {@code f(x)} gives {@code f(x) AS x}. */
    public static Select.Item keepingName(Select.Item item, Expr value) {
        boolean keeps = Trees.bare(value) instanceof Expr.Column same
                && same.name().key().equals(OutputColumns.key(item));
        return new Select.Item(item.src(), value, item.alias() != null || keeps ? item.alias() : name(item));
    }

    /** Replaces columns throughout a tree. The function returns a column itself to keep it. */
    @SuppressWarnings("unchecked")
    public static <T extends Node> T substituted(T root, Function<Expr.Column, Expr> replacement) {
        return (T) Trees.up(root, (original, rebuilt) -> {
            if (original instanceof Select.Item item && rebuilt != original) {
                return keepingName(item, ((Select.Item) rebuilt).value());
            }
            return original instanceof Expr.Column column ? replacement.apply(column) : rebuilt;
        });
    }

    /** The wanted name, or else {@code wanted_2} and so on. The result is added to {@code taken}. */
    public static Ident freshName(String wanted, Set<String> taken) {
        return Ident.of(Texts.unique(wanted, "_", name -> taken.add(name.toUpperCase(Locale.ROOT))));
    }

    public static List<Relation> relations(From from) {
        List<Relation> relations = new ArrayList<>(List.of(from.first()));
        from.joins().forEach(join -> relations.add(join.relation()));
        return relations;
    }

    /** The name by which a relation's columns are qualified: its alias, or else a table's own name. */
    public static @Nullable Ident name(Relation relation) {
        if (relation.alias() != null) {
            return relation.alias().name().detached();
        }
        return relation instanceof Relation.Table table ? table.name().last().detached() : null;
    }

    /** The name of the column that a select item gives; null for an expression with no alias. */
    static @Nullable Ident name(Select.Item item) {
        if (item.alias() != null) {
            return item.alias().detached();
        }
        return Trees.bare(item.value()) instanceof Expr.Column column
                ? column.name().detached()
                : null;
    }

    public static Set<String> sourceNames(Select select, Lowering cx) {
        Set<String> names = new HashSet<>();
        for (FromSource source : cx.sources(select)) {
            if (source.name() != null) {
                names.add(source.name().key().toUpperCase(Locale.ROOT));
            }
        }
        return names;
    }

    /** A CTE in FROM. */
    static Relation.Table table(Ident name, @Nullable Ident alias) {
        return new Relation.Table(
                Src.NONE, ObjectName.of(name), false, null, alias == null ? null : Relation.Alias.of(alias));
    }

    /** {@code SELECT * FROM name} */
    static Select everything(Ident name) {
        return Select.of(List.of(Select.Item.of(Expr.Star.of(), null)), From.of(table(name, null)));
    }

    static Query.Body unionAll(List<? extends Query.Body> branches) {
        Query.SetOperator all = new Query.SetOperator(Src.NONE, "UNION", true, false);
        return branches.size() == 1
                ? branches.get(0)
                : new Query.SetOperation(
                        Src.NONE, List.copyOf(branches), Collections.nCopies(branches.size() - 1, all));
    }
}
