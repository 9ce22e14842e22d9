package io.dtmigrate.project.neighbours;

import io.dtmigrate.project.statements.Job;
import io.dtmigrate.syntax.Call;
import io.dtmigrate.syntax.Expr;
import io.dtmigrate.syntax.Expr.Literal;
import io.dtmigrate.syntax.From;
import io.dtmigrate.syntax.ObjectName;
import io.dtmigrate.syntax.Operator;
import io.dtmigrate.syntax.Relation;
import io.dtmigrate.syntax.Select;
import io.dtmigrate.syntax.Src;
import io.dtmigrate.syntax.Statement;
import io.dtmigrate.syntax.Trees;
import io.dtmigrate.target.ObjectKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Queries that only look: GET_DDL, the history of refreshes, and Snowflake's status functions. */
final class InspectingQueries {
    private static final Pattern STATUS =
            Pattern.compile("SYSTEM\\$((VERIFY|VALIDATE|LIST|GET|SHOW)_\\w+|\\w+_(STATUS|INFORMATION|DEPTH))");

    private InspectingQueries() {}

    /** Returns whether it dealt with the statement. */
    static boolean translate(Job job) {
        if (!(job.statement instanceof Statement.Read read) || !(read.query().body() instanceof Select select)) {
            return false;
        }
        From from = select.from();
        if (from == null && select.items().size() == 1 && select.items().get(0).value() instanceof Call call) {
            if (STATUS.matcher(call.name().key()).matches()) {
                Inspections.omit(job);
                return true;
            }
            return call.name().key().equals("GET_DDL") && definition(job, call);
        }
        boolean isHistory = from != null
                && from.joins().isEmpty()
                && from.first() instanceof Relation.TableCall function
                && function.call().name().last().key().equals("DYNAMIC_TABLE_REFRESH_HISTORY");
        if (isHistory) {
            Inspections.emit(
                    job,
                    job.ddl().objects().refreshHistory(tables(job, select), job.reporter),
                    ": the query's own columns, order and limit are left out, and so is any filter but one on names");
        }
        return isHistory;
    }

    private static boolean definition(Job job, Call call) {
        List<Expr> arguments = call.arguments();
        Literal type = arguments.size() < 2 ? null : job.cx.literal(arguments.get(0));
        Literal text = arguments.size() < 2 ? null : job.cx.literal(arguments.get(1));
        ObjectName written = text == null ? null : ObjectName.parse(text.value(), Src.NONE);
        ObjectName name = written == null ? null : Inspections.name(job, ObjectKind.TABLE, written);
        if (type == null || name == null || !type.value().matches("(?i)((DYNAMIC|ICEBERG)[_ ])?TABLE|VIEW")) {
            return false;
        }
        Inspections.emit(job, job.ddl().objects().definition(name, job.reporter), "");
        return true;
    }

    /** The target's names of the tables that the NAME argument, or a plain filter on NAME, picks. */
    private static List<String> tables(Job job, Select select) {
        Call call = ((Relation.TableCall) Objects.requireNonNull(select.from()).first()).call();
        List<Expr> names = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            if (argument instanceof Expr.Named named && named.name().key().equals("NAME")) {
                names.add(named.value());
            }
        }
        Expr filter = select.where() == null
                ? Literal.ofNull()
                : Trees.bare(select.where().condition());
        for (Expr test :
                filter instanceof Expr.Chain all && all.operator() == Operator.AND ? all.operands() : List.of(filter)) {
            if (test instanceof Expr.Binary equal && equal.operator() == Operator.EQUAL && isName(equal.left())) {
                names.add(equal.right());
            } else if (test instanceof Expr.In in && !in.negated() && isName(in.value())) {
                names.addAll(in.set() instanceof Expr.Row row ? row.items() : List.of(in.set()));
            }
        }
        List<String> tables = new ArrayList<>();
        for (Expr name : names) {
            Literal text = job.cx.literal(name);
            ObjectName written = text == null ? null : ObjectName.parse(text.value(), Src.NONE);
            ObjectName table = written == null ? null : Inspections.name(job, ObjectKind.TABLE, written);
            if (table == null) {
                return List.of();
            }
            tables.add(table.last().text());
        }
        return tables;
    }

    private static boolean isName(Expr expr) {
        return expr instanceof Expr.Column column && column.name().key().equals("NAME");
    }
}
