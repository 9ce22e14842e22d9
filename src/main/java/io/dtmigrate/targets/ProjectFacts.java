package io.dtmigrate.targets;

import io.dtmigrate.settings.TableFormat;
import org.jspecify.annotations.Nullable;

/**
 * What a target may ask about the whole project before it chooses its own settings.
 *
 * @param usesIceberg whether the project has Iceberg tables or catalogs
 * @param tasksChangeRows whether a task has an UPDATE, a DELETE or a MERGE
 * @param tableFormat the one that the user chose
 */
public record ProjectFacts(
        boolean usesIceberg,
        boolean tasksChangeRows,
        @Nullable TableFormat tableFormat) {}
