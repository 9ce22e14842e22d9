package io.dtmigrate.analysis;

import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Works out the columns that a select list, a star, VALUES or a set operation gives. */
public final class OutputColumns {
    private OutputColumns() {}

    /** The name of the column that a select item gives, as {@link Ident#key} spells it; empty if it has none. */
    public static String key(Select.Item item) {
        if (item.alias() != null) {
            return item.alias().key();
        }
        return Trees.bare(item.value()) instanceof Expr.Column column
                ? column.name().key()
                : "";
    }

    /** Whether a star's EXCLUDE and ILIKE leave this column in. */
    public static boolean keeps(Expr.Star star, String key) {
        return star.excluded().stream().noneMatch(name -> name.key().equals(key))
                && (star.ilike() == null || like(star.ilike()).matcher(key).matches());
    }

    /** The item for this column in {@code * REPLACE (x + 1 AS x)}, or null. */
    public static Select.@Nullable Item replacement(Expr.Star star, String key) {
        return star.replaced().stream()
                .filter(item -> key(item).equals(key))
                .findFirst()
                .orElse(null);
    }

    /** The name of this column after {@code * RENAME (a AS b)}. */
    public static String renamed(Expr.Star star, String key) {
        return star.renamed().stream()
                .filter(item -> item.value() instanceof Expr.Column column
                        && column.name().key().equals(key))
                .map(OutputColumns::key)
                .findFirst()
                .orElse(key);
    }

    /** The 2 of {@code GROUP BY 2} or {@code ORDER BY 2}; 0 if the key is not a position. */
    public static int position(Expr key) {
        return Trees.bare(key) instanceof Expr.Literal literal
                        && literal.kind() == Expr.Literal.Kind.NUMBER
                        && literal.value().length() < 7
                        && StringUtils.isNumeric(literal.value())
                ? Integer.parseInt(literal.value())
                : 0;
    }

    /** Whether it has ROLLUP, CUBE or GROUPING SETS. */
    public static boolean hasTotals(Select select) {
        return select.groupBy() != null && Loops.any(select.groupBy().keys(), key -> key instanceof Select.Grouping);
    }

    /** Whether it is {@code COUNT(*)}. Any other star in a call stands for columns. */
    public static boolean countsRows(Call call) {
        return call.is("COUNT")
                && !call.has(Call.Modifier.DISTINCT)
                && call.arguments().size() == 1
                && call.arguments().get(0) instanceof Expr.Star star
                && star.isPlain()
                && star.qualifier().isEmpty();
    }

    /** The columns of a recursive CTE: its anchor's, widened since later rounds can give NULLs and larger numbers. */
    public static Columns recurring(Columns first) {
        return first.withFields(first.fields().stream()
                .map(field -> new Field(field.key(), widest(field.type())))
                .toList());
    }

    /** The nullable type with the same kind and scale, and the largest precision. */
    public static Type widest(Type type) {
        if (type.is(Type.Kind.NUMBER)) {
            return Type.number(Type.MAX_PRECISION, type.scale());
        }
        return type.is(Type.Kind.INTEGER) ? Type.BIGINT : type.dropping(0).orNull(true);
    }

    static Columns of(Select select, Analysis analysis) {
        List<Field> fields = new ArrayList<>(select.items().size());
        boolean open = false;
        for (Select.Item item : select.items()) {
            if (item.value() instanceof Expr.Star star) {
                Columns covered = analysis.columns(star);
                open |= covered.open();
                for (Field field : covered.fields()) {
                    Select.Item other = replacement(star, field.key());
                    if (keeps(star, field.key())) {
                        Type type = other == null ? field.type() : analysis.columnType(other.value());
                        fields.add(new Field(renamed(star, field.key()), type, other == null && field.ascii()));
                    }
                }
            } else {
                fields.add(new Field(key(item), analysis.columnType(item.value()), analysis.isAscii(item.value())));
            }
        }
        return new Columns(fields, open, Set.of());
    }

    static void expand(Expr.Star star, Scope scope, Analysis analysis) {
        List<FromSource> sources = scope.sources;
        List<String> merged = scope.merged;
        if (!star.qualifier().isEmpty()) {
            FromSource named =
                    scope.source(star.qualifier().get(star.qualifier().size() - 1));
            if (named == null) {
                return;
            }
            sources = List.of(named);
            merged = List.of();
        }
        List<Binding.OfColumn> covered = new ArrayList<>();
        merged.forEach(key -> covered.add(scope.mergedColumn(key)));
        boolean open = false;
        for (FromSource source : sources) {
            open |= source.columns().open();
            for (Field field : source.columns().fields()) {
                if (!merged.contains(field.key())) {
                    covered.add(new Binding.OfColumn(source, field));
                }
            }
        }
        analysis.columns.put(star, new Columns(Loops.map(covered, Binding.OfColumn::field), open, Set.of()));
        if (!open) {
            analysis.stars.put(star, covered);
        }
    }

    static Columns of(Query.Values values, Analysis analysis) {
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < values.rows().get(0).items().size(); i++) {
            List<Type> types = new ArrayList<>();
            for (Expr.Row row : values.rows()) {
                types.add(
                        i < row.items().size() ? analysis.columnType(row.items().get(i)) : Type.UNKNOWN);
            }
            fields.add(new Field("COLUMN" + (i + 1), CommonType.of(types)));
        }
        return Columns.of(fields);
    }

    static Columns united(Columns first, Columns next, boolean byName) {
        boolean aligned = !first.open() && !next.open();
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < first.fields().size(); i++) {
            Field field = first.fields().get(i);
            Field other = byName
                    ? next.find(field.key())
                    : i < next.fields().size() ? next.fields().get(i) : null;
            Type type = other == null ? field.type().orNull(true) : CommonType.of(field.type(), other.type());
            fields.add(new Field(field.key(), aligned ? type : Type.UNKNOWN));
        }
        if (byName) {
            next.nullable().fields().stream()
                    .filter(field -> first.find(field.key()) == null)
                    .forEach(fields::add);
        }
        return new Columns(fields, first.open() || (byName && next.open()), Set.of());
    }

    private static Pattern like(String pattern) {
        return Pattern.compile(
                pattern.chars()
                        .mapToObj(c -> c == '%' ? ".*" : c == '_' ? "." : Pattern.quote(Character.toString(c)))
                        .collect(Collectors.joining()),
                Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL);
    }
}
