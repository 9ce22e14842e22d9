package io.dtmigrate.analysis;

import io.dtmigrate.analysis.Binding.Clause;
import io.dtmigrate.analysis.Binding.Position;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Trees;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names that one SELECT or lambda can see, and which wins when a column and an alias share a name. */
final class Scope {
    private static final Pattern POSITION = Pattern.compile("\\$[1-9]\\d{0,5}");

    /** Some target reads these bare names as a function or a hidden column, before it looks at aliases. */
    private static final Set<String> BUILT_IN_NAMES = Set.of(
            "USER",
            "CURRENT_USER",
            "SESSION_USER",
            "CURRENT_ROLE",
            "CURRENT_SCHEMA",
            "CURRENT_CATALOG",
            "CURRENT_DATE",
            "CURRENT_TIME",
            "CURRENT_TIMESTAMP",
            "LOCALTIME",
            "LOCALTIMESTAMP",
            "GROUPING__ID",
            "ROWID",
            "_METADATA");

    final List<FromSource> sources = new ArrayList<>();
    final Map<String, Columns> commonTables = new HashMap<>();
    final Map<String, Select.Item> aliases = new HashMap<>();
    final Map<String, Binding> parameters = new HashMap<>();

    /** The key columns of USING or NATURAL, which {@code *} lists first and only once. */
    final List<String> merged = new ArrayList<>();

    Clause clause = Clause.FROM;

    @Nullable
    Select select;

    /** Names already resolved to a table whose columns are unknown. Later uses are columns too, not aliases. */
    private final Set<String> seen = new HashSet<>();

    private final NameIndex<FromSource> byName = new NameIndex<>(
            sources,
            source -> source.name() == null ? List.of() : List.of(source.name().key()));
    private final NameIndex<FromSource> byColumn =
            new NameIndex<>(sources, source -> source.columns().keys());
    private final Analysis analysis;
    private final @Nullable Scope outer;

    Scope(Analysis analysis) {
        this.analysis = analysis;
        outer = null;
    }

    Scope(Scope outer) {
        analysis = outer.analysis;
        this.outer = outer;
    }

    @Nullable
    Columns commonTable(String key) {
        Columns own = commonTables.get(key);
        return own != null || outer == null ? own : outer.commonTable(key);
    }

    /** The scope of a subquery in FROM with no LATERAL, which cannot see the other relations of that FROM. */
    Scope withoutSources() {
        return outer == null ? new Scope(analysis) : new Scope(outer);
    }

    /** Records a fact of the select that this scope belongs to. */
    void note(Analysis.Fact fact) {
        if (select != null) {
            analysis.facts
                    .computeIfAbsent(select, key -> EnumSet.noneOf(Analysis.Fact.class))
                    .add(fact);
        } else if (outer != null && !parameters.isEmpty()) {
            outer.note(fact);
        }
    }

    /** Makes every column of these sources nullable, as for the right side of a LEFT JOIN. */
    void makeNullable(int from, int to) {
        for (int i = from; i < to; i++) {
            FromSource source = sources.get(i);
            Columns columns = source.columns().nullable();
            sources.set(i, new FromSource(source.name(), source.relation(), columns));
        }
    }

    /** Asks for a name for each subquery here that has none, so that its columns can be qualified. */
    void needNames() {
        for (FromSource source : sources) {
            if (source.name() == null) {
                analysis.needName(source.relation());
            }
        }
    }

    @Nullable
    FromSource source(Ident name) {
        Scope owner = owner(name);
        return owner == null ? null : owner.ownSource(name.key());
    }

    private @Nullable Scope owner(Ident name) {
        String key = name.key();
        for (FromSource source : byName.candidates(key)) {
            if (source.name() != null) {
                analysis.checkCase(name.src(), source.name().key(), key);
            }
        }
        return ownSource(key) != null ? this : outer == null ? null : outer.owner(name);
    }

    private @Nullable FromSource ownSource(String key) {
        for (FromSource source : byName.candidates(key)) {
            if (source.name() != null && source.name().key().equals(key)) {
                return source;
            }
        }
        return null;
    }

    /** Whether it is certain that no source has this column. */
    boolean lacks(String key) {
        return sources.stream().noneMatch(source -> source.columns().open() || field(source, key) != null);
    }

    @Nullable
    Binding resolve(Expr.Column column, Position position) {
        List<Ident> parts = column.parts();
        String key = column.name().key();
        if (parts.size() > 1) {
            return qualified(parts.get(parts.size() - 2), key);
        }
        boolean passedRival = false;
        for (Scope scope = this; scope != null; scope = scope.outer) {
            Binding binding = scope.own(key, position, this);
            if (binding instanceof Binding.OfColumn of && of.source() != null) {
                if (passedRival || scope.isContested(column, of)) {
                    analysis.contested.add(column);
                    scope.needNames();
                }
            }
            if (binding != null) {
                return binding;
            }
            passedRival |= scope.hasColumnLike(key, null) || scope.hasOtherMeaning(key);
        }
        return null;
    }

    private @Nullable Binding qualified(Ident qualifier, String key) {
        Scope owner = owner(qualifier);
        FromSource source = owner == null ? null : owner.ownSource(qualifier.key());
        if (owner == null || source == null) {
            return null;
        }
        for (FromSource other : owner.byName.candidates(qualifier.key())) {
            if (other != source && other.name() != null && other.name().key().equals(qualifier.key())) {
                analysis.clashes.add(new Analysis.Clash(qualifier.src(), qualifier.key(), qualifier.key()));
            }
        }
        Field field = field(source, key);
        if (field == null) {
            owner.seen.add(key);
        }
        return new Binding.OfColumn(source, field == null ? new Field(key, Type.UNKNOWN) : field);
    }

    /** Resolves a name in this scope alone. A column wins over a select alias, except in ORDER BY. */
    private @Nullable Binding own(String key, Position position, Scope user) {
        Binding parameter = parameters.get(key);
        if (parameter != null) {
            return parameter;
        }
        Select.Item alias = aliases.get(key);
        boolean bare = position == Position.KEY || position == Position.PLAIN;
        if (bare && clause == Clause.ORDER_BY) {
            Binding output = alias != null ? alias(alias, position, user, false) : output(key);
            if (output != null) {
                return output;
            }
        } else if (bare && clause == Clause.HAVING && alias != null && isAggregate(alias) && !isGrouped(key)) {
            return alias(alias, position, user, false);
        }
        for (FromSource source : key.startsWith("$") ? sources : byColumn.candidates(key)) {
            Field field = field(source, key);
            if (field != null) {
                return merged.contains(key) ? mergedColumn(key) : new Binding.OfColumn(source, field);
            }
        }
        FromSource open = null;
        int openCount = 0;
        for (FromSource source : sources) {
            open = source.columns().open() ? source : open;
            openCount += source.columns().open() ? 1 : 0;
        }
        if (alias != null && (open == null || (!seen.contains(key) && canStand(alias, position)))) {
            return alias(alias, position, user, open != null && !isNeededAsKey(alias));
        }
        if (open == null) {
            return null;
        }
        seen.add(key);
        return new Binding.OfColumn(openCount == 1 ? open : null, new Field(key, Type.UNKNOWN));
    }

    Binding.OfColumn mergedColumn(String key) {
        List<Type> types = sources.stream()
                .map(source -> source.columns().find(key))
                .filter(Objects::nonNull)
                .map(Field::type)
                .toList();
        return new Binding.OfColumn(null, new Field(key, types.isEmpty() ? Type.UNKNOWN : CommonType.of(types)));
    }

    /** The column {@code t.id} for the name {@code id}, if the select list has it with no alias. */
    private @Nullable Binding output(String key) {
        for (Select.Item item : select == null ? List.<Select.Item>of() : select.items()) {
            if (item.alias() == null
                    && item.value() instanceof Expr.Column column
                    && column.name().key().equals(key)) {
                return analysis.binding(column);
            }
        }
        return null;
    }

    private Binding alias(Select.Item item, Position position, Scope user, boolean assumed) {
        Position where = position;
        if (user != this) {
            where = isShadowedIn(user) ? Position.SHADOWED : Position.INNER;
        }
        String key = OutputColumns.key(item);
        boolean contested = hasColumnLike(key, null)
                || hasOtherMeaning(key)
                || seen.stream().anyMatch(key::equalsIgnoreCase);
        if (user != this || (contested && clause == Clause.ORDER_BY && position != Position.KEY)) {
            needNames();
        }
        return new Binding.OfAlias(item, Objects.requireNonNull(select), clause, where, assumed, contested);
    }

    /** Whether a target can read a bare name as a built-in, such as {@code user}, or as a whole row of a table. */
    private boolean hasOtherMeaning(String key) {
        for (FromSource source : byName.candidates(key)) {
            if (source.name() != null && source.name().key().equalsIgnoreCase(key)) {
                return true;
            }
        }
        return BUILT_IN_NAMES.contains(key.toUpperCase(Locale.ROOT));
    }

    private boolean isShadowedIn(Scope user) {
        for (Scope scope = user; scope != null && scope != this; scope = scope.outer) {
            for (FromSource source : scope.sources) {
                if (source.name() != null && ownSource(source.name().key()) != null) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether a target could take this bare name for a select alias, or for a column in another letter case. */
    private boolean isContested(Expr.Column column, Binding.OfColumn binding) {
        String key = binding.field().key();
        boolean beforeWindows = clause == Clause.HAVING && select != null && analysis.holdsWindow(select);
        if (clause == Clause.QUALIFY || clause == Clause.ORDER_BY || beforeWindows) {
            for (Map.Entry<String, Select.Item> alias : aliases.entrySet()) {
                if (alias.getKey().equalsIgnoreCase(key)
                        && !(alias.getValue().value() instanceof Expr.Column named
                                && analysis.binding(named) instanceof Binding.OfColumn same
                                && same.source() == binding.source()
                                && same.field().key().equals(key))) {
                    return true;
                }
            }
        }
        return sources.size() > 1 && (hasColumnLike(key, column.name().key()) || isOnBothSidesOfUsing(key));
    }

    /** In {@code SELECT x FROM a JOIN b USING (k)}, Snowflake takes {@code a.x} where targets find two columns. */
    private boolean isOnBothSidesOfUsing(String key) {
        return !merged.isEmpty()
                && sources.stream()
                                .filter(source -> source.columns().find(key) != null)
                                .count()
                        > 1;
    }

    /** Whether a source has a column of this name in any letter case, other than the spelling {@code except}. */
    private boolean hasColumnLike(String key, @Nullable String except) {
        for (FromSource source : byColumn.candidates(key)) {
            for (Field field : analysis.candidates(source.columns(), key)) {
                if (field.key().equalsIgnoreCase(key) && !field.key().equals(except)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether the alias is valid here. One for {@code SUM(x)} is not valid in WHERE, so there the name is a column. */
    private boolean canStand(Select.Item alias, Position position) {
        boolean early = clause == Clause.FROM || clause == Clause.WHERE || clause == Clause.GROUP_BY;
        return !((early || position == Position.IN_AGGREGATE) && analysis.readsOtherRows(alias.value()));
    }

    private boolean isAggregate(Select.Item item) {
        return Trees.find(item.value(), Call.class).stream().anyMatch(analysis::isGroupAggregate);
    }

    /**
     * Whether {@code GROUP BY d} must mean the alias in {@code SELECT DATE(ts) AS d}, as nothing else groups
     * {@code ts}.
     */
    private boolean isNeededAsKey(Select.Item alias) {
        return clause == Clause.GROUP_BY
                && Trees.find(alias.value(), Expr.Column.class).stream()
                        .anyMatch(column -> !isGrouped(column.name().key()));
    }

    private boolean isGrouped(String key) {
        Select.GroupBy group = select == null ? null : select.groupBy();
        return output(key) != null
                || (group != null
                        && Trees.find(group, Expr.Column.class).stream()
                                .anyMatch(column -> column.name().key().equals(key)));
    }

    private @Nullable Field field(FromSource source, String key) {
        Columns columns = source.columns();
        if (key.startsWith("$") && !columns.open() && POSITION.matcher(key).matches()) {
            int index = Integer.parseInt(key.substring(1)) - 1;
            return index < columns.fields().size() ? columns.fields().get(index) : null;
        }
        return Columns.find(analysis.candidates(columns, key), key);
    }
}
