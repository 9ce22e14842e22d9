package io.dtmigrate.print;

/** Writes comments so that every target reads them as comments, and as nothing more. */
public final class Comments {
    private static final int LONGEST_TEXT = LineBreaker.LIMIT - "-- ".length();

    private Comments() {}

    /** Any text as line comments, with no newline at the end. */
    public static String of(String text) {
        StringBuilder out = new StringBuilder(text.length() + text.length() / 8 + 4);
        int start = 0;
        while (start <= text.length()) {
            int end = start;
            while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
                end++;
            }
            out.append(start == 0 ? "" : "\n").append(end == start ? "--" : "-- ");
            line(text, start, end, out);
            start = end + 1;
        }
        return out.toString();
    }

    /** A message of ours as line comments that are not too long. Its later lines are indented. */
    public static String wrapped(String message) {
        StringBuilder text = new StringBuilder(message);
        int start = 0;
        while (text.length() - start > LONGEST_TEXT) {
            int newline = text.indexOf("\n", start);
            int space = text.lastIndexOf(" ", start + LONGEST_TEXT);
            if (newline >= 0 && newline <= start + LONGEST_TEXT) {
                start = newline + 1;
            } else {
                int end = space > start + 2 ? space : text.indexOf(" ", start + LONGEST_TEXT);
                if (end < 0) {
                    break;
                }
                text.insert(end, "\n ");
                start = end + 1;
            }
        }
        return of(text.toString());
    }

    /**
     * Copies the whitespace and comments between two tokens, in a form that every target reads: {@code //} becomes
     * {@code --}.
     */
    public static void respell(String text, int from, int to, StringBuilder out) {
        int at = from;
        while (at < to) {
            char c = text.charAt(at);
            if (c == '/' && text.startsWith("/*", at)) {
                int end = text.indexOf("*/", at + 2);
                String body = text.substring(at + 2, end).replace("/*", "/ *");
                // Targets nest comments, and read /*+ as a hint.
                out.append(body.startsWith("+") ? "/* " : "/*").append(body);
                out.append(body.endsWith("/") ? " */" : "*/");
                at = end + 2;
            } else if (c == '-' || c == '/') {
                int newline = text.indexOf('\n', at);
                int end = newline < 0 ? to : Math.min(newline, to);
                line(text, at + 2, end, out.append("--"));
                at = end;
            } else {
                if (c != ';' && c != '\ufeff') {
                    out.append(c == '\n' || c == '\t' ? c : ' ');
                }
                at++;
            }
        }
    }

    static boolean holdsComment(String text, int from, int to) {
        for (int at = from; at < to; at++) {
            if (text.charAt(at) == '-' || text.charAt(at) == '/') {
                return true;
            }
        }
        return false;
    }

    /** A NUL ends the text for some engines, and Spark continues a comment that ends in a backslash. */
    private static void line(String text, int from, int to, StringBuilder out) {
        out.append(text.substring(from, Math.max(from, to)).replace('\0', '\ufffd'));
        out.append(to > from && text.charAt(to - 1) == '\\' ? " " : "");
    }
}
