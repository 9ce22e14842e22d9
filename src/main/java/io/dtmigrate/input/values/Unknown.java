package io.dtmigrate.input.values;

import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A variable that the user gave no value. It is held as text, its name between two marker characters, so that {@code
 * var('env') ~ '_db'} works and prints as the placeholder {@code {{ env }}_db}. Using it in a condition is a fault.
 */
public final class Unknown {
    /** The variable that gives the present moment to dbt's templates. */
    public static final String CLOCK = "run_started_at";

    private static final char OPEN = '\ufdd0';
    private static final char CLOSE = '\ufdd1';
    private static final Pattern NOT_IN_NAME = Pattern.compile("[^\\p{L}\\p{N}_.-]");
    private static final Pattern PARTS = Pattern.compile(OPEN + "([^" + CLOSE + "]*)" + CLOSE + "|[^" + OPEN + "]+");

    private static final Pattern NAME_PART =
            Pattern.compile("(?:database|schema|alias)_of_\\w*|target\\.(?:database|schema)");

    private Unknown() {}

    public static String named(String name) {
        // A quote or a brace would end the placeholder, or the literal around it.
        return OPEN + NOT_IN_NAME.matcher(name).replaceAll("_") + CLOSE;
    }

    public static boolean isIn(String text) {
        return text.indexOf(OPEN) >= 0;
    }

    static boolean isMark(char letter) {
        return letter == OPEN || letter == CLOSE;
    }

    /** Whether some of the text is known, or is a part of a dbt model's name, so that it cannot be empty. */
    static boolean cannotBeEmpty(String text) {
        return !isIn(text)
                ? !text.isEmpty()
                : PARTS.matcher(text)
                        .results()
                        .anyMatch(part -> part.group(1) == null
                                || NAME_PART.matcher(part.group(1)).matches());
    }

    /** The text with each unknown as a placeholder. */
    public static String spelled(String text) {
        return isIn(text) ? text.replace(String.valueOf(OPEN), "{{ ").replace(String.valueOf(CLOSE), " }}") : text;
    }

    /**
     * Applies a filter such as {@code upper} to the known text, and adds it to each placeholder: {@code {{ env | upper
     * }}_DB}.
     */
    public static String filtered(String text, String filter, UnaryOperator<String> change) {
        return PARTS.matcher(text)
                .replaceAll(part -> Matcher.quoteReplacement(
                        part.group(1) == null
                                ? change.apply(part.group())
                                : OPEN + part.group(1) + " | " + filter + CLOSE));
    }

    /** The fault to throw when a condition depends on the unknown variable in this text. */
    static TemplateFault needed(String text) {
        String name = text.substring(text.indexOf(OPEN) + 1).split("[ " + CLOSE + "]", 2)[0];
        if (name.equals(CLOCK)) {
            return new TemplateFault(
                    "it reads the clock, so its SQL changes from run to run",
                    "Fix the time with --var " + CLOCK + "=2026-01-31T06:00:00, or use CURRENT_DATE in the SQL.");
        }
        return new TemplateFault(
                "it depends on " + name + ", which has no value", "Give one with --var " + name + "=VALUE.");
    }
}
