package io.dtmigrate.rewrite.clauses;

import io.dtmigrate.analysis.Binding;
import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Statement.MergeClause;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Feature;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.Reshape;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Puts WHEN MATCHED before WHEN NOT MATCHED. A target without FULL_WRITES gets UPDATE, DELETE and one INSERT. */
final class MergeClauses implements Reshape<Statement.Merge> {

    @Override
    public boolean applies(Statement.Merge merge, Lowering cx) {
        return true;
    }

    @Override
    public Node apply(Statement.Merge original, Statement.Merge merge, Lowering cx) {
        List<MergeClause> matched = merge.clauses().stream()
                .filter(clause -> clause.values() == null)
                .toList();
        List<MergeClause> inserts = merge.clauses().stream()
                .filter(clause -> clause.values() != null)
                .toList();
        if (!cx.supports(Feature.FULL_WRITES)) {
            matched = matched.size() > 1 ? updatesFirst(matched, cx) : matched;
            inserts = inserts.stream()
                    .map(insert -> qualified(insert, original, cx))
                    .toList();
            inserts = inserts.size() > 1 ? List.of(combined(inserts, cx)) : inserts;
            Columns table = cx.columns(original.table());
            if (inserts.stream().anyMatch(insert -> leavesOut(insert, table))) {
                cx.warn(
                        "a MERGE on " + cx.title() + " writes NULL, not the default, to a column that it leaves out",
                        "List each column that has a default, with its value.");
            }
        }
        if (!cx.supports(Feature.SUBQUERIES_IN_JOINS) && Joins.holdsQuery(merge.on())) {
            cx.refuse("a subquery in the condition of a MERGE");
        }
        List<MergeClause> clauses =
                Stream.concat(matched.stream(), inserts.stream()).toList();
        return new Statement.Merge(
                merge.src(), merge.table(), merge.source(), cx.convert(merge.on(), Type.BOOLEAN), clauses);
    }

    /** Singdata may look for a bare name of {@code INSERT VALUES (id)} in the table that it writes. */
    private static MergeClause qualified(MergeClause insert, Statement.Merge merge, Lowering cx) {
        Columns table = cx.columns(merge.table());
        return (MergeClause) Trees.up(insert, (original, rebuilt) -> {
            if (original instanceof Expr.Column column
                    && column.parts().size() == 1
                    && (table.open() || table.find(column.name().key()) != null)
                    && cx.binding(column) instanceof Binding.OfColumn bound
                    && bound.source() != null
                    && bound.source().relation() == merge.source()
                    && bound.source().name() != null) {
                Expr named = new Expr.Column(
                        column.src(),
                        List.of(bound.source().name().detached(), column.name().detached()));
                return cx.analysis().typed(named, cx.type(column));
            }
            return rebuilt;
        });
    }

    private static boolean leavesOut(MergeClause insert, Columns table) {
        return !insert.columns().isEmpty()
                && (table.open() || insert.columns().size() < table.fields().size());
    }

    /**
     * Moves UPDATE before DELETE. An UPDATE that came after {@code WHEN MATCHED AND d THEN DELETE} gains
     * {@code d IS NOT TRUE}.
     */
    private static List<MergeClause> updatesFirst(List<MergeClause> clauses, Lowering cx) {
        List<MergeClause> updates = new ArrayList<>();
        List<MergeClause> deletes = new ArrayList<>();
        for (MergeClause clause : clauses) {
            boolean deleting = clause.assignments().isEmpty();
            List<Expr> guards =
                    new ArrayList<>(clause.guard() == null ? List.of() : QueryParts.conjuncts(clause.guard()));
            for (MergeClause passed : deleting ? List.<MergeClause>of() : deletes) {
                cx.note("UPDATE comes before DELETE on " + cx.title() + ", so it leaves out the rows to delete");
                guards.add(
                        new Expr.Is(Src.NONE, QueryParts.copy(Objects.requireNonNull(passed.guard())), true, "TRUE"));
            }
            Expr guard = guards.isEmpty() ? Expr.Literal.of(true) : Expr.Chain.of(Operator.AND, guards);
            (deleting ? deletes : updates)
                    .add(new MergeClause(clause.src(), guard, clause.assignments(), List.of(), null));
        }
        updates.addAll(deletes);
        return updates;
    }

    /** Merges several WHEN NOT MATCHED clauses into one, with a CASE for each value that differs. */
    private static MergeClause combined(List<MergeClause> inserts, Lowering cx) {
        MergeClause first = inserts.get(0);
        if (inserts.stream().map(MergeClauses::shape).distinct().count() > 1) {
            cx.refuse("a MERGE whose inserts list different columns");
            return first;
        }
        List<Expr> guards = inserts.stream()
                .map(MergeClause::guard)
                .takeWhile(Objects::nonNull)
                .toList();
        boolean always = guards.size() < inserts.size();
        List<Expr> cells = new ArrayList<>();
        for (int column = 0; column < cells(first).size(); column++) {
            List<Expr.When> whens = new ArrayList<>();
            for (int i = 0; i < guards.size(); i++) {
                whens.add(new Expr.When(
                        Src.NONE,
                        QueryParts.copy(guards.get(i)),
                        cells(inserts.get(i)).get(column)));
            }
            Expr otherwise = always ? cells(inserts.get(guards.size())).get(column) : null;
            int at = column;
            Expr same = cells(first).get(at);
            boolean alike = inserts.stream()
                    .allMatch(insert -> ExprEquality.of(cells(insert).get(at), same, cx));
            cells.add(alike || whens.isEmpty() ? same : new Expr.Case(Src.NONE, null, whens, otherwise));
        }
        cx.note("a MERGE on " + cx.title() + " has one insert, so CASE chooses its values");
        Expr guard = always ? null : new Expr.Chain(Src.NONE, Operator.OR, guards);
        return new MergeClause(first.src(), guard, List.of(), first.columns(), new Expr.Row(Src.NONE, cells));
    }

    private static List<Object> shape(MergeClause insert) {
        return List.of(
                insert.columns().stream().map(Ident::key).toList(),
                cells(insert).size());
    }

    private static List<Expr> cells(MergeClause insert) {
        return Objects.requireNonNull(insert.values()).items();
    }
}
