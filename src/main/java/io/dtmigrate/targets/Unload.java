package io.dtmigrate.targets;

import io.dtmigrate.ast.Node;

/**
 * A COPY INTO a stage, in target terms.
 *
 * @param files the stage, and as its path the folder and the start of each file's name
 * @param overwrites whether it may replace the files of an earlier run
 * @param single whether it writes one file
 */
public record Unload(Load.Files files, Node query, FileFormat format, boolean overwrites, boolean single) {
    /** With a slash at its end; empty for the top of the stage. */
    public String folder() {
        return files.path().substring(0, files.path().lastIndexOf('/') + 1);
    }

    /** What the name of each file starts with. */
    public String prefix() {
        return folder().equals(files.path()) ? "data" : files.path().substring(folder().length());
    }
}
