package io.dtmigrate.input;

import io.dtmigrate.diag.Finding;
import io.dtmigrate.source.Location;
import io.dtmigrate.source.SourceFile;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One file of Snowflake SQL, ready to replay.
 *
 * @param versioned whether it is a versioned migration, in which a DROP takes effect
 * @param rebuilt whether it is a dbt table model, whose table every run fills again
 * @param database the database to start in, as SQL spells it, or null to go on from the previous script
 * @param schema the schema to start in, likewise
 * @param unrendered set when the file is a template that could not be turned into SQL
 * @param shared set for a dbt model, whose macros and hooks other models have too
 * @param project the dbt project that it comes from, where that is to be written again
 */
public record Script(
        SourceFile file,
        boolean versioned,
        boolean rebuilt,
        @Nullable String database,
        @Nullable String schema,
        @Nullable Unrendered unrendered,
        @Nullable Shared shared,
        @Nullable Project project) {
    private static final Set<String> NOT_SQL = Set.of(".csv", ".yml", ".yaml", ".py", ".jinja");

    /**
     * A template that could not be rendered, and why. The whole file is reported as one {@code manual} statement.
     *
     * @param kind the statement kind that it would have had, such as {@code create_dynamic_table}
     * @param object the name of what it would have created, as SQL spells it
     */
    public record Unrendered(String kind, @Nullable String object, Finding reason) {}

    /** A project whose templates can be rendered again. */
    public interface Project {}

    /** Traces findings to the macros and the project-wide hooks that cause them. */
    public interface Shared {
        /** The place of the cause, for a finding of the statement that starts at this offset. */
        Optional<Location> causeOf(Finding finding, int statementStart);
    }

    /** Anything but a dbt model. */
    public Script(
            SourceFile file,
            boolean versioned,
            @Nullable String database,
            @Nullable String schema,
            @Nullable Unrendered unrendered) {
        this(file, versioned, false, database, schema, unrendered, null, null);
    }

    public static Script plain(SourceFile file) {
        return new Script(file, false, null, null, null);
    }

    public Script withFile(SourceFile other) {
        return new Script(other, versioned, rebuilt, database, schema, unrendered, shared, project);
    }

    public Script within(Project owner) {
        return new Script(file, versioned, rebuilt, database, schema, unrendered, shared, owner);
    }

    /** The path of its translation. Output is always SQL, so {@code seeds/a.csv} gives {@code seeds/a.csv.sql}. */
    public String outputPath() {
        String path = file.path();
        String extension = path.substring(Math.max(0, path.lastIndexOf('.'))).toLowerCase(Locale.ROOT);
        return NOT_SQL.contains(extension) ? path + ".sql" : path;
    }

    /** Whether it was made from the CSV file of a dbt seed. */
    public boolean isSeed() {
        return file.path().toLowerCase(Locale.ROOT).endsWith(".csv");
    }
}
