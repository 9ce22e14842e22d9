package io.dtmigrate.input.jinja;

import io.dtmigrate.input.values.Printing;
import io.dtmigrate.input.values.PythonSet;
import io.dtmigrate.input.values.Quantity;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.Tuple;
import io.dtmigrate.input.values.Undefined;
import io.dtmigrate.input.values.Values;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Python's binary operators. */
final class Operators {
    private Operators() {}

    static Object apply(Object left, String operator, Object right) {
        return switch (operator) {
            case "~" -> Printing.text(left) + Printing.text(right);
            case "==" -> Values.areEqual(left, right);
            case "!=" -> !Values.areEqual(left, right);
            case "<" -> Values.compare(left, right) < 0;
            case "<=" -> Values.compare(left, right) <= 0;
            case ">" -> Values.compare(left, right) > 0;
            case ">=" -> Values.compare(left, right) >= 0;
            case "in" -> contains(right, left);
            case "not in" -> !contains(right, left);
            default ->
                left instanceof Number a && right instanceof Number b
                        ? arithmetic(a, operator, b)
                        : onSequences(left, operator, right);
        };
    }

    private static boolean contains(Object container, Object item) {
        if (container instanceof Map<?, ?> map) {
            return map.containsKey(Values.key(item));
        }
        return Values.known(container) instanceof String text
                ? text.contains(Values.knownText(item))
                : Values.items(container).stream().anyMatch(other -> Values.areEqual(item, other));
    }

    private static Object onSequences(Object left, String operator, Object right) {
        if (left instanceof Quantity quantity) {
            return quantity.apply(operator, Values.known(right));
        }
        if (right instanceof Quantity quantity && operator.equals("*")) {
            return quantity.apply(operator, left);
        }
        if (left instanceof PythonSet set && right instanceof PythonSet && operator.equals("-")) {
            return set.filtered(right, false);
        }
        if (operator.equals("+") && isText(left) && isText(right)) {
            return Printing.text(left) + Printing.text(right);
        }
        if (operator.equals("+") && left instanceof List<?> && right instanceof List<?> more) {
            List<Object> both = Values.items(left);
            both.addAll(more);
            return left instanceof Tuple ? new Tuple(both) : both;
        }
        if (operator.equals("%") && left instanceof String pattern) {
            return Formats.percent(pattern, right);
        }
        if (operator.equals("*") && (left instanceof Long || right instanceof Long)) {
            return left instanceof Long times ? repeat(right, times) : repeat(left, Values.integer(right));
        }
        throw new TemplateFault(operator + " cannot be applied to " + Values.kindOf(Values.known(left)) + " and "
                + Values.kindOf(Values.known(right)));
    }

    private static boolean isText(Object value) {
        return value instanceof String || (value instanceof Undefined undefined && undefined.awaited());
    }

    private static Object repeat(Object value, long times) {
        List<Object> items = Values.items(value);
        Values.checkSize(times);
        Values.checkSize(times * items.size());
        int count = (int) Math.max(0, times);
        return value instanceof String text
                ? text.repeat(count)
                : Values.items(Collections.nCopies(count, items).stream()
                        .flatMap(List::stream)
                        .toList());
    }

    private static Object arithmetic(Number left, String operator, Number right) {
        if (right.doubleValue() == 0 && List.of("/", "//", "%").contains(operator)) {
            throw new TemplateFault("it divides by zero");
        }
        boolean fraction = operator.equals("/") || (operator.equals("**") && right.doubleValue() < 0);
        if (left instanceof Long a && right instanceof Long b && !fraction) {
            try {
                return onIntegers(a, operator, b);
            } catch (ArithmeticException e) {
                throw new TemplateFault("it makes a number that does not fit 64 bits");
            }
        }
        double a = left.doubleValue();
        double b = right.doubleValue();
        double remainder = a % b != 0 && (a < 0) != (b < 0) ? a % b + b : a % b;
        return switch (operator) {
            case "+" -> a + b;
            case "-" -> a - b;
            case "*" -> a * b;
            case "/" -> a / b;
            case "//" -> Math.rint((a - remainder) / b);
            case "%" -> remainder;
            default -> Math.pow(a, b);
        };
    }

    private static long onIntegers(long a, String operator, long b) {
        return switch (operator) {
            case "+" -> Math.addExact(a, b);
            case "-" -> Math.subtractExact(a, b);
            case "*" -> Math.multiplyExact(a, b);
            case "//" -> Math.floorDiv(a, b);
            case "%" -> Math.floorMod(a, b);
            // Past the 64th power only 0, 1 and -1 still fit, and for those only odd or even counts.
            default -> BigInteger.valueOf(a).pow((int) Math.min(b, 64 + b % 2)).longValueExact();
        };
    }
}
