package io.dtmigrate.rehearse;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.compiler.CompiledColumns;
import io.dtmigrate.compiler.Compiler;
import io.dtmigrate.compiler.Targets;
import io.dtmigrate.input.Script;
import io.dtmigrate.input.load.Inputs;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.settings.Profile;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.source.IoErrors;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.source.UnusableException;
import io.dtmigrate.translate.ProjectContext;
import io.dtmigrate.translate.Translated;
import io.dtmigrate.translate.TranslatedProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.io.file.PathUtils;

/** Asks questions of a folder of data files, with the project built on them in embedded DuckDB. */
public final class DataFolder {
    private static final String QUERY_FILE = "profile query";

    private interface Work<T> {
        T in(Sandbox sandbox, DataFiles files, Tables tables) throws SQLException;
    }

    private final Settings settings;
    private final Path folder;
    private final List<Script> scripts;

    public DataFolder(List<Path> inputs, Settings settings, Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new UnusableException("--data " + folder + " is not a folder");
        }
        this.settings = Targets.on("duckdb", settings);
        this.folder = folder;
        scripts = Inputs.load(inputs, this.settings, new CompiledColumns(this.settings), finding -> {});
    }

    /** The columns of the tables that have a file. */
    public Map<ObjectId, Profile.Source> columns(List<ObjectId> wanted, Consumer<String> problems) {
        if (wanted.isEmpty()) {
            return Map.of();
        }
        TranslatedProject translated =
                Compiler.compile(scripts, List.of(), settings).project();
        ProjectContext project = translated.context();
        Map<ObjectId, Columns> read = GuessedColumns.of(translated, wanted::contains);
        Set<String> ofAll = read.values().stream()
                .flatMap(columns -> columns.keys().stream())
                .collect(Collectors.toSet());
        return with(project, (sandbox, files, tables) -> {
            Map<ObjectId, Profile.Source> found = new LinkedHashMap<>();
            for (ObjectId table : wanted) {
                String failure = tables.provide(table, null).error();
                if (failure != null) {
                    problems.accept("the columns of " + table.text() + " cannot be read: " + failure);
                    continue;
                }
                List<String> own = read.getOrDefault(table, Columns.UNKNOWN).keys();
                Map<String, String> columns = new LinkedHashMap<>();
                sandbox.texts("DESCRIBE " + Sandbox.name(project.naming().parts(table)))
                        .forEach(row -> columns.put(
                                key(String.valueOf(row.get(0)), own, ofAll), type(String.valueOf(row.get(1)))));
                boolean typed = files.of(table).stream()
                        .allMatch(
                                file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".parquet"));
                found.put(table, new Profile.Source(columns, !typed));
            }
            return found;
        });
    }

    /**
     * Runs Snowflake queries on the finished project.
     *
     * @param answered takes a query's first row
     * @param failed takes why a query has none
     */
    public <T> List<T> answers(
            List<String> queries,
            Function<List<String>, T> answered,
            Function<String, T> failed,
            Consumer<String> problems) {
        if (queries.isEmpty()) {
            return List.of();
        }
        List<Script> all = new ArrayList<>(scripts);
        all.add(Script.plain(SourceFile.of(QUERY_FILE, String.join(";\n", queries))));
        TranslatedProject project = Compiler.compile(all, List.of(), settings).project();
        List<Translated> statements = project.statements();
        return with(project.context(), (sandbox, files, tables) -> {
            RehearsalRunner runner = new RehearsalRunner(project, sandbox, tables, Map.of());
            runner.play(null, List.of()).stream()
                    .filter(table -> table.rows() != null && table.error() != null)
                    .forEach(table -> problems.accept(table.name() + " lacks rows: " + table.error()));
            files.unused()
                    .forEach(file ->
                            problems.accept(file.getFileName() + " is named after no table that can be loaded"));
            List<T> answers = new ArrayList<>();
            for (Translated query : statements.subList(statements.size() - queries.size(), statements.size())) {
                String refusal = runner.refusal(query);
                try {
                    answers.add(
                            refusal != null
                                    ? failed.apply(refusal)
                                    : answered.apply(sandbox.texts(query.sql()).get(0).stream()
                                            .map(Objects::toString)
                                            .toList()));
                } catch (SQLException e) {
                    answers.add(failed.apply(Sandbox.reason(e)));
                }
            }
            return answers;
        });
    }

    private <T> T with(ProjectContext project, Work<T> work) {
        try {
            Path data = folder.toRealPath();
            Path scratch = Files.createTempDirectory("dtmigrate-").toRealPath();
            try (Sandbox sandbox = new Sandbox(scratch.resolve("profile.duckdb"), false, data, settings)) {
                DataFiles files = new DataFiles(data, scratch);
                return work.in(sandbox, files, new Tables(project, sandbox, files, null));
            } finally {
                PathUtils.deleteDirectory(scratch);
            }
        } catch (IOException e) {
            throw new UnusableException("the data's files cannot be read or copied: " + IoErrors.reason(e), e);
        } catch (SQLException e) {
            throw new UnusableException("DuckDB failed: " + Sandbox.reason(e), e);
        }
    }

    /**
     * A file's {@code id} is Snowflake's {@code ID}, unless queries read it as {@code "id"} alone.
     *
     * @param own the columns that they read of its table
     * @param ofAll those that they read of any undeclared table, since a bare name in a join can be either side's
     */
    private static String key(String column, List<String> own, Set<String> ofAll) {
        String bare = Ident.isPlain(column) ? column.toUpperCase(Locale.ROOT) : column;
        Collection<String> read = own.contains(bare) || own.contains(column) ? own : ofAll;
        return read.contains(column) && !read.contains(bare) ? column : bare;
    }

    /** From DuckDB's name of a type to Snowflake's. */
    private static String type(String name) {
        return switch (name) {
            case "TINYINT", "SMALLINT", "INTEGER", "BIGINT", "UTINYINT", "USMALLINT", "UINTEGER" -> "INT";
            case "UBIGINT", "HUGEINT" -> "NUMBER(38,0)";
            case "FLOAT", "DOUBLE" -> "FLOAT";
            case "VARCHAR", "BOOLEAN", "DATE", "TIME" -> name;
            case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS" -> "TIMESTAMP_NTZ";
            case "TIMESTAMP WITH TIME ZONE" -> "TIMESTAMP_LTZ";
            case "JSON" -> "VARIANT";
            case "BLOB" -> "BINARY";
            default -> name.matches("DECIMAL\\(\\d+,\\d+\\)") ? name.replace("DECIMAL", "NUMBER") : "UNKNOWN";
        };
    }
}
