package io.dtmigrate.rewrite.rules;

import io.dtmigrate.analysis.Routine;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.diag.QueryCode;
import io.dtmigrate.rewrite.Feature;
import io.dtmigrate.rewrite.Lowering;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers the calls of functions that the project defines. */
final class ProjectCalls {
    private ProjectCalls() {}

    static Expr scalar(Call call, Lowering cx) {
        Routine routine = cx.environment().routine(call);
        List<Expr> arguments = new ArrayList<>(routine == null ? call.arguments() : routine.inOrder(call.arguments()));
        if (routine != null && routine.parameters().size() == arguments.size()) {
            for (int i = 0; i < arguments.size(); i++) {
                arguments.set(
                        i,
                        argument(arguments.get(i), routine.parameters().get(i).type(), cx));
            }
        }
        Expr lowered = routine == null ? null : InlinedCalls.lower(call, routine, cx);
        lowered = lowered == null ? called(call.withArguments(arguments), cx) : lowered;
        if (routine != null && routine.readsClock()) {
            cx.dependencies().readClock(call.src());
        }
        if (routine != null && routine.isRandom()) {
            cx.dependencies().addRandom(lowered, call.src());
        }
        return lowered;
    }

    private static Call called(Call call, Lowering cx) {
        ObjectName name = cx.environment().targetName(call.name());
        if (name.parts().size() == 1 && cx.supports(Feature.CALLS_NEED_SCHEMA)) {
            cx.report(
                    QueryCode.NO_FUNCTION,
                    "a call of " + name.key() + " on " + cx.title() + " must name its schema, which is not known",
                    "Pass it with --schema.");
        }
        return cx.lowerChildren(call.withName(name));
    }

    private static Expr argument(Expr value, Type declared, Lowering cx) {
        Type given = cx.type(value);
        if (given.isNumeric() && declared.isExact() && (!given.isExact() || given.scale() > declared.scale())) {
            cx.warn(
                    "this argument is rounded to its parameter's " + declared.describe()
                            + ", which Snowflake may not do",
                    "Declare the parameter with the places that it needs.");
        }
        return value instanceof Expr.Named ? value : cx.convert(value, declared);
    }

    static @Nullable Node table(Relation.TableCall relation, Lowering cx) {
        Call call = relation.call();
        if (cx.environment().routine(call) == null) {
            return null;
        }
        if (!Trees.find(call, Expr.Column.class).isEmpty()) {
            return cx.refuse("calling the table function " + call.name().key() + " for each row");
        }
        return Form.of("$1 $2", scalar(call, cx), relation.alias());
    }
}
