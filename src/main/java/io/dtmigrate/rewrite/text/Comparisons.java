package io.dtmigrate.rewrite.text;

import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.ast.Select;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.diag.QueryCode;
import io.dtmigrate.rewrite.Collations;
import io.dtmigrate.rewrite.Feature;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.Rulebook;
import io.dtmigrate.settings.Assumption;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Implicit conversions in comparisons, BETWEEN and IN. Rows are compared column by column. */
final class Comparisons {
    private Comparisons() {}

    static void register(Rulebook rules) {
        rules.add(Expr.Binary.class, Comparisons::binary);
        rules.add(Expr.Between.class, Comparisons::between);
        rules.add(Expr.In.class, Comparisons::in);
    }

    private static @Nullable Node binary(Expr.Binary binary, Lowering cx) {
        Operator operator = binary.operator();
        if (!operator.compares()) {
            return null;
        }
        if (binary.left() instanceof Expr.Row left && binary.right() instanceof Expr.Row right) {
            return operator == Operator.EQUAL || operator == Operator.UNEQUAL
                    ? cx.lower(negated(rowsEqual(left, right, cx), operator == Operator.UNEQUAL))
                    : cx.refuse("this comparison of rows");
        }
        List<Expr> operands = List.of(binary.left(), binary.right());
        List<Expr> values = ImplicitCasts.compared(operands, cx);
        if (values == operands) {
            return null;
        }
        Expr test = cx.lowerChildren(new Expr.Binary(binary.src(), values.get(0), operator, values.get(1)));
        return operator == Operator.EQUAL || operator == Operator.UNEQUAL
                ? unlessContainer(operands, operator == Operator.UNEQUAL, test, cx)
                : test;
    }

    /** In {@code v = 7}, an object or an array is simply unequal, where a target would fail to cast it to a number. */
    private static Expr unlessContainer(List<Expr> operands, boolean negated, Expr test, Lowering cx) {
        List<Expr> others = operands.stream()
                .filter(operand ->
                        cx.literal(operand) == null || !cx.type(operand).isNumeric())
                .toList();
        if (others.size() != 1 || !cx.type(others.get(0)).is(Kind.VARIANT)) {
            return test;
        }
        if (cx.assumes(Assumption.JSON_TYPES, "IS_OBJECT($1) OR IS_ARRAY($1)", others.get(0))) {
            return test;
        }
        return Form.of("IF($1, $2, $3)", cx.call("_IS_CONTAINER", others.get(0)), Expr.Literal.of(negated), test);
    }

    private static @Nullable Node between(Expr.Between test, Lowering cx) {
        List<Expr> operands = List.of(test.value(), test.low(), test.high());
        List<Expr> values = comparable(operands, true, cx);
        return values == operands
                ? null
                : cx.lowerChildren(
                        new Expr.Between(test.src(), values.get(0), test.negated(), values.get(1), values.get(2)));
    }

    /** {@code x IN (SELECT ...)}. Where a NULL is involved, some targets give FALSE for NULL, or the reverse. */
    private static @Nullable Node in(Expr.In test, Lowering cx) {
        Node converted = convertedIn(test, cx);
        if (!(test.set() instanceof Expr.Subquery subquery) || !meetsNull(test.value(), subquery, cx)) {
            return converted;
        }
        if (cx.supports(Feature.NULL_FROM_SUBQUERY)) {
            if (test.value() instanceof Expr.Row && (test.negated() || !inCondition(false, cx))) {
                cx.warn(
                        "IN with rows that hold a NULL can give NULL on " + cx.title() + " in place of FALSE",
                        "Use EXISTS or NOT EXISTS in the source.");
            }
            return converted;
        }
        if (inCondition(true, cx)
                || !((converted == null ? cx.lowerChildren(test) : converted) instanceof Expr.In in)) {
            return converted;
        }
        cx.note("as a value, IN with a subquery can give FALSE on " + cx.title() + " in place of NULL");
        Expr opposite = new Expr.In(Src.NONE, in.value(), !in.negated(), in.set());
        return Form.of("CASE WHEN $1 THEN TRUE WHEN $2 THEN FALSE END", in, opposite);
    }

    private static boolean meetsNull(Expr value, Expr.Subquery set, Lowering cx) {
        List<Expr> items = value instanceof Expr.Row row ? row.items() : List.of(value);
        List<Field> fields = cx.columns(set.query()).fields();
        return fields.size() != items.size()
                || items.stream().anyMatch(item -> cx.type(item).nullable())
                || fields.stream().anyMatch(field -> field.type().nullable());
    }

    /** Whether the test that is being lowered is in a condition, where NULL does what FALSE does. */
    private static boolean inCondition(boolean evenUnderNot, Lowering cx) {
        Node child = null;
        for (Node node : cx.path()) {
            boolean same = child == null
                    || (node instanceof Expr
                            && node.src().exists()
                            && node.src().equals(child.src()));
            boolean logical = node instanceof Expr.Paren
                    || (node instanceof Expr.Chain chain && chain.operator() != Operator.CONCAT)
                    || (evenUnderNot && node instanceof Expr.Unary unary && unary.operator() == Operator.NOT);
            if (!same && !logical) {
                return node instanceof Select.Filter
                        || node instanceof From.Join
                        || (node instanceof Expr.When when && when.condition() == child)
                        || (node instanceof Call call
                                && call.is("IFF")
                                && call.arguments().indexOf(child) == 0);
            }
            child = node;
        }
        return false;
    }

    private static @Nullable Node convertedIn(Expr.In test, Lowering cx) {
        if (test.value() instanceof Expr.Row row) {
            return rowIn(test, row, cx);
        }
        List<Expr> operands = new ArrayList<>(List.of(test.value()));
        operands.addAll(test.set() instanceof Expr.Row list ? list.items() : List.of(test.set()));
        List<Expr> values = comparable(operands, false, cx);
        if (values == operands) {
            return null;
        }
        Expr set = test.set() instanceof Expr.Row list
                ? new Expr.Row(list.src(), values.subList(1, values.size()))
                : inSubquery(test.set(), values.get(1), cx);
        Expr lowered = cx.lowerChildren(new Expr.In(test.src(), values.get(0), test.negated(), set));
        return test.set() instanceof Expr.Row ? unlessContainer(operands, test.negated(), lowered, cx) : lowered;
    }

    /**
     * Turns {@code (a, b) IN ((1, 2))} into {@code a = 1 AND b = 2}, since in a target's row comparison NULL equals
     * NULL.
     */
    private static @Nullable Node rowIn(Expr.In test, Expr.Row row, Lowering cx) {
        if (test.set() instanceof Expr.Row list) {
            List<Expr> candidates = list.items().get(0) instanceof Expr.Row ? list.items() : List.of(list);
            List<Expr> tests = new ArrayList<>();
            for (Expr candidate : candidates) {
                Expr equal = candidate instanceof Expr.Row other ? rowsEqual(row, other, cx) : cx.refuse("this IN");
                tests.add(new Expr.Paren(Src.NONE, equal));
            }
            Expr any = Expr.Chain.of(Operator.OR, tests);
            return cx.lower(negated(any, test.negated()));
        }
        List<Field> fields = cx.columns(((Expr.Subquery) test.set()).query()).fields();
        List<Expr> items = new ArrayList<>(row.items());
        for (int i = 0; fields.size() == items.size() && i < items.size(); i++) {
            Expr column = cx.analysis().typed(Form.of("c"), fields.get(i).type());
            List<Expr> values = comparable(List.of(items.get(i), column), false, cx);
            if (values.get(1) != column || Collations.applies(fields.get(i))) {
                return cx.refuse(
                        QueryCode.NO_CONSTRUCT,
                        "a column of this subquery needs a conversion before it is compared",
                        "Cast it in the subquery, in the source.");
            }
            items.set(i, values.get(0));
        }
        return cx.lowerChildren(new Expr.In(test.src(), new Expr.Row(row.src(), items), test.negated(), test.set()));
    }

    private static Expr rowsEqual(Expr.Row left, Expr.Row right, Lowering cx) {
        if (left.items().size() != right.items().size()) {
            return cx.refuse("a comparison of rows of different lengths");
        }
        List<Expr> tests = new ArrayList<>();
        for (int i = 0; i < left.items().size(); i++) {
            tests.add(Expr.Binary.of(
                    left.items().get(i), Operator.EQUAL, right.items().get(i)));
        }
        return new Expr.Chain(Src.NONE, Operator.AND, tests);
    }

    private static Expr negated(Expr test, boolean negated) {
        return negated ? new Expr.Unary(Src.NONE, Operator.NOT, test) : test;
    }

    /** Like {@link ImplicitCasts#compared}, and also for semi-structured values, which no target compares as Snowflake does. */
    static List<Expr> comparable(List<Expr> operands, boolean orders, Lowering cx) {
        List<Expr> values = ImplicitCasts.compared(operands, cx);
        boolean json = false;
        for (Expr value : values) {
            Type type = cx.type(value);
            if (!type.isJson() && !type.is(Kind.NULL)) {
                return values;
            }
            json |= type.isJson();
        }
        if (json && orders) {
            cx.refuse(
                    QueryCode.NO_CONSTRUCT,
                    cx.title() + " has no BETWEEN for VARIANT values",
                    "Cast one of them to its type in the source.");
        } else if (json) {
            return ImplicitCasts.map(values, value -> cx.type(value).isJson() ? Call.of("_JSON_KEY", value) : value);
        }
        return values;
    }

    /** Moves a cast from around the subquery of IN to its column: {@code IN (SELECT c::DATE FROM (...))}. */
    private static Expr inSubquery(Expr written, Expr converted, Lowering cx) {
        if (converted == written || !(written instanceof Expr.Subquery subquery)) {
            return converted;
        }
        Expr column = cx.analysis().typed(Form.of("c"), cx.type(written));
        Expr value = cx.analysis()
                .typed(
                        (Expr) Trees.up(converted, (original, rebuilt) -> original == written ? column : rebuilt),
                        cx.type(converted));
        return Form.of("(SELECT $1 FROM ($2) AS listed(c))", cx.lower(value), cx.lower(subquery.query()))
                .at(written.src());
    }
}
