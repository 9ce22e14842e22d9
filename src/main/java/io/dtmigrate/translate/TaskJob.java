package io.dtmigrate.translate;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The translated body of a task.
 *
 * @param newFiles a query for the files that a load has not read, if the statements must run once for each
 */
public record TaskJob(List<String> statements, @Nullable String newFiles) {}
