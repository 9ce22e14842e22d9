package io.dtmigrate.print;

import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Form.Gap;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Precedence;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.SqlTemplate;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.TypeName;
import io.dtmigrate.parse.Tokens;
import io.dtmigrate.support.Loops;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Prints a lowered tree for the target. It never copies source text, so no Snowflake syntax can slip through. */
public final class Printer {
    final TokenWriter out;
    final Dialect dialect;

    private final Consumer<Node> observer;
    private final List<Src> printedEarlier = new ArrayList<>();
    private final List<PendingSpan> names = new ArrayList<>();
    private final ExprPrinter exprs = new ExprPrinter(this);
    private final QueryPrinter queries = new QueryPrinter(this);
    private final WritePrinter writes = new WritePrinter(this);
    private final LongForms longForms = new LongForms();

    /** Whether a query or a write is being printed, and not the rest of a definition. */
    private boolean inRows;

    /** A table's name, from {@code start} characters into the token {@code first} to {@code end} into {@code last}. */
    private record PendingSpan(ObjectName name, int first, int start, int last, int end) {
        Printed.TableSpan within(OutputToken[] pieces) {
            return new Printed.TableSpan(name, pieces[first].offset + start, pieces[last].offset + end);
        }
    }

    private Printer(Tokens tokens, Dialect dialect, Consumer<Node> observer) {
        out = new TokenWriter(tokens);
        this.dialect = dialect;
        this.observer = observer;
    }

    /**
     * The node's text, with the comments in its span.
     *
     * @param observer is shown each node, each time that it is printed
     * @throws TooLargeException if repeated arguments multiply past the limit
     */
    public static Printed print(Node node, Tokens tokens, Dialect dialect, Consumer<Node> observer) {
        Printer printer = new Printer(tokens, dialect, observer);
        printer.node(node);
        OutputToken[] pieces = printer.out.pieces.toArray(new OutputToken[0]);
        Src span = node instanceof Query && !node.src().exists() ? covered(pieces) : node.src();
        String text = new Layout(tokens, span, printer.printedEarlier)
                .join(pieces, printer.longForms.spans(), node instanceof Query);
        return new Printed(span, text, Loops.map(printer.names, name -> name.within(pieces)));
    }

    /** An expression's tokens with no trace of their source, for use in other statements. The holes stay nodes. */
    public static Form template(Expr lowered, Tokens tokens, Dialect dialect, Predicate<Expr.Column> isHole) {
        Map<Integer, Expr.Column> holes = new HashMap<>();
        Map<Integer, Node> names = new HashMap<>();
        Printer[] printer = new Printer[1];
        printer[0] = new Printer(tokens, dialect, node -> {
            if (node instanceof Expr.Column column && isHole.test(column)) {
                holes.put(
                        printer[0].out.pieces.size(),
                        Expr.Column.of(column.name().detached()));
            } else if (node instanceof Ident name) {
                names.put(printer[0].out.pieces.size(), name.detached());
            }
        });
        printer[0].node(lowered);
        List<OutputToken> pieces = printer[0].out.pieces;
        List<Form.Part> parts = new ArrayList<>();
        for (int i = 0; i < pieces.size(); i++) {
            OutputToken piece = pieces.get(i);
            Expr.Column hole = holes.get(i);
            if (hole != null) {
                boolean enclosed = i > 0
                        && i + 1 < pieces.size()
                        && List.of("(", ",", "THEN", "ELSE")
                                .contains(pieces.get(i - 1).text.toUpperCase(Locale.ROOT))
                        && List.of(")", ",", "AS", "WHEN", "ELSE", "END")
                                .contains(pieces.get(i + 1).text.toUpperCase(Locale.ROOT));
                parts.add(new Form.Slot(piece.gap, hole, enclosed ? Precedence.ANY : Precedence.PRIMARY));
            } else {
                parts.add(
                        piece.isSyntax
                                ? new Form.Token(piece.gap, piece.text)
                                : new Form.Slot(
                                        piece.gap,
                                        names.getOrDefault(i, new Printed(Src.NONE, piece.text)),
                                        Precedence.ANY));
            }
        }
        return new Form(Src.NONE, lowered.precedence(), parts);
    }

    /** The source of a query that a rewrite put around the author's. */
    private static Src covered(OutputToken[] pieces) {
        int first = Integer.MAX_VALUE;
        int last = -1;
        for (OutputToken piece : pieces) {
            first = piece.opens < 0 ? first : Math.min(first, piece.opens);
            last = Math.max(last, piece.closes);
        }
        return last < first ? Src.NONE : new Src(first, last);
    }

    /** The text of a node that comes from no source statement. */
    public static String print(Node node, Dialect dialect) {
        return print(node, Tokens.none(), dialect, seen -> {}).text();
    }

    void node(Node node) {
        observer.accept(node);
        Src src = node.src();
        TokenWriter.Outer outer = out.enter(src);
        if (node instanceof Ident name) {
            out.text(dialect.name(name.text()));
        } else if (node instanceof Expr.Column column) {
            noteOperand(src);
            dotted(column.parts());
        } else if (node instanceof Expr.Literal literal) {
            noteOperand(src);
            exprs.print(literal);
        } else if (node instanceof Expr expr) {
            LongForms.Start start = inRows ? longForms.enter(src, out.pieces.size(), out) : null;
            if (expr instanceof Form form) {
                form(form);
            } else {
                exprs.print(expr);
            }
            longForms.leave(start, out.pieces.size());
        } else if (node instanceof Query || node instanceof Statement.Write) {
            rows(node);
        } else {
            dispatch(node);
        }
        out.leave(outer);
    }

    private void noteOperand(Src src) {
        if (inRows) {
            longForms.noteOperand(src, out);
        }
    }

    private void rows(Node node) {
        boolean outer = inRows;
        inRows = true;
        if (node.src().exists()) {
            longForms.noteQuery();
        }
        dispatch(node);
        inRows = outer;
    }

    /** A query in parentheses, on lines of its own that are indented by one more level. */
    void indented(Query query) {
        onOwnLines(query, true);
    }

    /** The same, for a query whose author has indented it already, as that of a CTE. */
    void block(Query query) {
        onOwnLines(query, false);
    }

    private void onOwnLines(Query query, boolean shifts) {
        out.fresh("(");
        OutputToken.Margin outer = out.anchor();
        OutputToken.Margin anchored = shifts ? out.shift() : out.margin();
        out.gap(Gap.INDENTED_LINE);
        node(query);
        out.restore(anchored);
        out.gap(Gap.LINE).fresh(")");
        out.restore(outer);
    }

    /** Prints an operand, in parentheses if its precedence is too low, as {@code a + b} is in {@code (a + b) * c}. */
    void operand(Node node, Precedence needs) {
        if (needs != Precedence.ANY
                && node instanceof Expr expr
                && expr.precedence().compareTo(needs) < 0) {
            TokenWriter.Outer outer = out.enter(node.src());
            out.fresh("(");
            node(node);
            out.tight().fresh(")");
            out.leave(outer);
        } else {
            node(node);
        }
    }

    void optional(@Nullable Node node) {
        if (node != null) {
            node(node);
        }
    }

    /** A keyword and its operand, as in {@code LIMIT 5}; nothing if the operand is absent. */
    void optional(String keyword, @Nullable Node node) {
        if (node != null) {
            out.token(keyword);
            node(node);
        }
    }

    /** A column list, as in {@code (a, b)}; nothing if it is empty. */
    void columnList(List<Ident> names) {
        if (!names.isEmpty()) {
            bracketed(names);
        }
    }

    void list(List<? extends Node> nodes) {
        for (int i = 0, count = nodes.size(); i < count; i++) {
            if (i > 0) {
                out.tight().token(",");
            }
            node(nodes.get(i));
        }
    }

    void bracketed(List<? extends Node> nodes) {
        out.token("(");
        list(nodes);
        out.tight().token(")");
    }

    void dotted(List<Ident> parts) {
        for (int i = 0, count = parts.size(); i < count; i++) {
            if (i > 0) {
                out.tight().token(".");
                out.tight();
            }
            node(parts.get(i));
        }
    }

    private void dispatch(Node node) {
        if (node instanceof ObjectName name) {
            int first = out.pieces.size();
            dotted(name.parts());
            int last = out.pieces.size() - 1;
            if (!queries.isCommonTable(name)) {
                names.add(new PendingSpan(
                        name, first, 0, last, out.pieces.get(last).text.length()));
            }
        } else if (node instanceof TypeName type) {
            type(type.name());
        } else if (node instanceof Printed printed) {
            if (printed.src().exists()) {
                printedEarlier.add(printed.src());
            }
            int at = out.pieces.size();
            printed.tables().forEach(span -> names.add(new PendingSpan(span.name(), at, span.start(), at, span.end())));
            out.text(printed.text());
        } else if (!exprs.printPart(node) && !queries.print(node) && !writes.print(node)) {
            throw unprintable(node);
        }
    }

    /** A quoted name, as in {@code STRUCT<`order`: INT>}, is the user's text, so that spelling is not read as a template. */
    private void type(String spelling) {
        if (StringUtils.containsAny(spelling, '`', '"')) {
            out.text(spelling);
        } else {
            form(SqlTemplate.of(spelling).fill(hole -> null));
        }
    }

    private void form(Form form) {
        for (int i = 0, count = form.parts().size(); i < count; i++) {
            Form.Part part = form.parts().get(i);
            Gap gap = part instanceof Form.Token token ? token.gap() : ((Form.Slot) part).gap();
            if (i > 0 || gap == Gap.LINE || gap == Gap.INDENTED_LINE) {
                out.gap(gap);
            }
            if (part instanceof Form.Slot slot
                    && i > 0
                    && isLongComment(form.parts().get(i - 1), slot.node())) {
                observer.accept(slot.node());
                out.text(dialect.lines(((Expr.Literal) slot.node()).value()));
            } else if (part instanceof Form.Slot slot) {
                operand(slot.node(), slot.needs());
            } else {
                out.token(((Form.Token) part).text());
            }
        }
    }

    /** The text of a COMMENT clause keeps its line breaks, where {@code \n} would join them into one long line. */
    private static boolean isLongComment(Form.Part before, Node node) {
        return node instanceof Expr.Literal text
                && text.value().length() > LineBreaker.WIDTH
                && before instanceof Form.Token word
                && word.text().equals("COMMENT");
    }

    static IllegalStateException unprintable(Node node) {
        return new IllegalStateException("no rule lowered a " + node.getClass().getSimpleName());
    }
}
