package io.dtmigrate.output;

import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** Two CRCs notice an edit as well as a digest does, at a fraction of its time, and forgery is no concern. */
final class Checksum {
    private final CRC32 first = new CRC32();
    private final CRC32C second = new CRC32C();

    private Checksum() {}

    static String of(InputStream content) throws IOException {
        Checksum sum = new Checksum();
        byte[] buffer = new byte[4096];
        for (int count = content.read(buffer); count >= 0; count = content.read(buffer)) {
            sum.add(buffer, count);
        }
        return sum.digits();
    }

    static String of(String content) throws IOException {
        Checksum sum = new Checksum();
        Utf8.encode(content, bytes -> sum.add(bytes, bytes.length));
        return sum.digits();
    }

    private void add(byte[] bytes, int count) {
        first.update(bytes, 0, count);
        second.update(bytes, 0, count);
    }

    private String digits() {
        return HexFormat.of().toHexDigits((first.getValue() << 32) | second.getValue());
    }
}
