package io.dtmigrate.parse;

import static io.dtmigrate.parse.Spans.each;

import io.dtmigrate.ast.AlterAction;
import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.ColumnDefinition;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.TypeName;
import io.dtmigrate.parse.grammar.SnowflakeParser;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds COPY, and the statements that define pipes, functions, policies and tasks. */
record ObjectBuilder(SqlParser parser, Spans spans, ExprBuilder exprs, OptionBuilder options) {
    Statement pipe(SnowflakeParser.PipeContext context) {
        return copy(context.copy(), each(context.option(), options::option));
    }

    /** An unload with PARTITION BY, or a load that names no place of files, is only checked for its syntax. */
    Statement copy(SnowflakeParser.CopyContext context, List<Clause> pipeOptions) {
        if (context.table == null && context.value().isEmpty() && spans.tokens().is(0, "COPY")) {
            return unload(context);
        }
        SnowflakeParser.UnquotedSourceContext source = firstSource(context.query());
        Token place = source != null && source.STAGE() != null ? source.STAGE().getSymbol() : context.place;
        if (context.table == null
                || place == null
                || context.group() != null
                || !context.value().isEmpty()) {
            return new Statement.Opaque(spans.from(0));
        }
        int at = place.getTokenIndex();
        List<Clause> all = new ArrayList<>(pipeOptions);
        if (source != null && source.group() != null) {
            all.addAll(each(parser.run(at + 1, SnowflakeParser::stageOptions).stageOption(), options::stageOption));
        }
        all.addAll(each(context.option(), options::option));
        ObjectName table = spans.objectName(context.table);
        return new Statement.CopyInto(
                spans.from(0),
                new Relation.Table(table.src(), table, false, null, null),
                spans.names(context.names()),
                spans.tokens().isString(at) ? spans.tokens().string(at) : place.getText(),
                source == null ? null : exprs.queries().query(context.query()),
                all);
    }

    private Statement unload(SnowflakeParser.CopyContext context) {
        int at = context.INTO().getSymbol().getTokenIndex() + 1;
        ObjectName table = context.query() == null ? spans.objectName(context.objectName(0)) : null;
        return new Statement.Unload(
                spans.from(0),
                spans.tokens().isString(at)
                        ? spans.tokens().string(at)
                        : spans.tokens().text(at),
                table == null
                        ? exprs.queries().query(context.query())
                        : new Relation.Table(table.src(), table, false, null, null),
                each(context.option(), options::option));
    }

    private static SnowflakeParser.@Nullable UnquotedSourceContext firstSource(
            SnowflakeParser.@Nullable QueryContext query) {
        SnowflakeParser.SelectContext select =
                query == null ? null : query.queryTerm().select();
        return select == null || select.from() == null
                ? null
                : select.from().joins().source().unquotedSource();
    }

    Statement function(SnowflakeParser.FunctionContext context) {
        TypeName result = null;
        List<ColumnDefinition> columns = List.of();
        String language = "SQL";
        boolean strict = false;
        List<Clause> settings = new ArrayList<>();
        Expr.Literal body = null;
        for (SnowflakeParser.FunctionOptionContext option : context.functionOption()) {
            if (option.dataType() != null) {
                result = exprs.primaries().type(option.dataType());
            } else if (option.parameterList() != null) {
                columns = each(option.parameterList().column(), options::column);
            } else if (option.LANGUAGE() != null) {
                language = spans.ident(option.identifier()).key();
            } else if (option.setting() != null) {
                settings.add(options.setting(option.setting()));
            } else if (option.body != null) {
                body = spans.string(option.STRING());
            } else {
                strict |= option.STRICT() != null || option.RETURNS() != null;
            }
        }
        Node parsed = body == null || !language.equals("SQL") ? null : FunctionBody.treeOf(body.value());
        List<ColumnDefinition> parameters = each(context.parameterList().column(), options::column);
        return new Statement.CreateFunction(
                spans.from(0), parameters, result, columns, language, strict, settings, body, parsed);
    }

    Statement policy(SnowflakeParser.PolicyContext context) {
        return new Statement.CreatePolicy(
                spans.from(0),
                each(context.parameterList().column(), options::column),
                exprs.primaries().type(context.dataType()),
                exprs.expression(context.expression()),
                each(context.setting(), options::setting));
    }

    Statement task(SnowflakeParser.TaskContext context) {
        List<Clause> settings = new ArrayList<>();
        List<ObjectName> after = new ArrayList<>();
        Expr when = null;
        for (SnowflakeParser.TaskOptionContext option : context.taskOption()) {
            if (option.setting() != null) {
                settings.add(options.setting(option.setting()));
            } else if (option.taskNames() != null) {
                after.addAll(each(option.taskNames().nameOrString(), spans::objectName));
            } else if (option.expression() != null) {
                when = exprs.expression(option.expression());
            } else if (option.STARTED() != null || option.SUSPENDED() != null || option.EXECUTE() != null) {
                int at = option.start.getTokenIndex();
                String key = option.EXECUTE() == null ? spans.tokens().word(at) : "EXECUTE AS USER";
                settings.add(new Clause(new Src(at, at), key, List.of()));
            }
        }
        Statement body = context.CLONE() == null
                ? parser.taskBody(context.stop.getTokenIndex() + 1)
                : new Statement.Opaque(Src.NONE);
        return new Statement.CreateTask(spans.from(0), settings, after, when, body);
    }

    Statement taskChange(SnowflakeParser.TaskChangeContext context) {
        AlterAction action;
        if (context.AS() != null) {
            action = new AlterAction.SetBody(parser.taskBody(context.stop.getTokenIndex() + 1));
        } else if (context.AFTER() != null) {
            action = new AlterAction.ChangePredecessors(
                    context.ADD() != null, each(context.taskNames().nameOrString(), spans::objectName));
        } else {
            action = new AlterAction.SetCondition(exprs.optional(context.expression()));
        }
        return new Statement.Alter(spans.from(0), List.of(action));
    }
}
