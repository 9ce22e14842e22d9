package io.dtmigrate.rehearse;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.compiler.Compilation;
import io.dtmigrate.compiler.CompiledColumns;
import io.dtmigrate.compiler.Compiler;
import io.dtmigrate.diag.Code;
import io.dtmigrate.diag.Finding;
import io.dtmigrate.diag.InputCode;
import io.dtmigrate.diag.Level;
import io.dtmigrate.diag.NeighbourCode;
import io.dtmigrate.diag.QueryCode;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.diag.TemplateCode;
import io.dtmigrate.input.Script;
import io.dtmigrate.input.load.Inputs;
import io.dtmigrate.jdbc.Database;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.settings.Settings;
import io.dtmigrate.source.IoErrors;
import io.dtmigrate.source.SourceFile;
import io.dtmigrate.source.UnusableException;
import io.dtmigrate.support.Secrets;
import io.dtmigrate.translate.ProjectContext;
import io.dtmigrate.translate.Translated;
import io.dtmigrate.translate.TranslatedProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs a Snowflake project on embedded DuckDB.
 *
 * @param settings with DuckDB as the target
 * @param query Snowflake SQL to answer at the end
 * @param keep where to save the database; it must not exist
 */
public record Rehearsal(
        List<Path> inputs,
        Settings settings,
        @Nullable Path data,
        @Nullable String query,
        @Nullable Path keep,
        List<String> selection,
        @Nullable RowOptions rows) {
    private static final String QUERY_FILE = "--query";
    private static final Set<Code> ABOUT_VALUES = Set.of(
            StatementCode.OPTION_LOST,
            StatementCode.POLICY_LOST,
            StatementCode.OVERRIDE_STALE,
            NeighbourCode.SESSION_SETTING);

    public RehearsalResult run() {
        if (keep != null && Files.exists(keep)) {
            throw new UnusableException("--keep " + keep + " exists already. Remove it, or choose another name.");
        }
        if (keep != null && !Files.isDirectory(keep.toAbsolutePath().resolveSibling("."))) {
            throw new UnusableException("--keep " + keep + " is not in a folder that exists");
        }
        if (data != null && !Files.isDirectory(data)) {
            throw new UnusableException("--data " + data + " is not a folder");
        }
        List<Finding> inputFindings = new ArrayList<>();
        List<Script> scripts =
                new ArrayList<>(Inputs.load(inputs, settings, new CompiledColumns(settings), inputFindings::add));
        if (query != null) {
            scripts.add(Script.plain(SourceFile.of(QUERY_FILE, query)));
        }

        try {
            Path scratch = Files.createTempDirectory("dtmigrate-").toRealPath();
            try {
                return runIn(scratch, scripts, inputFindings);
            } finally {
                FileUtils.deleteQuietly(scratch.toFile());
            }
        } catch (IOException e) {
            throw new UnusableException("the rehearsal's files cannot be read or written: " + IoErrors.reason(e), e);
        } catch (SQLException e) {
            throw new UnusableException("DuckDB failed: " + Sandbox.reason(e), e);
        }
    }

    private RehearsalResult runIn(Path scratch, List<Script> scripts, List<Finding> inputFindings)
            throws IOException, SQLException {
        Path folder = data == null ? null : data.toRealPath();
        DataFiles files = new DataFiles(folder, scratch);
        Compilation compiled = Compiler.compile(scripts, inputFindings, settings);
        Map<ObjectId, Columns> guessed = GuessedColumns.of(compiled.project(), name -> Tables.isMissing(name, files));
        if (!guessed.isEmpty()) {
            compiled = Compiler.compile(scripts, inputFindings, settings, guessed);
        }
        if (!guessed.isEmpty() && rows != null) {
            guessed = new GeneratedSources(compiled.project(), rows).typed(guessed);
            compiled = Compiler.compile(scripts, inputFindings, settings, guessed);
        }
        TranslatedProject project = compiled.project();
        GeneratedSources generated = rows == null ? null : new GeneratedSources(project, rows);
        MadeUpRows madeUp = null;
        Translated asked = asked(project);
        Path database = scratch.resolve("dtmigrate_rehearsal.duckdb");
        List<String> remarks = new ArrayList<>();
        List<RehearsalResult.Table> tables;
        RehearsalResult.Result result;
        Map<ObjectId, List<String>> keys = generated == null ? Map.of() : generated.keysToMeet(files);
        if (generated != null && !keys.isEmpty()) {
            try (Sandbox plain = new Sandbox(database, false, folder, settings)) {
                runner(project, plain, files, null).fillOnly(keys.keySet());
                keys.forEach((table, columns) -> generated.meet(table, columns, plain));
            }
        }
        try (Sandbox sandbox = new Sandbox(database, keep != null, folder, settings)) {
            RehearsalRunner runner = runner(project, sandbox, files, generated);
            tables = runner.play(asked, selection);
            remarks.addAll(runner.unplacedWrites());
            result = asked == null ? null : answer(asked, runner, sandbox, remarks);
            if (rows != null && generated != null) {
                RowOptions.Remote remote = rows.remote();
                ReferenceTables reference = new ReferenceTables(project, sandbox);
                madeUp = new MadeUpRows(
                        rows,
                        generated.filled(),
                        remote == null ? Map.of() : onTarget(remote, scripts, reference, tables, generated.filled()));
            }
        }
        if (keep != null) {
            Files.move(database, keep);
        }
        files.unused().forEach(file -> remarks.add(file.getFileName() + " is named after no table that can be loaded"));
        boolean failed = !remarks.isEmpty()
                || tables.stream()
                        .anyMatch(table ->
                                table.error() != null || !table.skipped().isEmpty());
        failed |= madeUp != null && madeUp.verdicts().values().stream().anyMatch(TableVerdict::needsAttention);
        if (rows != null && rows.remote() != null && settings.overrides() != null) {
            remarks.add("note: overrides name real tables, so the target built the translations in their place");
        }
        if (generated != null && generated.unread() > 0) {
            remarks.add("note: " + generated.unread() + " tables that no statement reads got no made-up rows");
        }
        remarks.addAll(0, doubts(compiled));
        files.notUtf8()
                .forEach(file -> remarks.add("warning: " + file.getFileName()
                        + " is not valid UTF-8, so its letters outside ASCII are a guess"));
        guessed.forEach((table, columns) -> remarks.add(guess(table, columns)));
        return new RehearsalResult(tables, result, remarks, failed, madeUp);
    }

    private static RehearsalRunner runner(
            TranslatedProject project, Sandbox sandbox, DataFiles files, @Nullable GeneratedSources generated) {
        ProjectContext context = project.context();
        Tables tables = new Tables(context, sandbox, files, generated);
        return new RehearsalRunner(project, sandbox, tables, context.assumed());
    }

    private static Map<String, TableVerdict> onTarget(
            RowOptions.Remote remote,
            List<Script> scripts,
            ReferenceTables reference,
            List<RehearsalResult.Table> tables,
            Set<String> filled)
            throws SQLException {
        ProjectContext rehearsed = reference.project().context();
        Settings moved = remote.settings().movedTo(ScratchSchema.renames(rehearsed.linked(), remote.schema()));
        TranslatedProject project =
                Compiler.compile(scripts, List.of(), moved, rehearsed.assumed()).project();
        try (Database database = remote.connection().get();
                ScratchSchema schema =
                        new ScratchSchema(database, project.context().target(), remote.schema())) {
            return new TargetTrial(reference, project, schema, filled).run(tables);
        }
    }

    private static String guess(ObjectId table, Columns columns) {
        return "the columns of " + table.text() + " are guessed: "
                + columns.fields().stream()
                        .map(field -> field.key() + " " + field.type().describe())
                        .collect(Collectors.joining(", "));
    }

    private @Nullable Translated asked(TranslatedProject project) {
        List<Translated> statements = project.statements().stream()
                .filter(statement -> statement.named().location().file().path().equals(QUERY_FILE))
                .toList();
        if (query != null
                && (statements.size() != 1 || statements.get(0).named().head().verb() != Verb.SELECT)) {
            throw new UnusableException("--query must be one SELECT");
        }
        return statements.isEmpty() ? null : statements.get(0);
    }

    private static RehearsalResult.@Nullable Result answer(
            Translated asked, RehearsalRunner runner, Sandbox sandbox, List<String> remarks) {
        String failure = runner.refusal(asked);
        try {
            if (failure == null) {
                return sandbox.query(asked.sql());
            }
        } catch (SQLException e) {
            failure = Sandbox.reason(e);
        }
        remarks.add("the query failed: " + failure);
        return null;
    }

    /** The warnings that DuckDB's values can differ from Snowflake's, and the input that could not be read. */
    private static List<String> doubts(Compilation compiled) {
        Stream<Finding> ofStatements = compiled.project().statements().stream()
                .filter(statement -> statement.named().head().verb() != Verb.SELECT
                        || statement.named().location().file().path().equals(QUERY_FILE))
                .flatMap(statement -> statement.findings().stream())
                .filter(Rehearsal::isAboutValues);
        return Stream.concat(
                        compiled.findings().stream()
                                .filter(finding -> finding.level() == Level.ERROR || isAboutValues(finding)),
                        ofStatements)
                .map(finding -> RehearsalRunner.place(finding.at())
                        + finding.code().entry().id() + ": " + Secrets.hide(finding.message()))
                .toList();
    }

    private static boolean isAboutValues(Finding finding) {
        Code code = finding.code();
        return finding.level() == Level.WARNING
                && (code instanceof QueryCode
                        || code instanceof TemplateCode
                        || code instanceof InputCode
                        || ABOUT_VALUES.contains(code));
    }
}
