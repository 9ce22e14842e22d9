package io.dtmigrate.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;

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
        return count(number, noun, noun + "s");
    }

    public static String count(long number, String one, String many) {
        return number + " " + (number == 1 ? one : many);
    }

    /** The name, or else the first of {@code name_2}, {@code name_3} and so on that is free. */
    public static String unique(String name, String separator, Predicate<String> isFree) {
        String free = name;
        for (int number = 2; !isFree.test(free); number++) {
            free = name + separator + number;
        }
        return free;
    }

    /** The first characters of a digest, to tell whether a text has changed. Stored files hold these. */
    public static String digest(String text, int length) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString().substring(0, length);
    }
}
