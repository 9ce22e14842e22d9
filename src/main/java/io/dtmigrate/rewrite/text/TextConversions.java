package io.dtmigrate.rewrite.text;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.Rulebook;
import io.dtmigrate.rewrite.table.BoundArguments;
import io.dtmigrate.rewrite.table.Implementations;
import io.dtmigrate.rewrite.table.Invocation;
import io.dtmigrate.support.Loops;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Conversions to text, and of constants to BOOLEAN, BINARY and characters. */
final class TextConversions {
    private TextConversions() {}

    static void register(Rulebook rules, Implementations java) {
        rules.add(
                Expr.Literal.class,
                (literal, cx) -> literal.kind() == Expr.Literal.Kind.BINARY
                        ? cx.call("TO_BINARY", Expr.Literal.of(literal.value()))
                        : null);
        java.result("Written", arguments -> converted(Type.TEXT, arguments));
        java.result("Converted", arguments -> converted(Type.BOOLEAN, arguments));
        java.result(
                "TextOrBinary",
                arguments ->
                        converted(Type.of(arguments.type(0).is(Kind.BINARY) ? Kind.BINARY : Kind.TEXT), arguments));
        java.rule("ToText", TextConversions::toText);
        java.rule("TextThatFits", TextConversions::textThatFits);
        java.rule("ConstantTruth", TextConversions::constantTruth);
        java.rule("TryTruth", TextConversions::tryTruth);
        java.rule("ConstantCharacter", TextConversions::constantCharacter);
    }

    /** A JSON null becomes NULL. */
    private static Type converted(Type result, BoundArguments arguments) {
        return result.orNull(Loops.any(arguments.types(), type -> type.nullable() || type.isJson()));
    }

    private static @Nullable Expr toText(Invocation call) {
        Lowering cx = call.cx();
        Expr value = call.get("x");
        Expr[] arguments = call.all().toArray(Expr[]::new);
        boolean formatted = call.has("format");
        return switch (call.type("x").kind()) {
            case INTEGER, NUMBER, FLOAT -> cx.call("_NUMBER_TO_TEXT", arguments);
            case DATE, TIME, NTZ, LTZ, TZ -> cx.call("_DATE_TO_TEXT", arguments);
            case BINARY -> cx.call("_BINARY_TO_TEXT", arguments);
            case VARIANT, OBJECT, ARRAY -> formatted ? null : cx.call("_JSON_TO_TEXT", cx.convert(value, Type.VARIANT));
            case TEXT -> formatted ? null : cx.lower(value);
            case BOOLEAN -> formatted ? null : cx.targetCast(cx.lower(value), Type.TEXT);
            case NULL -> cx.targetCast(cx.lower(value), Type.TEXT);
            case UNKNOWN -> unknownToText(call);
            case INTERVAL, MAP, STRUCT, VECTOR -> null;
        };
    }

    /** TO_CHAR of an unknown type. The format shows which is meant: {@code '999'} a number, {@code 'YYYY'} a date. */
    private static @Nullable Expr unknownToText(Invocation call) {
        Lowering cx = call.cx();
        cx.assumeType("a conversion to text");
        if (!call.has("format")) {
            return cx.targetCast(call.lowered("x"), Type.TEXT);
        }
        String format = call.constant("format");
        if (format == null) {
            return null;
        }
        boolean numeric = format.toUpperCase(Locale.ROOT)
                .replace("FF9", "")
                .replace("FF0", "")
                .matches("[^Y:]*[09][^Y:]*|TM.*");
        Type guessed = numeric ? Type.number(Type.MAX_PRECISION, 12) : Type.NTZ;
        Expr typed = cx.cast(call.get("x"), guessed);
        return cx.call(numeric ? "_NUMBER_TO_TEXT" : "_DATE_TO_TEXT", typed, call.get("format"));
    }

    private static Expr textThatFits(Invocation call) {
        Expr text = call.lowered("x");
        int longest = call.result().precision();
        return longest == 0 ? text : Form.of("CASE WHEN LENGTH($1) <= $2 THEN $1 END", text, longest);
    }

    private static @Nullable Expr constantTruth(Invocation call) {
        String constant = call.constant("x");
        return switch (constant == null ? "" : constant.toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "on", "1" -> Expr.Literal.of(true);
            case "false", "f", "no", "n", "off", "0" -> Expr.Literal.of(false);
            default -> null;
        };
    }

    private static Expr tryTruth(Invocation call) {
        if (mayBePadded(call.call().arguments().get(0), call.cx())) {
            call.cx()
                    .warn(
                            "a word with spaces around it, such as ' yes ', gives NULL as Snowflake's manual says, but accounts are reported to ignore the spaces",
                            "If the text can have such spaces, TRIM it in the source.");
        }
        return call.cx().call("_WORD_TO_BOOLEAN", call.get("x"));
    }

    private static boolean mayBePadded(Expr text, Lowering cx) {
        Expr.Literal constant = cx.literal(text);
        if (constant != null) {
            return !constant.value().equals(constant.value().strip());
        }
        if (cx.analysis().resolved(text) instanceof Call call
                && call.arguments().size() == 1) {
            if (call.is("UPPER") || call.is("LOWER")) {
                return mayBePadded(call.arguments().get(0), cx);
            } else if (call.is("TRIM")) {
                return false;
            }
        }
        Type type = cx.type(text);
        return type.is(Type.Kind.TEXT) ? type.precision() != 1 : type.isJson() || type.isUnknown();
    }

    private static @Nullable Expr constantCharacter(Invocation call) {
        String digits = call.constant("n");
        if (digits == null || !digits.matches("\\d{1,7}")) {
            return null;
        }
        int code = Integer.parseInt(digits);
        if (code < 128) {
            return Form.of("CHR($1)", code);
        }
        boolean valid = Character.isValidCodePoint(code) && Character.getType(code) != Character.SURROGATE;
        return valid ? Expr.Literal.of(Character.toString(code)) : null;
    }
}
