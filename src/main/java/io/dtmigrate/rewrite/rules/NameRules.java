package io.dtmigrate.rewrite.rules;

import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Src;
import io.dtmigrate.diag.QueryCode;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.Rulebook;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives tables their target names, and session variables their values. */
final class NameRules {
    private NameRules() {}

    static void register(Rulebook rules) {
        rules.finish(Query.class, NameRules::withViews);
        rules.add(Relation.Table.class, NameRules::table);
        rules.add(Expr.Column.class, NameRules::column);
        rules.add(Expr.Variable.class, NameRules::variable);
    }

    /** Puts the views that are written out before the statement's own CTEs. */
    private static Query withViews(Query original, Query lowered, Lowering cx) {
        List<Query.CommonTable> views = cx.isRoot(original) ? cx.environment().inlinedViews() : List.of();
        return views.isEmpty() ? lowered : after(views, lowered);
    }

    private static Query after(List<Query.CommonTable> views, Query query) {
        Query.With own = query.with();
        if (own == null && query.order() == null && query.body() instanceof Query.Nested nested) {
            return query.withBody(new Query.Nested(nested.src(), after(views, nested.query())));
        }
        List<Query.CommonTable> tables = new ArrayList<>(views);
        tables.addAll(own == null ? List.of() : own.tables());
        Query.With with = own == null
                ? new Query.With(Src.NONE, false, tables)
                : new Query.With(own.src(), own.recursive(), tables);
        return new Query(query.src(), with, query.body(), query.order(), query.limit());
    }

    private static Node table(Relation.Table table, Lowering cx) {
        if (cx.analysis().isCommonTable(table)) {
            return table;
        }
        Ident common = table.point() == null ? cx.environment().inlined(table.name()) : null;
        if (common != null) {
            cx.note("the view " + table.name().key() + " is written out, since a dynamic table on " + cx.title()
                    + " cannot read one");
        }
        ObjectName name = common == null
                ? cx.environment().targetName(table.name())
                : new ObjectName(table.name().src(), List.of(common), null);
        Relation.Alias alias = table.alias();
        Ident written = table.name().last();
        // Columns may be qualified by the name that the table had.
        if (alias == null
                && table.name().variable() == null
                && !written.text().equalsIgnoreCase(name.last().text())) {
            alias = Relation.Alias.of(written.detached());
        }
        Relation.Table renamed = new Relation.Table(table.src(), name, false, null, alias);
        return table.point() == null ? renamed : TimeTravel.lower(renamed, table.point(), cx);
    }

    /**
     * Shortens {@code db.s.t.c} to {@code t.c}, since the database and the schema can have other names on the target.
     */
    private static @Nullable Node column(Expr.Column column, Lowering cx) {
        List<Ident> parts = column.parts();
        if (parts.size() > 1 && column.name().key().equals("NEXTVAL")) {
            return cx.refuse("a sequence");
        }
        if (column.name().key().startsWith("METADATA$")) {
            return TimeTravel.change(column, cx);
        }
        return parts.size() > 2 ? new Expr.Column(column.src(), parts.subList(parts.size() - 2, parts.size())) : null;
    }

    private static Node variable(Expr.Variable variable, Lowering cx) {
        Expr value = cx.environment().variable(variable.name());
        if (cx.environment().isTooLong(variable.name())) {
            return cx.refuse(
                    QueryCode.NO_CONSTRUCT,
                    "the value of $" + variable.name() + " passes Snowflake's limit of 16 KB for a variable",
                    "Shorten it, or keep the text in a table.");
        } else if (value == null) {
            return cx.refuse(
                    QueryCode.NO_CONSTRUCT,
                    "the value of $" + variable.name() + " is not known",
                    "SET it to a constant earlier in the project, or pass --var " + variable.name() + "=VALUE.");
        }
        return cx.lower(value);
    }
}
