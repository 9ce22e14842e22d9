package io.dtmigrate.targets.singdata;

import io.dtmigrate.ast.Expr.Literal;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Src;
import io.dtmigrate.print.Printed;
import io.dtmigrate.targets.FileFormat;
import io.dtmigrate.targets.Forms;
import io.dtmigrate.targets.Load;
import io.dtmigrate.targets.LoadReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Queries on the files of a volume. They cannot name a row's file, and cannot skip the files that were loaded before. So
 * a script lists the new files, and has cz-cli put each for {@code ${file}} and {@code ${modified}}.
 */
final class VolumeQuery implements LoadReader {
    private static final Node FILE = new Printed(Src.NONE, "'${file}'");
    private static final Node MODIFIED = new Printed(Src.NONE, "${modified}");

    @Override
    public boolean declaresFields() {
        return true;
    }

    @Override
    public Ident field(int position) {
        return Ident.of("c" + position);
    }

    @Override
    public Node path(Load.Files files) {
        return FILE;
    }

    @Override
    public Node modified() {
        return MODIFIED;
    }

    @Override
    public Node rowNumber() {
        return Form.of("ROW_NUMBER() OVER (ORDER BY MONOTONICALLY_INCREASING_ID())");
    }

    @Override
    public @Nullable Node record() {
        return null;
    }

    static Form volume(Load.Files files) {
        return files.stage() == null
                ? Form.of("USER VOLUME")
                : Form.of(files.ofTable() ? "TABLE VOLUME $1" : "VOLUME $1", files.stage());
    }

    static Form select(Load load, boolean oneFile) {
        Load.Row row = load.row();
        return Form.of(
                "SELECT $1\n  FROM $2\n  $3",
                row.values().isEmpty() ? "*" : row.values(),
                files(load, oneFile),
                row.elements() == null
                        ? null
                        : Form.of(
                                "LATERAL VIEW EXPLODE(CAST($1 AS ARRAY<JSON>)) e AS $2", row.elements(), Load.ELEMENT));
    }

    static Form files(Load load, boolean oneFile) {
        List<Form> options = new ArrayList<>();
        withCompression(load.format().options(), load.format())
                .forEach((key, value) -> options.add(Form.of("$1 = $2", Literal.of(key), text(value))));
        return Form.of(
                "$1 $2\n  USING $3 $4\n  $5",
                volume(load.files()),
                load.row().fields().isEmpty()
                        ? null
                        : Form.of("($1)", Forms.typed(load.row().fields())),
                load.format().kind().reader(),
                options.isEmpty() ? null : Form.of("OPTIONS ($1)", options),
                oneFile ? Form.of("FILES ($1)", FILE) : choice(load.files()));
    }

    static Map<String, String> withCompression(Map<String, String> options, FileFormat format) {
        if (format.kind().isText() && !format.compression().matches("auto|")) {
            options.put("compression", format.compression());
        }
        return options;
    }

    /** The manual writes such a control character as an escape, and a reader could not see it otherwise. */
    static Node text(String value) {
        return value.matches("[\1\2]")
                ? new Printed(Src.NONE, "'\\00" + (int) value.charAt(0) + "'")
                : Literal.of(value);
    }

    /** Whether FILES, SUBDIRECTORY or one REGEXP can pick the files. */
    static boolean canChoose(Load.Files files) {
        return files.path().isEmpty() || files.pattern().matches("(\\.\\*[^/|]*)?");
    }

    /** A path is a prefix, so {@code @s/day} also covers {@code day1.csv}, and needs a REGEXP. */
    static boolean needsRegexp(Load.Files files) {
        return !files.pattern().isEmpty() || !files.isInFolder();
    }

    private static @Nullable Form choice(Load.Files files) {
        if (!files.names().isEmpty()) {
            return Form.of("FILES ($1)", files.names().stream().map(Literal::of).toList());
        } else if (!needsRegexp(files)) {
            return files.path().isEmpty() ? null : Form.of("SUBDIRECTORY $1", Literal.of(files.path()));
        }
        String prefix = files.path().isEmpty() ? "" : ".*/" + files.path().replaceAll("[\\\\.\\[\\]()*+?^|]", "\\\\$0");
        return Form.of("REGEXP $1", Literal.of(prefix + (files.pattern().isEmpty() ? ".*" : files.pattern()) + "$"));
    }

    /** A line {@code new:MODIFIED:PATH} for each file to load, and {@code unfinished:...} for each whose load broke off. */
    static List<Node> newFiles(Load load) {
        Load.Files files = load.files();
        List<Form> tests = new ArrayList<>(List.of(Form.of("CAST(size AS BIGINT) > 0")));
        tests.addAll(files.tests(Form.of("relative_path")));
        Form listed = Form.of(
                "SELECT relative_path, UNIX_TIMESTAMP(last_modified_time) AS modified\n  FROM (SHOW $1 DIRECTORY $2)\n  WHERE $3",
                files.stage() == null ? "USER VOLUME" : files.ofTable() ? "TABLE VOLUME" : "VOLUME",
                files.stage() == null ? null : files.stage().detached(),
                Forms.all(tests));
        String line =
                "SELECT DISTINCT CONCAT($1, CAST(f.modified AS STRING), ':', f.relative_path) AS line\nFROM ($2) f\n$3\nORDER BY line";
        Form unread = Form.of(
                "LEFT JOIN $1 l ON l.source = $2 AND l.path = f.relative_path AND l.modified = f.modified\nWHERE l.path IS NULL OR NOT l.finished",
                load.ledger().name(),
                source(files));
        Form query = load.forced()
                ? Form.of(line, Literal.of("new:"), listed, null)
                : Form.of(line, Form.of("IF(l.path IS NULL, 'new:', 'unfinished:')"), listed, unread);
        List<Node> statements =
                new ArrayList<>(keepsLedger(load) ? load.ledger().open(load.scheduled()) : List.of());
        statements.add(query);
        return statements;
    }

    /** The load of one file between its two entries in the ledger, so that a crash cannot lead to a second load. */
    static List<Node> recorded(Load load, Form statement) {
        Literal source = source(load.files());
        return !keepsLedger(load)
                ? List.of(statement)
                : List.of(
                        Form.of(
                                "INSERT INTO $1 VALUES ($2, $3, $4, FALSE)",
                                load.ledger().name(),
                                source,
                                FILE,
                                MODIFIED),
                        statement,
                        Form.of(
                                "UPDATE $1 SET finished = TRUE WHERE source = $2 AND path = $3 AND modified = $4",
                                load.ledger().name(),
                                source,
                                FILE,
                                MODIFIED));
    }

    private static boolean keepsLedger(Load load) {
        return !load.scheduled() || !load.forced();
    }

    private static Literal source(Load.Files files) {
        return Literal.of(files.stage() == null ? "~" : Forms.lowerCase(files.stage(), "."));
    }
}
