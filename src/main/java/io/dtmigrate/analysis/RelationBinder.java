package io.dtmigrate.analysis;

import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Adds the relations of a FROM clause to a scope. */
final class RelationBinder {
    private final Analysis analysis;
    private final Binder binder;

    RelationBinder(Analysis analysis, Binder binder) {
        this.analysis = analysis;
        this.binder = binder;
    }

    void add(From from, Scope scope) {
        int first = scope.sources.size();
        add(from.first(), scope);
        for (From.Join join : from.joins()) {
            int right = scope.sources.size();
            add(join.relation(), scope);
            int end = scope.sources.size();
            From.Kind kind = join.kind();

            boolean rightOptional = kind == From.Kind.LEFT || kind == From.Kind.FULL || kind == From.Kind.ASOF;
            scope.makeNullable(join.keepsRight() ? first : right, rightOptional ? end : right);
            List<String> keys = join.natural()
                    ? shared(scope.sources.subList(first, right), scope.sources.subList(right, end))
                    : Loops.map(join.using(), Ident::key);
            if (Loops.any(keys, key -> hasMixedKinds(key, scope.sources.subList(first, end)))) {
                scope.note(Analysis.Fact.MIXED_JOIN_KEYS);
            }
            scope.merged.removeAll(keys);
            scope.merged.addAll(0, keys);
        }
        if (scope.sources.size() > 1) {
            scope.needNames();
        }
    }

    void add(Relation relation, Scope scope) {
        if (relation instanceof Relation.Joined joined) {
            add(joined.from(), scope);
            return;
        }
        Relation.Alias alias = relation.alias();
        Columns unrenamed = columns(relation, scope);
        Columns columns = unrenamed.renamed(alias == null ? List.of() : alias.columns());
        Ident own = relation instanceof Relation.Table table ? table.name().last() : null;
        analysis.addBlock(relation, columns);
        for (Field field : columns.fields()) {
            analysis.hasCollation |= !field.type().collation().isEmpty();
        }
        if (alias != null && !alias.columns().isEmpty()) {
            analysis.unrenamed.put(relation, unrenamed);
            analysis.checkCase(alias.src(), Loops.map(alias.columns(), Ident::key));
        } else if (alias == null
                && relation instanceof Relation.Derived derived
                && derived.query().body() instanceof Query.Values) {
            analysis.needName(relation);
        }
        analysis.undeclared.addAll(columns.undeclared());
        scope.sources.add(new FromSource(alias == null ? own : alias.name(), relation, columns));
    }

    private Columns columns(Relation relation, Scope scope) {
        if (relation instanceof Relation.Table table) {
            return table(table, scope);
        } else if (relation instanceof Relation.Derived derived) {
            return binder.query(derived.query(), derived.lateral() ? scope : scope.withoutSources());
        } else if (relation instanceof Relation.TableCall function) {
            function.call().arguments().forEach(argument -> binder.bindAhead(argument, scope));
            return TableFunctions.columns(function.call(), analysis);
        } else if (relation instanceof Relation.Pivot pivot) {
            return pivot(pivot, scope.withoutSources());
        } else if (relation instanceof Relation.Unpivot unpivot) {
            return unpivot(unpivot, scope.withoutSources());
        }
        return Columns.UNKNOWN;
    }

    private Columns table(Relation.Table table, Scope scope) {
        ObjectName name = table.name();
        Columns common = name.parts().size() == 1 ? scope.commonTable(name.key()) : null;
        if (common == null) {
            return analysis.catalog.columns(name);
        }
        analysis.commonTables.put(table, true);
        return common;
    }

    private Columns pivot(Relation.Pivot pivot, Scope scope) {
        add(pivot.input(), scope);
        binder.bind(pivot.aggregate(), scope);
        binder.bind(pivot.key(), scope);
        Set<String> used = new HashSet<>(Set.of(pivot.key().name().key()));
        Trees.find(pivot.aggregate(), Expr.Column.class)
                .forEach(column -> used.add(column.name().key()));
        Type cell = analysis.columnType(pivot.aggregate().value()).orNull(true);
        Columns input = analysis.columns(pivot.input());
        List<Field> fields = without(input, used);
        Ident suffix = pivot.aggregate().alias();
        for (Select.Item value : pivot.values()) {
            fields.add(new Field(pivotName(value, suffix == null ? "" : "_" + suffix.key()), cell));
        }
        return input.withFields(fields);
    }

    private static String pivotName(Select.Item value, String suffix) {
        if (value.alias() != null) {
            return value.alias().key() + suffix;
        }
        if (value.value() instanceof Expr.Literal literal) {
            return literal.kind() == Expr.Literal.Kind.STRING
                    ? "'" + literal.value() + suffix + "'"
                    : literal.value() + suffix;
        }
        return "";
    }

    private Columns unpivot(Relation.Unpivot unpivot, Scope scope) {
        add(unpivot.input(), scope);
        Set<String> used = new HashSet<>();
        List<Type> types = new ArrayList<>();
        for (Select.Item item : unpivot.columns()) {
            binder.bind(item, scope);
            types.add(analysis.columnType(item.value()));
            used.add(item.value() instanceof Expr.Column column ? column.name().key() : "");
        }
        Columns input = analysis.columns(unpivot.input());
        List<Field> fields = without(input, used);
        fields.add(new Field(unpivot.label().key(), Type.TEXT.orNull(false)));
        fields.add(new Field(unpivot.value().key(), CommonType.of(types).orNull(unpivot.keepsNulls())));
        return input.withFields(fields);
    }

    private static List<Field> without(Columns columns, Set<String> keys) {
        List<Field> fields = new ArrayList<>(columns.fields());
        fields.removeIf(field -> keys.contains(field.key()));
        return fields;
    }

    private static boolean hasMixedKinds(String key, List<FromSource> sources) {
        return sources.stream()
                        .map(source -> source.columns().find(key))
                        .filter(Objects::nonNull)
                        .map(Field::type)
                        .filter(type -> !type.isUnknown() && !type.is(Type.Kind.NULL))
                        .map(type -> type.isNumeric() ? Type.Kind.NUMBER : type.kind())
                        .distinct()
                        .count()
                > 1;
    }

    private static List<String> shared(List<FromSource> left, List<FromSource> right) {
        return left.stream()
                .flatMap(source -> source.columns().fields().stream())
                .map(Field::key)
                .filter(key ->
                        right.stream().anyMatch(source -> source.columns().find(key) != null))
                .distinct()
                .toList();
    }
}
