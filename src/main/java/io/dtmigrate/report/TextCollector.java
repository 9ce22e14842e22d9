package io.dtmigrate.report;

import java.io.Writer;
import java.util.StringJoiner;

/** Gathers a long text in parts, and copies them once, where a {@code StringWriter} would grow by copying. */
public final class TextCollector extends Writer {
    private final StringJoiner parts = new StringJoiner("");

    @Override
    public void write(char[] characters, int offset, int length) {
        parts.add(new String(characters, offset, length));
    }

    @Override
    public void write(String text) {
        parts.add(text);
    }

    @Override
    public void flush() {
        // Nothing is held back.
    }

    @Override
    public void close() {
        // It can still be added to and read.
    }

    @Override
    public String toString() {
        return parts.toString();
    }
}
