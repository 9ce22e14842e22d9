package io.dtmigrate.settings;

import io.dtmigrate.source.Location;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An entry under {@code accept}: a warning that the user has judged harmless, or an error that is done by hand. With no
 * object, kind or file, it is about a diagnostic that has no object.
 *
 * @param object a name of one to three parts as SQL spells it, in which {@code *} stands for any characters
 * @param kind a statement's kind as {@code report.json} has it, such as {@code grant} or {@code *_task}
 * @param file a glob, as for {@code --exclude}
 * @param place where {@code dtmigrate.yml} has the entry
 */
public record Acceptance(
        String code,
        @Nullable String object,
        @Nullable String kind,
        @Nullable String file,
        String reason,
        Location place) {

    /** Whether {@link #object} fits a Snowflake name, by its last parts. {@code RAW.*} fits all that a schema or a database holds. */
    public boolean fitsObject(String name) {
        return SqlNames.fits(Objects.requireNonNullElse(object, "*"), name);
    }
}
