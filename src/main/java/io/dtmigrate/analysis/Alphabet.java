package io.dtmigrate.analysis;

import io.dtmigrate.analysis.Type.Kind;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.Placeholders;
import io.dtmigrate.support.Loops;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The characters that a value's text can hold. Each constant includes those before it. */
public enum Alphabet {
    /** Digits and dashes, as in the text of an integer or a date. */
    DIGITS,
    /** Those, and points, commas, colons and spaces. So it has no exponent, and is not {@code inf} or {@code nan}. */
    DECIMALS,
    ASCII,
    ANY;

    private static final Set<String> ALWAYS_ASCII =
            names("MD5 MD5_HEX SHA1 SHA1_HEX SHA2 SHA2_HEX HEX_ENCODE UUID_STRING DAYNAME MONTHNAME TYPEOF");
    private static final Set<String> FROM_FIRST = names("TRIM LTRIM RTRIM LEFT RIGHT SUBSTR SUBSTRING SPLIT_PART"
            + " REVERSE UPPER LOWER INITCAP NULLIF MIN MAX ANY_VALUE _VALUE");
    private static final Set<String> FROM_ALL = names("CONCAT CONCAT_WS COALESCE NVL IFNULL REPLACE");

    private static final Pattern NUMERIC_FORMAT = Pattern.compile("(?i)(?!.*MMM)(YY|MM|DD|HH24|HH|MI|SS|-)*+");
    /** A pattern such as {@code [0-9]+} or {@code \d{4}}, which matches nothing but digits. */
    private static final Pattern FINDS_DIGITS = Pattern.compile("(\\[0-9]|\\\\d|\\{[\\d,]+}|[()+*?^$])++");
    /** A pattern such as {@code [^0-9.]}, which matches every character but those of a number. */
    private static final Pattern FINDS_OTHERS = Pattern.compile("(\\\\D|\\[\\^-?[.,]*(0-9|\\\\d)[.,]*-?])\\+?");

    private static Set<String> names(String spaced) {
        return Set.of(spaced.split(" ", -1));
    }

    public boolean isWithin(Alphabet other) {
        return compareTo(other) <= 0;
    }

    private Alphabet or(Alphabet other) {
        return isWithin(other) ? other : this;
    }

    static Alphabet infer(Expr value, Analysis analysis) {
        Type type = analysis.type(value);
        if (!type.is(Kind.TEXT)) {
            return of(type);
        } else if (value instanceof Expr.Literal text) {
            return of(text.value());
        } else if (value instanceof Expr.Cast cast) {
            return analysis.alphabet(cast.value());
        } else if (value instanceof Expr.Chain chain) {
            return widest(chain.operands(), analysis);
        } else if (value instanceof Expr.Case choice) {
            Alphabet results = widest(Loops.map(choice.whens(), Expr.When::result), analysis);
            return choice.otherwise() == null ? results : results.or(analysis.alphabet(choice.otherwise()));
        } else if (value instanceof Call call) {
            return call.arguments().isEmpty() || analysis.catalog.userFunction(call) != null ? ANY : of(call, analysis);
        } else if (value instanceof Expr.Subquery subquery) {
            List<Field> given = analysis.columns(subquery.query()).fields();
            return given.size() == 1 && given.get(0).ascii() ? ASCII : ANY;
        }
        return value instanceof Expr.Column column
                        && analysis.binding(column) instanceof Binding.OfColumn of
                        && of.field().ascii()
                ? ASCII
                : ANY;
    }

    private static Alphabet of(Type type) {
        return switch (type.kind()) {
            case NULL, INTEGER, DATE -> DIGITS;
            case NUMBER -> type.scale() == 0 ? DIGITS : DECIMALS;
            case TIME, NTZ -> DECIMALS;
            case BOOLEAN, FLOAT, LTZ, TZ -> ASCII;
            default -> ANY;
        };
    }

    private static Alphabet of(String constant) {
        Alphabet widest = DIGITS;
        for (int i = 0; i < constant.length(); i++) {
            char c = constant.charAt(i);
            if (c != '-' && (c < '0' || c > '9')) {
                widest = widest.or(".,: ".indexOf(c) >= 0 ? DECIMALS : c < 128 ? ASCII : ANY);
            }
        }
        return widest == ASCII && !Placeholders.inString(constant).isEmpty() ? ANY : widest;
    }

    private static Alphabet of(Call call, Analysis analysis) {
        String name = call.name().key();
        List<Expr> arguments = call.arguments();
        int count = arguments.size();
        if (ALWAYS_ASCII.contains(name)) {
            return ASCII;
        } else if (FROM_FIRST.contains(name)) {
            return analysis.alphabet(arguments.get(0));
        } else if (FROM_ALL.contains(name)) {
            return widest(arguments, analysis);
        }
        String second = count > 1 ? text(arguments.get(1)) : "";
        return switch (name) {
            case "IFF", "NVL2" -> widest(arguments.subList(1, count), analysis);
            case "LPAD", "RPAD" -> widest(arguments, analysis).or(count > 2 ? DIGITS : DECIMALS);
            case "TO_CHAR", "TO_VARCHAR" -> {
                Type from = analysis.type(arguments.get(0));
                boolean numeric = (from.is(Kind.DATE) || from.isTimestamp())
                        && !second.isEmpty()
                        && NUMERIC_FORMAT.matcher(second).matches();
                yield numeric ? DIGITS : widest(arguments, analysis).or(count > 1 ? ASCII : DIGITS);
            }
            case "REGEXP_SUBSTR" ->
                FINDS_DIGITS.matcher(second).matches() ? DIGITS : analysis.alphabet(arguments.get(0));
            case "REGEXP_REPLACE" ->
                removes(arguments) && FINDS_OTHERS.matcher(second).matches()
                        ? (second.contains(".") || second.contains(",") ? DECIMALS : DIGITS)
                        : ANY;
            default -> ANY;
        };
    }

    /** Whether a REGEXP_REPLACE removes every match. */
    private static boolean removes(List<Expr> arguments) {
        return arguments.size() == 2
                || (arguments.size() == 3
                        && arguments.get(2) instanceof Expr.Literal empty
                        && empty.value().isEmpty());
    }

    private static String text(Expr argument) {
        return argument instanceof Expr.Literal literal ? literal.value() : "";
    }

    private static Alphabet widest(List<Expr> values, Analysis analysis) {
        Alphabet widest = DIGITS;
        for (int i = 0; widest != ANY && i < values.size(); i++) {
            widest = widest.or(analysis.alphabet(values.get(i)));
        }
        return widest;
    }
}
