package io.dtmigrate.input.values;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Python's rules for the values of templates and settings files: {@code String}, {@code Long}, {@code Double},
 * {@code Boolean}, lists, maps and the classes of this package. None is ever null.
 */
public final class Values {
    /** The most characters in a text, and the most items that one operation visits. */
    public static final int MAX_SIZE = 8_000_000;

    private Values() {}

    public static boolean isTrue(Object value) {
        if (value instanceof String text) {
            return Unknown.cannotBeEmpty(text) || !knownText(text).isEmpty();
        }
        if (known(value) instanceof Number number) {
            return number.doubleValue() != 0;
        }
        if (value instanceof List<?> || value instanceof Map<?, ?>) {
            return !items(value).isEmpty();
        }
        if (value instanceof Quantity quantity) {
            return !quantity.isZero();
        }
        return !isAbsent(value) && !Boolean.FALSE.equals(value);
    }

    public static boolean isAbsent(Object value) {
        return value == None.NONE || value instanceof Undefined;
    }

    /** Returns the value, or throws if it holds a variable that the user gave no value. */
    public static Object known(Object value) {
        if (value instanceof String text && Unknown.isIn(text)) {
            throw Unknown.needed(text);
        }
        if (value instanceof Undefined undefined && undefined.awaited()) {
            throw undefined.needed();
        }
        return value;
    }

    public static String knownText(Object value) {
        return (String) known(Printing.text(value));
    }

    public static long integer(Object value) {
        if (known(value) instanceof Long number) {
            return number;
        }
        throw expected("a whole number", value);
    }

    public static Map<?, ?> dictionary(Object value) {
        if (known(value) instanceof Map<?, ?> map) {
            return map;
        }
        throw expected("a dictionary", value);
    }

    /** What a loop over the value visits, in a list of its own. */
    public static List<Object> items(Object value) {
        if (known(value) instanceof List<?> list) {
            return new ArrayList<>(list);
        }
        if (value instanceof Map<?, ?> map) {
            return new ArrayList<>(map.keySet());
        }
        if (value instanceof String text) {
            return new ArrayList<>(
                    text.codePoints().mapToObj(Character::toString).toList());
        }
        if (value instanceof Undefined) {
            return new ArrayList<>();
        }
        throw expected("a list", value);
    }

    /** The value as the key of a map. */
    public static Object key(Object value) {
        if (known(value) instanceof List<?> || value instanceof Map<?, ?>) {
            throw expected("text or a number as a key", value);
        }
        return value;
    }

    public static boolean areEqual(Object left, Object right) {
        return areEqual(left, right, new long[1]);
    }

    public static int compare(Object left, Object right) {
        if (known(left) instanceof Long a && right instanceof Long b) {
            return a.compareTo(b);
        }
        if (known(right) instanceof Number b && left instanceof Number a) {
            return Double.compare(a.doubleValue(), b.doubleValue());
        }
        if (left instanceof String a && right instanceof String b) {
            return a.compareTo(b);
        }
        if (left instanceof Quantity a) {
            return a.order(right);
        }
        throw new TemplateFault(kindOf(left) + " cannot be compared with " + kindOf(right));
    }

    public static void checkSize(long size) {
        if (size > MAX_SIZE) {
            throw new TemplateFault("it makes a value of more than " + MAX_SIZE + " characters or items");
        }
    }

    public static TemplateFault expected(String what, Object found) {
        return found instanceof Undefined undefined
                ? undefined.needed()
                : new TemplateFault("expected " + what + ", but found " + kindOf(found));
    }

    public static String kindOf(Object value) {
        if (value instanceof String || value instanceof Number) {
            return value instanceof String ? "text" : "a number";
        }
        if (value instanceof List<?> || value instanceof Map<?, ?>) {
            return value instanceof List<?> ? "a list" : "a dictionary";
        }
        return value instanceof Boolean ? "a boolean" : isAbsent(value) ? "none" : "an object";
    }

    private static boolean areEqual(Object left, Object right, long[] visited) {
        checkSize(++visited[0]);
        if (left instanceof TemplateObject a) {
            return a.isEqualTo(known(right));
        }
        if (right instanceof TemplateObject b) {
            return b.isEqualTo(known(left));
        }
        if (left instanceof PythonSet || right instanceof PythonSet) {
            return left instanceof PythonSet a
                    && right instanceof PythonSet b
                    && a.size() == b.size()
                    && a.containsAll(b);
        }
        if (left instanceof List<?> a && right instanceof List<?> b) {
            boolean equal = a.size() == b.size() && (a instanceof Tuple) == (b instanceof Tuple);
            for (int i = 0; equal && i < a.size(); i++) {
                equal = areEqual(a.get(i), b.get(i), visited);
            }
            return equal;
        }
        if (left instanceof Map<?, ?> a && right instanceof Map<?, ?> b) {
            return a.keySet().equals(b.keySet())
                    && a.entrySet().stream().allMatch(entry -> {
                        Object other = b.get(entry.getKey());
                        return other != null && areEqual(entry.getValue(), other, visited);
                    });
        }
        if (left == None.NONE || right == None.NONE || (left instanceof String && left.equals(right))) {
            return left.equals(right);
        }
        Object a = asNumber(known(left));
        Object b = asNumber(known(right));
        if (a instanceof Number && b instanceof Number) {
            return compare(a, b) == 0;
        }
        return a.equals(b) || (a instanceof Undefined && b instanceof Undefined);
    }

    private static Object asNumber(Object value) {
        return value instanceof Boolean flag ? (Object) (flag ? 1L : 0L) : value;
    }
}
