package io.dtmigrate.rewrite.text.regex;

/** Spells plain text inside a pattern, in what RE2 and Java share. */
public final class Escapes {
    private Escapes() {}

    /** A pattern for just this text. */
    public static String literal(String text) {
        return escaped(text, "\\^$.|?*+()[]{}");
    }

    /** A pattern for a run of characters that are none of these. */
    public static String runWithout(String characters) {
        return characters.isEmpty() ? "[\\s\\S]+" : "[^" + escaped(characters, "\\[]^-&{") + "]+";
    }

    private static String escaped(String text, String special) {
        StringBuilder pattern = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            pattern.append(special.indexOf(c) < 0 ? "" : "\\").append(c);
        }
        return pattern.toString();
    }
}
