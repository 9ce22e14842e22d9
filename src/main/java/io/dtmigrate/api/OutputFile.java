package io.dtmigrate.api;

/**
 * A generated file.
 *
 * @param path relative to the output folder, with forward slashes
 * @param content with any credentials that the input has
 */
public record OutputFile(String path, String content) {
    /** Leaves out the SQL, so that logging a result logs no credential. */
    @Override
    public String toString() {
        return path;
    }
}
