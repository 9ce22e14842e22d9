package io.dtmigrate.output;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.apache.commons.io.function.Uncheck;

/** The checksum by which we notice that a file was edited. Two CRCs are much faster than a cryptographic hash. */
final class Checksum {
    private static final int CHUNK = 1 << 16;

    private final CRC32 first = new CRC32();
    private final CRC32C second = new CRC32C();
    private final OutputStream sink =
            new CheckedOutputStream(new CheckedOutputStream(OutputStream.nullOutputStream(), first), second);

    private Checksum() {}

    static String of(Path file) throws IOException {
        Checksum sum = new Checksum();
        Files.copy(file, sum.sink);
        return sum.digits();
    }

    /** The checksum of the file that {@link #write} makes of this text. */
    static String of(String text) {
        Checksum sum = new Checksum();
        Uncheck.run(() -> write(text, sum.sink));
        return sum.digits();
    }

    /** Writes UTF-8, and closes the stream. A large text goes in parts, so that it is never in memory twice. */
    static void write(String text, OutputStream out) throws IOException {
        try (out) {
            for (int start = 0, end; start < text.length(); start = end) {
                end = Math.min(text.length(), start + CHUNK);
                end += end < text.length() && Character.isHighSurrogate(text.charAt(end - 1)) ? 1 : 0;
                out.write(text.substring(start, end).getBytes(StandardCharsets.UTF_8));
            }
        }
    }

    private String digits() {
        return HexFormat.of().toHexDigits((first.getValue() << 32) | second.getValue());
    }
}
