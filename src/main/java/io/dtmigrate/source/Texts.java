package io.dtmigrate.source;

import java.util.List;

/** Text for messages and reports. */
public final class Texts {
    private static final int MOST_NAMED = 5;

    private Texts() {}

    /** The text, or its start and three dots. The cut never falls inside a character. */
    public static String shortened(String text, int longest) {
        if (text.length() <= longest) {
            return text;
        }
        return text.substring(0, Character.isLowSurrogate(text.charAt(longest)) ? longest - 1 : longest) + "...";
    }

    /** The first few names, and how many more there are. */
    public static String firstFew(List<String> names) {
        String shown = String.join(", ", names.subList(0, Math.min(MOST_NAMED, names.size())));
        return names.size() > MOST_NAMED ? shown + " and " + (names.size() - MOST_NAMED) + " more" : shown;
    }

    /** {@code 1 file}, {@code 2 files}. */
    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
