package io.dtmigrate.input.values;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes values as Python does, since that is the SQL which the user's tool sent to Snowflake. */
public final class Printing {
    private Printing() {}

    /** Python's {@code str}. */
    public static String text(Object value) {
        if (value instanceof String text) {
            return text;
        }
        if (value instanceof Undefined undefined) {
            return undefined.awaited() ? Unknown.named(undefined.name()) : "";
        }
        if (value instanceof TemplateObject object) {
            return object.text();
        }
        StringBuilder out = new StringBuilder();
        represent(value, out);
        return out.toString();
    }

    /** Python's {@code repr}. */
    private static void represent(Object value, StringBuilder out) {
        Values.checkSize(out.length());
        if (value instanceof String text) {
            char quote = text.contains("'") && !text.contains("\"") ? '"' : '\'';
            String escaped = text.replace("\\", "\\\\").replace("" + quote, "\\" + quote);
            out.append(quote)
                    .append(escaped.replace("\n", "\\n").replace("\t", "\\t").replace("\r", "\\r"))
                    .append(quote);
        } else if (value instanceof List<?> list) {
            if (list instanceof PythonSet) {
                throw new TemplateFault("a set cannot be printed");
            }
            out.append(list instanceof Tuple ? '(' : '[');
            for (int i = 0; i < list.size(); i++) {
                represent(list.get(i), out.append(i == 0 ? "" : ", "));
            }
            out.append(list instanceof Tuple ? list.size() == 1 ? ",)" : ")" : "]");
        } else if (value instanceof Map<?, ?> map) {
            int start = out.append('{').length();
            map.forEach((key, item) -> {
                represent(key, out.append(out.length() == start ? "" : ", "));
                represent(item, out.append(": "));
            });
            out.append('}');
        } else {
            out.append(scalar(value));
        }
    }

    private static String scalar(Object value) {
        if (value instanceof Boolean flag) {
            return flag ? "True" : "False";
        }
        if (value instanceof Double number && Double.isFinite(number)) {
            return decimal(number);
        }
        if (value instanceof Long || value == None.NONE) {
            return value == None.NONE ? "None" : value.toString();
        }
        throw Values.expected("a value that can be printed", value);
    }

    private static String decimal(double number) {
        BigDecimal exact = BigDecimal.valueOf(number).stripTrailingZeros();
        int exponent = exact.precision() - exact.scale() - 1;
        if (exponent < -4 || exponent >= 16) {
            return exact.movePointLeft(exponent).stripTrailingZeros().toPlainString()
                    + String.format(Locale.ROOT, "e%+03d", exponent);
        }
        return exact.toPlainString() + (exact.scale() > 0 ? "" : ".0");
    }
}
