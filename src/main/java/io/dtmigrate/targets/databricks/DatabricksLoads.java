package io.dtmigrate.targets.databricks;

import io.dtmigrate.ast.Expr.Literal;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.ObjectName;
import io.dtmigrate.ast.Src;
import io.dtmigrate.diag.NeighbourCode;
import io.dtmigrate.diag.StatementCode;
import io.dtmigrate.print.Printed;
import io.dtmigrate.rewrite.Reporter;
import io.dtmigrate.targets.FileFormat;
import io.dtmigrate.targets.Forms;
import io.dtmigrate.targets.Load;
import io.dtmigrate.targets.LoadDdl;
import io.dtmigrate.targets.LoadReader;
import io.dtmigrate.targets.Unload;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Databricks' volumes and COPY INTO. That takes globs and no WHERE, so a load with a PATTERN is an INSERT from read_files. */
final class DatabricksLoads implements LoadDdl {
    private static final VolumeFiles FILES = new VolumeFiles();

    @Override
    public List<Node> storage(Ident name, String role, Reporter reporter) {
        reporter.report(
                NeighbourCode.LOGIN_NEEDED,
                Src.NONE,
                "Databricks reaches a bucket through a storage credential and an external location",
                "Create both in Unity Catalog, and then accept this error in dtmigrate.yml.");
        return List.of();
    }

    @Override
    public List<Node> internalStage(ObjectName name, Reporter reporter) {
        return List.of(Form.of("CREATE VOLUME IF NOT EXISTS $1", name));
    }

    @Override
    public List<Node> externalStage(
            ObjectName name, String url, @Nullable Ident integration, boolean watched, Reporter reporter) {
        Forms.loadDiffers(
                reporter,
                "this works once an external location covers the URL, and only if no other volume overlaps it",
                "Create that location in Unity Catalog. Credentials are never copied.");
        return List.of(Form.of("CREATE EXTERNAL VOLUME IF NOT EXISTS $1 LOCATION $2", name, Literal.of(url)));
    }

    @Override
    public LoadReader reader() {
        return FILES;
    }

    @Override
    public List<Node> load(Load load, Reporter reporter) {
        Load.Files files = load.files();
        if (!isVolume(files, reporter)) {
            return List.of();
        } else if (load.row().values().isEmpty()) {
            refuse(reporter, "a load on Databricks needs the table's columns", "Add its CREATE TABLE to the input.");
            return List.of();
        }
        if (load.purges()) {
            Forms.loadDiffers(reporter, "PURGE is left out, so the files stay", "Delete them by a rule of the bucket.");
        }
        if (load.goesOn()) {
            Forms.loadDiffers(reporter, "a bad value stops the whole load", "Mend or move its file, and load again.");
        }
        if (!files.isInFolder()) {
            Forms.loadDiffers(
                    reporter,
                    "the path is read as one file or folder, where Snowflake also loads others whose names start so",
                    "If it is a folder, end it with a slash.");
        }
        // COPY INTO matches values to columns by name.
        if (load.columns().isEmpty()
                || !files.pattern().isEmpty()
                || load.row().elements() != null
                || load.row().isNumbered()) {
            return insert(load, reporter);
        }
        if (!load.forced()) {
            Forms.loadDiffers(
                    reporter,
                    "Databricks skips a file that it has loaded, also after that file is changed or the table is truncated",
                    "Give each new file a new name.");
        }
        return List.of(copy(load));
    }

    private static boolean isVolume(Load.Files files, Reporter reporter) {
        if (files.stage() == null || files.ofTable()) {
            refuse(reporter, "Databricks has no volume for a user or a table", "Use a named stage.");
        } else if (files.stage().parts().size() < 3) {
            refuse(reporter, "the path of a volume needs its catalog and schema", "Pass --database and --schema.");
        }
        return !reporter.hasErrors();
    }

    private static Form copy(Load load) {
        List<Form> named = IntStream.range(0, load.columns().size())
                .mapToObj(at -> Form.of(
                        "$1 AS $2",
                        load.row().values().get(at),
                        load.columns().get(at).detached()))
                .toList();
        List<Literal> names = load.files().names().stream().map(Literal::of).toList();
        Map<String, String> options = options(load);
        if (names.isEmpty()) {
            options.put("recursiveFileLookup", "true");
        }
        return Form.of(
                "COPY INTO $1\nFROM (SELECT $2\n  FROM $3)\nFILEFORMAT = $4\n$5\nFORMAT_OPTIONS ($6)\n$7",
                load.table(),
                named,
                source(load.files()),
                load.format().kind().reader(),
                names.isEmpty() ? null : Form.of("FILES = ($1)", names),
                pairs(options),
                load.forced() ? Form.of("COPY_OPTIONS ('force' = 'true')") : null);
    }

    private static Literal source(Load.Files files) {
        return Literal.of(VolumeFiles.folder(files) + files.path());
    }

    /** Fields by position keep the names {@code _c0} and so on only if the header is skipped unread. */
    private static Map<String, String> options(Load load) {
        Map<String, String> options = load.format().options();
        if (!load.format().kind().isText()) {
            options.put("mergeSchema", "true");
        } else if (!load.row().fields().isEmpty()) {
            options.put("header", "false");
            if (load.format().hasHeader()) {
                options.put("skipRows", "1");
            }
        }
        return options;
    }

    private static List<Form> pairs(Map<String, String> options) {
        return options.entrySet().stream()
                .map(option -> Form.of("$1 = $2", Literal.of(option.getKey()), text(option.getValue())))
                .toList();
    }

    /** A reader could not see a control character. */
    private static Node text(String value) {
        return value.matches("[\0\1\2]")
                ? new Printed(Src.NONE, "'\\u000" + (int) value.charAt(0) + "'")
                : Literal.of(value);
    }

    private static List<Node> insert(Load load, Reporter reporter) {
        List<Form> tests = load.files().anywhere().tests(FILES.path(load.files()));
        if (load.scheduled() && !load.forced()) {
            return Stream.concat(load.ledger().open(load.scheduled()).stream(), newFilesOnly(load, tests).stream())
                    .toList();
        } else if (!load.forced()) {
            Forms.mayLoadTwice(reporter);
        }
        return List.of(load.insert(select(load, tests)));
    }

    private static Form select(Load load, List<Form> tests) {
        List<Node> arguments = new ArrayList<>(List.of(source(load.files())));
        Map<String, String> options = options(load);
        options.put("format", load.format().kind().reader().toLowerCase(Locale.ROOT));
        if (!load.row().fields().isEmpty()) {
            options.put(
                    "schema",
                    IntStream.rangeClosed(1, load.row().fields().size())
                            .mapToObj(position -> FILES.field(position).text() + " STRING")
                            .collect(Collectors.joining(", ")));
        } else if (load.format().kind().isText()) {
            options.put("inferColumnTypes", "false");
        }
        options.put("schemaEvolutionMode", "none");
        options.forEach((key, value) -> arguments.add(Form.of("$1 => $2", Ident.of(key), text(value))));
        Node elements = load.row().elements();
        return Form.of(
                "SELECT $1\nFROM read_files($2)\n$3\n$4",
                load.row().values(),
                arguments,
                elements == null
                        ? null
                        : Form.of("LATERAL VIEW EXPLODE(CAST($1 AS ARRAY<VARIANT>)) e AS $2", elements, Load.ELEMENT),
                tests.isEmpty() ? null : Form.of("WHERE $1", Forms.all(tests)));
    }

    /** The ledger names the files before they are loaded, so that a crash cannot lead to a second load. */
    private static List<Node> newFilesOnly(Load load, List<Form> tests) {
        ObjectName ledger = load.ledger().name();
        String unfinished = "An earlier load broke off. In " + load.ledger().title()
                + ", set finished for the files whose rows are in the table, and delete the other unfinished rows.";
        // Another job may be loading other files into the same table.
        Literal own =
                Literal.of((source(load.files()).value() + " " + load.files().pattern()).strip());
        Form open = Form.of("source = $1 AND NOT finished", own);
        return List.of(
                Form.of("SELECT ASSERT_TRUE(COUNT(*) = 0, $1) FROM $2 WHERE $3", Literal.of(unfinished), ledger, open),
                Form.of(
                        "INSERT INTO $1\nSELECT $5, _metadata.file_path, $2, FALSE\nFROM read_files($3, format => 'binaryFile')\n$4"
                                + "\nEXCEPT\nSELECT $5, path, modified, FALSE FROM $1",
                        ledger,
                        FILES.modified(),
                        source(load.files()),
                        tests.isEmpty() ? null : Form.of("WHERE $1", Forms.all(tests)),
                        own),
                // A variable is a constant to the planner, which so opens no other file.
                Form.of("DECLARE OR REPLACE VARIABLE new_files ARRAY<STRING>"),
                Form.of("SET VARIABLE new_files = (SELECT COLLECT_LIST(path) FROM $1 WHERE $2)", ledger, open),
                load.insert(select(load, List.of(Form.of("ARRAY_CONTAINS(session.new_files, _metadata.file_path)")))),
                Form.of("UPDATE $1 SET finished = TRUE WHERE $2", ledger, open));
    }

    /** Databricks empties the folder that it writes to, so the files get one of their own, named as they would start. */
    @Override
    public List<Node> unload(Unload unload, Reporter reporter) {
        if (!isVolume(unload.files(), reporter)) {
            return List.of();
        } else if (!unload.overwrites() || unload.single()) {
            refuse(
                    reporter,
                    "an unload on Databricks writes a folder of files, and replaces that of an earlier run",
                    "If that will do, write OVERWRITE = TRUE, with no SINGLE and no INCLUDE_QUERY_ID.");
            return List.of();
        }
        String folder = VolumeFiles.folder(unload.files()) + unload.folder() + unload.prefix() + "_0";
        Map<String, String> options = unload.format().writeOptions();
        if (unload.format().kind() == FileFormat.Kind.CSV) {
            options.put(
                    "compression",
                    unload.format().compression().isEmpty()
                            ? "none"
                            : unload.format().compression());
            options.put("ignoreLeadingWhiteSpace", "false");
            options.put("ignoreTrailingWhiteSpace", "false");
        }
        return List.of(Form.of(
                "INSERT OVERWRITE DIRECTORY $1\nUSING $2 $3\n$4",
                Literal.of(folder),
                unload.format().kind().reader(),
                options.isEmpty() ? null : Form.of("OPTIONS ($1)", pairs(options)),
                unload.query()));
    }

    private static void refuse(Reporter reporter, String message, String hint) {
        reporter.report(StatementCode.NO_EQUIVALENT, Src.NONE, message, hint);
    }
}
