package io.dtmigrate.input.jinja;

import com.hubspot.jinjava.el.ext.ExtendedScanner;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jinjava.de.odysseus.el.tree.impl.Scanner.ScanException;
import jinjava.de.odysseus.el.tree.impl.Scanner.Symbol;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Jinjava's scanner, with Python's string escapes and without the keywords of Java's expression language. */
final class ExpressionScanner extends ExtendedScanner {
    private static final Set<String> NOT_KEYWORDS =
            Set.of("null", "empty", "div", "mod", "eq", "ne", "lt", "le", "gt", "ge", "instanceof");
    private static final Pattern STRING = Pattern.compile("(?s)'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"");
    private static final Pattern ESCAPE =
            Pattern.compile("(?s)\\\\([0-7]{1,3}|x\\p{XDigit}{2}|u\\p{XDigit}{4}|U\\p{XDigit}{8}|.)");
    private static final String ESCAPES = "\\'\"ntrbfva";
    private static final String ESCAPED = "\\'\"\n\t\r\b\f\013\007";

    ExpressionScanner(String input) {
        super(input);
    }

    @Override
    protected @Nullable Token keyword(String word) {
        return NOT_KEYWORDS.contains(word) ? null : super.keyword(word);
    }

    @Override
    protected Token nextEval() throws ScanException {
        // Jinjava reads the plus of a+1 as a sign.
        return getInput().charAt(getPosition()) == '+' ? fixed(Symbol.PLUS) : super.nextEval();
    }

    @Override
    protected Token nextString() throws ScanException {
        Matcher string =
                STRING.matcher(getInput()).region(getPosition(), getInput().length());
        if (!string.lookingAt()) {
            throw new ScanException(getPosition(), "the end", "a closing quote");
        }
        Matcher escape = ESCAPE.matcher(getInput().substring(string.start() + 1, string.end() - 1));
        StringBuilder value = new StringBuilder();
        while (escape.find()) {
            escape.appendReplacement(value, Matcher.quoteReplacement(unescape(escape.group(1))));
        }
        return token(
                Symbol.STRING,
                escape.appendTail(value).toString(),
                string.group().length());
    }

    /** The meaning of what follows a backslash. */
    private String unescape(String code) throws ScanException {
        boolean isHex = "xuU".indexOf(code.charAt(0)) >= 0;
        if (isHex && code.length() == 1) {
            throw new ScanException(getPosition(), "a short escape", "hexadecimal digits");
        }
        if (isHex || (code.charAt(0) >= '0' && code.charAt(0) <= '7')) {
            return Character.toString(
                    code.charAt(0) <= '7' ? Integer.parseInt(code, 8) : Integer.parseInt(code.substring(1), 16));
        }
        int known = ESCAPES.indexOf(code);
        return known >= 0 ? ESCAPED.substring(known, known + 1) : code.equals("\n") ? "" : "\\" + code;
    }
}
