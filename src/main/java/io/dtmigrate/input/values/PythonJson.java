package io.dtmigrate.input.values;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes JSON with the spacing and the escapes of Python's {@code json.dumps}, since the text ends up in SQL. */
public final class PythonJson {
    private final StringBuilder out = new StringBuilder();
    private final boolean sortKeys;
    private final String indent;

    private PythonJson(boolean sortKeys, String indent) {
        this.sortKeys = sortKeys;
        this.indent = indent;
    }

    /** With an empty indent, all is on one line. */
    public static String of(Object value, boolean sortKeys, String indent) {
        PythonJson json = new PythonJson(sortKeys, indent);
        json.write(value, 0);
        return json.out.toString();
    }

    private void write(Object value, int depth) {
        Values.checkSize(out.length());
        if (value instanceof Map<?, ?> map) {
            List<Map.Entry<?, ?>> entries = new ArrayList<>(map.entrySet());
            if (sortKeys) {
                entries.sort((a, b) -> Values.compare(a.getKey(), b.getKey()));
            }
            out.append('{');
            for (int i = 0; i < entries.size(); i++) {
                separate(i, depth + 1);
                Object key = entries.get(i).getKey();
                quote(key instanceof String text ? text : scalar(key));
                out.append(": ");
                write(entries.get(i).getValue(), depth + 1);
            }
            close(entries.size(), depth, '}');
        } else if (value instanceof List<?> list && !(list instanceof PythonSet)) {
            out.append('[');
            for (int i = 0; i < list.size(); i++) {
                separate(i, depth + 1);
                write(list.get(i), depth + 1);
            }
            close(list.size(), depth, ']');
        } else if (value instanceof String text) {
            quote(text);
        } else {
            out.append(scalar(value));
        }
    }

    private void separate(int index, int depth) {
        out.append(index == 0 ? "" : indent.isEmpty() ? ", " : ",").append(margin(depth));
    }

    private void close(int size, int depth, char bracket) {
        out.append(size == 0 ? "" : margin(depth)).append(bracket);
    }

    private String margin(int depth) {
        Values.checkSize((long) indent.length() * depth);
        return indent.isEmpty() ? "" : "\n" + indent.repeat(depth);
    }

    private static String scalar(Object value) {
        if (value instanceof Number || value instanceof Boolean) {
            return Printing.text(value).toLowerCase(Locale.ROOT);
        }
        if (value == None.NONE) {
            return "null";
        }
        throw Values.expected("a value that JSON can hold", value);
    }

    private void quote(String text) {
        out.append('"');
        for (int i = 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            int escape = "\"\\\n\r\t\b\f".indexOf(letter);
            if (escape >= 0) {
                out.append('\\').append("\"\\nrtbf".charAt(escape));
            } else if ((letter < ' ' || letter > '~') && !Unknown.isMark(letter)) {
                out.append(String.format(Locale.ROOT, "\\u%04x", (int) letter));
            } else {
                out.append(letter);
            }
        }
        out.append('"');
    }
}
