package io.dtmigrate.rewrite.table;

import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.rewrite.Lowering;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Proves that an integer such as {@code LENGTH(s) + 1} is positive, so that a row can skip its run-time check. */
final class Signs {
    private static final Set<String> COUNTS = Set.of(
            "LENGTH LEN POSITION CHARINDEX REGEXP_INSTR REGEXP_COUNT ABS COUNT COUNT_IF ARRAY_SIZE HOUR MINUTE SECOND DAYOFWEEK"
                    .split(" ", -1));
    private static final Set<String> ORDINALS =
            Set.of("_FROM_ONE ROW_NUMBER RANK DENSE_RANK NTILE QUARTER MONTH DAY DAYOFMONTH DAYOFYEAR DAYOFWEEKISO"
                    .split(" ", -1));

    private Signs() {}

    /** 1 if an integer is always positive, 0 if it is never negative, and else -1. */
    static int least(Expr expr, Lowering cx) {
        Expr bare = Trees.bare(expr);
        Expr.Literal constant = cx.literal(bare);
        if (constant != null) {
            return constant.kind() == Expr.Literal.Kind.NUMBER
                    ? (int) Math.signum(Double.parseDouble(constant.value()))
                    : -1;
        }
        if (bare instanceof Expr.Binary sum && (sum.operator() == Operator.PLUS || sum.operator() == Operator.TIMES)) {
            int left = least(sum.left(), cx);
            int right = least(sum.right(), cx);
            return Math.min(left, right) >= 0 && sum.operator() == Operator.PLUS
                    ? Math.max(left, right)
                    : Math.min(left, right);
        }
        if (bare instanceof Expr.Case choice) {
            int results = least(choice.whens().stream().map(Expr.When::result).toList(), cx);
            return choice.otherwise() == null ? results : Math.min(results, least(choice.otherwise(), cx));
        }
        return bare instanceof Call call && cx.environment().userFunction(call) == null ? ofCall(call, cx) : -1;
    }

    private static int ofCall(Call call, Lowering cx) {
        String name = call.name().key();
        List<Expr> arguments = call.arguments();
        if (arguments.size() < 2 || !cx.type(call).is(Kind.INTEGER)) {
            return ofName(name);
        }
        return switch (name) {
            case "COALESCE", "NVL", "IFNULL", "LEAST" -> least(arguments, cx);
            case "IFF" -> least(arguments.subList(1, arguments.size()), cx);
            case "GREATEST" ->
                arguments.stream()
                        .mapToInt(argument -> least(argument, cx))
                        .max()
                        .orElse(-1);
            case "NULLIF" -> {
                int own = least(arguments.get(0), cx);
                yield own == 0 && Objects.equals(cx.wholeConstant(arguments.get(1)), 0L) ? 1 : own;
            }
            default -> ofName(name);
        };
    }

    private static int ofName(String function) {
        return ORDINALS.contains(function) ? 1 : COUNTS.contains(function) ? 0 : -1;
    }

    private static int least(List<Expr> values, Lowering cx) {
        return values.stream().mapToInt(value -> least(value, cx)).min().orElse(-1);
    }
}
