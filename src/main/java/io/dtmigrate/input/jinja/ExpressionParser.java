package io.dtmigrate.input.jinja;

import com.hubspot.jinjava.el.ext.CollectionMembershipOperator;
import com.hubspot.jinjava.el.ext.CollectionNonMembershipOperator;
import com.hubspot.jinjava.el.ext.ExtendedParser;
import com.hubspot.jinjava.el.ext.NamedParameterOperator;
import com.hubspot.jinjava.el.ext.PowerOfOperator;
import com.hubspot.jinjava.el.ext.StringConcatOperator;
import com.hubspot.jinjava.el.ext.TruncDivOperator;
import io.dtmigrate.input.values.None;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.Tuple;
import io.dtmigrate.input.values.Values;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jinjava.de.odysseus.el.tree.impl.Builder;
import jinjava.de.odysseus.el.tree.impl.Scanner;
import jinjava.de.odysseus.el.tree.impl.Scanner.ScanException;
import jinjava.de.odysseus.el.tree.impl.Scanner.Symbol;
import jinjava.de.odysseus.el.tree.impl.ast.AstBinary;
import jinjava.de.odysseus.el.tree.impl.ast.AstNode;
import org.jspecify.annotations.Nullable;

/**
 * Jinjava's expression parser, with Python's grammar where the two differ: keyword arguments, trailing commas, the
 * reach of {@code not}, calls of any value, slices. Its nodes that reflect on Java objects are never built.
 */
final class ExpressionParser extends ExtendedParser {
    private static final Set<Symbol> TEST_ARGUMENTS = Set.of(
            Symbol.IDENTIFIER, Symbol.STRING, Symbol.INTEGER, Symbol.FLOAT, Symbol.TRUE, Symbol.FALSE, Symbol.LBRACK);
    private static final AstNode NONE = new Expression(renderer -> None.NONE);

    private ExpressionParser(String text) {
        super(new Builder(), "#{" + text + " }");
        operator(StringConcatOperator.TOKEN, ExtensionPoint.ADD, "~");
        operator(TruncDivOperator.TOKEN, ExtensionPoint.MUL, "//");
        operator(CollectionMembershipOperator.TOKEN, ExtensionPoint.CMP, "in");
        operator(CollectionNonMembershipOperator.TOKEN, ExtensionPoint.CMP, "not in");
        // arguments() and unary() read these two. Anywhere else they are a syntax error.
        operator(NamedParameterOperator.TOKEN, ExtensionPoint.LITERAL, "=");
        operator(PowerOfOperator.TOKEN, ExtensionPoint.LITERAL, "**");
    }

    static AstNode parse(String text) {
        ExpressionParser parser = new ExpressionParser(text);
        try {
            return (AstNode) parser.tree().getRoot().getChild(0);
        } catch (ScanException e) {
            throw new TemplateFault("this is not valid Jinja: it has a character or an escape that Jinja lacks");
        } catch (ParseException e) {
            throw new TemplateFault(
                    parser.getToken().getSymbol() == Symbol.END_EVAL
                            ? "this is not valid Jinja: the expression ends too soon"
                            : "this is not valid Jinja: a comma, an operator or a bracket is missing or out of place");
        }
    }

    @Override
    protected Scanner createScanner(String expression) {
        return new ExpressionScanner(expression);
    }

    @Override
    protected AstBinary createAstBinary(AstNode left, AstNode right, AstBinary.Operator operator) {
        return binary(left, operator.toString(), right);
    }

    @Override
    protected AstNode eq(boolean required) throws ScanException, ParseException {
        if (!accept("not")) {
            return super.eq(required);
        }
        AstNode operand = eq(true);
        return new Expression(renderer -> !Values.isTrue(renderer.evaluate(operand)));
    }

    @Override
    protected AstNode filter(boolean required) throws ScanException, ParseException {
        return unary(required);
    }

    /** An operand with its sign, filters, tests and powers. */
    @Override
    protected AstNode unary(boolean required) throws ScanException, ParseException {
        AstNode node = filtered();
        while (accept("**")) {
            node = binary(node, "**", filtered());
        }
        return node;
    }

    private AstNode filtered() throws ScanException, ParseException {
        AstNode node = signed();
        while (is("|") || is("is")) {
            AstNode subject = node;
            boolean filter = consumeToken().getImage().equals("|");
            boolean negated = !filter && accept("not");
            String name = consumeToken().getImage();
            ArgumentList arguments = is("(") ? arguments() : filter ? new ArgumentList(List.of()) : bareArgument();
            node = new Expression(renderer -> {
                Object value = renderer.run().count(renderer.evaluate(subject));
                CallArguments call = arguments.evaluate(renderer);
                return filter
                        ? renderer.run().count(Filters.apply(name, value, call))
                        : (Object) (Tests.holds(name, value, call) != negated);
            });
        }
        return node;
    }

    private ArgumentList bareArgument() throws ScanException, ParseException {
        boolean present = TEST_ARGUMENTS.contains(getToken().getSymbol()) && !is("is");
        return new ArgumentList(present ? List.of(new ArgumentList.Argument("", value())) : List.of());
    }

    private AstNode signed() throws ScanException, ParseException {
        if (is("-") || is("+")) {
            String sign = consumeToken().getImage();
            return binary(new Expression(renderer -> 0L), sign, signed());
        }
        return value();
    }

    @Override
    protected AstNode value() throws ScanException, ParseException {
        AstNode node = primary();
        while (true) {
            if (accept(".")) {
                node = member(node, consumeToken().getImage());
            } else if (accept("[")) {
                node = subscript(node);
            } else if (is("(")) {
                node = new Expression.Invocation(node, arguments());
            } else {
                return node;
            }
        }
    }

    private AstNode member(AstNode owner, String name) throws ScanException, ParseException {
        if (is("(")) {
            AstNode method = new Expression(renderer -> Methods.of(renderer.evaluate(owner), name));
            return new Expression.Invocation(method, arguments());
        }
        return new Expression(renderer -> Access.item(renderer.evaluate(owner), name));
    }

    private AstNode subscript(AstNode owner) throws ScanException, ParseException {
        List<AstNode> parts = new ArrayList<>();
        do {
            parts.add(is(":") || is("]") ? NONE : expr(true));
        } while (parts.size() < 3 && accept(":"));
        consumeToken(Symbol.RBRACK);
        return new Expression(renderer -> {
            Object base = renderer.evaluate(owner);
            List<Object> values = evaluateAll(parts, renderer);
            return values.size() == 1
                    ? Access.item(base, values.get(0))
                    : renderer.run().count(Access.slice(base, values));
        });
    }

    private AstNode primary() throws ScanException, ParseException {
        Symbol symbol = getToken().getSymbol();
        if (symbol == Symbol.IDENTIFIER) {
            String name = consumeToken().getImage();
            return name.equals("none") || name.equals("None") ? NONE : new Expression.Name(name);
        }
        if (symbol == Symbol.STRING) {
            StringBuilder adjacent = new StringBuilder();
            while (getToken().getSymbol() == Symbol.STRING) {
                adjacent.append(consumeToken().getImage());
            }
            String text = adjacent.toString();
            return new Expression(renderer -> text);
        }
        if (accept("[")) {
            List<AstNode> items = itemsUpTo("]", null);
            return new Expression(renderer -> evaluateAll(items, renderer));
        }
        if (accept("(")) {
            return bracketed();
        }
        if (accept("{")) {
            return dictionary();
        }
        if (!Set.of(Symbol.INTEGER, Symbol.FLOAT, Symbol.TRUE, Symbol.FALSE).contains(symbol)) {
            fail("a value");
        }
        return literal();
    }

    private AstNode bracketed() throws ScanException, ParseException {
        AstNode first = is(")") ? null : expr(true);
        if (first != null && accept(")")) {
            return new Expression(renderer -> renderer.evaluate(first));
        }
        List<AstNode> items = itemsUpTo(")", first);
        return new Expression(renderer -> new Tuple(evaluateAll(items, renderer)));
    }

    private List<AstNode> itemsUpTo(String closer, @Nullable AstNode first) throws ScanException, ParseException {
        List<AstNode> items = new ArrayList<>(first == null ? List.of() : List.of(first));
        while (hasMore(items, closer)) {
            items.add(expr(true));
        }
        return items;
    }

    private AstNode dictionary() throws ScanException, ParseException {
        List<AstNode> parts = new ArrayList<>();
        while (hasMore(parts, "}")) {
            parts.add(expr(true));
            consumeToken(Symbol.COLON);
            parts.add(expr(true));
        }
        return new Expression(renderer -> {
            Map<Object, Object> map = new LinkedHashMap<>();
            for (int i = 0; i < parts.size(); i += 2) {
                map.put(Values.key(renderer.evaluate(parts.get(i))), renderer.evaluate(parts.get(i + 1)));
            }
            return map;
        });
    }

    private ArgumentList arguments() throws ScanException, ParseException {
        consumeToken(Symbol.LPAREN);
        List<ArgumentList.Argument> list = new ArrayList<>();
        while (hasMore(list, ")")) {
            String keyword = "";
            if (is("*") || is("**")) {
                keyword = consumeToken().getImage();
            } else if (getToken().getSymbol() == Symbol.IDENTIFIER
                    && NamedParameterOperator.TOKEN.equals(lookahead(0))) {
                keyword = consumeToken().getImage();
                consumeToken();
            }
            list.add(new ArgumentList.Argument(keyword, expr(true)));
        }
        return new ArgumentList(list);
    }

    /** Reads the comma between items, or the closing bracket with any comma before it. */
    private boolean hasMore(List<?> itemsSoFar, String closer) throws ScanException, ParseException {
        if (!itemsSoFar.isEmpty() && !is(closer)) {
            consumeToken(Symbol.COMMA);
        }
        return !accept(closer);
    }

    private boolean is(String image) {
        return getToken().getSymbol() != Symbol.STRING
                && image.equals(getToken().getImage());
    }

    private boolean accept(String image) throws ScanException, ParseException {
        boolean found = is(image);
        if (found) {
            consumeToken();
        }
        return found;
    }

    private void operator(Scanner.ExtensionToken token, ExtensionPoint level, String name) {
        putExtensionHandler(token, new ExtensionHandler(level) {
            @Override
            public AstNode createAstNode(AstNode... operands) {
                return binary(operands[0], name, operands[1]);
            }
        });
    }

    private static AstBinary binary(AstNode left, String operator, AstNode right) {
        return new AstBinary(left, right, (bindings, context, first, second) -> {
            Renderer renderer = Expression.rendererOf(context);
            Object value = renderer.run().count(renderer.evaluate(first));
            if (operator.equals("&&") || operator.equals("||")) {
                return Values.isTrue(value) == operator.equals("||") ? value : renderer.evaluate(second);
            }
            return renderer.run()
                    .count(Operators.apply(value, operator, renderer.run().count(renderer.evaluate(second))));
        });
    }

    private static List<Object> evaluateAll(List<AstNode> nodes, Renderer renderer) {
        return Loops.map(nodes, renderer::evaluate);
    }
}
