package io.dtmigrate.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One statement of the input, and what became of it.
 *
 * @param kind its first words, such as {@code create_dynamic_table}
 * @param object the Snowflake name of what it creates or changes
 * @param source its Snowflake text, with any credentials
 * @param output its target text, with any credentials; empty unless it was translated
 * @param blockedBy what must be settled before it can run: object names, placeholders and policies
 * @param diagnostics those of {@link Translation#diagnostics} that are about this statement alone
 * @param finalName the name that its object has at the end of the history; null if that object does not last
 * @param superseded whether later history undoes it, so that it needs no work
 * @param templateLines for each line of {@code source}, the line of the file that it was rendered from; empty for a plain file
 */
public record Statement(
        String file,
        int line,
        int endLine,
        String kind,
        @Nullable String object,
        Status status,
        String source,
        String output,
        List<String> blockedBy,
        List<Diagnostic> diagnostics,
        @Nullable String finalName,
        boolean superseded,
        List<Integer> templateLines) {
    /** One in a plain file, whose object lasts under the same name. */
    public Statement(
            String file,
            int line,
            int endLine,
            String kind,
            @Nullable String object,
            Status status,
            String source,
            String output,
            List<String> blockedBy,
            List<Diagnostic> diagnostics) {
        this(
                file,
                line,
                endLine,
                kind,
                object,
                status,
                source,
                output,
                blockedBy,
                diagnostics,
                object,
                false,
                List.of());
    }

    /** Leaves out the SQL, so that logging a result logs no credential. */
    @Override
    public String toString() {
        return file + ":" + line + ": " + kind + (object == null ? "" : " " + object) + " " + status;
    }
}
