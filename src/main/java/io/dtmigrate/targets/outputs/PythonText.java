package io.dtmigrate.targets.outputs;

import java.util.Locale;
import java.util.stream.Collectors;

/** Spells any text for a Python file, so that it stays text. */
final class PythonText {
    private PythonText() {}

    /** Text of several lines keeps its lines, and is not indented. */
    static String literal(String text) {
        boolean lines = text.contains("\n");
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            boolean couldClose = letter == '"' && (!lines || i + 1 == text.length() || text.charAt(i + 1) == '"');
            if (letter == '\\' || couldClose) {
                out.append('\\').append(letter);
            } else if (Character.isISOControl(letter) && letter != '\n' && letter != '\t') {
                out.append(String.format(Locale.ROOT, "\\x%02x", (int) letter));
            } else {
                out.append(letter);
            }
        }
        return lines ? "\"\"\"\\\n" + out + "\"\"\"" : "\"" + out + "\"";
    }

    /** Comments in the body of a {@code with}, each with its line break. */
    static String comment(String text) {
        return text.lines()
                .map(line -> ("    # " + line.replaceAll("\\p{Cc}", " ")).stripTrailing() + "\n")
                .collect(Collectors.joining());
    }
}
