package io.dtmigrate.source;

/** Text for messages and reports. */
public final class Texts {
    private Texts() {}

    /** The text, or its start and three dots. The cut never falls inside a character. */
    public static String shortened(String text, int longest) {
        if (text.length() <= longest) {
            return text;
        }
        return text.substring(0, Character.isLowSurrogate(text.charAt(longest)) ? longest - 1 : longest) + "...";
    }

    /** {@code 1 file}, {@code 2 files}. */
    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
