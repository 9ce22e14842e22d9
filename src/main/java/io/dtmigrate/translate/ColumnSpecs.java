package io.dtmigrate.translate;

import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.ColumnDefinition;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.TypeName;
import io.dtmigrate.diag.NameCode;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.print.Printed;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.targets.ColumnSpec;
import io.dtmigrate.targets.RelationKind;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Translates the columns in a definition's list. */
final class ColumnSpecs {
    private static final List<String> OF_TABLES = List.of("NOT NULL", "NULL", "DEFAULT", "AS", "IDENTITY", "COMMENT");
    private static final List<String> OF_QUERIES = List.of("NOT NULL", "NULL", "COMMENT");

    private ColumnSpecs() {}

    /** A column of a table that is written to. */
    static ColumnSpec stored(ColumnDefinition column, StatementContext context) {
        List<Clause> options = column.options();
        OtherOptions.report(context, options, OF_TABLES);
        if (column.type() == null) {
            context.reporter.report(
                    StatementCode.NO_EQUIVALENT, column.src(), "this column has no type", "Give it one.");
        }
        Type type = field(column, context).type();
        Clause fallback = Clause.find(options, "DEFAULT");
        Clause computed = Clause.find(options, "AS");
        Clause identity = Clause.find(options, "IDENTITY");
        if (fallback != null
                && fallback.values().get(0) instanceof Expr.Column next
                && next.name().key().equals("NEXTVAL")) {
            context.reporter.report(
                    StatementCode.EFFECT_DIFFERS,
                    fallback.src(),
                    "the sequence becomes this column's own numbering, from 1",
                    "Numbers are unique within this table only.");
            return spec(column, context, null, null, 1L);
        }
        return spec(
                column,
                context,
                value(fallback, type, context),
                value(computed, type, context),
                start(identity, context));
    }

    private static ColumnSpec spec(
            ColumnDefinition column,
            StatementContext context,
            @Nullable Printed fallback,
            @Nullable Printed computed,
            @Nullable Long start) {
        return new ColumnSpec(
                column.src(),
                column.name(),
                spelled(column.type(), context),
                Clause.find(column.options(), "NOT NULL") != null,
                fallback,
                computed,
                start,
                comment(column));
    }

    /** A column that a query fills. Its type, if it has one, becomes a cast in the query. */
    static ColumnSpec named(ColumnDefinition column, RelationKind kind, StatementContext context) {
        OtherOptions.report(context, column.options(), OF_QUERIES);
        // A number loses digits where it becomes JSON, and that place has its own warning.
        if (!field(column, context).type().isJson()) {
            spelled(column.type(), context);
        }
        Clause required = Clause.find(column.options(), "NOT NULL");
        if (required != null && kind != RelationKind.VIEW) {
            // A dynamic table has its query's rows either way. A table can also be written to.
            context.reporter.report(
                    kind == RelationKind.TABLE ? StatementCode.OPTION_LOST : StatementCode.OPTION_DROPPED,
                    required.src(),
                    "NOT NULL is left out, since a query makes this table. A NULL in "
                            + column.name().text() + " is stored, where Snowflake fails",
                    kind == RelationKind.TABLE
                            ? "To keep it, create the table from its columns and fill it with INSERT. For a dbt model, add a not_null test."
                            : "");
        }
        return new ColumnSpec(column.src(), column.name(), null, false, null, null, null, comment(column));
    }

    static Field field(ColumnDefinition column, StatementContext context) {
        Type type = column.type() == null ? Type.UNKNOWN : context.cx.analysis().declared(column.type());
        return new Field(column.name().key(), type.orNull(Clause.find(column.options(), "NOT NULL") == null));
    }

    /** Targets ignore letter case, so two columns that differ by it alone would be one. */
    static void checkDistinct(List<Field> fields, StatementContext context) {
        Map<String, String> seen = new HashMap<>();
        for (Field field : fields) {
            String other = seen.putIfAbsent(field.key().toLowerCase(Locale.ROOT), field.key());
            if (other != null && !other.equals(field.key())) {
                context.report(
                        NameCode.COLLISION,
                        "the columns " + other + " and " + field.key() + " differ only by letter case, which "
                                + context.targetTitle() + " ignores",
                        "Rename one of them in the source.");
            }
        }
    }

    /** In a draft of an override, a type with no translation has been replaced by a mark already. */
    private static @Nullable TypeName spelled(@Nullable TypeName type, StatementContext context) {
        return type == null || type.name().startsWith(OverrideFile.TODO) ? type : context.cx.lower(type);
    }

    private static @Nullable String comment(ColumnDefinition column) {
        Clause comment = Clause.find(column.options(), "COMMENT");
        return comment == null ? null : comment.text();
    }

    private static @Nullable Printed value(@Nullable Clause option, Type type, StatementContext context) {
        if (option == null) {
            return null;
        }
        Lowering cx = context.cx;
        Expr value = cx.prepare((Expr) option.values().get(0));
        return context.print(cx.lower(cx.convert(value, type)));
    }

    private static @Nullable Long start(@Nullable Clause identity, StatementContext context) {
        if (identity == null) {
            return null;
        }
        List<Expr.Literal> numbers = identity.values(Expr.Literal.class);
        if (!numbers.get(0).value().matches("-?\\d{1,18}")) {
            context.reporter.report(
                    StatementCode.NO_EQUIVALENT,
                    identity.src(),
                    "this start is not a 64-bit integer",
                    "Choose another.");
            return null;
        }
        if (!numbers.get(1).value().equals("1")) {
            context.reporter.report(
                    StatementCode.OPTION_LOST,
                    identity.src(),
                    "the step of this numbering is lost",
                    "Numbers stay unique. Check whether anything relies on their spacing.");
        }
        return Long.valueOf(numbers.get(0).value());
    }
}
