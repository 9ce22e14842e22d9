package io.dtmigrate.api;

import io.dtmigrate.diag.Catalogue;
import io.dtmigrate.source.UnusableException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The way in. No method writes a file or prints, and all may run on many threads at once. A fault in the SQL is a
 * {@link Diagnostic} in the result; an option or an input that cannot be used is a {@link DtMigrateException}.
 */
public final class DtMigrate {
    private DtMigrate() {}

    /** Translates files and folders as one project, in the order given. */
    public static Translation translate(List<Path> inputs, Options options) {
        return withPublicException(() -> TranslationRun.ofFiles(inputs, options.flags.settingsFor(inputs))
                .translation());
    }

    /** Translates Snowflake SQL as a project of one file, {@code input.sql}. */
    public static Translation translateSql(String sql, Options options) {
        return withPublicException(() -> TranslationRun.ofText("input.sql", sql, options.flags.settingsFor(List.of()))
                .translation());
    }

    /** Checks files and folders of Singdata SQL. A diagnostic's file starts with the path that was given. */
    public static List<Diagnostic> validate(List<Path> paths) {
        return withPublicException(() -> Validation.of(paths));
    }

    /** What a code such as {@code DT001} means, or nothing if there is no such code. */
    public static Optional<Explanation> explain(String code) {
        return Catalogue.find(code)
                .map(entry -> new Explanation(
                        entry.id(), Diagnostics.severity(entry.level()), entry.title(), entry.explanation()));
    }

    private static <T> T withPublicException(Supplier<T> work) {
        try {
            return work.get();
        } catch (UnusableException e) {
            throw new DtMigrateException(e);
        }
    }
}
