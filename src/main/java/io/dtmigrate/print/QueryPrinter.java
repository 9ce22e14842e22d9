package io.dtmigrate.print;

import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Form.Gap;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Prints queries, their clauses and their relations. */
final class QueryPrinter {
    private final Printer printer;

    /** The CTEs that are in scope, innermost last. */
    private final List<String> commonTables = new ArrayList<>();

    QueryPrinter(Printer printer) {
        this.printer = printer;
    }

    boolean isCommonTable(ObjectName name) {
        return name.parts().size() == 1 && commonTables.contains(name.key());
    }

    /** Returns false for a node that is none of these. */
    boolean print(Node node) {
        TokenWriter out = printer.out;
        if (node instanceof Select.Item item) {
            printer.node(item.value());
            if (item.alias() != null) {
                // SELECT x label gets an AS if the target needs one before that word, or needs it quoted.
                if (printer.dialect.needsAs(item.alias().text())
                        || !out.isNext(printer.dialect.name(item.alias().text()))) {
                    out.token("AS");
                }
                printer.node(item.alias());
            }
        } else if (node instanceof Select select) {
            select(select, out);
        } else if (node instanceof Select.Filter filter) {
            out.token(filter.keyword());
            printer.node(filter.condition());
        } else if (node instanceof Select.GroupBy group) {
            out.words(group.keys().isEmpty() ? "GROUP BY ALL" : "GROUP BY");
            printer.list(group.keys());
        } else if (node instanceof Query query) {
            int outer = commonTables.size();
            int start = out.pieces.size();
            printer.optional(query.with());
            boolean made = query.with() != null
                    && !query.with().src().exists()
                    && query.with().tables().stream().allMatch(QueryPrinter::isMade);
            OutputToken.Margin margin = made ? out.anchorAt(start) : out.margin();
            printer.node(query.body());
            out.restore(margin);
            printer.optional(query.order());
            printer.optional(query.limit());
            commonTables.subList(outer, commonTables.size()).clear();
        } else {
            return printRelation(node, out) || printQueryPart(node, out);
        }
        return true;
    }

    private void select(Select select, TokenWriter out) {
        out.token("SELECT");
        OutputToken.Margin outer = out.anchor();
        if (select.distinct() || out.isNext("ALL")) {
            out.token(select.distinct() ? "DISTINCT" : "ALL");
        }
        // A SELECT that a rewrite built has no layout to copy, so each clause gets a line.
        boolean made = isMade(select);
        boolean wide =
                made && select.items().stream().filter(QueryPrinter::isComputed).count() > 1;
        Src written = Src.NONE;
        for (int i = 0; i < select.items().size(); i++) {
            Select.Item item = select.items().get(i);
            if (i > 0 && item.src().exists()) {
                out.tight().token(",");
            } else if (i > 0) {
                out.tight().fresh(",");
            }
            boolean follows = !item.src().exists() && out.startsLine(written);
            out.gap(wide || follows ? Gap.INDENTED_LINE : Gap.SPACE);
            printer.node(item);
            written = item.src().exists() ? item.src() : written;
        }
        if (select.from() != null && made && !select.from().src().exists()) {
            boolean brief = select.items().size() == 1 && select.from().joins().isEmpty();
            out.gap(brief ? Gap.SPACE : Gap.LINE).fresh("FROM");
        } else if (select.from() != null) {
            out.gap(wide || (made && select.items().size() > 1) ? Gap.LINE : Gap.SPACE)
                    .tokenBefore("FROM", select.from().src());
        }
        printer.optional(select.from());
        boolean wrapsFrom = select.from() != null && isMade(select.from().first());
        for (Node clause : Arrays.asList(select.where(), select.groupBy(), select.having(), select.qualify())) {
            if (clause != null) {
                out.gap(made || wrapsFrom ? Gap.LINE : Gap.SPACE);
                printer.node(clause);
            }
        }
        out.restore(outer);
    }

    private static boolean isMade(Query.Body body) {
        return body instanceof Select select
                && !select.src().exists()
                && select.from() != null
                && holdsSource(select.from().first());
    }

    private static boolean isMade(Relation relation) {
        return relation instanceof Relation.Derived derived
                && !derived.src().exists()
                && !derived.query().src().exists()
                && (isMade(derived.query().body())
                        || (derived.query().with() != null
                                && !derived.query().with().src().exists()));
    }

    private static boolean holdsSource(Relation relation) {
        return relation.src().exists()
                || (relation instanceof Relation.Derived derived
                        && (derived.query().src().exists()
                                || isMade(derived.query().body())));
    }

    private static boolean isComputed(Select.Item item) {
        return item.alias() != null && !(item.value() instanceof Expr.Column || item.value() instanceof Expr.Literal);
    }

    /** Whether it stands for a view, whose query was printed earlier with its parentheses. */
    private static boolean isWrittenOut(Query.CommonTable table) {
        return table.query().body() instanceof Form form
                && form.parts().get(0) instanceof Form.Slot slot
                && slot.node() instanceof Printed;
    }

    private static boolean isMade(Query.CommonTable table) {
        return !table.src().exists() && table.columns().isEmpty() && !isWrittenOut(table);
    }

    /** A CTE that a rewrite made starts a line, under the one before it. */
    private void commonTables(List<Query.CommonTable> tables, TokenWriter out) {
        OutputToken.Margin outer = out.margin();
        for (int i = 0; i < tables.size(); i++) {
            int start = out.pieces.size() + (i > 0 ? 1 : 0);
            if (i > 0 && isMade(tables.get(i - 1))) {
                out.tight().fresh(",");
                out.gap(Gap.LINE);
            } else if (i > 0) {
                out.restore(outer);
                out.tight().token(",");
                out.gap(isWrittenOut(tables.get(i - 1)) ? Gap.LINE : Gap.SPACE);
            }
            printer.node(tables.get(i));
            out.anchorAt(start);
        }
        out.restore(outer);
        Query.CommonTable last = tables.get(tables.size() - 1);
        if (isWrittenOut(last) || isMade(last)) {
            out.gap(Gap.LINE);
        }
    }

    /** Where a rewrite made the operator and a branch of several lines, each starts a line. */
    private void setOperation(Query.SetOperation operation, TokenWriter out) {
        int start = out.pieces.size();
        printer.node(operation.branches().get(0));
        for (int i = 0; i < operation.operators().size(); i++) {
            Query.SetOperator operator = operation.operators().get(i);
            boolean breaks =
                    !operator.src().exists() && isMade(operation.branches().get(i));
            OutputToken.Margin outer = breaks ? out.anchorAt(start) : out.margin();
            out.gap(breaks ? Gap.LINE : Gap.SPACE);
            printer.node(operator);
            out.gap(breaks ? Gap.LINE : Gap.SPACE);
            printer.node(operation.branches().get(i + 1));
            out.restore(outer);
        }
    }

    private boolean printQueryPart(Node node, TokenWriter out) {
        if (node instanceof Query.With with) {
            out.words(with.recursive() ? "WITH RECURSIVE" : "WITH");
            with.tables().stream()
                    .filter(table -> with.recursive())
                    .forEach(table -> commonTables.add(table.name().key()));
            commonTables(with.tables(), out);
        } else if (node instanceof Query.CommonTable table && isMade(table)) {
            printer.node(table.name());
            out.fresh("AS");
            printer.block(table.query());
            commonTables.add(table.name().key());
        } else if (node instanceof Query.CommonTable table) {
            printer.node(table.name());
            printer.columnList(table.columns());
            out.token("AS");
            if (isWrittenOut(table)) {
                printer.node(table.query());
            } else {
                printer.bracketed(List.of(table.query()));
            }
            commonTables.add(table.name().key());
        } else if (node instanceof Query.SetOperation operation) {
            setOperation(operation, out);
        } else if (node instanceof Query.SetOperator operator) {
            out.words(operator.word() + (operator.all() ? " ALL" : ""));
            out.optional("DISTINCT");
            if (operator.byName()) {
                out.words("BY NAME");
            }
        } else if (node instanceof Query.Values values) {
            out.token("VALUES");
            printer.list(values.rows());
        } else if (node instanceof Query.Nested nested && !nested.src().exists()) {
            printer.indented(nested.query());
        } else if (node instanceof Query.Nested nested) {
            printer.bracketed(List.of(nested.query()));
        } else if (node instanceof Query.Limit limit) {
            printer.optional("LIMIT", limit.count());
            printer.optional("OFFSET", limit.offset());
        } else {
            return false;
        }
        return true;
    }

    private boolean printRelation(Node node, TokenWriter out) {
        if (node instanceof From from) {
            printer.node(from.first());
            from.joins().forEach(printer::node);
        } else if (node instanceof From.Join join) {
            join(join, out);
        } else if (node instanceof Relation.Table table && table.point() == null) {
            printer.node(table.name());
            printer.optional(table.alias());
        } else if (node instanceof Relation.Derived derived) {
            if (derived.lateral()) {
                out.token("LATERAL");
            }
            if (isMade(derived)) {
                printer.indented(derived.query());
            } else if (derived.src().exists() || !derived.query().src().exists()) {
                printer.bracketed(List.of(derived.query()));
            } else {
                // A rewrite wrapped the author's query in a subquery. Start it on a new line, to keep its layout.
                out.fresh("(");
                out.gap(Gap.LINE);
                printer.node(derived.query());
                out.gap(Gap.LINE).fresh(")");
            }
            printer.optional(derived.alias());
        } else if (node instanceof Relation.Joined joined) {
            printer.bracketed(List.of(joined.from()));
        } else if (node instanceof Relation.Alias alias) {
            if (!out.isNext(printer.dialect.name(alias.name().text()))) {
                out.token("AS");
            }
            printer.node(alias.name());
            if (!alias.columns().isEmpty()) {
                out.tight();
                printer.bracketed(alias.columns());
            }
        } else {
            return false;
        }
        return true;
    }

    private void join(From.Join join, TokenWriter out) {
        if (join.natural()) {
            out.token("NATURAL");
        }
        switch (join.kind()) {
            case COMMA -> out.gap(Gap.NONE).token(",");
            case ATTACHED -> {}
            case INNER -> out.words(out.isNext("INNER") ? "INNER JOIN" : "JOIN");
            case ASOF -> throw Printer.unprintable(join);
            default -> {
                out.token(join.kind().name());
                out.optional("OUTER");
                out.token("JOIN");
            }
        }
        printer.node(join.relation());
        printer.optional(join.on());
        if (!join.using().isEmpty()) {
            out.token("USING");
            printer.bracketed(join.using());
        }
    }
}
