package io.dtmigrate.translate.objects;

import io.dtmigrate.analysis.Analysis;
import io.dtmigrate.analysis.Reads;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.link.ObjectVersion;
import io.dtmigrate.link.Reference;
import io.dtmigrate.rewrite.clauses.QueryParts;
import io.dtmigrate.support.Loops;
import io.dtmigrate.targets.RelationKind;
import io.dtmigrate.translate.StatementContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes {@code INSERT ALL} and {@code INSERT FIRST} as one INSERT for each INTO, each over the same query. */
public final class MultiTableInserts {
    private static final String VIA_TABLE = "Put the query's rows into a table first, and insert from that.";

    private MultiTableInserts() {}

    public static void translate(StatementContext context, Statement.InsertMany insert) {
        Set<ObjectId> targets = new HashSet<>();
        context.linked.reads().stream()
                .filter(read -> insert.writes(read.written()))
                .forEach(read -> targets.add(read.name()));
        Stream<Expr> values = insert.targets().stream().flatMap(into -> Stream.ofNullable(into.values()));
        Set<String> sources = Stream.of(Stream.of(insert.query()), insert.conditions().stream(), values)
                .<Node>flatMap(parts -> parts)
                .flatMap(part -> Reads.of(part).tables().stream())
                .map(table -> table.name().key())
                .collect(Collectors.toSet());
        for (Reference read : context.linked.reads()) {
            boolean isSource = sources.contains(read.written().key());
            if (isSource ? isChangedBy(read, targets, new HashSet<>(), context) : read.outside()) {
                context.manual(
                        isSource
                                ? "this becomes several INSERTs, and the first would change what the others read from "
                                        + read.name().text()
                                : read.name().text() + " is in an outside catalog, which is only read",
                        VIA_TABLE);
                return;
            }
        }
        context.cx.analyse(insert.query());
        Analysis analysis = context.cx.analysis();
        if (insert.targets().size() > 1
                && Loops.any(analysis.blocks(Select.class), select -> analysis.has(select, Analysis.Fact.RANDOM))) {
            context.manual(
                    "this becomes several INSERTs, and each would get other random values from the query", VIA_TABLE);
            return;
        }
        Set<String> emptied = new HashSet<>();
        List<Node> statements = new ArrayList<>();
        for (Statement.Into into : insert.targets()) {
            boolean overwrites = insert.overwrite()
                    && emptied.add(context.cx
                            .environment()
                            .targetName(into.table().name())
                            .key());
            statements.add(context.cx.lower(context.cx.prepare(single(insert, into, overwrites, context))));
        }
        if (statements.size() > 1) {
            context.report(
                    StatementCode.EFFECT_DIFFERS,
                    "this becomes " + statements.size()
                            + " INSERTs that each run the query, so they can see different rows, and a failure leaves some done",
                    "If the query's rows can change meanwhile, put them into a table first.");
        }
        context.emit(statements);
    }

    private static Statement single(
            Statement.InsertMany insert, Statement.Into into, boolean overwrites, StatementContext context) {
        List<Ident> columns = new ArrayList<>(into.columns());
        List<Expr> values = new ArrayList<>(
                into.values() == null ? List.of(Expr.Star.of()) : into.values().items());
        if (columns.isEmpty() && values.stream().anyMatch(MultiTableInserts::isDefault)) {
            context.cx.environment().columns(into.table().name()).fields().forEach(field -> columns.add(field.name()));
        }
        // A column that is left out gets its default.
        for (int at = values.size() - 1; at >= 0 && columns.size() == values.size(); at--) {
            if (isDefault(values.get(at)) && values.size() > 1) {
                columns.remove(at);
                values.remove(at);
            }
        }
        List<Expr> conditions = new ArrayList<>();
        boolean isElse = into.branch() == insert.conditions().size();
        for (Expr earlier :
                isElse || insert.firstOnly() ? insert.conditions().subList(0, into.branch()) : List.<Expr>of()) {
            conditions.add(
                    new Expr.Unary(Src.NONE, Operator.NOT, Call.of("COALESCE", earlier, Expr.Literal.of(false))));
        }
        if (!isElse) {
            conditions.add(insert.conditions().get(into.branch()));
        }
        Select rows = Select.of(
                        values.stream()
                                .map(value -> Select.Item.of(value, null))
                                .toList(),
                        QueryParts.from(insert.query(), "source_rows"))
                .withWhere(QueryParts.filter(null, "WHERE", conditions));
        return new Statement.Insert(Src.NONE, overwrites, into.table(), columns, Query.of(rows));
    }

    private static boolean isDefault(Expr value) {
        return value instanceof Expr.Column column
                && column.parts().size() == 1
                && column.name().key().equals("DEFAULT");
    }

    /** Whether writing to the targets changes what is read here, also through views. */
    private static boolean isChangedBy(
            Reference read, Set<ObjectId> targets, Set<ObjectId> seen, StatementContext context) {
        ObjectVersion source = read.source();
        return targets.contains(read.name())
                || (source != null && source.isStream())
                || (source != null
                        && source.kind() == RelationKind.VIEW
                        && seen.add(read.name())
                        && context.project.linked().creation(source).reads().stream()
                                .anyMatch(inner -> isChangedBy(inner, targets, seen, context)));
    }
}
