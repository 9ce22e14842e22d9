package io.dtmigrate.translate.objects;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Clause;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.ast.Verb;
import io.dtmigrate.diag.NeighbourCode;
import io.dtmigrate.link.Named;
import io.dtmigrate.link.StagePath;
import io.dtmigrate.link.TaskHistory;
import io.dtmigrate.targets.FileFormat;
import io.dtmigrate.targets.Forms;
import io.dtmigrate.targets.Load;
import io.dtmigrate.targets.LoadDdl;
import io.dtmigrate.targets.LoadReader;
import io.dtmigrate.translate.OtherOptions;
import io.dtmigrate.translate.StatementContext;
import io.dtmigrate.translate.TaskJob;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** COPY INTO a table, by itself or in a task, and the pipe that repeats one. */
public final class Loads {
    private static final Set<String> READ = Set.of(
            "FILE_FORMAT",
            "FILES",
            "PATTERN",
            "ON_ERROR",
            "PURGE",
            "FORCE",
            "MATCH_BY_COLUMN_NAME",
            "INCLUDE_METADATA",
            "AUTO_INGEST",
            "COMMENT",
            "RETURN_FAILED_ONLY",
            "LOAD_UNCERTAIN_FILES",
            "AWS_SNS_TOPIC",
            "INTEGRATION");

    /** What runs a COPY. */
    enum Runner {
        SCRIPT,
        PIPE,
        TASK,

        /** A task that empties the table first, after which Snowflake loads every file again. */
        RELOADING_TASK
    }

    private Loads() {}

    /** A COPY or a CREATE PIPE. The translator is for the statements of a job. */
    public static void translate(
            StatementContext context, Statement.CopyInto copy, Consumer<StatementContext> translator) {
        if (context.head().verb() != Verb.CREATE) {
            copy(context, copy, Runner.SCRIPT);
            return;
        } else if (!context.named.isOn("AUTO_INGEST")) {
            context.manual(
                    "this pipe loads when a client calls Snowflake's API",
                    "Have that client run the COPY, or write its rows through the target's own SDK.");
            return;
        }
        LoadDdl ddl = context.ddl().loads();
        StatementContext trial = context.over(context.tokens, List.of());
        Load load = load(trial, copy, Runner.PIPE);
        if (load != null && !ddl.hasPipe(load)) {
            Tasks.define(context, translator);
            return;
        }
        context.absorb(trial, new Src(0, 0));
        if (load != null) {
            context.emit(ddl.pipe(context.targetName(), context.settings().vcluster(), load, context.reporter));
        }
    }

    static void copy(StatementContext context, Statement.CopyInto copy, Runner runner) {
        Load load = load(context, copy, runner);
        if (load == null) {
            return;
        }
        List<Node> statements = context.ddl().loads().load(load, context.reporter);
        List<Node> listing = context.ddl().loads().newFiles(load);
        if (load.scheduled() && !load.forced()) {
            context.report(
                    NeighbourCode.LOAD_DIFFERS,
                    "the job does not know which files Snowflake has loaded, so its first run loads all that are in the stage",
                    "Start with the table empty. If its rows are moved instead, mark their files as loaded first.");
        }
        if (listing.isEmpty()) {
            context.emit(statements);
            return;
        }
        context.schedule(
                new TaskJob(texts(context, statements), String.join("\n", texts(context, listing)), List.of()));
        if (runner == Runner.SCRIPT) {
            String script = "schedule/" + TaskHistory.loadName(context.linked, context.project.linked()) + ".sh";
            context.report(
                    NeighbourCode.LOAD_SCRIPT,
                    context.targetTitle() + " must run this load once for each file, so it is the script " + script,
                    "Run that script at this point, if the table needs these rows.");
        }
    }

    private static List<String> texts(StatementContext context, List<Node> statements) {
        return statements.stream()
                .map(statement -> context.print(statement).text() + ";")
                .toList();
    }

    /** Null after an error. */
    private static @Nullable Load load(StatementContext context, Statement.CopyInto copy, Runner runner) {
        StagePath place = StagePath.of(copy.from());
        LoadReader reader = context.ddl().loads().reader();
        if (reader == null) {
            Forms.unknown(context.reporter, "COPY INTO");
        }
        if (reader == null || isRefused(context, copy, place)) {
            return null;
        }
        StageFiles stage = new StageFiles(context, place);
        Named definition = stage.definition();
        Load.Files files = stage.files(definition, runner == Runner.PIPE);
        FileFormat format = new FileFormats(context, definition).read(place.path() + files.names() + files.pattern());
        ObjectName table = copy.table().name();
        Columns all = context.cx.environment().columns(table);
        List<Ident> listed = copy.columns();
        boolean fillsAll = listed.isEmpty()
                || (!all.open()
                        && all.keys().equals(listed.stream().map(Ident::key).toList()));
        Columns filled = fillsAll ? all : chosen(all, listed);
        Load.Row row = new LoadFields(context, reader, files, format, filled).row(copy.query());
        OtherOptions.report(context, copy.options(), READ);
        Load load = new Load(
                context.cx.environment().targetName(table),
                listed.isEmpty() && !all.open()
                        ? all.fields().stream().map(Field::name).toList()
                        : listed,
                fillsAll,
                files,
                format.in(zone(context, format, row)),
                row,
                runner != Runner.SCRIPT,
                runner == Runner.RELOADING_TASK || context.named.isOn("FORCE"),
                context.named.isOn("PURGE"),
                goesOn(context, runner));
        return context.reporter.hasErrors() ? null : load;
    }

    /** The zone in which the target must read the timestamps of a text file; empty if it reads none, or none is set. */
    private static String zone(StatementContext context, FileFormat format, Load.Row row) {
        String zoned = context.cx.typeName(Type.of(Type.Kind.LTZ)).name();
        ZoneId zone = context.settings().timezone();
        if (format.kind() != FileFormat.Kind.CSV
                || row.fields().stream()
                        .noneMatch(field ->
                                field.type() != null && field.type().name().equals(zoned))) {
            return "";
        } else if (zone == null) {
            context.report(
                    NeighbourCode.LOAD_DIFFERS,
                    "no zone is set for the timestamps in the files, so the load can fail or shift them",
                    "Pass the account's zone with --timezone.");
        }
        return zone == null ? "" : zone.getId();
    }

    private static boolean isRefused(StatementContext context, Statement.CopyInto copy, StagePath place) {
        if (place.kind() == StagePath.Kind.OTHER) {
            context.manual(
                    "a load has a translation only from a stage", "Create a stage for this place, and load from that.");
        } else if (Clause.find(copy.options(), "VALIDATION_MODE") != null) {
            context.manual(
                    "a load that only validates has no translation", "Select from the files to see how they are read.");
        } else if (context.linked.reads().stream().anyMatch(read -> read.outside())) {
            Iceberg.refusesWrite(context);
        }
        return context.reporter.hasErrors();
    }

    private static Columns chosen(Columns all, List<Ident> names) {
        return Columns.of(names.stream()
                .map(name -> Objects.requireNonNullElse(all.find(name.key()), new Field(name.key(), Type.UNKNOWN)))
                .toList());
    }

    /** Whether the load continues after a bad file. Without ON_ERROR, a pipe does and a COPY does not. */
    private static boolean goesOn(StatementContext context, Runner runner) {
        String action = context.named.text("ON_ERROR").toUpperCase(Locale.ROOT);
        if (action.equals("CONTINUE") || action.startsWith("SKIP_FILE_")) {
            context.report(
                    NeighbourCode.LOAD_DIFFERS,
                    "a bad row keeps its whole file from loading, and not that row alone",
                    "Read the status of each file in the result.");
        }
        return action.isEmpty() ? runner == Runner.PIPE : !action.equals("ABORT_STATEMENT");
    }

    public static boolean alterPipe(StatementContext context) {
        List<Clause> settings = context.named.clauses();
        if (settings.size() != 1 || !settings.get(0).key().equals("PIPE_EXECUTION_PAUSED")) {
            return false;
        }
        context.emit(context.ddl()
                .loads()
                .pausePipe(context.targetName(), context.named.isOn("PIPE_EXECUTION_PAUSED"), context.reporter));
        return true;
    }
}
