package io.dtmigrate.rewrite.dates;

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
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Parses text by a format, as in {@code TO_DATE(s, 'DD/MM/YYYY')}. The target's parser is used if it accepts the same
 * text as Snowflake's. Otherwise regular expressions extract the fields, which are joined in ISO order and cast. Each
 * constant is one style of target pattern.
 */
enum FormatParsing {
    /** Java's pattern letters, on a target whose manual leaves month names and short years unclear. */
    NUMERIC_LETTERS,
    LETTERS,
    /** The codes of strptime. */
    PERCENT;

    private static final String[] ISO_SEPARATORS = {"", "-", "-", " ", ":", ":"};
    private static final String[] ISO_DEFAULTS = {"1970", "01", "01", "00", "00", "00"};

    Expr lower(Invocation call) {
        Lowering cx = call.cx();
        FormatModel model = FormatModel.of(Objects.requireNonNull(call.constant("format")));
        Kind to = Kind.valueOf(Objects.requireNonNull(call.constant("kind")));
        Expr written = call.get("text");
        if (!hasPatternFor(model, to)) {
            cx.note("the fields of this format are read one by one, since the target's parser reads some differently");
            Expr upper = hasLetters(model) ? step("_UPPER", written) : written;
            return cx.lower(NamedOperand.of(upper, "s", s -> byFields(s, model, to, cx), cx));
        }
        List<String> patterns = patterns(model);
        boolean tries = "TRUE".equals(call.constant("tries")) || patterns.size() > 1;
        Kind read = to == Kind.DATE ? to : Kind.NTZ;
        Expr result = null;
        for (String pattern : patterns) {
            Expr next = step((tries ? "_TRY_PARSE_" : "_PARSE_") + read, written, text(pattern));
            result = result == null ? next : TextToDate.firstOf(result, next, read, cx);
        }
        return DateCast.fromClock(Objects.requireNonNull(result), to, cx);
    }

    private boolean hasPatternFor(FormatModel model, Kind to) {
        Set<Field> seen = EnumSet.noneOf(Field.class);
        for (int i = 0; i < model.parts().size(); i++) {
            Element element = model.at(i);
            boolean fits = switch (element) {
                case YY, Y, DY, P, TZH, TZHTZM, TZH_TZM -> false;
                case MON, MMMM -> this != NUMERIC_LETTERS;
                case AM ->
                    this != NUMERIC_LETTERS
                            && model.at(model.indexOf(Field.HOUR)).isTwelveHours();
                case HH12, H12 -> model.has(Field.MERIDIEM);
                // For 'YYYY-MM-DDHH24', Snowflake accepts a space before the hour, and the targets' parsers do not.
                case DD ->
                    model.at(i + 1).field != Field.HOUR || model.at(i - 1).isNumber();
                case FF ->
                    model.opensFraction(i - 1)
                            && hasFractionOf(model.parts().get(i).digits());
                default -> true;
            };
            if (!fits || (!seen.add(element.field) && element.field != Field.NONE)) {
                return false;
            }
        }
        return model.has(to == Kind.TIME ? Field.HOUR : Field.YEAR);
    }

    private boolean hasFractionOf(int digits) {
        return digits > 0 && (this != PERCENT || digits <= Type.SECOND_DIGITS);
    }

    /** The target's patterns to try in turn: a month's name can be short or full, and a fraction can be absent. */
    private List<String> patterns(FormatModel model) {
        List<String> patterns = List.of("");
        for (int i = 0; i < model.parts().size(); i++) {
            List<String> longer = new ArrayList<>();
            for (String choice : choices(model, i)) {
                patterns.forEach(pattern -> longer.add(pattern + choice));
            }
            patterns = longer;
        }
        return patterns;
    }

    private List<String> choices(FormatModel model, int index) {
        Part part = model.parts().get(index);
        Element element = part.element();
        if (element == Element.TEXT) {
            return List.of(model.opensFraction(index) ? "" : FormatPrinting.quoted(part.text(), this == PERCENT));
        } else if (element == Element.FF) {
            return List.of(this == PERCENT ? ".%f" : "." + "S".repeat(part.digits()), "");
        } else if (element.isMonthName()) {
            return this == PERCENT ? List.of("%b", "%B") : List.of("MMM", "MMMM");
        } else if (this == PERCENT) {
            return List.of(element.percent.replace("-", ""));
        }
        // The pattern d takes any number of digits, so next to another number it must be dd.
        String letter = element.letters.substring(0, 1);
        boolean touches = model.at(index - 1).isNumber() || model.at(index + 1).isNumber();
        if (element == Element.YYYY) {
            return List.of(touches || this == NUMERIC_LETTERS ? element.letters : letter);
        }
        return List.of(touches && element.isNumber() ? letter + letter : letter);
    }

    private static boolean hasLetters(FormatModel model) {
        return model.parts().stream()
                .anyMatch(part -> part.element() == Element.TEXT
                        ? part.text().chars().anyMatch(Character::isLetter)
                        : !part.element().isNumber());
    }

    private static Expr byFields(Expr written, FormatModel model, Kind to, Lowering cx) {
        List<Expr> texts = new ArrayList<>();
        StringBuilder fixed = new StringBuilder();
        boolean hasTime = model.has(Field.HOUR) || model.has(Field.MINUTE) || model.has(Field.SECOND);
        for (Field field : EnumSet.range(Field.YEAR, hasTime ? Field.SECOND : Field.DAY)) {
            fixed.append(ISO_SEPARATORS[field.ordinal()]);
            if (!model.has(field)) {
                fixed.append(ISO_DEFAULTS[field.ordinal()]);
                continue;
            }
            // Only the first field's regular expression checks that the whole text fits.
            Expr digits = digits(written, model, field, texts.isEmpty());
            if (!fixed.isEmpty()) {
                texts.add(text(fixed.toString()));
                fixed.setLength(0);
            }
            texts.add(digits);
        }
        if (texts.isEmpty()) {
            return cx.analysis().typed(cx.refuse("a format with no element of a date or a time"), Type.of(to));
        } else if (!fixed.isEmpty()) {
            texts.add(text(fixed.toString()));
        }
        if (hasTime && model.has(Field.FRACTION)) {
            texts.add(step("_FRACTION_TEXT", group(written, model, Field.FRACTION, false)));
        }
        Expr clock = step("_ISO_CLOCK", Expr.Chain.of(Operator.CONCAT, texts));
        return to == Kind.LTZ && model.has(Field.OFFSET)
                ? TextToDate.atOffset(clock, group(written, model, Field.OFFSET, false), cx)
                : cx.typed(DateCast.fromClock(clock, to, cx), Type.of(to));
    }

    private static Expr digits(Expr written, FormatModel model, Field field, boolean checks) {
        Element element = model.at(model.indexOf(field));
        Expr found = group(written, model, field, checks);
        found = checks ? step("_UNLESS_EMPTY", found) : found;
        if (element.isMonthName()) {
            return step("_MONTH_NUMBER", found);
        } else if (field == Field.YEAR) {
            return step(element == Element.YYYY ? "_FOUR_DIGITS" : "_IN_CENTURY", found);
        }
        return field == Field.HOUR && model.has(Field.MERIDIEM)
                ? step("_HOUR_OF_DAY", found, group(written, model, Field.MERIDIEM, false))
                : found;
    }

    private static Expr group(Expr written, FormatModel model, Field field, boolean whole) {
        return step("_GROUP", written, text(FormatRegex.withGroup(model, model.indexOf(field), whole)));
    }
}
