package io.dtmigrate.input.jinja;

import io.dtmigrate.input.values.None;
import io.dtmigrate.input.values.Printing;
import io.dtmigrate.input.values.PythonJson;
import io.dtmigrate.input.values.TemplateFault;
import io.dtmigrate.input.values.Tuple;
import io.dtmigrate.input.values.Undefined;
import io.dtmigrate.input.values.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Jinja's filters for text and numbers. Jinjava's own depend on the machine's locale, or take other arguments. */
final class Filters {
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,2})?");

    private Filters() {}

    static Object apply(String name, Object value, CallArguments call) {
        return switch (name) {
            case "default", "d" -> {
                CallArguments named = call.bind("default_value", "boolean");
                boolean missing = value instanceof Undefined || (named.flag("boolean") && !Values.isTrue(value));
                yield missing ? named.get("default_value", "") : value;
            }
            case "string", "as_text" -> Printing.text(value);
            // These matter only in a setting, and Config converts a setting to the type that it needs.
            case "safe", "as_bool", "as_number", "as_native" -> value;
            case "upper", "lower", "capitalize", "replace" -> TextMethods.apply(Printing.text(value), name, call);
            case "trim" -> TextMethods.apply(Printing.text(value), "strip", call);
            case "title" -> TextMethods.capitalize(Values.knownText(value), "[^-\\s({\\[<]+");
            case "indent" -> indent(Printing.text(value), call.bind("width", "first", "blank"));
            case "format" ->
                Formats.percent(
                        Printing.text(value),
                        call.keywords().isEmpty() ? new Tuple(call.positional()) : call.keywords());
            case "int" ->
                number(value)
                        .<Object>map(number -> number.toBigInteger().longValueExact())
                        .orElse(call.bind("default").get("default", 0L));
            case "float" ->
                number(value)
                        .<Object>map(BigDecimal::doubleValue)
                        .orElse(call.bind("default").get("default", 0.0));
            case "tojson" -> json(value, call.bind("indent").get("indent", None.NONE));
            case "abs" -> Values.compare(value, 0L) < 0 ? Operators.apply(0L, "-", value) : value;
            case "round" -> round(value, call.bind("precision", "method"));
            default -> ListFilters.apply(name, value, call);
        };
    }

    /** Unlike dbt's function of this name, the filter sorts keys, and escapes what HTML would read. */
    private static String json(Object value, Object indent) {
        String margin = indent == None.NONE ? "" : Printing.text(Operators.apply(" ", "*", indent));
        return Pattern.compile("[<>&']")
                .matcher(PythonJson.of(value, true, margin))
                .replaceAll(sign -> "\\\\u00" + Integer.toHexString(sign.group().charAt(0)));
    }

    private static Optional<BigDecimal> number(Object value) {
        if (value instanceof Undefined undefined) {
            throw undefined.needed();
        }
        if (value instanceof Boolean flag) {
            return Optional.of(flag ? BigDecimal.ONE : BigDecimal.ZERO);
        }
        String text = Values.knownText(value).strip();
        return NUMBER.matcher(text).matches() && text.length() < 100
                ? Optional.of(new BigDecimal(text))
                : Optional.empty();
    }

    private static Object round(Object value, CallArguments call) {
        long digits = Values.integer(call.get("precision", 0L));
        if (!(Values.known(value) instanceof Number number) || Math.abs(digits) > 20) {
            throw new TemplateFault("round takes a number, and at most 20 digits");
        }
        Object method = call.get("method", "common");
        if (method.equals("common")) {
            BigDecimal rounded = new BigDecimal(number.doubleValue()).setScale((int) digits, RoundingMode.HALF_EVEN);
            return value instanceof Long ? (Object) rounded.longValueExact() : (Object) rounded.doubleValue();
        }
        double scale = Math.pow(10, (double) digits);
        double scaled = number.doubleValue() * scale;
        return (method.equals("ceil") ? Math.ceil(scaled) : Math.floor(scaled)) / scale;
    }

    private static String indent(String text, CallArguments call) {
        Object width = call.get("width", 4L);
        String margin = Printing.text(width instanceof String ? width : Operators.apply(" ", "*", width));
        List<String> lines = List.of(text.split("\n", -1));
        StringBuilder out = new StringBuilder(call.flag("first") ? margin : "").append(lines.get(0));
        for (String line : lines.subList(1, lines.size())) {
            out.append('\n').append(line.isEmpty() && !call.flag("blank") ? "" : margin);
            Values.checkSize(out.append(line).length());
        }
        return out.toString();
    }
}
