package io.dtmigrate.parse;

import static io.dtmigrate.parse.Spans.each;

import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.ColumnDefinition;
import io.dtmigrate.ast.Expr.Literal;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.parse.grammar.SnowflakeLexer;
import io.dtmigrate.parse.grammar.SnowflakeParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds columns and options. */
record OptionBuilder(Spans spans, ExprBuilder exprs) {

    ColumnDefinition column(SnowflakeParser.ColumnContext context) {
        return new ColumnDefinition(
                spans.of(context),
                spans.ident(context.identifier()),
                context.dataType() == null ? null : exprs.primaries().type(context.dataType()),
                each(context.columnOption(), this::columnOption));
    }

    private Clause columnOption(SnowflakeParser.ColumnOptionContext context) {
        if (context instanceof SnowflakeParser.DefaultValueContext c) {
            return of(c, "DEFAULT", List.of(exprs.value(c.value())));
        } else if (context instanceof SnowflakeParser.ComputedContext c) {
            return of(c, "AS", List.of(exprs.value(c.value())));
        } else if (context instanceof SnowflakeParser.IdentityContext c) {
            return of(c, "IDENTITY", List.of(signedOrOne(c.first), signedOrOne(c.step)));
        } else if (context instanceof SnowflakeParser.ColumnTextContext c) {
            return of(c, spans.word(c.kind), List.of(spans.string(c.STRING())));
        } else if (context instanceof SnowflakeParser.ColumnConstraintContext c) {
            return constraint(c.constraint());
        } else if (context instanceof SnowflakeParser.ColumnGovernanceContext c) {
            return governance(c.governance());
        }
        return of(context, leadingWords(context), List.of());
    }

    Clause constraint(SnowflakeParser.ConstraintContext context) {
        String key = switch (context.kind.getType()) {
            case SnowflakeLexer.PRIMARY -> "PRIMARY KEY";
            case SnowflakeLexer.REFERENCES -> "FOREIGN KEY";
            default -> spans.word(context.kind);
        };
        return of(context, key, spans.names(context.names(0)));
    }

    /** A policy's values are its name, and then the columns that it is given. */
    Clause governance(SnowflakeParser.GovernanceContext context) {
        String key = leadingWords(context).replaceFirst("^WITH ", "");
        List<Node> values = new ArrayList<>();
        if (context.POLICY() != null) {
            values.add(spans.objectName(context.objectName(0)));
            values.addAll(spans.names(context.names()));
        }
        return of(context, key, values);
    }

    Clause clustering(SnowflakeParser.ClusteringContext context) {
        return of(context, spans.word(context.start) + " BY", exprs.expressions(context.expressions()));
    }

    Clause option(SnowflakeParser.OptionContext context) {
        if (context instanceof SnowflakeParser.SettingOptionContext c) {
            return setting(c.setting());
        } else if (context instanceof SnowflakeParser.LayoutOptionContext c) {
            return clustering(c.clustering());
        } else if (context instanceof SnowflakeParser.GovernanceOptionContext c) {
            return governance(c.governance());
        } else if (context instanceof SnowflakeParser.SourceOptionContext c) {
            ObjectName name = spans.objectName(c.objectName());
            Relation.Point point = exprs.queries().relations().point(c.point());
            return of(
                    c,
                    leadingWords(c),
                    List.of(new Relation.Table(name.src().to(spans.of(c)), name, false, point, null)));
        } else if (context instanceof SnowflakeParser.CommentOptionContext c) {
            return of(c, "COMMENT", List.of(spans.string(c.STRING())));
        } else if (context instanceof SnowflakeParser.UnknownOptionContext c) {
            return of(c, openKey(c), c.STRING() == null ? List.of() : List.of(spans.string(c.STRING())));
        }
        return of(context, leadingWords(context), List.of());
    }

    Clause setting(SnowflakeParser.SettingContext context) {
        return of(context, openKey(context.key), value(context.optionValue()));
    }

    Clause stageOption(SnowflakeParser.StageOptionContext context) {
        return of(context, openKey(context.identifier()), value(context.optionValue()));
    }

    /** Any word can be an option's key but CLONE, LIKE and ON: later code expects a table in a clause with those keys. */
    private String openKey(ParserRuleContext context) {
        Ident word = spans.ident(context);
        if (word.key().equals("CLONE")
                || word.key().equals("LIKE")
                || word.key().startsWith("ON ")) {
            throw SyntaxErrors.at(spans.tokens(), word.src(), "expected a table's name after this");
        }
        return word.key();
    }

    private List<? extends Node> value(SnowflakeParser.OptionValueContext context) {
        if (context.signed() != null) {
            return List.of(signedOrOne(context.signed()));
        } else if (context.STRING() != null) {
            return List.of(spans.string(context.STRING()));
        } else if (context.objectName() != null) {
            return List.of(spans.objectName(context.objectName()));
        } else if (context.OPEN() != null) {
            return each(context.optionItem(), this::item);
        }
        String text = spans.text(context.start);
        String value = context.STAGE() == null ? text.toUpperCase(Locale.ROOT) : text;
        return List.of(new Literal(spans.of(context), Literal.Kind.STRING, value));
    }

    private Clause item(SnowflakeParser.OptionItemContext context) {
        String key = context.STRING() != null
                ? spans.string(context.STRING()).value()
                : context.identifier() == null
                        ? ""
                        : spans.ident(context.identifier()).key();
        return of(context, key, value(context.optionValue()));
    }

    private Literal signedOrOne(SnowflakeParser.@Nullable SignedContext context) {
        if (context == null) {
            return Literal.of(1);
        }
        String digits = spans.text(context.stop);
        return new Literal(spans.of(context), Literal.Kind.NUMBER, (context.DASH() == null ? "" : "-") + digits);
    }

    private String leadingWords(ParserRuleContext context) {
        StringJoiner words = new StringJoiner(" ");
        for (int i = 0; context.getChild(i) instanceof TerminalNode node; i++) {
            if (spans.tokens().isWord(node.getSymbol().getTokenIndex())) {
                words.add(spans.word(node.getSymbol()));
            }
        }
        return words.toString();
    }

    private Clause of(ParserRuleContext context, String key, List<? extends Node> values) {
        return new Clause(spans.of(context), key, List.copyOf(values));
    }
}
