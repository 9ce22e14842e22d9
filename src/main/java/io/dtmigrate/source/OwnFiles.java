package io.dtmigrate.source;

/** The names of files that one command writes and others read. */
public final class OwnFiles {
    /** Lists what {@code translate} wrote into a folder, and so marks that folder as no input. */
    public static final String OUTPUT_MANIFEST = ".dtmigrate-output";

    public static final String REPORT = "report.json";

    private OwnFiles() {}
}
