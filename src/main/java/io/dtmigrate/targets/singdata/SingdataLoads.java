package io.dtmigrate.targets.singdata;

import io.dtmigrate.ast.Expr.Literal;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Src;
import io.dtmigrate.diag.NeighbourCode;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.targets.Definition;
import io.dtmigrate.targets.Forms;
import io.dtmigrate.targets.Load;
import io.dtmigrate.targets.LoadDdl;
import io.dtmigrate.targets.LoadReader;
import io.dtmigrate.targets.Unload;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Singdata's storage connections, volumes, COPY and pipes. */
final class SingdataLoads implements LoadDdl {
    @Override
    public List<Node> storage(Ident name, String role, Reporter reporter) {
        reporter.report(
                NeighbourCode.LOGIN_NEEDED,
                Src.NONE,
                "a storage connection needs the bucket's region, and an AWS role that trusts Singdata",
                "Finish the template in the output and pass it with --overrides. DESC CONNECTION then shows the external id"
                        + " for the role's trust policy. The instance must run on AWS.");
        return List.of(connection(name, role));
    }

    private static Form connection(Ident name, String role) {
        return Form.of(
                "CREATE STORAGE CONNECTION IF NOT EXISTS $1 TYPE S3 REGION = '<region>' ROLE_ARN = $2",
                name,
                Literal.of(role.isEmpty() ? "<role>" : role));
    }

    @Override
    public List<Node> internalStage(ObjectName name, Reporter reporter) {
        return List.of(Form.of("CREATE VOLUME IF NOT EXISTS $1", name));
    }

    @Override
    public boolean stagesShareNamesWithSchemas() {
        return true;
    }

    @Override
    public List<Node> externalStage(
            ObjectName name, String url, @Nullable Ident integration, boolean watched, Reporter reporter) {
        Ident connection = integration == null ? Ident.of(name.last().text() + "_connection") : integration;
        Form volume = Form.of(
                "CREATE EXTERNAL VOLUME IF NOT EXISTS $1\n  LOCATION $2\n  USING CONNECTION $3\n  $4\n  RECURSIVE = TRUE",
                name,
                Literal.of(url),
                connection,
                watched ? Form.of("DIRECTORY = (ENABLE = TRUE, AUTO_REFRESH = TRUE)") : null);
        if (integration != null) {
            return List.of(volume);
        }
        reporter.report(
                NeighbourCode.LOGIN_NEEDED,
                Src.NONE,
                "a volume on S3 needs a connection, even to a public bucket, and credentials are never copied",
                "Finish the template in the output, and pass it with --overrides. The instance must run on AWS.");
        return List.of(connection(connection, ""), volume);
    }

    @Override
    public List<Node> fileStream(Definition.Mode mode, ObjectName name, ObjectName stage, Reporter reporter) {
        reporter.report(
                StatementCode.EFFECT_DIFFERS,
                Src.NONE,
                "the stream is empty until the bucket's events reach Singdata, and its columns are those of a volume's directory",
                "Set up the notifications as Singdata's manual says, and check the columns that its readers name.");
        return List.of(Form.of("$1 ON VOLUME $2", Forms.create(mode, "STREAM", name), stage));
    }

    @Override
    public LoadReader reader() {
        return new VolumeQuery();
    }

    /** Whether COPY can say it. Otherwise it is an INSERT. */
    private static boolean isCopy(Load load) {
        Load.Row row = load.row();
        return load.fillsAll()
                && row.elements() == null
                && !row.isNumbered()
                && (row.values().isEmpty() || !row.fields().isEmpty());
    }

    /** A job must skip the files that it has loaded, unless it deletes them. */
    private static boolean isFileByFile(Load load) {
        return load.row().namesFile()
                || load.row().isNumbered()
                || !VolumeQuery.canChoose(load.files())
                || (load.scheduled() && !load.forced() && !(load.purges() && isCopy(load)));
    }

    @Override
    public List<Node> newFiles(Load load) {
        return isFileByFile(load) ? VolumeQuery.newFiles(load) : List.of();
    }

    @Override
    public List<Node> load(Load load, Reporter reporter) {
        boolean oneFile = isFileByFile(load);
        reportCompression(load, reporter);
        if (!isCopy(load) && (load.purges() || (load.goesOn() && !oneFile))) {
            Forms.loadDiffers(
                    reporter,
                    "Singdata's COPY cannot say this, so it is an INSERT, which keeps the files and stops at an error",
                    "To keep the COPY, fill every column of the table, in its order.");
        }
        Form statement = isCopy(load) ? copy(load, oneFile) : load.insert(VolumeQuery.select(load, oneFile));
        if (oneFile) {
            return VolumeQuery.recorded(load, statement);
        } else if (VolumeQuery.needsRegexp(load.files())) {
            Forms.loadDiffers(
                    reporter,
                    "files are matched by their whole path in storage, so others with a like path can load too",
                    "List the files first, or name them with FILES.");
        }
        if (!load.forced() && !load.scheduled()) {
            Forms.mayLoadTwice(reporter);
        }
        return List.of(statement);
    }

    private static void reportCompression(Load load, Reporter reporter) {
        if (load.format().kind().isText() && load.format().compression().equals("auto")) {
            Forms.loadDiffers(
                    reporter,
                    "compression is not detected, so the files are read as plain text",
                    "Set COMPRESSION in the file format.");
        }
    }

    /** The script that loads one file at a time must see each failure. */
    private static Form copy(Load load, boolean oneFile) {
        return Form.of(
                "COPY INTO $1\nFROM $2\n$3\n$4",
                load.table(),
                load.row().values().isEmpty()
                        ? VolumeQuery.files(load, oneFile)
                        : Form.of("($1)", VolumeQuery.select(load, oneFile)),
                load.purges() ? "PURGE = TRUE" : null,
                load.goesOn() && !oneFile ? "ON_ERROR = CONTINUE" : null);
    }

    /** Singdata replaces a file of the same name. Its own {@code overwrite} would empty the whole folder. */
    @Override
    public List<Node> unload(Unload unload, Reporter reporter) {
        if (unload.folder().isEmpty() || (unload.single() && !unload.overwrites())) {
            reporter.report(
                    StatementCode.NO_EQUIVALENT,
                    Src.NONE,
                    "an unload on Singdata needs a folder, and replaces a single file that exists",
                    "Write to a folder, as in @stage/out/, and give SINGLE an OVERWRITE = TRUE.");
            return List.of();
        }
        List<Form> options = new ArrayList<>();
        VolumeQuery.withCompression(unload.format().writeOptions(), unload.format())
                .forEach((key, value) -> options.add(Form.of("$1 = $2", key, VolumeQuery.text(value))));
        return List.of(Form.of(
                "COPY INTO $1 SUBDIRECTORY $2\nFROM ($3)\n$4\nfilename_prefix = $5 $6 $7",
                VolumeQuery.volume(unload.files()),
                Literal.of(unload.folder()),
                unload.query(),
                Form.of(
                        "FILE_FORMAT = (TYPE = $1 $2)",
                        unload.format().kind().reader(),
                        options.isEmpty() ? null : Form.sequence(Form.Gap.SPACE, options)),
                Literal.of(unload.prefix()),
                unload.overwrites() ? null : Form.of("include_job_id = 'TRUE'"),
                unload.single() ? "single = true" : null));
    }

    /** A pipe loads a whole volume into every column of its table. */
    @Override
    public boolean hasPipe(Load load) {
        return load.files().isWholeStage() && isCopy(load) && !load.row().namesFile();
    }

    /** The other mode, LIST_PURGE, deletes each file that it loads. */
    @Override
    public List<Node> pipe(ObjectName name, String cluster, Load load, Reporter reporter) {
        reportCompression(load, reporter);
        Forms.loadDiffers(
                reporter,
                "the pipe loads nothing until the bucket's events reach Singdata, and no other pipe may use its volume",
                "Set up the notifications as Singdata's manual says. INGEST_MODE = 'LIST_PURGE' needs none, but deletes"
                        + " each file that it loads.");
        return List.of(Form.of(
                "CREATE PIPE IF NOT EXISTS $1\n  VIRTUAL_CLUSTER = $2\n  INGEST_MODE = 'EVENT_NOTIFICATION'\nAS\n$3",
                name,
                Literal.of(cluster),
                copy(load, false)));
    }

    @Override
    public List<Node> pausePipe(ObjectName name, boolean paused, Reporter reporter) {
        return List.of(Form.of("ALTER PIPE $1 SET PIPE_EXECUTION_PAUSED = $2", name, paused ? "TRUE" : "FALSE"));
    }
}
