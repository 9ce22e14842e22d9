package io.dtmigrate.validate;

import io.dtmigrate.diag.ValidationCode;
import io.dtmigrate.validate.grammar.SingdataParser;
import io.dtmigrate.validate.grammar.SingdataParser.IntervalContext;
import io.dtmigrate.validate.grammar.SingdataParser.PeriodContext;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;

/** Checks what is inside a string or an interval. */
final class LiteralChecks {
    private static final String ESCAPES = "0bnrtZ\\'\"%_";
    private static final Pattern INTERVAL_TEXT = Pattern.compile("(?i)'(?: *[+-]?[0-9.]+ +"
            + "(?:year|quarter|month|week|day|hour|minute|(?:milli|micro|nano)?second)s?)++ *'");
    private static final Pattern PERIOD = Pattern.compile("([0-9]+) +(SECOND|MINUTE|HOUR|DAY)");
    private static final Pattern PLACEHOLDER = Pattern.compile("[{$&]|<%");

    private LiteralChecks() {}

    static void checkEscapes(Token literal, Faults faults) {
        if (literal.getType() != SingdataParser.STRING_LITERAL) {
            return;
        }
        String text = faults.text();
        int at = literal.getStartIndex();
        while (at < literal.getStopIndex()) {
            boolean escape = text.charAt(at) == '\\';
            if (escape && ESCAPES.indexOf(text.charAt(at + 1)) < 0) {
                faults.add(
                        ValidationCode.MISREAD,
                        at,
                        at + 2,
                        "Singdata does not know this escape, and drops the backslash",
                        "Write \\\\ for a backslash, or the character itself.");
                return;
            }
            at += escape ? 2 : 1;
        }
    }

    static void check(IntervalContext interval, Faults faults) {
        if (interval.units != null) {
            return;
        }
        String text = interval.parts.getText();
        if (!INTERVAL_TEXT.matcher(text).matches() && !PLACEHOLDER.matcher(text).find()) {
            faults.add(
                    ValidationCode.SYNTAX,
                    interval.parts,
                    RejectionMessages.NOT_SHOWN + "an interval of this form",
                    "Write one INTERVAL 'n' UNIT for each part, joined by +, with the unit's full name.");
        }
    }

    static void check(PeriodContext period, Faults faults) {
        String count = period.count.getText().replace("'", "");
        if (period.last != null || PLACEHOLDER.matcher(count).find()) {
            return;
        }
        String text = period.unit == null ? count : count + " " + period.unit.start.getText();
        Matcher parts = PERIOD.matcher(text.toUpperCase(Locale.ROOT));
        if (!parts.matches()) {
            faults.add(
                    ValidationCode.SYNTAX,
                    period.count,
                    "A refresh interval is a whole number and one unit",
                    "Write INTERVAL n SECOND, MINUTE, HOUR or DAY, with the unit in the singular.");
        } else if (Double.parseDouble(parts.group(1)) < (parts.group(2).equals("SECOND") ? 60 : 1)) {
            faults.add(
                    ValidationCode.NOT_ALLOWED,
                    period.count,
                    "A refresh interval is one minute at least",
                    "Write INTERVAL 1 MINUTE, or refresh from an outside scheduler.");
        }
    }
}
