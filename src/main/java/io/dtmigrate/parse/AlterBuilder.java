package io.dtmigrate.parse;

import static io.dtmigrate.parse.Spans.each;

import io.dtmigrate.ast.AlterAction;
import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.ObjectType;
import io.dtmigrate.parse.grammar.SnowflakeParser;
import java.util.List;
import java.util.StringJoiner;

/** Builds the actions of ALTER and COMMENT ON. */
record AlterBuilder(Spans spans, ExprBuilder exprs, OptionBuilder options) {
    private static final int MOST_WORDS = 3;

    static List<AlterAction> comment(Head head, List<Clause> clauses) {
        ObjectName name = head.name();
        Clause comment = Clause.find(clauses, "COMMENT");
        if (name == null || comment == null) {
            return List.of();
        }
        return List.of(
                head.type() == ObjectType.COLUMN
                        ? new AlterAction.CommentColumn(name.last(), comment.text())
                        : new AlterAction.SetOptions(clauses));
    }

    List<AlterAction> actions(SnowflakeParser.AlterationContext context) {
        SnowflakeParser.ChangeContext change = context.change();
        if (change instanceof SnowflakeParser.RenameContext c) {
            ObjectName name = spans.objectName(c.objectName());
            return List.of(c.SWAP() == null ? new AlterAction.RenameTo(name) : new AlterAction.SwapWith(name));
        } else if (change instanceof SnowflakeParser.RenameColumnContext c) {
            return List.of(new AlterAction.RenameColumn(spans.ident(c.identifier(0)), spans.ident(c.identifier(1))));
        } else if (change instanceof SnowflakeParser.SetOptionsContext c) {
            return List.of(new AlterAction.SetOptions(each(c.option(), options::option)));
        } else if (change instanceof SnowflakeParser.UnsetOptionsContext c) {
            return each(
                    c.identifier(),
                    key -> new AlterAction.UnsetOption(spans.ident(key).key()));
        } else if (change instanceof SnowflakeParser.RemoveRuleContext c) {
            ObjectType type = c.TAG() != null
                    ? ObjectType.TAG
                    : c.ROW() != null ? ObjectType.ROW_ACCESS_POLICY : ObjectType.MASKING_POLICY;
            return List.of(new AlterAction.RemoveRule(type, null));
        } else if (change instanceof SnowflakeParser.AddRuleContext c) {
            return List.of(new AlterAction.AddRule(
                    c.constraint() == null ? options.governance(c.governance()) : options.constraint(c.constraint()),
                    null));
        } else if (change instanceof SnowflakeParser.AddColumnsContext c) {
            return each(c.column(), column -> new AlterAction.AddColumn(options.column(column), c.IF() != null));
        } else if (change instanceof SnowflakeParser.DropColumnsContext c) {
            return each(c.identifier(), column -> new AlterAction.DropColumn(spans.ident(column), c.IF() != null));
        } else if (change instanceof SnowflakeParser.AlterColumnsContext c) {
            return each(c.columnChanges().columnChange(), this::columnChange);
        } else if (change instanceof SnowflakeParser.ReclusterContext c
                && c.clustering().CLUSTER() != null) {
            return List.of(
                    new AlterAction.ClusterBy(exprs.expressions(c.clustering().expressions())));
        }
        return List.of(byWords(context));
    }

    private AlterAction byWords(SnowflakeParser.AlterationContext context) {
        Tokens tokens = spans.tokens();
        int first = (context.change() == null ? context.otherChange() : context.change()).start.getTokenIndex();
        if (tokens.is(first, "REFRESH")) {
            return new AlterAction.Refresh(
                    each(context.otherObject(), spans::objectName), tokens.isString(tokens.size() - 1));
        }
        StringJoiner words = new StringJoiner(" ");
        for (int at = first; at < first + MOST_WORDS && tokens.isWord(at); at++) {
            words.add(tokens.word(at));
        }
        return switch (words.toString()) {
            case "SUSPEND" -> new AlterAction.SetSuspended(true);
            case "RESUME", "RESUME IF SUSPENDED" -> new AlterAction.SetSuspended(false);
            case "DROP CLUSTERING KEY" -> new AlterAction.ClusterBy(List.of());
            default -> new AlterAction.Other(words.toString());
        };
    }

    private AlterAction columnChange(SnowflakeParser.ColumnChangeContext context) {
        Ident column = spans.ident(context.identifier());
        if (context.STRING() != null) {
            return new AlterAction.CommentColumn(
                    column, spans.string(context.STRING()).value());
        } else if (context.governance() != null) {
            return new AlterAction.AddRule(options.governance(context.governance()), column);
        } else if (context.UNSET() != null) {
            return new AlterAction.RemoveRule(
                    context.TAG() == null ? ObjectType.MASKING_POLICY : ObjectType.TAG, column);
        } else if (context.dataType() != null) {
            return new AlterAction.RetypeColumn(column, exprs.primaries().type(context.dataType()));
        }
        return context.DROP() != null && context.NULL() != null
                ? new AlterAction.AllowNulls(column)
                : new AlterAction.Other("ALTER COLUMN");
    }
}
