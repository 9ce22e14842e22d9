package io.dtmigrate.parse;

import static io.dtmigrate.parse.Spans.each;

import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.ColumnDefinition;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Statement.Command;
import io.dtmigrate.ast.Unsupported;
import io.dtmigrate.parse.grammar.SnowflakeParser;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds whole statements. */
final class StatementBuilder {
    private final Spans spans;
    private final Src whole;
    private final ExprBuilder exprs;
    private final QueryBuilder queries;
    private final OptionBuilder options;

    /** For the statement that starts at this token: 0, or the token after a task's AS. */
    StatementBuilder(Spans spans, int first) {
        this.spans = spans;
        whole = spans.from(first);
        exprs = new ExprBuilder(spans);
        queries = exprs.queries();
        options = new OptionBuilder(spans, exprs);
    }

    ObjectBuilder objects(SqlParser parser) {
        return new ObjectBuilder(parser, spans, exprs, options);
    }

    Statement settings(SnowflakeParser.SettingsContext context) {
        return new Command(whole, List.of(), each(context.option(), options::option), null);
    }

    /** Opaque if a query gives the values, as in {@code SET (a, b) = (SELECT ...)}. */
    Statement assignment(SnowflakeParser.AssignmentContext context) {
        List<Ident> names = each(context.anyName(), spans::ident);
        Expr value = exprs.optional(context.expression());
        List<Expr> values = value instanceof Expr.Row row ? row.items() : value == null ? List.of() : List.of(value);
        if (values.size() != names.size()) {
            if (value instanceof Expr.Row) {
                throw SyntaxErrors.at(spans.tokens(), value.src(), "expected one value for each variable");
            }
            return new Statement.Opaque(whole);
        }
        return new Statement.SetVariables(
                whole,
                IntStream.range(0, names.size())
                        .mapToObj(i -> new Statement.Assignment(whole, names.get(i), values.get(i)))
                        .toList());
    }

    Statement.Alter alteration(SnowflakeParser.AlterationContext context) {
        return new Statement.Alter(whole, new AlterBuilder(spans, exprs, options).actions(context));
    }

    Statement comment(Head head, SnowflakeParser.SettingsContext context) {
        return new Statement.Alter(whole, AlterBuilder.comment(head, each(context.option(), options::option)));
    }

    Statement definition(Head head, SnowflakeParser.DefinitionContext context) {
        List<ColumnDefinition> columns = new ArrayList<>();
        List<Clause> all = new ArrayList<>();
        if (context.elements().size() > 1) {
            throw spans.error(context.elements(1), "the columns are listed already");
        }
        List<SnowflakeParser.ElementContext> elements =
                context.elements().isEmpty() ? List.of() : context.elements(0).element();
        for (SnowflakeParser.ElementContext element : elements) {
            if (element.column() == null) {
                all.add(options.constraint(element.constraint()));
            } else {
                columns.add(options.column(element.column()));
            }
        }
        all.addAll(each(context.option(), options::option));
        if (context.refreshUsing != null) {
            all.add(new Clause(spans.of(context.refreshUsing), "REFRESH USING", List.of()));
        }
        Query query = context.query() == null ? null : queries.query(context.query());
        boolean hasRows = Clause.find(all, "LIKE", "CATALOG_TABLE_NAME", "METADATA_FILE_PATH", "BASE_LOCATION") != null;
        boolean declared = head.type() == ObjectType.TABLE && (hasRows || !columns.isEmpty());
        if (query == null && !declared && Clause.find(all, "CLONE", "REFRESH USING") == null) {
            throw SyntaxErrors.at(
                    spans.tokens(), new Src(whole.last(), whole.last()), "the definition ends before AS and its query");
        }
        return new Command(whole, columns, all, query);
    }

    Statement data(SnowflakeParser.DataStatementContext context) {
        RelationBuilder relations = queries.relations();
        if (context.query() != null) {
            return new Statement.Read(whole, queries.query(context));
        }
        if (context.insert() != null) {
            SnowflakeParser.InsertContext insert = context.insert();
            return new Statement.Insert(
                    whole,
                    insert.OVERWRITE() != null,
                    table(insert.objectName(), null),
                    spans.names(insert.names()),
                    queries.query(insert.query()));
        }
        if (context.insertMany() != null) {
            return insertMany(context.insertMany());
        }
        if (context.update() != null) {
            SnowflakeParser.UpdateContext update = context.update();
            return new Statement.Update(
                    whole,
                    table(update.objectName(), update.alias()),
                    assignments(update.assignments()),
                    update.from() == null ? null : relations.from(update.from().joins()),
                    queries.filter(update.where()));
        }
        if (context.delete() != null) {
            SnowflakeParser.DeleteContext delete = context.delete();
            return new Statement.Delete(
                    whole,
                    table(delete.objectName(), delete.alias()),
                    delete.joins() == null ? null : relations.from(delete.joins()),
                    queries.filter(delete.where()));
        }
        SnowflakeParser.MergeContext merge = context.merge();
        return new Statement.Merge(
                whole,
                table(merge.objectName(), merge.alias()),
                relations.source(merge.source()),
                exprs.expression(merge.expression()),
                each(merge.mergeClause(), this::mergeClause));
    }

    private Relation.Table table(SnowflakeParser.ObjectNameContext name, SnowflakeParser.@Nullable AliasContext alias) {
        Src src = spans.of(name, alias == null ? name : alias);
        return new Relation.Table(
                src, spans.objectName(name), false, null, queries.relations().alias(alias));
    }

    private Statement.MergeClause mergeClause(SnowflakeParser.MergeClauseContext context) {
        if ((context.NOT() == null) != (context.INSERT() == null)) {
            throw spans.error(context, "INSERT goes with NOT MATCHED, and only with it");
        }
        Expr guard = exprs.optional(context.guard);
        if (context.ALL() != null) {
            Src words = spans.of(context.ALL().getSymbol()).to(spans.of(context.stop));
            guard = new Unsupported(words, Unsupported.ALL_BY_NAME, guard == null ? List.of() : List.of(guard));
        }
        return new Statement.MergeClause(
                spans.of(context),
                guard,
                context.assignments() == null ? List.of() : assignments(context.assignments()),
                each(context.qualifiedName(), spans::lastPart),
                context.row() == null ? null : queries.row(context.row()));
    }

    private List<Statement.Assignment> assignments(SnowflakeParser.AssignmentsContext context) {
        List<SnowflakeParser.QualifiedNameContext> names = context.qualifiedName();
        List<SnowflakeParser.ExpressionContext> values = context.expression();
        List<Statement.Assignment> assignments = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            assignments.add(new Statement.Assignment(
                    spans.of(names.get(i), values.get(i)),
                    spans.lastPart(names.get(i)),
                    exprs.expression(values.get(i))));
        }
        return assignments;
    }

    private Statement insertMany(SnowflakeParser.InsertManyContext insert) {
        List<Statement.Into> targets = new ArrayList<>();
        List<Expr> conditions = new ArrayList<>();
        for (SnowflakeParser.IntoBranchContext branch : insert.intoBranch()) {
            branch.into().forEach(into -> targets.add(into(into, conditions.size())));
            conditions.add(exprs.expression(branch.expression()));
        }
        insert.into().forEach(into -> targets.add(into(into, conditions.size())));
        return new Statement.InsertMany(
                whole,
                insert.OVERWRITE() != null,
                insert.FIRST() != null,
                targets,
                conditions,
                queries.query(insert.query()));
    }

    private Statement.Into into(SnowflakeParser.IntoContext into, int branch) {
        return new Statement.Into(
                spans.of(into),
                branch,
                table(into.objectName(), null),
                spans.names(into.names()),
                into.row() == null ? null : queries.row(into.row()));
    }
}
