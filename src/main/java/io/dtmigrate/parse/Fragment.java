package io.dtmigrate.parse;

import io.dtmigrate.source.Location;
import io.dtmigrate.source.SourceFile;

/**
 * The text of one statement, or of something else that stands between statements.
 *
 * @param end the offset after its last token
 * @param after the offset after its semicolon; {@code end} if it has none
 */
public record Fragment(SourceFile file, int start, int end, int after, Head head) {
    /** Singdata's own limit, and five times Snowflake's. */
    public static final int MAX_LENGTH = 5 << 20;

    public boolean isTooLong() {
        return end - start > MAX_LENGTH;
    }

    /** The offset of its semicolon, or of the {@code ->>} that ends it; {@code end} if it has neither. */
    public int terminator() {
        return after == end ? end : after - (file.text().charAt(after - 1) == ';' ? 1 : "->>".length());
    }

    /** With its semicolon. */
    public String text() {
        return file.text().substring(start, after);
    }

    public Location location() {
        return file.locate(start, end);
    }

    public Tokens tokens() {
        return Scanner.between(file, start, end);
    }
}
