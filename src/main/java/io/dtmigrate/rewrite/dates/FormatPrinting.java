package io.dtmigrate.rewrite.dates;

import static io.dtmigrate.rewrite.dates.DateExprs.number;
import static io.dtmigrate.rewrite.dates.DateExprs.step;
import static io.dtmigrate.rewrite.dates.DateExprs.text;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Operator;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.NamedOperand;
import io.dtmigrate.rewrite.dates.FormatModel.Element;
import io.dtmigrate.rewrite.dates.FormatModel.Field;
import io.dtmigrate.rewrite.dates.FormatModel.Part;
import io.dtmigrate.rewrite.table.Invocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Formats a date or a time, as in {@code TO_CHAR(d, 'DD MON')}. Elements that the target has become one pattern, such
 * as {@code 'dd MMM'}. The others are computed apart and concatenated.
 */
final class FormatPrinting {
    private final Lowering cx;
    private final Expr value;
    private final Expr wall;
    private final boolean percent;
    private final List<Expr> texts = new ArrayList<>();
    private final StringBuilder pattern = new StringBuilder();

    private FormatPrinting(Expr value, boolean percent, Lowering cx) {
        this.cx = cx;
        this.value = value;
        this.percent = percent;
        wall = TimeZones.stamp(value, cx);
    }

    /** With {@code percent}, the target has the codes of strftime, and otherwise Java's letters. */
    static Expr lower(Invocation call, boolean percent) {
        Lowering cx = call.cx();
        Expr value = call.get("x");
        String format = call.has("format") ? DateExprs.textConstant(call.get("format"), cx) : "AUTO";
        if (call.type("format").is(Kind.NULL) && call.has("format")) {
            return DateExprs.plainCast(Expr.Literal.ofNull(), Kind.TEXT, cx);
        } else if (format == null) {
            return cx.refuse("a date or time format that is not a constant");
        }
        FormatModel model = FormatModel.of(format.equalsIgnoreCase("AUTO") ? usual(cx.type(value)) : format);
        model.warnIfDoubtful(cx);
        if (model.has(Field.MERIDIEM)
                && model.has(Field.HOUR)
                && !model.at(model.indexOf(Field.HOUR)).isTwelveHours()) {
            cx.warn(
                    "Snowflake's manual forbids AM beside a 24-hour element, so the hour can differ after noon",
                    "Write HH12 in the source, or leave AM out.");
        }
        return new FormatPrinting(value, percent, cx).write(model);
    }

    /** Escapes literal text for a pattern. */
    static String quoted(String words, boolean percent) {
        if (percent) {
            return words.replace("%", "%%");
        }
        String doubled = words.replace("'", "''");
        return words.chars().allMatch(c -> "-/:.,_ '".indexOf(c) >= 0) ? doubled : "'" + doubled + "'";
    }

    private static String usual(Type type) {
        return switch (type.kind()) {
            case DATE -> "YYYY-MM-DD";
            case TIME -> "HH24:MI:SS";
            case LTZ, TZ -> "YYYY-MM-DD HH24:MI:SS.FF3 TZHTZM";
            default -> "YYYY-MM-DD HH24:MI:SS.FF3";
        };
    }

    private Expr write(FormatModel model) {
        for (Part part : model.parts()) {
            Element element = part.element();
            switch (element) {
                case TEXT -> pattern.append(quoted(part.text(), percent));
                case FF -> fraction(part.digits());
                case TZH, TZHTZM, TZH_TZM -> offset(element);
                case Y -> add(step("_SHORT_YEAR", wall));
                case P -> add(step("_FIRST", formatted(Element.AM), number(1)));
                default -> append(percent ? element.percent : element.letters);
            }
        }
        flush();
        return cx.lower(
                texts.isEmpty()
                        ? step("_FIRST", formatted(Element.YY), number(0))
                        : Expr.Chain.of(Operator.CONCAT, texts));
    }

    private void fraction(int digits) {
        DateCast source = DateCast.behind(value, cx);
        if (digits > Type.SECOND_DIGITS && (source == null || source.constant(cx) == null)) {
            DateExprs.warnOfNanoseconds(cx);
        }
        if (digits == 0) {
            return;
        } else if (!percent) {
            append("S".repeat(digits));
        } else if (digits == 3 || digits >= Type.SECOND_DIGITS) {
            append(digits == 3 ? "%g" : "%f" + "0".repeat(digits - Type.SECOND_DIGITS));
        } else {
            add(step("_FIRST", step("_FORMAT", wall, text("%f")), number(digits)));
        }
    }

    private void offset(Element element) {
        Type type = cx.type(value);
        if (!type.is(Kind.LTZ) && !type.is(Kind.TZ)) {
            add(text("Z"));
            return;
        }
        Expr minutes = TimeZones.offsetMinutes(value, cx);
        Long known = cx.wholeConstant(minutes);
        if (known == null ? TimeZones.mayBeUtc(value, cx) : known == 0) {
            cx.warn(
                    "an offset of zero is written with digits, where Snowflake may write Z",
                    "Leave the offset out of the format, or write it as quoted text.");
        }
        if (known != null) {
            String separator = element == Element.TZH_TZM ? ":" : "";
            String offset = String.format(
                    Locale.ROOT,
                    "%s%02d%s%02d",
                    known < 0 ? "-" : "+",
                    Math.abs(known) / 60,
                    separator,
                    Math.abs(known) % 60);
            add(text(element == Element.TZH ? offset.substring(0, 3) : offset));
        } else if (!percent && element != Element.TZH && cx.type(wall).is(Kind.LTZ)) {
            append(element.letters);
        } else {
            String format = element == Element.TZH ? "HH24" : element == Element.TZHTZM ? "HH24MI" : "HH24:MI";
            add(NamedOperand.of(minutes, "m", m -> step("_OFFSET_TEXT", m, text(format)), cx));
        }
    }

    private Expr formatted(Element element) {
        return step("_FORMAT", wall, text(percent ? element.percent : element.letters));
    }

    private void append(String code) {
        // MMMON would give MMMMM, which reads as one element. So end the pattern between the two.
        if (!percent && !pattern.isEmpty() && pattern.charAt(pattern.length() - 1) == code.charAt(0)) {
            flush();
        }
        pattern.append(code);
    }

    private void add(Expr piece) {
        flush();
        texts.add(piece);
    }

    private void flush() {
        if (!pattern.isEmpty()) {
            texts.add(step("_FORMAT", wall, text(pattern.toString())));
            pattern.setLength(0);
        }
    }
}
