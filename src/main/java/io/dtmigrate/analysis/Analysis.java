package io.dtmigrate.analysis;

import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.OrderBy;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.ast.TypeName;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What each name refers to, and each expression's type. It never rejects a query: a type can be unknown. */
public final class Analysis {
    /** Something that a SELECT contains, not counting its subqueries. */
    public enum Fact {
        /** A GROUP BY or an aggregate. */
        GROUPS,
        /** A star as an argument, as in {@code HASH(*)}. {@code COUNT(*)} does not count. */
        STAR_ARGUMENT,
        /** One window function inside another: {@code SUM(LAG(x) OVER (...)) OVER (...)}. */
        NESTED_WINDOW,
        DISTINCT_WINDOW,
        /** A call that gives another value each time, such as {@code RANDOM()}. */
        RANDOM,
        /** A subquery in a call or a cast, or behind a select alias that is used. */
        SUBQUERY_ARGUMENT,
        SUBQUERY_IN_JOIN,
        /** USING or NATURAL compares values of different kinds. */
        MIXED_JOIN_KEYS
    }

    /**
     * Two names that only Snowflake tells apart, such as {@code "id"} and {@code "ID"}, or {@code a.t} and {@code b.t}.
     */
    public record Clash(Src at, String one, String other) {}

    /** Up to this many columns, a search costs less than an index. */
    private static final int WIDE = 256;

    final Catalog catalog;
    final Functions functions;
    final Map<Expr, Binding> bindings = new IdentityHashMap<>(128);
    final Map<Node, Columns> columns = new IdentityHashMap<>();
    final Map<Node, List<FromSource>> sources = new IdentityHashMap<>();
    final Map<Expr.Star, List<Binding.OfColumn>> stars = new IdentityHashMap<>(4);
    final Map<Relation.Table, Boolean> commonTables = new IdentityHashMap<>(4);
    final Set<String> undeclared = new TreeSet<>();

    final Map<Select, Set<Fact>> facts = new IdentityHashMap<>(4);
    final Set<Expr.Column> contested = Collections.newSetFromMap(new IdentityHashMap<>(2));
    final Map<Expr, Boolean> nullableKeys = new IdentityHashMap<>(2);
    private final Map<Relation, Ident> spareNames = new IdentityHashMap<>(2);
    final Map<Relation, Columns> unrenamed = new IdentityHashMap<>(2);
    private final Map<Select.Item, Boolean> windowItems = new IdentityHashMap<>(2);
    final List<Clash> clashes = new ArrayList<>();
    private final Map<Expr, Type> types = new IdentityHashMap<>(256);
    private final Map<Expr, Collation> collations = new IdentityHashMap<>(2);
    private final Map<Expr, Alphabet> alphabets = new IdentityHashMap<>(2);
    private final Map<Columns, NameIndex<Field>> wide = new IdentityHashMap<>(2);
    boolean hasCollation;
    boolean hasSubquery;
    boolean hasSubqueryArgument;
    private final boolean decimalIntegers;
    /** The queries, query bodies, relations and writes, as they were bound. */
    final List<Node> bound = new ArrayList<>();

    private final Map<Class<?>, List<Node>> blocks = new IdentityHashMap<>(8);

    private Analysis(Catalog catalog, Functions functions, boolean decimalIntegers) {
        this.catalog = catalog;
        this.functions = functions;
        this.decimalIntegers = decimalIntegers;
    }

    /** Analyses a query, a statement that reads or writes rows, or an expression. */
    public static Analysis of(Node root, Catalog catalog, Functions functions, boolean decimalIntegers) {
        Analysis analysis = new Analysis(catalog, functions, decimalIntegers);
        new Binder(analysis).root(root);
        return analysis;
    }

    /** The type of an expression of the tree, or of a new one that a rule built from parts of the tree. */
    public Type type(Expr expr) {
        Type known = types.get(expr);
        if (known == null) {
            known = ExprTypes.infer(expr, this).ofValue();
            types.put(expr, known);
        }
        return known;
    }

    /** The type of the column that a select item gives. It keeps a collation, and the 3 of {@code TIMESTAMP(3)}. */
    public Type columnType(Expr expr) {
        Type type = type(expr);
        if (!type.isTimestamp() && !type.is(Type.Kind.TIME)) {
            return hasCollation ? type.collated(collation(expr).spec()) : type;
        }
        Expr value = resolved(expr);
        if (value instanceof Expr.Column column && binding(column) instanceof Binding.OfColumn of) {
            return type.dropping(of.field().type().droppedDigits());
        }
        return value instanceof Expr.Cast cast
                ? type.dropping(declared(cast.type()).droppedDigits())
                : type;
    }

    /** The collation by which a text expression compares. */
    public Collation collation(Expr expr) {
        Collation known = hasCollation ? collations.get(expr) : Collation.NONE;
        if (known == null) {
            known = Collation.infer(expr, this);
            collations.put(expr, known);
        }
        return known;
    }

    /** The collation that wins when these values are compared or joined. */
    public Collation collation(List<Expr> exprs) {
        Collation strongest = Collation.NONE;
        for (int i = 0; hasCollation && i < exprs.size(); i++) {
            strongest = strongest.or(collation(exprs.get(i)));
        }
        return strongest;
    }

    /** Whether {@link Fact#SUBQUERY_ARGUMENT} holds anywhere in the tree, also outside a SELECT. */
    public boolean hasSubqueryArgument() {
        return hasSubqueryArgument;
    }

    /** Whether a call gives another value each time. It can be one of the project's functions. */
    public boolean isRandom(Call call) {
        Routine routine = catalog.routine(call);
        return routine != null ? routine.isRandom() : functions.isRandom(call);
    }

    public List<Type> types(List<Expr> exprs) {
        return Loops.map(exprs, this::type);
    }

    /** Sets the type of a new expression, instead of inferring it. */
    public <T extends Expr> T typed(T expr, Type type) {
        types.put(expr, type.ofValue());
        return expr;
    }

    public Type declared(TypeName name) {
        return DeclaredTypes.of(name, decimalIntegers);
    }

    public @Nullable Binding binding(Expr.Column column) {
        return bindings.get(column);
    }

    /** The relation that a column comes from; null for an alias, a lambda's parameter or a column of unknown origin. */
    public @Nullable Relation relation(Expr.Column column) {
        return binding(column) instanceof Binding.OfColumn of && of.source() != null
                ? of.source().relation()
                : null;
    }

    /** Strips parentheses, and follows a select alias to its expression. */
    public Expr resolved(Expr expr) {
        Expr bare = Trees.bare(expr);
        return bare instanceof Expr.Column column && binding(column) instanceof Binding.OfAlias alias
                ? resolved(alias.item().value())
                : bare;
    }

    /** Whether it is text that is known to be ASCII, as a constant or a sample column is. */
    public boolean isAscii(Expr expr) {
        return type(expr).is(Type.Kind.TEXT) && alphabet(expr).isWithin(Alphabet.ASCII);
    }

    /** The characters that the value's text can hold. */
    public Alphabet alphabet(Expr expr) {
        Expr value = resolved(expr);
        if (value == expr) {
            return Alphabet.infer(value, this);
        }
        // Aliases that each read the one before twice would otherwise take exponential time.
        Alphabet known = alphabets.get(value);
        if (known == null) {
            known = Alphabet.infer(value, this);
            alphabets.put(value, known);
        }
        return known;
    }

    /** The columns of a query, of a query's body, or of a relation. */
    public Columns columns(Node node) {
        return columns.getOrDefault(node, Columns.UNKNOWN);
    }

    /** The relations in the FROM clause of a SELECT, or those that an UPDATE, DELETE or MERGE names. */
    public List<FromSource> sources(Node node) {
        return sources.getOrDefault(node, List.of());
    }

    /** The columns of {@code *}, before EXCLUDE and the like apply; null unless all are known. */
    public @Nullable List<Binding.OfColumn> expansion(Expr.Star star) {
        return stars.get(star);
    }

    /** The queries, query bodies, relations and writes of the tree that are of this class. */
    @SuppressWarnings("unchecked")
    public <T extends Node> List<T> blocks(Class<T> kind) {
        List<Node> found = blocks.get(kind);
        if (found == null) {
            found = new ArrayList<>();
            for (Node node : bound) {
                if (kind.isInstance(node)) {
                    found.add(node);
                }
            }
            blocks.put(kind, found);
        }
        return (List<T>) found;
    }

    /** Records the columns of a query, of a query's body, or of a relation. */
    void addBlock(Node node, Columns own) {
        if (columns.put(node, own) == null) {
            bound.add(node);
        }
    }

    /** Whether the tree has a subquery in an expression, as in {@code WHERE a IN (SELECT ...)}. */
    public boolean hasSubquery() {
        return hasSubquery;
    }

    /** The columns of {@code t} in {@code t AS u(a, b)}, under their old names. */
    public Columns columnsBeforeAlias(Relation relation) {
        return unrenamed.getOrDefault(relation, columns(relation));
    }

    /** Whether a node contains a window function, directly or through a select alias. */
    public boolean holdsWindow(Node root) {
        for (Expr expr : Trees.find(root, Expr.class)) {
            if (expr instanceof Call call ? call.over() != null : isWindowAlias(expr)) {
                return true;
            }
        }
        return false;
    }

    private boolean isWindowAlias(Expr expr) {
        if (!(bindings.get(expr) instanceof Binding.OfAlias alias)) {
            return false;
        }
        Boolean known = windowItems.get(alias.item());
        if (known == null) {
            known = holdsWindow(alias.item());
            windowItems.put(alias.item(), known);
        }
        return known;
    }

    public boolean has(Select select, Fact fact) {
        Set<Fact> own = facts.get(select);
        return own != null && own.contains(fact);
    }

    /** Whether a target could mistake this unqualified column for a select alias or for another table's column. */
    public boolean isContested(Expr.Column column) {
        return contested.contains(column);
    }

    /** Whether a sort key can be NULL. It also knows {@code ORDER BY 2}, and the NULL keys of a ROLLUP's totals. */
    public boolean mayBeNull(OrderBy.Key key) {
        Boolean known = nullableKeys.get(key.value());
        return known != null ? known : type(key.value()).nullable();
    }

    /** An alias for a subquery that has none but needs one, such as {@code unnamed_1}. */
    public @Nullable Ident spareName(Relation relation) {
        return spareNames.get(relation);
    }

    /** The columns that can have this name. */
    List<Field> candidates(Columns among, String key) {
        return among.fields().size() <= WIDE
                ? among.fields()
                : wide.computeIfAbsent(among, unused -> new NameIndex<>(among.fields(), field -> List.of(field.key())))
                        .candidates(key);
    }

    void needName(Relation relation) {
        if (!spareNames.containsKey(relation)) {
            spareNames.put(relation, Ident.of("unnamed_" + (spareNames.size() + 1)));
        }
    }

    public List<Clash> clashes() {
        return clashes;
    }

    void checkCase(Src at, String one, String other) {
        if (!one.equals(other) && one.equalsIgnoreCase(other)) {
            clashes.add(new Clash(at, one, other));
        }
    }

    /** Records the names in one list of columns or CTEs that differ only in letter case. */
    void checkCase(Src at, List<String> keys) {
        if (!Loops.any(keys, Analysis::mayHaveSmallLetter)) {
            return;
        }
        Map<String, String> byCapitals = new HashMap<>(keys.size() * 2);
        for (String key : keys) {
            String earlier = byCapitals.putIfAbsent(mayHaveSmallLetter(key) ? key.toUpperCase(Locale.ROOT) : key, key);
            if (earlier != null) {
                checkCase(at, earlier, key);
            }
        }
    }

    private static boolean mayHaveSmallLetter(String key) {
        for (int i = 0; i < key.length(); i++) {
            if (key.charAt(i) >= 'a') {
                return true;
            }
        }
        return false;
    }

    public boolean isCommonTable(Relation.Table table) {
        return commonTables.containsKey(table);
    }

    /** Whether it is an aggregate with no OVER. */
    public boolean isGroupAggregate(Call call) {
        return call.over() == null && functions.isAggregate(call);
    }

    /** Whether it holds an aggregate or a window function, outside any subquery. */
    public boolean readsOtherRows(Expr expr) {
        return Loops.any(Trees.find(expr, Call.class), call -> call.over() != null || isGroupAggregate(call));
    }

    /** The tables that the query reads and that have no CREATE TABLE in the project. */
    public Set<String> undeclared() {
        return undeclared;
    }
}
