package io.dtmigrate.translate.objects;

import io.dtmigrate.ast.Form;
import io.dtmigrate.ast.Node;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Statement;
import io.dtmigrate.diag.NeighbourCode;
import io.dtmigrate.link.Named;
import io.dtmigrate.link.StagePath;
import io.dtmigrate.targets.FileFormat;
import io.dtmigrate.targets.Unload;
import io.dtmigrate.translate.OtherOptions;
import io.dtmigrate.translate.StatementContext;
import java.util.Set;

/** COPY INTO a stage. */
public final class Unloads {
    private static final Set<String> READ =
            Set.of("FILE_FORMAT", "HEADER", "OVERWRITE", "SINGLE", "INCLUDE_QUERY_ID", "DETAILED_OUTPUT");

    private Unloads() {}

    public static void translate(StatementContext context, Statement.Unload copy) {
        StagePath place = StagePath.of(copy.to());
        if (place.kind() == StagePath.Kind.OTHER || context.named.option("VALIDATION_MODE") != null) {
            context.manual(
                    "an unload has a translation only if it writes files to a stage",
                    "Create a stage for this place, and unload to that.");
            return;
        }
        StageFiles stage = new StageFiles(context, place);
        Named definition = stage.definition();
        FileFormat format = new FileFormats(context, definition).written(context.named.isOn("HEADER"));
        Node query = copy.source() instanceof Relation.Table table
                ? Form.of("SELECT * FROM $1", context.cx.environment().targetName(table.name()))
                : context.cx.lower(context.cx.prepare(copy.source()));
        OtherOptions.report(context, copy.options(), READ);
        Unload unload = new Unload(
                stage.files(definition, false),
                query,
                format,
                context.named.isOn("OVERWRITE") && !context.named.isOn("INCLUDE_QUERY_ID"),
                context.named.isOn("SINGLE"));
        context.emit(context.ddl().loads().unload(unload, context.reporter));
        context.report(
                NeighbourCode.LOAD_DIFFERS,
                "the files get other names, and " + context.targetTitle()
                        + (format.kind().isText()
                                ? " writes dates, numbers and quotes in its own way"
                                : " chooses their columns' types, and keeps their names"),
                "Check that whatever reads the files can take that.");
    }
}
