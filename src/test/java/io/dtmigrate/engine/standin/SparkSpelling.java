package io.dtmigrate.engine.standin;

import io.dtmigrate.engine.EngineException;
import io.dtmigrate.validate.grammar.SingdataParser;
import io.dtmigrate.validate.grammar.SingdataParser.ArrayContext;
import io.dtmigrate.validate.grammar.SingdataParser.BareQueryContext;
import io.dtmigrate.validate.grammar.SingdataParser.CastContext;
import io.dtmigrate.validate.grammar.SingdataParser.CommonTableContext;
import io.dtmigrate.validate.grammar.SingdataParser.DataTypeContext;
import io.dtmigrate.validate.grammar.SingdataParser.ExtractContext;
import io.dtmigrate.validate.grammar.SingdataParser.IntervalContext;
import io.dtmigrate.validate.grammar.SingdataParser.LateralViewContext;
import io.dtmigrate.validate.grammar.SingdataParser.OperandContext;
import io.dtmigrate.validate.grammar.SingdataParser.QueryContext;
import io.dtmigrate.validate.grammar.SingdataParser.ReferenceContext;
import io.dtmigrate.validate.grammar.SingdataParser.ReferenceNameContext;
import io.dtmigrate.validate.grammar.SingdataParser.SelectContext;
import io.dtmigrate.validate.grammar.SingdataParser.SourceContext;
import io.dtmigrate.validate.grammar.SingdataParser.SuffixContext;
import io.dtmigrate.validate.grammar.SingdataParser.TypedLiteralContext;
import io.dtmigrate.validate.grammar.SingdataParser.WithContext;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Writes Singdata's parse tree as Spark SQL. What the two spell alike is copied. */
final class SparkSpelling {
    private final Catalog catalog;
    private final Selects selects;

    /** @param aliasesInQualify the names that a QUALIFY clause takes from its select list */
    SparkSpelling(Catalog catalog, Set<String> aliasesInQualify) {
        this.catalog = catalog;
        selects = new Selects(this, aliasesInQualify);
    }

    /** The text of a node, which may be absent. */
    String of(ParseTree node) {
        if (node == null) {
            return "";
        } else if (node instanceof TerminalNode terminal) {
            return token(terminal.getSymbol());
        }
        ParserRuleContext rule = (ParserRuleContext) node;
        return switch (rule.getRuleIndex()) {
            case SingdataParser.RULE_identifier, SingdataParser.RULE_plainName -> "`" + name(rule) + "`";
            case SingdataParser.RULE_query, SingdataParser.RULE_bareQuery -> selects.query(rule);
            case SingdataParser.RULE_select -> selects.select((SelectContext) rule, "");
            case SingdataParser.RULE_source -> source((SourceContext) rule);
            case SingdataParser.RULE_lateralView -> lateralView((LateralViewContext) rule);
            case SingdataParser.RULE_reference -> reference((ReferenceContext) rule);
            case SingdataParser.RULE_operand -> operand((OperandContext) rule);
            case SingdataParser.RULE_cast ->
                cast(of(((CastContext) rule).expression()), ((CastContext) rule).dataType());
            case SingdataParser.RULE_typedLiteral -> typedLiteral((TypedLiteralContext) rule);
            case SingdataParser.RULE_interval -> Intervals.spell((IntervalContext) rule, this);
            case SingdataParser.RULE_extract -> extract((ExtractContext) rule);
            case SingdataParser.RULE_array -> "sd_array(" + of(((ArrayContext) rule).expressions()) + ")";
            case SingdataParser.RULE_dataType -> type((DataTypeContext) rule);
            case SingdataParser.RULE_files, SingdataParser.RULE_sample, SingdataParser.RULE_timeTravel ->
                throw new EngineException("The stand-in does not model files, samples or time travel");
            default -> all(rule.children);
        };
    }

    String all(List<? extends ParseTree> nodes) {
        return nodes == null ? "" : nodes.stream().map(this::of).collect(Collectors.joining(" "));
    }

    /** A name as Singdata stores it. */
    static String name(ParseTree identifier) {
        return identifier.getText().replace("`", "").toLowerCase(Locale.ROOT);
    }

    /** The length to which a CHAR or VARCHAR type cuts its values. */
    static int maxLength(DataTypeContext type) {
        boolean cuts = type.size != null && name(type.name).endsWith("char");
        return cuts ? Integer.parseInt(type.size.getText()) : Integer.MAX_VALUE;
    }

    private static String token(Token token) {
        return switch (token.getType()) {
            case SingdataParser.STRING_LITERAL, SingdataParser.RAW_LITERAL ->
                Texts.sparkLiteral(Texts.decode(token.getText()));
            default -> token.getText();
        };
    }

    private String source(SourceContext source) {
        ReferenceContext table = source.reference();
        if (table == null || table.invocation != null) {
            return all(source.children);
        }
        String rest = all(source.children.subList(1, source.children.size()));
        if (isCommonTable(table.name)) {
            return of(table.name) + " " + rest;
        }
        String alias = of(table.name.identifier(table.name.identifier().size() - 1));
        return catalog.read(table.name) + " " + (source.alias() == null ? alias : "") + " " + rest;
    }

    /** A common table sees only the earlier ones of its WITH. */
    private static boolean isCommonTable(ReferenceNameContext table) {
        for (ParserRuleContext scope = table; scope != null; scope = scope.getParent()) {
            WithContext with = scope instanceof QueryContext query
                    ? query.with()
                    : scope instanceof BareQueryContext query ? query.with() : null;
            for (CommonTableContext common : with == null ? List.<CommonTableContext>of() : with.commonTable()) {
                if (common.stop.getTokenIndex() < table.start.getTokenIndex()
                        && name(common.identifier()).equals(name(table))) {
                    return true;
                }
            }
        }
        return false;
    }

    private String lateralView(LateralViewContext view) {
        String alias = view.plainName() == null ? "view_" + view.start.getTokenIndex() : of(view.plainName());
        String columns = view.identifier().stream().map(this::of).collect(Collectors.joining(", "));
        return "LATERAL VIEW %s %s %s AS %s".formatted(of(view.OUTER()), of(view.reference()), alias, columns);
    }

    private String reference(ReferenceContext reference) {
        if (reference.invocation != null) {
            return new Calls(this, name(reference.name), reference.invocation).spell();
        }
        return selects.aliased(reference).orElseGet(() -> dotted(catalog.withoutSchema(reference.name)));
    }

    private String dotted(List<? extends ParseTree> parts) {
        return parts.stream().map(this::of).collect(Collectors.joining("."));
    }

    private String operand(OperandContext operand) {
        String text = of(operand.primary());
        for (SuffixContext suffix : operand.suffix()) {
            if (suffix.dataType() != null) {
                text = cast(text, suffix.dataType());
            } else if (suffix.expression() != null) {
                text = "sd_subscript(" + text + ", " + of(suffix.expression()) + ")";
            } else {
                text += "." + of(suffix.identifier());
            }
        }
        String signs = all(operand.children.subList(0, operand.children.indexOf(operand.primary())));
        return signs.isEmpty() ? text : signs + " " + text;
    }

    private String cast(String value, DataTypeContext type) {
        String cast = "sd_cast(" + value + ", CAST(NULL AS " + type(type) + "))";
        return maxLength(type) == Integer.MAX_VALUE ? cast : "left(" + cast + ", " + maxLength(type) + ")";
    }

    private String type(DataTypeContext type) {
        if (type.VECTOR() != null) {
            // The page vector-type: a vector converts to an array of its elements wherever one is needed.
            return "ARRAY<" + (type.dataType().isEmpty() ? "FLOAT" : type(type.dataType(0))) + ">";
        } else if (type.name == null) {
            return all(type.children);
        }
        return switch (name(type.name)) {
            case "json" -> "VARIANT";
            case "char", "varchar", "text" -> "STRING";
            default -> type.getText();
        };
    }

    private String typedLiteral(TypedLiteralContext literal) {
        return literal.JSON() == null ? all(literal.children) : "sd_parse_json(" + of(literal.STRING_LITERAL()) + ")";
    }

    private String extract(ExtractContext extract) {
        String field = name(extract.field);
        return "sd_" + (field.equals("week") ? "weekofyear" : field) + "(" + of(extract.expression()) + ")";
    }
}
