package io.dtmigrate.rewrite.numbers;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.NamedOperand;
import io.dtmigrate.rewrite.table.Implementations;
import io.dtmigrate.rewrite.table.Invocation;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Prints a number by a format model, with functions that all targets share. */
final class NumberPrinting {
    private static final int HEX_DIGITS = 16;
    /** Two commas or more, each before three digits. */
    private static final Pattern THOUSANDS = Pattern.compile("[09]{1,3}(,[09]{3}){2,}");
    /** No leading zeros, and commas as {@code %,f} sets them or none. */
    private static final Pattern AS_PRINTF = Pattern.compile("(9*|9{1,3},(999,)*99)[09]");

    private final NumberFormat format;
    private final Expr number;
    private final Lowering cx;

    private NumberPrinting(NumberFormat format, Expr number, Lowering cx) {
        this.format = format;
        this.number = format.percent() ? percentage(number, cx) : number;
        this.cx = cx;
    }

    private static Expr percentage(Expr number, Lowering cx) {
        Type type = cx.type(number);
        Expr product = Expr.Binary.of(number, Operator.TIMES, Expr.Literal.of(100));
        int scale = Math.max(type.scale() - 2, 0);
        return type.is(Kind.NUMBER) ? cx.cast(product, Type.number(type.wholeDigits() + 2 + scale, scale)) : product;
    }

    static void register(Implementations java) {
        java.rule("PrintNumber", NumberPrinting::lower);
        java.rule("PrintConstant", call -> {
            BigDecimal value = NumberExprs.constant(call.get("x"), call.cx().analysis());
            return value == null ? null : Expr.Literal.of(value.toPlainString());
        });
        java.rule("PrintWithLeadingZero", NumberPrinting::withLeadingZero);
    }

    /** For a target that prints .5 when the type has no digit before the point. */
    private static @Nullable Expr withLeadingZero(Invocation call) {
        Type type = call.type("x");
        if (!type.is(Kind.NUMBER) || type.wholeDigits() > 1) {
            return null;
        }
        Lowering cx = call.cx();
        Expr wider = cx.targetCast(call.lowered("x"), Type.number(type.scale() + 1, type.scale()));
        return cx.targetCast(wider, Type.TEXT);
    }

    private static Expr lower(Invocation call) {
        String model = call.constant("format");
        NumberFormat format = model == null ? null : NumberFormat.parse(model);
        if (format == null || !isPrintable(format)) {
            return call.cx().refuse(model == null ? "a number format that is not a constant" : "this number format");
        }
        Lowering cx = call.cx();
        UnaryOperator<Expr> text = number -> {
            NumberPrinting printing = new NumberPrinting(format, number, cx);
            boolean minimal = format.notation() == NumberFormat.Notation.MINIMAL;
            return cx.typed(minimal ? printing.minimal() : printing.fixed(), Type.TEXT);
        };
        return cx.lower(NamedOperand.of(call.get("x"), "n", text, cx));
    }

    private static boolean isPrintable(NumberFormat format) {
        boolean plain = format.sign() == NumberFormat.Sign.UNSTATED && !format.dollar();
        return switch (format.notation()) {
            case DECIMAL -> true;
            case MINIMAL -> !format.blankZero() && !format.compact();
            case UPPER_HEX, LOWER_HEX -> plain && format.wholeDigits() < HEX_DIGITS;
        };
    }

    private Expr minimal() {
        Expr digits = cx.call("_NUMBER_TO_TEXT", Call.of("ABS", number));
        return Form.of("CASE WHEN $1 IS NOT NULL THEN $2 END", cx.lower(number), framed(signed(digits)));
    }

    private Expr fixed() {
        Expr normal = framed(aligned(fitsPrintf() ? byPrintf() : byDigits()));
        Type type = cx.type(number);
        boolean alwaysFits = type.isExact()
                && !format.notation().isHex()
                && type.wholeDigits() + (type.scale() > format.places() ? 1 : 0) <= format.wholeDigits();
        if (alwaysFits) {
            return Form.of("CASE WHEN $1 IS NOT NULL THEN $2 END", cx.lower(number), normal);
        }
        BigDecimal limit = BigDecimal.valueOf(format.notation().isHex() ? 16 : 10)
                .pow(format.wholeDigits())
                .subtract(BigDecimal.valueOf(5, format.places() + 1));
        return Form.of(
                "CASE WHEN $1 THEN $2 WHEN $3 < 0 THEN $4 WHEN $3 IS NOT NULL THEN $5 END",
                cx.lower(Expr.Binary.of(Call.of("ABS", number), Operator.LESS, NumberExprs.number(limit))),
                normal,
                cx.lower(number),
                overflow("-"),
                overflow(plus()));
    }

    /** A number that does not fit the model has a # for each digit. */
    private Expr overflow(String sign) {
        String text = (signFloats() && !format.notation().isHex() ? sign : "")
                + dollar()
                + format.whole().replace('0', '#').replace('9', '#')
                + (format.fraction() == null ? "" : "." + "#".repeat(format.places()));
        text = format.compact() ? text : " ".repeat(width() - text.length()) + text;
        text = signFloats() ? text : format.sign().isLast() ? text + sign : sign + text;
        return Expr.Literal.of(format.prefix() + text + (format.percent() ? "%" : "") + format.suffix());
    }

    /**
     * The number padded with zeros to the model's width, with its commas: 12 in {@code '9,999'} gives {@code 0,012}.
     */
    private Expr digits() {
        Expr padded = padded(format.wholeDigits() + spareZeros());
        List<Expr> parts = new ArrayList<>();
        if (THOUSANDS.matcher(format.whole()).matches()) {
            Expr groups = Call.of(
                    "_REGEX_ALL",
                    cx.typed(padded, Type.TEXT),
                    Expr.Literal.of("[0-9]{3}([.][0-9]*)?"),
                    Expr.Literal.of(0));
            parts.add(cx.call("_JOIN_PIECES", groups, Expr.Literal.of(",")));
        } else {
            String[] groups = format.whole().split(",", -1);
            int start = 1;
            for (int i = 0; i < groups.length - 1; i++) {
                parts.add(Form.of("SUBSTR($1, $2, $3)", padded, start, groups[i].length()));
                parts.add(Expr.Literal.of(","));
                start += groups[i].length();
            }
            parts.add(start == 1 ? padded : Form.of("SUBSTR($1, $2)", padded, start));
        }
        parts.add(Expr.Literal.of("".equals(format.fraction()) ? "." : ""));
        return joined(parts);
    }

    /** The zeros that fill up the first group of thousands. They are dropped again. */
    private int spareZeros() {
        return THOUSANDS.matcher(format.whole()).matches() ? 3 - format.whole().indexOf(',') : 0;
    }

    private Expr padded(int wholeDigits) {
        int places = format.places();
        int length = wholeDigits + (places > 0 ? places + 1 : 0);
        Expr size = cx.cast(Call.of("ABS", number), Type.number(format.wholeDigits() + places, places));
        return Form.of("LPAD($1, $2, '0')", cx.targetCast(cx.lower(size), Type.TEXT), length);
    }

    private Expr hexDigits() {
        Expr digits = Form.of(
                "RIGHT(LPAD(HEX($1), $2, '0'), $3)",
                cx.lower(cx.cast(number, Type.BIGINT)),
                HEX_DIGITS,
                format.wholeDigits());
        return format.notation() == NumberFormat.Notation.LOWER_HEX ? Form.of("LOWER($1)", digits) : digits;
    }

    private boolean fitsPrintf() {
        return format.notation() == NumberFormat.Notation.DECIMAL
                && !format.blankZero()
                && AS_PRINTF.matcher(format.whole()).matches()
                && format.wholeDigits() + format.places() <= NumberConversions.FLOAT_DIGITS;
    }

    /** The number is rounded first, so the float that is printed has just these digits. */
    private Expr byPrintf() {
        String pattern = dollar() + (format.whole().contains(",") ? "%,." : "%.") + format.places() + "f"
                + ("".equals(format.fraction()) ? "." : "");
        Expr rounded = Call.of("ROUND", Call.of("ABS", number), Expr.Literal.of(format.places()));
        return cx.call(
                "_PRINTF",
                signFloats() ? sign(pattern) : Expr.Literal.of(pattern),
                cx.type(number).is(Kind.FLOAT) ? rounded : cx.cast(rounded, Type.FLOAT));
    }

    /** Drops the leading zeros at each {@code 9} of the model, and puts the sign before the rest. */
    private Expr byDigits() {
        boolean hex = format.notation().isHex();
        int start = format.optionalStart() + spareZeros();
        Expr digits = hex ? hexDigits() : digits();
        return joined(List.of(
                signFloats() && !hex ? sign(dollar()) : Expr.Literal.of(dollar()),
                start == 0 ? digits : without(digits, "^[0,]{0," + start + "}")));
    }

    /** Drops the trailing zeros at each {@code 9} of the model, and pads with spaces unless the model has FM. */
    private Expr aligned(Expr digits) {
        int end = format.optionalEnd();
        Expr text = format.compact() ? digits : Form.of("LPAD($1, $2, ' ')", digits, width());
        if (end > 0) {
            text = without(text, "0{1," + end + "}$");
            text = format.compact() ? text : Form.of("RPAD($1, $2, ' ')", text, width());
        }
        return signFloats() ? text : joined(format.sign().isLast() ? List.of(text, sign("")) : List.of(sign(""), text));
    }

    /** Whether the sign stands right before the first digit, and not at a fixed place. */
    private boolean signFloats() {
        return format.sign() == NumberFormat.Sign.UNSTATED || format.sign() == NumberFormat.Sign.S_FIRST;
    }

    private int width() {
        return (signFloats() && !format.notation().isHex() ? 1 : 0)
                + dollar().length()
                + format.whole().length()
                + (format.fraction() == null ? 0 : 1 + format.places());
    }

    private String dollar() {
        return format.dollar() ? "$" : "";
    }

    private static Expr without(Expr text, String pattern) {
        return Form.of("REGEXP_REPLACE($1, $2, '')", text, Expr.Literal.of(pattern));
    }

    private Expr signed(Expr digits) {
        return joined(
                format.sign().isLast()
                        ? List.of(Expr.Literal.of(dollar()), digits, sign(""))
                        : List.of(sign(dollar()), digits));
    }

    private Expr sign(String after) {
        return Form.of(
                "IF($1 < 0, $2, $3)", cx.lower(number), Expr.Literal.of("-" + after), Expr.Literal.of(plus() + after));
    }

    /** What stands in the sign's place for a number that is not negative. */
    private String plus() {
        return switch (format.sign()) {
            case UNSTATED -> "";
            case S_FIRST, S_LAST -> "+";
            case MI_FIRST, MI_LAST -> format.compact() ? "" : " ";
        };
    }

    private Expr framed(Expr text) {
        String after = (format.percent() ? "%" : "") + format.suffix();
        return joined(List.of(Expr.Literal.of(format.prefix()), text, Expr.Literal.of(after)));
    }

    private static Expr joined(List<Expr> parts) {
        List<Expr> present = parts.stream()
                .filter(part ->
                        !(part instanceof Expr.Literal text && text.value().isEmpty()))
                .toList();
        return present.size() == 1 ? present.get(0) : Form.of("CONCAT($1)", present);
    }
}
