package io.dtmigrate.rewrite.dates;

import static io.dtmigrate.rewrite.dates.DateExprs.step;
import static io.dtmigrate.rewrite.dates.DateExprs.text;

import io.dtmigrate.analysis.DatePart;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Trees;
import io.dtmigrate.diag.QueryCode;
import io.dtmigrate.rewrite.Lowering;
import io.dtmigrate.rewrite.NamedOperand;
import io.dtmigrate.rewrite.dates.FormatModel.Field;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Converts text to a date, a time or a timestamp. A constant is parsed here, and other text by the target. */
final class TextToDate {
    private TextToDate() {}

    static Expr lower(DateCast conversion, Lowering cx) {
        Expr format = conversion.format();
        String model = format == null ? null : DateExprs.textConstant(format, cx);
        if (format != null && model == null) {
            return cx.refuse("a date or time format that is not a constant");
        } else if (model != null) {
            FormatModel.of(model).warnIfDoubtful(cx);
        }
        ParsedTime moment = conversion.constant(cx);
        Kind to = conversion.to() == Kind.TZ ? Kind.LTZ : conversion.to();
        boolean hasOffset = moment != null
                ? moment.offset() != null && !moment.counted()
                : model == null || FormatModel.of(model).has(Field.OFFSET);
        if (conversion.to() == Kind.TZ && hasOffset) {
            TimeZones.warnOfLostOffset(cx);
        }
        if (moment != null) {
            return DateLiterals.spell(moment, conversion.value(), to, cx);
        } else if (DateExprs.textConstant(conversion.value(), cx) != null) {
            if (!conversion.tries()) {
                cx.warn(
                        "this text fits no format that Snowflake's manual allows here, so it becomes NULL",
                        "Write it as YYYY-MM-DD HH24:MI:SS in the source, or name its format.");
            }
            return DateExprs.plainCast(Expr.Literal.ofNull(), to, cx);
        }
        if (model != null) {
            Expr written = cx.convert(conversion.value(), Type.TEXT);
            return cx.call("_READ", written, text(model), text(to.name()), Expr.Literal.of(conversion.tries()));
        }
        Expr known = withoutDetection(conversion, to, cx);
        if (known != null) {
            return known;
        }
        Expr written = cx.convert(conversion.value(), Type.TEXT);
        Expr detected = detect(conversion, to, cx);
        return cx.lower(
                to == Kind.NTZ && cx.type(conversion.value()).isJson()
                        ? withLocalNumbers(conversion, written, detected, cx)
                        : detected);
    }

    /** The local time of text cast to TIMESTAMP_TZ: as written, or in the account's zone for an epoch number. */
    static Expr ownClock(DateCast conversion, Lowering cx) {
        ParsedTime moment = conversion.constant(cx);
        if (moment != null && moment.counted()) {
            return TimeZones.clock(conversion.as(Kind.LTZ, cx), cx);
        } else if (conversion.format() != null || DateExprs.textConstant(conversion.value(), cx) != null) {
            return conversion.as(Kind.NTZ, cx);
        }
        Expr known = isCount(conversion, cx)
                ? TimeZones.clock(conversion.as(Kind.LTZ, cx), cx)
                : withoutDetection(conversion, Kind.NTZ, cx);
        if (known != null) {
            return cx.typed(cx.lower(known), Type.NTZ);
        }
        explain(cx);
        return overText(
                conversion,
                s -> firstOf(step("_DETECT_CLOCK", s), TimeZones.clock(counted(conversion, s, cx), cx), Kind.NTZ, cx),
                cx);
    }

    /** The lowered conversion of text whose format is seen or assumed; null for other text. */
    private static @Nullable Expr withoutDetection(DateCast conversion, Kind to, Lowering cx) {
        if (isCount(conversion, cx) && to != Kind.TIME) {
            Expr count = microseconds(conversion, cx.convert(conversion.value(), Type.TEXT), cx);
            String step = to == Kind.LTZ ? "_INSTANT_AFTER" : "_UTC_CLOCK_AFTER";
            return DateCast.fromClock(step(step, text(DatePart.MICROSECOND), count), to, cx);
        }
        Expr built = conversion.tries() || to == Kind.TIME ? null : BuiltDates.clock(conversion.value(), to, cx);
        if (built != null) {
            return DateCast.fromClock(built, to, cx);
        }
        return isCount(conversion, cx) ? null : IsoText.lower(conversion, to, cx);
    }

    /** Whether the text is that of a whole number, which counts from 1970. */
    private static boolean isCount(DateCast conversion, Lowering cx) {
        return BuiltDates.isWholeNumber(conversion.value(), cx);
    }

    /** The instant of a local time at an offset such as {@code '+02:00'}. An empty offset means the account's zone. */
    static Expr atOffset(Expr clock, Expr offset, Lowering cx) {
        if (TimeZones.account(cx) == null) {
            return step("_AT_OFFSET", clock, offset);
        }
        boolean taken = Trees.find(offset, Expr.Column.class).stream()
                .anyMatch(column -> cx.analysis().resolved(column) instanceof Expr.Column read
                        && read.name().text().equalsIgnoreCase("t"));
        return NamedOperand.of(
                clock,
                taken ? "clock" : "t",
                t -> firstOf(
                        step("_AT_OFFSET", t, step("_UNLESS_EMPTY", offset)), TimeZones.instant(t, cx), Kind.LTZ, cx),
                cx);
    }

    /** A form that reads the conversion's text several times. For a TRY_ function, other text gives NULL. */
    private static Expr overText(DateCast conversion, UnaryOperator<Expr> form, Lowering cx) {
        boolean checks = conversion.tries() && conversion.to() != Kind.TIME;
        return NamedOperand.of(
                cx.convert(conversion.value(), Type.TEXT),
                "s",
                s -> checks ? step("_IF_KNOWN_FORMAT", s, form.apply(s)) : form.apply(s),
                cx);
    }

    private static Expr detect(DateCast conversion, Kind to, Lowering cx) {
        explain(cx);
        if (to == Kind.DATE) {
            return overText(conversion, s -> step("_DETECT_DATE", s), cx);
        } else if (to == Kind.LTZ) {
            UnaryOperator<Expr> instant = s -> firstOf(
                    atOffset(step("_DETECT_CLOCK", s), step("_DETECT_OFFSET", s), cx),
                    counted(conversion, s, cx),
                    to,
                    cx);
            return overText(conversion, instant, cx);
        }
        UnaryOperator<Expr> clock = s -> to == Kind.TIME
                ? step("_DETECT_TIME", s)
                : step("_DETECT_TIMESTAMP", s, microseconds(conversion, s, cx));
        return cx.typed(DateCast.fromClock(overText(conversion, clock, cx), to, cx), Type.of(to));
    }

    /** An epoch number in a VARIANT converts in the account's zone, while the same digits as text convert in UTC. */
    private static Expr withLocalNumbers(DateCast conversion, Expr written, Expr detected, Lowering cx) {
        ZoneId zone = TimeZones.account(cx);
        if (zone == null || zone.normalized().equals(ZoneOffset.UTC)) {
            return detected;
        }
        Expr local = TimeZones.clock(counted(conversion, written, cx), cx);
        return Form.of(
                "CASE WHEN $1 THEN $2 ELSE $3 END",
                cx.call("IS_DOUBLE", conversion.value()),
                cx.lower(local),
                cx.lower(detected));
    }

    /** The instant of an epoch number in text, such as {@code '1700000000'}. */
    private static Expr counted(DateCast conversion, Expr digits, Lowering cx) {
        return step("_INSTANT_AFTER", text(DatePart.MICROSECOND), microseconds(conversion, digits, cx));
    }

    private static Expr microseconds(DateCast conversion, Expr digits, Lowering cx) {
        return cx.type(conversion.value()).isJson()
                ? step("_JSON_MICROSECONDS", digits)
                : step("_COUNTED_MICROSECONDS", digits);
    }

    static Expr firstOf(Expr first, Expr second, Kind kind, Lowering cx) {
        return cx.typed(Form.of("COALESCE($1, $2)", cx.lower(first), cx.lower(second)), Type.of(kind));
    }

    private static void explain(Lowering cx) {
        cx.report(
                QueryCode.REWRITTEN,
                "Snowflake detects the format of a date or a time in each text, so the translation tries each format",
                "For a short form, pass --assume iso-dates if the text is ISO 8601, or name the format in the source.");
    }
}
