package io.dtmigrate.targets.outputs;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Singdata's client misses a SET that follows a comment, and runs the next statements without that setting. */
public final class ClientSettings {
    private static final String SET = "SET cz.";
    private static final String COMMENT = "--[^\\n]*+|/\\*.*?\\*/";
    private static final Pattern GAP = Pattern.compile("(?s)(?>\\s++|" + COMMENT + ")*+");

    /** A semicolon, or a text in which one ends nothing. */
    private static final Pattern END =
            Pattern.compile("(?s);|" + COMMENT + "|'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`");

    private ClientSettings() {}

    /** The script with each of Singdata's settings above the comments that stood between it and the last statement. */
    public static String aboveComments(String script) {
        if (!script.contains(SET)) {
            return script;
        }
        StringBuilder out = new StringBuilder(script.length());
        StringBuilder comments = new StringBuilder();
        Matcher gap = GAP.matcher(script);
        for (int at = 0; at < script.length() && gap.find(at); ) {
            at = statementEnd(script, gap.end());
            String statement = script.substring(gap.end(), at);
            if (statement.startsWith(SET) && !(comments + gap.group()).isBlank()) {
                comments.append(out.isEmpty() ? "\n" : "").append(gap.group().stripTrailing());
                out.append(out.isEmpty() ? "" : "\n").append(statement);
            } else {
                boolean runsOn = !comments.isEmpty() && !gap.group().startsWith("\n");
                out.append(comments)
                        .append(runsOn ? "\n" : "")
                        .append(gap.group())
                        .append(statement);
                comments.setLength(0);
            }
        }
        return out.append(comments).toString();
    }

    private static int statementEnd(String script, int start) {
        Matcher end = END.matcher(script).region(start, script.length());
        while (end.find()) {
            if (end.group().equals(";")) {
                return end.end();
            }
        }
        return script.length();
    }
}
