package io.dtmigrate.translate;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The translated body of a task, or a load that needs a script.
 *
 * @param newFiles SQL that ends in a list of files, if the statements must run once for each
 * @param afterwards what runs once those files are loaded
 */
public record TaskJob(List<String> statements, @Nullable String newFiles, List<String> afterwards) {}
