package io.dtmigrate.translate.objects;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Expr.Literal;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import io.dtmigrate.diag.NeighbourCode;
import io.dtmigrate.targets.ColumnSpec;
import io.dtmigrate.targets.FileFormat;
import io.dtmigrate.targets.Load;
import io.dtmigrate.targets.LoadReader;
import io.dtmigrate.translate.StatementContext;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Matches the fields of a load's files to its columns: by a query, by name or by position.
 *
 * @param columns those that the load fills, in order; open if the table is not known
 */
record LoadFields(StatementContext context, LoadReader reader, Load.Files files, FileFormat format, Columns columns) {
    private static final Load.Row UNKNOWN = Load.Row.of(List.of(), List.of());

    Load.Row row(@Nullable Query query) {
        String match = context.named.text("MATCH_BY_COLUMN_NAME").toUpperCase(Locale.ROOT);
        if (query != null) {
            return transformed(query);
        } else if (match.startsWith("CASE")) {
            return byName(match.equals("CASE_SENSITIVE"));
        } else if (format.kind() != FileFormat.Kind.CSV) {
            return computed(List.of(field(1)), false);
        } else if (!columns.isSettled() && reader.declaresFields()) {
            return guessed();
        } else if (reader.declaresFields()
                && columns.fields().stream().noneMatch(field -> field.type().isJson())) {
            return Load.Row.of(declared(), List.of());
        }
        return computed(
                IntStream.rangeClosed(1, columns.fields().size())
                        .mapToObj(LoadFields::field)
                        .toList(),
                false);
    }

    private static Expr field(int position) {
        return Expr.Column.of(Ident.of("$" + position));
    }

    private List<ColumnSpec> declared() {
        return LoadValues.specs(context, columns.fields());
    }

    private Load.Row guessed() {
        context.report(
                NeighbourCode.LOAD_DIFFERS,
                "the table's columns are not known, so the fields' types are guessed, and 007 can load as 7",
                "Add its CREATE TABLE to the input.");
        return UNKNOWN;
    }

    private Load.Row byName(boolean caseSensitive) {
        Clause metadata = context.named.option("INCLUDE_METADATA");
        if (!columns.isSettled()) {
            context.manual("a load by name needs the table's columns", "Add its CREATE TABLE to the input.");
            return UNKNOWN;
        } else if (!format.kind().isText()
                && reader.declaresFields()
                && metadata == null
                && columns.fields().stream().noneMatch(field -> field.type().isJson())) {
            return Load.Row.of(
                    declared(), declared().stream().<Node>map(ColumnSpec::name).toList());
        }
        List<Clause> included = metadata == null ? List.of() : metadata.values(Clause.class);
        List<Expr> values = columns.fields().stream()
                .map(column -> {
                    Clause given = Clause.find(included, column.key());
                    Literal key = Literal.of(column.key());
                    if (given != null) {
                        return Expr.Column.of(Ident.of(given.text()));
                    }
                    return format.kind().isJson() && !caseSensitive
                            ? Call.of("GET_IGNORE_CASE", field(1), key)
                            : (Expr) new Expr.Path(Src.NONE, field(1), List.of(key));
                })
                .toList();
        return computed(values, true);
    }

    private Load.Row transformed(Query query) {
        if (query.body() instanceof Select select
                && query.with() == null
                && query.order() == null
                && query.limit() == null
                && select.from() != null
                && select.from().joins().isEmpty()
                && !select.distinct()
                && Stream.of(select.where(), select.groupBy(), select.having(), select.qualify())
                        .allMatch(Objects::isNull)) {
            return computed(select.items().stream().map(Select.Item::value).toList(), false);
        }
        context.manual("a load can only select values from one stage", "Load the fields into a table, and query that.");
        return UNKNOWN;
    }

    private Load.Row computed(List<Expr> values, boolean byName) {
        if (!columns.open() && columns.fields().size() != values.size()) {
            context.manual(
                    "the load gives " + values.size() + " values for "
                            + columns.fields().size() + " columns",
                    "Mend the statement, or the table's DDL.");
            return UNKNOWN;
        }
        List<Type> types = IntStream.range(0, values.size())
                .mapToObj(at -> columns.open()
                        ? new Field("", Type.UNKNOWN)
                        : columns.fields().get(at))
                .map(Field::type)
                .toList();
        return new LoadValues(context, reader, files, format.kind(), byName).row(values, types);
    }
}
