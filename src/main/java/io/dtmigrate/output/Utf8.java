package io.dtmigrate.output;

import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** Encodes a text in small steps, so that a large one is never in memory twice. */
final class Utf8 {
    private static final int STEP = 1 << 16;

    /** Takes the bytes of each step. */
    interface Sink {
        void take(byte[] bytes) throws IOException;
    }

    private Utf8() {}

    static void encode(String text, Sink sink) throws IOException {
        int start = 0;
        while (start < text.length()) {
            int end = Math.min(start + STEP, text.length());
            end -= end < text.length() && Character.isHighSurrogate(text.charAt(end - 1)) ? 1 : 0;
            sink.take(text.substring(start, end).getBytes(StandardCharsets.UTF_8));
            start = end;
        }
    }
}
