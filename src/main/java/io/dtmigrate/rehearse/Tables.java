package io.dtmigrate.rehearse;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.link.Naming;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.settings.Profile;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.source.IoErrors;
import io.dtmigrate.targets.Target;
import io.dtmigrate.translate.ProfiledColumns;
import io.dtmigrate.translate.ProjectContext;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes and fills the sandbox's tables, by their Snowflake names. */
final class Tables {
    private final Naming naming;
    private final Target target;
    private final Settings settings;
    private final Sandbox sandbox;
    private final DataFiles data;
    private final Set<List<String>> schemas = new HashSet<>();
    private final Set<ObjectId> stoodEmpty = new HashSet<>();
    private final @Nullable GeneratedSources generated;

    Tables(ProjectContext project, Sandbox sandbox, DataFiles data, @Nullable GeneratedSources generated) {
        this.generated = generated;
        naming = project.naming();
        target = project.target();
        settings = project.settings();
        this.sandbox = sandbox;
        this.data = data;
    }

    /** Whether a table that the project does not create has no rows from anywhere. */
    static boolean isMissing(ObjectId name, DataFiles data) {
        return !name.isMetadata() && data.of(name).isEmpty() && SampleData.columns(name) == null;
    }

    /** A table that the project never creates comes from a file, is sample data, or is empty with guessed columns. */
    RehearsalResult.Table provide(ObjectId name, @Nullable Columns guessed) {
        Columns sample = data.of(name).isEmpty() ? SampleData.columns(name) : null;
        String failure = "the project does not create it, and --data has no file of its name";
        try {
            ensureSchema(name);
            if (guessed != null) {
                createEmpty(name, guessed);
                if (generated != null) {
                    generated.fill(name, guessed, any -> true, sandbox);
                    return new RehearsalResult.Table(name.text(), false, count(name), null, List.of(name.text()));
                }
                failure += ". An empty table stands in, with guessed columns";
                return new RehearsalResult.Table(name.text(), false, 0L, failure, List.of(name.text()));
            }
            if (sample != null) {
                SampleData.generate(name, sample, naming.parts(name), sandbox);
            }
            failure = isMissing(name, data) ? failure : loadUndeclared(name);
            return new RehearsalResult.Table(
                    name.text(), false, failure == null ? count(name) : null, failure, List.of());
        } catch (SQLException e) {
            return new RehearsalResult.Table(name.text(), false, null, Sandbox.reason(e), List.of());
        }
    }

    /** The translation relies on the profile's columns, so a file is read by them. */
    private @Nullable String loadUndeclared(ObjectId name) throws SQLException {
        Profile.Source source = settings.assume().profile().sources().get(name.text());
        Columns columns = source == null || source.inferred() ? null : ProfiledColumns.ofKnownTypes(name, settings);
        if (columns != null) {
            createEmpty(name, columns);
        }
        return load(name, columns);
    }

    void ensureSchema(ObjectId object) throws SQLException {
        List<String> parts = naming.parts(object);
        List<String> schema = parts.subList(0, parts.size() - 1);
        if (!schema.isEmpty() && schemas.add(schema)) {
            if (schema.size() > 1) {
                sandbox.execute("ATTACH IF NOT EXISTS ':memory:' AS " + Sandbox.name(schema.subList(0, 1)));
            }
            sandbox.execute("CREATE SCHEMA IF NOT EXISTS " + Sandbox.name(schema));
        }
    }

    void createEmpty(ObjectId name, Columns columns) throws SQLException {
        String list = columns.fields().stream()
                .map(field -> Sandbox.DIALECT.quote(field.name().text()) + " "
                        + target.queries().types().apply(field.type()))
                .collect(Collectors.joining(", "));
        ensureSchema(name);
        sandbox.execute("CREATE OR REPLACE TABLE " + Sandbox.name(naming.parts(name)) + " (" + list + ")");
        stoodEmpty.add(name);
    }

    /** Adds the rows of a table's files, or else made-up ones. Returns why that failed, if it did. */
    @Nullable
    String load(ObjectId name, @Nullable Columns declared) {
        for (Path file : data.of(name)) {
            try {
                data.load(
                        file,
                        naming.parts(name),
                        declared,
                        sandbox,
                        target.queries().types());
            } catch (SQLException e) {
                return file.getFileName() + ": " + Sandbox.reason(e);
            } catch (IOException e) {
                return file.getFileName() + " cannot be read: " + IoErrors.reason(e);
            }
        }
        try {
            if (generated != null && declared != null && data.of(name).isEmpty()) {
                generated.fill(name, declared, stoodEmpty::contains, sandbox);
            }
            if (generated != null) {
                generated.finish(name);
            }
            return null;
        } catch (SQLException e) {
            return "its made-up rows cannot be loaded: " + Sandbox.reason(e);
        }
    }

    boolean makesUpRows() {
        return generated != null;
    }

    long count(ObjectId name) throws SQLException {
        return sandbox.count(naming.parts(name));
    }
}
