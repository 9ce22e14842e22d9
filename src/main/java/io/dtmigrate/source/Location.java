package io.dtmigrate.source;

/** A range of characters in one line. Lines and columns count from 1; columns and lengths are in code points. */
public record Location(SourceFile file, int line, int column, int length) {
    @Override
    public String toString() {
        return file.path() + ":" + line + ":" + column;
    }

    /** {@code mart/gold.sql:7}. */
    public String fileAndLine() {
        return file.path() + ":" + line;
    }
}
