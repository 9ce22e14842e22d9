package io.dtmigrate.source;

/** The names of files that one command writes and others read. */
public final class OwnFiles {
    /** Lists the files that {@code translate} wrote into a folder. A folder that has one is never read as input. */
    public static final String OUTPUT_MANIFEST = ".dtmigrate-output";

    public static final String REPORT = "report.json";

    public static final String CHECKS = "checks.sql";

    private OwnFiles() {}
}
