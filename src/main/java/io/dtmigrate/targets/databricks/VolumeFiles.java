package io.dtmigrate.targets.databricks;

import io.dtmigrate.ast.Expr.Literal;
import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import io.dtmigrate.targets.Forms;
import io.dtmigrate.targets.Load;
import io.dtmigrate.targets.LoadReader;

/** The files of a volume, as COPY INTO and read_files show them. */
final class VolumeFiles implements LoadReader {
    static String folder(Load.Files files) {
        return "/Volumes/" + (files.stage() == null ? "" : Forms.lowerCase(files.stage(), "/")) + "/";
    }

    @Override
    public boolean declaresFields() {
        return false;
    }

    @Override
    public Ident field(int position) {
        return Ident.of("_c" + (position - 1));
    }

    /** The path is a URL, in which a plus sign is itself. */
    @Override
    public Node path(Load.Files files) {
        return Form.of(
                "URL_DECODE(REPLACE(SUBSTRING_INDEX(_metadata.file_path, $1, -1), '+', '%2B'))",
                Literal.of(folder(files)));
    }

    @Override
    public Node modified() {
        return Form.of("UNIX_SECONDS(_metadata.file_modification_time)");
    }

    @Override
    public Node rowNumber() {
        return Form.of(
                "ROW_NUMBER() OVER (PARTITION BY _metadata.file_path ORDER BY _metadata.file_block_start, MONOTONICALLY_INCREASING_ID())");
    }

    @Override
    public Node record() {
        return Form.of("STRUCT(*)");
    }
}
